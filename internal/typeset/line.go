package typeset

import (
	stdfont "golang.org/x/image/font"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/tex"
)

const (
	// overhang is how many ems a formula may stick out of its line. Scripts
	// stay within it, so that they do not move a baseline off its neighbours'.
	overhang = 0.25
	// keptLines bounds the cache of lines, which titles that count would fill.
	keptLines = 1024
)

type lineKey struct {
	line string
	sizedStyle
}

// set returns a line's box, which must not be changed.
func (f *Fonts) set(line string, fnt font.Font) box {
	key := lineKey{line, sizedStyle{fnt.Size, style{bold: fnt.Weight >= stdfont.WeightSemiBold, italic: fnt.Style != stdfont.StyleNormal}}}
	f.mu.Lock()
	defer f.mu.Unlock()
	b, known := f.lines[key]
	if !known {
		if len(f.lines) == keptLines {
			clear(f.lines)
		}
		b = f.layOut(line, key.sizedStyle)
		f.lines[key] = b
	}
	return b
}

func (f *Fonts) layOut(line string, key sizedStyle) box {
	key.forms = f.Letterforms.For(line)
	b := box{glyphs: make([]placed, 0, min(len(line), 64))}
	for span, isFormula := range tex.Spans(line) {
		if !isFormula {
			f.addText(&b, span, key)
		} else if list, err := tex.Parse(span); err != nil {
			f.note(err)
		} else if key.size > 0 {
			b.add(setter{fonts: f, text: key, style: tex.TextStyle}.list(list), 0)
		}
	}
	extent := func(needed, usual vg.Length) vg.Length {
		if needed > (usual+overhang)*key.size {
			return needed
		}
		return usual * key.size
	}
	b.width, b.height, b.depth = max(b.width, 0), extent(b.height, ascent), extent(b.depth, descent)
	return b
}

func (f *Fonts) note(err error) {
	if f.err == nil {
		f.err = err
	}
}

// addText puts the visible glyphs of s on the right of b.
func (f *Fonts) addText(b *box, s string, key sizedStyle) {
	gc := f.glyphCache(key)
	var (
		last *glyph
		ink  vg.Rectangle // of the last letter and its accents
	)
	for _, r := range norm.NFC.String(s) {
		g := gc.glyph(r)
		if g.missing {
			f.note(undrawable(r, s))
		}
		var at vg.Point
		switch {
		case g.shape == nil && g.advance == 0:
			continue
		case g.accent != noAccent && last != nil:
			at = g.attach(&ink, key.size)
		default:
			at.X = b.width + gc.kern(last, g)
			b.width, last, ink = at.X+g.advance, g, g.ink.Add(at)
		}
		if g.shape != nil {
			b.glyphs = append(b.glyphs, placed{shape: g.shape, at: at})
		}
	}
}

func (f *Fonts) glyphCache(key sizedStyle) *glyphCache {
	gc := f.caches[key]
	if gc == nil {
		gc = &glyphCache{sizedStyle: key, fallback: &f.fallback, glyphs: map[rune]*glyph{}, kerning: map[[2]rune]vg.Length{}}
		f.caches[key] = gc
	}
	return gc
}
