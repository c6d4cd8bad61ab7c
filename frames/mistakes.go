package frames

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/paint"
)

// addMistakes marks the rows that are wrong.
func addMistakes(p *dataPlot) {
	// A box leaves the marker in sight, and is not the ring of the next update.
	boxed := func(radius vg.Length) chart.Symbol {
		hole := Square.Shape(radius, 1.6).Path
		slices.Reverse(hole[1 : len(hole)-1])
		return chart.Symbol{{Color: p.Foreground(p.Ink, 1), Shape: &paint.Shape{Path: append(Square.Shape(radius, 2.8).Path, hole...), Centered: true}}}
	}
	p.name(chart.SymbolEntry(p.Say("data.misclassified"), boxed(legendRadius)).Essential())
	p.addMoving(underModel, func(v *Viewport) func(vg.Canvas, *Instant) {
		wrong, samples := boxed(p.rows.radius(v)*1.15), p.rows.samples()
		return func(c vg.Canvas, at *Instant) {
			score, locate := scorer(p.model, p.weights(at)), p.locate(v, at)
			for _, one := range samples {
				if p.model.Wrong(score(one.data.Row(one.row)), one.data.Class(one.row)) {
					if where := locate(one.data, one.row); v.Shows(where) {
						wrong.Draw(c, where)
					}
				}
			}
		}
	})
}
