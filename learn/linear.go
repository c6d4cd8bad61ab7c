package learn

import (
	"cmp"
	"context"
	"errors"
	"math"
)

// Solver is a way to minimise a loss.
type Solver int

// The solvers.
const (
	SolverGD     Solver = iota // gradient descent on all rows
	SolverSGD                  // stochastic gradient descent on one row or a batch
	SolverExact                // the closed form; Squared only
	SolverNewton               // Newton's method; two classes with CrossEntropy only
)

// Linear minimises a loss of the score. By default it is linear regression,
// where two classes are coded -1 and +1 and told apart by the sign.
type Linear struct {
	// Loss may be one of your own. Nil means Squared, or for Logistic CrossEntropy.
	Loss   Loss
	Solver Solver
	// Rate, if set, makes every step the textbook update on the features as
	// they are. If it is 0, descent takes one constant rate on standardized
	// features, and does more only where that cannot reach the optimum. The
	// history's Settings say what it chose.
	Rate float64
	// Optimizer turns gradients into steps for SolverGD and SolverSGD. Nil is plain descent.
	Optimizer Optimizer
	// Sum descends the sum of the rows' gradients instead of their mean. It needs a Rate.
	Sum bool
	// Steps, if set, is exactly how many updates are made. If it is 0, descent
	// stops once it has converged or after 1,000, though it takes up to 10,000
	// on small data where it chose its rate and there is an optimum. SolverSGD never stops early,
	// and makes at least one pass.
	Steps int
	// Epochs is a number of passes over the rows, in place of Steps. The last
	// batch of each pass takes the rows that are left, and the default order is Reshuffle.
	Epochs int
	// Batch and Order choose the rows of SolverSGD. A Batch of 0 means 1, and
	// one beyond the number of rows means all.
	Batch int
	Order Order
	// L1 adds L1/N·‖w‖₁ to the mean loss over N rows, without the bias. Steps
	// are then proximal, so that weights become exactly 0.
	L1 float64
	// L2 adds L2/(2N)·‖w‖². The bias is left out of w unless PenalizeBias is set.
	L2           float64
	PenalizeBias bool
}

// Logistic is logistic regression for two classes and softmax for more.
type Logistic Linear

// Check implements Checker.
func (l Linear) Check(o Options) error { return l.withLoss(Squared).check(o) }

// Check implements Checker.
func (l Logistic) Check(o Options) error {
	if l.Loss == Squared {
		return refuse("loss", "Squared is that of Linear; logistic regression's is SquaredSigmoid")
	}
	return Linear(l).withLoss(CrossEntropy).check(o)
}

// Learn implements Learner.
func (l Linear) Learn(ctx context.Context, p *Problem, r *Recorder) (Status, error) {
	l = l.withLoss(Squared)
	if p.Classes() > 2 && l.Loss.Describe().Joint == nil {
		return 0, ErrManyClasses
	}
	return l.minimise(ctx, p, r, Plan{Name: l.name(p)})
}

// Learn implements Learner.
func (l Logistic) Learn(ctx context.Context, p *Problem, r *Recorder) (Status, error) {
	general := Linear(l).withLoss(CrossEntropy)
	switch loss := general.Loss.Describe(); {
	case p.Classes() == 0:
		return 0, ErrNoClasses
	case p.Classes() > 2 && loss.Joint == nil:
		return 0, refuse("loss", "%s is for two classes, not %d; one-vs-all can use it on more", loss.Name, p.Classes())
	}
	return general.Learn(ctx, p, r)
}

func (l Linear) withLoss(byDefault Loss) Linear {
	if l.Loss == nil {
		l.Loss = byDefault
	}
	return l
}

func (l Linear) name(p *Problem) string {
	switch loss := l.Loss.Describe(); {
	case loss.Regression:
		return "Linear regression"
	case !loss.Probabilistic:
		return "Linear classifier"
	case p.Classes() > 2:
		return "Softmax"
	}
	return "Logistic regression"
}

// minimise runs the solver. The plan has the learner's Name, and any Settings of its own.
func (l Linear) minimise(ctx context.Context, p *Problem, r *Recorder, plan Plan) (Status, error) {
	if err := l.check(p.Options()); err != nil {
		return 0, err
	}
	if l.Solver == SolverNewton && p.Classes() > 2 {
		return 0, refuse("solver", "newton is for two classes, not %d; use gd or sgd, or one-vs-all", p.Classes())
	}
	m := p.model()
	m.Loss = l.Loss
	d := &descent{Linear: l, problem: p, recorder: r, rate: l.Rate, f: newObjective(p, m, penalty{l.L1, l.L2, l.PenalizeBias})}
	d.batchSize, plan.Steps = l.schedule(p)
	if l.Rate == 0 && l.Solver == SolverGD && l.Steps == 0 && l.Epochs == 0 {
		plan.Steps = d.patience()
	}
	w, err := r.Start(d.describe(plan))
	if err != nil {
		return 0, inEpochs(err, l.Epochs, plan.Steps)
	}
	if l.Solver == SolverExact {
		if w, r.Findings().Dependent, err = p.leastSquares(ctx, penalty{0, l.L2, l.PenalizeBias}); err == nil {
			r.Record(w, -1, math.NaN())
		}
		return Converged, err
	}
	if l.Rate == 0 && l.Solver != SolverNewton {
		if w, err = d.choose(ctx, w); err != nil {
			return 0, err
		}
		if !d.patient {
			_, plan.Steps = l.schedule(p)
		}
		r.Describe(d.describe(plan))
	}
	status, err := d.run(ctx, w)
	if found := r.Findings(); err == nil && d.mayLackOptimum() && !found.NoOptimum {
		found.NoOptimum = p.separatesAClass(ctx, m, r.track.current(r.Steps()))
	}
	return status, err
}

