package frames

import (
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
)

// rule draws an upright line across the axes.
func rule(c vg.Canvas, v *Viewport, pen chart.Pen, x float64) {
	across := v.At(x, 0).X
	pen.Stroke(c, v.Clip(vg.Point{X: across, Y: v.Max.Y}, vg.Point{X: across, Y: v.Min.Y})...)
}

// ruleLabel names a rule at its top. Those of several rules each have a line of their own.
type ruleLabel struct {
	style text.Style
	paper color.Color
	line  int
}

func newRuleLabel(s *chart.Style, pen chart.Pen, line int) ruleLabel {
	l := ruleLabel{s.Text(s.SmallSize, 1), s.Background(s.Paper, 1), line}
	if l.style.YAlign = draw.YTop; s.CurveDashes == nil { // Greys are too faint to read.
		l.style.Color = pen.Color
	}
	return l
}

func (l ruleLabel) draw(c vg.Canvas, v *Viewport, x float64, name string) {
	const gap = 7
	width, height := l.style.Width(name), 1.25*l.style.Font.Size
	at := vg.Point{X: v.Pinned(v.At(x, 0)).X + gap, Y: v.Max.Y - 2 - vg.Length(l.line)*height}
	if at.X+width > v.Max.X {
		at.X -= 2*gap + width
	}
	chart.Fill(c, l.paper, plane.Rectangle(vg.Rectangle{Min: at.Sub(vg.Point{X: 2, Y: height - 1}), Max: at.Add(vg.Point{X: width + 2})}))
	chart.Write(c, l.style, at, name)
}
