package frames

import (
	"math"

	"gonum.org/v1/plot"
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
