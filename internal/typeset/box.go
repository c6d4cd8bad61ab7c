package typeset

import (
	"image/color"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
)

// placed is a glyph's outline and its origin, from the start of the baseline.
type placed struct {
	shape *paint.Shape
	at    vg.Point
	color color.NRGBA // zero for the text's
}

// box is a line or part of a formula, with its origin at the left end of its baseline.
type box struct {
	glyphs               []placed
	width, height, depth vg.Length
	// italic is how far a slanted glyph leans past its width, and accent where an accent goes over it.
	italic, accent vg.Length
}

// put copies another box into b, whose height and depth grow to hold it.
func (b *box) put(other box, x, y vg.Length) {
	for _, g := range other.glyphs {
		g.at = g.at.Add(vg.Point{X: x, Y: y})
		b.glyphs = append(b.glyphs, g)
	}
	b.height, b.depth = max(b.height, other.height+y), max(b.depth, other.depth-y)
}

// add puts another box on the right of b.
func (b *box) add(other box, y vg.Length) {
	b.put(other, b.width, y)
	b.width += other.width
}

// center puts another box in the middle of b's width.
func (b *box) center(other box, y vg.Length) { b.put(other, (b.width-other.width)/2, y) }

// draw needs the canvas in the text's colour.
func (b *box) draw(c vg.Canvas, origin vg.Point, text color.Color) {
	var current color.NRGBA
	use := func(next color.NRGBA) {
		switch {
		case next == current:
		case next.A == 0:
			c.SetColor(text)
		default:
			c.SetColor(next)
		}
		current = next
	}
	for _, g := range b.glyphs {
		use(g.color)
		paint.Stamp(c, g.shape, origin.Add(g.at))
	}
	use(color.NRGBA{})
}
