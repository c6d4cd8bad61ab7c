package chart

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/plane"
)

// Marker is the shape of a class's points.
type Marker int

// The markers. Down, Left and Right are triangles.
const (
	Circle Marker = iota
	Triangle
	Square
	Diamond
	Cross
	Plus
	Down
	Star
	Pentagon
	Hexagon
	Left
	Right
)

// Shape returns a marker that looks as heavy as a circle of the radius, with
// its outline moved outward by grow.
func (m Marker) Shape(radius, grow vg.Length) *paint.Shape {
	if m == Circle {
		return &paint.Shape{Path: circle(radius+grow, 1), Centered: true}
	}
	corners := m.corners()
	grown := make(plane.Polygon, len(corners))
	outward := func(from, to vg.Point) vg.Point {
		d := to.Sub(from)
		return vg.Point{X: d.Y, Y: -d.X}.Scale(1 / plane.Length(d))
	}
	for i, p := range corners {
		a, b := outward(corners[(i+len(corners)-1)%len(corners)], p), outward(p, corners[(i+1)%len(corners)])
		grown[i] = p.Scale(radius).Add(a.Add(b).Scale(grow / (1 + a.Dot(b))))
	}
	return &paint.Shape{Path: closedPath(grown), Centered: true}
}

func (m Marker) corners() plane.Polygon {
	// around goes round once from an angle in degrees, taking the radii in turn.
	around := func(count int, start float64, radii ...vg.Length) plane.Polygon {
		p := make(plane.Polygon, count)
		for i := range p {
			p[i] = Polar(radii[i%len(radii)], start+360*float64(i)/float64(count))
		}
		return p
	}
	arms := func(start float64) (p plane.Polygon) {
		for angle := start; angle < start+360; angle += 90 {
			p = append(p, Polar(1.25, angle-14), Polar(1.25, angle+14), Polar(0.428, angle+45))
		}
		return p
	}
	switch m {
	case Square:
		return around(4, 45, 1.22)
	case Diamond:
		return around(4, 0, 1.25)
	case Cross:
		return arms(45)
	case Plus:
		return arms(0)
	case Down:
		return around(3, 270, 1.35)
	case Star:
		return around(10, 90, 1.4, 0.65)
	case Pentagon:
		return around(5, 90, 1.12)
	case Hexagon:
		return around(6, 0, 1.08)
	case Left:
		return around(3, 180, 1.35)
	case Right:
		return around(3, 0, 1.35)
	default:
		return around(3, 90, 1.35)
	}
}

// Polar returns the point at a distance and an angle from the origin.
func Polar(radius vg.Length, degrees float64) vg.Point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius)
}

// circle runs anticlockwise for a direction of 1, and makes a hole for -1.
func circle(radius vg.Length, direction float64) vg.Path {
	var p vg.Path
	p.Move(vg.Point{X: radius})
	p.Arc(vg.Point{}, radius, 0, direction*2*math.Pi)
	p.Close()
	return p
}

// RingShape returns a circle whose line has that width.
func RingShape(radius, width vg.Length) *paint.Shape {
	return &paint.Shape{Path: append(circle(radius+width/2, 1), circle(radius-width/2, -1)...), Centered: true}
}
