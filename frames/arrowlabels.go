package frames

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/internal/tex"
)

// shortestLabelled is the length, in points, under which an arrow cannot be read.
const shortestLabelled = 16

// arrow is a vector on the page, with the formula that names it.
type arrow struct {
	tail, by vg.Point
	pen      chart.Pen
	name     string
	// label is from the arrow's middle to that of its name.
	label vg.Point
	// inward points to the side that the name had better not be on.
	inward vg.Point
}

func (a arrow) tip() vg.Point    { return a.tail.Add(a.by) }
func (a arrow) middle() vg.Point { return a.tail.Add(a.by.Scale(0.5)) }

// grown returns the arrow as it grows from phase −1 to 0. It has its name once it is whole.
func (a arrow) grown(phase float64) arrow {
	if phase < 0 {
		a.by, a.name = a.by.Scale(vg.Length(eased(1+phase))), ""
	}
	return a
}

// turned returns the arrow after a turn about its middle, which keeps it among the rows.
func (a arrow) turned(angle float64) arrow {
	middle, sin, cos := a.middle(), vg.Length(math.Sin(angle)), vg.Length(math.Cos(angle))
	a.by = vg.Point{X: cos*a.by.X - sin*a.by.Y, Y: sin*a.by.X + cos*a.by.Y}
	a.tail = middle.Sub(a.by.Scale(0.5))
	return a
}

// labelledAtTip puts the name where it can follow an arrow that keeps moving.
func (a arrow) labelledAtTip(l labeller) arrow {
	a.label = a.by.Scale(0.5).Add(l.clearing(a, a.by))
	if shown := l.v.Clip(a.tail, a.tip()); len(shown) > 0 && !l.v.Shows(a.tip()) { // beside where it leaves the view
		a.label = plane.Between(a.tail, shown[0][1], 0.85).Add(l.clearing(a, vg.Point{X: -a.by.Y, Y: a.by.X})).Sub(a.middle())
	}
	return a
}

// labeller writes the names of arrows where they hide the least.
type labeller struct {
	v         *Viewport
	style     text.Style
	obstacles *chart.Obstacles
	paper     color.Color
	ring      func(at *Instant) vg.Point
}

func newLabeller(p *dataPlot, v *Viewport) labeller {
	l := labeller{v: v, obstacles: obstaclesOf(p, v), paper: p.Foreground(p.Paper, 1), style: p.Text(min(max(min(v.Size().X, v.Size().Y)/16, p.SmallSize), 25), 1)}
	l.style.XAlign, l.style.YAlign = draw.XCenter, draw.YCenter
	l.ring = func(at *Instant) vg.Point { return v.At(p.rows.place(p.data, at.Row)) }
	return l
}

// half is half the size of the ink of an arrow's name.
func (l labeller) half(a arrow) vg.Point {
	return vg.Point{X: l.style.Width(tex.Math(a.name))/2 + 1, Y: 0.45 * l.style.Font.Size}
}

// clearing returns how far in a direction the middle of a name must be from a point, to keep clear of it.
func (l labeller) clearing(a arrow, direction vg.Point) vg.Point {
	half, unit := l.half(a), direction.Scale(1/max(plane.Length(direction), 1e-9))
	return unit.Scale(5 + half.X*max(unit.X, -unit.X) + half.Y*max(unit.Y, -unit.Y))
}

func (l labeller) box(a arrow) vg.Rectangle {
	center, half := a.middle().Add(a.label), l.half(a)
	return vg.Rectangle{Min: center.Sub(half), Max: center.Add(half)}
}

// place finds each arrow's name a spot beside it, in order, away from arrows, lines, rows and other names.
func (l labeller) place(arrows []*arrow, at *Instant, outlines ...[][]vg.Point) {
	var taken []vg.Rectangle
	if at.Row >= 0 && l.ring != nil {
		taken = append(taken, chart.SquareAt(l.ring(at), 13))
	}
	cost := func(box vg.Rectangle) (cost float64) {
		cost = min(l.obstacles.Cost(box)/40, 40) // about 3 for a marker
		for _, other := range taken {
			cost += 100 * float64(btoi(chart.Overlap(chart.Inset(box, -3), other)))
		}
		for _, a := range arrows {
			cost += 8 * float64(btoi(crosses(chart.Inset(box, -2), a.tail, a.tip())))
		}
		for _, lines := range outlines {
			for _, line := range lines {
				for i := 1; i < len(line); i++ {
					cost += 3 * float64(btoi(crosses(box, line[i-1], line[i])))
				}
			}
		}
		return cost
	}
	for _, a := range arrows {
		if a.name == "" || !(plane.Length(a.by) >= shortestLabelled) {
			continue
		}
		beside, least := l.clearing(*a, vg.Point{X: -a.by.Y, Y: a.by.X}), math.Inf(1)
		spots := []vg.Point{}
		for _, along := range [...]vg.Length{0.05, 0.2, -0.1, 0.35, -0.22, 0.5} {
			spots = append(spots, a.by.Scale(along).Add(beside), a.by.Scale(along).Sub(beside))
		}
		for _, spot := range spots[:6] { // beyond an arrow that runs beside it
			spots = append(spots, spot.Add(beside.Scale(vg.Length(math.Copysign(10, float64(spot.X*beside.X+spot.Y*beside.Y)))/plane.Length(beside))))
		}
		tried := *a
		for i, spot := range append(spots, a.labelledAtTip(l).label) {
			tried.label = spot
			if own := cost(l.box(tried)) + 0.2*float64(i) + 3*float64(btoi(spot.Dot(beside)*a.inward.Dot(beside) > 0)); own < least {
				a.label, least = spot, own
			}
		}
		taken = append(taken, l.box(*a))
	}
}

// crosses reports whether a segment passes through a rectangle.
func crosses(r vg.Rectangle, from, to vg.Point) bool {
	bounds := vg.Rectangle{Min: vg.Point{X: min(from.X, to.X), Y: min(from.Y, to.Y)}, Max: vg.Point{X: max(from.X, to.X), Y: max(from.Y, to.Y)}}
	if from == to || !chart.Overlap(r, bounds) {
		return false
	}
	left, by := 0, to.Sub(from)
	for _, corner := range plane.Rectangle(r) {
		left += btoi(by.X*(corner.Y-from.Y) > by.Y*(corner.X-from.X))
	}
	return left%4 != 0
}

func (l labeller) draw(c vg.Canvas, a arrow) {
	if !(plane.Length(a.by) < 1e7) {
		return
	}
	a.pen.Arrow(c, l.v, a.tail, a.by)
	if at := a.middle().Add(a.label); a.name != "" && a.label != (vg.Point{}) && plane.Length(a.by) >= shortestLabelled && plane.Contains(chart.Inset(l.v.Rectangle, -24), at) {
		style, half := l.style, l.half(a)
		at = (&Viewport{Rectangle: vg.Rectangle{Min: l.v.Min.Add(half), Max: l.v.Max.Sub(half)}}).Pinned(at)
		if style.Color = l.paper; l.obstacles.Cost(vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)}) > 10*chart.CoversMarker {
			for degrees := 0.0; degrees < 360; degrees += 45 { // a rim of paper lifts it off the rows
				chart.Write(c, style, at.Add(chart.Polar(2, degrees)), tex.Math(a.name))
			}
		}
		style.Color = a.pen.Color
		chart.Write(c, style, at, tex.Math(a.name))
	}
}
