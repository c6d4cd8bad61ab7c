package frames

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/experiment"
)

// role is what a shot does with a row.
type role int

const (
	trainedOn role = iota
	heldOut
	absent
)

// chooseRows picks the rows that can be drawn in every image. Of a crowd those
// are a sample, and all the rows of any small set that is trained on or held out.
func (g *trialPanel) chooseRows(steps []int) {
	g.drawn = map[*learn.Data][]int32{}
	listed := map[int32]bool{}
	for _, step := range steps {
		at := g.shots[step]
		if at.rows == nil {
			continue
		}
		if g.drawn[at.rows] == nil {
			g.drawn[at.rows] = slices.Clip(stratified(at.rows, mostMoving))
			for _, row := range g.drawn[at.rows] {
				listed[row] = true
			}
		}
		for _, few := range [...][]int32{at.used, at.held} {
			for i := 0; i < len(few) && len(few) <= mostMoving/4 && len(g.drawn[at.rows]) < 2*mostMoving; i++ {
				if !listed[few[i]] {
					g.drawn[at.rows], listed[few[i]] = append(g.drawn[at.rows], few[i]), true
				}
			}
		}
	}
}

// census returns the most rows that a shot draws, and of how many that it has.
func (g *trialPanel) census(steps []int) (drawn, all int) {
	for _, step := range steps {
		at := g.shots[step]
		if at.rows == nil {
			continue
		}
		has := at.rows.Len()
		if at.used != nil {
			has = len(at.used) + len(at.held)
		}
		if has > all {
			drawn, all = 0, has
			for _, row := range g.drawn[at.rows] {
				drawn += btoi(at.role(at.rows, row) != absent)
			}
		}
	}
	return drawn, all
}

// addRows draws each shot's rows, hollow if they are held out. Those that come
// or go grow or shrink. height, if set, moves them up and down with the fit.
func (g *trialPanel) addRows(p *dataPlot, height func(f *experiment.Fit) func(x []float64) float64) {
	p.name(rowEntries(p.Setup, p.data, p.marks)...)
	if held := g.firstFrame(p.Setup, func(at *shot) bool { return at.held != nil }); held >= 0 {
		hollow := chart.Mark{Color: p.Ink, Strength: chart.MutedInk, Marker: Circle}
		if p.data.Classes == nil {
			hollow = p.marks[0]
		}
		nameFrom(p, held, chart.SymbolEntry(p.Say("experiment.held_out"), p.Symbol(hollow, legendRadius, true)).Essential())
	}
	g.chooseRows(p.Steps())
	first := g.shots[p.Frames[0].Step]
	still := height == nil && g.firstFrame(p.Setup, func(at *shot) bool {
		return at.rows != first.rows || !slices.Equal(at.held, first.held) || !slices.Equal(at.used, first.used)
	}) < 0
	drawn, all := g.census(p.Steps())
	if g.mostRows = max(drawn, 1); drawn < all {
		p.name(chart.Remark(p.Say("data.rows_drawn", "shown", strconv.Itoa(drawn), "rows", strconv.Itoa(all))).Essential())
	}
	p.add(amongRows, func(v *Viewport) []chart.Layer {
		const sizes = 4
		var symbols [sizes][absent][]chart.Symbol
		for size := range symbols {
			radius := p.Radius(g.mostRows, v) * vg.Length(size+1) / sizes
			for _, mark := range p.marks {
				symbols[size][trainedOn] = append(symbols[size][trainedOn], p.Symbol(mark, radius, false))
				symbols[size][heldOut] = append(symbols[size][heldOut], p.Symbol(mark, max(radius, 2.4*vg.Length(size+1)/sizes), true))
			}
		}
		draw := func(c vg.Canvas, d *Drawing) {
			from, to := g.between(d.Moment)
			rows, progress := from.rows, d.Fraction
			if from.rows != to.rows { // One sample leaves before the next comes.
				if progress = 2 * d.Fraction; progress > 1 {
					rows, progress = to.rows, progress-1
				}
			}
			if rows == nil || height != nil && g.fitAt(d) == nil {
				return
			}
			var lift func(x []float64) float64
			if height != nil {
				lift = height(g.fitAt(d))
			}
			for _, row := range g.drawn[rows] {
				before, after := from.role(rows, row), to.role(rows, row)
				is, share := before, 1.0
				switch {
				case before == after:
				case before == absent:
					is, share = after, progress
				case after == absent:
					share = 1 - progress
				case progress > 0.5:
					is = after
				}
				x, y := p.rows.place(rows, int(row))
				if lift != nil {
					y = lift(rows.Row(int(row)))
				}
				if size, at := int(math.Round(share*sizes)), v.At(x, y); is != absent && size > 0 && v.Shows(at) {
					symbols[size-1][is][classOf(rows, int(row))].Draw(c, at)
				}
			}
		}
		if still {
			return []chart.Layer{{Fixed: func(c vg.Canvas) { draw(c, &Drawing{Moment: p.Frames[0]}) }}}
		}
		return []chart.Layer{{Moving: draw}}
	})
}

// addParity shows a regression on several features as predicted against actual.
func (g *trialPanel) addParity(p *dataPlot) {
	target := targetName(p.Setup, p.data)
	placeRows(p, p.Say("data.actual", "target", target), p.Say("data.predicted", "target", target),
		func(d *learn.Data, row int) (x, y float64) { return d.Y[row], d.Y[row] })
	p.axes.Y.Range, p.axes.Points = p.axes.Y.Drawable().Padded(0.1), nil
	g.addRows(p, func(f *experiment.Fit) func(x []float64) float64 {
		score := scorer(f.Model, f.Weights)
		return func(x []float64) float64 { return score(x)[0] }
	})
	perfect := boundPen(p.Style)
	p.name(chart.LineEntry(p.Say("data.perfect_fit"), perfect))
	p.addFixed(underRows, func(v *Viewport) func(vg.Canvas) {
		return func(c vg.Canvas) { perfect.Stroke(c, v.Graph(50, func(x float64) float64 { return x })...) }
	})
}

// addMistakes marks the rows that are wrong, where no boundary can be drawn.
func (g *trialPanel) addMistakes(p *dataPlot) {
	if !p.shows("mistakes", true) {
		return
	}
	p.name(chart.SymbolEntry(p.Say("data.misclassified"), mistakeBox(p.Style, legendRadius)).Essential())
	addMoving(p, underRows, func(v *Viewport) func(vg.Canvas, *Drawing) {
		wrong := mistakeBox(p.Style, 1.15*p.Radius(g.mostRows, v))
		return func(c vg.Canvas, d *Drawing) {
			at := g.nearer(d.Moment)
			if at.fit == nil || at.rows == nil {
				return
			}
			score := scorer(at.fit.Model, at.fit.Weights)
			for _, row := range g.drawn[at.rows] {
				if at.role(at.rows, row) != absent && at.fit.Model.Wrong(score(at.rows.Row(int(row))), at.rows.Class(int(row))) {
					if where := v.At(p.rows.place(at.rows, int(row))); v.Shows(where) {
						wrong.Draw(c, where)
					}
				}
			}
		}
	})
}
