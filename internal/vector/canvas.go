package vector

import (
	"image"
	"image/color"
	"math"
	"slices"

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
	image(img image.Image, m matrix)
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
	warp matrix
}

type state struct {
	matrix matrix
	color  color.NRGBA
	flat   bool
	width  vg.Length
	dashes []vg.Length
	phase  vg.Length
}

// canvas keeps the graphics state and hands a device finished shapes.
type canvas struct {
	state
	saved   []state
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
	c := &canvas{state: state{matrix: identity()}, size: vg.Point{X: d.Width, Y: d.Height}, device: dev}
	c.outline = func(s *paint.Shape) []segment { return c.tracer.trace(s.Path, identity()) }
	vg.Initialize(c)
	if err := draw(c); err != nil {
		return err
	}
	if c.tracer.stray {
		return errCoordinate
	}
	return nil
}

func (c *canvas) Size() (width, height vg.Length) { return c.size.X, c.size.Y }

func (c *canvas) SetLineWidth(width vg.Length) { c.width = width }

func (c *canvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	c.dashes, c.phase = slices.Clone(pattern), offset
}

func (c *canvas) SetColor(ink color.Color) {
	c.flat = false
	switch ink := ink.(type) {
	case nil:
		c.color = color.NRGBA{A: 255}
	case paint.Flat:
		c.color, c.flat = ink.NRGBA, true
	default:
		c.color = color.NRGBAModel.Convert(ink).(color.NRGBA)
	}
}

func (c *canvas) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	c.matrix = c.matrix.after(matrix{a: cos, b: sin, c: -sin, d: cos})
}

func (c *canvas) Translate(by vg.Point) { c.matrix = c.matrix.after(shift(by)) }

func (c *canvas) Scale(x, y float64) { c.matrix = c.matrix.after(matrix{a: x, d: y}) }

func shift(by vg.Point) matrix { return matrix{a: 1, d: 1, e: float64(by.X), f: float64(by.Y)} }

func (c *canvas) Push() { c.saved = append(c.saved, c.state) }

func (c *canvas) Pop() {
	last := len(c.saved) - 1
	c.state, c.saved = c.saved[last], c.saved[:last]
}

func (c *canvas) Fill(path vg.Path) { c.fillAt(path, vg.Point{}) }

func (c *canvas) FillString(face font.Face, at vg.Point, text string) {
	c.fillAt(typeset.Outline(face, text), at)
}

func (c *canvas) fillAt(path vg.Path, origin vg.Point) {
	if segments := c.tracer.trace(path, c.matrix.after(shift(origin))); segments != nil && c.color.A > 0 {
		c.device.fill(segments, c.color, c.flat)
	}
}

func (c *canvas) Stroke(path vg.Path) {
	m := c.matrix
	factor, even := m.stretch()
	width := float64(c.width) * factor
	if !c.accept(m.finite() && inRange(width, float64(c.phase)*factor)) || width <= 0 || c.color.A == 0 || m.a*m.d == m.b*m.c {
		return
	}
	p := pen{color: c.color, width: max(1, toUnit(width)), warp: identity()}
	p.dashes, p.phase = c.scaledDashes(factor)
	if !even {
		p.warp, m = m.after(matrix{a: 1 / factor, d: 1 / factor}), matrix{a: factor, d: factor}
	}
	if segments := c.tracer.trace(path, m); segments != nil {
		c.device.stroke(segments, p)
	}
}

// scaledDashes returns none for a pattern that PDF forbids, and a phase that is not negative.
func (c *canvas) scaledDashes(factor float64) (dashes []unit, phase unit) {
	var period unit
	for _, dash := range c.dashes {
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
	return dashes, (toUnit(float64(c.phase)*factor)%period + period) % period
}

func (c *canvas) DrawImage(r vg.Rectangle, img image.Image) {
	m := c.matrix.after(shift(r.Min)).after(matrix{a: float64(r.Size().X), d: float64(r.Size().Y)})
	if c.accept(m.finite()) && !img.Bounds().Empty() && m.a*m.d != m.b*m.c {
		c.device.image(img, m)
	}
}

// accept makes the drawing fail unless its numbers are in range.
func (c *canvas) accept(inRange bool) bool {
	c.tracer.stray = c.tracer.stray || !inRange
	return inRange
}

func (c *canvas) Stamp(s *paint.Shape, at vg.Point) {
	if !c.matrix.onlyShifts() {
		c.fillAt(s.Path, at)
	} else if c.color.A > 0 {
		c.tracer.matrix = c.matrix
		c.device.stamp(s, c.outline, c.tracer.point(at), c.color)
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
	if c.matrix == identity() {
		outer.fixed(f, draw)
	} else {
		draw(outer)
	}
}
