package learn

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
)

// span is the QR factorization of some vectors, kept up as they come and go.
type span struct {
	q [][]float64 // orthonormal
	r [][]float64 // r[k] holds the kth vector's coordinates along q[:k+1]
}

// rowSpan returns the span of t's rows, and their coordinates in it: a square
// table, whose columns beyond the span's size are 0.
func rowSpan(ctx context.Context, t table) (rows span, coordinates table) {
	coordinates = newTable(t.rows, t.rows)
	for i := 0; i < t.rows && ctx.Err() == nil; i++ {
		rest, inside := rows.split(t.row(i))
		if length := norm(rest); length > 64*epsilon*norm(t.row(i)) {
			rows.extend(rest, inside)
			inside = append(inside, length)
		}
		copy(coordinates.row(i), inside)
	}
	return rows, coordinates
}

// isWide reports whether t has so few rows that it pays to work in their span.
func (t table) isWide() bool { return t.cols > 64 && t.rows < t.cols*3/4 }

// lift turns rows of weights on coordinates in the span, each of that width with
// its bias, into weights on the cols features.
func (s *span) lift(at []float64, width, cols int) table {
	lifted := newTable(len(at)/width, cols+1)
	for k := range lifted.rows {
		lifted.row(k)[0] = at[k*width]
		for i, q := range s.q {
			floats.AddScaled(lifted.row(k)[1:], at[k*width+1+i], q)
		}
	}
	return lifted
}

// split returns the part of v that is outside the span, and the coordinates of
// the part inside.
func (s *span) split(v []float64) (rest, inside []float64) {
	rest, inside = slices.Clone(v), make([]float64, len(s.q), len(s.q)+1)
	for range 2 { // a second pass removes what rounding left in
		for k, q := range s.q {
			along := floats.Dot(q, rest)
			inside[k] += along
			floats.AddScaled(rest, -along, q)
		}
	}
	return rest, inside
}

// extend adds the vector that split gave these parts of.
func (s *span) extend(rest, inside []float64) {
	length := norm(rest)
	for j := range rest {
		rest[j] /= length
	}
	s.q, s.r = append(s.q, rest), append(s.r, append(inside, length))
}

// remove takes out the kth vector, and rotates the later ones back into a triangle.
func (s *span) remove(k int) {
	s.r = slices.Delete(s.r, k, k+1)
	for ; k < len(s.r); k++ {
		length := math.Hypot(s.r[k][k], s.r[k][k+1])
		cos, sin := s.r[k][k]/length, s.r[k][k+1]/length
		for _, r := range s.r[k:] {
			r[k], r[k+1] = cos*r[k]+sin*r[k+1], cos*r[k+1]-sin*r[k]
		}
		s.r[k] = s.r[k][:k+1]
		n := len(s.q[k])
		blas64.Rot(blas64.Vector{N: n, Inc: 1, Data: s.q[k]}, blas64.Vector{N: n, Inc: 1, Data: s.q[k+1]}, cos, sin)
	}
	s.q = s.q[:len(s.r)]
}

// multiples returns the multiples of the vectors that add up to a point inside.
func (s *span) multiples(inside []float64) []float64 {
	multiples := slices.Clone(inside)
	for k, r := range slices.Backward(s.r) {
		multiples[k] /= r[k]
		floats.AddScaled(multiples[:k], -multiples[k], r[:k])
	}
	return multiples
}

// level sets w to the shortest vector whose product with each of the span's is 1.
func (s *span) level(w []float64) {
	clear(w)
	along := make([]float64, len(s.r))
	for k, r := range s.r {
		along[k] = (1 - floats.Dot(r[:k], along[:k])) / r[k]
		floats.AddScaled(w, along[k], s.q[k])
	}
}
