package learn

import (
	"math"
	"sync/atomic"

	"github.com/plaanim/plaanim/internal/mistakes"
)

// The methods here judge rows by the latest recorded weights. Those are in the
// file's units, so a learner's mistakes are exactly the history's.

// Wrong reports whether the latest weights make an error on a row.
func (r *Recorder) Wrong(row int) bool {
	p := r.problem
	if p.classes == 2 {
		return r.history.Model.Zero.wrong(score(r.last, p.raw.row(row)), p.y[row])
	}
	return r.Predict(row) != p.class(row)
}

// Predict returns the index of the class that the latest weights give a row.
func (r *Recorder) Predict(row int) int {
	x := r.problem.raw.row(row)
	best, most := 0, score(r.last, x)
	if r.problem.classes == 2 {
		return btoi(r.history.Model.Zero.positive(most))
	}
	for k := 1; k < r.problem.classes; k++ {
		if s := score(r.last[k*(len(x)+1):], x); s > most {
			best, most = k, s
		}
	}
	return best
}

// clearErrors counts the scores on the wrong side for labels of ±1, and reports
// whether all are further from 0 than doubt.
func clearErrors(scores, y []float64, doubt float64) (wrong int, sure bool) {
	right := 0
	y = y[:len(scores)]
	for i, s := range scores {
		margin := s * y[i]
		wrong += btoi(margin < -doubt)
		right += btoi(margin > doubt)
	}
	return wrong, wrong+right == len(scores)
}

// Errors counts the errors of the latest weights, but stops once it has found
// enough: the result is exact only below that.
func (r *Recorder) Errors(enough int) int {
	// Vector instructions need a copy of the rows, which is worth having while it fits in a cache.
	const mostCells = 1 << 20
	p, m, w := r.problem, &r.history.Model, r.last
	if r.mistakes == nil && p.classes == 2 && mistakes.Fast() && p.Len()*(p.raw.cols+2) <= mostCells {
		r.mistakes = p.mistakeTable(m.Zero)
	}
	if r.mistakes != nil {
		return r.mistakes.Count(w, enough)
	}
	// A score further from 0 than this has the same sign in whatever order it is summed.
	doubt := 2 * epsilon * float64(len(w)) * r.largestScore(w)
	var errors atomic.Int64
	err := divide(p.Len(), len(w)).run(r.ctx, func(_, lo, hi int) {
		var room [blockRows]float64
		scores, found, before := room[:], 0, int(errors.Load())
		if p.classes > 2 && before < enough {
			scores = make([]float64, p.classes*min(blockRows, hi-lo))
		}
		for ; lo < hi && before+found < enough; lo += blockRows {
			end := min(lo+blockRows, hi)
			block := p.raw.slice(lo, end)
			if p.classes > 2 {
				found += m.errors(block.scores(scores, w), p.y[lo:end])
				continue
			}
			rough := block.roughScores(scores, w)
			if wrong, sure := clearErrors(rough, p.y[lo:end], doubt); sure {
				found += wrong
				continue
			}
			for i, s := range rough {
				if math.Abs(s) <= doubt {
					scores[i] = score(w, block.row(i))
				}
			}
			found += m.errors(scores[:block.rows], p.y[lo:end])
		}
		errors.Add(int64(found))
	})
	if err != nil {
		return enough
	}
	return int(errors.Load())
}
