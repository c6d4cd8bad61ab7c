package frames

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
)

// lossSurface shows the run as a ball that rolls down the loss over the two weights from first onward.
func lossSurface(s *Setup, r *Track, first int) *Box {
	var space chart.Space
	space.X, space.Y = weightAxes(s, r, first)
	end := r.closedForm()
	if end == nil {
		end = r.Weights(slices.Max(r.beforeBlowUp(pathSteps(s, r))))
	}
	space.X.Range, space.Y.Range = bowlRanges(space.X.Drawable(), space.Y.Drawable(), r.ToTrained(end)[first:], r.OnZScores())
	floor := &Viewport{Rectangle: vg.Rectangle{Max: vg.Point{X: 1, Y: 1}}, X: space.X.Range, Y: space.Y.Range}
	loss := lossOver(r, first, floor)
	place := func(w []float64) vg.Point {
		w = r.ToTrained(w)
		return floor.At(w[first], w[first+1])
	}

	// The bowl is cut off a little above the run, or its corners would dwarf the descent.
	space.Z = Axis{Range: chart.EmptyRange(), Label: s.Say("surface.loss")}
	if !r.hasLoss() && r.classifies() {
		space.Z.Label = s.Say("surface.perceptron_loss")
	}
	for _, step := range r.beforeBlowUp(pathSteps(s, r)) {
		space.Z.Add(loss(floor.Pinned(place(r.Weights(step)))))
	}
	nodes := sampled(floor.Rectangle, 24, 1, func(p vg.Point) float64 { return loss(floor.Pinned(p)) }).values
	slices.Sort(nodes)
	space.Z.Range = Range{Min: 0, Max: max(1.15*space.Z.Max, nodes[len(nodes)/5])}.Drawable()
	bowl := paintedBowl(s, space.Z.Share(min(nodes[0], space.Z.Max/2)))
	bowl.Value = func(p vg.Point) float64 { return space.Z.Share(loss(floor.Pinned(p))) }

	track := newRollingPath(r, pathSteps(s, r), place, bowl)
	space.Camera = bestCamera(s, []float64{28, 40, 55}, func(c Camera) float64 { return track.inSight(c) - c.Elevation/200 })
	pen := s.ColorPen(s.Color(1), 1, 2.5)
	b := &Box{Legend: []chart.Entry{chart.LineEntry(s.Say("curves.path"), pen), chart.LineEntry(s.Say("curves.equal_loss"), bowl.Contours[1])}}
	b.Axes = space.Axes(s.Style, func(_ *Viewport, p *chart.Projection) []chart.Layer {
		return []chart.Layer{{Fixed: func(c vg.Canvas) { bowl.Draw(c, p) }}, track.layer(s, p, pen)}
	})
	return b
}

// bowlRanges returns ranges that hold a path and reach a little beyond its end.
// The wall on that side then stays low enough to see over.
func bowlRanges(x, y Range, end []float64, standardized bool) (Range, Range) {
	reach := func(r Range, end float64) float64 { return max(r.Max-end, end-r.Min) }
	across, along := reach(x, end[0]), reach(y, end[1])
	// Weights of a like size get a like range: the bowl then has its true shape.
	// On raw features that shape is mostly a slit, whose walls would hide the path.
	if ratio := max(across/along, along/across); ratio < 2 || standardized && ratio < 10 {
		across, along = max(across, along), max(across, along)
	}
	around := func(r Range, end, reach float64) Range {
		near, far := 0.5*reach, 1.2*reach
		if r.Max-end < end-r.Min {
			near, far = far, near
		}
		return Range{Min: min(end-near, r.Min-0.1*reach), Max: max(end+far, r.Max+0.1*reach)}.Drawable()
	}
	return around(x, end[0], across), around(y, end[1], along)
}

// paintedBowl returns a surface without its values, whose lowest is given.
func paintedBowl(s *Setup, lowest float64) *chart.Surface {
	const bands = 9
	bowl := &chart.Surface{Cells: 36, Rim: s.Pen(0.6, 1.2), Levels: []float64{-1}, Contours: []chart.Pen{{}}}
	for i := 1; i <= bands; i++ {
		// Squares, so that the contours of a squared loss lie evenly apart.
		share := float64(i) / bands
		bowl.Levels, bowl.Contours = append(bowl.Levels, lowest+(1-lowest)*share*share), append(bowl.Contours, s.Pen(chart.FaintInk, 1))
		bowl.Upper, bowl.Lower = append(bowl.Upper, depthTint(s, s.Color(0), 1-share)), append(bowl.Lower, s.Background(s.Ink, 0.12))
	}
	bowl.Contours[bands] = bowl.Rim
	return bowl
}

