package raster

import (
	"image"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
)

// phases is how many positions across a pixel a glyph can take. Its baseline
// always lies between two rows, which keeps text sharp.
const phases = 4

// masks holds a shape's coverage at each phase, with soft edges and then with
// hard ones, made when first needed.
type masks [2 * phases]*mask

type mask struct {
	bounds image.Rectangle
	dots   []dot
}

// dot is a covered pixel, placed from the shape's origin.
type dot struct {
	x, y   int16
	level  uint8
	offset int32
}

// Stamp copies the shape's coverage where the canvas is only shifted, and fills
// its outline otherwise.
func (c *canvas) Stamp(s *paint.Shape, at vg.Point) {
	m, p := &c.Matrix, c.painter
	x, y := m.Apply(at)
	if m.A != p.matrix.A || m.D != p.matrix.D || m.B != 0 || m.C != 0 {
		c.fillAt(s.Path, at)
		return
	}
	if !(math.Abs(x)+math.Abs(y) < 1e6) {
		return
	}
	origin, phase := image.Pt(int(math.Floor(x)), int(math.Floor(y))), 0
	if !s.Centered {
		quarters := int(math.Floor(x*phases + 0.5))
		phase = quarters & (phases - 1)
		origin = image.Pt((quarters-phase)/phases, int(math.Floor(y+0.5)))
	}
	mask, k := c.mask(s, phase), c.ink(c.Color)
	if c.list != nil {
		c.list.ops = append(c.list.ops, op{ink: k, mask: mask, origin: origin})
		return
	}
	c.paintMask(k, mask, origin, nil)
}

// paintMask takes a clip as paintSpans does.
func (c *canvas) paintMask(k *ink, mask *mask, origin image.Point, clip [][2]int32) {
	p := c.painter
	area := mask.bounds.Add(origin)
	shown := area.Intersect(image.Rect(0, 0, p.width, p.height))
	whole, touched := shown == area, clip == nil
	for y := shown.Min.Y; y < shown.Max.Y && clip != nil; y++ {
		from, to := int(clip[y][0]), int(clip[y][1])
		whole, touched = whole && from <= area.Min.X && to >= area.Max.X, touched || from < area.Max.X && to > area.Min.X
	}
	if !touched {
		return
	}
	start := origin.Y*p.width + origin.X
	for _, d := range mask.dots {
		if !whole {
			at := origin.Add(image.Pt(int(d.x), int(d.y)))
			if !at.In(shown) || clip != nil && (at.X < int(clip[at.Y][0]) || at.X >= int(clip[at.Y][1])) {
				continue
			}
		}
		if at := start + int(d.offset); !k.over(&c.pixels[at], d.level) {
			c.blend(at, k, d.level)
		}
	}
}

func (c *canvas) mask(s *paint.Shape, phase int) *mask {
	all := c.masks[s]
	if all == nil {
		all = new(masks)
		c.masks[s] = all
	}
	slot := &all[phase+phases*count(c.Flat)]
	if *slot == nil {
		*slot = c.newMask(s, phase)
	}
	return *slot
}

func (c *canvas) newMask(s *paint.Shape, phase int) *mask {
	m := c.painter.matrix
	m.E, m.F = float64(phase)/phases, 0
	if s.Centered {
		m.E, m.F = 0.5, 0.5
	}
	// The scanner has no negative pixels, so the origin moves in by the shape's reach.
	reach := 0
	c.flattener.flatten(s.Path, m, func(chain []point, _ bool) {
		for _, p := range chain {
			reach = max(reach, int(max(math.Abs(p.x), math.Abs(p.y)))+1)
		}
	})
	m.E, m.F = m.E+float64(reach), m.F+float64(reach)
	c.scanner.reset(2*reach, 2*reach)
	c.flattener.flatten(s.Path, m, func(chain []point, _ bool) { c.scanner.addPolygon(chain) })
	spans, area := c.scanner.scan(c.fillLevels()), 0
	for _, span := range spans {
		area += int(span.to - span.from)
	}
	made := &mask{dots: make([]dot, 0, area)}
	for _, span := range spans {
		made.bounds = made.bounds.Union(image.Rect(int(span.from), int(span.y), int(span.to), int(span.y)+1).Sub(image.Pt(reach, reach)))
		for x, y := int(span.from)-reach, int(span.y)-reach; x < int(span.to)-reach; x++ {
			made.dots = append(made.dots, dot{int16(x), int16(y), span.level, int32(y*c.painter.width + x)})
		}
	}
	return made
}
