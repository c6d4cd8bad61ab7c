package experiment_test

import (
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
	"github.com/plaanim/plaanim/learn/experiment"
)

func BenchmarkRun(b *testing.B) {
	newton := func(l2 float64) learn.Learner { return learn.Logistic{Solver: learn.SolverNewton, L2: l2} }
	values, folds := []float64{1e-3, 1e-2, 0.1, 1, 10, 100}, experiment.Validation{Folds: 5}
	for name, e := range map[string]experiment.Experiment{
		"pocket": {Sample: sample(b, "noisy", demo.Options{Rows: 500}, 500), Learner: learn.Pocket{Steps: 100}, Repeat: 2000},
		"sine":   {Draw: experiment.Redraw(newSet(b, "sine", demo.Options{}), 1, 0), Learner: exact, Options: learn.Options{Degree: 3}, Repeat: 2000},
		"ridge":  {Sample: experiment.Sample{Data: large(100_000, 1, false)}, Sweep: penalties(ridge, learn.Options{}, values...), Validation: folds},
		"newton": {Sample: experiment.Sample{Data: large(100_000, 2, true)}, Sweep: penalties(newton, learn.Options{}, values...), Validation: folds},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				run(b, e)
			}
		})
	}
}
