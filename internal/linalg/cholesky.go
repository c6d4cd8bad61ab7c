package linalg

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Cholesky is the upper triangle R of a matrix RᵀR.
type Cholesky struct{ Matrix }

// Factorize factorizes, in place, the symmetric matrix that is the upper triangle
// of a's first Rows columns. Any further columns B become R⁻ᵀB. It reports
// false if the matrix is not positive definite.
func Factorize(a Matrix) (Cholesky, bool) {
	const panel = 32
	n := a.Rows
	for lo := 0; lo < n; lo += panel {
		hi := min(lo+panel, n)
		for i := lo; i < hi; i++ {
			row := a.Row(i)
			if !(row[i] > 0 && row[i] <= math.MaxFloat64) {
				return Cholesky{}, false
			}
			clear(row[:i])
			floats.Scale(1/math.Sqrt(row[i]), row[i:])
			for below := i + 1; below < hi; below++ {
				floats.AddScaled(a.Row(below)[below:], -row[below], row[below:])
			}
		}
		if hi < n {
			done := a.Slice(lo, hi, hi-lo, a.Cols-hi)
			AddUpper(a.Slice(hi, hi, n-hi, a.Cols-hi), -1, done.Slice(0, 0, hi-lo, n-hi), done)
		}
	}
	return Cholesky{a.Slice(0, 0, n, n)}, true
}

// Solve replaces b by (RᵀR)⁻¹b.
func (r Cholesky) Solve(b []float64) {
	r.SolveLower(b)
	r.SolveUpper(b)
}

// SolveLower replaces b by R⁻ᵀb.
func (r Cholesky) SolveLower(b []float64) {
	for i := range b {
		if b[i] /= r.Row(i)[i]; b[i] != 0 {
			floats.AddScaled(b[i+1:], -b[i], r.Row(i)[i+1:len(b)])
		}
	}
}

// SolveUpper replaces b by R⁻¹b. A short b stands for one that ends in zeros.
func (r Cholesky) SolveUpper(b []float64) {
	for i := len(b) - 1; i >= 0; i-- {
		b[i] = (b[i] - floats.Dot(r.Row(i)[i+1:len(b)], b[i+1:])) / r.Row(i)[i]
	}
}

// Independence estimates the least eigenvalue of RᵀR scaled to a diagonal of
// ones: 1 for orthogonal columns, 0 for dependent ones. Solve loses about as
// many digits as it has leading zeros.
func (r Cholesky) Independence() float64 {
	lengths, v := make([]float64, r.Cols), make([]float64, r.Cols)
	for i := range r.Rows {
		for j, entry := range r.Row(i) {
			lengths[j] += entry * entry
		}
	}
	for j := range v {
		lengths[j], v[j] = math.Sqrt(lengths[j]), math.Sin(float64(j*j+1))
	}
	for range 4 { // inverse iteration
		floats.Scale(1/floats.Norm(v, 2), v)
		floats.Mul(v, lengths)
		r.Solve(v)
		floats.Mul(v, lengths)
	}
	return 1 / floats.Norm(v, 2)
}
