package frames

import (
	"context"
	"image/color"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// lossNodes returns how often across a panel the loss of all rows is evaluated.
func lossNodes(r *Track) int {
	if r.Model.Loss == learn.Squared { // for which the splines are exact
		return 1
	}
	return min(max(int(math.Sqrt(15e6/float64(r.Data.Len())))-3, 8), 24)
}

// lossOver returns the run's loss at each point of a panel of the two trained weights from first onward.
func lossOver(r *Track, first int, v *Viewport) func(vg.Point) float64 {
	fit := bareLossOver(r, first, v)
	if r.L1 > 0 || r.L2 > 0 { // splines would round the corners of L1
		return func(p vg.Point) float64 { return fit(p) + r.Penalty(weightsAt(r, first, v, p)) }
	}
	return fit
}

// bareLossOver is [lossOver] without the penalty.
func bareLossOver(r *Track, first int, v *Viewport) func(vg.Point) float64 {
	return sampled(v.Rectangle, lossNodes(r), r.Data.Len(), func(p vg.Point) float64 { return contoured(r, weightsAt(r, first, v, p)) }).at
}

func weightsAt(r *Track, first int, v *Viewport, p vg.Point) []float64 {
	w := make([]float64, r.Model.Width())
	w[first], w[first+1] = v.Values(p)
	return r.FromTrained(w)
}

// contours draws the contours of a run's loss, which is given at each point of the panel.
func contours(s *Setup, r *Track, loss func(vg.Point) float64, v *Viewport) chart.Layer {
	// Each contour holds a set share of the panel, so they are as dense on any slope.
	sorted := slices.Sorted(slices.Values(sampled(v.Rectangle, 24, 1, loss).values))
	var heights []float64
	for _, share := range [...]float64{0.012, 0.04, 0.09, 0.17, 0.28, 0.42, 0.58, 0.75, 0.9} {
		// Just above a level floor, a contour would follow the ripples of the splines.
		height := sorted[int(share*float64(len(sorted)))]
		if r.hasLoss() || height > sorted[len(sorted)/2]/25 {
			heights = append(heights, height)
		}
	}
	heights = slices.Compact(heights)
	grid := plane.NewGrid(v.Rectangle, 4, func(p vg.Point) int { return sort.SearchFloat64s(heights, loss(p)) })
	areas, shades := make([][]plane.Polygon, len(heights)), make([]color.Color, len(heights))
	var lines [][]vg.Point
	for level := range heights {
		outlines, borders := grid.Trace(0, level)
		areas[level], lines = outlines, append(lines, borders...)
		if s.habits.shadeContours {
			shades[level] = s.Background(s.Color(0), 1.2*s.Tint*float64(3-level*3/len(heights))/3)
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

// contoured is the run's loss without its penalty or, if it has none, the one that its kind of
// model descends: the perceptron's max(0, −y·s), or the squared error.
func contoured(r *Track, w []float64) (sum float64) {
	d := r.Data
	if r.hasLoss() {
		all := r.Evaluate(w, d)
		return all.Loss - all.Penalty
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

// lattice is a smooth function, known at nodes over a rectangle and one beyond each side.
type lattice struct {
	vg.Rectangle
	nodes  int // the intervals across the rectangle
	values []float64
}

// sampled evaluates a function that visits so many rows, on all cores.
func sampled(r vg.Rectangle, nodes, rows int, f func(vg.Point) float64) lattice {
	side, step := nodes+3, r.Size().Scale(1/vg.Length(nodes))
	values, _ := compute(context.Background(), side*side, rows, func(i int) float64 {
		value := f(r.Min.Add(vg.Point{X: step.X * vg.Length(i%side-1), Y: step.Y * vg.Length(i/side-1)}))
		if !(value < chart.Largest/64) {
			return chart.Largest / 64
		}
		return value
	})
	return lattice{r, nodes, values}
}

// at interpolates by Catmull-Rom splines, which are exact for a squared loss.
func (l lattice) at(p vg.Point) (sum float64) {
	spline := func(part vg.Length) (node int, weights [4]float64) {
		position := float64(part) * float64(l.nodes)
		t := position - min(math.Floor(position), float64(l.nodes-1))
		return int(position - t + 0.5), [4]float64{((2-t)*t - 1) * t / 2, ((3*t-5)*t*t + 2) / 2, ((4-3*t)*t + 1) * t / 2, (t - 1) * t * t / 2}
	}
	i, across := spline(max(p.X-l.Min.X, 0) / l.Size().X)
	j, up := spline(max(p.Y-l.Min.Y, 0) / l.Size().Y)
	for row, weight := range up {
		v := l.values[(j+row)*(l.nodes+3)+i:][:4]
		sum += weight * (across[0]*v[0] + across[1]*v[1] + across[2]*v[2] + across[3]*v[3])
	}
	return sum
}
