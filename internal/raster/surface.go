package raster

import (
	"image"

	"gonum.org/v1/plot/vg"
)

// Surface is a picture that is redrawn only where it changes. It lists what each
// drawing paints, compares that with the last one's list, and replays it within
// the columns of each row that differ. The pixels are exactly those of [Painter.Paint].
type Surface struct {
	painter     *Painter
	pixels      []uint8
	own         *canvas
	before, now displayList
	dirty       [][2]int32
}

// displayList is what a drawing paints, in order.
type displayList struct {
	ops   []op
	spans []span
	// opaque is set if it holds what cannot be listed.
	opaque bool
}

// op paints an overlay, or in an ink either a mask or some of the list's spans.
type op struct {
	overlay  *overlay
	ink      *ink
	mask     *mask
	origin   image.Point
	from, to int
}

// NewSurface returns a surface over pixels, which are rows without padding. It is for one goroutine.
func (p *Painter) NewSurface(pixels []uint8) *Surface {
	return &Surface{painter: p, pixels: pixels, dirty: make([][2]int32, p.height)}
}

// Update is Paint. It returns for each row the columns, from and to, outside which
// no pixel has changed since the last call. They are valid until the next.
func (s *Surface) Update(draw func(vg.Canvas)) [][2]int32 {
	c := s.canvas()
	s.before, s.now = s.now, displayList{ops: s.before.ops[:0], spans: s.before.spans[:0]}
	c.list = &s.now
	draw(c)
	c.list = nil
	for y := range s.dirty {
		s.dirty[y] = [2]int32{int32(s.painter.width), 0}
	}
	if s.before.opaque || s.now.opaque {
		s.soil(image.Rect(0, 0, s.painter.width, s.painter.height))
		draw(s.canvas())
		return s.dirty
	}
	s.compare()
	for _, o := range s.now.ops {
		switch {
		case o.overlay != nil:
			c.paintOverlay(o.overlay, s.dirty)
		case o.mask != nil:
			c.paintMask(o.ink, o.mask, o.origin, s.dirty)
		default:
			c.paintSpans(o.ink, s.now.spans[o.from:o.to], s.dirty)
		}
	}
	return s.dirty
}

// canvas is always the same one, since the lists know its inks and masks by their addresses.
func (s *Surface) canvas() *canvas {
	if s.own == nil {
		s.own = s.painter.take(s.pixels)
	}
	s.own.Reset(s.painter.matrix)
	return s.own
}

// compare pairs the ops of the two lists in order, and soils what is left over.
func (s *Surface) compare() {
	// After more ops than this have gone at once, the rest up to the next overlay count as new.
	const lookAhead = 24
	old := s.before.ops
	for _, o := range s.now.ops {
		i := 0
		for ; i < len(old) && (old[i].overlay != o.overlay || old[i].ink != o.ink || old[i].mask != o.mask || old[i].origin != o.origin); i++ {
			if o.overlay == nil && (i == lookAhead || old[i].overlay != nil) {
				i = len(old)
				break
			}
		}
		if i == len(old) {
			s.soilOp(o, s.now.spans)
			continue
		}
		for _, gone := range old[:i] {
			s.soilOp(gone, s.before.spans)
		}
		s.soilBetween(s.before.spans[old[i].from:old[i].to], s.now.spans[o.from:o.to])
		old = old[i+1:]
	}
	for _, gone := range old {
		s.soilOp(gone, s.before.spans)
	}
}

func (s *Surface) soilOp(o op, spans []span) {
	switch {
	case o.overlay != nil:
		s.soil(image.Rect(0, 0, s.painter.width, s.painter.height))
	case o.mask != nil:
		s.soil(o.mask.bounds.Add(o.origin))
	default:
		s.soilBetween(nil, spans[o.from:o.to])
	}
}

func (s *Surface) soil(r image.Rectangle) {
	r = r.Intersect(image.Rect(0, 0, s.painter.width, s.painter.height))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		s.soilRow(int32(y), int32(r.Min.X), int32(r.Max.X))
	}
}

func (s *Surface) soilRow(y, from, to int32) {
	if row := &s.dirty[y]; from < to {
		row[0], row[1] = min(row[0], from), max(row[1], to)
	}
}

// soilBetween soils where two lists of spans, which run down the rows, differ.
func (s *Surface) soilBetween(a, b []span) {
	for len(a)+len(b) > 0 {
		// The rows of a region are mostly as they were, or differ at one end.
		i := 0
		for ; i < min(len(a), len(b)) && a[i].y == b[i].y && a[i].level == b[i].level; i++ {
			p, q := &a[i], &b[i]
			if p.from != q.from {
				s.soilRow(p.y, min(p.from, q.from), max(p.from, q.from))
			}
			if p.to != q.to {
				s.soilRow(p.y, min(p.to, q.to), max(p.to, q.to))
			}
		}
		switch a, b = a[i:], b[i:]; {
		case len(a)+len(b) == 0:
		case len(b) == 0 || len(a) > 0 && a[0].y < b[0].y:
			a = s.soilFirstRow(a)
		default:
			b = s.soilFirstRow(b)
		}
	}
}

// soilFirstRow soils the spans of the first row, and returns the others.
func (s *Surface) soilFirstRow(spans []span) []span {
	n := 1
	for n < len(spans) && spans[n].y == spans[0].y {
		n++
	}
	s.soilRow(spans[0].y, spans[0].from, spans[n-1].to)
	return spans[n:]
}
