package frames

import (
	"image/color"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

const (
	// lossNodes is how often across a panel the loss is evaluated.
	lossNodes = 24
	// landscapeRows is the most rows that contours are computed from.
	contourRows = 1000
)

// contours draws the contours of the loss over the two weights from first onward.
func contours(s *Setup, r *Track, first int, v *Viewport) chart.Layer {
	rows, w := subset(r.Data, contourRows), make([]float64, r.Model.Width())
	loss := sampled(v.Rectangle, func(p vg.Point) float64 {
		w[first], w[first+1] = v.Values(p)
		return contoured(r, w, rows)
	})
	// Each contour holds a set share of the panel, so they are as dense on any slope.
	sorted := slices.Sorted(slices.Values(loss.values))
	var heights []float64
	for _, share := range [...]float64{0.012, 0.04, 0.09, 0.17, 0.28, 0.42, 0.58, 0.75, 0.9} {
		// Just above a level floor, a contour would follow the ripples of the splines.
		height := sorted[int(share*float64(len(sorted)))]
		if r.hasLoss() || height > sorted[len(sorted)/2]/25 {
			heights = append(heights, height)
		}
	}
	heights = slices.Compact(heights)
	grid := plane.NewGrid(v.Rectangle, 4, func(p vg.Point) int { return sort.SearchFloat64s(heights, loss.at(p)) })
	areas, shades := make([][]plane.Polygon, len(heights)), make([]color.Color, len(heights))
	var lines [][]vg.Point
	for level := range heights {
		outlines, borders := grid.Trace(0, level)
		areas[level], lines = outlines, append(lines, borders...)
		if s.habits.shadeContours {
			shades[level] = s.Background(s.Color(0), 1.6*s.Tint*float64(3-level*3/len(heights))/3)
		}
	}
	line := s.Pen(chart.FaintInk, 1)
	return chart.Layer{Fixed: func(c vg.Canvas) {
		for level, area := range slices.Backward(areas) {
			if shades[level] != nil {
				chart.Fill(c, shades[level], area...)
			}
		}
		line.Stroke(c, lines...)
	}}
}

// contoured is the run's loss or, if it has none, the one that its kind of
// model descends: the perceptron's max(0, −y·s), or the squared error.
func contoured(r *Track, w []float64, d *learn.Data) (sum float64) {
	if r.hasLoss() {
		return r.Evaluate(w, d).Loss
	}
	score := scorer(r.Model, w)
	for row, y := range d.Y {
		if s := score(d.Row(row))[0]; r.classifies() {
			sum += max((1-2*y)*s*float64(1-2*btoi(r.Model.Rule == learn.Vote)), 0)
		} else {
			sum += (y - s) * (y - s)
		}
	}
	return sum
}

// subset returns d itself if it has no more than count rows.
func subset(d *learn.Data, count int) *learn.Data {
	if d.Len() <= count {
		return d
	}
	few := &learn.Data{Features: d.Features, Classes: d.Classes}
	for _, row := range shuffled(d.Len(), count) {
		few.X, few.Y = append(few.X, d.Row(int(row))...), append(few.Y, d.Y[row])
	}
	return few
}

// lattice is a smooth function, known at nodes over a rectangle and one beyond each side.
type lattice struct {
	vg.Rectangle
	values []float64
}

const latticeSide = lossNodes + 3

func sampled(r vg.Rectangle, f func(vg.Point) float64) lattice {
	l := lattice{Rectangle: r}
	for i := range latticeSide * latticeSide {
		across, up := vg.Length(i%latticeSide-1), vg.Length(i/latticeSide-1)
		value := f(r.Min.Add(vg.Point{X: r.Size().X * across / lossNodes, Y: r.Size().Y * up / lossNodes}))
		if !(value < chart.Largest/64) {
			value = chart.Largest / 64
		}
		l.values = append(l.values, value)
	}
	return l
}

// at interpolates by Catmull-Rom splines, which are exact for a squared loss.
func (l lattice) at(p vg.Point) (sum float64) {
	spline := func(part vg.Length) (node int, weights [4]float64) {
		position := float64(part) * lossNodes
		t := position - min(math.Floor(position), lossNodes-1)
		return int(position - t + 0.5), [4]float64{((2-t)*t - 1) * t / 2, ((3*t-5)*t*t + 2) / 2, ((4-3*t)*t + 1) * t / 2, (t - 1) * t * t / 2}
	}
	i, across := spline(max(p.X-l.Min.X, 0) / l.Size().X)
	j, up := spline(max(p.Y-l.Min.Y, 0) / l.Size().Y)
	for row, weight := range up {
		v := l.values[(j+row)*latticeSide+i:][:4]
		sum += weight * (across[0]*v[0] + across[1]*v[1] + across[2]*v[2] + across[3]*v[3])
	}
	return sum
}
