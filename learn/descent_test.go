package learn_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/learn"
)

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	logistic := learn.Logistic{Rate: 1, Steps: 1, L2: 3}
	for _, c := range []struct {
		classes int
		learner learn.Learner
	}{
		{0, learn.Linear{Rate: 1, Steps: 1, L2: 3, PenalizeBias: true}},
		{2, learn.Linear{Rate: 1, Steps: 1}},
		{2, logistic},
		{2, learn.Logistic{Rate: 1, Steps: 1, Loss: learn.SquaredSigmoid}},
		{2, learn.Logistic{Rate: 1, Steps: 1, Solver: learn.SolverSGD, Order: learn.Shuffle, Batch: 150, L2: 3}},
		{3, logistic},
		{3, learn.OneVsAll{Base: logistic}},
		{4, learn.OneVsOne{Base: logistic}},
	} {
		for _, standardize := range []bool{false, true} {
			d := gaussian(150, 2, c.classes)
			h := train(t, d, c.learner, learn.Options{Degree: 2, Standardize: standardize, Weights: []float64{0.3, -0.2, 0.5, 0.1, -0.4, 0.2}})
			w := h.Weights(0)
			want := fd.Gradient(nil, func(w []float64) float64 { return h.Evaluate(w, d).Loss }, w, &fd.Settings{Formula: fd.Central})
			floats.Scale(float64(max(len(h.Parts), 1)), want) // the loss is the parts' mean
			near(t, h.Name+": gradient", h.FullGradient(w), want, 1e-7)
			if !standardize {
				near(t, h.Name+": step", floats.SubTo(slices.Clone(w), w, h.Weights(1)), want, 1e-7)
				near(t, h.Name+": norm", []float64{h.Gradient(1)}, []float64{floats.Norm(want, 2)}, 1e-7)
			}
		}
	}
}

func TestWideRowsStepDownTheFullGradient(t *testing.T) {
	h := train(t, gaussian(5003, 13, 3), learn.Logistic{Rate: 1, Steps: 2}, learn.Options{})
	step := floats.SubTo(make([]float64, 3*14), h.Weights(1), h.Weights(2))
	near(t, "step", step, h.FullGradient(h.Weights(1)), 1e-12)
}

func TestASingleRowStepsLikeABatchOfThatRow(t *testing.T) {
	d, o := data(3, []float64{0.5, -2, 1}), learn.Options{NoBias: true}
	sgd := train(t, d, learn.Logistic{Solver: learn.SolverSGD, Rate: 0.3, Steps: 5, L2: 1}, o)
	near(t, "weights", last(sgd), last(train(t, d, learn.Logistic{Rate: 0.3, Steps: 5, L2: 1}, o)), 1e-14)
}

func TestDefaultDescentReachesTheOptimum(t *testing.T) {
	d := gaussian(200, 2, 2)
	for i := range d.Len() {
		d.Row(i)[0], d.Row(i)[1] = 60+15*d.Row(i)[0], d.Row(i)[1]/100
	}
	for _, o := range []learn.Options{{}, {NoBias: true}, {Standardize: true}, {Init: learn.InitOnes}, {Degree: 3}} {
		for _, l2 := range []float64{0, 2} {
			loss := func(h *learn.History, step int) float64 { return h.Evaluate(h.Weights(step), d).Loss }
			for _, l := range [][3]learn.Learner{
				{learn.Linear{L2: l2, Solver: learn.SolverExact}, learn.Linear{L2: l2}, learn.Linear{L2: l2, Solver: learn.SolverSGD, Steps: 5000}},
				{learn.Logistic{L2: l2, Solver: learn.SolverNewton}, learn.Logistic{L2: l2}, learn.Logistic{L2: l2, Solver: learn.SolverSGD, Steps: 5000}},
			} {
				fromZero := o
				fromZero.Init = learn.InitZero
				goal, gd, sgd := train(t, d, l[0], fromZero), train(t, d, l[1], o), train(t, d, l[2], fromZero)
				if gd.Status != learn.Converged || !gd.OnZScores() || gd.Steps() < 30 {
					t.Errorf("%s, l2 %v, %+v: %v after %d steps", gd.Name, l2, o, gd.Status, gd.Steps())
				}
				best := []float64{loss(goal, goal.Steps())}
				near(t, "GD's loss", []float64{loss(gd, gd.Steps())}, best, 1e-10)
				if !gd.Rescaled && !o.NoBias && l2 == 0 { // a constant rate gets near only where the valley is wide
					near(t, "SGD's loss", []float64{loss(sgd, sgd.Steps())}, best, 0.03)
				}
				for step := range gd.Steps() {
					if loss(gd, step+1) > loss(gd, step)*(1+1e-10) {
						t.Fatalf("%s, l2 %v, %+v: the loss rises after step %d", gd.Name, l2, o, step)
					}
				}
			}
		}
	}
}

