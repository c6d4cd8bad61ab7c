package chart

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/plane"
)

// Viewport is a panel's frozen layout.
type Viewport struct {
	vg.Rectangle
	X, Y Range
	// XKnee and YKnee are those of the axes.
	XKnee, YKnee Knee
	Density      float64 // pixels to a point
	Plot         *plot.Plot
	outer        vg.Rectangle // what the plot takes with its axes
	Legend       vg.Rectangle // what a legend in a corner covers
}

// cornerMargin is the gap between the axes and what stands in their corner.
const cornerMargin = 8

// Corner returns a rectangle of a size in a corner of the axes.
func (v *Viewport) Corner(place Legend, size vg.Point) vg.Rectangle {
	room := Inset(v.Rectangle, cornerMargin)
	at := room.Min
	if place == LegendTopRight || place == LegendBottomRight {
		at.X = room.Max.X - size.X
	}
	if place <= LegendTopRight {
		at.Y = room.Max.Y - size.Y
	}
	return vg.Rectangle{Min: at, Max: at.Add(size)}
}

// farthest bounds a position, so that clipping keeps its precision.
const farthest = 1e7

// At returns where a point of the data is on the page.
func (v *Viewport) At(x, y float64) vg.Point {
	return vg.Point{X: v.Min.X + along(x, v.X, v.XKnee, v.Max.X-v.Min.X), Y: v.Min.Y + along(y, v.Y, v.YKnee, v.Max.Y-v.Min.Y)}
}

func along(value float64, r Range, knee Knee, length vg.Length) vg.Length {
	if knee > 0 {
		value, r = knee.Compress(value), knee.Compressed(r)
	}
	d := vg.Length((value-r.Min)/r.Span()) * length
	switch {
	case d > farthest:
		return farthest
	case d >= -farthest:
		return d
	default: // NaN too
		return -farthest
	}
}

// Values is the inverse of At.
func (v *Viewport) Values(p vg.Point) (x, y float64) {
	value := func(share vg.Length, r Range, knee Knee) float64 {
		if knee > 0 {
			r = knee.Compressed(r)
		}
		return knee.Expand(r.Min + float64(share)*r.Span())
	}
	return value((p.X-v.Min.X)/(v.Max.X-v.Min.X), v.X, v.XKnee), value((p.Y-v.Min.Y)/(v.Max.Y-v.Min.Y), v.Y, v.YKnee)
}

// Shows reports whether a point of the page is between the axes.
func (v *Viewport) Shows(p vg.Point) bool { return plane.Contains(v.Rectangle, p) }

// Pinned moves a point that is out of view to the nearest edge.
func (v *Viewport) Pinned(p vg.Point) vg.Point {
	return vg.Point{X: min(max(p.X, v.Min.X), v.Max.X), Y: min(max(p.Y, v.Min.Y), v.Max.Y)}
}

// Clip returns the parts of a line that are in view.
func (v *Viewport) Clip(line ...vg.Point) [][]vg.Point {
	for _, p := range line {
		if !v.Shows(p) {
			return (&draw.Canvas{Rectangle: v.Rectangle}).ClipLinesXY(line)
		}
	}
	return [][]vg.Point{line}
}

// Graph returns the part of y = f(x) that is in view, from pieces spacing wide.
func (v *Viewport) Graph(spacing vg.Length, f func(x float64) float64) [][]vg.Point {
	pieces := math.Ceil(float64(v.Size().X / spacing))
	line := make([]vg.Point, 0, int(pieces)+1)
	for i := 0.0; i <= pieces; i++ {
		x := v.X.Min + v.X.Span()*(i/pieces)
		line = append(line, v.At(x, f(x)))
	}
	return v.Clip(line...)
}
