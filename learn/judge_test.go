package learn

import "testing"

func TestHeldOutRowsOnTheBoundaryAreJudgedByTheirPrediction(t *testing.T) {
	onBoundary := func() *Data {
		return &Data{Features: []string{"x"}, X: []float64{1, 1}, Y: []float64{0, 1}, Classes: []string{"no", "yes"}}
	}
	h, err := Train(t.Context(), onBoundary(), Perceptron{Steps: 1}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	w := []float64{-1, 1}
	if training, heldOut := h.Errors(w, h.Data), h.Evaluate(w, onBoundary()).Errors; training != 2 || heldOut != 1 {
		t.Errorf("%d training errors and %d held out, want 2 and 1", training, heldOut)
	}
	if got := h.Errors([]float64{0, 0}, onBoundary()); got != 2 {
		t.Errorf("weights that decide nothing get %d held-out rows wrong, want both", got)
	}
}
