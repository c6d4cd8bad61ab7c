package frames

import (
	"context"
	"math"
	"slices"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// lossBoxes shows the losses over the error rate, each where some run has it.
func lossBoxes(ctx context.Context, s *Setup) ([]*Box, error) {
	if len(s.Runs) == 0 {
		return nil, nil
	}
	x := stepAxis(s, s.Runs[0].Data.Len())
	if err := s.Measure(ctx, slices.Concat(x.Steps, s.Steps())); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(s.Runs, func(r *Track) bool { return !r.ClosedForm }) {
		if len(s.Options.Panels) == 1 && s.Options.YLim != (Range{}) {
			return nil, optionError("ylim", "has no effect on the bars of closed forms, whose loss runs across: limit x instead")
		}
		return []*Box{lossBars(s)}, nil
	}
	x.Knee = stepKnee(s)
	b, kinds := &Box{Columns: 1}, likeLosses(s)
	var errors []chart.Series
	for _, r := range s.Runs {
		own, rates := lossCurves(s, r, lossKind{})
		errors = append(errors, rates...)
		for _, one := range slices.Concat(own, rates) {
			if one.Name != "" {
				b.Legend = chart.Merged(b.Legend, chart.LineEntry(one.Name, one.Pen))
			}
		}
	}
	if s.compares() && s.Options.Test != nil { // one entry serves the dashes of all the runs
		b.Legend = append(b.Legend, chart.LineEntry(s.Say("curves.test"), s.Pen(chart.MutedInk, 2.5).Dashed()))
	}
	for _, kind := range kinds {
		var losses []chart.Series
		for _, r := range kind.runs {
			own, _ := lossCurves(s, r, kind)
			losses = append(losses, own...)
		}
		b.Children = append(b.Children, curveChart(s, b, x, Axis{Label: kind.label}, true, losses))
	}
	if errors != nil {
		b.Children = append(b.Children, curveChart(s, b, x, Axis{Range: Range{Max: 10}, Label: s.Say("curves.error_rate")}, false, errors))
	}
	if b.Children == nil {
		return nil, optionError("panels", "cannot show a loss: these weights came without one")
	}
	customizeLone(s, b.Children...)
	return []*Box{b}, nil
}

// stepKnee makes the steps logarithmic where a long run's losses are nearly down
// within a twentieth of them. On even steps its curves would be a bare L.
func stepKnee(s *Setup) chart.Knee {
	last := s.timeline.last
	if last <= 300 || !s.habits.framed || !slices.ContainsFunc(s.Runs, (*Track).hasLoss) || slices.ContainsFunc(s.Runs, func(r *Track) bool {
		if skips := r.StepNumber(r.Steps()) != r.Steps(); skips || !r.hasLoss() {
			return skips
		}
		start, early, end := r.Score(0).Train.Loss, r.Score(last/20).Train.Loss, r.Score(last).Train.Loss
		return !(start-early >= 0.85*(start-end) && start > end)
	}) {
		return 0
	}
	return 5
}

// lossKind is some runs whose losses can be compared.
type lossKind struct {
	runs  []*Track
	label string
	// bare is set where their penalties differ, and so are left out.
	bare bool
}

func (k lossKind) training(at Scores) float64 {
	if k.bare {
		return at.Train.Loss - at.Train.Penalty
	}
	return at.Train.Loss
}

// likeLosses groups the runs by what their loss measures.
func likeLosses(s *Setup) (kinds []lossKind) {
	// The mean over one-vs-all's or one-vs-one's classifiers is not the loss of one classifier.
	name := func(r *Track) string {
		loss := s.Term(r.Model.DescribeLoss().Name + " loss")
		if len(r.Parts) > 1 {
			return s.Say("heading.run_panel", "run", s.Term(r.Name), "panel", loss)
		}
		return loss
	}
	for _, r := range s.Runs {
		if !r.hasLoss() {
			continue
		}
		i := slices.IndexFunc(kinds, func(k lossKind) bool { return k.label == name(r) })
		if i < 0 {
			i, kinds = len(kinds), append(kinds, lossKind{label: name(r)})
		}
		k := &kinds[i]
		k.runs = append(k.runs, r)
		first, penalized := k.runs[0], r.L1 > 0 || r.L2 > 0
		k.bare = k.bare || r.L1 != first.L1 || r.L2 != first.L2 ||
			penalized && (r.Test != nil || r.PenalizeBias != first.PenalizeBias || r.Standardized != first.Standardized)
	}
	for i := range kinds {
		if len(kinds) == 1 {
			kinds[i].label = s.Say("curves.loss")
		}
		if kinds[i].bare {
			kinds[i].label = s.Say("curves.without_penalty", "loss", kinds[i].label)
		}
	}
	return kinds
}

// customizeLone finishes charts that stand on each other. Where they are the only
// panel they take the user's limits and labels: all for x, and the first for y.
func customizeLone(s *Setup, charts ...*Box) {
	o, lone := s.Options, len(s.Options.Panels) == 1
	for i, b := range charts {
		if lone {
			b.Axes.X, s.usedLimits = b.Axes.X.Overridden(o.XLim, o.XLabel), true
		}
		if lone && i == 0 {
			b.Axes.Y = b.Axes.Y.Overridden(o.YLim, o.YLabel)
		}
		if i < len(charts)-1 {
			b.Axes.X.Label = ""
		}
	}
}

// lossCurves returns the series of a run's loss, and of its error rates.
func lossCurves(s *Setup, r *Track, kind lossKind) (losses, errors []chart.Series) {
	add := func(to *[]chart.Series, name string, p chart.Pen, value func(Scores) float64) {
		one := chart.Series{Name: name, Pen: p, Last: r.Steps(), Value: func(step int) float64 { return value(r.Score(step)) }}
		if to == &losses {
			one.Calm = calmSteps(s, r)
		}
		if r.ClosedForm { // it has no way there, so it is a level for the others to reach
			one.Last, one.Value = s.timeline.last, func(int) float64 { return value(r.Score(r.Steps())) }
		}
		*to = append(*to, one)
	}
	percent := func(count int, d *learn.Data) float64 { return 100 * float64(count) / float64(d.Len()) }
	name, own := s.Say("curves.training"), s.CurvePen(firstCurve(s)+r.Index)
	testName, testPen := s.Say("curves.test"), s.CurvePen(firstCurve(s)+1)
	switch {
	case s.compares():
		name, testName, testPen = r.Title, "", own.Dashed()
	case r.Pocket():
		name = s.Say("data.pocket")
		add(&errors, s.Say("data.current"), s.Pen(0.55, 1.2), func(at Scores) float64 { return percent(at.Current, r.Data) })
	}
	if r.hasLoss() {
		add(&losses, name, own, kind.training)
		if r.Test != nil {
			add(&losses, testName, testPen, func(at Scores) float64 { return at.Test.Loss })
		}
	}
	if !r.classifies() {
		return losses, nil
	}
	add(&errors, name, own, func(at Scores) float64 { return percent(at.Train.Errors, r.Data) })
	if r.Test != nil {
		add(&errors, testName, testPen, func(at Scores) float64 { return percent(at.Test.Errors, r.Test) })
	}
	if r.Model.Loss == learn.CrossEntropy && r.Model.Probabilistic() && !s.compares() {
		add(&errors, s.Say("curves.bound"), boundPen(s.Style), func(at Scores) float64 { return 100 * (at.Train.Loss - at.Train.Penalty) / math.Ln2 })
		bound := &errors[len(errors)-1]
		bound.Aside = bound.Value(0) > 101 || bound.Value(r.Steps()) > 101
	}
	return losses, errors
}

// curveChart returns a chart whose axis fits its curves. If they are close
// runs it is stretched, and the legend of the box that holds it says so.
func curveChart(s *Setup, holder *Box, x chart.StepAxis, y Axis, mayLog bool, all []chart.Series) *Box {
	if limited := len(s.Options.Panels) == 1 && len(holder.Children) == 0 && s.Options.YLim != (Range{}); !limited {
		if y = y.Holding(x.Steps, all, mayLog); s.compares() {
			y = y.Parting(x.Steps, all)
		}
	}
	if y.Base != 0 {
		holder.Legend = chart.Merged(holder.Legend, chart.Remark(s.Say("overlay.stretched")))
	}
	return s.LineChart(x, y, all...)
}
