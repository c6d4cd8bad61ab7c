package frames

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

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
	style := func(to *plot.Axis, from axis, r Range, length, spacing vg.Length, inLine bool) {
		var ticks []plot.Tick
		ticks, to.Label.Text = from.ticks(r, length, spacing)
		if inLine && crowdedTicks(ticks, l.text(tickSize, mutedInk), length/vg.Length(r.span())) {
			ticks, to.Label.Text = from.ticks(r, length, 2.2*spacing)
		}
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
	style(x, p.x, v.x, size.X, xSpacing, true)
	style(y, p.y, v.y, size.Y, ySpacing, l.classic)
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

// crowdedTicks reports whether labels that stand in one line would nearly touch.
func crowdedTicks(ticks []plot.Tick, style text.Style, unit vg.Length) bool {
	if len(ticks) < 2 {
		return false
	}
	widest := max(style.Width(ticks[0].Label), style.Width(ticks[len(ticks)-1].Label))
	return widest+style.Font.Size > vg.Length(ticks[1].Value-ticks[0].Value)*unit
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
