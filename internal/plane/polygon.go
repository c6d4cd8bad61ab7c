// Package plane is the flat geometry behind the pictures: it cuts convex
// polygons by lines, traces curved regions and hatches either.
package plane

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// Affine is the function Constant + X·x + Y·y, whose zeros form a line.
type Affine struct{ Constant, X, Y float64 }

// At evaluates f.
func (f Affine) At(p vg.Point) float64 { return f.Constant + f.X*float64(p.X) + f.Y*float64(p.Y) }

// Spanning returns the function that has these values at the lower left, lower right and upper left corners of r.
func Spanning(r vg.Rectangle, origin, right, top float64) Affine {
	f := Affine{X: (right - origin) / float64(r.Size().X), Y: (top - origin) / float64(r.Size().Y)}
	f.Constant = origin - f.At(r.Min)
	return f
}

// Plus returns f + k·g.
func (f Affine) Plus(k float64, g Affine) Affine {
	return Affine{f.Constant + k*g.Constant, f.X + k*g.X, f.Y + k*g.Y}
}

// Polygon lists its corners anticlockwise.
type Polygon []vg.Point

// Rectangle returns the corners of r.
func Rectangle(r vg.Rectangle) Polygon {
	return Polygon{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
}

// Split cuts a convex polygon into the part where f is positive and the rest.
// A part that has no area is nil.
func (p Polygon) Split(f Affine) (positive, rest Polygon) {
	var above, below bool
	for _, corner := range p {
		v := f.At(corner)
		above, below = above || v > 0, below || v < 0
	}
	if !above {
		return nil, p
	}
	if !below {
		return p, nil
	}
	positive, rest = make(Polygon, 0, len(p)+1), make(Polygon, 0, len(p)+1)
	for i, a := range p {
		b := p[(i+1)%len(p)]
		from, to := f.At(a), f.At(b)
		if from >= 0 {
			positive = append(positive, a)
		}
		if from <= 0 {
			rest = append(rest, a)
		}
		if from > 0 && to < 0 || from < 0 && to > 0 {
			cut := Between(a, b, from/(from-to))
			positive, rest = append(positive, cut), append(rest, cut)
		}
	}
	return positive, rest
}

// Center returns a point inside a convex polygon.
func (p Polygon) Center() vg.Point {
	var sum vg.Point
	for _, corner := range p {
		sum = sum.Add(corner)
	}
	return sum.Scale(1 / vg.Length(len(p)))
}

// Between returns the point that is the fraction t of the way from a to b.
func Between(a, b vg.Point, t float64) vg.Point { return a.Add(b.Sub(a).Scale(vg.Length(t))) }

// Length returns a point's distance from the origin.
func Length(p vg.Point) vg.Length { return vg.Length(math.Hypot(float64(p.X), float64(p.Y))) }

// Contains reports whether p is in r or, within rounding, on its border.
func Contains(r vg.Rectangle, p vg.Point) bool {
	const slack = 1e-6
	return p.X >= r.Min.X-slack && p.X <= r.Max.X+slack && p.Y >= r.Min.Y-slack && p.Y <= r.Max.Y+slack
}

// Hatch returns the pieces of evenly spaced lines of a slope that lie in the polygons,
// which may be holes of each other. Their spacing is measured upward. They belong
// to the page, so they stand still while the polygons move.
func Hatch(polygons []Polygon, slope, spacing float64) [][]vg.Point {
	index := Affine{X: -slope / spacing, Y: 1 / spacing, Constant: 0.25}
	type crossing struct {
		line float64
		at   vg.Point
	}
	var crossings []crossing
	for _, p := range polygons {
		for i, a := range p {
			b := p[(i+1)%len(p)]
			from, to := index.At(a), index.At(b)
			for line := math.Ceil(min(from, to)); line < max(from, to); line++ {
				crossings = append(crossings, crossing{line, Between(a, b, (line-from)/(to-from))})
			}
		}
	}
	slices.SortFunc(crossings, func(a, b crossing) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.at.X, b.at.X))
	})
	pieces := make([][]vg.Point, 0, len(crossings)/2)
	for ; len(crossings) > 1; crossings = crossings[2:] {
		pieces = append(pieces, []vg.Point{crossings[0].at, crossings[1].at})
	}
	return pieces
}

// withoutRedundant drops the many corners along the rectangle's own sides.
func (p Polygon) withoutRedundant() Polygon {
	kept := p[:1]
	for i := 1; i < len(p); i++ {
		before, at, after := kept[len(kept)-1], p[i], p[(i+1)%len(p)]
		if (before.X != at.X || at.X != after.X) && (before.Y != at.Y || at.Y != after.Y) {
			kept = append(kept, at)
		}
	}
	return kept
}
