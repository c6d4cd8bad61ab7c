package frames

import (
	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// customized gives the axes of a data panel the user's limits, labels and layers.
func customized(s *Setup, r *Track, axes *Axes) *Axes {
	o, own := s.Options, axes.Layers
	s.usedAxes, s.usedLimits = true, true
	axes.Equal = axes.Equal && o.Aspect != AspectFree
	s.AddToLegend(plotterEntries(s, r, o.Layers)...)
	axes.X, axes.Y = axes.X.Overridden(o.XLim, o.XLabel), axes.Y.Overridden(o.YLim, o.YLabel)
	noteLimits := limitsNoter(s, r)
	axes.Layers = func(v *Viewport) []chart.Layer {
		noteLimits(v)
		return append(own(v), plotterLayers(s, r, o.Layers, v)...)
	}
	return axes
}

// placeRows gives each row a position, and the plot axes that hold them all.
func placeRows(p *dataPlot, xLabel, yLabel string, place func(d *learn.Data, row int) (x, y float64)) {
	p.rows = &scatter{Style: p.Style, sets: []*learn.Data{p.data}, marks: p.marks, place: place}
	if p.Options.Test != nil {
		p.rows.sets = append(p.rows.sets, p.Options.Test)
	}
	p.axes = &Axes{X: Axis{Range: chart.EmptyRange(), Label: xLabel}, Y: Axis{Range: chart.EmptyRange(), Label: yLabel}, Points: p.rows.points}
	for x, y := range p.rows.points {
		p.axes.X.Add(x)
		p.axes.Y.Add(y)
	}
}

// takeInCurves makes room for the parts of curves that stay within a share of the y axis beyond it.
func takeInCurves(p *dataPlot, share float64, curves ...func(x float64) float64) {
	const samples = 100
	x, most := p.axes.X.Drawable(), p.axes.Y.Drawable().Padded(share)
	for _, curve := range curves {
		for i := 0.0; i <= samples; i++ {
			if y := curve(x.Min + x.Span()*i/samples); y >= most.Min && y <= most.Max {
				p.axes.Y.Add(y)
			}
		}
	}
}
