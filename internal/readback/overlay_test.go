package readback_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/internal/readback"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/formula"
)

func named(o frames.Options, d *learn.Data, names []string, learners ...learn.Learner) (*frames.Scene, []frames.Run) {
	var runs []frames.Run
	for i, l := range learners {
		runs = append(runs, frames.Run{Name: names[i], History: trained(d, l)})
	}
	return must(frames.Compare(context.Background(), runs, o)), runs
}

func overlaid(panel frames.View) frames.Options {
	return frames.Options{Overlay: true, Panels: []frames.View{panel}}
}

func TestOverlaidFitsHaveTheirLabelsColours(t *testing.T) {
	d, o := set("sine"), overlaid(frames.DataPanel)
	o.Truth = must(formula.Parse("sin(pi*x)"))
	var runs []frames.Run
	for degree, name := range map[int]string{1: "line", 3: "cubic"} {
		runs = append(runs, frames.Run{Name: name, History: must(learn.Train(t.Context(), d, learn.Linear{Solver: learn.SolverExact}, learn.Options{Degree: degree}))})
	}
	p := lastPicture(t, must(frames.Compare(t.Context(), runs, o)))
	var truth []readback.Point
	for _, r := range runs {
		var fit []readback.Point
		for _, x := range d.X {
			m := r.History.Model
			fit = append(fit, readback.Point{X: x, Y: m.Scores(nil, r.History.Weights(1), m.Expand(nil, []float64{x}))[0]})
			truth = append(truth, readback.Point{X: x, Y: math.Sin(math.Pi * x)})
		}
		wantCurve(t, p, "the fit", r.Name, fit)
	}
	if !slices.ContainsFunc(p.Curves(), func(c readback.Curve) bool { return c.Dashed && c.Miss(truth) <= slack }) {
		t.Error("no dashed line is the sine")
	}
}

func TestOverlaidBoundariesShowWhatOutliersDo(t *testing.T) {
	scene, runs := named(overlaid(frames.DataPanel), set("outliers"), []string{"squares", "logistic"}, learn.Linear{Solver: learn.SolverExact}, learn.Logistic{Solver: learn.SolverNewton})
	p, errs := lastPicture(t, scene), []int{}
	for _, r := range runs {
		w := r.History.Weights(r.History.Steps())
		errs = append(errs, r.History.Errors(w, r.History.Data))
		if !slices.ContainsFunc(p.Curves(), func(c readback.Curve) bool { return c.Color == p.ColorOf(r.Name) && onBoundary(c.Line, c.Axes, w) }) {
			t.Errorf("no line in the colour of %q is its boundary", r.Name)
		}
	}
	if errs[0] < 3*errs[1] {
		t.Errorf("least squares makes %d errors and logistic regression %d: the outliers show nothing", errs[0], errs[1])
	}
}

func TestOptimizersRaceOverOneMap(t *testing.T) {
	scene, runs := named(overlaid(frames.WeightsPanel), set("valley"), []string{"plain", "heavy"},
		learn.Linear{Rate: 0.05, Steps: 12}, learn.Linear{Rate: 0.05, Steps: 12, Optimizer: learn.Momentum{}})
	p := lastPicture(t, scene)
	for _, r := range runs {
		var path []readback.Point
		for step := range r.History.Steps() + 1 {
			path = append(path, readback.Point{X: r.History.Weights(step)[0], Y: r.History.Weights(step)[1]})
		}
		wantCurve(t, p, "the path", r.Name, path)
		dots := slices.DeleteFunc(slices.Clone(p.Markers), func(m readback.Marker) bool { return m.Color != p.ColorOf(r.Name) })
		if len(dots) != len(path) && r.Name == "heavy" {
			t.Errorf("%d steps have %d dots", len(path), len(dots))
		}
	}
	wantApart(t, "the race", p.Texts)
}

func TestMarginBandTouchesTheNearestRows(t *testing.T) {
	h := trained(set("offset"), learn.Perceptron{})
	proof := must(learn.Prove(t.Context(), h))
	curves := lastPicture(t, animated(h, frames.Options{Show: []frames.Element{"margin"}})).Curves()
	for _, score := range []float64{-proof.Margin, 0, proof.Margin} {
		w := slices.Clone(proof.Direction)
		w[0] -= score
		if !slices.ContainsFunc(curves, func(c readback.Curve) bool { return onBoundary(c.Line, c.Axes, w) }) {
			t.Errorf("no line is where w_f scores %.3g", score)
		}
	}
}

