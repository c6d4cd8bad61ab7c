package raster

import (
	"math"
	"slices"
)

// maxDashes bounds the work for a line that runs far outside the picture.
const maxDashes = 1e5

// stroker outlines a chain with butt caps and round joins.
type stroker struct {
	scanner *scanner
	radius  float64
	outline []point
	piece   []point
}

func (s *stroker) stroke(chain []point, closed bool, width float64) {
	if closed && same(chain[0], chain[len(chain)-1]) {
		chain = chain[:len(chain)-1]
	}
	if len(chain) < 2 {
		return
	}
	s.radius, s.outline = width/2, s.outline[:0]
	s.side(chain, closed)
	if closed {
		s.scanner.addPolygon(s.outline)
		s.outline = s.outline[:0]
	}
	slices.Reverse(chain)
	s.side(chain, closed)
	s.scanner.addPolygon(s.outline)
}

func (s *stroker) side(chain []point, closed bool) {
	last := len(chain) - 1
	before := s.normal(chain[last], chain[0])
	for i, p := range chain {
		after := s.normal(p, chain[(i+1)%len(chain)])
		switch {
		case !closed && i == 0:
			s.outline = append(s.outline, p.plus(after))
		case !closed && i == last:
			s.outline = append(s.outline, p.plus(before))
		default:
			s.join(p, before, after)
		}
		before = after
	}
}

func (s *stroker) normal(from, to point) point {
	d := to.minus(from)
	return point{d.y, -d.x}.times(s.radius / d.length())
}

func (s *stroker) join(at, before, after point) {
	square := s.radius * s.radius
	cos, sin := (before.x*after.x+before.y*after.y)/square, (before.x*after.y-before.y*after.x)/square
	switch {
	case cos > 0.9: // a mitre this shallow is as good as round
		s.outline = append(s.outline, at.plus(before.plus(after).times(1/(1+cos))))
	case sin < 0: // the inside of the turn
		s.outline = append(s.outline, at.plus(before), at, at.plus(after))
	default:
		start, turn := math.Atan2(before.y, before.x), math.Abs(math.Atan2(sin, cos))
		pieces := math.Ceil(turn / 0.5)
		for i := 0.0; i <= pieces; i++ {
			y, x := math.Sincos(start + turn*i/pieces)
			s.outline = append(s.outline, at.plus(point{x, y}.times(s.radius)))
		}
	}
}

// dash strokes the pieces of an open chain that the pattern leaves on.
func (s *stroker) dash(chain []point, width float64, pattern []float64, phase float64) {
	var period, length float64
	for _, dash := range pattern {
		period += dash
	}
	for i := range chain[1:] {
		length += chain[i+1].minus(chain[i]).length()
	}
	if !(slices.Min(pattern) >= 0 && length < maxDashes*period) {
		s.stroke(chain, false, width)
		return
	}
	// Starting whole rounds early makes any phase a plain distance to go.
	turn, left := 0, pattern[0]-math.Mod(math.Mod(phase, 2*period)+2*period, 2*period)
	for left < 0 {
		turn++
		left += pattern[turn%len(pattern)]
	}
	s.piece = append(s.piece[:0], chain[0])
	extend := func(to point) {
		if !same(s.piece[len(s.piece)-1], to) {
			s.piece = append(s.piece, to)
		}
	}
	for i, to := range chain[1:] {
		from := chain[i]
		whole := to.minus(from).length()
		for ; left < whole; left += pattern[turn%len(pattern)] {
			cut := from.toward(to, left/whole)
			if extend(cut); turn%2 == 0 {
				s.stroke(s.piece, false, width)
			}
			s.piece = append(s.piece[:0], cut)
			turn++
		}
		extend(to)
		left -= whole
	}
	if turn%2 == 0 {
		s.stroke(s.piece, false, width)
	}
}

// sharpen moves a thin rule that runs only along the pixel grid onto whole
// pixels, and returns its width there. Axes would otherwise be grey and blurred.
func sharpen(chain []point, width float64) float64 {
	for i, to := range chain[1:] {
		if d := to.minus(chain[i]); min(math.Abs(d.x), math.Abs(d.y)) > 1e-6 || math.Abs(d.x)+math.Abs(d.y) < 2 {
			return width
		}
	}
	width = max(1, math.Round(width))
	for i, p := range chain {
		// The nudge keeps rounding noise from sending two ends to different pixels.
		chain[i] = point{math.Floor(p.x-width/2+0.501) + width/2, math.Floor(p.y-width/2+0.501) + width/2}
	}
	return width
}
