package learn

import (
	"cmp"
	"context"
	"math"
)

// Solver is a way to minimise a loss.
type Solver int

// The solvers.
const (
	SolverGD     Solver = iota // gradient descent on all rows
	SolverSGD                  // stochastic gradient descent on one row or a batch
	SolverExact                // the closed form; Linear only
	SolverNewton               // Newton's method; two-class Logistic with CrossEntropy only
)

// Linear is linear regression, which minimises the Squared loss. Two classes
// are coded -1 and +1 and told apart by the sign.
type Linear struct {
	Solver Solver
	// Rate, if set, makes every step the textbook update: the weights less
	// Rate times the mean gradient. If it is 0, descent chooses safe rates on
	// rescaled, decorrelated features and heads for the same optimum.
	Rate float64
	// Optimizer turns gradients into steps for SolverGD and SolverSGD. Nil is plain descent.
	Optimizer Optimizer
	// Steps, if set, is exactly how many updates are made. If it is 0, descent
	// stops once it has converged or after 1,000. SolverSGD never stops early,
	// and makes at least one pass.
	Steps int
	// Batch and Order choose the rows of SolverSGD. A Batch of 0 means 1.
	Batch int
	Order Order
	// L2 adds L2/(2N)·‖w‖² to the mean loss over N rows. The bias is left out
	// of w unless PenalizeBias is set.
	L2           float64
	PenalizeBias bool
}

// Logistic is logistic regression for two classes and softmax for more. The
// fields that it shares with Linear mean the same.
type Logistic struct {
	// Loss is CrossEntropy, which nil means too, or for two classes any other,
	// such as SquaredSigmoid or one of your own.
	Loss         Loss
	Solver       Solver
	Rate         float64
	Optimizer    Optimizer
	Steps        int
	Batch        int
	Order        Order
	L2           float64
	PenalizeBias bool
}

// Check implements Checker.
func (l Linear) Check(o Options) error {
	if l.Solver == SolverNewton {
		return refuse("solver", "newton is for logistic regression; exact is its match for linear regression")
	}
	return cmp.Or(l.checkValues(), l.checkEffects(o))
}

// Learn implements Learner.
func (l Linear) Learn(ctx context.Context, p *Problem, r *Recorder) (Status, error) {
	if p.Classes() > 2 {
		return 0, ErrManyClasses
	}
	return l.minimise(ctx, p, r, Plan{Name: "Linear regression", Loss: Squared})
}

func (l Logistic) shared() Linear {
	return Linear{l.Solver, l.Rate, l.Optimizer, l.Steps, l.Batch, l.Order, l.L2, l.PenalizeBias}
}

// Check implements Checker.
func (l Logistic) Check(o Options) error {
	switch {
	case l.Solver == SolverExact:
		return refuse("solver", "exact is for linear regression: logistic regression has no closed form; use gd, sgd or newton")
	case l.Solver == SolverNewton && l.Loss != nil && l.Loss != CrossEntropy:
		return refuse("solver", "newton is for the cross-entropy loss; use gd or sgd")
	case l.Loss == Squared:
		return refuse("loss", "Squared is that of Linear; logistic regression's is SquaredSigmoid")
	}
	return cmp.Or(l.shared().checkValues(), l.shared().checkEffects(o))
}

// Learn implements Learner.
func (l Logistic) Learn(ctx context.Context, p *Problem, r *Recorder) (Status, error) {
	plan := Plan{Name: "Logistic regression", Loss: l.Loss}
	if l.Loss == nil {
		plan.Loss = CrossEntropy
	}
	switch {
	case p.classes == 0:
		return 0, ErrNoClasses
	case p.classes > 2 && plan.Loss.Describe().Joint == nil:
		return 0, refuse("loss", "%s is for two classes, not %d; one-vs-all can use it on more", plan.Loss.Describe().Name, p.classes)
	case l.Solver == SolverNewton && p.classes > 2:
		return 0, refuse("solver", "newton is for two classes, not %d; use gd or sgd, or one-vs-all", p.classes)
	case p.classes > 2:
		plan.Name = "Softmax"
	case !plan.Loss.Describe().Probabilistic:
		plan.Name = "Linear classifier"
	}
	status, err := l.shared().minimise(ctx, p, r, plan)
	if err == nil && l.L2 == 0 && plan.Loss.Describe().Unattained {
		r.history.NoOptimum = p.separatesAClass(ctx, r.history.Model, r.track.current(r.track.steps()))
	}
	return status, err
}

