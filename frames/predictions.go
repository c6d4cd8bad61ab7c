package frames

import (
	"cmp"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// mostLabelled is the most new points that have their answer beside them.
const mostLabelled = 6

// checkPoints refuses new points for which a run has no answer.
func checkPoints(h *learn.History, points [][]float64) error {
	for _, point := range points {
		if _, err := h.Predict(h.Result(h.Steps()), point); err != nil {
			return err
		}
	}
	return nil
}

// takeInPredictions widens the axes to the new points.
func takeInPredictions(p *dataPlot) {
	if p.run != nil {
		takeInPoints(p, p.run.History, p.run.Result(p.run.Steps()))
	}
}

func takeInPoints(p *dataPlot, h *learn.History, w []float64) {
	for _, point := range p.Options.Predict {
		answer, _ := h.Predict(w, point)
		if !p.rows.moving && (len(point) == 1 || p.data.Classes != nil) {
			x, y := p.rows.place(rowOfPoint(h, w, point), 0)
			if p.axes.X.Add(x); len(point) > 1 {
				p.axes.Y.Add(y)
			}
		}
		if p.data.Classes == nil {
			if p.axes.Y.Add(answer.Value); len(point) > 1 {
				p.axes.X.Add(answer.Value)
			}
		}
	}
}

// addPredictions marks each new point with a star, and says what the model makes of it.
func addPredictions(p *dataPlot) {
	if len(p.Options.Predict) == 0 || p.part {
		return
	}
	p.name(starEntry(p.Setup))
	_, curve := overLabels(p)
	p.addMoving(onTop, func(v *Viewport) func(vg.Canvas, *Instant) {
		of := func(at *Instant) answers {
			return func(point []float64) (vg.Point, string) {
				text := answerText(p.Setup, p.run.History, p.run.Result(at.Step), point)
				if p.run.classifies() && curve != nil {
					return v.At(point[0], curve(scorer(p.model, p.weights(at))(point))), text
				}
				return p.locate(v, at)(rowOfPoint(p.run.History, p.weights(at), point), 0), text
			}
		}
		last, obstacles := p.run.At(frameAt(p.run.Steps(), chart.Plain)), obstaclesOf(p, v)
		if locate := p.locate(v, last); len(p.data.Features) > 1+btoi(p.run.classifies()) { // the rows move, and end here
			for _, row := range stratified(p.data, mostMoving) {
				obstacles.Add(chart.SquareAt(locate(p.data, int(row)), p.rows.radius(v)), chart.CoversMarker)
			}
		}
		draw := stars(p.Setup, v, obstacles, guidesOf(p), of(last))
		return func(c vg.Canvas, at *Instant) { draw(c, of(at)) }
	})
}

// answers returns where a new point is marked, and what a model makes of it.
type answers func(point []float64) (where vg.Point, text string)

// guides says which axes a star is tied to.
type guides struct{ x, y bool }

func guidesOf(p *dataPlot) guides { return guides{len(p.data.Features) == 1, p.data.Classes == nil} }

func starOf(s *Setup, radius vg.Length) chart.Symbol {
	return s.Symbol(chart.Mark{Color: s.Ink, Strength: 1, Marker: Star}, radius, false)
}

func starEntry(s *Setup) chart.Entry {
	return chart.SymbolEntry(s.Say("predict.point"), starOf(s, legendRadius))
}

// stars returns what draws the new points. A label keeps the side of its star that is free under the last answers.
func stars(s *Setup, v *Viewport, obstacles *chart.Obstacles, tied guides, last answers) func(vg.Canvas, answers) {
	points, star, guide := s.Options.Predict, starOf(s, 8), s.Pen(chart.MutedInk, 1)
	guide.Dashes = []vg.Length{3, 3}
	labels := make([]chart.Label, len(points)*btoi(len(points) <= mostLabelled))
	for i := range labels {
		where, text := last(points[i])
		labels[i] = s.Label(cmp.Or(text, "0.000"), s.Pen(1, 1))
		labels[i].Anchor = v.Pinned(where)
		labels[i].Box, _ = obstacles.Beside(labels[i].Anchor, labels[i].Box.Size(), 12, 30, 55)
		obstacles.Add(labels[i].Box, chart.CoversText)
	}
	return func(c vg.Canvas, now answers) {
		var shown []chart.Label
		for i, point := range points {
			where, text := now(point)
			if i < len(labels) && text != "" {
				label := labels[i].MovedTo(v.Pinned(where))
				label.Text = text
				shown = append(shown, label)
			}
			if tied.x {
				guide.Stroke(c, v.Clip(vg.Point{X: where.X, Y: v.Min.Y}, where)...)
			}
			if !v.Shows(where) {
				continue
			}
			if tied.y {
				guide.Stroke(c, []vg.Point{{X: v.Min.X, Y: where.Y}, where})
			}
			star.Draw(c, where)
		}
		chart.DrawLabels(c, v, shown...)
	}
}

// rowOfPoint returns a new point as a row whose target is what the weights predict.
func rowOfPoint(h *learn.History, w, point []float64) *learn.Data {
	answer, _ := h.Predict(w, point)
	row := &learn.Data{Features: h.Data.Features, Classes: h.Data.Classes, X: point, Y: []float64{float64(max(answer.Class, 0))}}
	if row.Classes == nil {
		row.Y[0] = answer.Value
	}
	return row
}

func answerText(s *Setup, h *learn.History, w, point []float64) string {
	classes := classNames(h.Data)
	switch answer, err := h.Predict(w, point); {
	case err != nil || classes != nil && (answer.Class < 0 || undecided(w)):
		return "?"
	case classes == nil:
		return chart.Number(answer.Value, 4)
	case math.IsNaN(answer.Probability):
		return classes[answer.Class]
	default:
		return s.Say("predict.probable", "class", classes[answer.Class], "probability", chart.Number(answer.Probability, 3))
	}
}
