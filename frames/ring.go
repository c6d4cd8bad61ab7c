package frames

import (
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// addRing points out the row of each update.
func addRing(p *dataPlot) {
	// Rows that move with the pocket's weights would not show the ringed one to be a mistake.
	misleads := p.run.Pocket() && !p.current && p.model.Rule == learn.Sign && p.outline == nil
	if p.run.Steps() == 0 || p.run.Row(1) < 0 || misleads || !p.shows("ring", p.habits.ring || p.Options.Explain) {
		return
	}
	ring := func(radius, width vg.Length) chart.Symbol {
		return chart.Symbol{{Color: p.Foreground(p.Ink, 1), Shape: chart.RingShape(radius, width)}}
	}
	label := p.Say("data.next_update")
	if p.Options.Explain {
		label = p.Say("data.chosen_row")
	}
	p.name(chart.SymbolEntry(label, ring(7, 2)))
	p.addMoving(overModel, func(v *Viewport) func(vg.Canvas, *Instant) {
		symbol := ring(max(p.rows.radius(v), 3)+5.5, 2.2)
		return func(c vg.Canvas, at *Instant) {
			if at.Row < 0 || at.Fast || at.Next > at.Step+1 {
				return
			}
			if where := p.locate(v, at)(p.data, at.Row); v.Shows(where) {
				symbol.Draw(c, where)
			}
		}
	})
}
