package learn_test

import (
	"testing"

	"github.com/plaanim/plaanim/learn"
)

func BenchmarkTrain(b *testing.B) {
	for _, c := range []struct {
		name    string
		classes int
		learner learn.Learner
	}{
		{"perceptron", 2, learn.Perceptron{Steps: 100_000}},
		{"sgd", 2, learn.Logistic{Solver: learn.SolverSGD, Rate: 0.01, Steps: 500_000}},
		{"pocket", 2, learn.Pocket{Steps: 100}},
		{"logistic", 2, learn.Logistic{Rate: 0.1, Steps: 100}},
		{"softmax", 4, learn.Logistic{Rate: 0.1, Steps: 100}},
		{"exact", 0, learn.Linear{Solver: learn.SolverExact}},
		{"newton", 2, learn.Logistic{Solver: learn.SolverNewton}},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := gaussian(100_000, 20, c.classes)
			for b.Loop() {
				train(b, d, c.learner, learn.Options{})
			}
		})
	}
}

func BenchmarkEvaluate(b *testing.B) {
	base := learn.Logistic{Rate: 0.1, Steps: 10}
	for _, c := range []struct {
		name            string
		classes, degree int
		learner         learn.Learner
	}{
		{"sign", 2, 1, base}, {"degree6", 2, 6, base}, {"softmax", 4, 1, base},
		{"hard", 4, 1, learn.OneVsAll{Base: base, Hard: true}}, {"vote", 4, 1, learn.OneVsOne{Base: base}},
	} {
		d := gaussian(100_000, 2, c.classes)
		h := train(b, d, c.learner, learn.Options{Degree: c.degree})
		b.Run(c.name+"/errors", func(b *testing.B) {
			for b.Loop() {
				h.Errors(last(h), d)
			}
		})
		b.Run(c.name+"/loss", func(b *testing.B) {
			for b.Loop() {
				h.Evaluate(last(h), d)
			}
		})
	}
}

func BenchmarkProve(b *testing.B) {
	for _, name := range []string{"overlapping", "separable"} {
		d := gaussian(100_000, 20, 2)
		for i := 0; i < d.Len() && name == "separable"; i++ {
			if d.Y[i] = 0; d.Row(i)[0] > d.Row(i)[1] {
				d.Y[i] = 1
			}
		}
		h := train(b, d, learn.Perceptron{Steps: 1}, learn.Options{})
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(learn.Prove(b.Context(), h))
			}
		})
	}
}
