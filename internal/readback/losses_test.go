package readback_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/readback"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
)

func lossPicture(t *testing.T, o frames.Options, runs ...frames.Run) *readback.Picture {
	t.Helper()
	o.Panels = []frames.View{frames.LossPanel}
	return lastPicture(t, must(frames.Compare(context.Background(), runs, o)))
}

func TestContoursAreThoseOfTheLossThatWasMinimised(t *testing.T) {
	random, d := rand.New(rand.NewPCG(1, 2)), &learn.Data{Features: []string{"x"}}
	for range 2000 {
		x := random.NormFloat64()
		d.X, d.Y = append(d.X, 3+x), append(d.Y, 2*x+1+random.NormFloat64()/3)
	}
	d.X[1777], d.Y[1777] = 30, -200
	for name, h := range map[string]*learn.History{
		"an outlier":    trained(d, learn.Linear{}),
		"and a penalty": trained(d, learn.Linear{L2: 3000, Rate: 0.05}),
		"the lasso":     trained(d, learn.Linear{L1: 900, Rate: 0.05}),
	} {
		loss := func(p readback.Point) float64 { return h.Evaluate(h.FromTrained([]float64{p.X, p.Y}), d).Loss }
		contours, curves := 0, lastPicture(t, animated(h, frames.Options{}, frames.WeightsPanel)).Curves()
		for _, c := range curves {
			if c.Color != curves[len(curves)-1].Color && len(c.Points) > 30 && !onPath(c, h) {
				contours++
				level := loss(c.Value(c.Points[0]))
				for i := 0; i < len(c.Points); i += 7 {
					// Within a pixel or two the loss passes through the contour's level.
					near := chart.EmptyRange()
					for _, by := range []readback.Point{{X: slack}, {X: -slack}, {Y: slack}, {Y: -slack}} {
						near.Add(loss(c.Value(readback.Point{X: c.Points[i].X + by.X, Y: c.Points[i].Y + by.Y})))
					}
					if level < near.Min || level > near.Max {
						t.Fatalf("%s: the contour of %.6g passes %v, where the loss is within %v", name, level, c.Value(c.Points[i]), near)
					}
				}
			}
		}
		if contours < 5 {
			t.Errorf("%s: only %d contours were found", name, contours)
		}
	}
}

func trainedPath(h *learn.History, steps int) (path []readback.Point) {
	for step := range min(h.Steps(), steps) + 1 {
		w := h.ToTrained(h.Weights(step))
		path = append(path, readback.Point{X: w[0], Y: w[1]})
	}
	return path
}

func onPath(c readback.Curve, h *learn.History) bool { return c.Miss(trainedPath(h, 10)) <= slack }

func TestDefaultDescentIsDrawnInItsOwnUnitsOnEqualScales(t *testing.T) {
	h := trained(set("line"), learn.Linear{})
	curves := lastPicture(t, animated(h, frames.Options{Width: 900, Height: 500}, frames.WeightsPanel)).Curves()
	i := slices.IndexFunc(curves, func(c readback.Curve) bool { return onPath(c, h) })
	if i < 0 || !h.OnZScores() {
		t.Fatal("no line is the path of the weights on z-scores")
	}
	if a := curves[i].Axes; math.Abs((a.X.Place(1)-a.X.Place(0))/(a.Y.Place(0)-a.Y.Place(1))-1) > 0.01 {
		t.Errorf("the scales differ, so the path cannot meet the contours squarely: %+v", a)
	}
}

func TestClosedFormsSetTrainingAgainstTestLoss(t *testing.T) {
	train, test := must(demo.Make("sine", demo.Options{Seed: 1, Rows: 12})), must(demo.Make("sine", demo.Options{Seed: 2, Rows: 100}))
	var runs []frames.Run
	var want []string
	for i, name := range []string{"low", "middle", "high"} {
		h := must(learn.Train(context.Background(), train, learn.Linear{Solver: learn.SolverExact}, learn.Options{Degree: 1 + 2*i}))
		runs = append(runs, frames.Run{Name: name, History: h})
		want = append(want, name, chart.Number(h.Evaluate(h.Weights(1), train).Loss, 3), chart.Number(h.Evaluate(h.Weights(1), test).Loss, 3))
	}
	p := lossPicture(t, frames.Options{Test: test}, runs...)
	got := slices.DeleteFunc(slices.Clone(p.Texts), func(text readback.Text) bool { return !slices.Contains(want, text.Text) })
	slices.SortFunc(got, func(a, b readback.Text) int { return int(a.Baseline - b.Baseline) })
	if !slices.EqualFunc(got, want, func(text readback.Text, want string) bool { return text.Text == want }) {
		t.Fatalf("want %v from the top down. The picture says:\n%s", want, p.Words())
	}
	// A number stands at the end of its bar, so the first run's and the second's give one scale.
	value := func(i int) float64 { return must(strconv.ParseFloat(want[i], 64)) }
	if scale := (readback.Scale{From: value(1), To: value(4), FromAt: got[1].Left, ToAt: got[4].Left}); math.Abs(scale.Place(value(5))-got[5].Left) > slack {
		t.Errorf("the bar of %v ends at %v, not %v", value(5), got[5].Left, scale.Place(value(5)))
	}
}

