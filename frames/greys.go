package frames

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
)

// inGreys reports whether a plot has only depth of ink to show both class and probability with.
func inGreys(p *dataPlot) bool { return p.habits.greys && p.Options.Colors == nil && !p.part }

// grey returns how much ink a region has. For two classes it rises with the
// probability of the second, with a leap at the boundary. For more it is the
// probability of whichever is predicted or, where there is none, the class.
func grey(p *dataPlot, class, band int, banded bool) float64 {
	switch classes := p.model.Classes; {
	case banded && classes == 2:
		return [2][bands]float64{{0.13, 0.065, 0}, {0.24, 0.3, 0.36}}[class][band]
	case banded:
		return [bands]float64{0, 0.08, 0.17}[band]
	default:
		// The darker a class's markers, the darker a ground they stand out from.
		paler, darkest := 0, min(0.14+0.05*float64(classes), 0.39)
		for other := range classes {
			paler += btoi(p.Color(other).G > p.Color(class).G)
		}
		return 0.05 + (darkest-0.05)*float64(paler)/float64(classes-1)
	}
}

// textures returns what rules an area at its class's own angle, or nil unless greys are taken by the probability.
func textures(p *dataPlot) func(c vg.Canvas, class int, area []plane.Polygon) {
	if !inGreys(p) || !banded(p) || p.model.Classes == 2 {
		return nil
	}
	const spacing = 7
	pen := p.Pen(0.42, 0.7)
	return func(c vg.Canvas, class int, area []plane.Polygon) {
		// A hair off the vertical, a line still has a slope.
		sin, cos := math.Sincos(math.Pi*float64(class)/float64(p.model.Classes) + 1e-4)
		pen.Stroke(c, plane.Hatch(area, sin/cos, spacing/math.Abs(cos))...)
	}
}

// nameTextures puts each class's texture beside its marker in the legend.
func nameTextures(p *dataPlot) {
	texture, rim := textures(p), p.Pen(chart.FaintInk, 0.6)
	for i, e := range p.legend {
		if class := slices.Index(classNames(p.data), e.Label); texture != nil && class >= 0 {
			p.legend[i] = chart.AreaEntry(e.Label, e.Width+26, func(c vg.Canvas, r vg.Rectangle) {
				e.Swatch(c, vg.Point{X: r.Min.X + e.Width/2, Y: (r.Min.Y + r.Max.Y) / 2})
				r.Min.X += e.Width + 2
				texture(c, class, []plane.Polygon{plane.Rectangle(r)})
				rim.Frame(c, r)
			})
		}
	}
}
