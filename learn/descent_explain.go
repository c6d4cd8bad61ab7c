package learn

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// describe returns the plan with the solver's settings and formulas.
func (d *descent) describe(plan Plan) Plan {
	plan.Loss, plan.L1, plan.L2, plan.PenalizeBias = d.Loss, d.L1, d.L2, d.PenalizeBias
	plan.Batch, plan.ClosedForm = d.batchSize, d.Solver == SolverExact
	plan.Settings = d.settings(plan.Settings)
	plan.OnZScores = d.Rate == 0 && d.Solver <= SolverSGD
	switch {
	case d.Solver == SolverExact:
		plan.Rule = []string{`\mathbf{w} = (\mathbf{X}^{\top}\mathbf{X}` + [...]string{"", ` + \lambda\mathbf{I}`}[btoi(d.L2 > 0)] + `)^{-1}\mathbf{X}^{\top}\mathbf{y}`}
	case d.Solver == SolverNewton:
		plan.Rule = []string{`\mathbf{w} \leftarrow \mathbf{w} - \mathbf{H}^{-1}\mathbf{g}`}
	case d.basis == nil && d.method == constantRate:
		d.explainSteps(&plan)
	}
	return plan
}

// settings adds descent's settings to the learner's own.
func (d *descent) settings(own []Setting) []Setting {
	settings := slices.Clone(own)
	add := func(condition bool, s ...Setting) {
		if condition {
			settings = append(settings, s...)
		}
	}
	sgd, usual, chosen := d.Solver == SolverSGD, d.Solver == SolverGD && own == nil, d.Rate == 0
	usualLoss := own != nil || d.Loss == Squared || d.Loss == CrossEntropy
	add(true, Setting{Option: "solver", Word: [...]string{"GD", "SGD", "closed form", "Newton"}[d.Solver], Heading: !usual, Implied: usual})
	if d.Optimizer != nil {
		info := d.Optimizer.Describe()
		add(true, Setting{Option: "optimizer", Word: info.Name, Heading: true})
		add(true, info.Settings...)
	}
	add(d.rate > 0 && d.method != lineSearch, Setting{Option: "rate", Symbol: `\eta`, Number: d.rate, Heading: true, Implied: chosen})
	add(d.method == lineSearch, Setting{Option: "rate", Word: "line search", Heading: true, Implied: true})
	add(d.method == accelerated, Setting{Option: "method", Word: "accelerated", Heading: true, Implied: true})
	add(d.basis != nil && d.Solver == SolverGD, Setting{Option: "standardize", Word: "whitened", Heading: true, Implied: true})
	add(d.Sum, Setting{Option: "reduce", Word: "summed gradient", Heading: true})
	add(d.L1 > 0, Setting{Option: "l1", Symbol: `\lambda_1`, Number: d.L1, Heading: true})
	add(own == nil, Setting{Option: "l2", Symbol: `\lambda`, Number: d.L2, Heading: d.L2 > 0, Implied: d.L2 == 0})
	add(d.PenalizeBias, Setting{Option: "penalize-bias", Word: "bias penalized"})
	add(true, Setting{Option: "loss", Word: d.f.info.Name, Heading: !usualLoss, Implied: usualLoss})
	add(sgd, Setting{Option: "batch", Symbol: "B", Number: float64(d.batchSize), Heading: d.batchSize > 1, Implied: d.batchSize == 1})
	add(sgd, d.order().setting([...]Order{Random, Reshuffle}[btoi(d.Epochs > 0)]))
	return settings
}

// gradientFormula writes the gradient that a step uses.
func (d *descent) gradientFormula() string {
	formula, rows := d.f.info.Slope+`\,\mathbf{x}`, [...]string{"N", "B"}[btoi(d.Solver == SolverSGD)]
	share := `\frac{\lambda}{N}`
	switch {
	case d.batchSize == 1:
	case d.Sum:
		formula, share = `\sum `+formula, [...]string{`\lambda\,`, `\frac{B\lambda}{N}`}[btoi(rows == "B")]
	default:
		formula = `\frac{1}{` + rows + `}\sum ` + formula
	}
	if d.L2 > 0 {
		formula += ` + ` + share + `\mathbf{w}` + d.overDeviation(`^2`)
	}
	return formula
}

// overDeviation divides by a power of σ where the weights are on z-scores and
// their penalty is in the file's units.
func (d *descent) overDeviation(power string) string {
	if d.Rate > 0 || d.problem.Options().Standardize {
		return ""
	}
	return `/\sigma` + power
}

// explainSteps adds the rule and the arithmetic of steps at a constant rate.
func (d *descent) explainSteps(plan *Plan) {
	optimizer := OptimizerInfo{Direction: `\mathbf{g}`}
	if d.Optimizer != nil {
		optimizer = d.Optimizer.Describe()
	}
	terms := append([]Term{{Symbol: `\mathbf{g}`, Formula: d.gradientFormula()}}, optimizer.State...)
	for _, t := range terms {
		plan.Rule = append(plan.Rule, t.Symbol+` \leftarrow `+t.Formula)
	}
	move := `- \eta\,` + optimizer.Direction
	plan.Rule = append(plan.Rule, `\mathbf{w} \leftarrow \mathbf{w} `+move)
	if d.L1 > 0 {
		by := `\frac{\eta\lambda_1}{N}`
		if d.Sum {
			by = [...]string{`\eta\lambda_1`, `\frac{B\eta\lambda_1}{N}`}[btoi(d.Solver == SolverSGD)]
		}
		plan.Rule = append(plan.Rule, `w_j \leftarrow \mathrm{sign}(w_j)\max(0, |w_j| - `+by+d.overDeviation(`_j`)+`)`)
		move += ` - \mathbf{r}`
	}
	// The other gradients can be worked out again from the weights.
	if d.Optimizer != nil || d.Solver == SolverSGD && d.batchSize > 1 {
		plan.Notes = len(terms) * d.f.model.Rows() * d.f.model.Width()
	}
	// The function outlives the run, and must not hold on to its memory.
	rate, l, times := d.rate, d.Linear, d.reduction(d.batchSize)
	plan.Rate = rate
	plan.Explain = func(h *History, e *Explanation) {
		before, values := h.Weights(e.Step-1), e.Notes
		full := func() []float64 {
			g := h.scale.gradientToTrained(h.FullGradient(before))
			floats.Scale(times, g)
			return g
		}
		if values == nil && e.Row >= 0 {
			values = h.scale.gradientToTrained(h.RowGradient(before, e.Row))
		} else if values == nil {
			values = full()
		}
		e.Terms = slices.Clone(terms)
		for i := range terms {
			e.Terms[i].Value = values[i*len(before):][:len(before)]
		}
		e.Terms = append(e.Terms, Term{Symbol: `\eta`, Value: []float64{rate}})
		e.Label(move)
		if l.L1 > 0 {
			shrunk := floats.AddScaledTo(make([]float64, len(before)), e.Before, -rate, e.Terms[0].Value)
			floats.Sub(shrunk, e.After)
			for i := 0; i < len(shrunk); i += h.Model.Width() {
				shrunk[i] = 0
			}
			e.Terms = append(e.Terms, Term{Symbol: `\mathbf{r}`, Value: shrunk})
		} else if l.Solver == SolverSGD && l.Optimizer == nil {
			e.FullChange = h.FromTrained(full())
			floats.Scale(-rate, e.FullChange)
		}
	}
}
