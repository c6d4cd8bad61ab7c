package frames

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// addTrail leaves the boundaries or fits of the last few frames behind, each fainter than the next.
func addTrail(p *dataPlot) {
	// A pocket and an explained update have a second line already.
	byDefault := p.habits.events && !p.run.Pocket() && !p.Options.Explain && !hasStreet(p)
	if p.outline == nil || p.part || p.run.Steps() == 0 || !p.shows("trail", byDefault) {
		return
	}
	asked, color, strengths := slices.Contains(p.Options.Show, "trail"), p.Ink, []float64{0.45, 0.3, 0.18}
	if !p.run.classifies() {
		color = p.Color(1)
	} else if p.model.Rule != learn.Sign { // several borders each would be a thicket
		strengths = strengths[:1]
	}
	// The result stands alone, and a sheet has its earlier frames beside each other.
	trails := func(m Moment) bool { return asked || !m.Tile && m.Step < p.timeline.last }
	entry := chart.LineEntry(p.Say("events.trail"), p.ColorPen(color, strengths[0], 1.4))
	entry.While = trails
	p.name(entry)
	p.add(underRows, func(v *Viewport) []chart.Layer {
		pens := make([]chart.Pen, len(strengths))
		for age, strength := range strengths {
			pens[age] = p.ColorPen(color, strength, 1.4)
		}
		// Steps that are listed may be in any order, so their trail is of the steps before them.
		earlier := func(m Moment, age int) (key int, then Moment) {
			if len(p.Options.At) > 0 {
				return m.Step - age, frameAt(m.Step-age, chart.Plain)
			}
			return m.Frame - age, p.Frames[max(m.Frame-age, 0)]
		}
		var outlines memo[int, [][]vg.Point]
		return []chart.Layer{{Moving: func(c vg.Canvas, d *Drawing) {
			for age, pen := range slices.Backward(pens) {
				key, then := earlier(d.Moment, age+btoi(d.Phase <= 0))
				if key < 0 || !trails(d.Moment) || !asked && d.Step >= p.run.Steps() {
					continue
				}
				lines := outlines.get(key, func() [][]vg.Point { return p.outline(v, p.weights(p.run.At(then))) })
				pen.Stroke(c, lines...)
			}
		}}}
	})
}
