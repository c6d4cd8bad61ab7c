package learn_test

import (
	"math"
	"slices"
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
)

func TestLastOnlyEndsAsTheWholeRunDoes(t *testing.T) {
	d, _ := demo.Make("blobs", demo.Options{Classes: 2, Noise: new(2.0)})
	for _, l := range []learn.Learner{
		learn.Perceptron{Steps: 50}, learn.Pocket{}, learn.Logistic{}, learn.Linear{Solver: learn.SolverSGD}, learn.OneVsAll{Base: learn.Pocket{}}, learn.Linear{Rate: 99},
	} {
		whole, err := learn.Train(t.Context(), d, l, learn.Options{Init: learn.InitOnes})
		if err != nil {
			t.Fatal(err)
		}
		h, err := learn.Train(t.Context(), d, l, learn.Options{Init: learn.InitOnes, LastOnly: true})
		if err != nil {
			t.Fatal(err)
		}
		last := whole.Steps()
		if h.Steps() != last || h.Status != whole.Status || h.Explains() || !slices.Equal(h.Weights(0), whole.Weights(0)) ||
			!slices.Equal(h.Weights(last), whole.Weights(last)) || !slices.Equal(h.Result(last), whole.Result(last)) {
			t.Errorf("%T ends with %v after %d steps, want %v after %d", l, h.Result(h.Steps()), h.Steps(), whole.Result(last), last)
		}
	}
}

func TestBiasOnlyPredictsTheMean(t *testing.T) {
	d := &learn.Data{Features: []string{"x"}, X: []float64{1, 2, 3, 4}, Y: []float64{0, 1, 1, 1}}
	classes := *d
	classes.Classes = []string{"no", "yes"}
	for i, c := range []struct {
		d    *learn.Data
		l    learn.Learner
		want float64
	}{
		{d, learn.Linear{Solver: learn.SolverExact, L2: 5}, 0.75}, {d, learn.Linear{}, 0.75}, {d, learn.Linear{Rate: 0.5}, 0.75},
		{&classes, learn.Logistic{}, math.Log(3)}, {&classes, learn.Logistic{Solver: learn.SolverNewton}, math.Log(3)}, {&classes, learn.Pocket{}, 1},
	} {
		for _, standardize := range []bool{false, true} {
			h, err := learn.Train(t.Context(), c.d, c.l, learn.Options{Degree: learn.BiasOnly, Standardize: standardize})
			if err != nil {
				t.Fatal(err)
			}
			if w := h.Result(h.Steps()); len(w) != 1 || math.Abs(w[0]-c.want) > 1e-6 || len(h.Model.Terms(d.Features)) != 1 {
				t.Errorf("case %d: the weights are %v, want %v", i, w, c.want)
			}
		}
	}
}
