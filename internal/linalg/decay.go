package linalg

import "math"

// Decay replaces each v by e^(−|v|), which cannot overflow, with the sign of v.
// A result under 1e-307 may become 0.
func Decay(values []float64) {
	for i := decayFours(values); i < len(values); i++ {
		values[i] = math.Copysign(math.Exp(-math.Abs(values[i])), values[i])
	}
}
