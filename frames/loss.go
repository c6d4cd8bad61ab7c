package frames

import (
	"context"
	"math"
	"slices"

	"github.com/plaanim/plaanim/learn"
)

// lossBox shows the loss over the error rate, each where some run has it.
func (s *story) lossBox(ctx context.Context) (*box, error) {
	steps := s.chartSteps(s.runs[0].Data.Len())
	if err := s.measure(ctx, slices.Concat(steps, s.steps())); err != nil {
		return nil, err
	}
	var losses, errors []series
	b := &box{columns: 1}
	for i, r := range s.runs {
		own, rates := s.curves(i, r)
		losses, errors = append(losses, own...), append(errors, rates...)
		for _, one := range slices.Concat(own, rates) {
			b.legend = merged(b.legend, lineEntry(one.name, one.pen))
		}
	}
	if losses != nil {
		b.children = append(b.children, s.chart(lossAxis(steps, losses), steps, losses...))
	}
	if errors != nil {
		b.children = append(b.children, s.chart(axis{Range: Range{0, 10}, label: "error rate (%)"}, steps, errors...))
	}
	if b.children == nil {
		return nil, optionError("panels", "cannot show a loss: these weights came without one")
	}
	if len(b.children) == 2 {
		b.children[0].panel.x.label = ""
	}
	return b, nil
}

// curves returns the series of the i-th run's loss, and of its error rates.
func (s *story) curves(i int, r *run) (losses, errors []series) {
	add := func(to *[]series, name string, p pen, value func(scores) float64) {
		*to = append(*to, series{name: name, pen: p, last: r.Steps(), value: func(step int) float64 { return value(r.score(step)) }})
	}
	percent := func(count int, d *learn.Data) float64 { return 100 * float64(count) / float64(d.Len()) }
	name, own := "training", s.curvePen(s.firstCurve()+i)
	testName, testPen := "test", s.curvePen(s.firstCurve()+1)
	switch {
	case s.compares():
		name, testName, testPen = r.name, r.name+", test", own.dashed()
	case r.Pocket():
		name = "pocket"
		add(&errors, "current", s.pen(0.55, 1.2), func(at scores) float64 { return percent(at.current, r.Data) })
	}
	if r.hasLoss() {
		add(&losses, name, own, func(at scores) float64 { return at.train.Loss })
		if r.test != nil {
			add(&losses, testName, testPen, func(at scores) float64 { return at.test.Loss })
		}
	}
	if !r.classifies() {
		return losses, nil
	}
	add(&errors, name, own, func(at scores) float64 { return percent(at.train.Errors, r.Data) })
	if r.test != nil {
		add(&errors, testName, testPen, func(at scores) float64 { return percent(at.test.Errors, r.test) })
	}
	if r.Model.Loss == learn.CrossEntropy && r.Model.Probabilistic() && !s.compares() {
		add(&errors, "bound: loss / ln 2", s.boundPen(), func(at scores) float64 { return 100 * at.train.Loss / math.Ln2 })
		bound := &errors[len(errors)-1]
		bound.aside = bound.value(0) > 101 || bound.value(r.Steps()) > 101
	}
	return losses, errors
}

// firstCurve is the colour that a run's curves start at. The first two stand
// for classes, unless the user's colours can only be meant for the curves.
func (s *story) firstCurve() int {
	if s.options.Colors != nil && !s.options.showsClasses() {
		return 0
	}
	return 2
}

func (l *look) boundPen() pen { return l.pen(1, 1.6).dashed() }

// lossAxis is logarithmic where a linear one would flatten most of a curve.
func lossAxis(steps []int, losses []series) axis {
	seen := emptyRange()
	for _, one := range losses {
		for _, step := range steps {
			seen.add(one.value(step))
		}
	}
	if seen.Min > 0 && seen.Max > 300*seen.Min {
		return axis{Range: emptyRange(), label: "loss", log: true}
	}
	return axis{label: "loss"}
}
