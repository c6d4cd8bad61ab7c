package typeset

import (
	"unicode"

	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
)

type style struct{ bold, italic bool }

type caseKey struct {
	size vg.Length
	style
}

// typeCase holds the glyphs of one size and style that were used so far.
type typeCase struct {
	caseKey
	library *library
	glyphs  map[rune]*glyph
	kerning map[[2]rune]vg.Length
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

func (tc *typeCase) glyph(r rune) *glyph {
	if g := tc.glyphs[r]; g != nil {
		return g
	}
	o, from, ok := tc.library.outline(r, tc.style)
	g := &glyph{char: r, advance: vg.Length(o.advance) * tc.size, face: from, missing: !ok}
	if len(o.path) > 0 {
		g.shape = &paint.Shape{Path: o.scaled(tc.size)}
		g.ink = bounds(g.shape.Path)
	}
	if a := accent(norm.NFC.PropertiesString(string(r)).CCC()); a == accentAbove || a == accentBelow {
		g.accent = a
	}
	tc.glyphs[r] = g
	return g
}

func (tc *typeCase) kern(left, right *glyph) vg.Length {
	if left == nil || left.face == nil || left.face != right.face {
		return 0
	}
	pair := [2]rune{left.char, right.char}
	k, known := tc.kerning[pair]
	if !known {
		// Liberation kerns "11", which would make a counting title shake.
		if !unicode.IsDigit(left.char) || !unicode.IsDigit(right.char) {
			k = vg.Length(left.face.kern(left.char, right.char)) * tc.size
		}
		tc.kerning[pair] = k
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

// outline is a character's shape and width, in ems.
type outline struct {
	path    vg.Path
	advance float64
}

// moved scales an outline and then shifts it.
func (o outline) moved(sx, sy, dx, dy float64) outline {
	move := func(p vg.Point) vg.Point {
		return vg.Point{X: p.X*vg.Length(sx) + vg.Length(dx), Y: p.Y*vg.Length(sy) + vg.Length(dy)}
	}
	path := make(vg.Path, len(o.path))
	for i, part := range o.path {
		path[i] = vg.PathComp{Type: part.Type, Pos: move(part.Pos)}
		for _, p := range part.Control {
			path[i].Control = append(path[i].Control, move(p))
		}
	}
	return outline{path, o.advance * sx}
}

func (o outline) scaled(size vg.Length) vg.Path {
	return o.moved(float64(size), float64(size), 0, 0).path
}

// bounds goes by the points on the curve, which fonts put at the extremes.
func bounds(path vg.Path) vg.Rectangle {
	r := vg.Rectangle{Min: path[0].Pos, Max: path[0].Pos}
	for _, part := range path {
		if p := part.Pos; part.Type != vg.CloseComp {
			r.Min = vg.Point{X: min(r.Min.X, p.X), Y: min(r.Min.Y, p.Y)}
			r.Max = vg.Point{X: max(r.Max.X, p.X), Y: max(r.Max.Y, p.Y)}
		}
	}
	return r
}
