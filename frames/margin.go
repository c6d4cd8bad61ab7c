package frames

import (
	"context"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// prove works out the convergence theorem for a run, once for all the panels that show it.
func prove(ctx context.Context, s *Setup, r *Track) (err error) {
	if r.proof == nil && !s.compares() {
		r.proof = s.Options.Proof
	}
	if r.proof == nil {
		r.proof, err = learn.Prove(ctx, r.History)
	}
	return err
}

// findMargin readies a run for [addWidestMargin], if that is asked for.
func findMargin(ctx context.Context, s *Setup, r *Track) error {
	if !slices.Contains(s.Options.Show, "margin") || r.Model.Inputs > 2 || !r.Provable() {
		return nil
	}
	if err := prove(ctx, s, r); err != nil || r.proof.Separable {
		return err
	}
	return optionError("show", "lists margin, but no line separates the two classes, so they have none")
}

// addWidestMargin draws what the perceptron's proof rests on: the boundary of
// w_f, and the band in which its score is within ±ρ. Rows touch it, and none is in it.
func addWidestMargin(p *dataPlot) {
	if p.run == nil || p.part || p.rows.moving {
		return
	}
	runs := []*Track{p.run}
	if p.overlaid {
		runs = p.Runs
	}
	i := slices.IndexFunc(runs, func(r *Track) bool { return r.proof != nil && r.proof.Separable })
	if i < 0 || !p.shows("margin", false) {
		return
	}
	r := runs[i]
	best, rho := r.FromTrained(r.proof.Direction), r.proof.Margin
	middle, edge, band := p.ColorPen(p.Accent, 1, 1.8), p.ColorPen(p.Accent, 0.75, 1.1), p.Background(p.Accent, 0.9*p.Tint)
	middle.Dashes = []vg.Length{12, 3, 2, 3}
	p.name(chart.LineEntry(p.Say("overlay.widest"), middle).Essential(),
		chart.AreaEntry(p.Say("overlay.margin", "margin", chart.Number(rho, 4)), 22, func(c vg.Canvas, area vg.Rectangle) {
			chart.Fill(c, band, plane.Rectangle(area))
			edge.Stroke(c, []vg.Point{area.Min, {X: area.Max.X, Y: area.Min.Y}}, []vg.Point{area.Max, {X: area.Min.X, Y: area.Max.Y}})
		}).Essential())
	p.addFixed(ground, func(v *Viewport) func(vg.Canvas) {
		areas, edges := withinScore(v, r.Model, best, rho)
		obstaclesOf(p, v).AddLines(slices.Concat(edges, levelLines(v, r.Model, best, 0))...)
		return func(c vg.Canvas) {
			chart.Fill(c, band, areas...)
			edge.Stroke(c, edges...)
		}
	})
	p.addFixed(underModel, func(v *Viewport) func(vg.Canvas) {
		line, arrow := levelLines(v, r.Model, best, 0), func(vg.Canvas) {}
		// Only on equal scales, and in the units of the proof, does w_f stand square to its boundary.
		if p.axes.Equal && r.Model.Inputs == 2 && r.Model.Degree <= 1 && !r.OnZScores() && len(line) > 0 {
			arrow = normalArrow(p, v, line, vg.Point{X: vg.Length(best[1]), Y: vg.Length(best[2])})
		}
		return func(c vg.Canvas) {
			middle.Stroke(c, line...)
			arrow(c)
		}
	})
}

// levelLines returns where a two-class model's score has a value.
func levelLines(v *Viewport, m learn.Model, w []float64, score float64) [][]vg.Point {
	shifted := slices.Clone(w)
	shifted[0] -= score
	return findRegions(v, m, shifted, false).borders
}

// normalArrow draws w_f from its boundary, where that hides the least.
func normalArrow(p *dataPlot, v *Viewport, line [][]vg.Point, direction vg.Point) func(vg.Canvas) {
	pen, obstacles := p.ColorPen(p.Accent, 1, 2.5), obstaclesOf(p, v)
	by, label := direction.Scale(min(v.Size().X, v.Size().Y)/6/plane.Length(direction)), p.Label(p.Say("overlay.w_f"), pen)
	var tail vg.Point
	least := 1e9
	for from := range chart.Along(8, line...) {
		box, cost := obstacles.Beside(from.Add(by), label.Box.Size(), 3)
		for at := range chart.Along(6, []vg.Point{from, from.Add(by)}) {
			cost += obstacles.Cost(chart.SquareAt(at, 6))
		}
		if cost += float64(plane.Length(from.Sub(plane.Between(v.Min, v.Max, 0.5)))) / 50; cost < least {
			tail, label.Box, label.Anchor, least = from, box, box.Min, cost
		}
	}
	if tail == (vg.Point{}) {
		return func(vg.Canvas) {}
	}
	obstacles.AddLines([]vg.Point{tail, tail.Add(by)})
	obstacles.Add(label.Box, chart.CoversText)
	return func(c vg.Canvas) {
		pen.Arrow(c, v, tail, by)
		chart.DrawLabels(c, v, label)
	}
}
