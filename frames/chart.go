package frames

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/plane"
)

// series is a curve against the step.
type series struct {
	name  string
	pen   pen
	last  int // its last step
	value func(step int) float64
	aside bool // the axis need not hold it
}

// chartSteps returns the steps at which curves are evaluated: those of the
// frames, and as many more as are cheap where an evaluation visits that many rows.
func (s *story) chartSteps(rows int) []int {
	shown := s.steps()
	var steps []int
	for _, i := range spread(len(shown), 200) {
		steps = append(steps, shown[i])
	}
	// Half of the others are evenly apart, and half where the weights change most.
	last, half := lastStep(s.runs), min(max(200_000/rows, 100-len(steps), 4), 150)/2
	if last < 2*half {
		return spread(last+1, last+1)
	}
	steps = slices.Concat(steps, spread(last+1, half), thin(s.runs, 0, last, half))
	for _, r := range s.runs {
		steps = append(steps, r.Steps())
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

// chart returns a panel that shows each series up to the current step.
func (s *story) chart(y axis, steps []int, all ...series) *box {
	values := make([][]float64, len(all))
	for i, one := range all {
		for _, step := range steps {
			if step > one.last {
				break
			}
			value := y.scaled(one.value(step))
			if values[i] = append(values[i], value); !one.aside {
				y.add(value)
			}
		}
	}
	x := axis{Range: Range{0, float64(max(steps[len(steps)-1], 1))}, label: "step", whole: true}
	return &box{panel: &panel{x: x, y: y, grid: true, layers: func(v *viewport) []layer {
		lines := make([][]vg.Point, len(all))
		for i := range all {
			for k, value := range values[i] {
				lines[i] = append(lines[i], v.at(float64(steps[k]), value))
			}
		}
		return s.unroll(v, steps, all, lines, func(one series, step int) vg.Point {
			return v.at(float64(step), y.scaled(one.value(step)))
		})
	}}}
}

// unroll draws whole curves once, and in each frame covers what is still to
// come. A jagged curve drawn anew up to each step would cost more than all else.
func (s *story) unroll(v *viewport, steps []int, all []series, lines [][]vg.Point, at func(series, int) vg.Point) []layer {
	const reach = 2 // of a line's ink, from its middle
	paper, rules, dot := s.ground(s.Paper, 1), s.rules(v), Circle.shape(3.8, 0)
	inner := &viewport{Rectangle: inset(v.Rectangle, reach)}
	whole := func(c vg.Canvas) {
		for i, one := range all {
			one.pen.stroke(c, inner.clip(lines[i]...)...)
		}
	}
	return []layer{{fixed: whole}, {moving: func(c vg.Canvas, f *frame) {
		passed, _ := slices.BinarySearch(steps, f.step)
		future := v.Rectangle
		future.Min.X = vg.Length(math.Floor(float64(v.at(float64(steps[max(passed-1, 0)]), 0).X - reach)))
		fill(c, paper, plane.Rectangle(future))
		rules(c, future.Min.X)
		for i, one := range all {
			line := lines[i][:min(passed, len(lines[i]))]
			from := len(line)
			for from > 0 && line[from-1].X > future.Min.X-reach {
				from--
			}
			one.pen.continuing(line[:from]).stroke(c, inner.clip(append(slices.Clip(line[max(from-1, 0):]), at(one, min(f.step, one.last)))...)...)
		}
		for _, one := range all {
			if now := at(one, min(f.step, one.last)); v.shows(now) {
				symbol{{one.pen.color, dot}}.draw(c, now)
			}
		}
	}}}
}

func (a axis) scaled(value float64) float64 {
	if a.log {
		return math.Log10(value)
	}
	return value
}
