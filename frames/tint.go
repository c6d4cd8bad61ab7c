package frames

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// chooseTint decides whether regions are coloured.
func chooseTint(p *dataPlot) {
	p.tinted = p.shows("tint", p.habits.tintTwoClasses || p.model.Rule != learn.Sign || p.part)
}

// banded reports whether their shade shows the probability.
func banded(p *dataPlot) bool { return p.tinted && p.model.Probabilistic() && !p.part }

func shade(s *chart.Style, c color.NRGBA, band int, banded bool) color.Color {
	if !banded {
		return s.Background(c, s.Tint)
	}
	return s.Background(c, s.Tint*[bands]float64{0.5, 1.1, 1.75}[band])
}

// tints colours each region by its class, and hatches those in doubt.
func tints(p *dataPlot, v *Viewport) func(vg.Canvas, *Instant) {
	classes := p.model.Classes
	shades := make([][bands]color.Color, classes)
	for class := range shades {
		for band := range bands {
			shades[class][band] = shade(p.Style, p.colors[class], band, banded(p))
		}
	}
	// Colours fade in from a start that has none, where they would else flash.
	var dawn [][]color.Color
	if p.habits.events && undecided(p.weights(p.run.At(Moment{}))) {
		dawn = make([][]color.Color, 3)
	}
	for i := range dawn {
		for _, c := range p.colors {
			dawn[i] = append(dawn[i], shade(p.Style, p.Thinned(c, float64(i+1)/4), 0, banded(p)))
		}
	}
	var hatching chart.Pen
	if p.model.Rule == learn.Hard || p.model.Rule == learn.Vote {
		hatching = p.Pen(chart.FaintInk, 1)
	}
	return func(c vg.Canvas, at *Instant) {
		if undecided(p.weights(at)) {
			return // only a rule for ties would give the plane to a class
		}
		zones := regionsAt(p, v, at).zones
		for band := range bands {
			for class := range classes {
				with := shades[class][band]
				if level := int(5 * moved(at.Moment)); band == 0 && at.Step == 0 && at.Fraction > 0 && level < len(dawn) {
					with = dawn[level][class]
				}
				chart.Fill(c, with, slices.Concat(zones[class][band], zones[classes+class][band])...)
			}
		}
		for which, zone := range zones[classes:] {
			hatch(c, hatching, zone[0], which == classes+1)
		}
	}
}

func hatch(c vg.Canvas, pen chart.Pen, area []plane.Polygon, crossed bool) {
	const spacing = 9
	pen.Stroke(c, plane.Hatch(area, 1, spacing)...)
	if crossed {
		pen.Stroke(c, plane.Hatch(area, -1, spacing)...)
	}
}

func hatchEntry(p *dataPlot, label string, crossed bool) chart.Entry {
	pen := p.Pen(chart.FaintInk, 1)
	return chart.AreaEntry(label, 20, func(c vg.Canvas, r vg.Rectangle) {
		hatch(c, pen, []plane.Polygon{plane.Rectangle(r)}, crossed)
		pen.Frame(c, r)
	}).Essential()
}

func bandEntry(p *dataPlot) chart.Entry {
	var shades [bands]color.Color
	for band := range shades {
		shades[band] = shade(p.Style, p.colors[1], band, true)
	}
	least := float64(100/p.model.Classes) / 100
	label := p.Say("data.bands", "low", chart.Number(least, 2), "middle", chart.Number(bandFloor(1), 2), "high", chart.Number(bandFloor(2), 2))
	return chart.AreaEntry(label, 30, func(c vg.Canvas, r vg.Rectangle) {
		for _, shade := range shades {
			chart.Fill(c, shade, plane.Rectangle(r))
			r.Min.X += 10
		}
	})
}
