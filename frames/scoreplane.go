package frames

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// pull is the direction in which a class's score moves a row: up and left, up and right, or down.
func pull(class int) vg.Point { return chart.Polar(1, 150-120*float64(class)) }

// inScorePlane places three scores so that the highest decides the third of the
// plane. Without a knee that is the sum of their pulls. With one, the gaps from first
// to second and from second to third shrink each on its own, so that a narrow lead stays in sight.
func inScorePlane(scores []float64, knee chart.Knee) (x, y float64) {
	first, last := 0, 2
	for class, score := range scores {
		if score > scores[first] {
			first = class
		}
		if score < scores[last] {
			last = class
		}
	}
	if first == last { // some are not numbers
		return 0, 0
	}
	second := scores[3-first-last]
	at := pull(first).Scale(vg.Length(knee.Compress(scores[first] - second))).Sub(pull(last).Scale(vg.Length(knee.Compress(second - scores[last]))))
	return float64(at.X), float64(at.Y)
}

// plotScorePlane shows three classes, over the regions where each scores highest.
func plotScorePlane(p *dataPlot, scale leadScale, weights [][]float64) {
	// The place of a row that stands still only tells which rows are alike.
	along := principal(p.data, 1)[0]
	placeRows(p, p.Say("wide.plane"), "", func(d *learn.Data, row int) (x, y float64) { return along(d.Row(row)), 0 })
	place := func(_ sample, scores []float64) (x, y float64) { return inScorePlane(scores, scale.knee) }
	addMovingRows(p, place)
	x, y := reachOf(p, place, weights)
	x, y = aroundZero(x, 0, 0.5).Drawable(), aroundZero(y, 0, 0.5).Drawable()
	p.axes.X.Range, p.axes.Y.Range = x, y.Padded(0.06) // for the regions' names
	p.axes.X.Names, p.axes.Y.Names, p.axes.Equal = []string{}, []string{}, true
	p.addFixed(ground, func(v *Viewport) func(vg.Canvas) { return thirds(p, v, scale) })
	if !p.habits.hints {
		return
	}
	p.addMoving(underRows, func(v *Viewport) func(vg.Canvas, *Instant) {
		style, why := hintStyle(p), p.Say("wide.all_here")
		style.XAlign = draw.XCenter
		style = chart.Fitted(style, why, 2*min(v.At(0, 0).X-v.Min.X, v.Max.X-v.At(0, 0).X)-8)
		return func(c vg.Canvas, at *Instant) {
			if under := v.At(0, 0).Sub(vg.Point{Y: 42}); undecided(p.weights(at)) && v.Shows(under) {
				chart.Write(c, style, under, why)
			}
		}
	})
}

// thirds draws the three regions, their names, and lines of equal lead in each.
func thirds(p *dataPlot, v *Viewport, scale leadScale) func(vg.Canvas) {
	knee, far := scale.knee, vg.Length(v.X.Span()+v.Y.Span())
	at := func(q vg.Point) vg.Point { return v.At(float64(q.X), float64(q.Y)) }
	// edge is where a class leads by some length, along the borders with the two others.
	edge := func(class int, lead float64) []vg.Point {
		corner := pull(class).Scale(vg.Length(lead))
		return []vg.Point{at(corner.Sub(pull(class + 1).Scale(far))), at(corner), at(corner.Sub(pull(class + 2).Scale(far)))}
	}
	border, level := p.Pen(1, p.habits.borderWidth), p.Pen(0.22, 1)
	small, named := p.Text(p.SmallSize-3, chart.MutedInk), p.Text(p.SmallSize, 1)
	small.XAlign, small.YAlign = draw.XCenter, draw.YCenter
	leads, labels := knee.Marks(2*scale.reach, v.X.Span()*float64(36/v.Size().X))
	var tints [3]chart.Pen
	for class := range tints {
		c, part := tintOf(p, class, 0, false)
		tints[class].Color = p.Background(c, part*float64(btoi(p.tinted)))
	}
	inner, origin := &Viewport{Rectangle: chart.Inset(v.Rectangle, 6)}, v.At(0, 0)
	return func(c vg.Canvas) {
		for class, tint := range tints {
			region, ends := plane.Rectangle(v.Rectangle), edge(class, 0)
			for _, side := range []vg.Point{origin.Sub(ends[0]), ends[2].Sub(origin)} {
				half := plane.Affine{X: float64(side.Y), Y: -float64(side.X)}
				half.Constant = -half.At(origin)
				if inside, outside := region.Split(half); half.At(at(pull(class).Scale(far))) > 0 {
					region = inside
				} else {
					region = outside
				}
			}
			chart.Fill(c, tint.Color, region)
		}
		for class, name := range classNames(p.data) {
			for i, lead := range leads {
				level.Stroke(c, v.Clip(edge(class, knee.Compress(lead))...)...)
				if where := at(pull(class).Scale(vg.Length(knee.Compress(lead)))).Add(pull(class).Scale(15)); plane.Contains(chart.Inset(v.Rectangle, 34), where) {
					chart.Write(c, small, where, labels[i])
				}
			}
			border.Stroke(c, v.Clip(edge(class, 0)[:2]...)...)
			style, text := named, p.Say("wide.highest", "class", name)
			where, room := vg.Point{X: inner.Min.X, Y: inner.Max.Y}, origin.X-inner.Min.X
			style.YAlign = draw.YTop
			switch class {
			case 1:
				where.X, room, style.XAlign = inner.Max.X, inner.Max.X-origin.X, draw.XRight
			case 2:
				where = inner.Pinned(vg.Point{X: origin.X})
				room, style.XAlign, style.YAlign = 2*min(where.X-inner.Min.X, inner.Max.X-where.X), draw.XCenter, draw.YBottom
			}
			if inner.Shows(origin) {
				chart.Write(c, chart.Fitted(style, text, room-6), where, text)
			}
		}
	}
}
