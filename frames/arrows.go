package frames

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// arrowPens draw the weights before, the update, their sum, and the update that all rows would make.
type arrowPens struct{ from, change, to, full chart.Pen }

func newArrowPens(l *chart.Style) arrowPens {
	// No arrow is in the boundary's ink, or it would be taken for one.
	return arrowPens{
		from:   l.ColorPen(l.Accent, 0.55, 3.2),
		change: l.ColorPen(l.Color(2), 1, 3.2),
		to:     l.ColorPen(l.Accent, 1, 3.2),
		full:   chart.Pen{Color: l.Foreground(l.Ink, 1), Width: 2.2, Dashes: []vg.Length{4, 2.5}},
	}
}

// addArrows draws each explained update's vectors, where w is a direction in the plot's plane.
func addArrows(p *dataPlot) {
	if !explained(p) || p.model.Rule != learn.Sign || p.model.Inputs != 2 || p.model.Degree > 1 {
		return
	}
	p.axes.Equal = true
	pens := newArrowPens(p.Style)
	p.name(arrowEntries(p.Setup, p.run, pens)...)
	p.addMoving(overModel, func(v *Viewport) func(vg.Canvas, *Instant) { return arrows(p, v, pens) })
}

func arrowEntries(s *Setup, r *Track, pens arrowPens) []chart.Entry {
	arrow := func(label string, p chart.Pen) chart.Entry {
		return chart.Entry{Label: label, Width: 24, Needed: true, Swatch: func(c vg.Canvas, at vg.Point) {
			whole := &Viewport{Rectangle: chart.SquareAt(at, 20)}
			p.Arrow(c, whole, at.Sub(vg.Point{X: 12}), vg.Point{X: 24})
		}}
	}
	first := r.Explain(1)
	if first == nil {
		return nil
	}
	change := strings.NewReplacer("+ ", "", "− ", "−").Replace(formulaText(first.Moves[0].Formula))
	entries := []chart.Entry{arrow(s.Say("explain.weights"), pens.from), arrow(change, pens.change), arrow(s.Say("explain.new_weights"), pens.to)}
	if first.FullChange != nil {
		entries = append(entries, arrow(s.Say("explain.full_gradient"), pens.full))
	}
	return entries
}

// arrows draws an update's vectors, without their bias, on one scale.
func arrows(p *dataPlot, v *Viewport, pens arrowPens) func(vg.Canvas, *Instant) {
	r := p.run
	place := func(row int) vg.Point { return v.At(r.Data.Row(row)[0], r.Data.Row(row)[1]) }
	glass := newMagnifier(p.Style, v, r.Data.Len(), place)
	return func(c vg.Canvas, at *Instant) {
		if at.Update == nil {
			return
		}
		moved := floats.SubTo(make([]float64, len(at.To)), at.To, at.From)
		size := max(math.Hypot(at.From[1], at.From[2]), math.Hypot(moved[1], moved[2]))
		if !(size > 0 && size < math.Inf(1)) {
			return
		}
		direction := func(w []float64) vg.Point {
			return vg.Point{X: vg.Length(w[1] / size), Y: vg.Length(w[2] / size)}
		}
		from, change, full := direction(at.From), direction(moved), vg.Point{}
		if at.Update.FullChange != nil {
			full = direction(at.Update.FullChange)
		}
		tail, t := triangle{from, change, full}.placed(v, foot(p, v, at))
		t.draw(c, v, pens, tail, at.Beat)
		if reach := max(plane.Length(t.change), plane.Length(t.full)); at.Beat == chart.After && reach > 1e-3 && reach < 24 {
			glass.draw(c, pens, t, tail.Add(t.from), place(max(at.Row, 0)))
		}
	}
}

// triangle is the arrows of an update: w, its change, and the change by all rows.
type triangle struct{ from, change, full vg.Point }

func (t triangle) scaled(k vg.Length) triangle {
	return triangle{t.from.Scale(k), t.change.Scale(k), t.full.Scale(k)}
}

// placed returns the arrows at a size that fits the view, and a tail for them near foot.
func (t triangle) placed(v *Viewport, foot vg.Point) (tail vg.Point, fitted triangle) {
	longest := max(plane.Length(t.from), plane.Length(t.change), plane.Length(t.from.Add(t.change)), plane.Length(t.from.Add(t.full)))
	t = t.scaled(0.4 * min(v.Size().X, v.Size().Y) / longest)
	room := &Viewport{Rectangle: chart.Inset(v.Rectangle, 8)}
	for _, end := range [...]vg.Point{{}, t.from, t.from.Add(t.change), t.from.Add(t.full)} {
		foot = room.Pinned(foot.Add(end)).Sub(end)
	}
	return foot, t
}

func (t triangle) draw(c vg.Canvas, v *Viewport, pens arrowPens, tail vg.Point, b chart.Beat) {
	pens.from.Arrow(c, v, tail, t.from)
	if b == chart.After {
		pens.to.Arrow(c, v, tail, t.from.Add(t.change))
		pens.full.Arrow(c, v, tail.Add(t.from), t.full)
		pens.change.Arrow(c, v, tail.Add(t.from), t.change)
	}
}

// foot is where w stands: the middle of the boundary in view, or else of the view.
func foot(p *dataPlot, v *Viewport, at *Instant) vg.Point {
	for _, w := range [][]float64{at.From, at.To} {
		if borders := p.outline(v, w); len(borders) > 0 {
			return plane.Between(borders[0][0], borders[0][1], 0.5)
		}
	}
	return plane.Rectangle(v.Rectangle).Center()
}
