package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/plane"
)

// Series is a curve against the step.
type Series struct {
	Name  string
	Pen   Pen
	Last  int // its last step
	Value func(step int) float64
	Aside bool // the axis need not hold it
	Calm  int  // if set, it need hold only the steps before this one
}

func (s Series) counts(step int) bool { return !s.Aside && (s.Calm == 0 || step < s.Calm) }

// StepAxis is the axis along which curves grow.
type StepAxis struct {
	Axis
	// Steps are where the curves are evaluated, in rising order.
	Steps []int
	// Position, if set, is a step's value on the axis, in place of its number. It must rise too.
	Position func(step int) float64
}

func (a StepAxis) at(step int) float64 {
	if a.Position == nil {
		return float64(step)
	}
	return a.scaled(a.Position(step))
}

// LineChart returns a box that shows each series up to the current step.
func (s *Style) LineChart(x StepAxis, y Axis, all ...Series) *Box {
	steps := x.Steps
	values := make([][]float64, len(all))
	for i, one := range all {
		for _, step := range steps {
			if step > one.Last {
				break
			}
			value := y.scaled(one.Value(step))
			if values[i] = append(values[i], value); one.counts(step) {
				y.Add(value)
			}
		}
	}
	x.Range = Range{x.at(0), x.at(steps[len(steps)-1])}
	if x.Span() == 0 {
		x.Max++
	}
	return &Box{Axes: &Axes{X: x.Axis, Y: y, Grid: true, Layers: func(v *Viewport) []Layer {
		lines := make([][]vg.Point, len(all))
		for i := range all {
			for k, value := range values[i] {
				lines[i] = append(lines[i], v.At(x.at(steps[k]), value))
			}
		}
		return s.unroll(v, x, all, lines, func(one Series, step int) vg.Point {
			return v.At(x.at(step), y.scaled(one.Value(step)))
		})
	}}}
}

// unroll draws whole curves once, and in each frame covers what is still to
// come. A jagged curve drawn anew up to each step would cost more than all else.
func (s *Style) unroll(v *Viewport, x StepAxis, all []Series, lines [][]vg.Point, at func(Series, int) vg.Point) []Layer {
	const reach = 2 // of a line's ink, from its middle
	paper, rules, dot := s.Background(s.Paper, 1), s.gridLines(v), Circle.Shape(3.8, 0)
	up := Triangle.Shape(5, 0)
	inner := &Viewport{Rectangle: Inset(v.Rectangle, reach)}
	whole := func(c vg.Canvas) {
		for i, one := range all {
			one.Pen.Stroke(c, inner.Clip(lines[i]...)...)
		}
	}
	return []Layer{{Fixed: whole}, {Moving: func(c vg.Canvas, d *Drawing) {
		now := float64(d.Step) + d.Fraction*float64(d.Next-d.Step)
		passed, _ := slices.BinarySearch(x.Steps, int(math.Ceil(now)))
		// An in-between's head lies on the curve, and has no value of its own.
		head := func(i int) vg.Point {
			if d.Fraction == 0 || passed == 0 || passed >= len(lines[i]) {
				return at(all[i], min(int(now), all[i].Last))
			}
			from, to := float64(x.Steps[passed-1]), float64(x.Steps[passed])
			return plane.Between(lines[i][passed-1], lines[i][passed], (now-from)/(to-from))
		}
		future := v.Rectangle
		future.Min.X = vg.Length(math.Floor(float64(v.At(x.at(x.Steps[max(passed-1, 0)]), 0).X - reach)))
		future.Min = v.Pinned(future.Min) // the user's limits may cut the steps short
		Fill(c, paper, plane.Rectangle(future))
		rules(c, future.Min.X)
		for i, one := range all {
			line := lines[i][:min(passed, len(lines[i]))]
			from := len(line)
			for from > 0 && line[from-1].X > future.Min.X-reach {
				from--
			}
			one.Pen.continuing(line[:from]).Stroke(c, inner.Clip(append(slices.Clip(line[max(from-1, 0):]), head(i))...)...)
		}
		for i, one := range all {
			if now := head(i); v.Shows(now) {
				Symbol{{one.Pen.Color, dot}}.Draw(c, now)
			} else if one.Calm > 0 { // it has left the scale, and its arrowhead stays where it did
				if parts := inner.Clip(append(slices.Clip(lines[i][:min(passed, len(lines[i]))]), now)...); len(parts) > 0 && len(parts[len(parts)-1]) > 0 {
					last := parts[len(parts)-1]
					if exit := last[len(last)-1]; now.Y > v.Max.Y {
						Symbol{{one.Pen.Color, up}}.Draw(c, exit.Sub(vg.Point{Y: 3}))
					}
				}
			}
		}
	}}}
}
