package frames

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// distances shows two classes of many features. A row's height is its signed
// distance from the boundary, so the line at 0 is right for every row.
func (s *story) distances(c classifier, marks []mark) figure {
	along := principal(c.Data, 1)[0]
	cl := s.newCloud(c.Data, func(d *learn.Data, row int) (x, y float64) { return along(d.Row(row)), 0 })
	cl.marks = marks
	// The ringed row is a mistake of the current weights, not of the pocket's.
	pockets := c.Pocket() && !c.current
	p, ringed := cl.panel(firstDirection, "distance from the boundary"), !pockets && !c.part
	if pockets {
		p.y.label = "distance from the pocket's boundary"
	}
	height := func(step int) func(x []float64) float64 {
		w := c.weights(step)
		score, norm := scorer(c.model, w), cmp.Or(floats.Norm(w[1:], 2), 1)
		return func(x []float64) float64 { return score(x)[0] / norm }
	}
	// The axis holds the last frame and most of the others.
	var lows, highs []float64
	for _, i := range spread(len(s.moments), 16) {
		reach, at := Range{}, height(c.stepAt(s.moments[i]))
		for _, row := range shuffled(c.Data.Len(), mostMoving) {
			reach.add(at(c.Data.Row(int(row))))
		}
		lows, highs = append(lows, -reach.Min), append(highs, reach.Max)
	}
	usual := func(reaches []float64) float64 {
		return max(reaches[len(reaches)-1], slices.Sorted(slices.Values(reaches))[len(reaches)*3/4])
	}
	low, high := usual(lows), usual(highs)
	p.y.Range, p.points = Range{-max(low, high/4), max(high, low/4)}, nil
	p.layers = func(v *viewport) []layer {
		tints, line := s.halves(c, v)
		hint := cl.hint(v, "these weights have no boundary")
		blank := layer{moving: func(canvas vg.Canvas, f *frame) {
			if floats.Norm(c.weights(c.stepAt(f.moment))[1:], 1) == 0 {
				hint(canvas)
			}
		}}
		return slices.Concat([]layer{tints, blank}, s.drift(c.run, cl, v, height, ringed), []layer{line})
	}
	entries := cl.entries()
	if ringed {
		entries = append(entries, s.ringEntry(c.run)...)
	}
	return figure{p, append(entries, cl.sampleEntry("drawn")...)}
}

// halves returns the line at height 0, and the tints of its two sides.
func (s *story) halves(c classifier, v *viewport) (tints, line layer) {
	zero := v.at(v.x.Min, 0).Y
	above, below := plane.Rectangle(v.Rectangle).Split(plane.Affine{Constant: -float64(zero), Y: 1})
	boundary := s.boundaryPen(c)
	tint := func(vg.Canvas) {}
	if s.tinted(c) {
		negative, positive := s.shade(c.colors[0], 0, false), s.shade(c.colors[1], 0, false)
		tint = func(canvas vg.Canvas) {
			fill(canvas, negative, below)
			fill(canvas, positive, above)
		}
	}
	return layer{fixed: tint}, layer{fixed: func(canvas vg.Canvas) {
		boundary.stroke(canvas, v.clip(vg.Point{X: v.Min.X, Y: zero}, vg.Point{X: v.Max.X, Y: zero})...)
	}}
}

// drift draws rows that keep their place across and move up and down with the
// step. One that is off the scale is a small arrowhead at the edge.
func (s *story) drift(r *run, cl *cloud, v *viewport, height func(step int) func(x []float64) float64, ringed bool) []layer {
	type sample struct {
		row int
		x   float64
	}
	samples, count := make([][]sample, len(cl.sets)), 0
	for set, d := range cl.sets {
		for _, row := range shuffled(d.Len(), mostMoving) {
			if x, _ := cl.place(d, int(row)); x >= v.x.Min && x <= v.x.Max {
				samples[set], count = append(samples[set], sample{int(row), x}), count+1
			}
		}
	}
	radius := s.radius(max(count, 1), v)
	symbols, arrowheads := cl.symbols(radius), make([][2]symbol, len(cl.marks))
	for class, m := range cl.marks {
		for i, tip := range [...]Marker{Down, Triangle} {
			arrowheads[class][i] = symbol{{s.ink(m.color, m.strength), tip.shape(max(radius/2, 1.5), 0)}}
		}
	}
	inside := &viewport{Rectangle: inset(v.Rectangle, 4)}
	layers := []layer{{moving: func(c vg.Canvas, f *frame) {
		at := height(r.stepAt(f.moment))
		for set, d := range cl.sets {
			for _, one := range samples[set] {
				if p, class := v.at(one.x, at(d.Row(one.row))), classOf(d, one.row); v.shows(p) {
					symbols[set][class].draw(c, p)
				} else {
					arrowheads[class][btoi(p.Y > v.Max.Y)].draw(c, inside.pinned(p))
				}
			}
		}
	}}}
	if !ringed {
		return layers
	}
	return append(layers, s.ring(r, cl, v, func(step, row int) vg.Point {
		x, _ := cl.place(r.Data, row)
		p := v.at(x, height(step)(r.Data.Row(row)))
		if !v.shows(p) {
			p.Y = inside.pinned(p).Y
		}
		return p
	})...)
}

// mistakes shows several classes of many features. No map of the plane would be
// true, so it marks the rows that are wrong.
func (s *story) mistakes(c classifier) figure {
	cl, p := s.scatter(c.Data, levels{})
	// A box leaves the marker in sight, and is not the ring of the next update.
	boxed := func(radius vg.Length) symbol {
		hole := Square.shape(radius, 1.6).Path
		slices.Reverse(hole[1 : len(hole)-1])
		return symbol{{s.ink(s.Ink, 1), &paint.Shape{Path: append(Square.shape(radius, 2.8).Path, hole...), Centered: true}}}
	}
	p.layers = func(v *viewport) []layer {
		type sample struct {
			x     []float64
			class int
			at    vg.Point
		}
		var samples []sample
		for _, d := range cl.sets {
			for _, row := range shuffled(d.Len(), mostMoving) {
				if at := v.at(cl.place(d, int(row))); v.shows(at) {
					samples = append(samples, sample{d.Row(int(row)), d.Class(int(row)), at})
				}
			}
		}
		wrong := boxed(cl.radius(v) * 1.15)
		return append([]layer{cl.layer(v), {moving: func(canvas vg.Canvas, f *frame) {
			score := scorer(c.model, c.weights(c.stepAt(f.moment)))
			for _, one := range samples {
				if c.model.Wrong(score(one.x), one.class) {
					wrong.draw(canvas, one.at)
				}
			}
		}}}, s.ring(c.run, cl, v, nil)...)
	}
	marked := symbolEntry("misclassified", boxed(legendRadius))
	marked.needed = true
	return figure{p, slices.Concat(cl.entries(), []entry{marked}, s.ringEntry(c.run), cl.sampleEntry("checked"))}
}
