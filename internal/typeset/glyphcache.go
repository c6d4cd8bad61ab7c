package typeset

import (
	"unicode"

	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
)

type style struct {
	bold, italic bool
	forms        Letterforms
}

type sizedStyle struct {
	size vg.Length
	style
}

// glyphCache holds the glyphs of one size and style that were used so far.
type glyphCache struct {
	sizedStyle
	fallback *fallback
	glyphs   map[rune]*glyph
	kerning  map[[2]rune]vg.Length
}

type glyph struct {
	char    rune
	shape   *paint.Shape // nil where there is no ink
	ink     vg.Rectangle
	advance vg.Length
	face    face // nil for a made-up glyph
	accent  accent
	missing bool
}

// accent is where a combining mark goes, as its Unicode combining class.
type accent uint8

const (
	noAccent    accent = 0
	accentBelow accent = 220
	accentAbove accent = 230
)

func (gc *glyphCache) glyph(r rune) *glyph {
	if g := gc.glyphs[r]; g != nil {
		return g
	}
	o, from, ok := gc.fallback.outline(r, gc.style)
	g := &glyph{char: r, advance: vg.Length(o.advance) * gc.size, face: from, missing: !ok}
	if len(o.path) > 0 {
		g.shape = &paint.Shape{Path: o.scaled(gc.size)}
		g.ink = bounds(g.shape.Path)
	}
	if a := accent(norm.NFC.PropertiesString(string(r)).CCC()); a == accentAbove || a == accentBelow {
		g.accent = a
	}
	gc.glyphs[r] = g
	return g
}

func (gc *glyphCache) kern(left, right *glyph) vg.Length {
	if left == nil || left.face == nil || left.face != right.face {
		return 0
	}
	pair := [2]rune{left.char, right.char}
	k, known := gc.kerning[pair]
	if !known {
		// Liberation kerns "11", which would make a counting title shake.
		if !unicode.IsDigit(left.char) || !unicode.IsDigit(right.char) {
			k = vg.Length(left.face.kern(left.char, right.char)) * gc.size
		}
		gc.kerning[pair] = k
	}
	return k
}

// attach centres an accent clear of ink, grows ink by it and returns its origin.
func (g *glyph) attach(ink *vg.Rectangle, size vg.Length) vg.Point {
	gap := size / 16
	at := vg.Point{X: (ink.Min.X + ink.Max.X - g.ink.Min.X - g.ink.Max.X) / 2}
	if g.accent == accentAbove {
		at.Y = ink.Max.Y + gap - g.ink.Min.Y
		ink.Max.Y = at.Y + g.ink.Max.Y
	} else {
		at.Y = min(0, ink.Min.Y-gap-g.ink.Max.Y)
		ink.Min.Y = at.Y + g.ink.Min.Y
	}
	return at
}
