package learn

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// describe puts the solver's settings and formulas into the plan.
func (l Linear) describe(plan *Plan, p *Problem, batch int) {
	add := func(s ...Setting) { plan.Settings = append(plan.Settings, s...) }
	m := p.model()
	m.Loss, plan.Batch = plan.Loss, p.Len()
	add(Setting{Option: "solver", Word: [...]string{"GD", "SGD", "closed form", "Newton"}[l.Solver], Heading: l.Solver != SolverGD})
	optimizer := OptimizerInfo{Direction: `\mathbf{g}`}
	if l.Optimizer != nil {
		optimizer = l.Optimizer.Describe()
		add(Setting{Option: "optimizer", Word: optimizer.Name, Heading: true})
		add(optimizer.Settings...)
	}
	if l.Rate > 0 {
		add(Setting{Option: "rate", Symbol: `\eta`, Number: l.Rate, Heading: true})
	}
	add(Setting{Option: "l2", Symbol: `\lambda`, Number: l.L2, Heading: l.L2 > 0}, Setting{Option: "loss", Word: m.DescribeLoss().Name})
	if l.Solver == SolverSGD {
		plan.Batch = batch
		add(Setting{Option: "batch", Symbol: "B", Number: float64(batch), Heading: batch > 1}, cmp.Or(l.Order, Random).setting())
	}
	plan.ClosedForm = l.Solver == SolverExact
	if l.Rate == 0 {
		return
	}
	gradient := Term{Symbol: `\mathbf{g}`, Formula: m.DescribeLoss().Slope + `\,\mathbf{x}`}
	if plan.Batch > 1 {
		gradient.Formula = `\frac{1}{` + [...]string{"N", "B"}[count(l.Solver == SolverSGD)] + `}\sum ` + gradient.Formula
	}
	if l.L2 > 0 {
		gradient.Formula += ` + \frac{\lambda}{N}\mathbf{w}`
	}
	terms, move := append([]Term{gradient}, optimizer.State...), `- \eta\,`+optimizer.Direction
	for _, t := range terms {
		plan.Rule = append(plan.Rule, t.Symbol+` \leftarrow `+t.Formula)
	}
	plan.Rule = append(plan.Rule, `\mathbf{w} \leftarrow \mathbf{w} `+move)
	if l.Optimizer != nil || l.Solver == SolverSGD && batch > 1 {
		plan.Notes = len(terms) * m.Rows() * m.Width()
	}
	plan.Explain = func(h *History, e *Explanation) {
		before, values := h.Weights(e.Step-1), e.Notes
		switch {
		case values != nil:
		case e.Row >= 0:
			values = h.scale.gradientToTrained(h.RowGradient(before, e.Row))
		default:
			values = h.scale.gradientToTrained(h.FullGradient(before))
		}
		e.Terms = slices.Clone(terms)
		for i := range terms {
			e.Terms[i].Value = values[i*len(before):][:len(before)]
		}
		e.Terms = append(e.Terms, Term{Symbol: `\eta`, Value: []float64{l.Rate}})
		e.Label(move)
		if l.Solver == SolverSGD && l.Optimizer == nil {
			e.FullChange = h.FromTrained(h.scale.gradientToTrained(h.FullGradient(before)))
			floats.Scale(-l.Rate, e.FullChange)
		}
	}
}
