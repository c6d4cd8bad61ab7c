package frames

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// classifier is a run's model, or one part of it.
type classifier struct {
	*run
	model   learn.Model
	weights func(step int) []float64
	colors  []color.NRGBA // of the model's classes
	part    bool
	// current is set where a pocket's picture is of the current weights, as an
	// explained update must be.
	current bool
}

func (s *story) whole(r *run) classifier {
	c := classifier{run: r, model: r.Model, weights: r.Result}
	if r.Pocket() && s.options.Explain && r.explainable() {
		c.weights, c.current = r.Weights, true
	}
	for class := range r.Model.Classes {
		c.colors = append(c.colors, s.color(class))
	}
	return c
}

// tinted reports whether regions are coloured. R's look leaves two classes plain.
func (l *look) tinted(c classifier) bool { return !l.classic || c.model.Rule != learn.Sign || c.part }

func (l *look) banded(c classifier) bool { return l.tinted(c) && c.model.Probabilistic() && !c.part }

func (l *look) shade(c color.NRGBA, band int, banded bool) color.Color {
	if !banded {
		return l.ground(c, l.Tint)
	}
	return l.ground(c, l.Tint*[bands]float64{0.5, 1.1, 1.75}[band])
}

func (l *look) boundaryPen(c classifier) pen {
	switch {
	case l.classic:
		return l.pen(1, 1.5+1.5*vg.Length(btoi(c.Pocket())))
	case c.part || c.model.Rule != learn.Sign && !c.Pocket():
		return l.pen(1, 1.6)
	default:
		return l.pen(1, 2.5+vg.Length(btoi(c.Pocket())))
	}
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// classMap draws what a classifier predicts over a view of its features.
type classMap struct {
	classifier
	v      *viewport
	banded bool
}

func (m *classMap) territory(f *frame) *territory {
	t := f.territories[m]
	if t == nil {
		t = survey(m.v, m.model, m.weights(m.stepAt(f.moment)), m.banded)
		if f.territories == nil {
			f.territories = map[*classMap]*territory{}
		}
		f.territories[m] = t
	}
	return t
}

// mapLayers returns the layers that go under the rows, and those that go over them.
func (l *look) mapLayers(c classifier, cl *cloud, v *viewport) (under, over []layer) {
	m := &classMap{c, v, l.banded(c)}
	if l.tinted(c) {
		under = append(under, l.tints(m))
	}
	if !c.part && !l.classic {
		hint := cl.hint(v, "no boundary in view")
		under = append(under, layer{moving: func(canvas vg.Canvas, f *frame) {
			if len(m.territory(f).borders) == 0 {
				hint(canvas)
			}
		}})
	}
	boundary := l.boundaryPen(c)
	if c.Pocket() && !c.part {
		other, weights := l.currentPen(), c.Weights
		if c.current {
			boundary, other, weights = other, boundary, c.Result
		}
		over = append(over, layer{moving: func(canvas vg.Canvas, f *frame) {
			other.stroke(canvas, survey(v, c.model, weights(c.stepAt(f.moment)), false).borders...)
		}})
	}
	// R's image() has no lines between its colours.
	if !l.classic || c.model.Rule == learn.Sign || c.Pocket() {
		over = append(over, layer{moving: func(canvas vg.Canvas, f *frame) { boundary.stroke(canvas, m.territory(f).borders...) }})
	}
	return under, over
}

func (l *look) currentPen() pen { return l.pen(mutedInk, 1.2) }

func (l *look) tints(m *classMap) layer {
	classes := m.model.Classes
	shades := make([][bands]color.Color, classes)
	for class := range shades {
		for band := range bands {
			shades[class][band] = l.shade(m.colors[class], band, m.banded)
		}
	}
	var hatching pen
	if m.model.Rule == learn.Hard || m.model.Rule == learn.Vote {
		hatching = l.hatchPen()
	}
	return layer{moving: func(c vg.Canvas, f *frame) {
		w := m.weights(m.stepAt(f.moment))
		if m.model.Rule == learn.Sign && m.model.Zero == learn.ZeroMistake && !slices.ContainsFunc(w, func(v float64) bool { return v != 0 }) {
			return // every row is a mistake, so no class has the plane
		}
		zones := m.territory(f).zones
		for band := range bands {
			for class := range classes {
				fill(c, shades[class][band], slices.Concat(zones[class][band], zones[classes+class][band])...)
			}
		}
		for which, zone := range zones[classes:] {
			hatch(c, hatching, zone[0], which == classes+1)
		}
	}}
}

func (l *look) hatchPen() pen { return l.pen(faintInk, 1) }

func hatch(c vg.Canvas, p pen, area []plane.Polygon, crossed bool) {
	const spacing = 9
	p.stroke(c, plane.Hatch(area, 1, spacing)...)
	if crossed {
		p.stroke(c, plane.Hatch(area, -1, spacing)...)
	}
}

// mapEntries names what mapLayers draws.
func (l *look) mapEntries(c classifier) (entries []entry) {
	hatched := func(label string, crossed bool) entry {
		p := l.hatchPen()
		e := areaEntry(label, 20, func(canvas vg.Canvas, r vg.Rectangle) {
			hatch(canvas, p, []plane.Polygon{plane.Rectangle(r)}, crossed)
			p.frame(canvas, r)
		})
		e.needed = true
		return e
	}
	if c.Pocket() {
		entries = append(entries, lineEntry("pocket", l.boundaryPen(c)), lineEntry("current", l.currentPen()))
	}
	switch {
	case c.model.Rule == learn.Hard:
		entries = append(entries, hatched("no class claims", false), hatched("several classes claim", true))
	case c.model.Rule == learn.Vote && c.model.Classes > 2:
		entries = append(entries, hatched("tied vote", false))
	case l.banded(c):
		entries = append(entries, l.bandEntry(c))
	}
	return entries
}

func (l *look) bandEntry(c classifier) entry {
	var shades [bands]color.Color
	for band := range shades {
		shades[band] = l.shade(c.colors[1], band, true)
	}
	return areaEntry("p ≥ "+number(float64(100/c.model.Classes)/100, 2)+", "+number(bandFloor(1), 2)+", "+number(bandFloor(2), 2), 30, func(canvas vg.Canvas, r vg.Rectangle) {
		for _, shade := range shades {
			fill(canvas, shade, plane.Rectangle(r))
			r.Min.X += 10
		}
	})
}
