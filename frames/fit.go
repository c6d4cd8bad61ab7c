package frames

import (
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// mostResiduals is as many as can be told apart.
const mostResiduals = 200

// plotFit shows a regression on one feature.
func plotFit(p *dataPlot) {
	line, residual, goalPen := fitPen(p), p.Pen(chart.FaintInk, 1), goalPen(p.Setup)
	plotRows(p)
	p.outline = func(v *Viewport, w []float64) [][]vg.Point { return curveOf(v, p.model, w, firstScore) }
	p.name(chart.LineEntry(p.Say("data.fit"), line), chart.LineEntry(p.Say("data.residuals"), residual))
	p.addMoving(underRows, func(v *Viewport) func(vg.Canvas, *Instant) {
		rows := shuffled(p.data.Len(), mostResiduals)
		return func(c vg.Canvas, at *Instant) {
			score, lines := scorer(p.model, at.Result), make([][]vg.Point, 0, len(rows))
			for _, row := range rows {
				x, y := p.rows.place(p.data, int(row))
				if where := v.At(x, y); v.Shows(where) {
					lines = append(lines, []vg.Point{where, v.Pinned(v.At(x, score(p.data.Row(int(row)))[0]))})
				}
			}
			residual.Stroke(c, lines...)
		}
	})
	if goal := p.run.closedForm(); goal != nil {
		p.name(chart.LineEntry(p.Say("data.closed_form"), goalPen))
		p.addFixed(underModel, func(v *Viewport) func(vg.Canvas) {
			return func(c vg.Canvas) { goalPen.Stroke(c, p.outline(v, goal)...) }
		})
	}
	addOutline(p, fitPen, p.weights)
	inView := func(v *Viewport, at *Instant) bool { return len(p.outline(v, at.Result)) > 0 }
	addPointer(p, line, p.Say("data.fit"), resultOf, inView)
	addHint(p, onModel, p.Say("data.fit_out_of_view"), func(v *Viewport, at *Instant) bool {
		if inView(v, at) {
			return false
		}
		_, found := wayTo(p, v, at.Result)
		return !found
	})
}

func fitPen(p *dataPlot) chart.Pen { return p.ColorPen(p.Color(1), 1, p.habits.fitWidth) }

// addOutline draws the boundary or the curve of some of an instant's weights.
func addOutline(p *dataPlot, penOf func(*dataPlot) chart.Pen, weights func(*Instant) []float64) {
	p.addMoving(onModel, func(v *Viewport) func(vg.Canvas, *Instant) {
		pen := penOf(p)
		return func(c vg.Canvas, at *Instant) { pen.Stroke(c, p.outline(v, weights(at))...) }
	})
}

func firstScore(scores []float64) float64 { return scores[0] }

// curveOf returns a function of the scores, drawn against the only feature.
func curveOf(v *Viewport, m learn.Model, w []float64, height func(scores []float64) float64) [][]vg.Point {
	score := scorer(m, w)
	spacing := vg.Length(2)
	if m.Degree <= 1 && !m.Probabilistic() {
		spacing = 50
	}
	return v.Graph(spacing, func(x float64) float64 { return height(score([]float64{x})) })
}

// scorer returns a function whose result is valid until its next call.
func scorer(m learn.Model, w []float64) func(x []float64) []float64 {
	var expanded, scores []float64
	return func(x []float64) []float64 {
		expanded = m.Expand(expanded, x)
		scores = m.Scores(scores, w, expanded)
		return scores
	}
}
