// Package linalg has the dense matrix products and the exponential that learning
// spends its time in. On amd64 they use AVX2 and fused multiply-add, which gonum's kernels do
// not. Sums are taken in an order that depends on the sizes alone.
package linalg

import "gonum.org/v1/gonum/floats"

// Matrix is a view of numbers stored row after row.
type Matrix struct {
	Data               []float64
	Rows, Cols, Stride int
}

// New returns a matrix of zeros.
func New(rows, cols int) Matrix { return Matrix{make([]float64, rows*cols), rows, cols, cols} }

// Row returns row i, which is part of Data.
func (m Matrix) Row(i int) []float64 { return m.Data[i*m.Stride:][:m.Cols] }

// Slice returns a view of some rows and columns, from (i, j) on.
func (m Matrix) Slice(i, j, rows, cols int) Matrix {
	return Matrix{m.Data[i*m.Stride+j:], rows, cols, m.Stride}
}

// check panics unless the matrix lies within Data, which the assembly takes for granted.
func (m Matrix) check() {
	if m.Rows > 0 && m.Cols > 0 {
		_, _ = m.Row(0), m.Data[(m.Rows-1)*m.Stride+m.Cols-1]
	}
}

// ScaleRows sets each row of dst to that of a, times its factor.
func ScaleRows(dst, a Matrix, factors []float64) {
	for i, factor := range factors[:a.Rows] {
		floats.ScaleTo(dst.Row(i), factor, a.Row(i))
	}
}
