package frames

import (
	"sync"

	"github.com/plaanim/plaanim/internal/chart"

	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/plane"
)

// addHint says why a plot looks empty when it does, in a corner that is free.
// Where none is, it says nothing.
func addHint(p *dataPlot, d depth, why string, empty func(*Viewport, *Instant) bool) {
	if !p.habits.hints {
		return
	}
	p.addMoving(d, func(v *Viewport) func(vg.Canvas, *Instant) {
		style := hintStyle(p)
		// Most frames need no hint, and many runs never do.
		corner := sync.OnceValues(func() (vg.Rectangle, bool) {
			return freeCorner(p.rows, v, vg.Point{X: style.Width(why), Y: style.Height(why)})
		})
		return func(c vg.Canvas, at *Instant) {
			if !empty(v, at) {
				return
			}
			if r, found := corner(); found {
				chart.Write(c, style, vg.Point{X: r.Min.X, Y: r.Max.Y}, why)
			}
		}
	})
}

func hintStyle(p *dataPlot) text.Style {
	style := p.Text(p.SmallSize, chart.MutedInk)
	style.YAlign, style.Font.Style = draw.YTop, stdfont.StyleItalic
	return style
}

// freeCorner finds room of a size that is clear of the rows and the legend.
func freeCorner(rows *scatter, v *Viewport, size vg.Point) (vg.Rectangle, bool) {
	for _, place := range [...]Legend{LegendTopLeft, LegendTopRight, LegendBottomLeft, LegendBottomRight} {
		r := v.Corner(place, size)
		if v.Shows(r.Min) && v.Shows(r.Max) && !chart.Overlap(r, v.Legend) && !touches(rows, r, v) {
			return r, true
		}
	}
	return vg.Rectangle{}, false
}

func touches(rows *scatter, r vg.Rectangle, v *Viewport) bool {
	reach := chart.Inset(r, -rows.radius(v)-2)
	for x, y := range rows.points {
		if plane.Contains(reach, v.At(x, y)) {
			return true
		}
	}
	return false
}
