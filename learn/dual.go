package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// alphas records the multipliers of a dual learner by their changes.
type alphas struct {
	latest  []float64
	changes []alphaChange
}

type alphaChange struct {
	step, row int32
	value     float64
}

// SetAlpha sets a row's multiplier at the latest step. Each starts at 0.
func (r *Recorder) SetAlpha(row int, alpha float64) {
	if r.track == nil {
		r.err = errNotStarted
		return
	}
	a := &r.track.alphas
	if a.latest == nil {
		a.latest = make([]float64, r.problem.Len())
	}
	if a.latest[row] = alpha; !r.problem.options.LastOnly && r.problem.parts == 0 {
		a.changes = append(a.changes, alphaChange{int32(r.Steps()), int32(row), alpha})
	}
}

// before returns the changes that were made before a step.
func (a *alphas) before(step int) []alphaChange {
	n, _ := slices.BinarySearchFunc(a.changes, step, func(c alphaChange, step int) int { return int(c.step) - step })
	return a.changes[:n]
}

// Alpha returns every row's multiplier α at a step. It is nil unless the run is
// Dual, except at the last step of an SVM that took the interior-point method.
func (h *History) Alpha(step int) []float64 {
	a := &h.tracks[0].alphas
	switch {
	case h.Parts == nil && a.latest != nil && step == h.Steps():
		return slices.Clone(a.latest)
	case !h.Dual:
		return nil
	}
	alpha := make([]float64, h.Data.Len())
	for _, c := range a.before(step + 1) {
		alpha[c.row] = c.value
	}
	return alpha
}

// AlphaRows returns the rows whose α the update into a step of a Dual run changed.
func (h *History) AlphaRows(step int) []int {
	a := &h.tracks[0].alphas
	var rows []int
	for _, c := range a.before(step + 1)[len(a.before(step)):] {
		rows = append(rows, int(c.row))
	}
	return rows[:len(rows)*btoi(h.Dual)]
}

// Support returns the support vectors at a step, as rising indexes into Data:
// the rows with α > 0 or, where there is no Alpha, those on or inside the Margin.
// It is nil at step 0, and for a run that has neither or has Parts.
func (h *History) Support(step int) []int {
	alpha := h.Alpha(step)
	if step == 0 || h.Parts != nil || alpha == nil && (h.Margin == 0 || h.Model.Rule != Sign) {
		return nil
	}
	rows, at := []int{}, 0
	h.scan(h.Weights(step), h.Data, func(_ table, scores, classes []float64) {
		for i, s := range scores {
			if alpha != nil && alpha[at] > 0 || alpha == nil && (2*classes[i]-1)*s <= h.Margin*(1+2*smoTolerance) {
				rows = append(rows, at)
			}
			at++
		}
	})
	return rows
}

// GeometricMargin returns how far the edges of the street lie from the boundary
// of one row of weights: Margin/‖w‖, without the bias. Under Standardize it is
// in z-scores. It is +Inf for weights of 0, and NaN for a run without a Margin.
func (h *History) GeometricMargin(w []float64) float64 {
	if h.Margin == 0 {
		return math.NaN()
	}
	if h.problem != nil {
		w = h.problem.scale.toTrained(w)
	}
	return h.Margin / norm(w[1:])
}

// Gram returns row i of the Gram matrix of a run that was trained: the inner
// products of row i with every row, without x0, in the trained units.
func (h *History) Gram(i int) []float64 {
	x := h.problem.x
	products := make([]float64, x.rows)
	for j := range products {
		products[j] = floats.Dot(x.row(i), x.row(j))
	}
	return products
}
