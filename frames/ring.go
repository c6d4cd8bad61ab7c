package frames

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
)

// addRing points out the row of each update.
func addRing(p *dataPlot) {
	// A picture of the pocket's weights would not show the ringed one to be a mistake.
	misleads := p.run.Pocket() && !p.current
	if p.run.Steps() == 0 || p.run.Row(1) < 0 || misleads || !p.shows("ring", p.habits.ring || p.Options.Explain) {
		return
	}
	color := p.Accent
	if p.Options.Explain { // the accent is the weights'
		color = p.Ink
	}
	ink := p.Foreground(color, 1)
	ring := func(radius, width vg.Length) chart.Symbol {
		return chart.Symbol{{Color: ink, Shape: chart.RingShape(radius, width)}}
	}
	label := p.Say("data.next_update")
	if p.Options.Explain {
		label = p.Say("data.chosen_row")
	}
	entry := chart.SymbolEntry(label, ring(7, 2.5))
	entry.While = func(m Moment) bool { return m.Tile || p.Options.Explain || m.Step < p.timeline.last }
	p.name(entry)
	p.addMoving(overModel, func(v *Viewport) func(vg.Canvas, *Instant) {
		// It closes in on its row as a frame is led up to, which draws the eye there.
		var closing [6]chart.Symbol
		for i := range closing {
			closing[i] = ring(max(p.rows.radius(v), 3)+5.5+vg.Length(i*i), 3)
		}
		return func(c vg.Canvas, at *Instant) {
			if at.Row < 0 || at.Fast || at.Next > at.Step+1 || at.Next < at.Step {
				return
			}
			if where := p.locate(v, at)(p.data, at.Row); v.Shows(where) {
				room := min(where.X-v.Min.X, where.Y-v.Min.Y, v.Max.X-where.X, v.Max.Y-where.Y) - 13
				closing[int(min(6*max(-at.Phase, 0), 5, math.Sqrt(float64(max(room, 0)))))].Draw(c, where)
			}
		}
	})
}
