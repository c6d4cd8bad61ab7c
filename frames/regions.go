package frames

import (
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// plotRegions shows a classifier of one or two features.
func plotRegions(p *dataPlot) {
	heights, curve := overLabels(p)
	projectRows(p, heights)
	addRows(p)
	chooseTint(p)
	nameRegions(p)
	p.outline = func(v *Viewport, w []float64) [][]vg.Point { return findRegions(v, p.model, w, false).borders }
	if p.tinted {
		p.addMoving(ground, func(v *Viewport) func(vg.Canvas, *Instant) { return tints(p, v) })
	}
	if curve != nil {
		p.outline = func(v *Viewport, w []float64) [][]vg.Point { return curveOf(v, p.model, w, curve) }
		addOutline(p, boundaryPen, p.weights)
		return
	}
	if p.run.Pocket() && !p.part {
		p.weights, p.current = func(at *Instant) []float64 { return at.Shown }, true
		addWhereabouts(p)
		addOutline(p, currentPen, weightsOf)
		addOutline(p, boundaryPen, resultOf)
		return
	}
	addWhereabouts(p)
	if p.habits.borders || !p.tinted || p.model.Rule == learn.Sign || p.run.Pocket() {
		p.addMoving(onModel, func(v *Viewport) func(vg.Canvas, *Instant) {
			pen := boundaryPen(p)
			return func(c vg.Canvas, at *Instant) { pen.Stroke(c, regionsAt(p, v, at).borders...) }
		})
	}
}

// overLabels returns the heights of the classes over one feature and, for a
// model that fits a curve to them, the curve's height at some scores.
func overLabels(p *dataPlot) (levels, func(scores []float64) float64) {
	switch m := p.model; {
	case m.Inputs != 1 || m.Rule != learn.Sign || p.part || !p.run.hasLoss():
		return classLevels(p.data), nil
	case m.Probabilistic():
		return levels{Axis{Range: Range{Max: 1}, Label: p.Say("data.probability", "class", classNames(p.data)[1])}, 0, 1},
			func(scores []float64) float64 { return m.Probability(scores, 1) }
	default:
		return levels{Axis{Range: Range{Min: -1.5, Max: 1.5}, Label: p.Say("data.score")}, -1, 2}, firstScore
	}
}

// regionsAt finds the regions of an instant once, for all the layers that draw them.
func regionsAt(p *dataPlot, v *Viewport, at *Instant) *regions {
	return chart.Shared(at.drawing, p, func() *regions { return findRegions(v, p.model, p.weights(at), banded(p)) })
}

func boundaryPen(p *dataPlot) chart.Pen {
	switch {
	case p.run.Pocket() && !p.part:
		return p.Pen(1, p.habits.pocketWidth)
	case p.part || p.model.Rule != learn.Sign:
		return p.Pen(1, p.habits.borderWidth)
	default:
		return p.Pen(1, p.habits.boundaryWidth)
	}
}

func currentPen(p *dataPlot) chart.Pen { return p.Pen(chart.MutedInk, 1.2) }

// nameRegions adds the lines, hatchings and shades of the regions to the legend.
func nameRegions(p *dataPlot) {
	if p.run.Pocket() {
		p.name(chart.LineEntry(p.Say("data.pocket"), boundaryPen(p)), chart.LineEntry(p.Say("data.current"), currentPen(p)))
	}
	switch {
	case p.model.Rule == learn.Hard:
		p.name(hatchEntry(p, p.Say("data.unclaimed"), false), hatchEntry(p, p.Say("data.contested"), true))
	case p.model.Rule == learn.Vote && p.model.Classes > 2:
		p.name(hatchEntry(p, p.Say("data.tied"), false))
	case banded(p):
		if inGreys(p) && p.model.Classes == 2 {
			p.name(bandEntry(p, 0))
		}
		p.name(bandEntry(p, 1))
		nameTextures(p)
	}
}
