package learn_test

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/learn"
)

func TestRefusals(t *testing.T) {
	two, four := set("noisy"), set("blobs")
	for _, c := range []struct {
		option  string
		d       *learn.Data
		learner learn.Learner
		o       learn.Options
	}{
		{"zero", four, learn.Pocket{Zero: new(learn.ZeroMistake)}, learn.Options{}},
		{"rate", two, learn.Perceptron{Rate: math.NaN()}, learn.Options{}},
		{"rate", two, learn.Logistic{Solver: learn.SolverNewton, Rate: 1}, learn.Options{}},
		{"steps", two, learn.Linear{Solver: learn.SolverExact, Steps: 5}, learn.Options{}},
		{"batch", two, learn.Linear{Batch: 5}, learn.Options{}},
		{"order", four, learn.OneVsOne{Base: learn.Logistic{Order: learn.Cyclic}}, learn.Options{}},
		{"order", two, learn.Linear{Solver: learn.SolverSGD, Order: learn.Restart}, learn.Options{}},
		{"solver", four, learn.Logistic{Solver: learn.SolverNewton}, learn.Options{}},
		{"loss", four, learn.Logistic{Loss: learn.SquaredSigmoid}, learn.Options{}},
		{"penalize-bias", two, learn.Linear{PenalizeBias: true}, learn.Options{}},
		{"base", four, learn.OneVsAll{Base: learn.OneVsOne{}}, learn.Options{}},
		{"init", two, learn.Perceptron{}, learn.Options{Weights: []float64{1, 1}}},
		{"init", two, learn.Perceptron{}, learn.Options{Weights: []float64{1, 1, 1}, NoBias: true}},
		{"degree", two, learn.Perceptron{}, learn.Options{Degree: -2}},
	} {
		_, err := learn.Train(t.Context(), c.d, c.learner, c.o)
		if refusal, ok := errors.AsType[*learn.OptionError](err); !ok || refusal.Option != c.option {
			t.Errorf("%T%+v: got %v, want a refusal of %s", c.learner, c.learner, err, c.option)
		}
	}
	if _, err := learn.Train(t.Context(), set("line"), learn.Perceptron{}, learn.Options{}); !errors.Is(err, learn.ErrNoClasses) {
		t.Errorf("a perceptron on a regression: %v", err)
	}
	if _, err := learn.Train(t.Context(), four, learn.Linear{}, learn.Options{}); !errors.Is(err, learn.ErrManyClasses) {
		t.Errorf("linear regression on four classes: %v", err)
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		learner      learn.Learner
		degree, most int
	}{
		{learn.Perceptron{}, math.MaxInt, 43},
		{learn.Perceptron{Steps: math.MaxInt}, 1, 8_333_332},
		{learn.OneVsOne{Base: learn.Logistic{Steps: 6_000_000}}, 1, 5_555_554},
	} {
		_, err := learn.Train(t.Context(), set("blobs"), c.learner, learn.Options{Degree: c.degree})
		if limit, ok := errors.AsType[*learn.LimitError](err); !ok || limit.Most != c.most {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestCheck(t *testing.T) {
	for name, d := range map[string]*learn.Data{
		"nil": nil, "empty": {}, "no features": data(0, []float64{1}), "ragged": data(0, []float64{1, 1}, []float64{1, 1, 1}),
		"infinite": data(0, []float64{math.Inf(1), 1}), "NaN": data(0, []float64{1, math.NaN()}),
		"one class": data(1, []float64{1, 0}), "no such class": data(2, []float64{1, 2}), "half a class": data(2, []float64{1, 0.5}),
	} {
		if d.Check() == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestPartsAreTheirOwnRuns(t *testing.T) {
	d := set("middle")
	h := train(t, d, learn.OneVsOne{Base: learn.Perceptron{}}, learn.Options{})
	for k, part := range h.Parts {
		var rows [][]float64
		for i := range d.Len() {
			if y := slices.Index([]int{part.Negative, part.Positive}, d.Class(i)); y >= 0 {
				rows = append(rows, append(d.Row(i), float64(y)))
			}
		}
		alone := train(t, data(2, rows...), learn.Perceptron{}, learn.Options{})
		if part.Rows != len(rows) || part.Steps != alone.Steps() || part.Status != alone.Status {
			t.Errorf("part %+v, but alone %d rows and %d steps", part, len(rows), alone.Steps())
		}
		for step := range h.Steps() + 1 {
			near(t, "part", h.Weights(step)[3*k:][:3], alone.Weights(min(step, alone.Steps())), 0)
		}
	}
}

func TestAnyNumberOfCoresGivesTheSameRun(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	d := gaussian(20_000, 8, 2)
	for _, l := range []learn.Learner{
		learn.Pocket{Steps: 10}, learn.Logistic{Steps: 3}, learn.Logistic{Steps: 2, Solver: learn.SolverNewton},
		learn.OneVsAll{Base: learn.Linear{Solver: learn.SolverSGD, Steps: 50}},
	} {
		runtime.GOMAXPROCS(1)
		want := last(train(t, d, l, learn.Options{}))
		runtime.GOMAXPROCS(5)
		near(t, "weights", last(train(t, d, l, learn.Options{})), want, 0)
	}
}

// Each of these runs would take minutes.
func TestCancelling(t *testing.T) {
	const steps = 5_000_000
	d := gaussian(20_000, 3, 2)
	for _, l := range []learn.Learner{
		learn.Pocket{Steps: steps}, learn.Linear{Steps: steps}, learn.Logistic{Steps: steps, Solver: learn.SolverNewton},
		learn.OneVsAll{Base: learn.Logistic{Solver: learn.SolverSGD, Batch: 1000, Steps: steps}},
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if _, err := learn.Train(ctx, d, l, learn.Options{}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%T: %v", l, err)
		}
		cancel()
	}
}

func awkwardData(t *rapid.T) *learn.Data {
	classes := rapid.SampledFrom([]int{0, 2, 2, 3}).Draw(t, "classes")
	d := gaussian(rapid.IntRange(1, 7).Draw(t, "rows"), rapid.IntRange(1, 3).Draw(t, "features"), classes)
	sizes := rapid.SampledFrom([]float64{0, 1, 1e-14, 1e12, 1e-300, 1e300, 1e150, 5e-324, 8e307})
	for j := range d.Features {
		base, spread := sizes.Draw(t, "base"), sizes.Draw(t, "spread")
		for i := range d.Len() {
			d.Row(i)[j] = base + spread*float64(rapid.IntRange(-1, 1).Draw(t, "x"))
		}
	}
	if classes == 0 {
		d.Y[0] = sizes.Draw(t, "y")
	}
	return d
}

func anyLearner(t *rapid.T) learn.Learner {
	rate, l2 := rapid.SampledFrom([]float64{0, 0, 0.1, 1e200}).Draw(t, "rate"), rapid.SampledFrom([]float64{0, 0, 1, 1e300}).Draw(t, "l2")
	base := rapid.SampledFrom([]learn.Learner{
		learn.Perceptron{Rate: rate, Steps: 40}, learn.Pocket{Rate: rate, Steps: 40},
		learn.Linear{Rate: rate, L2: l2, Steps: 120}, learn.Linear{L2: l2, Solver: learn.SolverExact},
		learn.Linear{Rate: rate, L2: l2, Solver: learn.SolverSGD, Steps: 40},
		learn.Logistic{Rate: rate, L2: l2, Steps: 120}, learn.Logistic{L2: l2, Solver: learn.SolverNewton, Steps: 30},
		learn.Logistic{Rate: rate, L2: l2, Solver: learn.SolverSGD, Loss: learn.SquaredSigmoid, Steps: 40},
	}).Draw(t, "learner")
	return rapid.SampledFrom([]learn.Learner{base, base, learn.OneVsAll{Base: base}, learn.OneVsOne{Base: base}}).Draw(t, "wrapped")
}

func TestAwkwardDataIsRefusedOrStaysFinite(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			d := awkwardData(t)
			h, err := learn.Train(context.Background(), d, anyLearner(t), learn.Options{
				Degree: rapid.IntRange(1, 2).Draw(t, "degree"), Standardize: rapid.Bool().Draw(t, "standardize"),
				NoBias: rapid.Bool().Draw(t, "noBias"), Init: rapid.SampledFrom([]learn.Init{0, 0, 1, 2}).Draw(t, "init"),
			})
			if err != nil {
				continue
			}
			for step := range h.Steps() + 1 {
				numbers := slices.Concat(h.Weights(step), scoresAt(h, h.Weights(step), 0))
				if h.Model.Loss != nil {
					numbers = append(numbers, h.Evaluate(h.Weights(step), d).Loss)
				}
				if proof, err := learn.Prove(context.Background(), h); err == nil {
					b := proof.At(step)
					numbers = append(numbers, proof.Bound, b.Dot, b.DotFloor, b.Norm2, b.Norm2Ceiling, b.Cosine, b.CosineFloor)
				}
				if slices.ContainsFunc(numbers, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }) {
					t.Fatalf("step %d has %v", step, numbers)
				}
			}
		}
	})
}
