//go:build !purego

package linalg

import "golang.org/x/sys/cpu"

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
