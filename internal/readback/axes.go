package readback

import (
	"math"
	"strconv"
	"strings"
)

// Scale is a linear axis, known by two of its values and where they are on the page.
type Scale struct{ From, To, FromAt, ToAt float64 }

// Place returns where a value is on the page.
func (s Scale) Place(value float64) float64 {
	return s.FromAt + (value-s.From)/(s.To-s.From)*(s.ToAt-s.FromAt)
}

// Value is the inverse of Place.
func (s Scale) Value(place float64) float64 {
	return Scale{s.FromAt, s.ToAt, s.From, s.To}.Place(place)
}

// Axes are a panel's two scales.
type Axes struct{ X, Y Scale }

// Place returns where a pair of values is on the page.
func (a Axes) Place(p Point) Point { return Point{a.X.Place(p.X), a.Y.Place(p.Y)} }

// Value is the inverse of Place.
func (a Axes) Value(p Point) Point { return Point{a.X.Value(p.X), a.Y.Value(p.Y)} }

// tick is a number beside an axis, which runs in the direction of X.
type tick struct {
	value float64
	Point
}

// ticks returns the rows of numbers or, with X and Y exchanged, the columns.
func (p *Picture) ticks(columns bool) (rows [][]tick) {
	turned := func(q Point) Point {
		if columns {
			return Point{q.Y, q.X}
		}
		return q
	}
	for _, t := range p.Texts {
		value, err := strconv.ParseFloat(strings.NewReplacer("−", "-", "%", "").Replace(t.Text), 64)
		if err != nil {
			continue
		}
		next := tick{value, turned(t.Middle())}
		if columns {
			next.Y = t.Right
		}
		// A tick mark or a grid line that ends beside the number is more exact than its middle.
		for _, l := range p.Lines {
			a, b := turned(l.Points[0]), turned(l.Points[len(l.Points)-1])
			if len(l.Points) == 2 && a.X == b.X && math.Abs(a.X-next.X) < t.Size/4 && min(math.Abs(a.Y-next.Y), math.Abs(b.Y-next.Y)) < 1.5*t.Size {
				next.X = a.X
				break
			}
		}
		if last := len(rows) - 1; last >= 0 && math.Abs(rows[last][0].Y-next.Y) < 0.5 && value > rows[last][len(rows[last])-1].value {
			rows[last] = append(rows[last], next)
		} else {
			rows = append(rows, []tick{next})
		}
	}
	return rows
}

// nearest returns the scale of the row of ticks that is nearest to at on one side of it.
func nearest(rows [][]tick, at Point, side float64) (s Scale, found bool) {
	least := math.Inf(1)
	for _, row := range rows {
		first, last := row[0], row[len(row)-1]
		beyond := max(min(first.X, last.X)-at.X, at.X-max(first.X, last.X), 0)
		if distance := side * (first.Y - at.Y); len(row) > 1 && distance > 0 && distance+10*beyond < least {
			s, found, least = Scale{first.value, last.value, first.X, last.X}, true, distance+10*beyond
		}
	}
	return s, found
}

// Curve is a line with the axes that it is drawn on.
type Curve struct {
	Line
	Axes
}

// Curves returns the lines that have numbers below them and to their left.
func (p *Picture) Curves() (curves []Curve) {
	rows, columns := p.ticks(false), p.ticks(true)
	for _, l := range p.Lines {
		low, high := Bounds(l.Points)
		middle := Point{(low.X + high.X) / 2, (low.Y + high.Y) / 2}
		x, below := nearest(rows, middle, 1)
		y, beside := nearest(columns, Point{middle.Y, middle.X}, -1)
		if below && beside {
			curves = append(curves, Curve{l, Axes{x, y}})
		}
	}
	return curves
}

// Miss returns the farthest that any of the pairs of values is from the curve, in pixels.
func (c Curve) Miss(values []Point) (farthest float64) {
	for _, v := range values {
		p, least := c.Place(v), math.Inf(1)
		for i, b := range c.Points {
			a := c.Points[max(i-1, 0)]
			dx, dy := b.X-a.X, b.Y-a.Y
			along := min(max(((p.X-a.X)*dx+(p.Y-a.Y)*dy)/max(dx*dx+dy*dy, 1e-12), 0), 1)
			least = min(least, math.Hypot(a.X+along*dx-p.X, a.Y+along*dy-p.Y))
		}
		farthest = max(farthest, least)
	}
	return farthest
}

// Bounds returns the least and the greatest coordinates.
func Bounds(points []Point) (low, high Point) {
	low, high = points[0], points[0]
	for _, p := range points {
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return low, high
}
