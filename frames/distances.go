package frames

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// plotDistances shows two classes of many features. A row's height is its signed
// distance from the boundary, so the line at 0 is right for every row.
func plotDistances(p *dataPlot) {
	along, label := principal(p.data, 1)[0], p.Say("data.distance")
	if p.run.Pocket() && !p.current {
		label = p.Say("data.pocket_distance")
	}
	placeRows(p, p.Say("data.first_direction"), label, func(d *learn.Data, row int) (x, y float64) { return along(d.Row(row)), 0 })
	height := func(at *Instant) func(x []float64) float64 {
		w := p.weights(at)
		score, norm := scorer(p.model, w), cmp.Or(floats.Norm(w[1:], 2), 1)
		return func(x []float64) float64 { return score(x)[0] / norm }
	}
	// The axis holds the last frame and most of the others.
	var lows, highs []float64
	for _, i := range spread(len(p.Frames), 16) {
		reach, at := Range{}, height(p.run.At(p.Frames[i]))
		for _, row := range shuffled(p.data.Len(), mostMoving) {
			reach.Add(at(p.data.Row(int(row))))
		}
		lows, highs = append(lows, -reach.Min), append(highs, reach.Max)
	}
	usual := func(reaches []float64) float64 {
		return max(reaches[len(reaches)-1], slices.Sorted(slices.Values(reaches))[len(reaches)*3/4])
	}
	low, high := usual(lows), usual(highs)
	p.axes.Y.Range = Range{Min: -max(low, high/4), Max: max(high, low/4)}
	addHalves(p)
	addHint(p, underRows, p.Say("data.no_boundary"), func(_ *Viewport, at *Instant) bool { return floats.Norm(p.weights(at)[1:], 1) == 0 })
	addMovingRows(p, height)
}

// addHalves adds the line at height 0, and the tints of its two sides.
func addHalves(p *dataPlot) {
	if chooseTint(p); p.tinted {
		p.addFixed(ground, func(v *Viewport) func(vg.Canvas) {
			above, below := plane.Rectangle(v.Rectangle).Split(plane.Affine{Constant: -float64(v.At(0, 0).Y), Y: 1})
			negative, positive := shade(p.Style, p.colors[0], 0, false), shade(p.Style, p.colors[1], 0, false)
			return func(c vg.Canvas) {
				chart.Fill(c, negative, below)
				chart.Fill(c, positive, above)
			}
		})
	}
	p.addFixed(onTop, func(v *Viewport) func(vg.Canvas) {
		boundary, zero := boundaryPen(p), v.At(0, 0).Y
		return func(c vg.Canvas) {
			boundary.Stroke(c, v.Clip(vg.Point{X: v.Min.X, Y: zero}, vg.Point{X: v.Max.X, Y: zero})...)
		}
	})
}
