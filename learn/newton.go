package learn

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// newtonStep takes Newton's step, which is the same in any basis. Where that
// would raise the loss, as it can far from the optimum, it is damped towards a
// short step down the gradient until it does not.
func (d *descent) newtonStep(ctx context.Context, from, to *point) (float64, error) {
	hessian, err := d.f.hessian(ctx, from.at)
	if err != nil {
		return 0, err
	}
	n := d.f.x.cols
	leastDamping := max(norm(from.gradient)/(1+norm(from.at))/8, 1e-100)
	used := norm(d.basis.trainedGradient(from.gradient))
	for damping := 0.0; n > 0 && damping < 4; damping = max(4*damping, leastDamping) {
		damped := blas64.Symmetric{N: n, Stride: n, Uplo: blas.Upper, Data: slices.Clone(hessian)}
		for i := range n {
			damped.Data[i*n+i] += damping
		}
		factor, ok := lapack64.Potrf(damped)
		if !ok {
			continue
		}
		d.direction = append(d.direction[:0], from.gradient...)
		lapack64.Potrs(factor, blas64.General{Rows: n, Cols: 1, Stride: 1, Data: d.direction[1:]})
		if err := d.f.move(ctx, from.at, to, 1, d.direction); err != nil || notAbove(to.loss, from.loss) {
			return used, err
		}
	}
	return used, d.f.move(ctx, from.at, to, 1, from.gradient)
}

// hessian returns the second derivatives of a whitened two-class cross-entropy.
func (f *objective) hessian(ctx context.Context, at []float64) ([]float64, error) {
	n, rows := f.x.cols, float64(f.x.rows)
	shares := divideSquare(f.x.rows, n)
	partial := make([][]float64, shares.len())
	err := shares.run(ctx, func(share, lo, hi int) {
		partial[share] = make([]float64, n*n)
		scores, weighted := make([]float64, blockRows), newTable(blockRows, n)
		for ; lo < hi && ctx.Err() == nil; lo += blockRows {
			block := f.x.slice(lo, min(lo+blockRows, hi))
			for i, s := range block.scores(scores, at) {
				e := math.Exp(-math.Abs(s))
				floats.ScaleTo(weighted.row(i), e/((1+e)*(1+e)*rows), block.row(i))
			}
			addProducts(partial[share], weighted.slice(0, block.rows), block)
		}
	})
	if err != nil {
		return nil, err
	}
	hessian := partial[0]
	for _, part := range partial[1:] {
		floats.Add(hessian, part)
	}
	// The penalty is quadratic, so its gradient at a unit vector is a row of its Hessian.
	unit, row := make([]float64, n+1), make([]float64, n+1)
	for i := 0; i < n && f.penalty.l2 > 0; i++ {
		clear(unit)
		clear(row)
		unit[i+1] = 1
		f.addPenalty(unit, row)
		floats.Add(hessian[i*n:][:n], row[1:])
	}
	return hessian, nil
}

// addProducts adds the upper triangle of aᵀb to sum.
func addProducts(sum []float64, a, b table) {
	n := a.cols
	for j := range n {
		blas64.Gemv(blas.Trans, 1,
			blas64.General{Rows: b.rows, Cols: n - j, Stride: n, Data: b.x[j:]},
			blas64.Vector{N: a.rows, Inc: n, Data: a.x[j:]}, 1,
			blas64.Vector{N: n - j, Inc: 1, Data: sum[j*n+j : (j+1)*n]})
	}
}
