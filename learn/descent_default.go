package learn

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/linalg"
	"github.com/plaanim/plaanim/internal/scalar"
)

// choose sets the features, the method and the rate of a descent that was given
// no rate, and returns the position of the trained weights w. What is taught is
// one constant rate on standardized features, so that is taken unless a trial
// shows that it cannot reach an optimum that exists.
func (d *descent) choose(ctx context.Context, w []float64) ([]float64, error) {
	p, found := d.problem, d.recorder.Findings()
	scale, z := p.zScores()
	d.f = d.f.on(z, p.y, scale)
	at := scale.toTrained(w)
	largest, err := d.f.largestCurvature(ctx)
	if err != nil {
		return nil, err
	}
	if found.Dependent, err = d.dependent(ctx); err != nil {
		return nil, err
	}
	d.rate = d.gentleRate(largest)
	if d.Solver == SolverSGD || d.Optimizer != nil || d.f.info.Curvature == 0 {
		return at, nil
	}
	if z.isWide() && z.rows <= mostSpanRows && d.L1 == 0 && (d.L2 == 0 || scale.mean == nil) && norm(at) == 0 {
		// Such descent never leaves the rows' span, where it takes far less time and memory.
		at = d.enterSpan(ctx, scale)
	}
	// Up to 2/largest every step lowers the loss.
	bold, limit := roundRate(1.5/largest), max(d.Steps, d.Epochs, d.patience())
	steps, reached, err := d.f.sample().trial(ctx, at, bold, limit)
	switch {
	case err != nil:
		return nil, err
	case reached:
		// The steps go as 1/rate, once 20 are allowed for how well a large one may suit.
		for needed := bold * float64(steps+20) / (0.8 * float64(limit)); d.rate < min(needed, bold); {
			d.rate = roundRate(2 * d.rate)
		}
		d.rate, d.patient = min(d.rate, bold), true
		return at, nil
	case d.mayLackOptimum() && min(z.rows, z.cols) > mostSpanRows:
		return at, nil // there may well be no optimum, and a search would not tell in time
	case d.mayLackOptimum():
		if found.NoOptimum, err = p.classIsSeparable(ctx, quickEffort/float64(max(p.parts, 1))); found.NoOptimum || err != nil {
			return at, ctx.Err() // an undecided search leaves descent plain
		}
	}
	found.Rescaled, d.patient = true, true
	switch {
	case d.L1 > 0:
		d.method, d.rate = accelerated, roundRate(1/largest)
		return at, nil
	case d.Loss == Squared:
		d.rate = regressionRate
	default:
		d.method, d.rate = lineSearch, 0.25/d.f.info.Curvature
	}
	d.lift = nil
	return d.whiten(ctx, w)
}

// patience returns the most steps that a constant rate may take to the optimum.
func (d *descent) patience() int {
	m := d.f.model
	if size := m.Rows() * m.Width() * max(d.problem.parts, 1); size <= 1000 && size*d.problem.Len() <= 100_000 {
		return 10 * defaultSteps
	}
	return min(defaultSteps, d.problem.MostSteps())
}

// enterSpan moves a descent from zero on z-scores into the span of their rows.
func (d *descent) enterSpan(ctx context.Context, scale scaling) (at []float64) {
	rows, x := rowSpan(ctx, d.f.x)
	identity := newTable(x.cols+1, x.cols+1)
	for k := range identity.rows {
		identity.row(k)[k] = 1
	}
	axes := rows.lift(identity.x, identity.cols, d.f.x.cols)
	axes.x = scale.toFile(nil, axes.x)
	d.lift = func(at []float64) []float64 {
		w := newTable(len(at)/axes.rows, axes.cols)
		for k := range w.rows {
			linalg.AddMulVecTrans(w.row(k), axes.matrix(), at[k*axes.rows:])
		}
		return w.x
	}
	d.f = d.f.on(x, d.f.y, scaling{})
	return make([]float64, d.f.model.Rows()*axes.rows)
}

// mostSpanRows is the largest span that costs little beside a descent.
const mostSpanRows = 300

// mayLackOptimum reports whether separable data would send the weights to infinity.
func (d *descent) mayLackOptimum() bool { return d.f.info.Unattained && d.L1 == 0 && d.L2 == 0 }

// dependent returns the dependent columns, unless finding them would outweigh the descent.
func (d *descent) dependent(ctx context.Context) ([]int, error) {
	const mostColumns = 100
	if d.L1 > 0 || d.L2 > 0 || d.f.x.cols > mostColumns {
		return nil, nil
	}
	b, err := d.problem.whitening(ctx, penalty{})
	if err != nil {
		return nil, err
	}
	return b.dependent, nil
}

