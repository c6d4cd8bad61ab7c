//go:build !amd64 || purego

package linalg

const hasKernels = false

func mulVecFours([]float64, Matrix, []float64) int { return 0 }

func addMulVecTransFours([]float64, Matrix, []float64) int { return 0 }

func mulTile(*[tileRows * tileCols]float64, *float64, int, int, *float64, int, int) {
	panic("linalg: this processor has no kernels")
}

// Prefetch does nothing on this processor.
func Prefetch([]float64) {}

func decayFours([]float64) int { return 0 }
