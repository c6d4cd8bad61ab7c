package learn

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// descent is the loop of all learners that minimise a loss by steps.
type descent struct {
	f          *objective
	recorder   *Recorder
	rate       float64 // as given; 0 where f is rescaled
	exactSteps bool    // do not stop on converging
	// boldness is rescaled batch descent's rate, as a multiple of the largest
	// that is sure to lower the loss.
	boldness  float64
	direction []float64
	optimizer *optimizerState
}

// point is a position with the loss and the gradient there.
type point struct {
	at, gradient []float64
	loss         float64
}

// stepper moves from one point to the next, and returns the norm of the
// gradient that it used.
type stepper func(ctx context.Context, from, to *point) (float64, error)

// move sets to to the point at from + rate·direction.
func (d *descent) move(ctx context.Context, from, to *point, rate float64, direction []float64) (err error) {
	floats.AddScaledTo(to.at, from.at, rate, direction)
	to.loss, err = d.f.all(ctx, to.at, to.gradient)
	return err
}

func (d *descent) batch(ctx context.Context, start []float64, step stepper) (Status, error) {
	here := &point{at: start, gradient: make([]float64, len(start))}
	next := &point{at: make([]float64, len(start)), gradient: make([]float64, len(start))}
	var err error
	if here.loss, err = d.f.all(ctx, here.at, here.gradient); err != nil {
		return 0, err
	}
	r, noise := d.recorder, d.noise(here.loss)
	for finite(here.loss) {
		r.history.Stuck = d.stuck(here.loss) && d.f.flat(here.gradient)
		if (r.full() || !d.exactSteps) && d.f.flat(here.gradient) && !r.history.Stuck {
			return Converged, nil
		}
		if r.full() {
			return Limit, nil
		}
		used, err := step(ctx, here, next)
		if err != nil || !r.Record(d.f.weights(next.at), -1, used) {
			return Limit, err
		}
		if d.rate > 0 && d.optimizer.plain() && next.loss > here.loss*(1+1e-9)+noise {
			r.history.LossRose = true
		}
		here, next = next, here
	}
	return Diverged, nil
}

// stuck reports whether the squared sigmoid loss is a sum of whole mistakes. Every
// probability is then 0 or 1, and the gradient has vanished far from any optimum.
func (d *descent) stuck(loss float64) bool {
	mistakes := loss * float64(d.f.x.rows) / d.f.info.Ceiling
	return d.f.info.Ceiling > 0 && mistakes > 0.5 && math.Abs(mistakes-math.Round(mistakes)) < 1e-6
}

// noise returns a change in the loss that rounding alone may cause.
func (d *descent) noise(firstLoss float64) float64 {
	size := d.f.targetSize()
	return 1e-15 * (firstLoss + size*size)
}

// The pace of rescaled descent. It could reach the optimum in a step or a few,
// but is there to be watched: it starts slowly and gathers speed.
const (
	firstBoldness = 0.05
	speedUp       = 1.03 // a step
	mostBoldness  = 64
	batchPhaseIn  = 60 // steps
	sgdPhaseIn    = 150
)

func (d *descent) gradientStep(ctx context.Context, from, to *point) (float64, error) {
	used := norm(from.gradient)
	d.direction = append(d.direction[:0], from.gradient...)
	if d.rate > 0 {
		d.optimizer.turn(d.direction, d.recorder)
		return used, d.move(ctx, from, to, -d.rate, d.direction)
	}
	d.f.basis.phaseIn(d.direction, float64(d.recorder.track.steps())/batchPhaseIn)
	// The squared loss has the same curvature everywhere. The others flatten as
	// the scores grow, and then take bolder steps for as long as those are good.
	most := 1.0
	if d.f.model.Loss != Squared {
		most = mostBoldness * max(1, from.loss)
	}
	d.boldness = min(max(d.boldness*speedUp, firstBoldness), most)
	for {
		err := d.move(ctx, from, to, -d.boldness/d.f.info.Curvature, d.direction)
		if err != nil || d.boldness <= 1 {
			return used, err
		}
		// The slope tells of an overshoot long after the loss has drowned in rounding.
		if floats.Dot(to.gradient, d.direction) >= 0 && notAbove(to.loss, from.loss) {
			return used, nil
		}
		d.boldness = max(d.boldness/2, 1)
	}
}

// notAbove reports whether a loss is no higher than the one before, but for rounding.
func notAbove(loss, before float64) bool { return loss <= before*(1+1e-12) }

func (d *descent) stochastic(ctx context.Context, at []float64, rows *walk, size int) error {
	f, r, start := d.f, d.recorder, slices.Clone(at)
	gradient, scores := make([]float64, len(at)), make([]float64, f.model.Rows()*min(size, blockRows))
	batches := newBatches(f.x, f.y, rows, size, r.limit)
	defer batches.close()
	recent := 0.0 // a running mean of the rows' losses
	for !r.full() {
		x, y, row := batches.next()
		var loss float64
		var err error
		if size == 1 {
			loss = f.one(x.x, y, at, gradient, scores)
		} else if loss, err = f.over(ctx, x, y, at, gradient); err != nil {
			return err
		}
		f.addPenalty(at, gradient)
		used, rate := norm(gradient), d.rate
		if rate == 0 {
			f.basis.phaseIn(gradient, float64(r.track.steps())/sgdPhaseIn)
			rate = d.stochasticRate(x, gradient, scores)
			if f.model.Loss == CrossEntropy {
				// Its gradient is bounded, so from a start far out the steps must grow with the loss.
				recent += (loss/float64(x.rows) - recent) / 32
				rate *= max(1, recent)
			}
		}
		d.optimizer.turn(gradient, r)
		floats.AddScaled(at, -rate, gradient)
		if !r.Record(f.weights(at), row, used) {
			return nil
		}
	}
	if d.rate == 0 {
		return nil
	}
	first, err := f.all(ctx, start, nil)
	if err != nil {
		return err
	}
	last, err := f.all(ctx, at, nil)
	r.history.LossRose = last > first+d.noise(first)
	return err
}

// stochasticRate is rescaled SGD's rate for a step along direction on the rows
// x. It falls as 1/t, so that the noise dies down, and never overshoots the
// minimum of those rows' own loss, however far out they lie.
func (d *descent) stochasticRate(x table, direction, scores []float64) float64 {
	rate, fall := min(0.25, float64(x.rows)/float64(2*x.cols)), 1.0/32
	if d.f.model.Loss == Squared {
		rate, fall = min(rate, firstBoldness), 0.5
	}
	rate /= 1 + rate*fall*float64(max(d.recorder.track.steps()-sgdPhaseIn, 0))
	bend := 0.0
	for lo := 0; lo < x.rows; lo += blockRows {
		change := x.slice(lo, min(lo+blockRows, x.rows)).scores(scores, direction)
		bend += floats.Dot(change, change)
	}
	if safe := floats.Dot(direction, direction) * float64(x.rows) / bend; safe < rate {
		rate = safe
	}
	return rate / d.f.info.Curvature
}
