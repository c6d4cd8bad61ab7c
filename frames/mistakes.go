package frames

import (
	"cmp"
	"slices"

	"github.com/plaanim/plaanim/learn"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/paint"
)

// mostMarked is the most rows among which marks can be told apart, and mostMarkedMoving the most while they move.
const mostMarked, mostMarkedMoving = 1000, 200

// addMistakes marks the rows that are wrong.
func addMistakes(p *dataPlot) {
	if !p.run.classifies() || p.part || !p.shows("mistakes", p.habits.mistakes && p.data.Len() <= mostMarked) {
		return
	}
	p.sampled = cmp.Or(p.sampled, "data.rows_checked")
	entry := chart.SymbolEntry(p.Say("data.misclassified"), mistakeBox(p.Style, legendRadius)).Essential()
	// Boxes that fly about with many rows would hide them, so they wait for the end.
	if p.rows.moving && p.data.Len() > mostMarkedMoving && !slices.Contains(p.Options.Show, "mistakes") {
		entry.While = func(m Moment) bool { return m.Tile || m.Step >= p.run.Steps() && m.Phase == 0 }
	}
	p.name(entry)
	p.addMoving(underRows, func(v *Viewport) func(vg.Canvas, *Instant) {
		radius := p.rows.radius(v)
		wrong, samples := mistakeBox(p.Style, radius*1.15), p.rows.samples()
		return func(c vg.Canvas, at *Instant) {
			if entry.While != nil && !entry.While(at.Moment) {
				return
			}
			score, locate := scorer(p.model, p.weights(at)), p.locate(v, at)
			var judges []learn.Model
			for _, d := range p.rows.sets {
				judges = append(judges, p.run.Judge(p.weights(at), d))
			}
			for _, one := range samples {
				if judges[one.set].Wrong(score(one.data.Row(one.row)), one.data.Class(one.row)) {
					if where := locate(one.data, one.row); v.Shows(where) {
						wrong.Draw(c, one.beside(where, radius))
					}
				}
			}
		}
	})
}

// mistakeBox leaves the marker in sight, and is not the ring of the next update.
func mistakeBox(s *chart.Style, radius vg.Length) chart.Symbol {
	hole := Square.Shape(radius, 1.6).Path
	slices.Reverse(hole[1 : len(hole)-1])
	return chart.Symbol{{Color: s.Foreground(s.Ink, 0.62), Shape: &paint.Shape{Path: append(Square.Shape(radius, 2.8).Path, hole...), Centered: true}}}
}
