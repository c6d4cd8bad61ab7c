package frames

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
)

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
			if s.overlays() || other.NoBias == r.NoBias && other.OnZScores() == r.OnZScores() && len(other.Weights(0)) == len(r.Weights(0)) {
				held := other.beforeBlowUp(all)
				if calm := calmSteps(s, other); calm > 0 && s.overlays() {
					held = spread(calm+1, 50)
				}
				for _, step := range held {
					a.Add(r.ToTrained(other.Weights(min(step, other.Steps())))[term])
				}
			}
		}
		return a
	}
	return newAxis(first), newAxis(first + 1)
}

// weightPath shows the paths of the two weights from first onward, over the contours of the loss.
func weightPath(s *Setup, first int, runs ...*Track) *Box {
	// Paths are in the units that all were trained in, or else in the file's.
	r := runs[max(slices.IndexFunc(runs, func(r *Track) bool { return !r.OnZScores() }), 0)]
	p, b := new(Axes), new(Box)
	p.X, p.Y = weightAxes(s, r, first)
	var labels []chart.Label
	if len(runs) > 1 {
		labels, b.Legend = runLabels(s, pathWidth)
	} else {
		b.Legend = []chart.Entry{chart.LineEntry(s.Say("curves.path"), s.ColorPen(s.Color(1), 1, pathWidth))}
	}
	loss, level := sharedLoss(s, runs)
	if loss != nil {
		b.Legend = append(b.Legend, chart.LineEntry(level, s.Pen(chart.FaintInk, 1)))
	}
	var goals [][]float64
	star := chart.Symbol{{Color: s.Foreground(s.Ink, 1), Shape: Star.Shape(6, 0)}}
	for _, one := range runs {
		if goal := one.closedForm(); goal != nil {
			goals, b.Legend = append(goals, goal), chart.Merged(b.Legend, chart.SymbolEntry(s.Say("data.closed_form"), star))
			p.X.Add(r.ToTrained(goal)[first])
			p.Y.Add(r.ToTrained(goal)[first+1])
		}
	}
	// A race needs its room for the differences between the paths.
	room := [...]float64{0.25, 0.1}[btoi(len(runs) > 1)]
	p.X.Range, p.Y.Range = p.X.Drawable().Padded(room), p.Y.Drawable().Padded(room)
	// Right angles need equal scales, unless those would flatten the path to a line.
	ratio := p.X.Span() / p.Y.Span()
	p.Equal = r.OnZScores() || ratio > 0.1 && ratio < 10
	p.Layers = func(v *Viewport) (layers []chart.Layer) {
		place := func(w []float64) vg.Point {
			w = r.ToTrained(w)
			return v.At(w[first], w[first+1])
		}
		if loss != nil {
			layers = append(layers, contours(s, r, loss(r, first, v), v))
		}
		obstacles := chart.NewObstacles(v)
		for _, goal := range goals {
			obstacles.Add(chart.SquareAt(place(goal), 12), chart.CoversText)
		}
		paths := make([]*path, len(runs))
		for i, one := range runs {
			paths[i] = newPath(s, one, v, place)
		}
		// The shorter a path, the more a longer one would hide of it.
		for _, one := range slices.SortedStableFunc(slices.Values(paths), func(a, b *path) int { return cmp.Compare(b.length(), a.length()) }) {
			layers = append(layers, one.run.Layer(one.draw))
		}
		for i, one := range runs { // no path hides another's head
			layers = append(layers, one.Layer(paths[i].drawHead))
		}
		for _, goal := range goals {
			layers = append(layers, chart.Layer{Moving: func(c vg.Canvas, _ *Drawing) { star.Draw(c, place(goal)) }})
		}
		if labels != nil {
			layers = append(layers, pathLabels(obstacles, slices.Clone(labels), paths))
		}
		return layers
	}
	b.Axes = p
	customizeLone(s, b)
	if s.compares() && len(runs) == 1 {
		s.AddToLegend(b.Legend...) // it is the same for every run
		b.Legend = nil
		nameWeights(s, b)
	}
	return b
}

// sharedLoss returns the loss that all the runs descend, and the name of its contours.
// It leaves out penalties that differ, and is nil where the losses themselves do.
func sharedLoss(s *Setup, runs []*Track) (func(*Track, int, *Viewport) func(vg.Point) float64, string) {
	r, level := runs[0], s.Say("curves.equal_loss")
	if !r.hasLoss() && r.classifies() {
		level = s.Say("curves.equal_perceptron_loss")
	}
	switch {
	case slices.ContainsFunc(runs, func(other *Track) bool { return other.Model.DescribeLoss().Name != r.Model.DescribeLoss().Name }):
		return nil, ""
	case slices.ContainsFunc(runs, func(other *Track) bool { return !samePenalty(r, other) }):
		return bareLossOver, s.Say("curves.without_penalty", "loss", level)
	default:
		return lossOver, level
	}
}

func samePenalty(a, b *Track) bool {
	return a.L1 == b.L1 && a.L2 == b.L2 && (a.L1 == 0 && a.L2 == 0 || a.PenalizeBias == b.PenalizeBias && a.Standardized == b.Standardized)
}