// The default run is the one that --standardize and the rate in its heading give.
func TestDefaultDescentIsAConstantRateOnZScores(t *testing.T) {
	for name, l := range map[string]learn.Linear{
		"line": {}, "noisy": {Loss: learn.CrossEntropy}, "separable": {Loss: learn.CrossEntropy}, "blobs": {Loss: learn.CrossEntropy},
		"sine": {Solver: learn.SolverSGD}, "xor": {Loss: learn.Hinge, Optimizer: learn.Adam{}},
	} {
		h := train(t, set(name), l, learn.Options{})
		rate, _ := h.Setting("rate")
		scale, _ := h.Setting("standardize")
		if h.Rescaled || !rate.Heading || scale.Word != "standardized" {
			t.Fatalf("%s: the settings are %+v", name, h.Settings)
		}
		l.Rate, l.Steps = rate.Number, h.Steps()
		near(t, name, last(h), last(train(t, set(name), l, learn.Options{Standardize: true})), 1e-12)
	}
}

func TestDescentNamesWhatElseItNeeded(t *testing.T) {
	for word, l := range map[string]learn.Linear{"whitened": {}, "accelerated": {L1: 0.02}} {
		h := train(t, set("line"), l, learn.Options{Degree: 7, Standardize: true})
		if !h.Rescaled || h.Status != learn.Converged || !slices.ContainsFunc(h.Settings, func(s learn.Setting) bool { return s.Word == word && s.Heading }) {
			t.Errorf("%v with the settings %+v, want %s", h.Status, h.Settings, word)
		}
	}
}

// At the lasso's optimum the gradient balances λ/N on each weight that is left, and is smaller on the others.
func TestLassoEndsAtItsOptimum(t *testing.T) {
	d := gaussian(200, 8, 0)
	floats.Scale(0.3, d.Y)
	for _, l := range []learn.Linear{{L1: 15}, {L1: 15, L2: 5}, {L1: 15, Rate: 0.0005, Sum: true, Steps: 3000}} {
		h := train(t, d, l, learn.Options{})
		w, zeros := last(h), 0
		for j, g := range h.FullGradient(w)[1:] {
			if w[j+1] != 0 {
				near(t, "slope", []float64{-g}, []float64{math.Copysign(15.0/200, w[j+1])}, 1e-7)
			} else if zeros++; math.Abs(g) > 15.0/200 {
				t.Errorf("%+v: weight %d is 0 under the gradient %v", l, j+1, g)
			}
		}
		if zeros == 0 || zeros == 8 {
			t.Errorf("%+v: %d weights are 0", l, zeros)
		}
	}
}

func TestAnEpochEndsWithTheRowsThatAreLeft(t *testing.T) {
	d := data(0, []float64{1, 1}, []float64{2, 5}, []float64{3, 2})
	h := train(t, d, learn.Linear{Solver: learn.SolverSGD, Order: learn.Cyclic, Batch: 2, Epochs: 2, Rate: 0.01, Sum: true}, learn.Options{})
	want := []float64{0, 0}
	for step, rows := range [][]int{{0, 1}, {2}, {0, 1}, {2}} {
		for _, row := range rows {
			floats.AddScaled(want, -0.01, h.RowGradient(h.Weights(step), row))
		}
		near(t, "weights", h.Weights(step+1), want, 1e-14)
	}
	if h.Steps() != 4 {
		t.Errorf("two epochs took %d steps", h.Steps())
	}
}

