package linalg

import (
	"math"
	"testing"
)

func TestDecayMatchesExp(t *testing.T) {
	for v := -707.0; v < 707; v += 0.0137 {
		got, want := []float64{0, v, 0, 0, v}, math.Copysign(math.Exp(-math.Abs(v)), v)
		if Decay(got); !(math.Abs(got[1]/want-1) < 1e-15) || got[4] != want {
			t.Fatalf("at %v: got %v, want %v", v, got, want)
		}
	}
	ends := []float64{0, math.Inf(-1), math.NaN(), 1e300}
	if Decay(ends); ends[0] != 1 || ends[1] != 0 || !math.Signbit(ends[1]) || !math.IsNaN(ends[2]) || ends[3] != 0 {
		t.Errorf("0, -Inf, NaN and 1e300 give %v", ends)
	}
}
