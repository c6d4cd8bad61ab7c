package learn

import (
	"cmp"
	"context"
	"errors"

	"github.com/plaanim/plaanim/internal/scalar"
)

// Learner is a way to learn weights. Perceptron, Pocket, DualPerceptron, Linear,
// Logistic, SVM, OneVsAll and OneVsOne are learners, and so can a type of your own be.
type Learner interface {
	// Learn calls r.Start once and r.Record after every update, until it has
	// converged or Record returns false. As the base of OneVsAll or OneVsOne it
	// is called for several problems at once.
	Learn(ctx context.Context, p *Problem, r *Recorder) (Status, error)
}

// Options are the settings that every learner shares.
type Options struct {
	// Init chooses the starting weights, unless Weights gives them.
	Init Init
	// Weights are starting weights in the file's units: all of them, or one
	// row that every row starts from. Under NoBias they may leave the bias out.
	Weights []float64
	// Degree adds all products of the features up to that degree. BiasOnly
	// leaves the features out.
	Degree int
	// Standardize trains on z-scores, taken after the products and not centred
	// under NoBias. The history stays in the file's units.
	Standardize bool
	// NoBias keeps the bias at 0.
	NoBias bool
	// Seed fixes the random orders.
	Seed uint64
	// LastOnly records no step between the first and the last, so that memory
	// does not grow with the steps. The history's Weights are the last at every
	// step but 0, and it can be neither explained nor proved.
	LastOnly bool
}

// BiasOnly is the Degree of a model that has no weight but the bias.
const BiasOnly = -1

// Init is a choice of starting weights.
type Init int

// The starting weights.
const (
	InitZero         Init = iota
	InitOnes              // 1 in the file's units
	InitLeastSquares      // the closed form of linear regression; with a row a class, on that class against the rest
)

// NoSteps is the value of a learner's Steps that asks for the starting weights alone.
const NoSteps = -1

// Checker is a Learner that can tell, without any data, that its settings are
// wrong or would have no effect.
type Checker interface {
	Check(o Options) error
}

// Check returns the *OptionError that Train would give on any data, or nil.
func Check(l Learner, o Options) error {
	if l == nil {
		return errors.New("no learner was given")
	}
	if c, ok := l.(Checker); ok {
		return c.Check(o)
	}
	return nil
}

// Train runs a learner on d and returns every step. Running out of steps and
// diverging are not errors: they are the history's Status.
func Train(ctx context.Context, d *Data, l Learner, o Options) (*History, error) {
	if err := Check(l, o); err != nil {
		return nil, err
	}
	p, err := newProblem(d, o)
	if err != nil {
		return nil, err
	}
	h, err := run(ctx, p, l)
	if err != nil {
		return nil, err
	}
	h.Data = d
	return h, nil
}

func run(ctx context.Context, p *Problem, l Learner) (*History, error) {
	h := &History{problem: p, NoBias: p.options.NoBias, Standardized: p.options.Standardize}
	r := &Recorder{ctx: ctx, problem: p, history: h}
	status, err := l.Learn(ctx, p, r)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, err
	case r.err != nil:
		return nil, r.err
	case h.tracks == nil:
		return nil, errNotStarted
	}
	if h.Seeded {
		h.Settings = append(h.Settings, Setting{Option: "seed", Symbol: `\text{seed}`, Number: float64(p.options.Seed), Implied: true})
	}
	if !r.ended {
		h.Status = status
	}
	return h, nil
}

// defaultSteps is the limit of a learner that is given none.
const defaultSteps = 1000

// stepLimit checks a Plan's Steps and returns the most updates.
func stepLimit(steps int) (int, error) {
	if steps < NoSteps {
		return 0, refuse("steps", "must not be negative")
	}
	return max(cmp.Or(steps, defaultSteps), 0), nil
}

// checkAmount refuses a rate or penalty that is negative or not finite.
func checkAmount(option string, v float64) error {
	if v < 0 || !scalar.Finite(v) {
		return refuse(option, "must be a positive number, not %v", v)
	}
	return nil
}
