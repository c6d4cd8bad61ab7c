package frames

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
)

// magnifier enlarges the tip of w where an update is too small to see.
type magnifier struct {
	// windows are the corners of the view that no legend has, those that hide the fewest rows first.
	windows []vg.Rectangle
	paper   color.Color
	border  chart.Pen
	label   text.Style
}

func newMagnifier(p *dataPlot, v *Viewport) magnifier {
	m := magnifier{paper: p.Background(p.Paper, 1), border: p.Pen(chart.MutedInk, 1), label: p.Text(p.SmallSize-1, 1)}
	half := min(v.Size().X, v.Size().Y) / 6.5
	for _, center := range plane.Rectangle(chart.Inset(v.Rectangle, half+6)) {
		m.windows = append(m.windows, chart.SquareAt(center, half))
	}
	hidden := func(window vg.Rectangle) (count int) {
		for _, row := range shuffled(p.data.Len(), 500) {
			count += btoi(plane.Contains(chart.Inset(window, -6), v.At(p.rows.place(p.data, int(row)))))
		}
		return count
	}
	slices.SortStableFunc(m.windows, func(a, b vg.Rectangle) int { return hidden(a) - hidden(b) })
	m.windows = slices.DeleteFunc(m.windows, func(window vg.Rectangle) bool { return chart.Overlap(window, v.Legend) })
	return m
}

// draw takes the first window that hides neither w nor the chosen row.
func (m magnifier) draw(c vg.Canvas, t triangle, pens arrowPens, at *Instant, row vg.Point) {
	if len(m.windows) == 0 {
		return
	}
	tip := t.from.tip()
	window := m.windows[max(slices.IndexFunc(m.windows, func(r vg.Rectangle) bool {
		r = chart.Inset(r, -14)
		return !plane.Contains(r, tip) && !plane.Contains(r, t.from.tail) && !plane.Contains(r, row)
	}), 0)]
	half, corners := window.Size().X/2, plane.Rectangle(window)
	// The view holds the change and as much of the full gradient's as does not dwarf it.
	reach := max(plane.Length(t.change.by), min(plane.Length(t.full.by), 2*plane.Length(t.change.by)))
	zoom, focus := vg.Length(roundBelow(float64(1.3*half/reach))), t.change.middle()
	if zoom < 2 {
		return
	}
	inside := labeller{v: &Viewport{Rectangle: window}, style: m.label, paper: m.paper}
	inside.obstacles = chart.NewObstacles(inside.v)
	inside.style.XAlign, inside.style.YAlign, inside.style.Font.Size = -0.5, -0.5, m.label.Font.Size+2
	for _, a := range []*arrow{&t.from, &t.change, &t.to, &t.full} {
		a.tail, a.by = corners.Center().Add(a.tail.Sub(focus).Scale(zoom)), a.by.Scale(zoom)
		// The weights are cut to what is in the window, which keeps their far ends from overflowing.
		if length := plane.Length(a.by); length > 4*half && a != &t.full {
			a.tail, a.by = a.tip().Sub(a.by.Scale(4*half/length)), a.by.Scale(4*half/length)
		}
	}
	t.from.name, t.to.name = "", ""
	inside.place([]*arrow{&t.change, &t.from, &t.to, &t.full}, at)

	mark := chart.SquareAt(focus, max(half/zoom, 5))
	m.border.Frame(c, mark)
	from, to := &Viewport{Rectangle: mark}, inside.v
	m.border.Dashed().Stroke(c, []vg.Point{from.Pinned(corners.Center()), to.Pinned(focus)})
	chart.Fill(c, m.paper, corners)
	t.draw(c, inside, pens, at, arrow{}, gesture{slide: 1})
	m.border.Frame(c, window)
	chart.Write(c, m.label, window.Min.Add(vg.Point{X: 4, Y: 2}), "×"+chart.Number(float64(zoom), 6))
}
