package frames

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
)

const (
	// longestPath is how much of a path is drawn in full. What came before is faded
	// and coarse, or a run that never settles would scribble over its panel.
	longestPath = 2500
	pathWidth   = 2.5
)

// pathSteps returns the steps that a run's path passes through. The first are the long ones, so it has them all.
func pathSteps(s *Setup, r *Track) []int {
	steps := slices.Compact(slices.Sorted(slices.Values(slices.Concat(stepAxis(s, 1).Steps, spread(200, 200)))))
	return slices.DeleteFunc(steps, func(step int) bool { return step > r.Steps() })
}

// path is a run's way through a plane of two weights.
type path struct {
	run        *Track
	v          *Viewport
	place      func(w []float64) vg.Point
	steps      []int
	points     []vg.Point
	pen, faded chart.Pen
	gone       bool // it leaves for good at its last point
	dot, head  chart.Symbol
}

func newPath(s *Setup, r *Track, v *Viewport, place func([]float64) vg.Point) *path {
	p := &path{run: r, v: v, place: place, steps: pathSteps(s, r)}
	// A run that blows up ends where it is well out of view: further on it would only cross the panel to and fro.
	near, blowsUp := chart.Inset(v.Rectangle, -v.Size().Y/4), r.blowsUp()
	for i, step := range p.steps {
		p.points = append(p.points, place(r.Weights(step)))
		if i > 0 && blowsUp && !plane.Contains(near, p.points[i]) {
			p.steps, p.gone = p.steps[:i+1], true
			break
		}
	}
	mark, radius := chart.Mark{Color: s.Color(1), Strength: 1, Marker: Circle}, vg.Length(3.4)
	if s.overlays() {
		mark.Color, radius = s.Color(firstCurve(s)+r.Index), 3
	}
	if s.overlays() && s.CurveDashes != nil { // dashes alone would be lost among the dots
		mark.Marker = s.Markers[r.Index%len(s.Markers)]
	}
	p.pen, p.faded = s.ColorPen(mark.Color, 1, pathWidth-0.7*vg.Length(btoi(s.overlays()))), s.ColorPen(mark.Color, 0.5, 1.5)
	if s.overlays() {
		p.pen.Dashes = runPen(s, r, pathWidth).Dashes
	}
	p.dot, p.head = chart.Symbol{{Color: p.pen.Color, Shape: mark.Marker.Shape(radius, 0)}}, s.Symbol(mark, 5.5, false)
	return p
}

// passed returns how many of the points lie behind the head.
func (p *path) passed(at *Instant) int {
	passed, _ := slices.BinarySearch(p.steps, at.Step+btoi(at.Fraction > 0))
	return passed
}

func (p *path) headAt(at *Instant) vg.Point {
	if last := len(p.steps) - 1; p.gone && at.Step >= p.steps[last] {
		return p.points[last]
	}
	return p.place(at.Weights)
}

func (p *path) length() (sum vg.Length) {
	for i := 1; i < len(p.points); i++ {
		sum += plane.Length(p.points[i].Sub(p.points[i-1]))
	}
	return sum
}

func (p *path) draw(c vg.Canvas, at *Instant) {
	v, points, passed, now := p.v, p.points, p.passed(at), p.headAt(at)
	from, length := passed, vg.Length(0)
	for to := now; from > 0 && length < longestPath; from-- {
		length, to = length+plane.Length(v.Pinned(to).Sub(v.Pinned(points[from-1]))), points[from-1]
	}
	if from > 0 {
		var earlier []vg.Point
		for _, i := range spread(from+1, 25) {
			earlier = append(earlier, points[i])
		}
		p.faded.Stroke(c, v.Clip(earlier...)...)
	}
	p.pen.Stroke(c, v.Clip(append(slices.Clip(points[from:passed]), now)...)...)
	// Steps have dots for as long as those stay apart.
	for i := from; i < passed && i+1 < len(p.steps); i++ {
		if p.steps[i+1] == p.steps[i]+1 && v.Shows(points[i]) && plane.Length(points[i+1].Sub(points[i])) > 5 {
			p.dot.Draw(c, points[i])
		}
	}
}

func (p *path) drawHead(c vg.Canvas, at *Instant) {
	if now := p.headAt(at); p.v.Shows(now) {
		p.head.Draw(c, now)
	}
}

// pathLabels names paths. A name travels with its head as far as the place where
// the path stands most apart from the others, and stays there.
func pathLabels(obstacles *chart.Obstacles, labels []chart.Label, paths []*path) chart.Layer {
	lines, v := make([][][]vg.Point, len(paths)), paths[0].v
	for i, p := range paths {
		lines[i] = v.Clip(append(slices.Clip(p.points), p.points[len(p.points)-1].Add(vg.Point{X: 0.01}))...)
	}
	chart.PlaceLabels(obstacles, labels, lines)
	// legs are the first points that each name's place is on the way from.
	legs := make([]int, len(paths))
	for i, p := range paths {
		for ; legs[i] < len(p.points)-2; legs[i]++ {
			if _, distance := chart.Nearest(labels[i].Anchor, p.points[legs[i]:][:2]); distance < 0.5 {
				break
			}
		}
	}
	return chart.Layer{Moving: func(c vg.Canvas, d *Drawing) {
		now := slices.Clone(labels)
		for i, p := range paths {
			at := p.run.At(d.Moment)
			head, leg, from := p.headAt(at), p.passed(at)-1, p.points[legs[i]]
			if leg < legs[i] || leg == legs[i] && plane.Length(head.Sub(from)) < plane.Length(labels[i].Anchor.Sub(from)) {
				now[i] = labels[i].MovedTo(v.Pinned(head))
			}
		}
		chart.DrawLabels(c, v, now...)
	}}
}
