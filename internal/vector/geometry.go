package vector

import (
	"errors"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"
)

// maxCoordinate keeps numbers within what PDF readers take for an integer.
const maxCoordinate = 1e9

var errCoordinate = errors.New("cannot draw at a position that is NaN or more than 1e9 points away: clip the shape first")

// matrix maps (x, y) to (a·x + c·y + e, b·x + d·y + f), as in both formats.
type matrix struct{ a, b, c, d, e, f float64 }

func identity() matrix { return matrix{a: 1, d: 1} }

// after returns the map that applies n and then m.
func (m matrix) after(n matrix) matrix {
	return matrix{
		m.a*n.a + m.c*n.b, m.b*n.a + m.d*n.b,
		m.a*n.c + m.c*n.d, m.b*n.c + m.d*n.d,
		m.a*n.e + m.c*n.f + m.e, m.b*n.e + m.d*n.f + m.f,
	}
}

func (m matrix) onlyShifts() bool { return m.a == 1 && m.b == 0 && m.c == 0 && m.d == 1 }

// stretch returns how much m enlarges, and whether it does so evenly.
func (m matrix) stretch() (factor float64, even bool) {
	x, y := math.Hypot(m.a, m.b), math.Hypot(m.c, m.d)
	return max(x, y), math.Abs(x-y) <= 1e-9*x && math.Abs(m.a*m.c+m.b*m.d) <= 1e-9*x*y
}

func (m matrix) finite() bool { return inRange(m.a, m.b, m.c, m.d, m.e, m.f) }

func (m matrix) append(b []byte) []byte {
	for i, v := range [...]float64{m.a, m.b, m.c, m.d, m.e, m.f} {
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
	matrix
	segments []segment
	stray    bool // a point was out of range
}

func (t *tracer) trace(path vg.Path, m matrix) []segment {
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
	x := t.a*float64(p.X) + t.c*float64(p.Y) + t.e
	y := t.b*float64(p.X) + t.d*float64(p.Y) + t.f
	if !inRange(x, y) {
		t.stray = true
		return point{}
	}
	return point{toUnit(x), toUnit(y)}
}

// arc draws a line to the arc's start, then a cubic for each quarter turn.
func (t *tracer) arc(arc vg.PathComp) {
	sweep := arc.Angle
	if !inRange(sweep) {
		t.stray = true
		return
	}
	if math.Abs(sweep) > 2*math.Pi {
		sweep = math.Copysign(2*math.Pi, sweep) + math.Mod(sweep, 2*math.Pi)
	}
	pieces := math.Ceil(math.Abs(sweep)/(math.Pi/2) - 1e-9)
	// at returns the point that lies a way along the tangent at an angle.
	at := func(angle, along float64) vg.Point {
		sin, cos := math.Sincos(angle)
		return arc.Pos.Add(vg.Point{X: vg.Length(cos - along*sin), Y: vg.Length(sin + along*cos)}.Scale(arc.Radius))
	}
	t.add(line, at(arc.Start, 0))
	for i := range int(pieces) {
		step := sweep / pieces
		from, handle := arc.Start+step*float64(i), 4.0/3*math.Tan(step/4)
		t.add(cubic, at(from, handle), at(from+step, -handle), at(from+step, 0))
	}
}
