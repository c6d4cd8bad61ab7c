package learn_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/plaanim/plaanim/learn"
)

func threePoints() *learn.Data {
	return &learn.Data{
		Features: []string{"x1", "x2"},
		X:        []float64{3, 3, 4, 3, 1, 1},
		Y:        []float64{1, 1, 0},
		Classes:  []string{"no", "yes"},
	}
}

func ExampleTrain() {
	h, err := learn.Train(context.Background(), threePoints(), learn.Perceptron{}, learn.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(h.Status, "after", h.Steps(), "updates at", h.Weights(h.Steps()))
	// Output: converged after 7 updates at [-3 1 1]
}

func ExampleProve() {
	ctx := context.Background()
	h, err := learn.Train(ctx, threePoints(), learn.Perceptron{}, learn.Options{})
	if err != nil {
		log.Fatal(err)
	}
	proof, err := learn.Prove(ctx, h)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("R = %.3f, ρ = %.3f: at most %.0f updates\n", proof.Radius, proof.Margin, proof.Bound)
	// Output: R = 5.099, ρ = 0.471: at most 117 updates
}

// marginPerceptron also corrects rows that are right, but too close to the boundary.
type marginPerceptron struct{ margin float64 }

func (l marginPerceptron) Learn(_ context.Context, p *learn.Problem, r *learn.Recorder) (learn.Status, error) {
	if p.Classes() != 2 {
		return 0, learn.ErrManyClasses
	}
	w, err := r.Start(learn.Plan{
		Name: "Margin perceptron", Steps: 1000, Margin: l.margin,
		Settings: []learn.Setting{{Option: "margin", Symbol: `\gamma`, Number: l.margin, Heading: true}},
		Trigger:  `y\,s < \gamma`,
		Explain:  func(_ *learn.History, e *learn.Explanation) { e.Label(`+ y\,\mathbf{x}`) },
	})
	if err != nil {
		return 0, err
	}
	for i, clean := 0, 0; clean < p.Len(); i = (i + 1) % p.Len() {
		if clean++; p.Target(i)*p.Score(w, i) < l.margin {
			clean = 0
			p.Add(w, p.Target(i), i)
			if !r.Record(w, i, math.NaN()) {
				return learn.Limit, nil
			}
		}
	}
	return learn.Converged, nil
}

func ExampleLearner() {
	d := threePoints()
	h, err := learn.Train(context.Background(), d, marginPerceptron{margin: 2}, learn.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(h.Name, h.Status, "with", h.Errors(h.Weights(h.Steps()), d), "errors")
	// Output: Margin perceptron converged with 0 errors
}

// huber is squared near the target and linear beyond 1, so that outliers pull less.
type huber struct{}

func (huber) Describe() learn.LossInfo {
	return learn.LossInfo{Name: "huber", Formula: `H(s - y)`, Slope: `H'(s - y)`, Curvature: 1, Regression: true}
}

func (huber) Slopes(scores, y []float64) (sum float64) {
	for i, s := range scores {
		scores[i] = max(-1, min(1, s-y[i]))
		sum += scores[i] * (s - y[i] - scores[i]/2)
	}
	return sum
}

func ExampleLoss() {
	d := &learn.Data{Features: []string{"x"}, X: []float64{-2, -1, 0, 1, 2}, Y: []float64{-4, -2, 100, 2, 4}}
	for _, loss := range []learn.Loss{learn.Squared, huber{}} {
		h, err := learn.Train(context.Background(), d, learn.Linear{Loss: loss}, learn.Options{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s %.2f\n", loss.Describe().Name, h.Weights(h.Steps()))
	}
	// Output:
	// squared [20.00 2.00]
	// huber [0.25 2.00]
}

// signDescent steps by the sign of each entry of the gradient.
type signDescent struct{}

func (signDescent) Describe() learn.OptimizerInfo {
	return learn.OptimizerInfo{Name: "signSGD", Direction: `\mathrm{sign}(\mathbf{g})`, Rate: 0.01}
}

func (signDescent) Direction(g []float64, _ [][]float64, _ int) {
	for i := range g {
		g[i] = math.Copysign(1, g[i])
	}
}

func ExampleOptimizer() {
	h, err := learn.Train(context.Background(), threePoints(), learn.Logistic{Optimizer: signDescent{}, Rate: 0.5}, learn.Options{})
	if err != nil {
		log.Fatal(err)
	}
	move := h.Explain(1).Moves[0]
	fmt.Println(move.Before, move.Formula, "=", move.After)
	// Output: [0 0 0] - \eta\,\mathrm{sign}(\mathbf{g}) = [0.5 0.5 0.5]
}
