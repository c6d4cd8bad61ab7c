package frames

import (
	"context"
	"errors"
	"image/color"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// ErrNotSeparable is why [ProofPanel] cannot be shown for some data.
var ErrNotSeparable = errors.New("no line separates the two classes, so the perceptron's proof does not apply: leave the proof panel out")

// proofBox shows the two bounds of the convergence theorem, their quotient, and where they meet.
func proofBox(ctx context.Context, s *Setup, r *Track) (*Box, error) {
	if !r.Provable() {
		return nil, optionError("panels", "can show the proof only for a perceptron on two classes")
	}
	proof := s.Options.Proof
	if proof == nil || s.compares() {
		var err error
		if proof, err = learn.Prove(ctx, r.History); err != nil {
			return nil, err
		}
	}
	if !proof.Separable {
		return nil, ErrNotSeparable
	}
	x, actual, bound := stepAxis(s, 1), s.CurvePen(firstCurve(s)), boundPen(s.Style)
	x.Label = s.Say("proof.updates")
	bounded := func(key string, y Range, values func(learn.Bounds) (value, limit float64)) *Box {
		b := s.LineChart(x, Axis{Range: y},
			chart.Series{Pen: bound, Last: r.Steps(), Value: func(step int) float64 { _, limit := values(proof.At(step)); return limit }},
			chart.Series{Pen: actual, Last: r.Steps(), Value: func(step int) float64 { value, _ := values(proof.At(step)); return value }})
		b.Heading.Name = s.Say(key)
		return b
	}
	// The formulas leave out a start of zero and a rate of one, as a textbook's do.
	dot, norm, cosine, end := "proof.dot", "proof.norm", "proof.cosine", "proof.end"
	legend := []chart.Entry{chart.LineEntry(s.Say("proof.run"), actual), chart.LineEntry(s.Say("proof.bound"), bound), chart.Remark(s.Say("proof.widest"))}
	if rate, _ := r.Setting("rate"); floats.Norm(r.Weights(0), 1) > 0 {
		dot, norm, cosine, end = "proof.dot_start", "proof.norm_start", "proof.cosine_start", "proof.end_with_start"
	} else if rate.Number != 1 {
		dot, norm = "proof.dot_rate", "proof.norm_rate"
	}
	if dot != "proof.dot" {
		legend = append(legend, chart.Remark(s.Say("proof.rate")))
	}
	key := "proof.title"
	if r.Standardized {
		key = "proof.title_standardized"
	}
	name := s.Say(key, "radius", chart.Number(proof.Radius, 4), "margin", chart.Number(proof.Margin, 4))
	return &Box{
		Heading: Heading{Name: name}, Legend: legend, Columns: 2, Width: 1.4,
		Children: []*Box{
			bounded(dot, Range{}, func(b learn.Bounds) (float64, float64) { return b.Dot, b.DotFloor }),
			bounded(norm, Range{}, func(b learn.Bounds) (float64, float64) { return b.Norm2, b.Norm2Ceiling }),
			bounded(cosine, Range{Min: 0, Max: 1}, func(b learn.Bounds) (float64, float64) { return b.Cosine, b.CosineFloor }),
			updatesBox(s, r, s.Say(end), proof.Updates, actual),
		},
	}, nil
}

// updatesBox sets the updates made beside the most that the bounds allow.
func updatesBox(s *Setup, r *Track, name string, bound float64, actual chart.Pen) *Box {
	p := &Axes{
		X: Axis{Range: Range{Min: 0, Max: max(bound, float64(r.Steps()), 1)}, Label: s.Say("proof.updates"), Whole: true},
		Y: Axis{Range: Range{Min: -0.5, Max: 1.8}, Names: []string{}, Exact: true},
	}
	p.Layers = func(v *Viewport) []chart.Layer {
		style, grey := s.Text(s.SmallSize, 1), s.Foreground(s.Ink, chart.FaintInk)
		style.YAlign = draw.YBottom
		bar := func(c vg.Canvas, with color.Color, level, length float64, label string) {
			r := vg.Rectangle{Min: v.At(0, level-0.2), Max: v.Pinned(v.At(length, level+0.2))}
			if length > 0 {
				r.Max.X = max(r.Max.X, r.Min.X+1)
				chart.Fill(c, with, plane.Rectangle(r))
			}
			chart.Write(c, chart.Fitted(style, label, v.Max.X-r.Min.X), vg.Point{X: r.Min.X, Y: r.Max.Y + 2}, label)
		}
		return []chart.Layer{
			{Fixed: func(c vg.Canvas) { bar(c, grey, 0, bound, s.Say("proof.bound_bar", "bound", chart.Number(bound, 15))) }},
			r.Layer(func(c vg.Canvas, at *Instant) {
				bar(c, actual.Color, 1, float64(at.Step), s.Count("proof.made_bar", at.Step))
			}),
		}
	}
	return &Box{Heading: Heading{Name: name}, Axes: p}
}
