package learn

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
)

// Perceptron corrects one mistake at a time until none is left. With two
// classes it adds rate·y·x to the weights. With more it has a row a class, adds
// rate·x to the true class's and takes it from the predicted one's.
type Perceptron struct {
	Rate  float64 // 0 means 1
	Steps int     // the most updates; 0 means 10,000, or 1,000 for Pocket
	// Epochs is the most passes over the rows, in place of Steps. Pocket's default order is then Reshuffle.
	Epochs int
	Order  Order
	Zero   *Zero // for two classes only; nil means ZeroMistake
}

// Pocket is a Perceptron that keeps the weights with the fewest errors so far,
// step 0 included, as its result.
type Pocket Perceptron

// DualPerceptron is the two-class Perceptron in its dual form. It makes the same
// updates from zero weights, and keeps each row's α: its updates times the rate.
type DualPerceptron Perceptron

// Check implements Checker.
func (l Perceptron) Check(Options) error {
	switch {
	case l.Zero != nil && (*l.Zero < ZeroNegative || *l.Zero > ZeroPositive):
		return refuse("zero", "has the unknown value %d", *l.Zero)
	case l.Epochs > 0 && (l.Order == Restart || l.Order == Random):
		return refuse("epochs", "counts passes over the rows, and this order makes none; choose cyclic, shuffle or reshuffle, or give steps")
	}
	return cmp.Or(checkAmount("rate", l.Rate), l.Order.check(), checkEpochs(l.Epochs, l.Steps))
}

// Check implements Checker.
func (l Pocket) Check(o Options) error { return Perceptron(l).Check(o) }

// Check implements Checker.
func (l DualPerceptron) Check(o Options) error {
	if o.Init != InitZero || o.Weights != nil {
		return refuse("init", "cannot be used with the dual form, whose weights are a sum of rows; keep one of the two")
	}
	return Perceptron(l).Check(o)
}

// Learn implements Learner.
func (l Perceptron) Learn(_ context.Context, p *Problem, r *Recorder) (Status, error) {
	l = l.withDefaults(p, Cyclic, 10_000)
	return l.correct(p, r, l.plan("Perceptron", p), func(int) {})
}

// Learn implements Learner.
func (l Pocket) Learn(_ context.Context, p *Problem, r *Recorder) (Status, error) {
	order, fewest := Random, p.Len()+1
	if l.Epochs > 0 {
		order = Reshuffle
	}
	base := Perceptron(l).withDefaults(p, order, 1_000)
	return base.correct(p, r, base.plan("Pocket", p), func(int) {
		if errors := r.Errors(fewest); errors < fewest {
			fewest = errors
			r.Keep()
		}
	})
}

// Learn implements Learner.
func (l DualPerceptron) Learn(_ context.Context, p *Problem, r *Recorder) (Status, error) {
	if p.Classes() > 2 {
		return 0, refuse("dual", "is for two classes, not %d; name the positive class, or leave it out", p.Classes())
	}
	base := Perceptron(l).withDefaults(p, Cyclic, 10_000)
	plan, updates := base.plan("Perceptron", p), make([]float64, p.Len())
	describeDual(&plan, p.Options().NoBias)
	return base.correct(p, r, plan, func(row int) {
		if row >= 0 {
			updates[row]++
			r.SetAlpha(row, updates[row]*base.Rate)
		}
	})
}

func (l Perceptron) withDefaults(p *Problem, order Order, steps int) Perceptron {
	if l.Rate, l.Order = cmp.Or(l.Rate, 1), cmp.Or(l.Order, order); l.Epochs == 0 {
		l.Steps = cmp.Or(l.Steps, min(steps, p.MostSteps()))
	}
	return l
}

