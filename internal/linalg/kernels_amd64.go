//go:build !purego

package linalg

import (
	"math"

	"golang.org/x/sys/cpu"
)

var hasKernels = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// mulVecFours does MulVec on the rows that make groups of four, and returns how many it did.
func mulVecFours(dst []float64, a Matrix, x []float64) int {
	if !hasKernels || a.Rows < 4 || a.Cols == 0 {
		return 0
	}
	mulVec(&dst[0], &a.Data[0], a.Stride, a.Rows/4, &x[0], a.Cols)
	return a.Rows &^ 3
}

// addMulVecTransFours is the same for AddMulVecTrans.
func addMulVecTransFours(dst []float64, a Matrix, x []float64) int {
	if !hasKernels || a.Rows < 4 || a.Cols == 0 {
		return 0
	}
	addMulVecTrans(&dst[0], &a.Data[0], a.Stride, a.Rows/4, &x[0], a.Cols)
	return a.Rows &^ 3
}

//go:noescape
func mulVec(dst, a *float64, stride, fours int, x *float64, cols int)

//go:noescape
func addMulVecTrans(dst, a *float64, stride, fours int, x *float64, cols int)

// mulTile sets tile to the product of 4 × depth entries of a and depth × 8 of b.
//
//go:noescape
func mulTile(tile *[tileRows * tileCols]float64, a *float64, across, along int, b *float64, stride, depth int)

// Prefetch starts to load v into the processor's cache, and does not wait.
//
//go:noescape
func Prefetch(v []float64)

// decayFours does Decay on the values that make groups of four, and returns how many it did.
func decayFours(values []float64) int {
	if !hasKernels || len(values) < 4 {
		return 0
	}
	decay(&values[0], len(values)/4, &decayConstants)
	return len(values) &^ 3
}

const ln2High = 0x1.62e42feep-1 // short enough for its multiples to be exact

// e^x is 2^k·e^r, where r is small enough for a short Taylor series. Adding the
// third constant leaves k in the low bits, with the bias of an exponent.
var decayConstants = [18]float64{
	-708, math.Log2E, 0x1.8p52 + 1023, ln2High, math.Ln2 - ln2High,
	1. / 479001600, 1. / 39916800, 1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1,
}

//go:noescape
func decay(v *float64, fours int, constants *[18]float64)
