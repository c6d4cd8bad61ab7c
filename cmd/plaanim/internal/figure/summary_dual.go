package figure

import (
	"math"
	"strconv"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/internal/scalar"
	"github.com/plaanim/plaanim/learn"
)

// jsonDual is what the summary says of an SVM or a dual perceptron.
type jsonDual struct {
	Support []int     `json:"support,omitzero"`
	Alpha   []float64 `json:"alpha,omitempty"`
}

func newJSONDual(h *learn.History) (j jsonDual) {
	if h.Margin == 0 {
		return jsonDual{Alpha: h.Alpha(h.Steps())}
	}
	j.Support = h.Support(h.Steps())
	for i, row := range j.Support {
		j.Support[i] = h.Data.Number(row)
	}
	return j
}

// streetMargin returns an SVM's 1/‖w‖, or NaN.
func streetMargin(h *learn.History) float64 {
	if h.Model.Rule != learn.Sign {
		return math.NaN()
	}
	return h.GeometricMargin(h.Result(h.Steps()))
}

func (s *summary) dual(h *learn.History) {
	j := newJSONDual(h)
	var items []string
	for _, row := range j.Support {
		items = append(items, strconv.Itoa(row))
	}
	for _, alpha := range j.Alpha {
		items = append(items, rounded(alpha))
	}
	switch margin := streetMargin(h); {
	case j.Alpha != nil:
		s.line("Alpha", "%s", abridge(items))
	case scalar.Finite(margin) && items != nil:
		s.line("Margin", "%s, with %s: %s", rounded(margin), prose.Count(len(items), "support vector"), abridge(items))
	case scalar.Finite(margin):
		s.line("Margin", "%s", rounded(margin))
	}
}
