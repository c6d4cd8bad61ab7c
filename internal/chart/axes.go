package chart

import (
	"cmp"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/plane"
)

// Axes is a pair of axes and what is drawn between them.
type Axes struct {
	X, Y  Axis
	Equal bool // a unit is as long on both axes
	// Unit, if set, is the length on the y axis that Equal makes as long as 1 on the x axis.
	Unit float64
	Bare bool // a thin frame stands in for the axes
	Grid bool
	// Points reports where the rows are, so that a legend can keep clear of them.
	Points func(yield func(x, y float64) bool)
	// Layers is called once the layout is frozen.
	Layers func(v *Viewport) []Layer

	unframed bool
}

// Blank returns a panel without axes or a frame, whose layers draw all of it.
func Blank(layers func(v *Viewport) []Layer) *Axes {
	unit := Axis{Range: Range{0, 1}, Exact: true}
	return &Axes{X: unit, Y: unit, Bare: true, unframed: true, Layers: layers}
}

// freeze lays a panel out in a cell. Ticks depend on the room, and the room on
// the ticks' labels, so it takes a few rounds.
func (p *Axes) freeze(l *Style, cell vg.Rectangle, density float64) *Viewport {
	if p.Y.Label == "" && p.Y.Names != nil { // a style's margin may count on a label
		cell.Min.X += l.Indent / 3
	}
	v := &Viewport{Rectangle: Inset(cell, 1), XKnee: p.X.Knee, YKnee: p.Y.Knee, Density: density, Plot: plot.New()}
	v.Plot.BackgroundColor, v.Plot.TextHandler = nil, l.Fonts
	for range 2 {
		p.fitRanges(l, v)
		p.styleAxes(l, v)
		if !p.Bare {
			v.Rectangle = v.Plot.DataCanvas(draw.Canvas{Rectangle: cell}).Rectangle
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
	for i := 0; i < 6 && !p.Bare; i++ {
		inner := v.Plot.DataCanvas(draw.Canvas{Rectangle: v.outer}).Rectangle
		low, high := v.Min.Sub(inner.Min), v.Max.Sub(inner.Max)
		if plane.Length(low)+plane.Length(high) < 1e-3 {
			break
		}
		v.outer = vg.Rectangle{Min: v.outer.Min.Add(low), Max: v.outer.Max.Add(high)}
	}
	return v
}

func (p *Axes) fitRanges(l *Style, v *Viewport) {
	fit := func(a Axis, length vg.Length) Range {
		switch r := a.Drawable(); {
		case l.Padding > 0:
			return a.Knee.padded(r, l.Padding)
		case a.Exact:
			return r
		default: // room for a ringed marker
			return a.Knee.padded(r, min(max(0.05, float64(14/length)), 0.1))
		}
	}
	size := v.Size()
	v.X, v.Y = fit(p.X, size.X), fit(p.Y, size.Y)
	if !p.Equal {
		return
	}
	if excess := cmp.Or(p.Unit, 1) * v.X.Span() / v.Y.Span() * float64(size.Y/size.X); excess > 1 {
		v.Y, v.Min.Y, v.Max.Y = p.Y.widened(v.Y, excess, v.Min.Y, v.Max.Y)
	} else {
		v.X, v.Min.X, v.Max.X = p.X.widened(v.X, 1/excess, v.Min.X, v.Max.X)
	}
}

// clearOf returns the panel with a y axis long enough for no row to be under a
// legend. It leaves limits that the user gave as they are.
func (p Axes) clearOf(legend vg.Rectangle, onTop bool, v *Viewport) *Axes {
	if p.Points == nil || p.Y.Exact {
		return &p
	}
	legend = Inset(legend, -14)
	free := legend.Min.Y - v.Min.Y
	if !onTop {
		free = v.Max.Y - legend.Max.Y
	}
	stretch := 1.0
	for x, y := range p.Points {
		if at := v.At(x, y); plane.Contains(legend, at) {
			reach := at.Y - v.Min.Y
			if !onTop {
				reach = v.Max.Y - at.Y
			}
			stretch = max(stretch, float64(reach/max(free, v.Size().Y/3)))
		}
	}
	if r := p.Y.Drawable(); onTop {
		p.Y.Range = Range{r.Min, r.Max + (stretch-1)*r.Span()}
	} else {
		p.Y.Range = Range{r.Min - (stretch-1)*r.Span(), r.Max}
	}
	return &p
}

func (p *Axes) styleAxes(l *Style, v *Viewport) {
	x, y := &v.Plot.X, &v.Plot.Y
	x.Min, x.Max, y.Min, y.Max = v.X.Min, v.X.Max, v.Y.Min, v.Y.Max
	if p.Bare {
		return
	}
	size := v.Size()
	tickSize, labelSize := l.SmallSize, l.LabelSize
	if min(size.X, size.Y) < l.SmallAxes {
		tickSize, labelSize = max(tickSize-2, l.Least), labelSize-3
	}
	line, spacing := l.Pen(l.AxisInk, 1), l.TickSpacing(size, tickSize)
	style := func(to *plot.Axis, from Axis, r Range, length, spacing vg.Length, inLine bool) {
		var ticks []plot.Tick
		ticks, to.Label.Text = from.ticks(r, length, spacing)
		if inLine && crowdedTicks(ticks, l.Text(tickSize, MutedInk), length/vg.Length(r.Span())) && from.Knee == 0 {
			ticks, to.Label.Text = from.ticks(r, length, 2.2*spacing)
		}
		to.Tick.Marker, to.Tick.Length, to.Padding = plot.ConstantTicks(ticks), l.TickLength, 0
		if from.Knee > 0 {
			to.Scale = from.Knee
		}
		to.LineStyle = draw.LineStyle{Color: line.Color, Width: line.Width}
		to.Tick.LineStyle = to.LineStyle
		to.Label.TextStyle = Fitted(l.Text(labelSize, 1), to.Label.Text, length)
		to.Label.TextStyle.XAlign, to.Label.Padding = draw.XCenter, l.TickGap+l.LabelGap
		to.Tick.Label = l.Text(tickSize, MutedInk)
		for _, t := range ticks {
			to.Tick.Label = Fitted(to.Tick.Label, t.Label, 120)
		}
	}
	style(x, p.X, v.X, size.X, spacing.X, true)
	style(y, p.Y, v.Y, size.Y, spacing.Y, l.TurnedTicks)
	x.Tick.Label.XAlign, x.Tick.Label.YAlign = draw.XCenter, draw.YTop
	y.Tick.Label.XAlign, y.Tick.Label.YAlign = draw.XRight, draw.YCenter
	if l.TurnedTicks && p.Y.Names == nil {
		y.Tick.Label.XAlign, y.Tick.Label.YAlign, y.Tick.Label.Rotation = draw.XCenter, draw.YBottom, math.Pi/2
	}
	// gonum/plot measures a space in one style and draws it in the other.
	y.Padding = y.Tick.Label.Width(" ") - y.Label.TextStyle.Width(" ")
	// It lifts all text by its descent, and leaves no gap at the ticks.
	descent := func(s text.Style) vg.Length { return s.FontExtents().Descent }
	x.Label.TextStyle.Handler = nudged{x.Label.TextStyle.Handler, vg.Point{Y: -descent(x.Label.TextStyle)}}
	y.Label.TextStyle.Handler = nudged{y.Label.TextStyle.Handler, vg.Point{X: descent(y.Label.TextStyle)}}
	x.Tick.Label.Handler = nudged{l.Fonts, vg.Point{Y: -descent(x.Tick.Label) - l.TickGap}}
	y.Tick.Label.Handler = nudged{y.Tick.Label.Handler, vg.Point{X: 3 - l.TickGap, Y: -descent(y.Tick.Label)}}
}

// frameLayer is the bottom layer of a panel.
func (p *Axes) frameLayer(l *Style, v *Viewport) Layer {
	if p.unframed {
		return Layer{Fixed: func(vg.Canvas) {}}
	}
	if p.Bare {
		border := l.Pen(FaintInk, 1)
		return Layer{Fixed: func(c vg.Canvas) { border.Frame(c, v.Rectangle) }}
	}
	line, rules := Pen{Color: v.Plot.X.Color, Width: v.Plot.X.Width}, func(vg.Canvas, vg.Length) {}
	if p.Grid {
		rules = l.gridLines(v)
	}
	return Layer{Fixed: func(c vg.Canvas) {
		rules(c, v.Min.X)
		own := *v.Plot // Draw writes to the axes
		own.Draw(draw.Canvas{Canvas: c, Rectangle: v.outer})
		if l.Boxed {
			line.Frame(c, v.Rectangle)
		} else { // gonum/plot leaves the corner open
			corner := Inset(v.Rectangle, -line.Width/2).Min
			line.Stroke(c, []vg.Point{corner.Add(vg.Point{Y: 4}), corner, corner.Add(vg.Point{X: 4})})
		}
	}}
}

// gridLines returns what draws a faint line from some way across to the right, at each y tick.
func (s *Style) gridLines(v *Viewport) func(c vg.Canvas, from vg.Length) {
	if !s.GridLines {
		return func(vg.Canvas, vg.Length) {}
	}
	rule, ticks := s.Pen(gridInk, 1), v.Plot.Y.Tick.Marker.Ticks(v.Y.Min, v.Y.Max)
	return func(c vg.Canvas, from vg.Length) {
		for _, t := range ticks {
			end := v.At(v.X.Max, t.Value)
			rule.Stroke(c, []vg.Point{{X: from, Y: end.Y}, end})
		}
	}
}
