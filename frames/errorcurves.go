package frames

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
)

// Curve is a function of y·s, the score signed by the label.
type Curve int

// The curves of [Losses].
const (
	ZeroOne            Curve = iota // 1 where y·s ≤ 0
	Squared                         // (y·s − 1)²
	CrossEntropy                    // ln(1 + e^(−y·s))
	ScaledCrossEntropy              // log₂(1 + e^(−y·s))
	Sigmoid                         // 1 / (1 + e^(−y·s))
	Hinge                           // max(0, 1 − y·s)
	Perceptron                      // max(0, −y·s)
	Exponential                     // e^(−y·s)
)

// ParseCurve reads zero-one, squared, ce, scaled-ce, sigmoid, hinge, perceptron or exponential.
func ParseCurve(name string) (Curve, error) {
	return named[Curve]("curves", name, "zero-one", "squared", "ce", "scaled-ce", "sigmoid", "hinge", "perceptron", "exponential")
}

func (c Curve) key() string {
	return "curves." + [...]string{"zero_one", "squared", "ce", "scaled_ce", "sigmoid", "hinge", "perceptron", "exponential"}[c]
}

func (c Curve) lines(v *Viewport) [][]vg.Point {
	if c == ZeroOne {
		return v.Clip(v.At(min(v.X.Min, 0), 1), v.At(0, 1), v.At(0, 0), v.At(max(v.X.Max, 0), 0))
	}
	return v.Graph(2, func(ys float64) float64 {
		entropy := max(-ys, 0) + math.Log1p(math.Exp(-math.Abs(ys)))
		return [...]float64{
			Hinge: max(0, 1-ys), Perceptron: max(0, -ys), Exponential: math.Exp(-ys),
			Squared: (ys - 1) * (ys - 1), CrossEntropy: entropy, ScaledCrossEntropy: entropy / math.Ln2, Sigmoid: math.Exp(-entropy),
		}[c]
	})
}

// Losses lays out curves against y·s, by default the four errors: as a still,
// or with one more in each frame.
func Losses(curves []Curve, oneByOne bool, o Options) (*Scene, error) {
	if len(curves) == 0 {
		curves = []Curve{ZeroOne, Squared, CrossEntropy, ScaledCrossEntropy}
	}
	if slices.Min(curves) < ZeroOne || slices.Max(curves) > Exponential {
		return nil, optionError("curves", "holds an unknown curve")
	}
	o.At, o.Frames, o.Panels = nil, AllFrames, []View{ViewFunc(func(_ context.Context, s *Setup) ([]*Box, error) {
		if err := s.needMarks(len(curves)); err != nil {
			return nil, err
		}
		axes, labels := curveAxes(s, curves, oneByOne)
		s.Script.Name = s.Say("curves.errors_title")
		if onlySigmoid(curves) {
			s.Script.Name = s.Say("curves.sigmoid_title")
		}
		s.Script.Description = func([]Moment) string {
			return s.Say("describe.curves", "name", s.Script.Name, "curves", listed(s, labels))
		}
		return []*Box{{Axes: customized(s, nil, axes)}}, nil
	})}
	return Compose(context.Background(), Script{Steps: (len(curves) - 1) * btoi(oneByOne)}, o)
}

func onlySigmoid(curves []Curve) bool {
	return slices.Min(curves) == Sigmoid && slices.Max(curves) == Sigmoid
}

func curveAxes(s *Setup, curves []Curve, oneByOne bool) (axes *Axes, labels []string) {
	axes = &Axes{
		X: Axis{Range: Range{Min: -3, Max: 3}, Label: s.Say("curves.margin_axis"), Exact: true},
		Y: Axis{Range: Range{Min: 0, Max: 4}, Label: s.Say("curves.error_axis")}, Grid: true,
	}
	if onlySigmoid(curves) {
		axes.X, axes.Y = Axis{Range: Range{Min: -6, Max: 6}, Label: s.Say("curves.score_axis"), Exact: true}, Axis{Range: Range{Min: 0, Max: 1}, Label: s.Say("curves.sigmoid_axis")}
	}
	pens := make([]chart.Pen, len(curves))
	for i, curve := range curves {
		pens[i], labels = s.CurvePen(i), append(labels, s.Say(curve.key()))
		pens[i].Width = 3
		e := chart.LineEntry(labels[i], pens[i]).Essential()
		e.While = func(m Moment) bool { return !oneByOne || m.Frame >= i }
		s.AddToLegend(e)
	}
	axes.Layers = func(v *Viewport) []chart.Layer {
		zero := s.Pen(chart.FaintInk, 1)
		return []chart.Layer{
			{Fixed: func(c vg.Canvas) { zero.Stroke(c, v.Clip(v.At(0, v.Y.Min), v.At(0, v.Y.Max))...) }},
			{Moving: func(c vg.Canvas, d *Drawing) {
				for i, curve := range curves {
					if !oneByOne || d.Frame >= i {
						pens[i].Stroke(c, curve.lines(v)...)
					}
				}
			}},
		}
	}
	return axes, labels
}
