// Package raster is a vg.Canvas that draws straight into palette indices. No
// colour search follows the drawing, and a layer that never changes is drawn
// once, which is what makes a frame cost microseconds.
package raster

import (
	"image"
	"image/color"
	"math"
	"sync"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/typeset"
)

// strokeLevels is coarser than levels because lines are what moves: every
// further shade on their edges is paid for in each frame of a GIF.
const strokeLevels = 4

// Painter draws the frames of one animation. It is safe for concurrent use.
type Painter struct {
	palette       *Palette
	width, height int
	matrix        paint.Matrix
	cached        bool

	mutex    sync.Mutex
	idle     []*canvas
	overlays map[*paint.Fixed]func() *overlay
}

// NewPainter returns a painter of frames of a size in pixels, with scale pixels
// to a point. If cached, it records each paint.Fixed once and replays it.
func NewPainter(p *Palette, size image.Point, scale float64, cached bool) *Painter {
	return &Painter{
		palette: p, width: size.X, height: size.Y, cached: cached,
		matrix:   paint.Matrix{A: scale, D: -scale, F: float64(size.Y)},
		overlays: map[*paint.Fixed]func() *overlay{},
	}
}

// Paint runs draw on a canvas over pixels, which are rows without padding.
// The drawing must start by covering all of them.
func (p *Painter) Paint(pixels []uint8, draw func(vg.Canvas)) {
	c := p.take(pixels)
	defer p.release(c)
	draw(c)
}

func (p *Painter) take(pixels []uint8) *canvas {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var c *canvas
	if last := len(p.idle) - 1; last >= 0 {
		c, p.idle = p.idle[last], p.idle[:last]
	} else {
		c = &canvas{painter: p, inks: map[color.NRGBA]*ink{}, masks: map[*paint.Shape]*masks{}}
		c.stroker.scanner = &c.scanner
	}
	c.pixels = pixels
	c.Reset(p.matrix)
	return c
}

func (p *Painter) release(c *canvas) {
	c.pixels, c.waiting = nil, nil
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, c)
}

// canvas belongs to one goroutine at a time, and so do its tables.
type canvas struct {
	paint.State
	painter *Painter
	pixels  []uint8
	waiting []blend // blends onto blank pixels, while an overlay is recorded
	// list, if set, takes what is drawn in place of the pixels.
	list *displayList

	inks   map[color.NRGBA]*ink
	recent [2]*ink // markers of two classes take turns
	masks  map[*paint.Shape]*masks

	flattener flattener
	scanner   scanner
	stroker   stroker
}

var _ interface {
	vg.Canvas
	paint.Stamper
	paint.Cacher
} = (*canvas)(nil)

func (c *canvas) ink(of color.NRGBA) *ink {
	for _, k := range c.recent {
		if k != nil && k.color == of {
			return k
		}
	}
	k := c.inks[of]
	if k == nil {
		// A drawing with ever new colours must not grow without bound.
		if len(c.inks) >= 1024 {
			clear(c.inks)
		}
		k = newInk(c.painter.palette, of)
		c.inks[of] = k
	}
	c.recent = [2]*ink{k, c.recent[0]}
	return k
}

func (c *canvas) Fill(path vg.Path) { c.fillAt(path, vg.Point{}) }

func (c *canvas) FillString(face font.Face, at vg.Point, text string) {
	c.fillAt(typeset.Outline(face, text), at)
}

func (c *canvas) fillAt(path vg.Path, origin vg.Point) {
	c.scanner.reset(c.painter.width, c.painter.height)
	c.flattener.flatten(path, c.Matrix.After(paint.Shift(origin)), func(chain []point, _ bool) { c.scanner.addPolygon(chain) })
	c.cover(c.scanner.scan(c.fillLevels()))
}

func (c *canvas) fillLevels() int {
	if c.Flat {
		return 1
	}
	return levels
}

