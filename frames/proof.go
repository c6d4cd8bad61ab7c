package frames

import (
	"context"
	"errors"
	"image/color"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// ErrNotSeparable is why [ProofPanel] cannot be shown for some data.
var ErrNotSeparable = errors.New("no line separates the two classes, so the perceptron's proof does not apply: leave the proof panel out")

func proofBox(ctx context.Context, s *Setup, r *Track) (*Box, error) { return proofOf(ctx, s, r) }

func overlaidProofBox(ctx context.Context, s *Setup) (*Box, error) { return proofOf(ctx, s, s.Runs...) }

// proofOf shows the two bounds of the convergence theorem, their quotient, and where
// they meet. Several runs must have the same bounds, as those in different orders do.
func proofOf(ctx context.Context, s *Setup, runs ...*Track) (*Box, error) {
	r := slices.MaxFunc(runs, func(a, b *Track) int { return a.Steps() - b.Steps() })
	for _, one := range runs {
		if !one.Provable() {
			return nil, optionError("panels", "can show the proof only for a perceptron on two classes")
		}
		if err := prove(ctx, s, one); err != nil {
			return nil, err
		}
		if !one.proof.Separable {
			return nil, ErrNotSeparable
		}
	}
	proof, bound, pens := r.proof, boundPen(s.Style), []chart.Pen{s.CurvePen(firstCurve(s))}
	legend := []chart.Entry{chart.LineEntry(s.Say("proof.run"), pens[0])}
	if len(runs) > 1 {
		pens, legend = nil, nil
		for _, one := range runs {
			own, shared := one.proof.At(min(one.Steps(), 1)), proof.At(min(one.Steps(), 1))
			if own.DotFloor != shared.DotFloor || own.Norm2Ceiling != shared.Norm2Ceiling {
				return nil, optionError("overlay", "cannot show proofs with different bounds: give the runs one rate, start, degree and scale, or leave it out")
			}
			pens, legend = append(pens, runPen(s, one, 2.5)), append(legend, chart.LineEntry(one.Title, runPen(s, one, 2.5)))
		}
	}
	x := stepAxis(s, 1)
	x.Label = s.Say("proof.updates")
	bounded := func(key string, y Range, values func(learn.Bounds) (value, limit float64)) *Box {
		all := []chart.Series{{Pen: bound, Last: r.Steps(), Value: func(step int) float64 { _, limit := values(proof.At(step)); return limit }}}
		for i, one := range runs {
			all = append(all, chart.Series{Pen: pens[i], Last: one.Steps(), Value: func(step int) float64 { value, _ := values(one.proof.At(step)); return value }})
		}
		b := s.LineChart(x, Axis{Range: y}, all...)
		b.Heading.Name = s.Say(key)
		return b
	}
	// The formulas leave out a start of zero and a rate of one, as a textbook's do.
	dot, norm, cosine, end := "proof.dot", "proof.norm", "proof.cosine", "proof.end"
	legend = append(legend, chart.LineEntry(s.Say("proof.bound"), bound), chart.Remark(s.Say("proof.widest")))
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
			updatesBox(s, runs, s.Say(end), proof.Updates, pens),
		},
	}, nil
}

// updatesBox sets the updates made beside the most that the bounds allow.
func updatesBox(s *Setup, runs []*Track, name string, bound float64, pens []chart.Pen) *Box {
	p := &Axes{
		X: Axis{Range: Range{Min: 0, Max: max(bound, 1)}, Label: s.Say("proof.updates"), Whole: true},
		Y: Axis{Range: Range{Min: -0.5, Max: float64(len(runs)) + 0.8}, Names: []string{}, Exact: true},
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
		layers := []chart.Layer{{Fixed: func(c vg.Canvas) { bar(c, grey, 0, bound, s.Say("proof.bound_bar", "bound", chart.Number(bound, 15))) }}}
		for i, r := range runs {
			layers = append(layers, r.Layer(func(c vg.Canvas, at *Instant) {
				bar(c, pens[i].Color, float64(len(runs)-i), float64(at.Step), s.Count("proof.made_bar", at.Step))
			}))
		}
		return layers
	}
	return &Box{Heading: Heading{Name: name}, Axes: p}
}
