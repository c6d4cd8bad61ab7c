package learn

import (
	"cmp"
	"context"
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/mistakes"
)

// Perceptron corrects one mistake at a time until none is left. With two
// classes it adds rate·y·x to the weights. With more it has a row a class, adds
// rate·x to the true class's and takes it from the predicted one's.
type Perceptron struct {
	Rate  float64 // 0 means 1
	Steps int     // the most updates; 0 means 10,000, or 1,000 for Pocket
	Order Order
	Zero  *Zero // for two classes only; nil means ZeroMistake
}

// Pocket is a Perceptron that keeps the weights with the fewest errors so far,
// step 0 included, as its result.
type Pocket Perceptron

// Learn implements Learner.
func (l Perceptron) Learn(ctx context.Context, p *Problem, r *Recorder) (Status, error) {
	loop, err := l.start(p, r, "Perceptron", Cyclic, 10_000)
	if err != nil {
		return 0, err
	}
	return loop.run(ctx, func() {}), nil
}

// Learn implements Learner.
func (l Pocket) Learn(ctx context.Context, p *Problem, r *Recorder) (Status, error) {
	loop, err := Perceptron(l).start(p, r, "Pocket", Random, 1_000)
	if err != nil {
		return 0, err
	}
	fewest, errorsUpTo := p.Len()+1, loop.errorCounter(ctx)
	return loop.run(ctx, func() {
		if errors := errorsUpTo(fewest); errors < fewest {
			fewest = errors
			r.Keep()
		}
	}), nil
}

// Check implements Checker.
func (l Perceptron) Check(Options) error {
	if l.Zero != nil && (*l.Zero < ZeroNegative || *l.Zero > ZeroPositive) {
		return refuse("zero", "has the unknown value %d", *l.Zero)
	}
	return cmp.Or(checkAmount("rate", l.Rate), l.Order.check())
}

// Check implements Checker.
func (l Pocket) Check(o Options) error { return Perceptron(l).Check(o) }

// mistakeLoop is the loop of all perceptrons. It judges rows by the recorded
// weights, in the file's units, so that its mistakes are exactly the history's.
type mistakeLoop struct {
	problem  *Problem
	recorder *Recorder
	model    Model
	walk     *Walk
	rate     float64
	w        []float64
	scores   []float64 // of the row judged last, where there is a row a class
	mistakes []int
}

func (l Perceptron) start(p *Problem, r *Recorder, name string, order Order, steps int) (*mistakeLoop, error) {
	if err := l.Check(Options{}); err != nil {
		return nil, err
	}
	order = cmp.Or(l.Order, order)
	plan := Plan{Name: name, Update: Mistake, Rate: cmp.Or(l.Rate, 1), Steps: cmp.Or(l.Steps, steps), Batch: 1}
	switch {
	case p.classes == 0:
		return nil, ErrNoClasses
	case p.classes > 2 && l.Zero != nil:
		return nil, refuse("zero", "has no effect with more than two classes, where a tie goes to the earliest")
	case l.Zero != nil:
		plan.Zero = *l.Zero
	case p.classes == 2:
		plan.Zero = ZeroMistake
	}
	describePerceptron(&plan, order, p.Classes())
	w, err := r.Start(plan)
	if err != nil {
		return nil, err
	}
	return &mistakeLoop{
		problem: p, recorder: r, model: r.history.Model, walk: r.Walk(order),
		rate: plan.Rate, w: w, scores: make([]float64, p.classes),
	}, nil
}

// describePerceptron puts the perceptron's rule into its plan.
func describePerceptron(plan *Plan, order Order, classes int) {
	rate, eta := plan.Rate, `\eta\,`
	if rate == 1 {
		eta = ""
	}
	plan.Settings = []Setting{{Option: "rate", Symbol: `\eta`, Number: rate}, order.setting()}
	gain, loss := `+ `+eta+`\mathbf{x}`, `- `+eta+`\mathbf{x}`
	if classes == 2 {
		gain = `+ ` + eta + `y\,\mathbf{x}`
		plan.Trigger = [...]string{ZeroMistake: `y\,s \le 0`, ZeroNegative: `\mathrm{sign}(s) \ne y`, ZeroPositive: `\mathrm{sign}(s) \ne y`}[plan.Zero]
		plan.Rule = []string{`\mathbf{w} \leftarrow \mathbf{w} ` + gain}
		if plan.Zero != ZeroMistake {
			plan.Settings = append(plan.Settings, Setting{Option: "zero", Symbol: `\mathrm{sign}(0)`, Number: float64(2*count(plan.Zero == ZeroPositive) - 1)})
		}
	} else {
		plan.Trigger = `\hat{y} \ne y`
		plan.Rule = []string{`\mathbf{w}_y \leftarrow \mathbf{w}_y ` + gain, `\mathbf{w}_{\hat{y}} \leftarrow \mathbf{w}_{\hat{y}} ` + loss}
	}
	plan.Explain = func(_ *History, e *Explanation) {
		if rate != 1 {
			e.Terms = []Term{{Symbol: `\eta`, Value: []float64{rate}}}
		}
		for i := range e.Moves {
			move, amount := &e.Moves[i], rate
			if move.Formula = gain; classes == 2 {
				amount *= e.Y
			} else if move.Index != int(e.Y) {
				move.Formula, amount = loss, -rate
			}
			floats.ScaleTo(move.Change, amount, e.X) // free of a subtraction's rounding
		}
	}
}

