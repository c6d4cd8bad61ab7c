// Package paint is what the canvases share: their graphics state, and hints by
// which drawing code tells them what repeats. A canvas that knows the hints
// reuses its work; any other vg.Canvas gets plain paths.
package paint

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Shape is an outline around the origin that is filled many times, such as a
// glyph or a marker. Canvases know it by its address, so it must not change.
type Shape struct {
	Path vg.Path
	// Centered asks a canvas of pixels to put the origin in the middle of one,
	// so that every copy of a marker looks the same.
	Centered bool
}

// Stamper is a canvas with a quick way to fill a Shape in the current colour.
type Stamper interface {
	Stamp(s *Shape, at vg.Point)
}

// Stamp fills s with its origin at the given point.
func Stamp(c vg.Canvas, s *Shape, at vg.Point) {
	c = Unwrap(c)
	if stamper, ok := c.(Stamper); ok {
		stamper.Stamp(s, at)
		return
	}
	c.Push()
	c.Translate(at)
	c.Fill(s.Path)
	c.Pop()
}

// Fixed is a drawing that is the same on every frame. Canvases know it by its
// address. Draw sets every style that it uses and is safe for concurrent use.
type Fixed struct{ Draw func(vg.Canvas) }

// Cacher is a canvas that draws a Fixed once and repeats the result.
type Cacher interface {
	DrawFixed(f *Fixed)
}

// DrawFixed draws f on c.
func DrawFixed(c vg.Canvas, f *Fixed) {
	c = Unwrap(c)
	if cacher, ok := c.(Cacher); ok {
		cacher.DrawFixed(f)
		return
	}
	f.Draw(c)
}

// Flat is an opaque colour whose fills have no anti-aliased edge, so that
// neighbouring regions meet without a seam.
type Flat struct{ color.NRGBA }

// Unwrap returns the canvas under gonum's draw.Canvas wrappers.
func Unwrap(c vg.Canvas) vg.Canvas {
	for {
		switch wrapper := c.(type) {
		case draw.Canvas:
			c = wrapper.Canvas
		case *draw.Canvas:
			c = wrapper.Canvas
		default:
			return c
		}
	}
}
