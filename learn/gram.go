package learn

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/linalg"
)

// divideSquare is divide for work whose every share needs a square of cols.
func divideSquare(rows, cols int) shares {
	s := divide(rows, 1+cols*cols/2)
	s.each = max(s.each, 16*cols)
	return s
}

// gram returns the upper triangle of Σ weight·x·xᵀ over the rows, with x0 in
// front, which is 0 without a bias. It calls weigh, from several goroutines, for
// the weights of a block of rows from lo on.
func gram(ctx context.Context, x table, bias bool, weigh func(weights []float64, lo int)) (linalg.Matrix, error) {
	n := x.cols + 1
	return sumSquares(ctx, x.rows, n, func() func(sum linalg.Matrix, lo, hi int) {
		weights, weighted := make([]float64, blockRows), newTable(min(blockRows, x.rows), x.cols)
		return func(sum linalg.Matrix, lo, hi int) {
			block := x.slice(lo, hi)
			weigh(weights[:block.rows], lo)
			if bias {
				block.addGradient(sum.Row(0), weights[:block.rows])
			}
			if x.cols > 0 {
				linalg.ScaleRows(weighted.matrix(), block.matrix(), weights)
				linalg.AddUpper(sum.Slice(1, 1, x.cols, x.cols), 1, block.matrix(), weighted.matrix())
			}
		}
	})
}

// sumSquares adds up n × n matrices over blocks of rows, in parallel. Each share
// of the rows calls start for its function that adds a block.
func sumSquares(ctx context.Context, rows, n int, start func() func(sum linalg.Matrix, lo, hi int)) (linalg.Matrix, error) {
	shares := divideSquare(rows, n)
	shares.each = max(shares.each, rows/8+1)
	partial := make([]linalg.Matrix, shares.len())
	err := shares.run(ctx, func(share, lo, hi int) {
		partial[share] = linalg.New(n, n)
		for add := start(); lo < hi && ctx.Err() == nil; lo += blockRows {
			add(partial[share], lo, min(lo+blockRows, hi))
		}
	})
	if err != nil {
		return linalg.Matrix{}, err
	}
	for _, part := range partial[1:] {
		floats.Add(partial[0].Data, part.Data)
	}
	return partial[0], nil
}
