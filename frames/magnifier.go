package frames

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
)

// magnifier enlarges the tip of w where an update is too small to see.
type magnifier struct {
	// windows are the corners of the view, those that hide the fewest rows first.
	windows []vg.Rectangle
	paper   color.Color
	border  chart.Pen
	label   text.Style
}

func newMagnifier(l *chart.Style, v *Viewport, rows int, place func(row int) vg.Point) magnifier {
	m := magnifier{paper: l.Background(l.Paper, 1), border: l.Pen(chart.MutedInk, 1), label: l.Text(14, 1)}
	half := min(v.Size().X, v.Size().Y) / 8
	for _, center := range plane.Rectangle(chart.Inset(v.Rectangle, half+6)) {
		m.windows = append(m.windows, chart.SquareAt(center, half))
	}
	hidden := func(window vg.Rectangle) (count int) {
		for _, row := range shuffled(rows, 500) {
			count += btoi(plane.Contains(chart.Inset(window, -6), place(int(row))))
		}
		return count
	}
	slices.SortStableFunc(m.windows, func(a, b vg.Rectangle) int { return hidden(a) - hidden(b) })
	return m
}

// draw takes the first window that hides neither the tip nor the chosen row.
func (m magnifier) draw(c vg.Canvas, pens arrowPens, t triangle, tip, row vg.Point) {
	window := m.windows[max(slices.IndexFunc(m.windows, func(r vg.Rectangle) bool {
		return !plane.Contains(chart.Inset(r, -14), tip) && !plane.Contains(chart.Inset(r, -14), row)
	}), 0)]
	half, corners := window.Size().X/2, plane.Rectangle(window)
	zoom := vg.Length(math.Ceil(float64(0.75 * half / max(plane.Length(t.change), plane.Length(t.full)))))
	chart.Fill(c, m.paper, corners)
	t.scaled(zoom).draw(c, &Viewport{Rectangle: window}, pens, corners.Center().Sub(t.from.Scale(zoom)), chart.After)
	m.border.Frame(c, window)
	m.border.Frame(c, chart.SquareAt(tip, max(half/zoom, 5)))
	chart.Write(c, m.label, window.Min.Add(vg.Point{X: 4, Y: 2}), "×"+chart.Number(float64(zoom), 6))
}
