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
	w, err := r.Start(learn.Plan{Name: "Margin perceptron", Steps: 1000})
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