func TestPowersOfYearsAreCentred(t *testing.T) {
	years, centred := data(0, []float64{1990, 0}), data(0, []float64{-17, 0})
	for year := 1.0; year <= 34; year++ {
		years.X, centred.X = append(years.X, 1990+year), append(centred.X, year-17)
		years.Y = append(years.Y, 10*math.Sin(year/4))
	}
	centred.Y, years.Features[0] = years.Y, "year"
	for _, l := range []learn.Linear{{}, {Solver: learn.SolverExact}} {
		h, want := train(t, years, l, learn.Options{Degree: 6}), train(t, centred, l, learn.Options{Degree: 6})
		near(t, "weights", last(h), last(want), 0)
		replayed := must(learn.Replay(years, h.Model, last(h)))
		near(t, "loss", []float64{replayed.Evaluate(last(h), years).Loss}, []float64{want.Evaluate(last(want), centred).Loss}, 0)
		if term := h.Model.Terms(years.Features)[2]; term != "(year − 2007)²" {
			t.Errorf("the second term is %s", term)
		}
	}
	if centres := learn.Centres(years, learn.Options{Degree: 3}); centres != nil {
		t.Errorf("a cubic, which the file's units can hold, is centred on %v", centres)
	}
}

func TestLinearRegressionConvergesInAnyUnits(t *testing.T) {
	want := last(train(t, set("line"), learn.Linear{Solver: learn.SolverExact}, learn.Options{}))
	for _, unit := range [][2]float64{{1e-300, 1}, {1e300, 1}, {1, 1e-200}, {1e-9, 1e100}} {
		d := set("line")
		floats.Scale(unit[0], d.X)
		floats.Scale(unit[1], d.Y)
		h := train(t, d, learn.Linear{}, learn.Options{})
		if w := last(h); h.Status == learn.Converged {
			near(t, "weights", []float64{w[0] / unit[1], w[1] * unit[0] / unit[1]}, want, 1e-6)
		} else {
			t.Errorf("units %v: %v", unit, h.Status)
		}
	}
}

func TestDependentColumnsGetTheShortestSolution(t *testing.T) {
	for _, c := range []struct {
		d         *learn.Data
		want      []float64
		dependent []int
	}{
		// y = 1 + 5a + c, where b = 2a.
		{data(0, []float64{0, 0, 1, 2}, []float64{1, 2, 0, 6}, []float64{2, 4, 5, 16}, []float64{3, 6, 0, 16}), []float64{1, 1, 2, 1}, []int{1, 2}},
		// y = 10 + a, where b is always 3.
		{data(0, []float64{0, 3, 10}, []float64{1, 3, 11}, []float64{5, 3, 15}), []float64{1, 1, 3}, []int{0, 2}},
		// One row: the weights are a multiple of it.
		{data(0, []float64{2, 4, 10, 121}), []float64{1, 2, 4, 10}, []int{0, 1, 2, 3}},
	} {
		for _, solver := range []learn.Solver{learn.SolverExact, learn.SolverGD} {
			h := train(t, c.d, learn.Linear{Solver: solver}, learn.Options{})
			if solver == learn.SolverExact {
				near(t, "weights", last(h), c.want, 1e-6)
			}
			near(t, "loss", []float64{h.Evaluate(last(h), c.d).Loss}, []float64{0}, 1e-10)
			near(t, "optimum", must(h.Optimum()), c.want, 1e-12)
			if !slices.Equal(h.Dependent, c.dependent) {
				t.Errorf("dependent columns %v, want %v", h.Dependent, c.dependent)
			}
		}
	}
}

