package chart

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
)

func TestAKneesTicksAreWhereTheViewportPutsTheirValues(t *testing.T) {
	const knee = Knee(2)
	v := &Viewport{Rectangle: vg.Rectangle{Max: vg.Point{X: 100, Y: 500}}, X: Range{0, 1}, Y: Range{-40, 2000}, YKnee: knee}
	var labels []string
	for _, tick := range knee.ticks(v.Y, 500, 60) {
		labels = append(labels, tick.Label)
		at := v.At(0, tick.Value)
		if _, back := v.Values(at); math.Abs(float64(at.Y)-500*knee.Normalize(v.Y.Min, v.Y.Max, tick.Value)) > 1e-9 || math.Abs(back-tick.Value) > 1e-9 {
			t.Errorf("%v is at %v, which reads as %v", tick.Value, at.Y, back)
		}
	}
	if want := []string{"−30", "−10", "−3", "0", "3", "10", "30", "100", "300", "1000"}; !slices.Equal(labels, want) {
		t.Errorf("got %v, want %v", labels, want)
	}
}
