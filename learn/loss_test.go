package learn

import (
	"math"
	"testing"
)

func TestDecayMatchesExp(t *testing.T) {
	for v := -708.0; v < 708; v += 0.0137 {
		got, want := []float64{v}, math.Copysign(math.Exp(-math.Abs(v)), v)
		if decay(got); !(math.Abs(got[0]/want-1) < 4*epsilon) {
			t.Fatalf("at %v: got %v, want %v", v, got[0], want)
		}
	}
	ends := []float64{0, math.Inf(-1), math.NaN()}
	if decay(ends); ends[0] != 1 || ends[1] != 0 || !math.Signbit(ends[1]) || !math.IsNaN(ends[2]) {
		t.Errorf("0, -Inf and NaN give %v", ends)
	}
}

func TestTheLargestBlockOfLossesFits(t *testing.T) {
	sum := softmax{}.Slopes(make([]float64, MaxClasses*blockRows), make([]float64, blockRows))
	if got := sum / blockRows; !(math.Abs(got-math.Log(MaxClasses)) < 1e-13) {
		t.Errorf("the mean loss of equal scores is %v", got)
	}
}
