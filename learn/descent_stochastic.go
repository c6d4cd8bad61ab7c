package learn

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/linalg"
)

func (d *descent) order() Order {
	if d.Epochs > 0 {
		return cmp.Or(d.Order, Reshuffle)
	}
	return cmp.Or(d.Order, Random)
}

func (d *descent) stochastic(ctx context.Context, at []float64) (err error) {
	f, r, start := d.f, d.recorder, slices.Clone(at)
	if walk := r.Walk(d.order()); d.batchSize == 1 && d.Optimizer == nil {
		d.rowByRow(at, walk)
	} else {
		err = d.inBatches(ctx, at, walk)
	}
	if err != nil || d.Rate == 0 || !r.Full() {
		return err
	}
	first, err := f.all(ctx, start, nil)
	if err != nil {
		return err
	}
	last, err := f.all(ctx, at, nil)
	r.Findings().LossRose = first > 0 && last > first+d.noise(first)
	return err
}

func (d *descent) inBatches(ctx context.Context, at []float64, walk *Walk) error {
	f, r, gradient := d.f, d.recorder, make([]float64, len(at))
	x, y := newTable(d.batchSize, f.x.cols), make([]float64, d.batchSize)
	rows := make([]int, d.batchSize)
	for left := f.x.rows; !r.Full(); {
		size := d.batchSize
		if d.Epochs > 0 {
			size = min(size, left)
			left = cmp.Or(left-size, f.x.rows)
		}
		for i := range size {
			rows[i] = walk.Next()
			y[i] = f.y[rows[i]]
		}
		f.x.pickInto(x, rows[:size])
		if _, err := f.over(ctx, x.slice(0, size), y, at, gradient); err != nil {
			return err
		}
		f.addPenalty(at, gradient)
		floats.Scale(d.reduction(size), gradient)
		used := norm(gradient)
		d.optimizer.turn(gradient, r)
		floats.AddScaled(at, -d.rate, gradient)
		f.shrink(at, d.rate*d.reduction(size))
		if !r.Record(f.weights(at), [...]int{-1, rows[0]}[btoi(d.batchSize == 1)], used) {
			break
		}
	}
	return nil
}

// rowByRow is plain SGD, whose steps are so short that memory sets its pace. So
// it asks for rows ahead of their use, and a long run keeps few of its weights.
func (d *descent) rowByRow(at []float64, walk *Walk) {
	const ahead, manySteps = 8, 1 << 12
	f, r, rate := d.f, d.recorder, d.rate
	if _, steps := d.schedule(d.problem); steps >= manySteps && d.problem.Parts() == 1 {
		fresh := func() *objective { return f.on(f.x, f.y, f.coordinates) } // with scratch space of its own
		r.Compact(Compaction{
			State:   at,
			Weights: func(at []float64) []float64 { return fresh().weights(at) },
			Redo:    func(at []float64, row int) { fresh().stepOnRow(at, row, rate) },
		})
	}
	var coming [ahead]int
	for i := range coming {
		coming[i] = walk.Next()
	}
	for i := 0; !r.Full(); i = (i + 1) % ahead {
		row, later := coming[i], walk.Next()
		coming[i] = later
		linalg.Prefetch(f.x.row(later))
		linalg.Prefetch(f.y[later : later+1])
		if used := f.stepOnRow(at, row, rate); !r.Record(f.weights(at), row, used) {
			return
		}
	}
}

// stepOnRow makes a plain step on one row, and returns the norm of its gradient.
func (f *objective) stepOnRow(at []float64, row int, rate float64) float64 {
	x, width := f.x.row(row), f.x.cols+1
	if f.slopes == nil {
		f.slopes = make([]float64, len(at)/width)
		f.rowLoss, _ = f.loss.(RowLoss)
	}
	for k := range f.slopes {
		f.slopes[k] = at[k*width] + floats.Dot(at[k*width+1:][:len(x)], x)
	}
	if f.rowLoss != nil && len(f.slopes) == 1 {
		f.slopes[0] = f.rowLoss.Slope(f.slopes[0], f.y[row])
	} else {
		f.loss.Slopes(f.slopes, f.y[row:row+1])
	}
	x0 := float64(btoi(f.bias))
	if f.penalty.l1+f.penalty.l2 == 0 {
		squares := 0.0
		for k, slope := range f.slopes {
			at[k*width] -= rate * slope * x0
			floats.AddScaled(at[k*width+1:][:len(x)], -rate*slope, x)
			squares += slope * slope
		}
		if squares *= x0 + floats.Dot(x, x); squaresFit(squares) {
			return math.Sqrt(squares)
		}
		return norm(f.slopes) * math.Hypot(x0, norm(x))
	}
	f.gradient = slices.Grow(f.gradient[:0], len(at))[:len(at)]
	for k, slope := range f.slopes {
		f.gradient[k*width] = slope * x0
		floats.ScaleTo(f.gradient[k*width+1:][:len(x)], slope, x)
	}
	f.addPenalty(at, f.gradient)
	floats.AddScaled(at, -rate, f.gradient)
	f.shrink(at, rate)
	return norm(f.gradient)
}
