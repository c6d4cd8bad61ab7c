package frames

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/plane"
)

// magnifier enlarges the tip of w where an update is too small to see.
type magnifier struct {
	// windows are the corners of the view, those that hide the fewest rows first.
	windows []vg.Rectangle
	paper   color.Color
	border  pen
	label   text.Style
}

func (l *look) magnifier(v *viewport, rows int, place func(row int) vg.Point) magnifier {
	m := magnifier{paper: l.ground(l.Paper, 1), border: l.pen(mutedInk, 1), label: l.text(14, 1)}
	half := min(v.Size().X, v.Size().Y) / 8
	for _, center := range plane.Rectangle(inset(v.Rectangle, half+6)) {
		m.windows = append(m.windows, square(center, half))
	}
	hidden := func(window vg.Rectangle) (count int) {
		for _, row := range shuffled(rows, 500) {
			count += btoi(plane.Contains(inset(window, -6), place(int(row))))
		}
		return count
	}
	slices.SortStableFunc(m.windows, func(a, b vg.Rectangle) int { return hidden(a) - hidden(b) })
	return m
}

// draw takes the first window that hides neither the tip nor the chosen row.
func (m magnifier) draw(c vg.Canvas, pens arrowPens, t triangle, tip, row vg.Point) {
	window := m.windows[max(slices.IndexFunc(m.windows, func(r vg.Rectangle) bool {
		return !plane.Contains(inset(r, -14), tip) && !plane.Contains(inset(r, -14), row)
	}), 0)]
	half, corners := window.Size().X/2, plane.Rectangle(window)
	zoom := vg.Length(math.Ceil(float64(0.75 * half / max(plane.Length(t.change), plane.Length(t.full)))))
	fill(c, m.paper, corners)
	t.scaled(zoom).draw(c, &viewport{Rectangle: window}, pens, corners.Center().Sub(t.from.Scale(zoom)), after)
	m.border.frame(c, window)
	m.border.frame(c, square(tip, max(half/zoom, 5)))
	write(c, m.label, window.Min.Add(vg.Point{X: 4, Y: 2}), "×"+number(float64(zoom), 6))
}
