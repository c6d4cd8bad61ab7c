package readback_test

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/internal/readback"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
)

// slack is how many pixels a line may be from its values.
const slack = 2.5

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func set(name string) *learn.Data { return must(demo.Make(name, demo.Options{Seed: 1})) }

func trained(d *learn.Data, l learn.Learner) *learn.History {
	return must(learn.Train(context.Background(), d, l, learn.Options{Seed: 1}))
}

func animated(h *learn.History, o frames.Options, panels ...frames.View) *frames.Scene {
	o.Panels = panels
	return must(frames.Animate(context.Background(), h, o))
}

func lastPicture(t *testing.T, s *frames.Scene) *readback.Picture {
	t.Helper()
	var svg bytes.Buffer
	if err := s.WriteSVG(&svg, s.Len()-1); err != nil {
		t.Fatal(err)
	}
	return must(readback.Read(&svg))
}

// overSteps returns a function's values at steps 0 to last.
func overSteps(last int, f func(step int) float64) (values []readback.Point) {
	for step := range last + 1 {
		values = append(values, readback.Point{X: float64(step), Y: f(step)})
	}
	return values
}

// wantCurve looks for a line through the values, in the colour that label stands for if there is one.
func wantCurve(t *testing.T, p *readback.Picture, what, label string, values []readback.Point) {
	t.Helper()
	color, least := p.ColorOf(label), math.Inf(1)
	if label != "" && color == "" {
		t.Fatalf("nothing is labelled %q. The picture says:\n%s", label, p.Words())
	}
	for _, c := range p.Curves() {
		if label == "" || c.Color == color {
			least = min(least, c.Miss(values))
		}
	}
	if !(least <= slack) {
		t.Errorf("%s: the nearest line (label %q) is %.1f pixels from its values", what, label, least)
	}
}

// onBoundary reports whether a long line lies where w scores zero.
func onBoundary(l readback.Line, a readback.Axes, w []float64) bool {
	perPixel := math.Hypot(w[1]*(a.X.Value(1)-a.X.Value(0)), w[2]*(a.Y.Value(1)-a.Y.Value(0)))
	low, high := readback.Bounds(l.Points)
	return math.Hypot(high.X-low.X, high.Y-low.Y) > 50 && !slices.ContainsFunc(l.Points, func(p readback.Point) bool {
		x := a.Value(p)
		return math.Abs(w[0]+w[1]*x.X+w[2]*x.Y) > slack*perPixel
	})
}

func TestDataPanelShowsTheRowsAndTheBoundary(t *testing.T) {
	h := trained(set("notes"), learn.Perceptron{})
	p := lastPicture(t, animated(h, frames.Options{}))
	curves := p.Curves()
	i := slices.IndexFunc(curves, func(c readback.Curve) bool { return onBoundary(c.Line, c.Axes, h.Weights(h.Steps())) })
	if i < 0 {
		t.Fatal("no line is where the last weights score zero")
	}
	for row, class := range h.Data.Y {
		at := curves[i].Place(readback.Point{X: h.Data.Row(row)[0], Y: h.Data.Row(row)[1]})
		c := frames.Light().Colors[int(class)]
		if !slices.ContainsFunc(p.Markers, func(m readback.Marker) bool {
			return math.Hypot(m.X-at.X, m.Y-at.Y) <= slack && m.Color == fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
		}) {
			t.Errorf("row %d has no marker in its class's colour at %v", row, h.Data.Row(row))
		}
	}
}

func TestDataPanelShowsTheFittedLine(t *testing.T) {
	h := trained(set("line"), learn.Linear{})
	w := h.Weights(h.Steps())
	var fitted []readback.Point
	for _, x := range h.Data.X {
		fitted = append(fitted, readback.Point{X: x, Y: w[0] + w[1]*x})
	}
	wantCurve(t, lastPicture(t, animated(h, frames.Options{})), "the fit", "", fitted)
}

func TestWeightsPanelShowsThePathWithTheBiasAcross(t *testing.T) {
	h := trained(set("line"), learn.Linear{Rate: 0.01, Steps: 12})
	var path []readback.Point
	for step := range h.Steps() + 1 {
		path = append(path, readback.Point{X: h.Weights(step)[0], Y: h.Weights(step)[1]})
	}
	p := lastPicture(t, animated(h, frames.Options{}, frames.WeightsPanel))
	wantCurve(t, p, "the path", "", path)
	// The other axis's label is rotated, so it is not read.
	if !strings.Contains(p.Words(), "(bias)") {
		t.Errorf("the axis across is not labelled as the bias:\n%s", p.Words())
	}
}

func TestWeightsPanelShowsEachWeightUnderItsName(t *testing.T) {
	d := set("notes")
	d.Features = []string{"length", "width"}
	h := trained(d, learn.Perceptron{})
	p := lastPicture(t, animated(h, frames.Options{}, frames.WeightsPanel))
	for term, name := range []string{"bias", "length", "width"} {
		wantCurve(t, p, "a weight", name, overSteps(h.Steps(), func(step int) float64 { return h.Weights(step)[term] }))
	}
}

func TestLossPanelShowsTrainingAndTestUnderTheirNames(t *testing.T) {
	train, test := set("noisy"), must(demo.Make("noisy", demo.Options{Seed: 2}))
	for row := 0; row < test.Len(); row += 5 { // to keep the curves well apart
		test.Y[row] = 1 - test.Y[row]
	}
	h := trained(train, learn.Logistic{Rate: 0.1, Steps: 12})
	p := lastPicture(t, animated(h, frames.Options{Test: test}, frames.LossPanel))
	for label, d := range map[string]*learn.Data{"training": train, "test": test} {
		wantCurve(t, p, "the loss", label, overSteps(h.Steps(), func(step int) float64 { return h.Evaluate(h.Weights(step), d).Loss }))
		wantCurve(t, p, "the error rate", label, overSteps(h.Steps(), func(step int) float64 {
			return 100 * float64(h.Errors(h.Weights(step), d)) / float64(d.Len())
		}))
	}
}

