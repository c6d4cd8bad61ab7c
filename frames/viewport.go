package frames

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/plane"
)

// viewport is a panel's frozen layout.
type viewport struct {
	vg.Rectangle
	x, y    Range
	density float64 // pixels to a point
	plot    *plot.Plot
	outer   vg.Rectangle // what the plot takes with its axes
	legend  vg.Rectangle // what a legend in a corner covers
}

// cornerMargin is the gap between the axes and what stands in their corner.
const cornerMargin = 8

// corner returns a rectangle of a size in a corner of the axes.
func (v *viewport) corner(place Legend, size vg.Point) vg.Rectangle {
	room := inset(v.Rectangle, cornerMargin)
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

func (v *viewport) at(x, y float64) vg.Point {
	return vg.Point{X: v.Min.X + along(x, v.x, v.Max.X-v.Min.X), Y: v.Min.Y + along(y, v.y, v.Max.Y-v.Min.Y)}
}

func along(value float64, r Range, length vg.Length) vg.Length {
	d := vg.Length((value-r.Min)/r.span()) * length
	switch {
	case d > farthest:
		return farthest
	case d >= -farthest:
		return d
	default: // NaN too
		return -farthest
	}
}

// values is the inverse of at.
func (v *viewport) values(p vg.Point) (x, y float64) {
	return v.x.Min + float64((p.X-v.Min.X)/(v.Max.X-v.Min.X))*v.x.span(), v.y.Min + float64((p.Y-v.Min.Y)/(v.Max.Y-v.Min.Y))*v.y.span()
}

func (v *viewport) shows(p vg.Point) bool { return plane.Contains(v.Rectangle, p) }

// pinned moves a point that is out of view to the nearest edge.
func (v *viewport) pinned(p vg.Point) vg.Point {
	return vg.Point{X: min(max(p.X, v.Min.X), v.Max.X), Y: min(max(p.Y, v.Min.Y), v.Max.Y)}
}

func (v *viewport) clip(line ...vg.Point) [][]vg.Point {
	for _, p := range line {
		if !v.shows(p) {
			return (&draw.Canvas{Rectangle: v.Rectangle}).ClipLinesXY(line)
		}
	}
	return [][]vg.Point{line}
}

// graph returns the part of y = f(x) that is in view, from pieces spacing wide.
func (v *viewport) graph(spacing vg.Length, f func(x float64) float64) [][]vg.Point {
	pieces := math.Ceil(float64(v.Size().X / spacing))
	line := make([]vg.Point, 0, int(pieces)+1)
	for i := 0.0; i <= pieces; i++ {
		x := v.x.Min + v.x.span()*(i/pieces)
		line = append(line, v.at(x, f(x)))
	}
	return v.clip(line...)
}
