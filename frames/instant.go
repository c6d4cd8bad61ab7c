package frames

import (
	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/learn"
)

// Instant is a run at a moment. It has all that a layer needs to draw it.
type Instant struct {
	// Moment is on the run's own clock: a run that has ended stands at its last step.
	Moment
	// Run is nil in a scene without runs.
	Run *Track
	// Weights are the current ones, and Result what the learner would answer,
	// which differs for a pocket. In an in-between both lie between two steps'.
	Weights, Result []float64
	// Shown is whichever of the two the colours follow: the current weights while a row is ringed.
	Shown []float64
	// Row is the index of the row whose update the frame is about, or -1. From
	// and To are the weights on either side of that update.
	Row      int
	From, To []float64
	// Update is its arithmetic in a frame of [Options.Explain], and else nil.
	Update *learn.Explanation

	drawing *Drawing
}

// blend returns the weights a fraction of the way from some to others.
func blend(from, to []float64, fraction float64) []float64 {
	if fraction == 0 {
		return from
	}
	w := floats.ScaleTo(make([]float64, len(from)), 1-fraction, from)
	floats.AddScaled(w, fraction, to)
	return w
}
