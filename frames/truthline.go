package frames

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/internal/scalar"
	"github.com/plaanim/plaanim/learn/formula"
)

// truthLines returns the graph of a curve, or the zero set of a score, where that is defined.
func truthLines(v *Viewport, truth *formula.Formula) (lines [][]vg.Point) {
	if truth.Inputs() == 2 {
		const undefined, negative = 0, 1 // a region's borders are those with a higher label
		_, borders := plane.NewGrid(v.Rectangle, gridSpacing, func(at vg.Point) int {
			score := truth.At(v.Values(at))
			if math.IsNaN(score) {
				return undefined
			}
			return negative + btoi(score > 0)
		}).Trace(negative, negative)
		return borders
	}
	var line []vg.Point
	for across := v.Min.X; across < v.Max.X+1; across++ {
		x, _ := v.Values(vg.Point{X: min(across, v.Max.X)})
		y := truth.At(x, 0)
		at := v.At(x, y)
		// A leap across the whole view is a pole, not a slope.
		if undefined := !scalar.Finite(y); undefined || line != nil && math.Abs(float64(at.Y-line[len(line)-1].Y)) > float64(v.Size().Y) {
			if lines, line = append(lines, v.Clip(line...)...), nil; undefined {
				continue
			}
		}
		line = append(line, at)
	}
	return append(lines, v.Clip(line...)...)
}

// nameTruth adds the target to the legend, and returns its pen.
func nameTruth(p *dataPlot) chart.Pen {
	pen := p.Pen(1, 2).Dashed()
	p.name(chart.LineEntry(p.Say("experiment.truth"), pen).Essential())
	return pen
}

// addTruth draws [Options.Truth], and makes room for a curve up to the rows' own range beyond them.
func addTruth(p *dataPlot) {
	truth := p.Options.Truth
	if truth == nil || p.part || truth.Inputs() != len(p.data.Features) || (truth.Inputs() == 1) != (p.data.Classes == nil) || !p.shows("truth", true) {
		return
	}
	if truth.Inputs() == 1 {
		takeInCurves(p, 1, func(x float64) float64 { return truth.At(x, 0) })
	}
	pen := nameTruth(p)
	p.addFixed(underModel, func(v *Viewport) func(vg.Canvas) {
		lines := truthLines(v, truth)
		obstaclesOf(p, v).AddLines(lines...)
		return func(c vg.Canvas) { pen.Stroke(c, lines...) }
	})
}

// goalPen is for the closed form, which is dotted where dashes stand for the truth.
func goalPen(s *Setup) chart.Pen {
	pen := boundPen(s.Style)
	if s.Options.Truth != nil {
		pen.Dashes = []vg.Length{1.6, 3.4}
	}
	return pen
}
