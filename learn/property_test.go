package learn_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/learn"
)

func anySolver(t *rapid.T) learn.Learner {
	pick := func(name string, values ...float64) float64 { return rapid.SampledFrom(values).Draw(t, name) }
	descent := learn.Linear{
		Solver: learn.Solver(pick("solver", 0, 1)), Rate: pick("rate", 0, 0, 0.1, 1e9), Steps: int(pick("steps", 0, 7, 30, learn.NoSteps)),
		Optimizer: rapid.SampledFrom([]learn.Optimizer{nil, nil, nil, learn.Momentum{}, learn.Momentum{Nesterov: true}, learn.AdaGrad{}, learn.RMSProp{}, learn.Adam{}}).Draw(t, "optimizer"),
	}
	if descent.Sum = descent.Rate > 0 && rapid.Bool().Draw(t, "sum"); descent.Solver == learn.SolverSGD {
		descent.Batch = int(pick("batch", 0, 3, 100))
	}
	switch cost := pick("cost", 0, 1e-9, 1e9, 1e300); pick("kind", 0, 0, 0, 1, 2, 3) {
	case 1:
		return learn.SVM{Cost: cost * pick("hard", 1, 1e300), Steps: descent.Steps}
	case 2:
		return learn.SVM{Cost: cost, Descent: &descent}
	case 3:
		return learn.DualPerceptron{Rate: descent.Rate, Epochs: 3}
	}
	if descent.L2 = pick("l2", 0, 0, 1, 1e200); descent.Optimizer == nil {
		descent.L1 = pick("l1", 0, 0, 1, 1e200)
	}
	descent.Loss = rapid.SampledFrom(learn.Losses()).Draw(t, "loss")
	return descent
}

// Whatever the settings and units, a run is refused or has finite steps, and says what it did in formulas that can be set.
func TestEveryRunIsFiniteAndDescribed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := gaussian(rapid.IntRange(3, 12).Draw(t, "rows"), rapid.SampledFrom([]int{1, 2, 3, 70}).Draw(t, "features"), rapid.SampledFrom([]int{2, 2, 2, 3}).Draw(t, "classes"))
		unit := rapid.SampledFrom([]float64{1, 1, 1, 0, 1e-200, 1e-8, 1e8, 1e200}).Draw(t, "unit")
		for i := range d.Len() {
			d.Row(i)[0] *= unit
		}
		l := anySolver(t)
		if len(d.Classes) > 2 {
			l = learn.OneVsOne{Base: l}
		}
		o := learn.Options{Degree: rapid.SampledFrom([]int{1, 1, learn.BiasOnly}).Draw(t, "degree"), Standardize: rapid.Bool().Draw(t, "standardize")}
		o.NoBias = o.Degree == 1 && rapid.Bool().Draw(t, "no bias")
		h, err := learn.Train(t.Context(), d, l, o)
		if err != nil {
			if !errors.Is(err, learn.ErrNotSeparable) && unit < 1e100 && learn.Check(l, o) == nil {
				t.Fatal(err)
			}
			return
		}
		formulas := slices.Concat(h.Rule, []string{h.Trigger, h.Model.DescribeLoss().Formula})
		for _, step := range []int{0, min(1, h.Steps()), h.Steps() / 2, h.Steps()} {
			numbers := slices.Clone(h.Weights(step))
			if h.Model.Loss != nil {
				numbers = append(numbers, h.Evaluate(numbers, d).Loss)
			}
			if slices.ContainsFunc(numbers, func(v float64) bool { return math.IsNaN(v - v) }) {
				t.Fatalf("step %d of %+v has the weights and loss %v", step, l, numbers)
			}
			h.Support(step)
			if e := h.Explain(step); e != nil {
				formulas = append(formulas, e.Moves[0].Formula)
				for _, term := range e.Terms {
					formulas = append(formulas, term.Symbol, term.Formula)
				}
			}
		}
		for _, formula := range formulas {
			if _, err := tex.Parse(formula); err != nil {
				t.Fatal(err)
			}
		}
	})
}
