package frames

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// addMovingRows draws rows that keep their place across and move up and down
// with the weights. One that is off the scale is a small arrowhead at the edge.
func addMovingRows(p *dataPlot, height func(*Instant) func(x []float64) float64) {
	p.axes.Points, p.sampled = nil, "data.rows_drawn"
	p.name(rowEntries(p.Setup, p.data, p.marks)...)
	edge := func(v *Viewport, at vg.Point) vg.Point {
		return (&Viewport{Rectangle: chart.Inset(v.Rectangle, 4)}).Pinned(at)
	}
	p.locate = func(v *Viewport, at *Instant) func(*learn.Data, int) vg.Point {
		heightOf := height(at)
		return func(d *learn.Data, row int) vg.Point {
			x, _ := p.rows.place(d, row)
			where := v.At(x, heightOf(d.Row(row)))
			if !v.Shows(where) {
				where.Y = edge(v, where).Y
			}
			return where
		}
	}
	p.addMoving(amongRows, func(v *Viewport) func(vg.Canvas, *Instant) {
		samples := slices.DeleteFunc(p.rows.samples(), func(one sample) bool { return !(one.x >= v.X.Min && one.x <= v.X.Max) })
		radius := p.Radius(max(len(samples), 1), v)
		symbols, arrowheads := p.rows.symbols(radius), make([][2]chart.Symbol, len(p.marks))
		for class, m := range p.marks {
			for i, tip := range [...]Marker{Down, Triangle} {
				arrowheads[class][i] = chart.Symbol{{Color: p.Foreground(m.Color, m.Strength), Shape: tip.Shape(max(radius/2, 1.5), 0)}}
			}
		}
		return func(c vg.Canvas, at *Instant) {
			heightOf := height(at)
			for _, one := range samples {
				if where, class := v.At(one.x, heightOf(one.data.Row(one.row))), classOf(one.data, one.row); v.Shows(where) {
					symbols[one.set][class].Draw(c, where)
				} else {
					arrowheads[class][btoi(where.Y > v.Max.Y)].Draw(c, edge(v, where))
				}
			}
		}
	})
}