// correct is the loop of all perceptrons. It calls recorded after every step
// with the row that caused it, which is -1 for step 0.
func (l Perceptron) correct(p *Problem, r *Recorder, plan Plan, recorded func(row int)) (Status, error) {
	switch {
	case p.Classes() == 0:
		return 0, ErrNoClasses
	case p.Classes() > 2 && l.Zero != nil:
		return 0, refuse("zero", "has no effect with more than two classes, where a tie goes to the earliest")
	}
	w, err := r.Start(plan)
	if err != nil {
		return 0, inEpochs(err, l.Epochs, plan.Steps)
	}
	walk, width := r.Walk(l.Order), len(p.Row(0))+1
	for row := -1; ; {
		recorded(row)
		switch row = walk.NextMistake(); {
		case row < 0:
			return Converged, nil
		case l.Epochs > 0 && walk.Taken() > plan.Steps:
			return Limit, nil
		case p.Classes() == 2:
			p.Add(w, l.Rate*p.Target(row), row)
		default:
			p.Add(w[int(p.Target(row))*width:], l.Rate, row)
			p.Add(w[r.Predict(row)*width:], -l.Rate, row)
		}
		if !r.Record(w, row, math.NaN()) {
			return Limit, nil
		}
	}
}

func (l Perceptron) plan(name string, p *Problem) Plan {
	plan := Plan{Name: name, Rate: l.Rate, Steps: cmp.Or(l.Steps, min(l.Epochs, MaxWeights)*p.Len()), Batch: 1}
	if l.Zero != nil {
		plan.Zero = *l.Zero
	} else if p.Classes() == 2 {
		plan.Zero = ZeroMistake
	}
	describePerceptron(&plan, l.Order, p.Classes())
	return plan
}

// describePerceptron puts the perceptron's rule into its plan.
func describePerceptron(plan *Plan, order Order, classes int) {
	rate, eta := plan.Rate, `\eta\,`
	if rate == 1 {
		eta = ""
	}
	usual := [...]Order{Cyclic, Random}[btoi(plan.Name == "Pocket")]
	plan.Settings = []Setting{{Option: "rate", Symbol: `\eta`, Number: rate, Implied: rate == 1}, order.setting(usual)}
	gain, loss := `+ `+eta+`\mathbf{x}`, `- `+eta+`\mathbf{x}`
	if classes == 2 {
		gain = `+ ` + eta + `y\,\mathbf{x}`
		plan.Trigger = [...]string{ZeroMistake: `y\,s \le 0`, ZeroNegative: `\mathrm{sign}(s) \ne y`, ZeroPositive: `\mathrm{sign}(s) \ne y`}[plan.Zero]
		plan.Rule = []string{`\mathbf{w} \leftarrow \mathbf{w} ` + gain}
		if plan.Zero != ZeroMistake {
			plan.Settings = append(plan.Settings, Setting{Option: "zero", Symbol: `\mathrm{sign}(0)`, Number: float64(2*btoi(plan.Zero == ZeroPositive) - 1)})
		}
	} else {
		plan.Trigger = `\hat{y} \ne y`
		plan.Rule = []string{`\mathbf{w}_y \leftarrow \mathbf{w}_y ` + gain, `\mathbf{w}_{\hat{y}} \leftarrow \mathbf{w}_{\hat{y}} ` + loss}
	}
	plan.Explain = func(_ *History, e *Explanation) {
		if rate != 1 {
			e.Terms = []Term{{Symbol: `\eta`, Value: []float64{rate}}}
		}
		for i := range e.Moves {
			move, amount := &e.Moves[i], rate
			if move.Formula = gain; classes == 2 {
				amount *= e.Y
			} else if move.Index != int(e.Y) {
				move.Formula, amount = loss, -rate
			}
			floats.ScaleTo(move.Change, amount, e.X) // free of a subtraction's rounding
		}
	}
}

// describeDual restates a two-class perceptron's plan in terms of α.
func describeDual(plan *Plan, noBias bool) {
	const sum = `\sum_j \alpha_j y_j\,(\mathbf{x}_j \cdot \mathbf{x}_i)`
	primal := plan.Explain
	plan.Dual, plan.Settings = true, append(plan.Settings, Setting{Option: "dual", Word: "dual form", Heading: true})
	plan.Rule = []string{`s = ` + sum + ` + b`, `\alpha_i \leftarrow \alpha_i + \eta`, `b \leftarrow b + \eta\,y_i`}
	if noBias {
		plan.Rule = []string{`s = ` + sum, plan.Rule[1]}
	}
	plan.Explain = func(h *History, e *Explanation) {
		primal(h, e)
		alpha := fmt.Sprintf(`\alpha_{%d}`, h.Data.Number(e.Row))
		e.Terms = append(e.Terms, Term{alpha, alpha + ` + \eta`, []float64{h.Alpha(e.Step)[e.Row]}})
	}
}
