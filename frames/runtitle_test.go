package frames

import (
	"slices"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn"
)

func TestRunsAreTitledByWhatSetsThemApart(t *testing.T) {
	d := set("noisy")
	run := func(l learn.Learner, o learn.Options) Run {
		return Run{History: must(learn.Train(t.Context(), d, l, o))}
	}
	plain := learn.Options{}
	descent := func(l learn.Logistic) Run { l.Steps = 3; return run(l, plain) }
	pla, random := learn.Perceptron{Steps: 3}, learn.Perceptron{Steps: 3, Order: learn.Random}
	for want, runs := range map[string][]Run{
		"λ = 0|λ = 1|λ = 10⁻⁸":           {descent(learn.Logistic{}), descent(learn.Logistic{L2: 1}), descent(learn.Logistic{L2: 1e-8})},
		"GD|Adam":                        {descent(learn.Logistic{Rate: 0.1}), descent(learn.Logistic{Rate: 0.1, Optimizer: learn.Adam{}})},
		"GD|SGD":                         {descent(learn.Logistic{Rate: 0.1}), descent(learn.Logistic{Rate: 0.1, Solver: learn.SolverSGD})},
		"GD, η = 0.001|SGD, η = 0.1":     {descent(learn.Logistic{Rate: 0.001}), descent(learn.Logistic{Rate: 0.1, Solver: learn.SolverSGD})},
		"Perceptron|Logistic regression": {run(pla, plain), descent(learn.Logistic{})},
		"Perceptron|Perceptron, no bias": {run(pla, plain), run(pla, learn.Options{NoBias: true})},
		"degree 1|degree 3":              {run(pla, plain), run(pla, learn.Options{Degree: 3})},
		"seed 1|seed 2":                  {run(random, learn.Options{Seed: 1}), run(random, learn.Options{Seed: 2})},
		"Perceptron (1)|Perceptron (2)":  {run(pla, plain), run(learn.Perceptron{Steps: 5}, plain)},
		"Logistic regression|Linear classifier, hinge loss": {descent(learn.Logistic{Rate: 0.1}), descent(learn.Logistic{Rate: 0.1, Loss: learn.Hinge})},
		"from $5 to $10, x₁|Perceptron":                     {{`from $5 to $10, $x_1$`, run(pla, plain).History}, run(pla, plain)},
		"感知机|逻辑回归，随机梯度下降，η = 0.1|我的":                        {run(pla, plain), descent(learn.Logistic{Rate: 0.1, Solver: learn.SolverSGD}), {"我的", run(learn.Pocket{Steps: 3}, plain).History}},
	} {
		if got := must(Titles(runs, Options{})); !slices.Equal(got, strings.Split(want, "|")) {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}
