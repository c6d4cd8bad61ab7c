package learn_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/learn"
)

func TestSVMOfOneClassIsItsBias(t *testing.T) {
	for class, bias := range []float64{-1, 1} {
		d := &learn.Data{Features: []string{"x"}, Classes: []string{"a", "b"}, X: []float64{1, 2}, Y: []float64{float64(class), float64(class)}}
		h, err := learn.Train(t.Context(), d, learn.SVM{}, learn.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if optimal(t, h, 1); !slices.Equal(last(h), []float64{bias, 0}) {
			t.Errorf("rows of class %d give the weights %v", class, last(h))
		}
	}
}

// optimal fails unless the run's end meets the Karush–Kuhn–Tucker conditions, which prove it the optimum.
func optimal(t failer, h *learn.History, cost float64) {
	t.Helper()
	d, w, alpha := h.Data, last(h), h.Alpha(h.Steps())
	if h.Status != learn.Converged {
		t.Fatalf("%v after %d steps, with %+v", h.Status, h.Steps(), h.Settings)
	}
	sum, size := make([]float64, len(w)), make([]float64, len(w))
	for i, a := range alpha {
		y := 2*d.Y[i] - 1
		for j, v := range h.Model.Expand(nil, d.Row(i)) {
			sum[j], size[j] = sum[j]+a*y*v, size[j]+a*math.Abs(v)
		}
		if over := y*scoresAt(h, w, i)[0] - 1; a < 0 || a > cost || a > 0 && over > 1e-5 || a < cost && over < -1e-5 {
			t.Fatalf("row %d has α = %v and y·s − 1 = %v, with %+v", i, a, over, h.Settings)
		}
	}
	for j := range w {
		if want := w[j] * float64(min(j, 1)); math.Abs(sum[j]-want) > 1e-6*(1+size[j]) && (j > 0 || !h.NoBias) {
			t.Fatalf("Σαyx is %v, and w is %v, with %+v", sum, w, h.Settings)
		}
	}
}

func TestSVMEndsAtTheOptimum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Small whole numbers give repeated rows, ties and rows of both classes at one point.
		rows, cols := rapid.IntRange(2, 30).Draw(t, "rows"), rapid.IntRange(1, 4).Draw(t, "cols")
		d := &learn.Data{Features: make([]string, cols), Classes: make([]string, 2)}
		for i := range rows {
			d.Y = append(d.Y, float64(i%2))
			for range cols {
				d.X = append(d.X, float64(rapid.IntRange(-3, 3).Draw(t, "x")+i%2))
			}
		}
		cost := rapid.SampledFrom([]float64{0.01, 1, 30, math.Inf(1)}).Draw(t, "cost")
		h, err := learn.Train(t.Context(), d, learn.SVM{Cost: cost}, learn.Options{NoBias: rapid.Bool().Draw(t, "no bias")})
		if err == nil {
			optimal(t, h, cost)
		} else if !errors.Is(err, learn.ErrNotSeparable) || cost < 100 {
			t.Fatal(err)
		}
	})
}

func TestSVMOnBadlyScaledRowsTakesInteriorPoints(t *testing.T) {
	for name, cost := range map[string]float64{"noisy": 1, "notes": math.Inf(1)} {
		d := set(name)
		for i := range d.Len() {
			d.Row(i)[0] = 5e4 + 1e4*d.Row(i)[0]
		}
		h := train(t, d, learn.SVM{Cost: cost}, learn.Options{})
		if solver, _ := h.Setting("solver"); solver.Word != "interior point" || !solver.Heading {
			t.Errorf("%s: the solver is %+v", name, solver)
		}
		optimal(t, h, cost)
		if h = train(t, d, learn.SVM{Cost: cost, Steps: 50}, learn.Options{}); !h.Dual || h.Status != learn.Limit {
			t.Errorf("%s: given steps, the run is %v with %+v", name, h.Status, h.Settings)
		}
	}
}

func TestSVMOnLongRows(t *testing.T) {
	d := gaussian(150, 100, 2)
	copy(d.Y, []float64{1, 0, 1, 0, 1, 0})
	h := train(t, d, learn.SVM{}, learn.Options{})
	if optimal(t, h, 1); !h.Dual {
		t.Errorf("SMO gave up: %+v", h.Settings)
	}
}

func TestLiHangsSVM(t *testing.T) {
	h := train(t, threePoints(), learn.SVM{Cost: math.Inf(1)}, learn.Options{})
	near(t, "weights", last(h), []float64{-2, 0.5, 0.5}, 1e-12)
	near(t, "α", h.Alpha(h.Steps()), []float64{0.25, 0, 0.25}, 1e-12)
	near(t, "margin", []float64{h.GeometricMargin(last(h))}, []float64{math.Sqrt2}, 1e-12)
	if support := h.Support(h.Steps()); !slices.Equal(support, []int{0, 2}) {
		t.Errorf("the support vectors are %v", support)
	}
}

func TestDualWeightsAreSumsOfRowsAtEveryStep(t *testing.T) {
	for changed, l := range map[int]learn.Learner{2: learn.SVM{}, 1: learn.DualPerceptron{Rate: 0.5, Steps: 100}} {
		h := train(t, set("noisy"), l, learn.Options{})
		for step := 1; step <= h.Steps(); step++ {
			sum := make([]float64, 2)
			for i, a := range h.Alpha(step) {
				floats.AddScaled(sum, a*(2*h.Data.Y[i]-1), h.Data.Row(i))
			}
			near(t, h.Name, h.Weights(step)[1:], sum, 1e-10)
			if rows := h.AlphaRows(step); len(rows) != changed || h.Explain(step).Terms == nil {
				t.Fatalf("%s changed the rows %v at step %d", h.Name, rows, step)
			}
		}
	}
	h := train(t, threePoints(), learn.DualPerceptron{}, learn.Options{})
	near(t, "Li Hang's α and Gram matrix", slices.Concat(h.Alpha(7), h.Gram(1)), []float64{2, 0, 5, 21, 25, 7}, 0)
}

func TestSubgradientsNearTheSVM(t *testing.T) {
	d := set("noisy")
	best := train(t, d, learn.SVM{}, learn.Options{})
	for _, solver := range []learn.Solver{learn.SolverGD, learn.SolverSGD} {
		h := train(t, d, learn.SVM{Descent: &learn.Linear{Solver: solver}}, learn.Options{})
		near(t, "objective", []float64{h.Evaluate(last(h), d).Loss / best.Evaluate(last(best), d).Loss}, []float64{1}, 0.05)
	}
}

func TestAPerceptronsEpochsArePasses(t *testing.T) {
	// Li Hang's run corrects rows 1 and 3 in its first pass, and row 3 in its second.
	if h := train(t, threePoints(), learn.Perceptron{Epochs: 2}, learn.Options{}); h.Steps() != 3 || h.Status != learn.Limit {
		t.Errorf("%v after %d steps", h.Status, h.Steps())
	}
}
