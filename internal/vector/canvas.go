package vector

import (
	"image"
	"image/color"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/typeset"
)

// device writes one format. Its coordinates are the page's, with y up.
type device interface {
	fill(path []segment, c color.NRGBA, flat bool)
	stroke(path []segment, p pen)
	// stamp calls outline only for a shape that it has not stored yet.
	stamp(s *paint.Shape, outline func(*paint.Shape) []segment, at point, c color.NRGBA)
	// image fills the unit square, mapped by m.
	image(img image.Image, m paint.Matrix)
	// fixed calls draw with the device to draw f on, unless f is stored already.
	fixed(f *paint.Fixed, draw func(device))
}

type pen struct {
	color  color.NRGBA
	width  unit
	dashes []unit
	phase  unit
	// warp maps the stroked path to the page. It is the identity unless the
	// canvas is stretched unevenly, which a width cannot express.
	warp paint.Matrix
}

// canvas keeps the graphics state and hands a device finished shapes.
type canvas struct {
	paint.State
	size    vg.Point
	device  device
	tracer  tracer
	outline func(*paint.Shape) []segment
}

var _ interface {
	vg.CanvasSizer
	paint.Stamper
	paint.Cacher
} = (*canvas)(nil)

// drawOn runs draw on a new canvas over a device.
func (d Document) drawOn(dev device, draw func(vg.Canvas) error) error {
	c := &canvas{size: vg.Point{X: d.Width, Y: d.Height}, device: dev}
	c.outline = func(s *paint.Shape) []segment { return c.tracer.trace(s.Path, identity()) }
	c.Reset(identity())
	if err := draw(c); err != nil {
		return err
	}
	if c.tracer.stray {
		return errCoordinate
	}
	return nil
}

func (c *canvas) Size() (width, height vg.Length) { return c.size.X, c.size.Y }

func (c *canvas) Fill(path vg.Path) { c.fillAt(path, vg.Point{}) }

func (c *canvas) FillString(face font.Face, at vg.Point, text string) {
	c.fillAt(typeset.Outline(face, text), at)
}

func (c *canvas) fillAt(path vg.Path, origin vg.Point) {
	if segments := c.tracer.trace(path, c.Matrix.After(paint.Shift(origin))); segments != nil && c.Color.A > 0 {
		c.device.fill(segments, c.Color, c.Flat)
	}
}

func (c *canvas) Stroke(path vg.Path) {
	m := c.Matrix
	factor, even := stretch(m)
	width := float64(c.Width) * factor
	if !c.accept(finite(m) && inRange(width, float64(c.Phase)*factor)) || width <= 0 || c.Color.A == 0 || m.A*m.D == m.B*m.C {
		return
	}
	p := pen{color: c.Color, width: max(1, toUnit(width)), warp: identity()}
	p.dashes, p.phase = c.scaledDashes(factor)
	if !even {
		p.warp, m = m.After(paint.Matrix{A: 1 / factor, D: 1 / factor}), paint.Matrix{A: factor, D: factor}
	}
	if segments := c.tracer.trace(path, m); segments != nil {
		c.device.stroke(segments, p)
	}
}

// scaledDashes returns none for a pattern that PDF forbids, and a phase that is not negative.
func (c *canvas) scaledDashes(factor float64) (dashes []unit, phase unit) {
	var period unit
	for _, dash := range c.Dashes {
		length := float64(dash) * factor
		if length < 0 || !inRange(length) {
			return nil, 0
		}
		dashes = append(dashes, toUnit(length))
		period += 2 * toUnit(length) // a pattern of odd length takes two rounds
	}
	if period == 0 {
		return nil, 0
	}
	return dashes, (toUnit(float64(c.Phase)*factor)%period + period) % period
}

func (c *canvas) DrawImage(r vg.Rectangle, img image.Image) {
	m := c.Matrix.After(paint.Shift(r.Min)).After(paint.Matrix{A: float64(r.Size().X), D: float64(r.Size().Y)})
	if c.accept(finite(m)) && !img.Bounds().Empty() && m.A*m.D != m.B*m.C {
		c.device.image(img, m)
	}
}

// accept makes the drawing fail unless its numbers are in range.
func (c *canvas) accept(inRange bool) bool {
	c.tracer.stray = c.tracer.stray || !inRange
	return inRange
}

func (c *canvas) Stamp(s *paint.Shape, at vg.Point) {
	if !onlyShifts(c.Matrix) {
		c.fillAt(s.Path, at)
	} else if c.Color.A > 0 {
		c.tracer.matrix = c.Matrix
		c.device.stamp(s, c.outline, c.tracer.point(at), c.Color)
	}
}

func (c *canvas) DrawFixed(f *paint.Fixed) {
	outer := c.device
	draw := func(inner device) {
		c.Push()
		c.device = inner
		f.Draw(c)
		c.device = outer
		c.Pop()
	}
	if c.Matrix == identity() {
		outer.fixed(f, draw)
	} else {
		draw(outer)
	}
}