// minimise runs the solver on the plan's loss.
func (l Linear) minimise(ctx context.Context, p *Problem, r *Recorder, plan Plan) (Status, error) {
	if err := cmp.Or(l.checkValues(), l.checkEffects(p.options)); err != nil {
		return 0, err
	}
	batch, steps := min(max(l.Batch, 1), p.Len()), 1000
	plan.Update, plan.Rate = [...]Update{Batch, Stochastic, Exact, Newton}[l.Solver], l.Rate
	switch l.Solver {
	case SolverSGD:
		steps = max(steps, (p.Len()+batch-1)/batch)
	case SolverExact:
		steps = 1
	}
	if l.Batch > 1 {
		plan.Update = MiniBatch
	}
	plan.Steps, plan.L2, plan.PenalizeBias = cmp.Or(l.Steps, steps), l.L2, l.PenalizeBias
	l.describe(&plan, p, batch)
	h := r.history
	w, err := r.Start(plan)
	if err != nil {
		return 0, err
	}
	penalty := ridge{l.L2, l.PenalizeBias}
	if l.Solver == SolverExact {
		if w, h.Dependent, err = p.leastSquares(ctx, penalty); err == nil {
			r.Record(w, -1, math.NaN())
		}
		return Converged, err
	}
	f := newObjective(p, h.Model, penalty)
	if l.Rate == 0 {
		if w, err = f.rescale(ctx, p, w); err != nil {
			return 0, err
		}
		h.Rescaled, h.Dependent = l.Solver != SolverNewton, f.basis.dependent
	}
	d := descent{f: f, recorder: r, rate: l.Rate, exactSteps: l.Steps != 0, optimizer: newOptimizerState(l.Optimizer, len(w))}
	switch l.Solver {
	case SolverSGD:
		order := cmp.Or(l.Order, Random)
		h.Seeded = order.seeded()
		return Limit, d.stochastic(ctx, w, newWalk(p, order), batch)
	case SolverNewton:
		return d.batch(ctx, w, d.newtonStep)
	default:
		return d.batch(ctx, w, d.gradientStep)
	}
}

func (l Linear) checkValues() error {
	switch {
	case l.Solver < SolverGD || l.Solver > SolverNewton:
		return refuse("solver", "has the unknown value %d", l.Solver)
	case l.Batch < 0:
		return refuse("batch", "must be 1 or more, not %d", l.Batch)
	}
	return cmp.Or(checkAmount("rate", l.Rate), checkAmount("l2", l.L2), l.Order.check())
}

// checkEffects refuses options that would be ignored.
func (l Linear) checkEffects(o Options) error {
	const onlySGD, notExact = "has no effect unless the solver is sgd: the others use all rows at once", "has no effect on the exact solver, which takes one step to the solution"
	exact := l.Solver == SolverExact
	switch {
	case l.Batch != 0 && l.Solver != SolverSGD:
		return refuse("batch", onlySGD)
	case l.Order != DefaultOrder && l.Solver != SolverSGD:
		return refuse("order", onlySGD)
	case l.Optimizer != nil && (exact || l.Solver == SolverNewton):
		return refuse("optimizer", "has no effect unless the solver is gd or sgd")
	case l.Rate == 0 && (l.Optimizer != nil):
		return refuse("rate", "must be given with an optimizer")
	case l.Order == Restart:
		return refuse("order", "restart is for perceptrons; use cyclic, shuffle, reshuffle or random")
	case l.Rate != 0 && l.Solver == SolverNewton:
		return refuse("rate", "has no effect on Newton's method, which finds its own step")
	case l.Rate != 0 && exact:
		return refuse("rate", notExact)
	case l.Steps != 0 && exact:
		return refuse("steps", notExact)
	case (o.Init != InitZero || o.Weights != nil) && exact:
		return refuse("init", notExact)
	case l.PenalizeBias && l.L2 == 0:
		return refuse("penalize-bias", "has no effect without an l2 penalty")
	case l.PenalizeBias && o.NoBias:
		return refuse("penalize-bias", "has no effect in a run without a bias")
	}
	return nil
}
