package readback_test

import (
	"bytes"
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/internal/readback"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
	"github.com/plaanim/plaanim/learn/experiment"
)

func carriedOut(e experiment.Experiment, panels ...frames.View) (*experiment.Result, *frames.Scene) {
	r := must(experiment.Run(context.Background(), e))
	return r, must(frames.AnimateExperiment(context.Background(), frames.Experiment{Results: []*experiment.Result{r}}, frames.Options{Panels: panels}))
}

func wantWords(t *testing.T, p *readback.Picture, words ...string) {
	t.Helper()
	for _, want := range words {
		if !strings.Contains(p.Words(), want) {
			t.Errorf("the picture does not say %q:\n%s", want, p.Words())
		}
	}
}

func TestHistogramCountsEachRunInItsBar(t *testing.T) {
	r, scene := carriedOut(experiment.Experiment{
		Sample: experiment.Sample{Data: set("notes")}, Learner: learn.Perceptron{Order: learn.Shuffle}, Repeat: 60,
	}, frames.LossPanel)
	p, total := lastPicture(t, scene), 0
	for _, bar := range p.Curves() {
		if len(bar.Points) != 4 || bar.Dashed {
			continue
		}
		from, to, runs := bar.Value(bar.Points[1]), bar.Value(bar.Points[2]), 0
		for _, run := range r.Runs {
			if steps := run.Scores[experiment.Steps]; from.X < steps && steps < to.X {
				runs++
			}
		}
		if total += runs; math.Abs(from.Y-float64(runs)) > 0.1 {
			t.Errorf("the bar from %.1f to %.1f is %.1f high, for %d runs", from.X, to.X, from.Y, runs)
		}
	}
	if total != 60 {
		t.Errorf("the bars hold %d runs", total)
	}
	steps, _ := r.Stats(experiment.Steps)
	wantCurve(t, p, "the mean", "", []readback.Point{{X: steps.Mean, Y: 1}, {X: steps.Mean, Y: 9}})
	wantWords(t, p, "60 runs", "updates")
}

func degrees(l learn.Learner, values ...float64) *experiment.Sweep {
	return &experiment.Sweep{Name: "degree", Values: values, Set: func(degree float64) (learn.Learner, learn.Options) {
		return l, learn.Options{Degree: learn.DegreeOf(int(degree))}
	}}
}

func overValues(r *experiment.Result, value func(experiment.Point) float64) (values []readback.Point) {
	for _, p := range r.Points {
		values = append(values, readback.Point{X: p.Value, Y: value(p)})
	}
	return values
}

func TestSweepShowsEachCurveAndEndsOnTheBestFit(t *testing.T) {
	sample := must(experiment.Redraw(must(demo.New("sine", demo.Options{Rows: 40, Noise: new(0.4)})), 1, 200)(0))
	r, scene := carriedOut(experiment.Experiment{
		Sample: sample, Sweep: degrees(learn.Linear{Solver: learn.SolverExact}, 0, 1, 2, 3, 4, 5), Validation: experiment.Validation{Folds: 4},
	})
	p := lastPicture(t, scene)
	for label, m := range map[string]experiment.Measure{
		"training": experiment.Loss, "validation (range over folds)": experiment.ValidationLoss, "test": experiment.TestLoss,
	} {
		wantCurve(t, p, label, label, overValues(r, func(p experiment.Point) float64 { return p.Mean[m] }))
	}
	best := r.Points[r.Best]
	if r.Best == len(r.Points)-1 {
		t.Fatal("the best value is the last, so the test cannot tell them apart")
	}
	wantCurve(t, p, "the best value", "", []readback.Point{{X: best.Value, Y: 0.02}, {X: best.Value, Y: 0.3}})
	wantCurve(t, p, "the folds' range", "", []readback.Point{{X: 1, Y: r.Points[1].Min[experiment.ValidationLoss]}, {X: 1, Y: r.Points[1].Max[experiment.ValidationLoss]}})
	var fit, truth []readback.Point
	for x := -0.9; x < 1; x += 0.2 {
		h := r.History
		fit = append(fit, readback.Point{X: x, Y: h.Model.Scores(nil, h.Weights(1), h.Model.Expand(nil, []float64{x}))[0]})
		truth = append(truth, readback.Point{X: x, Y: math.Sin(math.Pi * x)})
	}
	wantCurve(t, p, "the best fit", "fit", fit)
	wantCurve(t, p, "the truth", "", truth)
}

func TestCoefficientPathsAreTheWeights(t *testing.T) {
	d := set("noisy")
	d.Features = []string{"age", "size"}
	r, scene := carriedOut(experiment.Experiment{Sample: experiment.Sample{Data: d}, Sweep: &experiment.Sweep{
		Name: "l1", Values: []float64{10, 30, 50, 70, 90}, Set: func(l1 float64) (learn.Learner, learn.Options) { return learn.Logistic{L1: l1}, learn.Options{} },
	}}, frames.WeightsPanel)
	p := lastPicture(t, scene)
	for j, feature := range d.Features {
		wantCurve(t, p, feature, feature, overValues(r, func(p experiment.Point) float64 { return p.Fit.Weights[j+1] }))
	}
}

// Through two points of sin πx the mean line is 0.79x, as Learning from Data has it.
func TestBiasAndVariancePicture(t *testing.T) {
	r, scene := carriedOut(experiment.Experiment{
		Draw:    experiment.Redraw(must(demo.New("sine", demo.Options{Rows: 2, Noise: new(0.0)})), 1, 0),
		Learner: learn.Linear{Solver: learn.SolverExact}, Repeat: 1000,
	}, frames.DataPanel)
	p, d := lastPicture(t, scene), r.Decomposition()
	if slope := d.Mean[99] / d.X[99]; math.Abs(slope-0.79) > 0.1 {
		t.Errorf("the mean line has the slope %v", slope)
	}
	for _, sds := range []float64{-1, 0, 1} {
		var values []readback.Point
		for i := 35; i < 65; i += 5 {
			values = append(values, readback.Point{X: d.X[i], Y: d.Mean[i] + sds*d.SD[i]})
		}
		wantCurve(t, p, "the mean fit and its band", map[float64]string{0: "mean fit"}[sds], values)
	}
}

func TestHeldOutRowsAreTheHollowOnes(t *testing.T) {
	d := must(demo.Make("line", demo.Options{Rows: 9}))
	r, scene := carriedOut(experiment.Experiment{
		Sample: experiment.Sample{Data: d}, Learner: learn.Linear{Solver: learn.SolverExact}, Validation: experiment.Validation{Folds: 3},
	}, frames.DataPanel)
	for fold, split := range r.Splits {
		var svg bytes.Buffer
		if err := scene.WriteSVG(&svg, fold+1); err != nil {
			t.Fatal(err)
		}
		p, w := must(readback.Read(&svg)), split.Fit.Weights
		wantCurve(t, p, "the fold's fit", "", []readback.Point{{X: 2, Y: w[0] + 2*w[1]}, {X: 8, Y: w[0] + 8*w[1]}})
		for row := range d.Len() {
			at, top := p.Curves()[0].Place(readback.Point{X: d.X[row], Y: d.Y[row]}), ""
			for _, m := range p.Markers {
				if math.Hypot(m.X-at.X, m.Y-at.Y) < 1 {
					top = m.Color
				}
			}
			if held := slices.Contains(split.Held, int32(row)); top == "" || held != (top == "#ffffff") {
				t.Errorf("fold %d: row %d, held out: %v, has the centre %q", fold+1, row, held, top)
			}
		}
	}
}
