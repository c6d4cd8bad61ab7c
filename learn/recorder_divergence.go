package learn

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/scalar"
)

// safeScore returns a size of score below which the model's loss cannot overflow.
func safeScore(m Model) float64 {
	loss := m.rowLoss()
	for _, size := range [...]float64{1e300, 1e150, 600} {
		if loss == nil || m.Joint || loss.Slopes([]float64{size, -size}, []float64{-1, 1}) < 4e300 {
			return size
		}
	}
	return 0
}

// sound reports whether w, in the file's units, has finite scores and a finite
// loss. A bound on the scores nearly always settles it without the data.
func (r *Recorder) sound(w []float64) bool {
	if h := r.history; (h.L1 > 0 || h.L2 > 0) && !scalar.Finite(h.penalty(w, h.Data)) {
		return false
	}
	if floats.Dot(w, w) < r.safeSquare {
		return true
	}
	bound := r.largestScore(w)
	return bound < r.safeScore || scalar.Finite(bound) && scalar.Finite(r.loss(w))
}

// largestScore bounds the scores of w, in the file's units, on any row.
func (r *Recorder) largestScore(w []float64) (bound float64) {
	for reach := r.problem.reach; len(w) > 0; w = w[len(reach)+1:] {
		bound += math.Abs(w[0])
		for j, v := range w[1:][:len(reach)] {
			bound += math.Abs(v) * reach[j]
		}
	}
	return bound
}

// loss returns the summed loss of w, in the file's units, with its penalty.
func (r *Recorder) loss(w []float64) float64 {
	p, h := r.problem, r.history
	sum := 0.0
	scores := make([]float64, h.Model.Rows()*blockRows)
	for lo := 0; lo < p.Len() && h.Model.Loss != nil; lo += blockRows {
		hi := min(lo+blockRows, p.Len())
		sum += h.Model.rowLoss().Slopes(p.raw.slice(lo, hi).scores(scores, w), p.y[lo:hi])
	}
	return sum + h.penalty(w, h.Data)
}