// rollingPath is a run's path, laid on a surface in short pieces.
type rollingPath struct {
	run     *Track
	surface *chart.Surface
	place   func(w []float64) vg.Point
	points  []pathPoint
}

// pathPoint is on the way from one listed step to the next, or at a step if that is whole.
type pathPoint struct {
	r3.Vec
	step float64
}

func newRollingPath(r *Track, steps []int, place func([]float64) vg.Point, on *chart.Surface) *rollingPath {
	path := &rollingPath{run: r, surface: on, place: place}
	for i, step := range steps {
		next := steps[min(i+1, len(steps)-1)]
		from, to := place(r.Weights(step)), place(r.Weights(next))
		pieces := min(math.Ceil(50*float64(plane.Length(to.Sub(from)))+1e-9), 60)
		for k := 0.0; k < pieces; k++ {
			path.points = append(path.points, pathPoint{on.On(plane.Between(from, to, k/pieces)), float64(step) + float64(next-step)*k/pieces})
		}
	}
	return path
}

func (path *rollingPath) visible(c Camera, v r3.Vec) bool {
	return min(v.X, v.Y) >= 0 && max(v.X, v.Y, v.Z) <= 1 && !path.surface.Hides(c, v, 0.01)
}

// inSight returns how much of the path a camera sees. Its end counts as much as all the rest.
func (path *rollingPath) inSight(c Camera) float64 {
	seen, some := 0, spread(len(path.points), 40)
	for _, i := range some {
		seen += btoi(path.visible(c, path.points[i].Vec))
	}
	// A ball that rolls away from the camera, down the near wall, seems not to fall.
	start, end := path.points[0].Vec, path.points[len(path.points)-1].Vec
	start.Z, end.Z = 0, 0
	return float64(seen)/float64(len(some)) + float64(btoi(path.visible(c, path.points[len(path.points)-1].Vec))) + 0.2*min(c.Nearness(end)-c.Nearness(start), 0.15)
}

// layer draws the path so far, a dot on each step and the ball. What the surface hides is left out, but for the ball's outline.
func (path *rollingPath) layer(s *Setup, p *chart.Projection, pen chart.Pen) chart.Layer {
	visible := make([]bool, len(path.points))
	for i, point := range path.points {
		visible[i] = path.visible(p.Camera, point.Vec)
	}
	mark := chart.Mark{Color: s.Color(1), Strength: 1, Marker: Circle}
	dot := chart.Symbol{{Color: pen.Color, Shape: Circle.Shape(3.2, 0)}}
	ball, hidden := s.Symbol(mark, 8, false), chart.Symbol{{Color: s.Foreground(mark.Color, 0.6), Shape: chart.RingShape(7, 1.5)}}
	return path.run.Layer(func(c vg.Canvas, at *Instant) {
		now := float64(at.Step) + at.Fraction*float64(at.Next-at.Step)
		var lines [][]vg.Point
		var dots []vg.Point
		for i, point := range path.points {
			if point.step > now {
				break
			}
			if !visible[i] {
				continue
			}
			if i == 0 || !visible[i-1] {
				lines = append(lines, nil)
			}
			here := p.At(point.Vec)
			lines[len(lines)-1] = append(lines[len(lines)-1], here)
			// Steps have dots for as long as those stay apart.
			if point.step == float64(len(dots)) && (dots == nil || plane.Length(here.Sub(dots[len(dots)-1])) > 6) {
				dots = append(dots, here)
			}
		}
		pen.Stroke(c, lines...)
		for _, here := range dots {
			dot.Draw(c, here)
		}
		switch here := path.surface.On(path.place(at.Weights)); {
		case path.visible(p.Camera, here):
			ball.Draw(c, p.At(here))
		case min(here.X, here.Y) >= 0 && max(here.X, here.Y, here.Z) <= 1:
			hidden.Draw(c, p.At(here))
		}
	})
}