// The rates of a course, on standardized features. Larger ones would reach the
// optimum in a few steps, too few to watch.
const (
	regressionRate     = 0.1
	classificationRate = 1
)

// gentleRate returns a safe rate that is slow enough to watch, for a loss whose
// curvature is at most largest.
func (d *descent) gentleRate(largest float64) float64 {
	f, rate := d.f, float64(classificationRate)
	if f.info.Regression {
		rate = regressionRate
	}
	var optimizer OptimizerInfo
	if d.Optimizer != nil {
		optimizer = d.Optimizer.Describe()
	}
	if optimizer.Rate > 0 {
		rate, largest = optimizer.Rate*cmp.Or(table{f.y, len(f.y), 1}.sizes()[0], 1), 0
		if f.model.Rule != Value {
			rate = optimizer.Rate
		}
	}
	if d.Solver != SolverSGD {
		return roundRate(min(rate, 1/largest))
	}
	// Noise calls for a lower rate on a small batch, and a long pass allows one.
	batch := float64(d.batchSize)
	rate *= min(batch/10, 1) * math.Sqrt(min(defaultSteps*batch/float64(f.x.rows), 1))
	if optimizer.Rate > 0 {
		return roundRate(rate)
	}
	// A step must not overshoot on a typical row or, if slopes are unbounded, on any.
	longest := float64(f.x.cols)
	for i := 0; i < f.x.rows && !f.info.Probabilistic; i++ {
		longest = max(longest, floats.Dot(f.x.row(i), f.x.row(i)))
	}
	rate = min(rate, 1.5/(largest+cmp.Or(f.info.Curvature, 1)*longest/batch))
	if d.Optimizer != nil {
		rate /= 10 // momentum adds up about so many gradients
	}
	return roundRate(rate)
}

// roundRate rounds down to 1, 2, 3 or 5 times a power of ten.
func roundRate(rate float64) float64 {
	text := []byte(strconv.FormatFloat(max(min(rate, 1e300), 1e-300), 'e', 6, 64))
	text[0] = "0123355555"[text[0]-'0']
	copy(text[2:], "000000")
	rate, _ = strconv.ParseFloat(string(text), 64)
	return rate
}

// largestCurvature bounds the objective's second derivative in any direction,
// by power iteration on the quadratic that bounds the loss. A loss that gives
// no bound counts as squared.
func (f *objective) largestCurvature(ctx context.Context) (float64, error) {
	const rounds = 16 // errors of up to a third are harmless
	curvature := cmp.Or(f.info.Curvature, 1)
	quadratic := f.on(f.x, make([]float64, f.x.rows), f.coordinates)
	quadratic.loss, quadratic.model.Rule = Squared, Value
	quadratic.penalty = penalty{0, f.penalty.l2 / curvature, f.penalty.bias}
	v, image := make([]float64, f.x.cols+1), make([]float64, f.x.cols+1)
	random := rand.New(rand.NewPCG(1, 1))
	for j := range v {
		v[j] = 1 + random.NormFloat64()
	}
	length := norm(v)
	for range rounds {
		floats.Scale(1/length, v)
		if _, err := quadratic.all(ctx, v, image); err != nil {
			return 0, err
		}
		if v, image, length = image, v, norm(image); length == 0 {
			return curvature, nil
		} else if !scalar.Finite(length) {
			return math.MaxFloat64, nil
		}
	}
	return curvature * length, nil
}

// sample returns the objective on few enough rows for a trial to cost little.
func (f *objective) sample() *objective {
	rows := make([]int, max(2000, 20*f.x.cols))
	if f.x.rows <= 2*len(rows) {
		return f
	}
	random, y := rand.New(rand.NewPCG(1, 1)), make([]float64, len(rows))
	for i := range rows {
		rows[i] = random.IntN(f.x.rows)
		y[i] = f.y[rows[i]]
	}
	return f.on(f.x.pick(rows), y, f.coordinates)
}

// trial counts the steps that plain descent takes to converge. Descent only
// slows down as it goes, so it gives up once its pace would not do within the limit.
func (f *objective) trial(ctx context.Context, start []float64, rate float64, limit int) (steps int, reached bool, err error) {
	const stretch = 20 // steps over which the pace is taken
	here, before := newPoint(start), math.Inf(1)
	here.loss, err = f.all(ctx, here.at, here.gradient)
	for ; steps < limit && err == nil; steps++ {
		steepness := f.steepness(f.subgradient(here))
		if steepness < tolerance {
			return steps, true, nil
		}
		if steps%stretch == 0 {
			if steps > stretch && !(steepness*math.Pow(steepness/before, float64(limit-steps)/stretch) < tolerance) {
				break
			}
			before = steepness
		}
		err = f.move(ctx, here.at, here, rate, here.gradient)
	}
	return steps, false, err
}
