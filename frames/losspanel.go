package frames

import (
	"context"
	"math"
	"slices"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// lossBoxes shows the loss over the error rate, each where some run has it.
func lossBoxes(ctx context.Context, s *Setup) ([]*Box, error) {
	if len(s.Runs) == 0 {
		return nil, nil
	}
	x := stepAxis(s, s.Runs[0].Data.Len())
	if err := s.Measure(ctx, slices.Concat(x.Steps, s.Steps())); err != nil {
		return nil, err
	}
	var losses, errors []chart.Series
	b := &Box{Columns: 1}
	for _, r := range s.Runs {
		own, rates := lossCurves(s, r)
		losses, errors = append(losses, own...), append(errors, rates...)
		for _, one := range slices.Concat(own, rates) {
			b.Legend = chart.Merged(b.Legend, chart.LineEntry(one.Name, one.Pen))
		}
	}
	if losses != nil {
		b.Children = append(b.Children, s.LineChart(x, lossAxis(s.Say("curves.loss"), x.Steps, losses), losses...))
	}
	if errors != nil {
		b.Children = append(b.Children, s.LineChart(x, Axis{Range: Range{Max: 10}, Label: s.Say("curves.error_rate")}, errors...))
	}
	if b.Children == nil {
		return nil, optionError("panels", "cannot show a loss: these weights came without one")
	}
	if len(b.Children) == 2 {
		b.Children[0].Axes.X.Label = ""
	}
	return []*Box{b}, nil
}

// lossCurves returns the series of a run's loss, and of its error rates.
func lossCurves(s *Setup, r *Track) (losses, errors []chart.Series) {
	add := func(to *[]chart.Series, name string, p chart.Pen, value func(Scores) float64) {
		*to = append(*to, chart.Series{Name: name, Pen: p, Last: r.Steps(), Value: func(step int) float64 { return value(r.Score(step)) }})
	}
	percent := func(count int, d *learn.Data) float64 { return 100 * float64(count) / float64(d.Len()) }
	name, own := s.Say("curves.training"), s.CurvePen(firstCurve(s)+r.Index)
	testName, testPen := s.Say("curves.test"), s.CurvePen(firstCurve(s)+1)
	switch {
	case s.compares():
		name, testName, testPen = r.Title, s.Say("curves.run_test", "run", r.Title), own.Dashed()
	case r.Pocket():
		name = s.Say("data.pocket")
		add(&errors, s.Say("data.current"), s.Pen(0.55, 1.2), func(at Scores) float64 { return percent(at.Current, r.Data) })
	}
	if r.hasLoss() {
		add(&losses, name, own, func(at Scores) float64 { return at.Train.Loss })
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
		add(&errors, s.Say("curves.bound"), boundPen(s.Style), func(at Scores) float64 { return 100 * at.Train.Loss / math.Ln2 })
		bound := &errors[len(errors)-1]
		bound.Aside = bound.Value(0) > 101 || bound.Value(r.Steps()) > 101
	}
	return losses, errors
}

// lossAxis is logarithmic where a linear one would flatten most of a curve.
func lossAxis(label string, steps []int, losses []chart.Series) Axis {
	seen := chart.EmptyRange()
	for _, one := range losses {
		for _, step := range steps {
			seen.Add(one.Value(step))
		}
	}
	if seen.Min > 0 && seen.Max > 300*seen.Min {
		return Axis{Range: chart.EmptyRange(), Label: label, Log: true}
	}
	return Axis{Label: label}
}
