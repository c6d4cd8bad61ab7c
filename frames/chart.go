package frames

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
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

// chart returns a panel that draws each series up to the current step.
func (s *story) chart(y axis, steps []int, all ...series) *box {
	values := make([][]float64, len(all))
	b := &box{}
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
	b.panel = &panel{x: x, y: y, grid: true, layers: func(v *viewport) (layers []layer) {
		dot := Circle.shape(3.8, 0)
		for i, one := range all {
			points := make([]vg.Point, len(values[i]))
			for k, value := range values[i] {
				points[k] = v.at(float64(steps[k]), value)
			}
			head := symbol{{one.pen.color, dot}}
			layers = append(layers, trail(v, one.pen, head, steps, points, one.last, func(step int) vg.Point {
				return v.at(float64(step), y.scaled(one.value(step)))
			}))
		}
		return layers
	}}
	return b
}

// trail draws a path, known at some steps, as far as the current one.
func trail(v *viewport, p pen, head symbol, steps []int, points []vg.Point, last int, at func(step int) vg.Point) layer {
	return layer{moving: func(c vg.Canvas, f *frame) {
		step := min(f.step, last)
		passed, _ := slices.BinarySearch(steps, step)
		now := at(step)
		p.stroke(c, v.clip(append(points[:passed:passed], now)...)...)
		if v.shows(now) {
			head.draw(c, now)
		}
	}}
}

func (a axis) scaled(value float64) float64 {
	if a.log {
		return math.Log10(value)
	}
	return value
}
