package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// ErrNotSeparable is the error of a hard margin on classes that overlap.
var ErrNotSeparable = errors.New("no hyperplane separates the classes, so there is no hard margin")

// SVM is the linear support vector machine for two classes. It minimises
// ½‖w‖² + Cost·Σ max(0, 1 − ys), with the bias left out of w. The history's loss
// is that divided by Cost·N: the mean Hinge with an L2 of 1/Cost.
//
// It uses sequential minimal optimization, which changes two multipliers a
// step, until no pair breaks the optimality conditions by 1e-6. On large or
// badly scaled data that takes millions of steps. Unless Steps is set, the run is
// then that of an interior-point method, and its Settings say so.
type SVM struct {
	Cost  float64 // 0 means 1, and +Inf is the hard margin
	Steps int     // the most updates
	// Descent, if set, follows a subgradient instead, with its own Solver, Rate,
	// Steps and so on. Its loss and penalties must be unset.
	Descent *Linear
}

// Check implements Checker.
func (l SVM) Check(o Options) error {
	switch d := l.Descent; {
	case !(l.Cost >= 0) || l.Cost > 0 && math.IsInf(1/l.Cost, 0):
		return refuse("cost", "must be a positive number or inf, not %v", l.Cost)
	case d == nil && (o.Init != InitZero || o.Weights != nil):
		return refuse("init", "has no effect on smo, which starts from multipliers of 0; leave it out, or choose the solver gd")
	case d == nil:
		return nil
	case d.Solver != SolverGD && d.Solver != SolverSGD:
		return refuse("solver", "must be smo, gd or sgd for an svm")
	case math.IsInf(l.Cost, 1):
		return refuse("cost", "inf leaves no subgradient to follow; give a number, or choose the solver smo")
	case d.Loss != nil || d.L1 != 0 || d.L2 != 0 || l.Steps != 0:
		return refuse("descent", "takes its loss and penalty from the SVM, and has its own steps")
	}
	return l.hinge().check(o)
}

func (l SVM) cost() float64 { return cmp.Or(l.Cost, 1) }

// hinge returns the descent with the SVM's objective.
func (l SVM) hinge() Linear {
	d := *l.Descent
	d.Loss, d.L2 = Hinge, 1/l.cost()
	return d
}

// Learn implements Learner.
func (l SVM) Learn(ctx context.Context, p *Problem, r *Recorder) (Status, error) {
	switch {
	case p.Classes() == 0:
		return 0, ErrNoClasses
	case p.Classes() > 2:
		return 0, ErrManyClasses
	}
	plan := Plan{Name: "SVM", Margin: 1, Settings: []Setting{{Option: "cost", Symbol: "C", Number: l.cost(), Heading: true, Implied: l.Cost == 0}}}
	if l.Descent != nil {
		plan.Trigger = `y\,s \le 1`
		return l.hinge().minimise(ctx, p, r, plan)
	}
	if math.IsInf(l.Cost, 1) {
		plan.Settings[0] = Setting{Option: "cost", Word: "hard margin", Heading: true}
		if separable, err := p.Separable(ctx); err == nil && !separable {
			return 0, ErrNotSeparable
		}
	}
	dual, err := newDualProblem(p, l.cost())
	if err != nil {
		return 0, err
	}
	// A default run's history stays small.
	plan.Steps = cmp.Or(l.Steps, min(max(p.MostSteps()/10, 2*interiorSteps), p.MostSteps(), 100_000))
	plan.Loss, plan.L2 = Hinge, 1/l.cost()
	w, err := r.Start(describeSMO(plan, dual.bias))
	if err != nil {
		return 0, err
	}
	// A fold may have one class. Then no multiplier can leave 0, and the bias alone is the optimum.
	if dual.bias && floats.Min(dual.y) == floats.Max(dual.y) {
		if w[0] = dual.y[0]; !r.Record(w, -1, math.NaN()) {
			return Limit, nil
		}
		return Converged, nil
	}
	effort := math.Inf(1)
	if l.Steps == 0 {
		effort = dual.effort()
	}
	steps, converged := dual.smo(ctx, max(plan.Steps, 0), effort)
	if !converged && l.Steps == 0 && ctx.Err() == nil {
		plan.Settings = append(plan.Settings, Setting{Option: "solver", Word: "interior point", Heading: true, Implied: true})
		r.Describe(plan)
		return dual.interiorPoint(ctx, r), nil
	}
	dual.record(r, w, steps)
	if converged {
		return Converged, nil
	}
	return Limit, nil
}

// describeSMO returns the plan with SMO's rule. E is a row's error s − y.
func describeSMO(plan Plan, bias bool) Plan {
	plan.Dual, plan.Batch = true, 1+btoi(bias)
	plan.Settings = append(slices.Clip(plan.Settings), Setting{Option: "solver", Word: "SMO", Implied: true})
	step := `\frac{E_j - E_i}{\|\mathbf{x}_i - \mathbf{x}_j\|^2}`
	move := `+ t\,(\mathbf{x}_i - \mathbf{x}_j)`
	plan.Rule = []string{`t = ` + step, `\alpha_i \leftarrow \alpha_i + y_i t`, `\alpha_j \leftarrow \alpha_j - y_j t`, `0 \le \alpha \le C`}
	if !bias {
		move, plan.Rule = `+ t\,\mathbf{x}_i`, []string{`t = -E_i/\|\mathbf{x}_i\|^2`, plan.Rule[1], plan.Rule[3]}
	}
	plan.Explain = func(h *History, e *Explanation) {
		before, after := h.Alpha(e.Step-1), h.Alpha(e.Step)
		for k, row := range h.AlphaRows(e.Step) {
			t, alpha := (after[row]-before[row])*(2*h.Data.Y[row]-1), fmt.Sprintf(`\alpha_{%d}`, h.Data.Number(row))
			if k == 0 {
				e.Terms = append(e.Terms, Term{Symbol: "t", Value: []float64{t}})
			}
			e.Terms = append(e.Terms, Term{alpha, alpha + [...]string{` + y_i t`, ` - y_j t`}[k], after[row : row+1]})
		}
		if e.Label(move); bias {
			e.Label(move + ` + \Delta b`)
		}
	}
	return plan
}

// record replays the steps of SMO from the weights w, which are 0.
func (d *dualProblem) record(r *Recorder, w []float64, steps []smoStep) {
	for _, s := range steps {
		floats.AddScaled(w[1:], s.by, d.x.Row(s.i))
		if d.bias {
			floats.AddScaled(w[1:], -s.by, d.x.Row(s.j))
			w[0] = s.bias - floats.Dot(w[1:], d.mean)
		}
		if !r.Record(w, s.i, math.NaN()) {
			return
		}
		if r.SetAlpha(s.i, math.Abs(s.betaI)); d.bias {
			r.SetAlpha(s.j, math.Abs(s.betaJ))
		}
	}
}
