package frames

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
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
)

// ParseCurve reads zero-one, squared, ce, scaled-ce or sigmoid.
func ParseCurve(name string) (Curve, error) {
	return named[Curve]("curves", name, "zero-one", "squared", "ce", "scaled-ce", "sigmoid")
}

func (c Curve) label() string {
	return [...]string{"0/1 error", "(ys − 1)²", "ln(1 + exp(−ys))", "log₂(1 + exp(−ys))", "sigmoid θ"}[c]
}

func (c Curve) lines(v *viewport) [][]vg.Point {
	if c == ZeroOne {
		return v.clip(v.at(min(v.x.Min, 0), 1), v.at(0, 1), v.at(0, 0), v.at(max(v.x.Max, 0), 0))
	}
	return v.graph(2, func(ys float64) float64 {
		entropy := max(-ys, 0) + math.Log1p(math.Exp(-math.Abs(ys)))
		return [...]float64{Squared: (ys - 1) * (ys - 1), CrossEntropy: entropy, ScaledCrossEntropy: entropy / math.Ln2, Sigmoid: math.Exp(-entropy)}[c]
	})
}

// Losses lays out curves against y·s, by default the four errors: as a still,
// or with one more in each frame.
func Losses(curves []Curve, oneByOne bool, o Options) (*Scene, error) {
	if len(curves) == 0 {
		curves = []Curve{ZeroOne, Squared, CrossEntropy, ScaledCrossEntropy}
	}
	if slices.Min(curves) < ZeroOne || slices.Max(curves) > Sigmoid {
		return nil, optionError("curves", "holds an unknown curve")
	}
	l, err := newLook(&o, len(curves))
	if err != nil {
		return nil, err
	}
	s := &story{look: l, options: &o, moments: []moment{{}}}
	name := "Errors against y·s"
	p := &panel{x: axis{Range: Range{-3, 3}, label: "y·s", exact: true}, y: axis{Range: Range{0, 4}, label: "error"}, grid: true}
	if slices.Min(curves) == Sigmoid {
		name, p.x, p.y = "The sigmoid", axis{Range: Range{-6, 6}, label: "s", exact: true}, axis{Range: Range{0, 1}, label: "θ(s) = 1 / (1 + exp(−s))"}
	}
	pens, labels := make([]pen, len(curves)), make([]string, len(curves))
	var entries []entry
	for i, curve := range curves {
		pens[i], labels[i] = s.curvePen(i), curve.label()
		pens[i].width = 3
		e := lineEntry(labels[i], pens[i])
		if e.needed = true; oneByOne && i > 0 {
			e.from, s.moments = i, append(s.moments, moment{index: i, step: i})
		}
		entries = append(entries, e)
	}
	p.layers = func(v *viewport) []layer {
		zero := s.pen(faintInk, 1)
		return []layer{
			{fixed: func(c vg.Canvas) { zero.stroke(c, v.clip(v.at(0, v.y.Min), v.at(0, v.y.Max))...) }},
			{moving: func(c vg.Canvas, f *frame) {
				for i, curve := range curves {
					if f.index >= entries[i].from {
						pens[i].stroke(c, curve.lines(v)...)
					}
				}
			}},
		}
	}
	page := &box{children: []*box{{panel: s.finish(figure{p, entries})}}, legend: s.legend}
	return s.still(page, name, name+": "+strings.Join(labels, ", ")+".")
}
