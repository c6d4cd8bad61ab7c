package frames

import (
	"cmp"
	"slices"

	"github.com/plaanim/plaanim/learn"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/paint"
)

// mostMarked is the most rows among which marks can be told apart.
const mostMarked = 1000

// addMistakes marks the rows that are wrong.
func addMistakes(p *dataPlot) {
	// Without a boundary the marks are all that shows the model.
	needed := p.outline == nil && p.axes.Points != nil
	if !p.run.classifies() || p.part || !p.shows("mistakes", needed || p.habits.mistakes && p.data.Len() <= mostMarked) {
		return
	}
	p.sampled = cmp.Or(p.sampled, "data.rows_checked")
	p.name(chart.SymbolEntry(p.Say("data.misclassified"), mistakeBox(p.Style, legendRadius)).Essential())
	p.addMoving(underRows, func(v *Viewport) func(vg.Canvas, *Instant) {
		wrong, samples := mistakeBox(p.Style, p.rows.radius(v)*1.15), p.rows.samples()
		return func(c vg.Canvas, at *Instant) {
			score, locate := scorer(p.model, p.weights(at)), p.locate(v, at)
			var judges []learn.Model
			for _, d := range p.rows.sets {
				judges = append(judges, p.run.Judge(p.weights(at), d))
			}
			for _, one := range samples {
				if judges[one.set].Wrong(score(one.data.Row(one.row)), one.data.Class(one.row)) {
					if where := locate(one.data, one.row); v.Shows(where) {
						wrong.Draw(c, where)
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
