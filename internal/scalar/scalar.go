// Package scalar has what package math lacks for single numbers.
package scalar

import "math"

// Finite reports whether v is neither infinite nor NaN.
func Finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// GCD returns the greatest common divisor of two numbers that are not negative.
func GCD[T int | int64](a, b T) T {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
