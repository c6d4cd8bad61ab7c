package learn

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/scalar"
)

// descent is the loop of all learners that minimise a loss by steps.
type descent struct {
	Linear    // as given
	problem   *Problem
	recorder  *Recorder
	f         *objective
	batchSize int
	rate      float64 // as given or chosen; under a line search, the latest
	method    method
	patient   bool   // the chosen method is to reach an optimum, and may take more steps for it
	basis     *basis // set where f is on whitened features

	// lift, if set, returns the trained weights of a position in the rows' span.
	lift func(at []float64) []float64

	optimizer *optimizerState
	direction []float64
	ahead     *lookahead
}

// point is a position with the loss and the gradient there. The gradient leaves out an L1 term.
type point struct {
	at, gradient []float64
	loss         float64
}

func newPoint(at []float64) *point {
	return &point{at: slices.Clone(at), gradient: make([]float64, len(at))}
}

// stepper moves from one point to the next, and returns the norm of the
// gradient that it used.
type stepper func(ctx context.Context, from, to *point) (float64, error)

func (d *descent) run(ctx context.Context, start []float64) (Status, error) {
	d.optimizer = newOptimizerState(d.Optimizer, len(start))
	switch {
	case d.Solver == SolverSGD:
		return Limit, d.stochastic(ctx, start)
	case d.Solver == SolverNewton:
		return d.newton(ctx, start)
	case d.method == lineSearch:
		return d.batch(ctx, start, d.searchStep)
	case d.method == accelerated:
		return d.batch(ctx, start, d.acceleratedStep)
	}
	return d.batch(ctx, start, d.gradientStep)
}

func (d *descent) batch(ctx context.Context, start []float64, step stepper) (status Status, err error) {
	f, r, found := d.f, d.recorder, d.recorder.Findings()
	here, next := newPoint(start), newPoint(start)
	if here.loss, err = f.all(ctx, here.at, here.gradient); err != nil {
		return 0, err
	}
	weights, state := f.weights, slices.Clone(start)
	if d.lift != nil {
		weights = d.lift
		r.Compact(Compaction{State: state, Weights: d.lift})
	}
	first, noise, lastRise := here.loss, d.noise(here.loss), 0
	// Only plain steps on a smooth loss must always lower it.
	steady := d.Optimizer == nil && f.info.Curvature > 0
	for scalar.Finite(here.loss) {
		flat := f.flat(f.subgradient(here))
		found.Stuck = flat && d.stuck(here.loss)
		if flat && !found.Stuck && (r.Full() || d.Steps == 0 && d.Epochs == 0) {
			found.LossRose = false
			return Converged, nil
		}
		if r.Full() {
			return Limit, nil
		}
		used, err := step(ctx, here, next)
		if copy(state, next.at); err != nil || !r.Record(weights(next.at), -1, used) {
			return Limit, err
		}
		if steady && next.loss > here.loss*(1+1e-9)+noise {
			lastRise = r.Steps()
		}
		found.LossRose = d.Rate > 0 && (next.loss > first+noise && first > 0 || 10*lastRise > 9*r.Steps())
		here, next = next, here
	}
	return Diverged, nil
}

// stuck reports whether a loss with a ceiling is a sum of whole mistakes. Every
// row is then far out, and the gradient has vanished far from any optimum.
func (d *descent) stuck(loss float64) bool {
	mistakes := loss * float64(d.f.x.rows) / d.f.info.Ceiling
	return d.f.info.Ceiling > 0 && mistakes > 0.5 && math.Abs(mistakes-math.Round(mistakes)) < 1e-6
}

// noise returns a change in the loss that rounding alone may cause.
func (d *descent) noise(firstLoss float64) float64 {
	size := d.f.targetSize()
	return 1e-15 * (firstLoss + size*size)
}

// reduction is what the mean gradient of so many rows is multiplied by.
func (d *descent) reduction(rows int) float64 {
	if d.Sum {
		return float64(rows)
	}
	return 1
}

func (d *descent) gradientStep(ctx context.Context, from, to *point) (float64, error) {
	times := d.reduction(d.batchSize)
	used := times * norm(d.f.subgradient(from))
	if d.Optimizer == nil {
		return used, d.f.move(ctx, from.at, to, times*d.rate, from.gradient)
	}
	d.direction = append(d.direction[:0], from.gradient...)
	floats.Scale(times, d.direction)
	d.optimizer.turn(d.direction, d.recorder)
	return used, d.f.move(ctx, from.at, to, d.rate, d.direction)
}
