package frames

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
)

// addPointer points from the edge towards a boundary or a fit that is out of view.
// Its bar lies as the line does. Where there is none to point at, it is not drawn.
func addPointer(p *dataPlot, pen chart.Pen, label string, weights func(*Instant) []float64, inView func(*Viewport, *Instant) bool) {
	if !p.habits.hints {
		return
	}
	pen.Width = min(max(pen.Width, 1.8), 2.5)
	p.addMoving(underRows, func(v *Viewport) func(vg.Canvas, *Instant) {
		style, size := hintStyle(p), min(vg.Length(math.Sqrt(float64(v.Size().X*v.Size().Y)))/16, 28)
		style.XAlign, style.YAlign = draw.XCenter, draw.YCenter
		room, half := chart.Inset(v.Rectangle, size/2+2), vg.Point{X: style.Width(label)/2 + 4, Y: style.Height(label)/2 + 2}
		return func(c vg.Canvas, at *Instant) {
			if inView(v, at) {
				return
			}
			way, found := wayTo(p, v, weights(at))
			if !found {
				return
			}
			// exit is how far along the way a rectangle round the middle ends.
			exit := func(half vg.Point) vg.Length {
				return vg.Length(min(math.Abs(float64(half.X/way.X)), math.Abs(float64(half.Y/way.Y))))
			}
			tip, bar := plane.Between(v.Min, v.Max, 0.5).Add(way.Scale(exit(room.Size().Scale(0.5)))), vg.Point{X: -way.Y, Y: way.X}.Scale(size/2)
			tail := tip.Sub(way.Scale(size))
			pen.Stroke(c, []vg.Point{tip.Add(bar), tip.Sub(bar)})
			pen.Arrow(c, v, tail, way.Scale(size-2))
			if inner := (Viewport{Rectangle: vg.Rectangle{Min: v.Min.Add(half), Max: v.Max.Sub(half)}}); !p.part && 4*half.X < v.Size().X {
				chart.Write(c, style, inner.Pinned(tail.Sub(way.Scale(exit(half)))), label)
			}
		}
	})
}

// wayTo returns the direction on the page from the middle of a view to the nearest outline beyond it.
func wayTo(p *dataPlot, v *Viewport, w []float64) (way vg.Point, found bool) {
	zooms := []float64{3, 100, 1e5, 1e9}
	if p.model.Degree > 1 { // a curve is traced on a grid, which is slow, and too coarse further out
		zooms = zooms[:1]
	}
	middle := plane.Between(v.Min, v.Max, 0.5)
	for _, zoom := range zooms {
		wide := &Viewport{Rectangle: v.Rectangle, X: v.X.Padded((zoom - 1) / 2), Y: v.Y.Padded((zoom - 1) / 2)}
		if at, distance := chart.Nearest(middle, p.outline(wide, w)...); distance > 0 && !math.IsInf(float64(distance), 1) {
			return at.Sub(middle).Scale(1 / distance), true
		}
	}
	return vg.Point{}, false
}

// addWhereabouts says where a boundary is that cannot be seen, or why there is none.
func addWhereabouts(p *dataPlot) {
	inView := func(v *Viewport, at *Instant) bool { return len(regionsAt(p, v, at).borders) > 0 }
	if p.run.Pocket() && !p.part {
		own := func(weights func(*Instant) []float64) func(*Viewport, *Instant) bool {
			return func(v *Viewport, at *Instant) bool { return len(p.outline(v, weights(at))) > 0 }
		}
		// Just after a new best, the two are one line.
		addPointer(p, currentPen(p), p.Say("data.current"), weightsOf, func(v *Viewport, at *Instant) bool {
			return slices.Equal(at.Weights, at.Result) || own(weightsOf)(v, at)
		})
		addPointer(p, boundaryPen(p), p.Say("data.pocket"), resultOf, own(resultOf))
	} else {
		addPointer(p, boundaryPen(p), p.Say("view.boundary"), p.weights, inView)
	}
	if p.part {
		return
	}
	addHint(p, underRows, p.Say("view.all_zero"), func(_ *Viewport, at *Instant) bool { return undecided(p.weights(at)) })
	why := p.Say("view.bias_alone")
	if p.model.Degree > 1 || p.model.Rows() > 1 {
		why = p.Say("data.no_boundary_in_view")
	}
	addHint(p, underRows, why, func(v *Viewport, at *Instant) bool {
		if inView(v, at) || undecided(p.weights(at)) {
			return false
		}
		_, found := wayTo(p, v, p.weights(at))
		return !found
	})
}
