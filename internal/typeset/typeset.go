// Package typeset measures and draws text as filled outlines, so that it looks
// the same in every format and on a machine without the fonts. The font is
// chosen for each character: the user's files, the built-in Liberation Sans,
// then the installed fonts, which are read only when a character needs them.
// Formulas that package tex has marked are set in Latin Modern Math.
package typeset

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"sync"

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
	// Letterforms are for lines without kana or hangul. Set them before use.
	Letterforms Letterforms

	mu       sync.Mutex
	fallback fallback
	math     func() *mathFont
	caches   map[sizedStyle]*glyphCache
	shapes   map[shapeKey]*glyph
	lines    map[lineKey]box
	colors   []color.NRGBA
	err      error
}

var _ text.Handler = (*Fonts)(nil)

// Open returns fonts that try the given font files and collections first.
func Open(files ...string) (*Fonts, error) {
	given, err := givenGroups(files)
	if err != nil {
		return nil, err
	}
	return &Fonts{
		fallback: fallback{given: given, installed: sync.OnceValue(systemFonts)},
		math:     sync.OnceValue(openMathFont),
		caches:   map[sizedStyle]*glyphCache{},
		shapes:   map[shapeKey]*glyph{},
		lines:    map[lineKey]box{},
	}, nil
}

// Check reports the first character or formula of s that cannot be drawn, and the fix.
func (f *Fonts) Check(s string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	earlier := f.err
	defer func() { f.err = earlier }()
	f.err = nil
	f.layOut(s, sizedStyle{size: 1})
	return f.err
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
	case eastAsian(r):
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
	b := f.set(line, fnt)
	return b.width, b.height, b.depth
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
	leading := (lineHeight - ascent - descent) * sty.Font.Size
	lines, height := make([]box, 0, 4), -leading
	for line := range strings.SplitSeq(s, "\n") {
		b := f.set(line, sty.Font)
		lines, height = append(lines, b), height+b.height+b.depth+leading
	}
	top := at.Y + height*vg.Length(1+sty.YAlign)
	for _, b := range lines {
		b.draw(c, vg.Point{X: at.X + b.width*vg.Length(sty.XAlign), Y: top - b.height}, sty.Color)
		top -= b.height + b.depth + leading
	}
}

// Colors returns those that the formulas measured or drawn so far name, for a palette to hold.
func (f *Fonts) Colors() []color.NRGBA {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.colors)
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
