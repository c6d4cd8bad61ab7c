package frames

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/internal/typeset"
	"github.com/plaanim/plaanim/learn"
)

// ErrNotSeparable is why [ProofPanel] cannot be shown for some data.
var ErrNotSeparable = errors.New("no line separates the two classes, so the perceptron's proof does not apply: leave the proof panel out")

// proofBox shows the two bounds of the convergence theorem, their quotient, and where they meet.
func (s *story) proofBox(ctx context.Context, r *run) (*box, error) {
	if r.Update != learn.Mistake || r.Model.Rule != learn.Sign {
		return nil, optionError("panels", "can show the proof only for a perceptron on two classes")
	}
	proof := s.options.Proof
	if proof == nil || s.compares() {
		var err error
		if proof, err = learn.Prove(ctx, r.History); err != nil {
			return nil, err
		}
	}
	if !proof.Separable {
		return nil, ErrNotSeparable
	}
	steps, actual, bound := s.chartSteps(1), s.curvePen(s.firstCurve()), s.boundPen()
	chart := func(formula string, y Range, values func(learn.Bounds) (value, limit float64)) *box {
		b := s.chart(axis{Range: y}, steps,
			series{pen: bound, last: r.Steps(), value: func(step int) float64 { _, limit := values(proof.At(step)); return limit }},
			series{pen: actual, last: r.Steps(), value: func(step int) float64 { value, _ := values(proof.At(step)); return value }})
		b.heading.name, b.panel.x.label = formula, "updates t"
		return b
	}
	// The formulas leave out a start of zero and a rate of one, as a textbook's do.
	wf := "w" + typeset.Subscript("f")
	floor, ceiling, end := "tρ", "tR²", "so t ≤ R²/ρ²"
	legend := []entry{lineEntry("this run", actual), lineEntry("bound", bound), remark(wf + ": unit weights of the widest margin")}
	if r.Rate != 1 {
		floor, ceiling, legend = "η"+floor, "η²"+ceiling, append(legend, remark("η: the rate"))
	}
	quotient := "√t·ρ/R"
	if floats.Norm(r.Weights(0), 1) > 0 {
		floor, ceiling = wf+"·w₀ + "+floor, "‖w₀‖² + "+ceiling
		quotient, end = "1st bound / √2nd", "so t ends before that reaches 1"
	}
	name := fmt.Sprintf("Radius R = %s,  margin ρ = %s", number(proof.Radius, 4), number(proof.Margin, 4))
	if r.Standardized {
		name += ",  of the z-scores"
	}
	return &box{
		heading: heading{name: name}, legend: legend, columns: 2, width: 1.4,
		children: []*box{
			chart(wf+"·wₜ ≥ "+floor, Range{}, func(b learn.Bounds) (float64, float64) { return b.Dot, b.DotFloor }),
			chart("‖wₜ‖² ≤ "+ceiling, Range{}, func(b learn.Bounds) (float64, float64) { return b.Norm2, b.Norm2Ceiling }),
			chart("1 ≥ cos("+wf+", wₜ) ≥ "+quotient, Range{0, 1}, func(b learn.Bounds) (float64, float64) { return b.Cosine, b.CosineFloor }),
			s.updatesBox(r, end, proof.Bound, actual),
		},
	}, nil
}

// updatesBox sets the updates made beside the most that the bounds allow.
func (s *story) updatesBox(r *run, name string, bound float64, actual pen) *box {
	p := &panel{
		x: axis{Range: Range{0, max(bound, float64(r.Steps()), 1)}, label: "updates t", whole: true},
		y: axis{Range: Range{-0.5, 1.8}, names: []string{}, exact: true},
	}
	p.layers = func(v *viewport) []layer {
		style, grey := s.text(s.small, 1), s.ink(s.Ink, faintInk)
		style.YAlign = draw.YBottom
		bar := func(c vg.Canvas, with color.Color, level, length float64, label string) {
			r := vg.Rectangle{Min: v.at(0, level-0.2), Max: v.pinned(v.at(length, level+0.2))}
			if length > 0 {
				r.Max.X = max(r.Max.X, r.Min.X+1)
				fill(c, with, plane.Rectangle(r))
			}
			write(c, fitted(style, label, v.Max.X-r.Min.X), vg.Point{X: r.Min.X, Y: r.Max.Y + 2}, label)
		}
		return []layer{
			{fixed: func(c vg.Canvas) { bar(c, grey, 0, bound, "bound: "+number(bound, 4)) }},
			{moving: func(c vg.Canvas, f *frame) {
				made := r.stepAt(f.moment)
				bar(c, actual.color, 1, float64(made), "made: "+strconv.Itoa(made))
			}},
		}
	}
	return &box{heading: heading{name: name}, panel: p}
}
