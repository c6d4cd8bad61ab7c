package raster

import (
	"math"
	"math/bits"
	"slices"
)

// point is in pixels, with y down.
type point struct{ x, y float64 }

func (p point) plus(q point) point              { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point             { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point           { return point{p.x * k, p.y * k} }
func (p point) length() float64                 { return math.Sqrt(p.x*p.x + p.y*p.y) }
func (p point) toward(q point, t float64) point { return p.plus(q.minus(p).times(t)) }

// edge runs down from top to bottom; winding is -1 if its outline ran up.
type edge struct {
	x, top, bottom, slope, winding float64
	next                           int32 // the next edge that starts in the same row, counted from 1
}

// span is a stretch of one row with even coverage.
type span struct {
	y, from, to int32
	level       uint8
}

// scanner finds how much of each pixel some outlines cover. An edge adds its
// signed area to the cells that it crosses, and a running sum along the row is
// the coverage. Only cells that an edge touched are visited, so a long slanted
// line costs its length and not its bounding box.
type scanner struct {
	width, height int
	edges         []edge
	starting      []int32 // by row, the first edge that starts there
	active        []edge
	crossings     []int32 // twice a column, plus 1 for an edge that ran down
	cells         []float64
	touched       []uint64
	spans         []span
}

func (s *scanner) reset(width, height int) {
	s.width, s.height, s.edges = width, height, s.edges[:0]
	if len(s.cells) < width+2 {
		s.cells, s.touched = make([]float64, width+2), make([]uint64, (width+2)/64+1)
	}
	if len(s.starting) < height {
		s.starting = make([]int32, height)
	}
}

// addPolygon leaves out a polygon with a corner that is not finite.
func (s *scanner) addPolygon(corners []point) {
	for _, p := range corners {
		if !(math.Abs(p.x)+math.Abs(p.y) < 1e100) {
			return
		}
	}
	for i, p := range corners {
		s.addEdge(p, corners[(i+1)%len(corners)])
	}
}

func (s *scanner) addEdge(a, b point) {
	winding := 1.0
	if a.y > b.y {
		a, b, winding = b, a, -1
	}
	top, bottom := max(a.y, 0), min(b.y, float64(s.height))
	if negligible(top, bottom) {
		return
	}
	slope, right := (b.x-a.x)/(b.y-a.y), float64(s.width)
	if min(a.x, b.x) >= 0 && max(a.x, b.x) <= right {
		s.edges = append(s.edges, edge{a.x + (top-a.y)*slope, top, bottom, slope, winding, 0})
		return
	}
	// What lies beside the picture is pressed onto its border, where it still winds.
	cuts := [4]float64{top, top, bottom, bottom}
	if slope != 0 {
		first, second := a.y-a.x/slope, a.y+(right-a.x)/slope
		cuts[1], cuts[2] = clamp(min(first, second), top, bottom), clamp(max(first, second), top, bottom)
	}
	for i := range 3 {
		if from, to := cuts[i], cuts[i+1]; !negligible(from, to) {
			start, end := clamp(a.x+(from-a.y)*slope, 0, right), clamp(a.x+(to-a.y)*slope, 0, right)
			s.edges = append(s.edges, edge{start, from, to, (end - start) / (to - from), winding, 0})
		}
	}
}

// negligible reports whether an edge between two heights changes no pixel. However
// short, one that crosses the centres of a row decides whether that row is filled.
func negligible(top, bottom float64) bool {
	return bottom-top < 1e-9 && math.Ceil(top-0.5) >= math.Ceil(bottom-0.5)
}

// clamp is for hot loops: the built-in min and max spend time on NaN.
func clamp(v, low, high float64) float64 {
	if v < low {
		return low
	}
	if v > high {
		return high
	}
	return v
}

// scan returns the covered spans, with coverage rounded to one of steps levels.
// They are valid until the next call.
func (s *scanner) scan(steps int) []span {
	s.spans, s.active = s.spans[:0], s.active[:0]
	from, waiting := s.height, len(s.edges)
	for i := range s.edges {
		y := int(s.edges[i].top)
		s.edges[i].next, s.starting[y], from = s.starting[y], int32(i+1), min(from, y)
	}
	for y := from; waiting+len(s.active) > 0; y++ {
		for ; s.starting[y] > 0; waiting-- {
			e := s.edges[s.starting[y]-1]
			s.active, s.starting[y] = append(s.active, e), e.next
		}
		if steps == 1 {
			if len(s.active) == 2 {
				y = s.sampleTrapezoid(y)
			}
			s.sampleRow(y)
		} else {
			s.coverRow(y, steps)
		}
		for i := len(s.active) - 1; i >= 0; i-- {
			if last := len(s.active) - 1; s.active[i].bottom <= float64(y+1) {
				s.active[i], s.active = s.active[last], s.active[:last]
			}
		}
	}
	return s.spans
}

// sampleTrapezoid is sampleRow for as long as two edges cross whole rows and no
// other starts, which is most of a convex region. It returns the row that it stopped at.
func (s *scanner) sampleTrapezoid(y int) int {
	a, b, right, spans := s.active[0], s.active[1], float64(s.width), s.spans
	if max(a.top, b.top) > float64(y) || a.winding == b.winding {
		return y
	}
	for last := int(min(a.bottom, b.bottom)) - 1; y < last && s.starting[y+1] == 0; y++ {
		middle := float64(y) + 0.5
		p, q := a.column(middle, right), b.column(middle, right)
		if p != q {
			spans = append(spans, span{int32(y), min(p, q), max(p, q), levels})
		}
	}
	s.spans = spans
	return y
}

// column returns the first pixel whose centre is right of the edge at a height.
func (e *edge) column(y, right float64) int32 {
	return int32(clamp(e.x+(y-e.top)*e.slope, 0, right) + 0.4999)
}

// sampleRow takes the pixels whose centres are inside, so that polygons which
// share an edge share no pixel and leave none out.
func (s *scanner) sampleRow(y int) {
	middle, crossings := float64(y)+0.5, s.crossings[:0]
	for i := range s.active {
		if e := &s.active[i]; e.top <= middle && middle < e.bottom {
			crossings = append(crossings, e.column(middle, float64(s.width))<<1|int32(count(e.winding > 0)))
		}
	}
	slices.Sort(crossings)
	var winding, from int32
	for _, crossing := range crossings {
		x := crossing >> 1
		if winding == 0 {
			from = x
		}
		if winding += 2*(crossing&1) - 1; winding == 0 && x > from {
			s.spans = append(s.spans, span{int32(y), from, x, levels})
		}
	}
	s.crossings = crossings
}

func (s *scanner) coverRow(y, steps int) {
	below, right := float64(y+1), float64(s.width)
	first, last := s.width, 0
	for i := range s.active {
		e := &s.active[i]
		drop := clamp(e.bottom, 0, below) - e.top
		from := clamp(e.x, 0, right)
		e.x, e.top = e.x+drop*e.slope, below
		left, right := s.cross(from, clamp(e.x, 0, right), drop*e.winding)
		first, last = min(first, left), max(last, right)
	}
	s.sweep(y, steps, first>>6, last>>6)
}

// cross adds the piece of an edge that goes from x = a to b while it drops by height.
// It returns the first and the last cell that it touched.
func (s *scanner) cross(a, b, height float64) (first, last int) {
	if a > b {
		a, b = b, a
	}
	cell := int(a)
	first = cell
	if border := float64(cell + 1); b > border {
		perCell := height / (b - a)
		for ; b > border; a, cell, border = border, cell+1, border+1 {
			s.add(cell, (a+border)/2, (border-a)*perCell)
		}
		height = (b - a) * perCell
	}
	s.add(cell, (a+b)/2, height)
	if first>>6 == (cell+1)>>6 {
		s.touched[first>>6] |= math.MaxUint64 >> ((62 - cell + first) & 63) << (first & 63)
		return first, cell + 1
	}
	for word := first >> 6; word <= (cell+1)>>6; word++ {
		low, high := max(first-word<<6, 0), min(cell+1-word<<6, 63)
		s.touched[word] |= math.MaxUint64 >> ((63 - high + low) & 63) << (low & 63)
	}
	return first, cell + 1
}

// add covers the part of a cell that is right of x, and all cells after it.
func (s *scanner) add(cell int, x, height float64) {
	spill := height * (x - float64(cell))
	s.cells[cell] += height - spill
	s.cells[cell+1] += spill
}

// sweep turns the touched cells, which lie between two words of s.touched, into spans.
func (s *scanner) sweep(y, steps, first, last int) {
	var sum float64
	open := span{y: int32(y)}
	scale, unit := float64(steps), levels/steps
	cells, spans := s.cells, s.spans
	for i := first; i <= last; i++ {
		for word := s.touched[i]; word != 0; word &= word - 1 {
			x := i<<6 + bits.TrailingZeros64(word)
			sum += cells[x]
			cells[x] = 0
			level := uint8(min(int(math.Abs(sum)*scale+0.5), steps) * unit)
			if level == open.level {
				continue
			}
			open.to = int32(min(x, s.width))
			if open.level > 0 && open.to > open.from {
				spans = append(spans, open)
			}
			open.from, open.level = open.to, level
		}
		s.touched[i] = 0
	}
	s.spans = spans
}
