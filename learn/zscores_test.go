package learn_test

import (
	"context"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/learn"
)

// unitSlope takes one step, to a weight of 1 on the only feature's z-score.
type unitSlope struct{}

func (unitSlope) Learn(_ context.Context, p *learn.Problem, r *learn.Recorder) (learn.Status, error) {
	w, err := r.Start(learn.Plan{OnZScores: true})
	if err != nil {
		return 0, err
	}
	w[1] = 1
	if mean, deviation := p.ZScores(); mean != nil {
		w[0], w[1] = -mean[0]/deviation[0], 1/deviation[0]
	}
	r.Record(w, -1, 0)
	return learn.Converged, nil
}

func TestAnOwnLearnerCanWorkOnZScores(t *testing.T) {
	d := &learn.Data{Features: []string{"x"}, X: []float64{6, 14}, Y: []float64{-1, 1}}
	for _, standardize := range []bool{false, true} {
		h, err := learn.Train(t.Context(), d, unitSlope{}, learn.Options{Standardize: standardize})
		if err != nil {
			t.Fatal(err)
		}
		if w := h.Weights(1); !floats.Equal(w, []float64{-2.5, 0.25}) || !floats.Equal(h.ToTrained(w), []float64{0, 1}) {
			t.Errorf("standardize %t: the weights are %v, and on z-scores %v", standardize, w, h.ToTrained(w))
		}
	}
}
