package frames

import (
	"sync"

	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/plane"
)

// hint returns what says why a panel looks empty, in a corner that is free.
// Where none is, and in R's look, it says nothing.
func (cl *cloud) hint(v *viewport, why string) func(vg.Canvas) {
	style := cl.text(cl.small, mutedInk)
	style.YAlign, style.Font.Style = draw.YTop, stdfont.StyleItalic
	// Most frames need no hint, and many runs never do.
	corner := sync.OnceValues(func() (vg.Rectangle, bool) {
		return cl.freeCorner(v, vg.Point{X: style.Width(why), Y: style.Height(why)})
	})
	return func(c vg.Canvas) {
		if cl.classic {
			return
		}
		if r, found := corner(); found {
			write(c, style, vg.Point{X: r.Min.X, Y: r.Max.Y}, why)
		}
	}
}

// freeCorner finds room of a size that is clear of the rows and the legend.
func (cl *cloud) freeCorner(v *viewport, size vg.Point) (vg.Rectangle, bool) {
	for _, place := range [...]Legend{LegendTopLeft, LegendTopRight, LegendBottomLeft, LegendBottomRight} {
		r := v.corner(place, size)
		if v.shows(r.Min) && v.shows(r.Max) && !overlap(r, v.legend) && !cl.touches(r, v) {
			return r, true
		}
	}
	return vg.Rectangle{}, false
}

func (cl *cloud) touches(r vg.Rectangle, v *viewport) bool {
	reach := inset(r, -cl.radius(v)-2)
	for x, y := range cl.points {
		if plane.Contains(reach, v.at(x, y)) {
			return true
		}
	}
	return false
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}
