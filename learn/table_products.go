package learn

import (
	"math"

	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/linalg"
)

func (t table) matrix() linalg.Matrix {
	return linalg.Matrix{Data: t.x, Rows: t.rows, Cols: t.cols, Stride: t.cols}
}

// roughScores is scores by a faster kernel, which sums in an order of its own.
// That does for a loss, but not for deciding a class.
func (t table) roughScores(dst, w []float64) []float64 {
	if t.cols < 4 {
		return t.scores(dst, w)
	}
	dst = dst[:len(w)/(t.cols+1)*t.rows]
	for rest := dst; len(rest) > 0; rest, w = rest[t.rows:], w[t.cols+1:] {
		linalg.MulVec(rest, t.matrix(), w[1:])
		floats.AddConst(w[0], rest[:t.rows])
	}
	return dst
}

// addGradient adds to each row of gradient the rows of t, with x0, each times
// its slope. The slopes are laid out as by scores.
func (t table) addGradient(gradient, slopes []float64) {
	for ; len(slopes) > 0; slopes, gradient = slopes[t.rows:], gradient[t.cols+1:] {
		gradient[0] += floats.Sum(slopes[:t.rows])
		linalg.AddMulVecTrans(gradient[1:], t.matrix(), slopes)
	}
}

// sizes returns the root mean square of each column.
func (t table) sizes() []float64 {
	sizes := make([]float64, t.cols)
	for i := range t.rows {
		for j, v := range t.row(i)[:len(sizes)] {
			sizes[j] += v * v
		}
	}
	for j, sum := range sizes {
		if sizes[j] = math.Sqrt(sum); !squaresFit(sum) {
			sizes[j] = gonum.Implementation{}.Dnrm2(t.rows, t.x[j:], t.cols)
		}
		sizes[j] /= math.Sqrt(float64(t.rows))
	}
	return sizes
}

// squaresFit reports whether a sum of squares is clear of overflow and underflow.
func squaresFit(sum float64) bool { return sum > 1e-280 && sum < 1e280 }

// norm returns ‖v‖, by the slow and careful way only where that is needed.
func norm(v []float64) float64 {
	if sum := floats.Dot(v, v); squaresFit(sum) {
		return math.Sqrt(sum)
	}
	return floats.Norm(v, 2)
}
