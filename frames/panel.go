package frames

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/plane"
)

// layer is one thing in a panel. One of the two is set.
type layer struct {
	fixed  func(c vg.Canvas)
	moving func(c vg.Canvas, f *frame)
}

// panel is a pair of axes and what is drawn between them.
type panel struct {
	x, y  axis
	equal bool // a unit is as long on both axes
	bare  bool // a thin frame stands in for the axes
	grid  bool
	// points reports where the rows are, so that a legend can keep clear of them.
	points func(yield func(x, y float64) bool)
	// layers is called once the layout is frozen.
	layers func(v *viewport) []layer
}

// viewport is a panel's frozen layout.
type viewport struct {
	vg.Rectangle
	x, y    Range
	density float64 // pixels to a point
	plot    *plot.Plot
	outer   vg.Rectangle // what the plot takes with its axes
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

// freeze lays a panel out in a cell. Ticks depend on the room, and the room on
// the ticks' labels, so it takes a few rounds.
func (p *panel) freeze(l *look, cell vg.Rectangle, density float64) *viewport {
	v := &viewport{Rectangle: inset(cell, 1), density: density, plot: plot.New()}
	v.plot.BackgroundColor, v.plot.TextHandler = nil, l.fonts
	for range 2 {
		p.fitRanges(l, v)
		p.styleAxes(l, v)
		if !p.bare {
			v.Rectangle = v.plot.DataCanvas(draw.Canvas{Rectangle: cell}).Rectangle
		}
		v.Min = vg.Point{X: vg.Length(math.Ceil(float64(v.Min.X))), Y: vg.Length(math.Ceil(float64(v.Min.Y)))}
		v.Max = vg.Point{X: vg.Length(math.Floor(float64(v.Max.X))), Y: vg.Length(math.Floor(float64(v.Max.Y)))}
		if !(min(v.Size().X, v.Size().Y) >= 20) {
			return nil
		}
	}
	p.fitRanges(l, v)
	p.styleAxes(l, v)
	// gonum/plot derives the inner rectangle from the outer; here it is the other way round.
	v.outer = cell
	for i := 0; i < 6 && !p.bare; i++ {
		inner := v.plot.DataCanvas(draw.Canvas{Rectangle: v.outer}).Rectangle
		low, high := v.Min.Sub(inner.Min), v.Max.Sub(inner.Max)
		if plane.Length(low)+plane.Length(high) < 1e-3 {
			break
		}
		v.outer = vg.Rectangle{Min: v.outer.Min.Add(low), Max: v.outer.Max.Add(high)}
	}
	return v
}

func (p *panel) fitRanges(l *look, v *viewport) {
	fit := func(a axis, length vg.Length) Range {
		switch r := a.drawable(); {
		case l.classic:
			return r.padded(0.04)
		case a.exact:
			return r
		default: // room for a ringed marker
			return r.padded(min(max(0.05, float64(14/length)), 0.1))
		}
	}
	size := v.Size()
	v.x, v.y = fit(p.x, size.X), fit(p.y, size.Y)
	if !p.equal {
		return
	}
	// Limits that the user gave stay, so the rectangle gives way instead.
	switch excess := v.x.span() / v.y.span() * float64(size.Y/size.X); {
	case excess > 1 && p.y.exact && size.Y/vg.Length(excess) >= 40:
		v.Max.Y = v.Min.Y + size.Y/vg.Length(excess)
	case excess < 1 && p.x.exact && size.X*vg.Length(excess) >= 40:
		v.Max.X = v.Min.X + size.X*vg.Length(excess)
	case excess > 1:
		v.y = around(v.y.middle(), v.x.span()*float64(size.Y/size.X))
	default:
		v.x = around(v.x.middle(), v.y.span()*float64(size.X/size.Y))
	}
}

func around(middle, span float64) Range { return Range{middle - span/2, middle + span/2}.drawable() }

func (p *panel) styleAxes(l *look, v *viewport) {
	x, y := &v.plot.X, &v.plot.Y
	x.Min, x.Max, y.Min, y.Max = v.x.Min, v.x.Max, v.y.Min, v.y.Max
	if p.bare {
		return
	}
	size := v.Size()
	tickSize, labelSize := l.small, l.label
	if min(size.X, size.Y) < 260 && !l.classic {
		tickSize, labelSize = tickSize-2, labelSize-3
	}
	line, tickLength, tickGap, labelGap := l.pen(0.55, 1), vg.Length(5), vg.Length(3), vg.Length(5)
	xSpacing, ySpacing := 5.4*tickSize, 3.2*tickSize+size.Y/18
	if l.classic {
		line, tickLength, tickGap, labelGap = l.pen(1, 1), 7, 7, 15
		xSpacing, ySpacing = max(size.X/5.5, 60), max(size.Y/4.8, 45)
	}
	style := func(to *plot.Axis, from axis, r Range, length, spacing vg.Length) {
		var ticks []plot.Tick
		ticks, to.Label.Text = from.ticks(r, length, spacing)
		to.Tick.Marker, to.Tick.Length, to.Padding = plot.ConstantTicks(ticks), tickLength, 0
		to.LineStyle = draw.LineStyle{Color: line.color, Width: line.width}
		to.Tick.LineStyle = to.LineStyle
		to.Label.TextStyle = fitted(l.text(labelSize, 1), to.Label.Text, length)
		to.Label.TextStyle.XAlign, to.Label.Padding = draw.XCenter, tickGap+labelGap
		to.Tick.Label = l.text(tickSize, mutedInk)
		for _, t := range ticks {
			to.Tick.Label = fitted(to.Tick.Label, t.Label, 120)
		}
	}
	style(x, p.x, v.x, size.X, xSpacing)
	style(y, p.y, v.y, size.Y, ySpacing)
	x.Tick.Label.XAlign, x.Tick.Label.YAlign = draw.XCenter, draw.YTop
	y.Tick.Label.XAlign, y.Tick.Label.YAlign = draw.XRight, draw.YCenter
	if l.classic && p.y.names == nil {
		y.Tick.Label.XAlign, y.Tick.Label.YAlign, y.Tick.Label.Rotation = draw.XCenter, draw.YBottom, math.Pi/2
	}
	// gonum/plot measures a space in one style and draws it in the other.
	y.Padding = y.Tick.Label.Width(" ") - y.Label.TextStyle.Width(" ")
	// It lifts all text by its descent, and leaves no gap at the ticks.
	descent := func(s text.Style) vg.Length { return s.FontExtents().Descent }
	x.Label.TextStyle.Handler = nudged{l.fonts, vg.Point{Y: -descent(x.Label.TextStyle)}}
	y.Label.TextStyle.Handler = nudged{l.fonts, vg.Point{X: descent(y.Label.TextStyle)}}
	x.Tick.Label.Handler = nudged{l.fonts, vg.Point{Y: -descent(x.Tick.Label) - tickGap}}
	y.Tick.Label.Handler = nudged{l.fonts, vg.Point{X: 3 - tickGap, Y: -descent(y.Tick.Label)}}
}

// nudged draws text a little way from where it is told to.
type nudged struct {
	text.Handler
	by vg.Point
}

func (n nudged) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	n.Handler.Draw(c, s, style, at.Add(n.by))
}

