package frames

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

func inLanes(r *Track) bool { return r.Model.Inputs > 1+btoi(r.classifies()) }

// plotRunLanes overlays runs on many features, which have no lines to draw. Each
// run gets a lane, along which the rows move by their scores or their residuals.
func plotRunLanes(p *dataPlot) {
	label, value := laneValue(p)
	placeRows(p, label, "", func(_ *learn.Data, row int) (x, y float64) { return 0, 0.08 + 0.58*math.Mod(float64(row)*math.Phi, 1) })
	p.axes.Points, p.sampled, p.rows.moving = nil, "data.rows_drawn", true
	p.name(rowEntries(p.Setup, p.data, p.marks)...)
	// The axis holds where each run ends. It is linear over the narrowest of them.
	samples, x, narrowest := p.rows.samples(), Range{}, math.Inf(1)
	for _, r := range p.Runs {
		if r.Status == learn.Diverged || r.LossRose {
			continue
		}
		score, own := scorer(r.Model, r.Result(r.Steps())), Range{}
		for _, one := range samples {
			own.Add(value(r.Model, one, score(one.data.Row(one.row))))
		}
		x.Add(own.Min)
		if x.Add(own.Max); own.Span() > 0 {
			narrowest = min(narrowest, own.Span())
		}
	}
	if x.Span() > 6*narrowest {
		p.axes.X.Knee = chart.Knee(narrowest / 6)
	}
	p.axes.X.Range = aroundZero(x, p.axes.X.Knee, 0.3)
	p.axes.Y = Axis{Range: Range{Min: 1 - float64(len(p.Runs)), Max: 1}, Names: []string{}, Exact: true}
	addZeroLine(p, func(v *Viewport) []vg.Point { return []vg.Point{v.At(0, v.Y.Min), v.At(0, v.Y.Max)} })
	p.add(amongRows, func(v *Viewport) (layers []chart.Layer) {
		lane := &Viewport{Rectangle: vg.Rectangle{Max: vg.Point{X: v.Size().X, Y: v.Size().Y / vg.Length(len(p.Runs))}}}
		symbols, inner := p.rows.symbols(p.rows.radius(lane)), &Viewport{Rectangle: chart.Inset(v.Rectangle, 3)}
		for _, r := range p.Runs {
			style, rule, top := p.Bold(p.SmallSize), p.Pen(chart.FaintInk, 1), v.At(v.X.Min, float64(1-r.Index))
			style.Color, style.YAlign = runPen(p.Setup, r, 1).Color, draw.YTop
			style = chart.Fitted(style, r.Title, v.Size().X-12)
			layers = append(layers, r.Layer(func(c vg.Canvas, at *Instant) {
				rule.Stroke(c, []vg.Point{top, {X: v.Max.X, Y: top.Y}})
				score := scorer(r.Model, at.Result)
				for _, one := range samples {
					where := v.At(value(r.Model, one, score(one.data.Row(one.row))), one.y-float64(r.Index))
					symbols[one.set][one.class()].Draw(c, inner.Pinned(where))
				}
				chart.Write(c, style, top.Add(vg.Point{X: 6, Y: -3}), r.Title)
			}))
		}
		return layers
	})
}

// laneValue returns what places a row in its lane, and its name.
func laneValue(p *dataPlot) (string, func(m learn.Model, one sample, scores []float64) float64) {
	switch len(p.data.Classes) {
	case 0:
		return p.Say("overlay.residual", "target", targetName(p.Setup, p.data)),
			func(_ learn.Model, one sample, scores []float64) float64 { return one.data.Y[one.row] - scores[0] }
	case 2:
		return p.Say("wide.score"), func(m learn.Model, _ sample, scores []float64) float64 { return lead(m, scores, 1) }
	default:
		return p.Say("wide.lead"), func(m learn.Model, one sample, scores []float64) float64 { return lead(m, scores, one.class()) }
	}
}
