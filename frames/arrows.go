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

func formerEntry(p pen) entry {
	e := lineEntry("before", p)
	e.needed = true
	return e
}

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
			whole := &viewport{Rectangle: square(at, 20)}
			p.arrow(c, whole, at.Sub(vg.Point{X: 12}), vg.Point{X: 24})
		}}
	}
	change := "update"
	if r.Rate != 0 {
		change = strings.NewReplacer("+ ", "", "− ", "−").Replace(r.changeName())
	}
	entries := []entry{arrow("w", pens.from), arrow(change, pens.change), arrow("new w", pens.to)}
	if r.Update == learn.Stochastic {
		entries = append(entries, arrow("with the full gradient", pens.full))
	}
	return entries
}

// arrows draws an update's vectors, without their bias, on one scale.
func (s *story) arrows(r *run, v *viewport) layer {
	place := func(row int) vg.Point { return v.at(r.Data.Row(row)[0], r.Data.Row(row)[1]) }
	pens, glass := s.arrowPens(), s.magnifier(v, r.Data.Len(), place)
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
		tail, t := triangle{from, change, full}.placed(v, r.foot(v, u))
		t.draw(c, v, pens, tail, f.beat)
		if reach := max(plane.Length(t.change), plane.Length(t.full)); f.beat == after && reach > 1e-3 && reach < 24 {
			glass.draw(c, pens, t, tail.Add(t.from), place(u.row))
		}
	}}
}

// triangle is the arrows of an update: w, its change, and the change by all rows.
type triangle struct{ from, change, full vg.Point }

func (t triangle) scaled(k vg.Length) triangle {
	return triangle{t.from.Scale(k), t.change.Scale(k), t.full.Scale(k)}
}

// placed returns the arrows at a size that fits the view, and a tail for them near foot.
func (t triangle) placed(v *viewport, foot vg.Point) (tail vg.Point, fitted triangle) {
	longest := max(plane.Length(t.from), plane.Length(t.change), plane.Length(t.from.Add(t.change)), plane.Length(t.from.Add(t.full)))
	t = t.scaled(0.4 * min(v.Size().X, v.Size().Y) / longest)
	room := &viewport{Rectangle: inset(v.Rectangle, 8)}
	for _, end := range [...]vg.Point{{}, t.from, t.from.Add(t.change), t.from.Add(t.full)} {
		foot = room.pinned(foot.Add(end)).Sub(end)
	}
	return foot, t
}

func (t triangle) draw(c vg.Canvas, v *viewport, pens arrowPens, tail vg.Point, b beat) {
	pens.from.arrow(c, v, tail, t.from)
	if b == after {
		pens.to.arrow(c, v, tail, t.from.Add(t.change))
		pens.full.arrow(c, v, tail.Add(t.from), t.full)
		pens.change.arrow(c, v, tail.Add(t.from), t.change)
	}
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