// axes is the bottom layer of a panel.
func (p *panel) axes(l *look, v *viewport) layer {
	if p.bare {
		border := l.pen(faintInk, 1)
		return layer{fixed: func(c vg.Canvas) { border.frame(c, v.Rectangle) }}
	}
	line, rules := pen{color: v.plot.X.Color, width: v.plot.X.Width}, func(vg.Canvas, vg.Length) {}
	if p.grid {
		rules = l.rules(v)
	}
	return layer{fixed: func(c vg.Canvas) {
		rules(c, v.Min.X)
		own := *v.plot // Draw writes to the axes
		own.Draw(draw.Canvas{Canvas: c, Rectangle: v.outer})
		if l.classic {
			line.frame(c, v.Rectangle)
		} else { // gonum/plot leaves the corner open
			corner := inset(v.Rectangle, -line.width/2).Min
			line.stroke(c, []vg.Point{corner.Add(vg.Point{Y: 4}), corner, corner.Add(vg.Point{X: 4})})
		}
	}}
}

// rules returns what draws a faint line from some way across to the right, at each y tick.
func (l *look) rules(v *viewport) func(c vg.Canvas, from vg.Length) {
	if l.classic {
		return func(vg.Canvas, vg.Length) {}
	}
	rule, ticks := l.pen(gridInk, 1), v.plot.Y.Tick.Marker.Ticks(v.y.Min, v.y.Max)
	return func(c vg.Canvas, from vg.Length) {
		for _, t := range ticks {
			end := v.at(v.x.Max, t.Value)
			rule.stroke(c, []vg.Point{{X: from, Y: end.Y}, end})
		}
	}
}
