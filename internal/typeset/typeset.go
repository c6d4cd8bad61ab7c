// Package typeset measures and draws text as filled outlines, so that it looks
// the same in every format and on a machine without the fonts. The font is
// chosen for each character: the user's files, the built-in Liberation Sans,
// then the installed fonts, which are read only when a character needs them.
package typeset

import (
	"fmt"
	"strings"
	"sync"
	"unicode"

	stdfont "golang.org/x/image/font"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
)

// Liberation Sans's line, in ems. Every font is set on it, so a layout's
// heights do not depend on the language; ideographs fit inside.
const (
	ascent     = 1854.0 / 2048
	descent    = 434.0 / 2048
	lineHeight = 2355.0 / 2048
)

// Fonts is a text.Handler that is safe for concurrent use. Of a font.Font it
// reads only the size, and whether it is bold or italic.
type Fonts struct {
	mu      sync.Mutex
	library library
	cases   map[caseKey]*typeCase
	err     error
}

var _ text.Handler = (*Fonts)(nil)

// Open returns fonts that try the given font files and collections first.
func Open(files ...string) (*Fonts, error) {
	given, err := givenShelves(files)
	if err != nil {
		return nil, err
	}
	return &Fonts{
		library: library{given: given, installed: sync.OnceValue(installedShelves)},
		cases:   map[caseKey]*typeCase{},
	}, nil
}

// Check reports the first character of s that cannot be drawn, and the fix.
func (f *Fonts) Check(s string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	tc := f.typeCase(font.Font{Size: 1})
	for _, r := range norm.NFC.String(s) {
		if tc.glyph(r).missing {
			return undrawable(r, s)
		}
	}
	return nil
}

// Err is like Check for all text that was measured or drawn so far.
func (f *Fonts) Err() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.err
}

func undrawable(r rune, s string) error {
	switch {
	case needsShaping(r):
		return fmt.Errorf("cannot draw %#U in %q: scripts that join or reorder their letters are not supported; write the name in another script", r, s)
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo):
		return fmt.Errorf("no font has %#U in %q: give one with --font FILE, or install Noto Sans CJK (Debian and Ubuntu: apt-get install fonts-noto-cjk)", r, s)
	}
	return fmt.Errorf("no font has an outline for %#U in %q: give one with --font FILE, or install one (Debian and Ubuntu: fonts-noto-core; for emoji, fonts-symbola)", r, s)
}

// Cache returns the Liberation fonts, for plotters that ask for a face.
func (f *Fonts) Cache() *font.Cache { return font.NewCache(liberation.Collection()) }

// Extents returns the heights of a line.
func (f *Fonts) Extents(fnt font.Font) font.Extents {
	return font.Extents{Ascent: ascent * fnt.Size, Descent: descent * fnt.Size, Height: lineHeight * fnt.Size}
}

// Lines splits s at its line feeds.
func (f *Fonts) Lines(s string) []string {
	return strings.Split(strings.TrimRight(s, "\n"), "\n")
}

// Box returns a line's width, and its extent above and below the baseline.
func (f *Fonts) Box(line string, fnt font.Font) (width, height, depth vg.Length) {
	var room [64]placed
	_, width = f.set(room[:0], line, fnt)
	return width, ascent * fnt.Size, descent * fnt.Size
}

// Draw fills s so that its box, sty.Width by sty.Height, is aligned on at.
func (f *Fonts) Draw(c vg.Canvas, s string, sty text.Style, at vg.Point) {
	s = strings.TrimRight(s, "\n")
	if s == "" {
		return
	}
	c = paint.Unwrap(c)
	c.SetColor(sty.Color)
	if sty.Rotation != 0 {
		c.Push()
		defer c.Pop()
		c.Translate(at)
		c.Rotate(sty.Rotation)
		at = vg.Point{}
	}
	size := sty.Font.Size
	height := size * (ascent + descent + lineHeight*vg.Length(strings.Count(s, "\n")))
	baseline := at.Y + height*vg.Length(1+sty.YAlign) - ascent*size
	var room [64]placed
	for line := range strings.SplitSeq(s, "\n") {
		glyphs, width := f.set(room[:0], line, sty.Font)
		start := vg.Point{X: at.X + width*vg.Length(sty.XAlign), Y: baseline}
		for _, g := range glyphs {
			paint.Stamp(c, g.shape, start.Add(g.at))
		}
		baseline -= lineHeight * size
	}
}

// placed is a glyph's outline and its origin, from the start of the baseline.
type placed struct {
	shape *paint.Shape
	at    vg.Point
}

// set appends the visible glyphs of a line to dst and returns the line's width.
func (f *Fonts) set(dst []placed, line string, fnt font.Font) ([]placed, vg.Length) {
	f.mu.Lock()
	defer f.mu.Unlock()
	tc := f.typeCase(fnt)
	var (
		width vg.Length
		last  *glyph
		ink   vg.Rectangle // of the last letter and its accents
	)
	for _, r := range norm.NFC.String(line) {
		g := tc.glyph(r)
		if g.missing && f.err == nil {
			f.err = undrawable(r, line)
		}
		var at vg.Point
		switch {
		case g.shape == nil && g.advance == 0:
			continue
		case g.accent != noAccent && last != nil:
			at = g.attach(&ink, fnt.Size)
		default:
			at.X = width + tc.kern(last, g)
			width, last, ink = at.X+g.advance, g, g.ink.Add(at)
		}
		if g.shape != nil {
			dst = append(dst, placed{g.shape, at})
		}
	}
	return dst, width
}

func (f *Fonts) typeCase(fnt font.Font) *typeCase {
	key := caseKey{fnt.Size, style{bold: fnt.Weight >= stdfont.WeightSemiBold, italic: fnt.Style != stdfont.StyleNormal}}
	tc := f.cases[key]
	if tc == nil {
		tc = &typeCase{caseKey: key, library: &f.library, glyphs: map[rune]*glyph{}, kerning: map[[2]rune]vg.Length{}}
		f.cases[key] = tc
	}
	return tc
}

// Outline returns the outline of s in one of gonum's own faces, with the
// baseline starting at the origin. It is what a canvas's FillString fills.
func Outline(in font.Face, s string) vg.Path {
	var (
		source = &lazyFace{font: in.Face}
		path   vg.Path
		x      float64
		last   rune
	)
	for i, r := range s {
		if i > 0 {
			x += source.kern(last, r)
		}
		o, _ := source.outline(r)
		path = append(path, o.moved(1, 1, x, 0).scaled(in.Font.Size)...)
		x, last = x+o.advance, r
	}
	return path
}
