package learn

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
)

// method is how batch descent makes a step.
type method int

const (
	constantRate method = iota
	lineSearch          // on whitened features, for a loss whose curvature varies
	accelerated         // FISTA, for an L1 term, which whitening would not keep apart by weight
)

// whiten moves to features that are uncorrelated and of unit size, and returns
// the position of the trained weights w there. The penalty is whitened with
// them, so that the curvature is at most the loss's own in every direction.
func (d *descent) whiten(ctx context.Context, w []float64) ([]float64, error) {
	p := d.problem
	b, err := p.whitening(ctx, penalty{0, min(d.L2/d.f.info.Curvature, math.MaxFloat64), d.PenalizeBias})
	if err != nil {
		return nil, err
	}
	x, err := b.project(ctx, p.x)
	d.f, d.basis = d.f.on(x, p.y, b), b
	d.f.bias, d.recorder.Findings().Dependent = false, b.dependent
	return b.position(w), err
}

// searchStep raises the rate a little at each step, since such losses flatten
// as the scores grow, and halves it until the step does not overshoot.
func (d *descent) searchStep(ctx context.Context, from, to *point) (float64, error) {
	const growth, mostOverSafe = 1.05, 1024
	safe := 1 / d.f.info.Curvature
	d.rate = min(d.rate*growth, safe*mostOverSafe*max(1, from.loss))
	for {
		err := d.f.move(ctx, from.at, to, d.rate, from.gradient)
		// The slope tells of an overshoot long after the loss has drowned in rounding.
		if err != nil || d.rate <= safe || floats.Dot(to.gradient, from.gradient) >= 0 && notAbove(to.loss, from.loss) {
			return norm(from.gradient), err
		}
		d.rate = max(d.rate/2, safe)
	}
}

// notAbove reports whether a loss is no higher than the one before, but for rounding.
func notAbove(loss, before float64) bool { return loss <= before*(1+1e-12) }

// lookahead is where FISTA takes its next gradient.
type lookahead struct {
	*point
	steps float64 // since the momentum was last dropped
}

// acceleratedStep is a step of FISTA, which drops its momentum when that points uphill.
func (d *descent) acceleratedStep(ctx context.Context, from, to *point) (float64, error) {
	if d.ahead == nil {
		d.ahead = &lookahead{point: newPoint(from.at)}
	}
	ahead, used := d.ahead, norm(d.f.subgradient(from))
	if _, err := d.f.all(ctx, ahead.at, ahead.gradient); err != nil {
		return 0, err
	}
	err := d.f.move(ctx, ahead.at, to, d.rate, ahead.gradient)
	uphill := 0.0
	for i, w := range to.at {
		uphill += (ahead.at[i] - w) * (w - from.at[i])
	}
	if ahead.steps++; uphill > 0 {
		ahead.steps = 0
	}
	for i, w := range to.at {
		ahead.at[i] = w + ahead.steps/(ahead.steps+3)*(w-from.at[i])
	}
	return used, err
}