func TestTooLargeARate(t *testing.T) {
	for _, solver := range []learn.Solver{learn.SolverGD, learn.SolverSGD} {
		h := train(t, set("line"), learn.Linear{Solver: solver, Rate: 1}, learn.Options{})
		if loss := h.Evaluate(last(h), h.Data).Loss; h.Status != learn.Diverged || math.IsInf(loss, 0) || !(loss > 1e290) {
			t.Errorf("solver %d: %v with the loss %v", solver, h.Status, loss)
		}
		for rate, rose := range map[float64]bool{0.01: false, 100: true} {
			if h := train(t, set("noisy"), learn.Logistic{Solver: solver, Rate: rate}, learn.Options{}); h.LossRose != rose {
				t.Errorf("solver %d at the rate %v: LossRose is %v", solver, rate, h.LossRose)
			}
		}
	}
}

func TestGivenStepsAreAllTaken(t *testing.T) {
	for _, l := range []learn.Learner{learn.Linear{Steps: 400}, learn.Logistic{Steps: 400, Solver: learn.SolverNewton}} {
		if h := train(t, set("noisy"), l, learn.Options{}); h.Steps() != 400 || h.Status != learn.Converged {
			t.Errorf("%s: %v after %d steps", h.Name, h.Status, h.Steps())
		}
	}
	if h := train(t, gaussian(2500, 1, 0), learn.Linear{Solver: learn.SolverSGD, Batch: 2}, learn.Options{}); h.Steps() != 1250 {
		t.Errorf("SGD took %d steps for one pass", h.Steps())
	}
}

func TestNoOptimum(t *testing.T) {
	for name, want := range map[string]bool{"separable": true, "noisy": false, "middle": true} {
		if h := train(t, set(name), learn.Logistic{}, learn.Options{}); h.NoOptimum != want {
			t.Errorf("%s: NoOptimum is %v", name, h.NoOptimum)
		}
	}
}

func TestRowGradientIsWhatSGDDescends(t *testing.T) {
	h := train(t, set("noisy"), learn.Logistic{Solver: learn.SolverSGD, Rate: 0.1, L2: 30, Steps: 20}, learn.Options{})
	for step := 1; step <= h.Steps(); step++ {
		want := slices.Clone(h.Weights(step - 1))
		for i, g := range h.RowGradient(want, h.Row(step)) {
			want[i] -= 0.1 * g
		}
		near(t, "weights", h.Weights(step), want, 1e-12)
	}
}

func TestAStartFarOut(t *testing.T) {
	d, far := set("noisy"), learn.Options{Weights: []float64{100, 30, 30}}
	if h := train(t, d, learn.Logistic{}, far); h.Status != learn.Converged {
		t.Errorf("descent ends %v", h.Status)
	}
	if h := train(t, d, learn.Logistic{Loss: learn.SquaredSigmoid}, far); h.Status != learn.Limit || !h.Stuck {
		t.Errorf("on the squared loss's plateau the run is %v, and Stuck is %v", h.Status, h.Stuck)
	}
}

// Long SGD keeps few of its weights, and wide descent only coordinates in the rows' span.
func TestCompactHistoriesGiveEveryStep(t *testing.T) {
	for _, o := range []learn.Options{{}, {Standardize: true, NoBias: true}} {
		for _, l := range []learn.Logistic{{}, {Rate: 0.1}, {L2: 2}, {L1: 2, Rate: 0.1}} {
			l.Solver, l.Steps = learn.SolverSGD, 100
			short := train(t, set("blobs"), l, o)
			l.Steps = 5000
			long := train(t, set("blobs"), l, o)
			for step := range 101 {
				near(t, "SGD", long.Weights(step), short.Weights(step), 0)
			}
		}
		d := gaussian(12, 70, 3)
		h := train(t, d, learn.Logistic{Steps: 20}, o)
		rate, _ := h.Setting("rate")
		o.Standardize = true
		whole := train(t, d, learn.Logistic{Steps: 20, Rate: rate.Number}, o)
		for step := range 21 {
			near(t, "wide descent", h.Weights(step), whole.Weights(step), 1e-12)
		}
	}
}
