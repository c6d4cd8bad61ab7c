package frames

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
)

// longestPath is how much of a path is drawn in full. What came before is faded
// and coarse, or a run that never settles would scribble over its panel.
const longestPath = 2500

// pathSteps returns the steps that a run's path passes through. The first are the long ones, so it has them all.
func pathSteps(s *Setup, r *Track) []int {
	steps := slices.Compact(slices.Sorted(slices.Values(slices.Concat(stepAxis(s, 1).Steps, spread(200, 200)))))
	return slices.DeleteFunc(steps, func(step int) bool { return step > r.Steps() })
}

// weightAxes returns axes that hold the path of the two weights from first onward.
func weightAxes(s *Setup, r *Track, first int) (x, y Axis) {
	all := stepAxis(s, 1).Steps
	terms := termNames(s, r)
	// Only in the units that a run was trained in does its path meet the contours squarely.
	key := "curves.weight_axis"
	if r.OnZScores() {
		key = "curves.trained_weight_axis"
	}
	newAxis := func(term int) Axis {
		a := Axis{Range: chart.EmptyRange(), Label: s.Say(key, "weight", weightName(s, term), "term", terms[term])}
		// Runs that are compared share their axes.
		for _, other := range s.Runs {
			if other.NoBias == r.NoBias && other.OnZScores() == r.OnZScores() && len(other.Weights(0)) == len(r.Weights(0)) {
				for _, step := range other.beforeBlowUp(all) {
					a.Add(other.ToTrained(other.Weights(min(step, other.Steps())))[term])
				}
			}
		}
		return a
	}
	return newAxis(first), newAxis(first + 1)
}

// weightPath shows the path of the two weights from first onward, over the contours of the loss.
func weightPath(s *Setup, r *Track, first int) *Box {
	steps, p := pathSteps(s, r), new(Axes)
	p.X, p.Y = weightAxes(s, r, first)
	path, contour := s.ColorPen(s.Color(1), 1, 2.5), s.Pen(chart.FaintInk, 1)
	level := s.Say("curves.equal_loss")
	if !r.hasLoss() && r.classifies() {
		level = s.Say("curves.equal_perceptron_loss")
	}
	legend := []chart.Entry{chart.LineEntry(s.Say("curves.path"), path), chart.LineEntry(level, contour)}
	goal := r.closedForm()
	star := chart.Symbol{{Color: s.Foreground(s.Ink, 1), Shape: Star.Shape(6, 0)}}
	if goal != nil {
		p.X.Add(r.ToTrained(goal)[first])
		p.Y.Add(r.ToTrained(goal)[first+1])
		legend = append(legend, chart.SymbolEntry(s.Say("data.closed_form"), star))
	}
	p.X.Range, p.Y.Range = p.X.Drawable().Padded(0.25), p.Y.Drawable().Padded(0.25)
	// Right angles need equal scales, unless those would flatten the path to a line.
	ratio := p.X.Span() / p.Y.Span()
	p.Equal = r.OnZScores() || ratio > 0.1 && ratio < 10
	p.Layers = func(v *Viewport) []chart.Layer {
		place := func(w []float64) vg.Point {
			w = r.ToTrained(w)
			return v.At(w[first], w[first+1])
		}
		points := make([]vg.Point, len(steps))
		for i, step := range steps {
			points[i] = place(r.Weights(step))
		}
		layers := []chart.Layer{contours(s, r, first, v)}
		if goal != nil {
			layers = append(layers, chart.Layer{Fixed: func(c vg.Canvas) { star.Draw(c, place(goal)) }})
		}
		faded := s.ColorPen(s.Color(1), 0.5, 1.5)
		dot := chart.Symbol{{Color: path.Color, Shape: Circle.Shape(3.4, 0)}}
		head := s.Symbol(chart.Mark{Color: s.Color(1), Strength: 1, Marker: Circle}, 5.5, false)
		return append(layers, r.Layer(func(c vg.Canvas, at *Instant) {
			passed, _ := slices.BinarySearch(steps, at.Step+btoi(at.Fraction > 0))
			now := place(at.Weights)
			from, length := passed, vg.Length(0)
			for to := now; from > 0 && length < longestPath; from-- {
				length, to = length+plane.Length(v.Pinned(to).Sub(v.Pinned(points[from-1]))), points[from-1]
			}
			if from > 0 {
				var earlier []vg.Point
				for _, i := range spread(from+1, 25) {
					earlier = append(earlier, points[i])
				}
				faded.Stroke(c, v.Clip(earlier...)...)
			}
			path.Stroke(c, v.Clip(append(slices.Clip(points[from:passed]), now)...)...)
			// Steps have dots for as long as those stay apart.
			for i := from; i < passed && i+1 < len(steps); i++ {
				if steps[i+1] == steps[i]+1 && v.Shows(points[i]) && plane.Length(points[i+1].Sub(points[i])) > 5 {
					dot.Draw(c, points[i])
				}
			}
			if v.Shows(now) {
				head.Draw(c, now)
			}
		}))
	}

	b := &Box{Axes: p, Legend: legend}
	customizeLone(s, b)
	if s.compares() {
		b.Heading.Name = s.Say("curves.weights")
	}
	return b
}
