package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/plane"
)

// Label is a name that stands beside a line, in place of a legend's entry.
type Label struct {
	Text string
	// Anchor is the point of the line that it belongs to, and Box its room.
	Anchor vg.Point
	Box    vg.Rectangle
	style  text.Style
	leader Pen
}

// labelGap is the least room between a line and its label.
const labelGap = 9

// Label returns the name of what a pen draws, in its colour. Where colours are greys, it is in ink.
func (s *Style) Label(name string, p Pen) Label {
	l := Label{Text: name, style: s.Bold(s.SmallSize), leader: Pen{Color: p.Color, Width: 1}}
	if l.style.XAlign, l.style.YAlign = draw.XCenter, draw.YCenter; s.CurveDashes == nil {
		l.style.Color = p.Color
	}
	l.Box.Max = vg.Point{X: l.style.Width(name) + 4, Y: l.style.Height(name)}
	return l
}

// PlaceLabels puts each label beside its own lines, where those stand most apart from
// the others' and no obstacle is. The lines and the labels become obstacles.
func PlaceLabels(c *Obstacles, labels []Label, lines [][][]vg.Point) {
	for _, own := range lines {
		c.AddLines(own...)
	}
	for i := range labels {
		l, others := &labels[i], slices.Concat(slices.Concat(lines[:i], lines[i+1:])...)
		points, size, least := slices.Collect(Along(6, lines[i]...)), l.Box.Size(), math.Inf(1)
		if points == nil { // its line may be out of view only at the end
			points = []vg.Point{plane.Between(c.view.Min, c.view.Max, 0.5)}
		}
		for k := 0; k < len(points); k += 1 + len(points)/120 {
			at := points[k]
			box, cost := c.Beside(at, size, labelGap, 22, 40)
			_, apart := Nearest(at, others...)
			_, clear := Nearest(plane.Between(box.Min, box.Max, 0.5), others...)
			// Near the edge, a line that moves would soon leave its label behind.
			edge := min(at.X-c.view.Min.X, c.view.Max.X-at.X, at.Y-c.view.Min.Y, c.view.Max.Y-at.Y)
			cost += 1.2*float64(max(36-apart, 0)) + 0.3*float64(max(60-clear, 0)) + 0.5*float64(max(30-edge, 0))
			if k == 0 || cost < least {
				l.Anchor, l.Box, least = at, box, cost
			}
		}
		c.Add(Inset(l.Box, -3), CoversText)
	}
}

// MovedTo returns the label with its anchor at another point.
func (l Label) MovedTo(anchor vg.Point) Label {
	l.Box, l.Anchor = l.Box.Add(anchor.Sub(l.Anchor)), anchor
	return l
}

// DrawLabels draws labels, each tied to its anchor. Those that have moved onto each
// other or out of view give way, by as little as will do, so that they move smoothly.
func DrawLabels(c vg.Canvas, v *Viewport, labels ...Label) {
	for range 3 * len(labels) {
		for i := range labels {
			a := &labels[i].Box
			for k := range labels[:i] {
				b := &labels[k].Box
				if push := parting(*a, *b); push != (vg.Point{}) {
					*a, *b = a.Add(push.Scale(0.5)), b.Add(push.Scale(-0.5))
				}
			}
			*a = a.Add(v.Pinned(a.Max).Sub(a.Max))
			*a = a.Add(v.Pinned(a.Min).Sub(a.Min))
		}
	}
	for _, l := range labels {
		if end := (&Viewport{Rectangle: l.Box}).Pinned(l.Anchor); end != l.Anchor {
			l.leader.Stroke(c, []vg.Point{l.Anchor, end})
		}
		Write(c, l.style, plane.Between(l.Box.Min, l.Box.Max, 0.5), l.Text)
	}
}

// parting returns the shortest move that takes one rectangle off another.
func parting(a, b vg.Rectangle) vg.Point {
	if !Overlap(a, b) {
		return vg.Point{}
	}
	return slices.MinFunc([]vg.Point{{Y: b.Max.Y - a.Min.Y}, {Y: b.Min.Y - a.Max.Y}, {X: b.Max.X - a.Min.X}, {X: b.Min.X - a.Max.X}},
		func(p, q vg.Point) int { return int(math.Copysign(1, float64(p.Dot(p)-q.Dot(q)))) })
}
