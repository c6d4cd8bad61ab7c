package learn

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
)

// objective is the mean loss as a function of a solver's position. That is the
// trained weights, or their coordinates on other features. Either way each row
// of it starts with a place for the bias.
type objective struct {
	model       Model
	loss        Loss
	info        LossInfo
	x           table
	y           []float64
	bias        bool
	penalty     penalty     // on the mean loss, so already divided by the rows
	coordinates coordinates // nil where a position is the trained weights
	// units are what the gradient's entries are divided by to be free of scale.
	units []float64

	rowLoss                      RowLoss // set with slopes
	partial                      []partialSum
	room, pull, slopes, gradient []float64
}

// coordinates are a linear change of the features.
type coordinates interface {
	// weights returns the trained weights at a position, in room if they fit.
	weights(room, at []float64) []float64
	// addGradient adds a multiple of a gradient in the trained weights, which it
	// may change, to one in a position.
	addGradient(g []float64, multiple float64, trained []float64)
}

type partialSum struct {
	loss             float64
	gradient, scores []float64
}

func newObjective(p *Problem, m Model, summed penalty) *objective {
	n := float64(p.Len())
	return &objective{
		model: m, loss: m.rowLoss(), info: m.DescribeLoss(), x: p.x, y: p.y, bias: !p.options.NoBias,
		penalty: penalty{summed.l1 / n, summed.l2 / n, summed.bias},
	}
}

// on returns the objective on other rows and coordinates.
func (f *objective) on(x table, y []float64, c coordinates) *objective {
	return &objective{model: f.model, loss: f.loss, info: f.info, x: x, y: y, bias: f.bias, penalty: f.penalty, coordinates: c}
}

// weights returns the trained weights at a position, good until the next call.
func (f *objective) weights(at []float64) []float64 {
	if f.coordinates == nil {
		return at
	}
	f.room = f.coordinates.weights(f.room, at)
	return f.room
}

// all returns the mean loss of all rows, and sets gradient unless that is nil.
func (f *objective) all(ctx context.Context, at, gradient []float64) (float64, error) {
	loss, err := f.over(ctx, f.x, f.y, at, gradient)
	return loss/float64(f.x.rows) + f.addPenalty(at, gradient), err
}

// over returns the summed loss of some rows and sets gradient, unless that is
// nil, to that of their mean. Neither has the penalty.
func (f *objective) over(ctx context.Context, x table, y, at, gradient []float64) (float64, error) {
	shares := divide(x.rows, len(at))
	for len(f.partial) < shares.len() {
		f.partial = append(f.partial, partialSum{
			gradient: make([]float64, len(at)),
			scores:   make([]float64, f.model.Rows()*min(blockRows, f.x.rows)),
		})
	}
	err := shares.run(ctx, func(share, lo, hi int) {
		part, loss := &f.partial[share], 0.0
		clear(part.gradient)
		for ; lo < hi; lo += blockRows {
			end := min(lo+blockRows, hi)
			block := x.slice(lo, end)
			scores := block.roughScores(part.scores, at)
			loss += f.loss.Slopes(scores, y[lo:end])
			if gradient != nil {
				block.addGradient(part.gradient, scores)
			}
		}
		part.loss = loss
	})
	loss := 0.0
	clear(gradient)
	for _, part := range f.partial[:shares.len()] {
		loss += part.loss
		if gradient != nil {
			floats.AddScaled(gradient, 1/float64(x.rows), part.gradient)
		}
	}
	for i := 0; i < len(gradient) && !f.bias; i += x.cols + 1 {
		gradient[i] = 0
	}
	return loss, err
}

// flat reports whether a gradient is small enough to call the run converged,
// whatever the units of the features and of the target.
func (f *objective) flat(gradient []float64) bool {
	return f.steepness(gradient) < tolerance
}

// tolerance is the steepness under which descent has converged.
const tolerance = 1e-8

// steepness is a gradient's norm, freed of the units.
func (f *objective) steepness(gradient []float64) float64 {
	if f.units == nil {
		f.measure()
	}
	sum := 0.0
	for i, g := range gradient {
		if g != 0 {
			g /= f.units[i%len(f.units)]
			sum += g * g
		}
	}
	return math.Sqrt(sum)
}

func (f *objective) measure() {
	f.units = make([]float64, f.x.cols+1)
	floats.AddConst(1, f.units)
	if f.coordinates == nil {
		// A penalty pulls on a weight even where its column is all zeros.
		for j, size := range f.x.sizes() {
			f.units[j+1] = math.Hypot(size, math.Sqrt(f.penalty.l2))
		}
	}
	floats.Scale(f.targetSize(), f.units)
}

// targetSize is the spread of a regression's target, but no less than rounding
// lets a fit resolve. It is 1 for classes.
func (f *objective) targetSize() float64 {
	if f.model.Rule != Value {
		return 1
	}
	y := table{f.y, len(f.y), 1}
	size := y.sizes()[0]
	if size == 0 {
		return 1
	}
	return max(min(size, zScores(y, true).deviation[0]), 1e-5*size)
}

// move sets to to the point at from − rate·direction, shrunk by any L1 term.
func (f *objective) move(ctx context.Context, from []float64, to *point, rate float64, direction []float64) (err error) {
	floats.AddScaledTo(to.at, from, -rate, direction)
	f.shrink(to.at, rate)
	to.loss, err = f.all(ctx, to.at, to.gradient)
	return err
}
