package frames

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/internal/typeset"
	"github.com/plaanim/plaanim/learn"
)

const (
	// mostWeights is as many curves as one panel can hold.
	mostWeights = 60
	// longestPath is how much of a path is drawn in full. What came before is faded
	// and coarse, or a run that never settles would scribble over its panel.
	longestPath = 2500
)

func (s *story) weightsBox(ctx context.Context, r *run) (*box, error) {
	first := btoi(r.NoBias)
	if r.Model.Rows() == 1 && r.Model.Width()-first == 2 {
		return s.weightSpace(ctx, r, first)
	}
	width, terms := r.Model.Width(), r.Model.Terms(r.Data.Features)
	terms[0] = "bias"
	rows := r.Model.RowNames(classNames(r.Data))
	dashes := [][]vg.Length{{2.5, 2.5}, nil, {9, 4}, {12, 3, 3, 3}, {5, 5}}
	var all []series
	var legend []entry
	for row := range rows {
		for term := first; term < width && len(all) < mostWeights; term++ {
			one := series{name: terms[term], pen: s.curvePen(term), last: r.Steps()}
			one.value = func(step int) float64 { return r.Weights(step)[row*width+term] }
			// With a row for each class, colour tells the class and dashes the term.
			if len(rows) > 1 {
				one.name, one.pen = rows[row], pen{color: s.ink(s.color(row), 1), width: 2}
			}
			if len(rows) <= MaxClasses && (len(rows) > 1 || width <= MaxClasses) {
				legend = merged(legend, lineEntry(one.name, one.pen))
			}
			if len(rows) > 1 && width <= len(dashes) {
				one.pen.dashes = dashes[term]
			}
			all = append(all, one)
		}
	}
	for term := first; len(rows) > 1 && width <= len(dashes) && term < width; term++ {
		legend = append(legend, lineEntry(terms[term], pen{color: s.ink(s.Ink, 1), width: 2, dashes: dashes[term]}))
	}
	label := "weight"
	if total := len(rows) * (width - first); total > len(all) {
		label = fmt.Sprintf("weight (the first %d of %d)", len(all), total)
	}
	b := s.chart(axis{label: label}, s.chartSteps(len(all)*100), all...)
	b.legend = legend
	if s.compares() {
		b.heading.name = "weights"
	}
	return b, nil
}

// beforeBlowUp returns the steps that an axis should hold. Of a run whose loss
// explodes that is only the first swings, which would else shrink to a dot.
func (r *run) beforeBlowUp(steps []int) []int {
	if !r.LossRose && r.Status != learn.Diverged || !r.hasLoss() {
		return steps
	}
	calm := sort.Search(len(steps), func(i int) bool { return r.score(steps[i]).train.Loss > 20*r.score(0).train.Loss })
	return steps[:min(max(calm, 2), len(steps))]
}

// weightSpace shows the path of the two weights from first onward, over the contours of the loss.
func (s *story) weightSpace(ctx context.Context, r *run, first int) (*box, error) {
	all := s.chartSteps(1)
	steps := slices.DeleteFunc(slices.Clone(all), func(step int) bool { return step > r.Steps() })
	terms := r.Model.Terms(r.Data.Features)
	terms[0] = "bias"
	newAxis := func(term int) axis {
		a := axis{Range: emptyRange(), label: "w" + typeset.Subscript(fmt.Sprint(term)) + " (" + terms[term] + ")"}
		// Runs that are compared share their axes.
		for _, other := range s.runs {
			if other.NoBias == r.NoBias && len(other.Weights(0)) == len(r.Weights(0)) {
				for _, step := range other.beforeBlowUp(all) {
					a.add(other.Weights(min(step, other.Steps()))[term])
				}
			}
		}
		return a
	}
	p := &panel{x: newAxis(first), y: newAxis(first + 1)}
	path, contour := pen{color: s.ink(s.color(1), 1), width: 2.5}, s.pen(faintInk, 1)
	contoured := "loss"
	if !r.hasLoss() && r.classifies() {
		contoured = "max(0, −y·s)"
	}
	name := "path"
	if r.Rescaled {
		name = "path of rescaled descent"
	}
	legend := []entry{lineEntry(name, path), lineEntry("equal "+contoured, contour)}
	goal := r.closedForm()
	star := symbol{{s.ink(s.Ink, 1), Star.shape(6, 0)}}
	if goal != nil {
		p.x.add(goal[first])
		p.y.add(goal[first+1])
		legend = append(legend, symbolEntry("closed form", star))
	}
	p.x.Range, p.y.Range = p.x.drawable().padded(0.25), p.y.drawable().padded(0.25)
	p.layers = func(v *viewport) []layer {
		at := func(step int) vg.Point { return v.at(r.Weights(step)[first], r.Weights(step)[first+1]) }
		points := make([]vg.Point, len(steps))
		for i, step := range steps {
			points[i] = at(step)
		}
		layers := []layer{s.landscape(r, first, v)}
		if goal != nil {
			layers = append(layers, layer{fixed: func(c vg.Canvas) { star.draw(c, v.at(goal[first], goal[first+1])) }})
		}
		faded := pen{color: s.ink(s.color(1), 0.5), width: 1.5}
		head := s.symbol(mark{s.color(1), 1, Circle}, 5.5, false)
		return append(layers, layer{moving: func(c vg.Canvas, f *frame) {
			passed, _ := slices.BinarySearch(steps, r.stepAt(f.moment))
			now := at(r.stepAt(f.moment))
			from, length := passed, vg.Length(0)
			for to := now; from > 0 && length < longestPath; from-- {
				length, to = length+plane.Length(v.pinned(to).Sub(v.pinned(points[from-1]))), points[from-1]
			}
			if from > 0 {
				var earlier []vg.Point
				for _, i := range spread(from+1, 25) {
					earlier = append(earlier, points[i])
				}
				faded.stroke(c, v.clip(earlier...)...)
			}
			path.stroke(c, v.clip(append(slices.Clip(points[from:passed]), now)...)...)
			if v.shows(now) {
				head.draw(c, now)
			}
		}})
	}
	b := &box{panel: p, legend: legend}
	if s.compares() {
		b.heading.name = "weights"
	}
	return b, ctx.Err()
}
