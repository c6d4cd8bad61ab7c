package linalg

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// random returns a view among NaNs, which spoil any result that reads outside it.
func random(r *rand.Rand, rows, cols int) Matrix {
	m := New(rows+2, cols+5)
	floats.AddConst(math.NaN(), m.Data)
	m = m.Slice(1, 2, rows, cols)
	for i := range rows {
		for j := range cols {
			m.Row(i)[j] = r.NormFloat64()
		}
	}
	return m
}

func dense(m Matrix) *mat.Dense {
	d := mat.NewDense(m.Rows, m.Cols, nil)
	for i := range m.Rows {
		d.SetRow(i, m.Row(i))
	}
	return d
}

func TestProductsMatchGonum(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		rows, inner, cols := 1+r.IntN(20), 1+r.IntN([]int{9, 300}[r.IntN(2)]), 1+r.IntN(30)
		a, b, c := random(r, rows, inner), random(r, inner, cols), random(r, rows, cols)
		var want, gram mat.Dense
		want.Mul(dense(a), dense(b))
		scores, sums := make([]float64, rows), make([]float64, cols)
		MulVec(scores, a, mat.Col(nil, 0, dense(b)))
		AddMulVecTrans(sums, b, a.Row(0))
		ok := floats.EqualApprox(scores, mat.Col(nil, 0, &want), 1e-11) && floats.EqualApprox(sums, want.RawRowView(0), 1e-11)

		plain := New(rows, cols)
		product{c: plain, a: a.Data, across: a.Stride, along: 1, b: b, rows: rows, scale: 1}.addPlain()
		ok = ok && mat.EqualApprox(dense(plain), &want, 1e-11)
		want.Add(&want, dense(c))
		AddMul(c, a, b)
		ok = ok && mat.EqualApprox(dense(c), &want, 1e-11)

		upper := New(cols, cols)
		AddUpper(upper, -1, b, b)
		gram.Mul(dense(b).T(), dense(b))
		for i := range cols {
			floats.Scale(-1, upper.Row(i))
			ok = ok && floats.EqualApprox(upper.Row(i)[i:], gram.RawRowView(i)[i:], 1e-11)
		}
		if !ok {
			t.Fatalf("a product of %d × %d × %d is wrong", rows, inner, cols)
		}
	}
}

func TestCholeskySolves(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 5, 33, 100} {
		x, gram := random(r, 3*n, n+1), New(n, n+1)
		AddUpper(gram, 1, x.Slice(0, 0, 3*n, n), x)
		factor, ok := Factorize(gram)
		got := mat.Col(nil, n, dense(gram))
		factor.SolveUpper(got)
		var want mat.VecDense
		err := want.SolveVec(dense(x.Slice(0, 0, 3*n, n)), dense(x).ColView(n))
		if err != nil || !ok || !floats.EqualApprox(got, want.RawVector().Data, 1e-11) {
			t.Errorf("%d columns: got %v, want %v", n, got, want.RawVector().Data)
		}
	}
	factor, _ := Factorize(Matrix{[]float64{4, 2 * 3 * 0.999, 0, 9}, 2, 2, 2})
	if got := factor.Independence(); math.Abs(got-0.001) > 1e-6 {
		t.Errorf("columns with a correlation of 0.999 have the independence %v", got)
	}
	if _, ok := Factorize(Matrix{[]float64{1, 2, 0, 1}, 2, 2, 2}); ok {
		t.Error("an indefinite matrix was factorized")
	}
}

func BenchmarkAddUpper(b *testing.B) {
	for name, size := range map[string][2]int{"wide": {2000, 1000}, "tall": {100_000, 21}} {
		x, gram := random(rand.New(rand.NewPCG(1, 2)), size[0], size[1]), New(size[1], size[1])
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				AddUpper(gram, 1, x, x)
			}
		})
	}
}
