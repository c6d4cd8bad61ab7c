package frames

import (
	"cmp"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// hasArrows reports whether w is a direction in the panel's plane.
func (c classifier) hasArrows() bool {
	return c.model.Rule == learn.Sign && c.model.Inputs == 2 && c.model.Degree <= 1
}

func (l *look) formerPen() pen { return l.pen(faintInk, 2) }

// formerBoundary shows, once an update is made, where the boundary was.
func (s *story) formerBoundary(c classifier, v *viewport) layer {
	faded := s.formerPen()
	return layer{moving: func(canvas vg.Canvas, f *frame) {
		if f.beat == after && f.step <= c.Steps() {
			faded.stroke(canvas, survey(v, c.model, c.Weights(f.step-1), false).borders...)
		}
	}}
}

// arrowPens draw the weights before, the update, their sum, and the update that all rows would make.
type arrowPens struct{ from, change, to, full pen }

func (l *look) arrowPens() arrowPens {
	// No arrow is in the boundary's ink, or it would be taken for one.
	return arrowPens{
		from:   pen{color: l.ink(l.Accent, 0.55), width: 3.2},
		change: pen{color: l.ink(l.color(2), 1), width: 3.2},
		to:     pen{color: l.ink(l.Accent, 1), width: 3.2},
		full:   pen{color: l.ink(l.Ink, 1), width: 2.2, dashes: []vg.Length{4, 2.5}},
	}
}

func (s *story) arrowEntries(r *run) []entry {
	pens := s.arrowPens()
	arrow := func(label string, p pen) entry {
		return entry{label: label, width: 24, needed: true, swatch: func(c vg.Canvas, at vg.Point) {
			whole := &viewport{Rectangle: inset(vg.Rectangle{Min: at, Max: at}, -20)}
			p.arrow(c, whole, at.Sub(vg.Point{X: 12}), vg.Point{X: 24})
		}}
	}
	change := "update"
	if r.Rate != 0 {
		change = strings.NewReplacer("+ ", "", "− ", "−").Replace(r.changeName())
	}
	entries := []entry{arrow("w", pens.from), arrow(change, pens.change), arrow("new w", pens.to)}
	if r.Update == learn.Stochastic {
		entries = append(entries, arrow("by all rows", pens.full))
	}
	return entries
}

// arrows draws an update's vectors, without their bias, on one scale.
func (s *story) arrows(r *run, v *viewport) layer {
	pens := s.arrowPens()
	return layer{moving: func(c vg.Canvas, f *frame) {
		u, ok := r.update(f.moment)
		if !ok {
			return
		}
		size := max(math.Hypot(u.from[1], u.from[2]), math.Hypot(u.change[1], u.change[2]))
		if !(size > 0 && size < math.Inf(1)) {
			return
		}
		direction := func(w []float64, k float64) vg.Point {
			return vg.Point{X: vg.Length(w[1] / size * k), Y: vg.Length(w[2] / size * k)}
		}
		from, change, full := direction(u.from, 1), direction(u.change, 1), vg.Point{}
		if u.full != nil {
			// A rescaled step has no rate, so the full gradient takes the sampled one's scale.
			full = direction(u.full, -cmp.Or(r.Rate, floats.Norm(u.change, 2)/cmp.Or(floats.Norm(u.sampled, 2), 1)))
		}
		tail, scale := placeArrows(v, r.foot(v, u), from, change, full)
		from, change, full = from.Scale(scale), change.Scale(scale), full.Scale(scale)
		pens.from.arrow(c, v, tail, from)
		if f.beat == after {
			pens.to.arrow(c, v, tail, from.Add(change))
			pens.full.arrow(c, v, tail.Add(from), full)
			pens.change.arrow(c, v, tail.Add(from), change)
		}
	}}
}

// foot is where w stands: the middle of the boundary in view, or else of the view.
func (r *run) foot(v *viewport, u update) vg.Point {
	for _, w := range [][]float64{u.from, u.to} {
		if borders := survey(v, r.Model, w, false).borders; len(borders) > 0 {
			return plane.Between(borders[0][0], borders[0][1], 0.5)
		}
	}
	return plane.Rectangle(v.Rectangle).Center()
}

// placeArrows returns the tail of w and the length of a unit. The arrows fit the
// view, unless the update would be too short to see: then w starts outside it.
func placeArrows(v *viewport, foot, from, change, full vg.Point) (tail vg.Point, scale vg.Length) {
	const shortest, longest = 45, 3000
	side := min(v.Size().X, v.Size().Y)
	fitting := 0.4 * side / max(plane.Length(from), plane.Length(change), plane.Length(from.Add(change)), plane.Length(from.Add(full)))
	scale = min(max(fitting, shortest/max(plane.Length(change), plane.Length(full))), longest)
	tip := foot.Add(from.Scale(fitting))
	room := &viewport{Rectangle: inset(v.Rectangle, 8)}
	for _, end := range [...]vg.Point{from.Scale(-fitting), {}, change.Scale(scale), full.Scale(scale)} {
		tip = room.pinned(tip.Add(end)).Sub(end)
	}
	return tip.Sub(from.Scale(scale)), scale
}

// arrow draws the part of an arrow that is in view.
func (p pen) arrow(c vg.Canvas, v *viewport, tail, by vg.Point) {
	length := plane.Length(by)
	if !(length > 1) {
		return
	}
	tip, head := tail.Add(by), by.Scale(min(4*p.width, 0.6*length)/length)
	base, wing := tip.Sub(head), vg.Point{X: -head.Y, Y: head.X}.Scale(0.45)
	p.stroke(c, v.clip(tail, base.Add(head.Scale(0.1)))...)
	if v.shows(tip) {
		fill(c, p.color, plane.Polygon{tip, base.Add(wing), base.Sub(wing)})
	}
}