func TestComparedRunsHaveTheirOwnCurves(t *testing.T) {
	d := set("noisy")
	runs := []frames.Run{
		{Name: "slow", History: trained(d, learn.Logistic{Rate: 0.01, Steps: 12})},
		{Name: "fast", History: trained(d, learn.Logistic{Rate: 0.1, Steps: 12})},
	}
	p := lastPicture(t, must(frames.Compare(context.Background(), runs, frames.Options{Panels: []frames.View{frames.LossPanel}})))
	for _, r := range runs {
		wantCurve(t, p, "the loss", r.Name, overSteps(r.History.Steps(), func(step int) float64 {
			return r.History.Evaluate(r.History.Weights(step), d).Loss
		}))
	}
}

func TestProofPanelShowsEachValueAndItsBound(t *testing.T) {
	h := trained(set("notes"), learn.Perceptron{})
	proof := must(learn.Prove(context.Background(), h))
	p := lastPicture(t, animated(h, frames.Options{}, frames.ProofPanel))
	dot := func(step int) float64 { return floats.Dot(proof.Direction, h.Weights(step)) }
	norm := func(step int) float64 { return floats.Norm(h.Weights(step), 2) }
	for _, curve := range []struct {
		what, label string
		value       func(step int) float64
	}{
		{"w_f·w", "this run", dot},
		{"tρ", "bound", func(step int) float64 { return float64(step) * proof.Margin }},
		{"‖w‖²", "this run", func(step int) float64 { return norm(step) * norm(step) }},
		{"tR²", "bound", func(step int) float64 { return float64(step) * proof.Radius * proof.Radius }},
		{"the cosine", "this run", func(step int) float64 { return dot(step) / norm(step) }},
		{"√t·ρ/R", "bound", func(step int) float64 { return math.Sqrt(float64(step)) * proof.Margin / proof.Radius }},
	} {
		wantCurve(t, p, curve.what, curve.label, overSteps(h.Steps(), curve.value)[1:])
	}
}

func TestLossesAreTheirFormulas(t *testing.T) {
	for name, f := range map[string]func(ys float64) float64{
		"zero-one":  func(ys float64) float64 { return (1 - math.Copysign(1, ys)) / 2 },
		"squared":   func(ys float64) float64 { return (ys - 1) * (ys - 1) },
		"ce":        func(ys float64) float64 { return math.Log(1 + math.Exp(-ys)) },
		"scaled-ce": func(ys float64) float64 { return math.Log2(1 + math.Exp(-ys)) },
		"sigmoid":   func(ys float64) float64 { return 1 / (1 + math.Exp(-ys)) },
	} {
		var values []readback.Point
		for _, ys := range []float64{-0.8, -0.3, 0.4, 1, 1.7, 2.5} {
			values = append(values, readback.Point{X: ys, Y: f(ys)})
		}
		scene := must(frames.Losses([]frames.Curve{must(frames.ParseCurve(name))}, false, frames.Options{}))
		wantCurve(t, lastPicture(t, scene), name, "", values)
	}
}

func TestEachPartShowsTheClassifierThatItNames(t *testing.T) {
	d := set("blobs")
	d.Classes = []string{"ash", "birch", "cedar", "oak", "pine"}[:len(d.Classes)]
	h := trained(d, learn.OneVsAll{Base: learn.Logistic{Steps: 60}})
	p := lastPicture(t, animated(h, frames.Options{Legend: frames.LegendNone}, frames.PartsPanel))
	var rows, places []readback.Point
	for row := range d.Len() {
		rows = append(rows, readback.Point{X: d.Row(row)[0], Y: d.Row(row)[1]})
	}
	for _, m := range p.Markers {
		if !slices.Contains(places, m.Point) {
			places = append(places, m.Point)
		}
	}
	if len(places) != len(h.Parts)*len(rows) {
		t.Fatalf("markers are at %d places, want %d in each of %d parts", len(places), len(rows), len(h.Parts))
	}
	// Parts have no ticks, so the outermost rows give their scales.
	least, most := readback.Bounds(rows)
	named := map[int]bool{}
	for part := range slices.Chunk(places, len(rows)) {
		low, high := readback.Bounds(part)
		axes := readback.Axes{
			X: readback.Scale{From: least.X, To: most.X, FromAt: low.X, ToAt: high.X},
			Y: readback.Scale{From: least.Y, To: most.Y, FromAt: high.Y, ToAt: low.Y},
		}
		var title readback.Text
		for _, text := range p.Texts {
			if text.Right > low.X && text.Left < high.X && text.Baseline < low.Y && text.Baseline > title.Baseline {
				title = text
			}
		}
		class := slices.IndexFunc(d.Classes, func(name string) bool { return strings.Contains(title.Text, name) })
		if class < 0 || named[class] {
			t.Fatalf("a part is titled %q", title.Text)
		}
		named[class] = true
		if w := h.Result(h.Steps())[3*class:]; !slices.ContainsFunc(p.Lines, func(l readback.Line) bool { return onBoundary(l, axes, w) }) {
			t.Errorf("the part %q lacks its classifier's boundary", title.Text)
		}
	}
}
