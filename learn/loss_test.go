package learn

import (
	"math"
	"testing"
)

func TestTheLargestBlockOfLossesFits(t *testing.T) {
	sum := softmax{}.Slopes(make([]float64, MaxClasses*blockRows), make([]float64, blockRows))
	if got := sum / blockRows; !(math.Abs(got-math.Log(MaxClasses)) < 1e-13) {
		t.Errorf("the mean loss of equal scores is %v", got)
	}
}
