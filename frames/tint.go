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

// bandTints are how much of the theme's tint each band of probability has. Even the faintest survives a projector.
func bandTints() [bands]float64 { return [bands]float64{0.7, 1.2, 1.7} }

// tintOf returns the colour of a class's region, or of a band of it, and how much of that colour it has.
func tintOf(p *dataPlot, class, band int, banded bool) (color.NRGBA, float64) {
	if inGreys(p) {
		return p.Ink, grey(p, class, band, banded)
	}
	c := p.Color(class)
	if p.colors != nil {
		c = p.colors[class]
	}
	if banded {
		return c, p.Tint * bandTints()[band]
	}
	return c, p.Tint
}

func shade(p *dataPlot, class, band int, banded bool) color.Color {
	return p.Background(tintOf(p, class, band, banded))
}

// tints colours each region by its class, and hatches those in doubt.
func tints(p *dataPlot, v *Viewport) func(vg.Canvas, *Instant) {
	classes := p.model.Classes
	shades := make([][bands]color.Color, classes)
	for class := range shades {
		for band := range bands {
			shades[class][band] = shade(p, class, band, banded(p))
		}
	}
	// Colours fade in from a start that has none, where they would else flash.
	var dawn [][]color.Color
	if p.habits.events && undecided(p.weights(p.run.At(Moment{}))) {
		dawn = make([][]color.Color, 5)
	}
	for i := range dawn {
		for class := range classes {
			c, part := tintOf(p, class, 0, banded(p))
			dawn[i] = append(dawn[i], p.Background(c, part*float64(i+1)/float64(len(dawn)+1)))
		}
	}
	texture := textures(p)
	var hatching chart.Pen
	if p.model.Rule == learn.Hard || p.model.Rule == learn.Vote {
		hatching = p.Pen(chart.FaintInk, 1)
	}
	return func(c vg.Canvas, at *Instant) {
		if undecided(p.weights(at)) {
			return // only a rule for ties would give the plane to a class
		}
		zones, level := regionsAt(p, v, at).zones, int(7*daylight(p, at))
		for band := range bands {
			for class := range classes {
				with := shades[class][band]
				if band == 0 && level < len(dawn) {
					with = dawn[level][class]
				}
				chart.Fill(c, with, slices.Concat(zones[class][band], zones[classes+class][band])...)
			}
		}
		for class := 0; texture != nil && class < classes; class++ {
			texture(c, class, zones[class][0])
		}
		for which, zone := range zones[classes:] {
			hatch(c, hatching, zone[0], which == classes+1)
		}
	}
}

// daylight is how far colours have faded in, from 0 to 1, on the way from or to weights that have none.
func daylight(p *dataPlot, at *Instant) float64 {
	blank := func(frame int) bool { return undecided(p.weights(p.run.At(p.Frames[min(frame, len(p.Frames)-1)]))) }
	switch {
	case at.Fraction > 0 && blank(at.Frame):
		return moved(at.Moment)
	case at.Fraction > 0 && blank(at.Frame+1):
		return 1 - moved(at.Moment)
	}
	return 1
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

func bandEntry(p *dataPlot, class int) chart.Entry {
	var shades [bands]color.Color
	for band := range shades {
		shades[band] = shade(p, class, band, true)
	}
	least := float64(100/p.model.Classes) / 100
	label := p.Say("data.bands", "low", chart.Number(least, 2), "middle", chart.Number(bandFloor(1), 2), "high", chart.Number(bandFloor(2), 2))
	if inGreys(p) && p.model.Classes == 2 {
		label = p.Say("heading.run_panel", "run", classNames(p.data)[class], "panel", label)
	}
	rim := p.Pen(chart.FaintInk, 0.6)
	return chart.AreaEntry(label, 30, func(c vg.Canvas, r vg.Rectangle) {
		if inGreys(p) { // the palest is paper
			rim.Frame(c, r)
		}
		for _, shade := range shades {
			chart.Fill(c, shade, plane.Rectangle(r))
			r.Min.X += 10
		}
	})
}