func TestAClosedFormIsALevelBesideADescent(t *testing.T) {
	d := set("line")
	exact := trained(d, learn.Linear{Solver: learn.SolverExact})
	p := lossPicture(t, frames.Options{}, frames.Run{Name: "exact", History: exact}, frames.Run{Name: "descent", History: trained(d, learn.Linear{Steps: 12})})
	wantCurve(t, p, "the least loss", "exact", overSteps(12, func(int) float64 { return exact.Evaluate(exact.Weights(1), d).Loss }))
}

func TestOnlyLikeLossesShareAnAxis(t *testing.T) {
	d := set("noisy")
	runs := []frames.Run{
		{Name: "squares", History: trained(d, learn.Linear{Steps: 12})},
		{Name: "plain", History: trained(d, learn.Logistic{Steps: 12})},
		{Name: "ridge", History: trained(d, learn.Logistic{Steps: 12, L2: 30})},
	}
	p := lossPicture(t, frames.Options{Height: 900, Width: 600}, runs...)
	var scales []readback.Scale
	for _, r := range runs {
		values := overSteps(r.History.Steps(), func(step int) float64 {
			score := r.History.Evaluate(r.History.Weights(step), d)
			return score.Loss - score.Penalty
		})
		curves := p.Curves()
		i := slices.IndexFunc(curves, func(c readback.Curve) bool { return c.Color == p.ColorOf(r.Name) && c.Miss(values) <= slack })
		if i < 0 {
			t.Fatalf("no curve is the loss of %s without its penalty", r.Name)
		}
		scales = append(scales, curves[i].Y)
	}
	if scales[0] == scales[1] || scales[1] != scales[2] {
		t.Errorf("the squared loss and the two cross-entropies are on the axes %+v", scales)
	}
}

func TestALoneLossPanelTakesLimitsAndLabels(t *testing.T) {
	h := trained(set("line"), learn.Linear{Steps: 30})
	loss := func(step int) float64 { return h.Evaluate(h.Weights(step), h.Data).Loss }
	top := 4 * math.Ceil(loss(10))
	p := lastPicture(t, animated(h, frames.Options{XLim: frames.Range{Min: 10, Max: 20}, YLim: frames.Range{Max: top}, XLabel: "round"}, frames.LossPanel))
	wantCurve(t, p, "the loss", "", overSteps(20, loss)[10:])
	for _, c := range p.Curves() {
		if low, high := readback.Bounds(c.Points); len(c.Points) > 5 && (c.X.Value(low.X) < 9.9 || c.X.Value(high.X) > 20.1 || max(c.Y.From, c.Y.To) < top/2) {
			t.Errorf("the curve runs from step %.1f to %.1f, on the axis %+v", c.X.Value(low.X), c.X.Value(high.X), c.Y)
		}
	}
	if !strings.Contains(p.Words(), "round") {
		t.Errorf("the label is missing:\n%s", p.Words())
	}
}

func TestTheProofsBoundIsTheWholeNumberOfTheSummary(t *testing.T) {
	for _, name := range []string{"notes", "separable", "offset"} {
		h := trained(set(name), learn.Perceptron{})
		proof := must(learn.Prove(context.Background(), h))
		words := lastPicture(t, animated(h, frames.Options{}, frames.ProofPanel)).Words()
		if want := "bound: " + strconv.Itoa(int(proof.Updates)); !slices.Contains(strings.Split(words, "\n"), want) {
			t.Errorf("%s: want %q for the bound %v. The picture says:\n%s", name, want, proof.Bound, words)
		}
	}
}
