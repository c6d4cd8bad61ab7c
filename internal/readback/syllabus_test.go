package readback_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/internal/readback"
	"github.com/plaanim/plaanim/learn"
)

// threePoints is the example of Li Hang's chapters 2 and 7.
func threePoints() *learn.Data {
	return &learn.Data{Features: []string{"a", "b"}, X: []float64{3, 3, 4, 3, 1, 1}, Y: []float64{1, 1, 0}, Classes: []string{"-1", "1"}}
}

// markersAt counts the markers at a pair of values.
func markersAt(p *readback.Picture, a readback.Axes, x, y float64) (count int) {
	at := a.Place(readback.Point{X: x, Y: y})
	for _, m := range p.Markers {
		if math.Hypot(m.X-at.X, m.Y-at.Y) <= slack {
			count++
		}
	}
	return count
}

func TestTheStreetPassesThroughTheRingedSupportVectors(t *testing.T) {
	p := lastPicture(t, animated(trained(threePoints(), learn.SVM{Cost: math.Inf(1)}), frames.Options{}))
	curves := p.Curves()
	for _, bias := range []float64{-3, -2, -1} {
		if !slices.ContainsFunc(curves, func(c readback.Curve) bool { return onBoundary(c.Line, c.Axes, []float64{bias, 0.5, 0.5}) }) {
			t.Fatalf("no line is where the score is %v", -2-bias)
		}
	}
	a := curves[0].Axes
	if plain := markersAt(p, a, 4, 3); markersAt(p, a, 3, 3) != plain+1 || markersAt(p, a, 1, 1) != plain+1 {
		t.Error("the first and third rows are not the ones with a ring")
	}
	if !strings.Contains(p.Words(), "1.414") {
		t.Errorf("the margin is not given as √2:\n%s", p.Words())
	}
}

func TestSlackReachesFromARowToItsOwnEdge(t *testing.T) {
	h := trained(set("noisy"), learn.SVM{})
	curves, w, slacks := lastPicture(t, animated(h, frames.Options{})).Curves(), h.Weights(h.Steps()), 0
	for row, class := range h.Data.Y {
		x, y := h.Data.Row(row), 2*class-1
		if short := 1 - y*(w[0]+w[1]*x[0]+w[2]*x[1]); short > 0.2 {
			by := y * short / (w[1]*w[1] + w[2]*w[2])
			ends := []readback.Point{{X: x[0], Y: x[1]}, {X: x[0] + by*w[1], Y: x[1] + by*w[2]}}
			if slacks++; !slices.ContainsFunc(curves, func(c readback.Curve) bool { return c.Miss(ends) <= slack }) {
				t.Errorf("row %d has no line for its slack of %.2f", row, short)
			}
		}
	}
	if slacks == 0 {
		t.Error("no row has slack, so nothing was shown")
	}
}

func TestTheDualPanelHasTheMultipliersBesideTheGramMatrix(t *testing.T) {
	p := lastPicture(t, animated(trained(threePoints(), learn.DualPerceptron{}), frames.Options{}, frames.DualPanel))
	lines := map[int][]readback.Text{}
	for _, text := range p.Texts {
		lines[int(text.Baseline)] = append(lines[int(text.Baseline)], text)
	}
	var got []string
	for _, line := range lines {
		slices.SortFunc(line, func(a, b readback.Text) int { return int(a.Left - b.Left) })
		var cells []string
		for _, text := range line {
			cells = append(cells, text.Text)
		}
		got = append(got, strings.Join(cells, " "))
	}
	for _, want := range []string{"1 2 18 21 6", "2 0 21 25 7", "3 5 6 7 2"} {
		if !slices.Contains(got, want) {
			t.Errorf("no line reads %q, among %q", want, got)
		}
	}
}

func TestAPenaltyIsDrawnAsTheShapeThatTheResultLiesOn(t *testing.T) {
	d := &learn.Data{Features: []string{"a", "b"}, X: []float64{1, 0, -1, 0, 0, 1, 0, -1}, Y: []float64{13, 7, 11, 9}}
	// The columns are orthogonal, so least squares is (3, 1). The lasso takes λ/2 off each weight, and ridge with λ = 2 halves them.
	for name, c := range map[string]struct {
		learner learn.Linear
		outline []readback.Point
	}{
		"diamond": {learn.Linear{L1: 3, Rate: 0.5}, []readback.Point{{X: 1.5}, {X: 0.75, Y: 0.75}, {Y: 1.5}, {X: -1.5}, {Y: -1.5}}},
		"circle":  {learn.Linear{L2: 2, Rate: 0.5}, []readback.Point{{X: 1.5, Y: 0.5}, {X: -0.5, Y: 1.5}, {X: -math.Sqrt(2.5)}}},
	} {
		p := lastPicture(t, animated(trained(d, c.learner), frames.Options{}, frames.WeightsPanel))
		wantCurve(t, p, name, "", c.outline)
		end, radius := c.outline[0], math.Hypot(3-c.outline[0].X, 1-c.outline[0].Y)
		wantCurve(t, p, "the contour that touches the "+name, "", []readback.Point{end, {X: 3 - radius, Y: 1}})
		if markersAt(p, p.Curves()[0].Axes, 3, 1) == 0 {
			t.Errorf("%s: least squares is not marked", name)
		}
	}
}

func TestANewPointIsMarkedWithItsPrediction(t *testing.T) {
	d := &learn.Data{Features: []string{"a"}, X: []float64{0, 1, 2}, Y: []float64{1, 3, 5}}
	p := lastPicture(t, animated(trained(d, learn.Linear{Solver: learn.SolverExact}), frames.Options{Predict: [][]float64{{3.125}}}))
	if markersAt(p, p.Curves()[0].Axes, 3.125, 7.25) == 0 || !strings.Contains(p.Words(), "7.25") {
		t.Errorf("(3.125, 7.25) has no mark or no label:\n%s", p.Words())
	}
}

func TestTheCurvesOfTheOtherLosses(t *testing.T) {
	p := lastPicture(t, must(frames.Losses([]frames.Curve{frames.Hinge, frames.Perceptron, frames.Exponential}, false, frames.Options{})))
	wantCurve(t, p, "hinge", "", []readback.Point{{X: -2, Y: 3}, {X: 1}, {X: 2}})
	wantCurve(t, p, "perceptron", "", []readback.Point{{X: -2, Y: 2}, {}, {X: 2}})
	wantCurve(t, p, "exponential", "", []readback.Point{{X: -1, Y: math.E}, {Y: 1}, {X: 1, Y: 1 / math.E}})
}
