package frames

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// plotScores shows a classifier of many features. No map of the features would
// be true, so the boundary stands still and the rows move by their scores.
func plotScores(p *dataPlot) {
	var weights [][]float64
	for _, step := range milestones(p.run) {
		at := p.run.At(frameAt(step, chart.Plain))
		if p.run.Pocket() && !p.part { // its two plots share their axes
			weights = append(weights, at.Weights, at.Result)
		} else {
			weights = append(weights, p.weights(at))
		}
	}
	scale := newLeadScale(p.model, p.data, weights)
	chooseTint(p)
	switch m := p.model; {
	case m.Classes == 2 && m.Rule != learn.Hard:
		plotTwoSides(p, scale.knee, weights)
	case m.Classes == 3 && m.Rule == learn.Highest:
		plotScorePlane(p, scale, weights)
	default:
		plotLanes(p, scale.knee, weights)
	}
}

// plotTwoSides shows two classes. A row's height is its score, so they part from the line at 0 as they are learned.
func plotTwoSides(p *dataPlot, knee chart.Knee, weights [][]float64) {
	along, label := principal(p.data, 1)[0], p.Say("wide.score")
	if p.model.Rule != learn.Sign {
		label = p.Say("wide.lead_of", "class", classNames(p.data)[1])
	}
	placeRows(p, p.Say("data.first_direction"), label, func(d *learn.Data, row int) (x, y float64) { return along(d.Row(row)), 0 })
	place := func(one sample, scores []float64) (x, y float64) { return one.x, lead(p.model, scores, 1) }
	addMovingRows(p, place)
	_, y := reachOf(p, place, weights)
	p.axes.Y.Range, p.axes.Y.Knee = aroundZero(y, knee, 0.3), knee
	if p.tinted {
		p.addFixed(ground, func(v *Viewport) func(vg.Canvas) {
			above, below := plane.Rectangle(v.Rectangle).Split(plane.Affine{Constant: -float64(v.At(0, 0).Y), Y: 1})
			negative, positive := shade(p, 0, 0, false), shade(p, 1, 0, false)
			return func(c vg.Canvas) {
				chart.Fill(c, negative, below)
				chart.Fill(c, positive, above)
			}
		})
	}
	addZeroLine(p, func(v *Viewport) []vg.Point { return []vg.Point{v.At(v.X.Min, 0), v.At(v.X.Max, 0)} })
	addHint(p, underRows, p.Say("wide.all_zero"), func(_ *Viewport, at *Instant) bool { return undecided(p.weights(at)) })
}

// plotLanes gives each class a lane, in which a row is as far right as it leads its best rival.
func plotLanes(p *dataPlot, knee chart.Knee, weights [][]float64) {
	label := p.Say("wide.lead")
	switch p.model.Rule {
	case learn.Vote:
		label = p.Say("wide.closest_duel")
	case learn.Hard:
		label = p.Say("wide.weakest_claim")
	}
	placeRows(p, label, "", func(d *learn.Data, row int) (x, y float64) {
		return 0, d.Y[row] + 0.72*(math.Mod(float64(row)*math.Phi+0.5, 1)-0.5)
	})
	place := func(one sample, scores []float64) (x, y float64) { return lead(p.model, scores, one.class()), one.y }
	addMovingRows(p, place)
	x, _ := reachOf(p, place, weights)
	p.axes.X.Range, p.axes.X.Knee = aroundZero(x, knee, 0.3), knee
	p.axes.Y = Axis{Range: Range{Min: -0.55, Max: float64(p.model.Classes) - 0.45}, Names: classNames(p.data), Exact: true}
	for class := 0; p.tinted && class < p.model.Classes; class++ {
		p.addFixed(ground, func(v *Viewport) func(vg.Canvas) {
			right := vg.Rectangle{Min: v.Pinned(v.At(0, float64(class)-0.47)), Max: v.Pinned(v.At(v.X.Max, float64(class)+0.47))}
			tint := shade(p, class, 0, false)
			return func(c vg.Canvas) { chart.Fill(c, tint, plane.Rectangle(right)) }
		})
	}
	addZeroLine(p, func(v *Viewport) []vg.Point { return []vg.Point{v.At(0, v.Y.Min), v.At(0, v.Y.Max)} })
}

// addZeroLine draws the boundary, under the rows that start on it.
func addZeroLine(p *dataPlot, ends func(*Viewport) []vg.Point) {
	p.addFixed(ground, func(v *Viewport) func(vg.Canvas) {
		pen := p.Pen(1, p.habits.borderWidth)
		return func(c vg.Canvas) { pen.Stroke(c, v.Clip(ends(v)...)...) }
	})
}

// aroundZero widens a range until each side of 0 has at least a share of the other's room.
func aroundZero(r Range, knee chart.Knee, share float64) Range {
	on := knee.Compressed(r)
	return Range{Min: knee.Expand(min(on.Min, -share*on.Max)), Max: knee.Expand(max(on.Max, -share*on.Min))}
}

// undecided reports whether all weights are 0.
func undecided(w []float64) bool { return floats.Norm(w, 1) == 0 }

// pocketBox shows a pocket's current weights beside the kept ones, where rows move and one plot cannot hold both.
func pocketBox(s *Setup, r *Track) *Box {
	b := &Box{Columns: 2, Width: 1.7}
	for i, key := range []string{"wide.current", "wide.kept"} {
		of := wholeRun(s, r)
		of.current, of.weights = i == 0, [...]func(*Instant) []float64{weightsOf, resultOf}[i]
		p := newDataPlot(s, of)
		s.AddToLegend(p.legend...)
		b.Children = append(b.Children, &Box{Heading: Heading{Name: s.Say(key)}, Axes: customized(s, r, p.axes)})
	}
	return b
}
