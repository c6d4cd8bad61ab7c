package vector

import (
	"errors"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
)

// maxCoordinate keeps numbers within what PDF readers take for an integer.
const maxCoordinate = 1e9

var errCoordinate = errors.New("cannot draw at a position that is NaN or more than 1e9 points away: clip the shape first")

func identity() paint.Matrix { return paint.Matrix{A: 1, D: 1} }

func onlyShifts(m paint.Matrix) bool { return m.A == 1 && m.B == 0 && m.C == 0 && m.D == 1 }

// stretch returns how much m enlarges, and whether it does so evenly.
func stretch(m paint.Matrix) (factor float64, even bool) {
	x, y := math.Hypot(m.A, m.B), math.Hypot(m.C, m.D)
	return max(x, y), math.Abs(x-y) <= 1e-9*x && math.Abs(m.A*m.C+m.B*m.D) <= 1e-9*x*y
}

func finite(m paint.Matrix) bool { return inRange(m.A, m.B, m.C, m.D, m.E, m.F) }

func appendMatrix(b []byte, m paint.Matrix) []byte {
	for i, v := range [...]float64{m.A, m.B, m.C, m.D, m.E, m.F} {
		if i > 0 {
			b = append(b, ' ')
		}
		b = appendPrecise(b, v)
	}
	return b
}

func inRange(values ...float64) bool {
	for _, v := range values {
		if !(math.Abs(v) <= maxCoordinate) {
			return false
		}
	}
	return true
}

// unit is a hundredth of a point: finer than any display, and short to write.
type unit int64

func toUnit(v float64) unit { return unit(math.Round(v * 100)) }

func (u unit) append(b []byte) []byte {
	if u < 0 {
		b, u = append(b, '-'), -u
	}
	whole, part := u/100, byte(u%100)
	if whole > 0 || part == 0 {
		b = strconv.AppendInt(b, int64(whole), 10)
	}
	if part > 0 {
		b = append(b, '.', '0'+part/10)
	}
	if part%10 > 0 {
		b = append(b, '0'+part%10)
	}
	return b
}

func appendUnits(b []byte, values ...unit) []byte {
	for i, v := range values {
		if i > 0 {
			b = append(b, ' ')
		}
		b = v.append(b)
	}
	return b
}

// appendPrecise writes a factor or a fraction, without the exponent that PDF forbids.
func appendPrecise(b []byte, v float64) []byte {
	return strconv.AppendFloat(b, math.Round(v*1e5)/1e5+0, 'f', -1, 64)
}

type point struct{ x, y unit }

// A verb's value is the number of points that it takes; move takes one too.
type verb int8

const (
	move verb = iota - 1
	closePath
	line
	quadratic
	cubic
)

type segment struct {
	verb   verb
	points [3]point
}

func (s *segment) used() []point { return s.points[:max(s.verb, -s.verb)] }

// tracer turns a vg.Path into segments that both formats can write.
type tracer struct {
	matrix   paint.Matrix
	segments []segment
	stray    bool // a point was out of range
}

func (t *tracer) trace(path vg.Path, m paint.Matrix) []segment {
	t.matrix, t.segments = m, t.segments[:0]
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			t.add(move, part.Pos)
		case vg.LineComp:
			t.add(line, part.Pos)
		case vg.ArcComp:
			t.arc(part)
		case vg.CurveComp:
			if len(part.Control) == 1 {
				t.add(quadratic, part.Control[0], part.Pos)
			} else {
				t.add(cubic, part.Control[0], part.Control[1], part.Pos)
			}
		case vg.CloseComp:
			t.add(closePath)
		}
	}
	if len(t.segments) < 2 || t.stray {
		return nil
	}
	return t.segments
}

func (t *tracer) add(v verb, points ...vg.Point) {
	s := segment{verb: v}
	for i, p := range points {
		s.points[i] = t.point(p)
	}
	if len(t.segments) == 0 {
		if v == closePath {
			return
		}
		t.segments = append(t.segments, segment{verb: move, points: s.points})
		if v == move {
			return
		}
	}
	// A curve of a million steps has many that are too short to see.
	if last := t.segments[len(t.segments)-1].used(); v == line && len(last) > 0 && last[len(last)-1] == s.points[0] {
		return
	}
	t.segments = append(t.segments, s)
}

func (t *tracer) point(p vg.Point) point {
	x, y := t.matrix.Apply(p)
	if !inRange(x, y) {
		t.stray = true
		return point{}
	}
	return point{toUnit(x), toUnit(y)}
}

func (t *tracer) arc(arc vg.PathComp) {
	if !inRange(arc.Angle) {
		t.stray = true
		return
	}
	start, cubics := paint.Arc(arc)
	t.add(line, start)
	for _, points := range cubics {
		t.add(cubic, points[:]...)
	}
}

func (u unit) twips() int64 { return int64(math.Round(float64(u) / float64(twip))) }
