package frames

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// mostLabelled is the most new points that have their answer beside them.
const mostLabelled = 6

// takeInPredictions widens the axes to the new points.
func takeInPredictions(p *dataPlot) {
	if p.run == nil {
		return
	}
	for _, point := range p.Options.Predict {
		answer, _ := p.run.Predict(p.run.Result(p.run.Steps()), point)
		if !p.rows.moving {
			p.axes.X.Add(point[0])
		}
		if !p.run.classifies() {
			p.axes.Y.Add(answer.Value)
		} else if len(point) == 2 {
			p.axes.Y.Add(point[1])
		}
	}
}

// addPredictions marks each new point with a star, and says what the model makes of it.
func addPredictions(p *dataPlot) {
	points := p.Options.Predict
	if len(points) == 0 || p.part {
		return
	}
	pen, guide := p.Pen(1, 1), p.Pen(chart.MutedInk, 1)
	guide.Dashes = []vg.Length{3, 3}
	star := p.Symbol(chart.Mark{Color: p.Ink, Strength: 1, Marker: Star}, 8, false)
	p.name(chart.SymbolEntry(p.Say("predict.point"), p.Symbol(chart.Mark{Color: p.Ink, Strength: 1, Marker: Star}, legendRadius, false)))
	p.addMoving(onTop, func(v *Viewport) func(vg.Canvas, *Instant) {
		// A label keeps the side of its star that is free at the end.
		last, crowd := p.run.At(frameAt(p.run.Steps(), chart.Plain)), crowdOf(p, v)
		labels := make([]chart.Label, len(points)*btoi(len(points) <= mostLabelled))
		for i := range labels {
			labels[i] = p.Label(answerText(p, last.Step, points[i]), pen)
			labels[i].Anchor = v.Pinned(placeOfPoint(p, v, last, points[i]))
			labels[i].Box, _ = crowd.Beside(labels[i].Anchor, labels[i].Box.Size(), 12, 30, 55)
			crowd.Add(labels[i].Box, chart.CoversText)
		}
		return func(c vg.Canvas, at *Instant) {
			now := slices.Clone(labels)
			for i, point := range points {
				where := placeOfPoint(p, v, at, point)
				if i < len(now) {
					now[i] = now[i].MovedTo(v.Pinned(where))
					now[i].Text = answerText(p, at.Step, point)
				}
				if !v.Shows(where) {
					continue
				}
				if len(point) == 1 {
					guide.Stroke(c, []vg.Point{{X: where.X, Y: v.Min.Y}, where})
				}
				if !p.run.classifies() {
					guide.Stroke(c, []vg.Point{{X: v.Min.X, Y: where.Y}, where})
				}
				star.Draw(c, where)
			}
			chart.DrawLabels(c, v, now...)
		}
	})
}

// placeOfPoint returns where a row would be whose target is what the model predicts.
func placeOfPoint(p *dataPlot, v *Viewport, at *Instant, point []float64) vg.Point {
	answer, _ := p.run.Predict(p.weights(at), point)
	row := &learn.Data{Features: p.data.Features, Classes: p.data.Classes, X: point, Y: []float64{float64(max(answer.Class, 0))}}
	if !p.run.classifies() {
		row.Y[0] = answer.Value
	} else if _, curve := overLabels(p); curve != nil {
		return v.At(point[0], curve(scorer(p.model, p.weights(at))(point)))
	}
	return p.locate(v, at)(row, 0)
}

func answerText(p *dataPlot, step int, point []float64) string {
	w := p.run.Result(step)
	switch answer, err := p.run.Predict(w, point); {
	case err != nil || p.run.classifies() && (answer.Class < 0 || undecided(w)):
		return "?"
	case !p.run.classifies():
		return chart.Number(answer.Value, 4)
	case math.IsNaN(answer.Probability):
		return classNames(p.data)[answer.Class]
	default:
		return p.Say("predict.probable", "class", classNames(p.data)[answer.Class], "probability", chart.Number(answer.Probability, 3))
	}
}
