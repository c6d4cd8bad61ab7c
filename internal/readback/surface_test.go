package readback_test

import (
	"testing"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/internal/readback"
	"github.com/plaanim/plaanim/learn"
)

// From above and from the front a surface has plain axes, which can be read.
func TestTheBallRollsThroughTheRunsWeightsAndLosses(t *testing.T) {
	h := trained(set("line"), learn.Linear{Rate: 0.005, Steps: 8})
	var fromAbove, fromTheFront []readback.Point
	for step := range h.Steps() + 1 {
		w := h.Weights(step)
		fromAbove = append(fromAbove, readback.Point{X: w[0], Y: w[1]})
		fromTheFront = append(fromTheFront, readback.Point{X: w[0], Y: h.Evaluate(w, h.Data).Loss})
	}
	seen := func(c frames.Camera) *readback.Picture {
		return lastPicture(t, animated(h, frames.Options{Camera: &c}, frames.SurfacePanel))
	}
	wantCurve(t, seen(frames.Camera{Azimuth: -90, Elevation: 90}), "the path from above", "", fromAbove)
	wantCurve(t, seen(frames.Camera{Azimuth: 90}), "the path from the low side", "", fromTheFront[:4])
}
