package frames

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/learn"

	"github.com/plaanim/plaanim/internal/chart"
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

// At returns the run at a moment of the scene's clock.
func (r *Track) At(m Moment) *Instant {
	if r == nil {
		return &Instant{Moment: m, Row: -1}
	}
	next := m
	if m.Fraction != 0 && m.Frame+1 < len(r.frames) {
		next = r.frames[m.Frame+1]
	}
	shown := blend(r.shown(m), r.shown(next), m.Fraction)
	last, update := r.Steps(), m.Step+btoi(m.Beat != chart.After)
	if m.Step, m.Next = min(m.Step, last), min(m.Next, last); update > last {
		m.Beat = chart.Plain
	}
	at := &Instant{Moment: m, Run: r, Shown: shown, Row: -1}
	at.Weights = blend(r.Weights(m.Step), r.Weights(m.Next), m.Fraction)
	at.Result = blend(r.Result(m.Step), r.Result(m.Next), m.Fraction)
	if update <= last {
		at.Row, at.From, at.To = r.Row(update), r.Weights(update-1), r.Weights(update)
	}
	if m.Beat != chart.Plain {
		at.Update = r.explanations[update]
	}
	return at
}

// Layer returns a layer that is handed the run's instant in every image.
func (r *Track) Layer(draw func(c vg.Canvas, at *Instant)) CanvasLayer {
	return chart.Layer{Moving: func(c vg.Canvas, d *Drawing) {
		draw(c, chart.Shared(d, r, func() *Instant {
			at := r.At(d.Moment)
			at.drawing = d
			return at
		}))
	}}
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
