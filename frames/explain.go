package frames

import (
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
)

// explained reports whether the plot shows its run's updates one by one.
func explained(p *dataPlot) bool { return p.Options.Explain && p.run.explainable() && !p.part }

// addFormerOutline shows, once an update is made, where the boundary or the fit was.
func addFormerOutline(p *dataPlot) {
	if !explained(p) || p.outline == nil {
		return
	}
	faded := p.Pen(chart.FaintInk, 2)
	if !p.run.classifies() {
		faded = p.ColorPen(p.Color(1), 0.4, p.habits.fitWidth)
	}
	p.name(chart.LineEntry(p.Say("explain.before"), faded).Essential())
	p.addMoving(underModel, func(v *Viewport) func(vg.Canvas, *Instant) {
		return func(c vg.Canvas, at *Instant) {
			if at.Beat == chart.After {
				faded.Stroke(c, p.outline(v, at.From)...)
			}
		}
	})
}