func TestEveryRowHasItsNumberInTheClear(t *testing.T) {
	d := set("noisy")
	for row := range d.Len() {
		d.Rows = append(d.Rows, int32(101+row))
	}
	p := lastPicture(t, animated(trained(d, learn.Logistic{Steps: 50}), frames.Options{Show: []frames.Element{"row-numbers"}, NoTitle: true}))
	wantApart(t, "the numbers", p.Texts)
	// The numbers would pass for ticks, so the axes are read without them.
	texts := p.Texts
	p.Texts = slices.DeleteFunc(slices.Clone(texts), func(text readback.Text) bool { n, _ := strconv.Atoi(text.Text); return n > 100 })
	axes := p.Curves()[0].Axes
	for row := range d.Len() {
		i := slices.IndexFunc(texts, func(text readback.Text) bool { return text.Text == strconv.Itoa(101+row) })
		if i < 0 {
			t.Fatalf("row %d has no number", 101+row)
		}
		at, middle := axes.Place(readback.Point{X: d.Row(row)[0], Y: d.Row(row)[1]}), texts[i].Middle()
		tied := slices.ContainsFunc(p.Lines, func(l readback.Line) bool {
			return len(l.Points) == 2 && math.Hypot(l.Points[0].X-at.X, l.Points[0].Y-at.Y) < 8 && math.Hypot(l.Points[1].X-middle.X, l.Points[1].Y-middle.Y) < 15
		})
		if far := math.Hypot(middle.X-at.X, middle.Y-at.Y); far > 28 && !tied {
			t.Errorf("the number %d is %.0f pixels from its row, and has no line to it", 101+row, far)
		}
	}
}

// ends returns how high the curves of some labels end, in pixels.
func ends(t *testing.T, p *readback.Picture, labels []string) (heights []float64) {
	t.Helper()
	for _, label := range labels {
		i := slices.IndexFunc(p.Markers, func(m readback.Marker) bool { return m.Color == p.ColorOf(label) })
		if i < 0 {
			t.Fatalf("the curve %q has no head", label)
		}
		heights = append(heights, p.Markers[i].Y)
	}
	return heights
}

func TestSixCloseCurvesPart(t *testing.T) {
	names, learners := []string{"one", "two", "three", "four", "five", "six"}, []learn.Learner{}
	for i := range names {
		learners = append(learners, learn.Linear{Rate: 0.05 + 0.004*float64(i), Steps: 100})
	}
	scene, runs := named(frames.Options{Panels: []frames.View{frames.LossPanel}}, set("valley"), names, learners...)
	p := lastPicture(t, scene)
	heights := ends(t, p, names)
	for i := 1; i < len(heights); i++ {
		if heights[i]-heights[i-1] < 5 {
			t.Errorf("the curves %s and %s end %.1f pixels apart", names[i-1], names[i], heights[i]-heights[i-1])
		}
	}
	// On the stretched scale, each end still lies between the right ticks.
	ticks := 0
	for _, tick := range p.Texts {
		value, err := strconv.ParseFloat(tick.Text, 64)
		if err != nil || tick.Right > 100 {
			continue
		}
		ticks++
		for i, r := range runs {
			loss := r.History.Evaluate(r.History.Weights(100), r.History.Data).Loss
			if above := tick.Middle().Y - heights[i]; math.Abs(above) > slack && (above > 0) != (loss > value) {
				t.Errorf("a loss of %.4g ends on the wrong side of the tick %s", loss, tick.Text)
			}
		}
	}
	if ticks < 3 {
		t.Errorf("the loss has %d ticks", ticks)
	}
}

func TestDivergingRunLeavesTheOthersTheirScale(t *testing.T) {
	scene, runs := named(frames.Options{Panels: []frames.View{frames.LossPanel}}, set("valley"), []string{"slow", "wild"},
		learn.Linear{Rate: 0.01, Steps: 60}, learn.Linear{Rate: 0.2, Steps: 60})
	p, h := lastPicture(t, scene), runs[0].History
	losses := overSteps(60, func(step int) float64 { return h.Evaluate(h.Weights(step), h.Data).Loss })
	wantCurve(t, p, "the loss", "slow", losses)
	if y := p.Curves()[len(p.Curves())-1].Y; y.Place(losses[60].Y)-y.Place(losses[0].Y) < 200 {
		t.Error("the run that converges is flattened")
	}
}

func TestMarksThatCannotBeDrawnAreRefused(t *testing.T) {
	noisy := trained(set("noisy"), learn.Perceptron{Steps: 5})
	for _, c := range []struct {
		option string
		frames.Options
	}{
		{"show", frames.Options{Show: []frames.Element{"margin"}}},
		{"show", frames.Options{Show: []frames.Element{"truth"}}},
		{"truth", frames.Options{Truth: must(formula.Parse("x^2"))}},
		{"overlay", frames.Options{Overlay: true}},
	} {
		_, err := frames.Animate(t.Context(), noisy, c.Options)
		if refusal, ok := errors.AsType[*frames.OptionError](err); !ok || refusal.Option != c.option {
			t.Errorf("%+v: got %v, want a refusal of %s", c.Options, err, c.option)
		}
	}
}