// run calls recorded after every step, step 0 included.
func (l *mistakeLoop) run(ctx context.Context, recorded func()) Status {
	for {
		recorded()
		row := l.nextMistake(ctx)
		if row < 0 {
			return Converged
		}
		l.correct(row)
		if !l.recorder.Record(l.w, row, math.NaN()) {
			return Limit
		}
	}
}

func (l *mistakeLoop) wrong(row int) bool {
	p, w := l.problem, l.recorder.last
	x := p.raw.row(row)
	if p.classes == 2 {
		return l.model.Zero.wrong(score(w, x), p.y[row])
	}
	for k := range l.scores {
		l.scores[k] = score(w[k*(len(x)+1):], x)
	}
	return highest(l.scores) != int(p.y[row])
}

// correct updates the weights on the row that was judged last.
func (l *mistakeLoop) correct(row int) {
	p := l.problem
	if p.classes == 2 {
		p.Add(l.w, l.rate*p.y[row], row)
		return
	}
	width := p.x.cols + 1
	p.Add(l.w[p.class(row)*width:], l.rate, row)
	p.Add(l.w[highest(l.scores)*width:], -l.rate, row)
}

// checkEvery is how many rows are judged between two looks at the context.
const checkEvery = 1024

// nextMistake returns the row to correct, or -1 if there is none or ctx has ended.
func (l *mistakeLoop) nextMistake(ctx context.Context) int {
	tries := l.walk.ToSeeAll()
	if l.walk.order == Restart {
		l.walk.Rewind()
	}
	for try := 1; try <= tries; try++ {
		if row := l.walk.Next(); l.wrong(row) {
			return row
		}
		if try%checkEvery == 0 && ctx.Err() != nil {
			return -1
		}
	}
	if l.walk.order != Random {
		return -1
	}
	// Drawing rows until one is wrong is uniform over the mistakes, and quick
	// unless they are rare. Then they are listed.
	l.mistakes = l.mistakes[:0]
	for row := range l.problem.Len() {
		if l.wrong(row) {
			l.mistakes = append(l.mistakes, row)
		}
		if row%checkEvery == 0 && ctx.Err() != nil {
			return -1
		}
	}
	if len(l.mistakes) == 0 {
		return -1
	}
	row := l.mistakes[l.walk.random.IntN(len(l.mistakes))]
	l.wrong(row) // for its scores
	return row
}

// errorCounter returns errorsUpTo, or its like in vector instructions. Those need
// a copy of the rows, which is worth having while it fits in a processor's cache.
func (l *mistakeLoop) errorCounter(ctx context.Context) func(enough int) int {
	const mostCells = 1 << 20
	p, zero := l.problem, l.model.Zero
	if p.classes != 2 || !mistakes.Fast() || p.Len()*(p.raw.cols+2) > mostCells {
		return func(enough int) int { return l.errorsUpTo(ctx, enough) }
	}
	rows := mistakes.NewTable(p.raw.x, p.y, [2]bool{zero.wrong(0, -1), zero.wrong(0, 1)})
	return func(enough int) int { return rows.Count(l.recorder.last, enough) }
}

// errorsUpTo counts the errors of the latest weights, but stops once it has
// found enough: the result is exact only below that.
func (l *mistakeLoop) errorsUpTo(ctx context.Context, enough int) int {
	p, w := l.problem, l.recorder.last
	var errors atomic.Int64
	err := divide(p.Len(), len(w)).run(ctx, func(_, lo, hi int) {
		var room [blockRows]float64
		scores, found, before := room[:], 0, int(errors.Load())
		if p.classes > 2 && before < enough {
			scores = make([]float64, p.classes*min(blockRows, hi-lo))
		}
		for ; lo < hi && before+found < enough; lo += blockRows {
			end := min(lo+blockRows, hi)
			found += l.model.errors(p.raw.slice(lo, end).scores(scores, w), p.y[lo:end])
		}
		errors.Add(int64(found))
	})
	if err != nil {
		return enough
	}
	return int(errors.Load())
}