// schedule returns the rows of an update, and the plan's Steps.
func (l Linear) schedule(p *Problem) (batch, steps int) {
	rows := p.Len()
	batch = rows
	if l.Solver == SolverSGD {
		batch = min(max(l.Batch, 1), rows)
	}
	switch pass := (rows + batch - 1) / batch; {
	case l.Solver == SolverExact:
		return batch, 1
	case l.Epochs > 0:
		return batch, min(l.Epochs, MaxWeights) * pass
	default:
		return batch, cmp.Or(l.Steps, min(max(defaultSteps, pass), p.MostSteps()))
	}
}

// inEpochs restates a limit on the steps for a run that was given epochs.
func inEpochs(err error, epochs, steps int) error {
	if limit, ok := errors.AsType[*LimitError](err); ok && epochs > 0 && limit.Option == "steps" {
		limit.Option, limit.Most = "epochs", limit.Most/(steps/min(epochs, MaxWeights))
	}
	return err
}

func checkEpochs(epochs, steps int) error {
	switch {
	case epochs < 0:
		return refuse("epochs", "must be 1 or more, not %d", epochs)
	case epochs > 0 && steps != 0:
		return refuse("epochs", "cannot be used with steps; keep one of the two")
	}
	return nil
}

func (l Linear) check(o Options) error {
	var optimizer error
	if c, ok := l.Optimizer.(Checker); ok {
		optimizer = c.Check(o)
	}
	return cmp.Or(l.checkSolver(), checkAmount("rate", l.Rate), checkAmount("l1", l.L1), checkAmount("l2", l.L2),
		l.Order.check(), checkEpochs(l.Epochs, l.Steps), optimizer, l.checkEffects(o))
}

func (l Linear) checkSolver() error {
	switch {
	case l.Solver < SolverGD || l.Solver > SolverNewton:
		return refuse("solver", "has the unknown value %d", l.Solver)
	case l.Solver == SolverExact && l.Loss != Squared:
		return refuse("solver", "exact is for linear regression: this loss has no closed form; use gd, sgd or newton")
	case l.Solver == SolverNewton && l.Loss == Squared:
		return refuse("solver", "newton is for logistic regression; exact is its match for linear regression")
	case l.Solver == SolverNewton && l.Loss != CrossEntropy:
		return refuse("solver", "newton is for the cross-entropy loss; use gd or sgd")
	}
	return nil
}

// checkEffects refuses options that would be ignored.
func (l Linear) checkEffects(o Options) error {
	const (
		onlySGD     = "has no effect unless the solver is sgd: the others use all rows at once; choose the solver sgd"
		onlyDescent = "has no effect unless the solver is gd or sgd; leave it out, or choose one of those"
		notExact    = "has no effect on the exact solver, which takes one step to the solution; leave it out, or choose the solver gd"
	)
	exact, descends := l.Solver == SolverExact, l.Solver <= SolverSGD
	switch {
	case l.Batch < 0:
		return refuse("batch", "must be 1 or more, not %d", l.Batch)
	case l.Batch != 0 && l.Solver != SolverSGD:
		return refuse("batch", onlySGD)
	case l.Order == Restart:
		return refuse("order", "restart is for perceptrons; use cyclic, shuffle, reshuffle or random")
	case l.Order != DefaultOrder && l.Solver != SolverSGD:
		return refuse("order", onlySGD)
	case l.Rate != 0 && l.Solver == SolverNewton:
		return refuse("rate", "has no effect on Newton's method, which finds its own step; leave it out, or choose the solver gd")
	case l.Rate != 0 && exact:
		return refuse("rate", notExact)
	case l.Steps != 0 && exact:
		return refuse("steps", notExact)
	case l.Epochs != 0 && exact:
		return refuse("epochs", notExact)
	case (o.Init != InitZero || o.Weights != nil) && exact:
		return refuse("init", notExact)
	case l.Optimizer != nil && !descends:
		return refuse("optimizer", onlyDescent)
	case l.Sum && !descends:
		return refuse("reduce", onlyDescent)
	case l.Sum && l.Rate == 0:
		return refuse("reduce", "has no effect without a rate, as the default one would make up for it; give a rate")
	case l.L1 > 0 && !descends:
		return refuse("l1", "needs proximal steps, so choose the solver gd or sgd")
	case l.L1 > 0 && l.Optimizer != nil:
		return refuse("l1", "needs plain proximal steps, as an optimizer's would end at another optimum; keep one of the two")
	case l.PenalizeBias && o.NoBias:
		return refuse("penalize-bias", "has no effect in a run without a bias; keep one of the two")
	case l.PenalizeBias && l.L2 == 0:
		return refuse("penalize-bias", "has no effect without an l2 penalty; add one")
	}
	return nil
}
