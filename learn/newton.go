package learn

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/linalg"
)

var errNeedsWhitening = errors.New("a Newton step is not safe on the features as they are")

// newton runs Newton's method, which takes the same steps on any features. So it
// spares large data the whitening, until a step loses digits or needs damping.
func (d *descent) newton(ctx context.Context, w []float64) (Status, error) {
	if x := d.f.x; x.isLarge() && x.rows > x.cols {
		status, err := d.batch(ctx, w, d.newtonStep)
		if !errors.Is(err, errNeedsWhitening) {
			return status, err
		}
		w = d.problem.scale.toTrained(d.recorder.last)
	}
	at, err := d.whiten(ctx, w)
	if err != nil {
		return 0, err
	}
	return d.batch(ctx, at, d.newtonStep)
}

// newtonStep takes Newton's step. Where that would raise the loss, as it can far
// from the optimum, it is damped towards a short step down the gradient until it does not.
func (d *descent) newtonStep(ctx context.Context, from, to *point) (float64, error) {
	f, skip, used := d.f, btoi(!d.f.bias), norm(from.gradient)
	hessian, err := f.hessian(ctx, from.at)
	if err != nil {
		return 0, err
	}
	leastDamping := max(used/(1+norm(from.at))/8, 1e-100)
	if d.basis != nil {
		used = norm(d.basis.trainedGradient(from.gradient))
	}
	for damping, n := 0.0, hessian.Rows-skip; n > 0 && damping < 4; damping = max(4*damping, leastDamping) {
		damped := hessian.Slice(skip, skip, n, n)
		damped.Data = slices.Clone(damped.Data)
		for i := range n {
			damped.Row(i)[i] += damping
		}
		if factor, ok := linalg.Factorize(damped); ok && (d.basis != nil || factor.Independence() > leastIndependence) {
			d.direction = append(d.direction[:0], from.gradient...)
			factor.Solve(d.direction[skip:])
			if err := f.move(ctx, from.at, to, 1, d.direction); err != nil || notAbove(to.loss, from.loss) {
				return used, err
			}
		}
		if d.basis == nil {
			return 0, errNeedsWhitening
		}
	}
	return used, f.move(ctx, from.at, to, 1, from.gradient)
}

// hessian returns the upper triangle of a two-class cross-entropy's second derivatives.
func (f *objective) hessian(ctx context.Context, at []float64) (linalg.Matrix, error) {
	rows := float64(f.x.rows)
	hessian, err := gram(ctx, f.x, f.bias, func(weights []float64, lo int) {
		linalg.Decay(f.x.slice(lo, lo+len(weights)).roughScores(weights, at))
		for i, e := range weights {
			e = math.Abs(e)
			weights[i] = e / ((1 + e) * (1 + e) * rows)
		}
	})
	// The penalty is quadratic, so its gradient at a unit vector is a row of its Hessian.
	unit, row := make([]float64, len(at)), make([]float64, len(at))
	for i := 0; i < len(at) && f.penalty.l2 > 0 && err == nil; i++ {
		clear(unit)
		clear(row)
		unit[i] = 1
		f.addPenalty(unit, row)
		floats.Add(hessian.Row(i), row)
	}
	return hessian, err
}
