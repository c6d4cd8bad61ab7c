package frames

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// hasStreet reports whether a plot is of a learner that keeps a margin between two classes.
func hasStreet(p *dataPlot) bool {
	return p.run != nil && p.run.Margin > 0 && p.model.Rule == learn.Sign
}

// addStreet draws an SVM's street, where the score is within its margin, with the support vectors and their slack.
func addStreet(p *dataPlot) {
	if !hasStreet(p) || !p.shows("margin", true) {
		return
	}
	margin, edge, road := p.run.Margin, streetPen(p.Style), p.Background(p.Paper, 1)
	p.name(chart.LineEntry(p.Say("svm.margin"), edge).Essential())
	p.addMoving(ground, func(v *Viewport) func(vg.Canvas, *Instant) {
		return func(c vg.Canvas, at *Instant) {
			if w := p.weights(at); !undecided(w) || p.rows.moving { // where the rows move, the street stands still
				areas, edges := streetOf(p, v, w, margin)
				chart.Fill(c, road, areas...)
				edge.Stroke(c, edges...)
			}
			if p.rows.moving { // its boundary is part of the ground, which the street has covered
				chart.Pen{Color: edge.Color, Width: p.habits.borderWidth}.Stroke(c, v.Clip(v.At(v.X.Min, 0), v.At(v.X.Max, 0))...)
			}
		}
	})
	// An explained update has its own ring and arrows, which these marks would bury.
	if !p.part && p.run.Parts == nil && p.data.Len() <= mostMarked && (!p.Options.Explain || slices.Contains(p.Options.Show, "margin")) {
		addSupport(p, margin)
	}
}

func streetPen(s *chart.Style) chart.Pen { return s.Pen(chart.MutedInk, 1.4).Dashed() }

func supportRing(s *chart.Style, radius vg.Length) chart.Symbol {
	return chart.Symbol{{Color: s.Foreground(s.Ink, 1), Shape: chart.RingShape(radius+3.5, 1.5)}}
}

// streetOf returns the area in which the score is within ±half, and its edges.
func streetOf(p *dataPlot, v *Viewport, w []float64, half float64) (areas []plane.Polygon, edges [][]vg.Point) {
	if p.rows.moving {
		low, high := v.At(v.X.Min, -half), v.At(v.X.Max, half)
		edges = append(v.Clip(low, v.At(v.X.Max, -half)), v.Clip(v.At(v.X.Min, half), high)...)
		return []plane.Polygon{plane.Rectangle(vg.Rectangle{Min: v.Pinned(low), Max: v.Pinned(high)})}, edges
	}
	return withinScore(v, p.model, w, half)
}

// withinScore returns where a two-class model's score is within ±half, and the edges of that.
func withinScore(v *Viewport, m learn.Model, w []float64, half float64) (areas []plane.Polygon, edges [][]vg.Point) {
	edges = append(levelLines(v, m, w, -half), levelLines(v, m, w, half)...)
	score := scoreOnPage(v, m, w)
	if m.Order() > 1 {
		areas, _ = plane.NewGrid(v.Rectangle, 6, func(at vg.Point) int {
			s := score(at)
			return btoi(s > -half) + btoi(s > half)
		}).Trace(1, 1)
		return areas, edges
	}
	f, one := affineOn(v, score), plane.Affine{Constant: 1}
	area, _ := plane.Rectangle(v.Rectangle).Split(f.Plus(half, one))
	_, area = area.Split(f.Plus(-half, one))
	return []plane.Polygon{area}, edges
}

func scoreOnPage(v *Viewport, m learn.Model, w []float64) func(vg.Point) float64 {
	score, point := scorer(m, w), make([]float64, 2)
	return func(at vg.Point) float64 {
		point[0], point[1] = v.Values(at)
		return score(point[:m.Inputs])[0]
	}
}

// affineOn returns the coefficients of a function that is linear over a panel.
func affineOn(v *Viewport, linear func(vg.Point) float64) plane.Affine {
	return plane.Spanning(v.Rectangle, linear(v.Min), linear(vg.Point{X: v.Max.X, Y: v.Min.Y}), linear(vg.Point{X: v.Min.X, Y: v.Max.Y}))
}

// addSupport rings the support vectors, and ties each that has slack to its own edge of the street.
func addSupport(p *dataPlot, margin float64) {
	tie := p.ColorPen(p.Accent, 1, 1.6)
	p.name(chart.SymbolEntry(p.Say("svm.support"), supportRing(p.Style, legendRadius-2)).Essential())
	// A curved street has no one direction in which to measure slack.
	slack := p.rows.moving || p.model.Order() == 1
	if final := p.run.Score(p.run.Steps()).Train; slack && final.Loss-final.Penalty > 1e-5 {
		p.name(chart.LineEntry(p.Say("svm.slack"), tie))
	} else {
		slack = false
	}
	var known memo[int, []int]
	support := func(step int) []int { return known.get(step, func() []int { return p.run.Support(step) }) }
	p.addMoving(underRows, func(v *Viewport) func(vg.Canvas, *Instant) {
		ringed := supportRing(p.Style, max(p.rows.radius(v), 2))
		return func(c vg.Canvas, at *Instant) {
			score, locate := scorer(p.model, p.weights(at)), p.locate(v, at)
			const mostMovingRings = 200
			still := at.Step == p.run.Steps() || p.Options.At != nil
			if !still && p.rows.moving && len(support(at.Step)) > mostMovingRings {
				return
			}
			var ties [][]vg.Point
			for _, row := range support(at.Step) {
				where := locate(p.data, row)
				if !v.Shows(where) {
					continue
				}
				ringed.Draw(c, where)
				sign := 2*p.data.Y[row] - 1
				if short := margin - sign*score(p.data.Row(row))[0]; slack && short > 0 {
					ties = append(ties, v.Clip(where, edgeFrom(p, v, p.weights(at), where, sign*margin))...)
				}
			}
			if still || !thicket(v, ties) {
				tie.Stroke(c, ties...)
			}
		}
	})
}

// thicket reports whether lines are together so long that, in motion, they would hide all else.
func thicket(v *Viewport, lines [][]vg.Point) bool {
	var length vg.Length
	for _, line := range lines {
		length += plane.Length(line[len(line)-1].Sub(line[0]))
	}
	return length > 5*min(v.Size().X, v.Size().Y)
}

// edgeFrom returns the nearest point of the page at which the score has a value.
func edgeFrom(p *dataPlot, v *Viewport, w []float64, from vg.Point, score float64) vg.Point {
	if p.rows.moving {
		return vg.Point{X: from.X, Y: v.At(0, score).Y}
	}
	f := affineOn(v, scoreOnPage(v, p.model, w))
	steepness := math.Hypot(f.X, f.Y)
	distance := (score - f.At(from)) / steepness
	if !(math.Abs(distance) < 1e5) {
		return from
	}
	return from.Add(vg.Point{X: vg.Length(f.X / steepness), Y: vg.Length(f.Y / steepness)}.Scale(vg.Length(distance)))
}
