package frames

import (
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// plotParity shows a regression on several features, as predicted against actual.
func plotParity(p *dataPlot) {
	target := targetName(p.Setup, p.data)
	placeRows(p, p.Say("data.actual", "target", target), p.Say("data.predicted", "target", target),
		func(d *learn.Data, row int) (x, y float64) { return d.Y[row], d.Y[row] })
	place := func(one sample, scores []float64) (x, y float64) { return one.x, scores[0] }
	// The axis makes room for the final predictions, but not for a run that went astray.
	limits, final := p.axes.Y.Drawable().Padded(0.5), scorer(p.model, p.run.Result(p.run.Steps()))
	for _, row := range shuffled(p.data.Len(), mostMoving) {
		p.axes.Y.Add(min(max(final(p.data.Row(int(row)))[0], limits.Min), limits.Max))
	}
	perfect := boundPen(p.Style)
	addMovingRows(p, place)
	p.name(chart.LineEntry(p.Say("data.perfect_fit"), perfect))
	p.addFixed(underRows, func(v *Viewport) func(vg.Canvas) {
		return func(c vg.Canvas) { perfect.Stroke(c, v.Graph(50, func(x float64) float64 { return x })...) }
	})
}
