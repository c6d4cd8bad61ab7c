package frames

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// constrained reports whether a run's penalty acts on just the two weights after the bias.
func constrained(r *Track) bool {
	return (r.L1 > 0 || r.L2 > 0) && !r.PenalizeBias && r.Model.Rows() == 1 && r.Model.Width() == 3 && r.hasLoss() && r.Status != learn.Diverged
}

// constraintBox shows a penalty as the constraint that it amounts to: the
// lasso's diamond or ridge's circle, and the contour of the loss that touches it at the result.
func constraintBox(ctx context.Context, s *Setup, r *Track) (*Box, error) {
	end, p := r.ToTrained(r.Result(r.Steps())), &Axes{Equal: true}
	p.X, p.Y = weightAxes(s, r, 1)
	weights := biasFor(r, end[0])
	region := penaltyContour(r, end)
	for _, corner := range region {
		p.X.Add(corner[0])
		p.Y.Add(corner[1])
	}
	path, touching, rim := s.ColorPen(s.Color(1), 1, pathWidth), s.Pen(1, 1.6), s.ColorPen(s.Accent, 1, 1.8)
	fill, axis := s.Background(s.Accent, 1.2*s.Tint), s.Pen(chart.FaintInk, 1)
	b := &Box{Axes: p, Legend: []chart.Entry{
		chart.LineEntry(s.Say("curves.path"), path),
		chart.LineEntry(s.Say("curves.without_penalty", "loss", s.Say("curves.equal_loss")), touching),
		chart.AreaEntry(s.Say(constraintKey(r)), 22, func(c vg.Canvas, area vg.Rectangle) {
			chart.Fill(c, fill, plane.Rectangle(area))
			rim.Frame(c, chart.Inset(area, 1))
		}).Essential(),
	}}
	free, err := unpenalised(ctx, r)
	star := chart.Symbol{{Color: touching.Color, Shape: Star.Shape(6, 0)}}
	if free != nil {
		p.X.Add(free[1])
		p.Y.Add(free[2])
		b.Legend = append(b.Legend, chart.SymbolEntry(s.Say("penalty.free"), star))
	}
	room := [...]float64{0.7, 0.25}[btoi(free != nil)]
	p.X.Range, p.Y.Range = p.X.Drawable().Padded(room), p.Y.Drawable().Padded(room)
	p.Layers = func(v *Viewport) []chart.Layer {
		loss := sampled(v.Rectangle, lossNodes(r), r.Data.Len(), func(at vg.Point) float64 { return contoured(r, weights(v.Values(at))) }).at
		level := loss(v.Pinned(v.At(end[1], end[2])))
		_, through := plane.NewGrid(v.Rectangle, 3, func(at vg.Point) int { return btoi(loss(at) > level) }).Trace(0, 0)
		var outline plane.Polygon
		for _, corner := range region {
			outline = append(outline, v.At(corner[0], corner[1]))
		}
		inView := (&draw.Canvas{Rectangle: v.Rectangle}).ClipPolygonXY(outline)
		descent := newPath(s, r, v, func(w []float64) vg.Point {
			w = r.ToTrained(w)
			return v.At(w[1], w[2])
		})
		return []chart.Layer{contours(s, r, loss, v), {Fixed: func(c vg.Canvas) {
			chart.Fill(c, fill, inView)
			axis.Stroke(c, slices.Concat(v.Clip(v.At(0, v.Y.Min), v.At(0, v.Y.Max)), v.Clip(v.At(v.X.Min, 0), v.At(v.X.Max, 0)))...)
			rim.Stroke(c, v.Clip(append(slices.Clip(outline), outline[0])...)...)
			touching.Stroke(c, through...)
			if free != nil && v.Shows(v.At(free[1], free[2])) {
				star.Draw(c, v.At(free[1], free[2]))
			}
		}}, r.Layer(descent.draw), r.Layer(descent.drawHead)}
	}
	customizeLone(s, b)
	nameWeights(s, b)
	return b, err
}

func constraintKey(r *Track) string {
	switch {
	case r.L2 == 0:
		return "penalty.lasso"
	case r.L1 == 0:
		return "penalty.ridge"
	}
	return "penalty.both"
}

// biasFor completes two trained weights, in the file's units. Least squares
// gets the bias that is best for them, and any other loss the one given.
func biasFor(r *Track, bias float64) func(w1, w2 float64) []float64 {
	if r.NoBias || r.Model.Loss != learn.Squared {
		return func(w1, w2 float64) []float64 { return r.FromTrained([]float64{bias, w1, w2}) }
	}
	return func(w1, w2 float64) []float64 {
		w := r.FromTrained([]float64{bias, w1, w2})
		w[0] -= r.FullGradient(w)[0] // its second derivative in the bias is 1
		return w
	}
}

// penaltyContour returns the trained weights, all round the origin, that have the penalty of end.
func penaltyContour(r *Track, end []float64) (corners [][2]float64) {
	size := func(w1, w2 float64) (linear, square float64) {
		return r.L1 * (math.Abs(w1) + math.Abs(w2)), r.L2 / 2 * (w1*w1 + w2*w2)
	}
	linear, square := size(end[1], end[2])
	budget := linear + square
	for degrees := 0.0; degrees < 360; degrees += 3 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		b, a := size(cos, sin)
		reach := 2 * budget / (b + math.Sqrt(b*b+4*a*budget) + math.SmallestNonzeroFloat64)
		corners = append(corners, [2]float64{reach * cos, reach * sin})
	}
	return corners
}

// unpenalised returns the trained weights of least squares without the penalty, or nil for another loss.
func unpenalised(ctx context.Context, r *Track) ([]float64, error) {
	if r.Model.Loss != learn.Squared {
		return nil, nil
	}
	h, err := learn.Train(ctx, r.Data, learn.Linear{Solver: learn.SolverExact}, learn.Options{Degree: r.Model.Degree, NoBias: r.NoBias})
	if err != nil || !slices.Equal(h.Model.Centres, r.Model.Centres) {
		return nil, ctx.Err()
	}
	return r.ToTrained(h.Result(h.Steps())), nil
}
