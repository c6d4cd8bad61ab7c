package learn

import (
	"math"
	"strings"
)

// Answer is what some weights say about a new point.
type Answer struct {
	Prediction
	Value       float64 // of a regression, or NaN
	Probability float64 // of the predicted class under a Probabilistic model, or NaN
}

// Predict returns the answer of the weights w at a point, which has a number
// for each feature in the file's units.
func (h *History) Predict(w, point []float64) (Answer, error) {
	m, features := h.Model, h.Data.Features
	if len(point) != len(features) {
		names := strings.Join(features[:min(len(features), 12)], ", ") + [...]string{"", ", ..."}[btoi(len(features) > 12)]
		return Answer{}, refuse("predict", "needs a number for each feature (%s): %d, not %d", names, len(features), len(point))
	}
	scores := m.Scores(nil, w, m.Expand(nil, point))
	if firstNotFinite(scores) >= 0 {
		return Answer{}, refuse("predict", "gives a score that overflows; choose a point nearer the rows")
	}
	a := Answer{m.Decide(scores), math.NaN(), math.NaN()}
	if m.Rule == Value {
		a.Value = scores[0]
	} else if m.Probabilistic() {
		a.Probability = m.Probability(scores, a.Class)
	}
	return a, nil
}
