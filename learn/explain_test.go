package learn_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/learn"
)

func term(e *learn.Explanation, symbol string) []float64 {
	return e.Terms[slices.IndexFunc(e.Terms, func(t learn.Term) bool { return t.Symbol == symbol })].Value
}

func TestExplanationsAddUp(t *testing.T) {
	type explanation = *learn.Explanation
	g, v := func(e explanation, j int) float64 { return term(e, `\mathbf{g}`)[j] }, func(e explanation, j int) float64 { return term(e, `\mathbf{v}`)[j] }
	for _, c := range []struct {
		optimizer learn.Optimizer
		direction func(e explanation, j int) float64
	}{
		{nil, g},
		{learn.Momentum{}, v},
		{learn.Momentum{Nesterov: true, Mu: new(0.5)}, func(e explanation, j int) float64 { return g(e, j) + 0.5*v(e, j) }},
		{learn.AdaGrad{}, func(e explanation, j int) float64 { return g(e, j) / (math.Sqrt(v(e, j)) + 1e-10) }},
		{learn.RMSProp{}, func(e explanation, j int) float64 { return g(e, j) / (math.Sqrt(v(e, j)) + 1e-8) }},
		{learn.Adam{}, func(e explanation, j int) float64 {
			t := float64(e.Step)
			return term(e, `\mathbf{m}`)[j] / (1 - math.Pow(0.9, t)) / (math.Sqrt(v(e, j)/(1-math.Pow(0.999, t))) + 1e-8)
		}},
		{signDescent{}, func(e explanation, j int) float64 { return math.Copysign(1, g(e, j)) }},
	} {
		for _, l := range []learn.Logistic{{}, {Solver: learn.SolverSGD}, {Solver: learn.SolverSGD, Batch: 7, Loss: huber{}}} {
			for _, o := range []learn.Options{{}, {Standardize: true}} {
				l.Rate, l.Steps, l.L2, l.Optimizer = 0.1, 5, 2, c.optimizer
				h := train(t, set("noisy"), l, o)
				for step := 1; step <= 5; step++ {
					e := h.Explain(step)
					want := slices.Clone(e.Before)
					for j := range want {
						want[j] -= term(e, `\eta`)[0] * c.direction(e, j)
					}
					near(t, e.Moves[0].Formula, h.FromTrained(want), h.Weights(step), 1e-12)
					if e.Row >= 0 {
						near(t, "w·x", []float64{floats.Dot(e.Before, e.X)}, e.Scores, 1e-12)
					}
				}
			}
		}
	}
}

func TestThePerceptronExplainsItself(t *testing.T) {
	h := train(t, threePoints(), learn.Perceptron{}, learn.Options{})
	first, second := h.Explain(1), h.Explain(2)
	if first.Verdict != learn.OnBoundary || second.Verdict != learn.WrongSign || second.Moves[0].Formula != `+ y\,\mathbf{x}` || !h.Provable() {
		t.Errorf("got %+v and %+v", first, second)
	}
	near(t, "change", second.Moves[0].Change, []float64{-1, -1, -1}, 0)
	h = train(t, set("blobs"), learn.Perceptron{Rate: 0.5}, learn.Options{})
	for step := 1; step <= h.Steps(); step++ {
		e := h.Explain(step)
		if len(e.Moves) != 2 || e.Verdict != learn.WrongClass {
			t.Fatalf("step %d: %+v", step, e)
		}
		for _, m := range e.Moves {
			near(t, m.Formula, floats.AddTo(make([]float64, 3), m.Before, m.Change), m.After, 1e-12)
		}
	}
}

func TestAnUpdateInsideAMarginIsNoMistake(t *testing.T) {
	h := train(t, threePoints(), marginPerceptron{margin: 2}, learn.Options{})
	right := 0
	for step := 1; step <= h.Steps(); step++ {
		if h.Explain(step).Verdict == learn.Right {
			right++
		}
	}
	if _, err := learn.Prove(t.Context(), h); right == 0 || err == nil {
		t.Errorf("%d updates on rows that were right, and Prove says %v", right, err)
	}
}