func (c *canvas) Stroke(path vg.Path) {
	stretch := math.Sqrt(math.Abs(c.Matrix.A*c.Matrix.D - c.Matrix.B*c.Matrix.C))
	width := float64(c.Width) * stretch
	if !(width > 0) {
		return
	}
	var pattern []float64
	for _, dash := range c.Dashes {
		pattern = append(pattern, float64(dash)*stretch)
	}
	c.scanner.reset(c.painter.width, c.painter.height)
	c.flattener.flatten(path, c.Matrix, func(chain []point, closed bool) {
		if closed && !same(chain[0], chain[len(chain)-1]) {
			chain = append(chain, chain[0])
		}
		if width := sharpen(chain, width); pattern == nil {
			c.stroker.stroke(chain, closed, width)
		} else {
			c.stroker.dash(chain, width, pattern, float64(c.Phase)*stretch)
		}
	})
	c.cover(c.scanner.scan(strokeLevels))
}

func (c *canvas) cover(spans []span) {
	k := c.ink(c.Color)
	if l := c.list; l != nil {
		l.ops, l.spans = append(l.ops, op{ink: k, from: len(l.spans), to: len(l.spans) + len(spans)}), append(l.spans, spans...)
		return
	}
	c.paintSpans(k, spans, nil)
}

// paintSpans keeps to the columns that clip gives for each row, unless that is nil.
func (c *canvas) paintSpans(k *ink, spans []span, clip [][2]int32) {
	for _, s := range spans {
		if clip != nil {
			if s.from, s.to = max(s.from, clip[s.y][0]), min(s.to, clip[s.y][1]); s.from >= s.to {
				continue
			}
		}
		row := int(s.y) * c.painter.width
		from, to := row+int(s.from), row+int(s.to)
		if s.level == levels && k.solid != blank {
			k.fill(c.pixels[from:to])
			continue
		}
		for at := from; at < to; at++ {
			if !k.over(&c.pixels[at], s.level) {
				c.blend(at, k, s.level)
			}
		}
	}
}

// blend is the slow way, for where ink.over does not know the result.
func (c *canvas) blend(at int, k *ink, level uint8) {
	if index := k.lookUp(c.pixels[at], level); index != blank {
		c.pixels[at] = index
	} else {
		c.waiting = append(c.waiting, blend{int32(at), k.color, level, uint16(at / c.painter.width)})
	}
}

// DrawImage takes the nearest pixel of img for each of its own.
func (c *canvas) DrawImage(r vg.Rectangle, img image.Image) {
	if c.list != nil {
		c.list.opaque = true
		return
	}
	m := c.Matrix.After(paint.Shift(r.Min)).After(paint.Matrix{A: float64(r.Size().X), D: float64(r.Size().Y)})
	c.scanner.reset(c.painter.width, c.painter.height)
	c.flattener.flatten(r.Path(), c.Matrix, func(chain []point, _ bool) { c.scanner.addPolygon(chain) })
	bounds, determinant := img.Bounds(), m.A*m.D-m.B*m.C
	palette := c.painter.palette
	for _, s := range c.scanner.scan(1) {
		for x := s.from; x < s.to; x++ {
			dx, dy := float64(x)+0.5-m.E, float64(s.y)+0.5-m.F
			across, up := (m.D*dx-m.C*dy)/determinant, (m.A*dy-m.B*dx)/determinant
			source := color.NRGBAModel.Convert(img.At(
				bounds.Min.X+min(int(max(across, 0)*float64(bounds.Dx())), bounds.Dx()-1),
				bounds.Min.Y+min(int(max(1-up, 0)*float64(bounds.Dy())), bounds.Dy()-1),
			)).(color.NRGBA)
			if at := int(s.y)*c.painter.width + int(x); source.A == 255 {
				c.pixels[at] = palette.nearest(source)
			} else if k := c.ink(source); !k.over(&c.pixels[at], levels) {
				c.blend(at, k, levels)
			}
		}
	}
}
