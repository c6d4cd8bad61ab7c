package frames

import (
	"context"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

func trainedWith(d *learn.Data, l learn.Learner, o learn.Options) *learn.History {
	return must(learn.Train(context.Background(), d, l, o))
}

// boardOf is the working of an update, once it is made.
func boardOf(h *learn.History, step int) string {
	scene := must(Animate(context.Background(), h, Options{Explain: true, At: []int{step}}))
	return scene.page.Root.Children[0].Board.Text(scene.timeline.frames[1])
}

func TestArithmeticHasTheRealNumbers(t *testing.T) {
	three := table([]float64{1, 0, 0}, []float64{0, 2, 1}, []float64{-1, -1, 2})
	three.Classes = []string{"a", "b", "c"}
	sgd := func(o learn.Optimizer) *learn.History {
		return trained(liHang(), learn.Logistic{Solver: learn.SolverSGD, Order: learn.Cyclic, Rate: 0.1, Optimizer: o, Steps: 3})
	}
	for _, c := range []struct {
		h    *learn.History
		step int
		want []string
	}{
		{trained(liHang(), learn.Perceptron{}), 2, []string{"Row 3", "(1, 1, 1)", "y = −1", "= 7", "a mistake", "[0; 2; 2] = [1; 3; 3] + [−1; −1; −1]"}},
		{trained(three, learn.Perceptron{}), 2, []string{"class c", "(1, −1, 0)", "taken for a", "[1; −1; −1] = [0; 0; 0] + [1; −1; −1]", "[−2; 1; −1] = [−1; 0; −2] + [−1; 1; 1]"}},
		{sgd(nil), 2, []string{"= 1.1", "0.75", "(−0.25, −0.999, −0.749)", "η = 0.1", "[0.0750; 0.2499; 0.2249] = [0.0500; 0.1500; 0.1500] + [0.0250; 0.0999; 0.0749]"}},
		// v = 0.9·(−0.5, −1.5, −1.5) + g
		{sgd(learn.Momentum{}), 2, []string{"(−0.7, −2.35, −2.1)", "μ = 0.9", "+ [0.070; 0.235; 0.210]"}},
		// Adam's first step is the rate, whatever the gradient.
		{sgd(learn.Adam{}), 1, []string{"(−0.05, −0.15, −0.15)", "(0.00025, 0.00225, 0.00225)", "10⁻⁸", "t = 1", "+ [0.1; 0.1; 0.1]"}},
		// The features' means are 8/3 and 7/3, and their deviations √14/3 and √8/3.
		{trainedWith(liHang(), learn.Perceptron{}, learn.Options{Standardize: true}), 1, []string{"(1, 0.2673, 0.7071)", "standard units"}},
		{trainedWith(liHang(), learn.Perceptron{Steps: 3}, learn.Options{NoBias: true}), 2, []string{"x = (1, 1),", "w₁; w₂ [2; 2] = [3; 3] + [−1; −1]"}},
		// In floating point, 0.1·3 − 0.1 − 0.1 − 0.1 is not 0.
		{trained(liHang(), learn.Perceptron{Rate: 0.1, Order: learn.Restart}), 4, []string{"[−0.2; 0.0; 0.0] = [−0.1; 0.1; 0.1]"}},
	} {
		got := boardOf(c.h, c.step)
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("%q is not in\n%s", want, got)
			}
		}
	}
}

func TestWKeepsOneOriginAndOneScale(t *testing.T) {
	h := trained(set("notes"), learn.Perceptron{})
	for step := 4; step <= h.Steps(); step++ {
		p := probed(h, Options{Explain: true, At: []int{step}})
		v, w := p.seen.Load(), h.Weights(step)
		if across, up := v.X.Span()/float64(v.Size().X), v.Y.Span()/float64(v.Size().Y); math.Abs(across/up-1) > 1e-9 {
			t.Fatalf("a pixel is %v across and %v up", across, up)
		}
		// Other arrows may cover the very tip, so look along the shaft.
		img := p.frame(1)
		for _, share := range []float64{0.3, 0.5, 0.85} {
			if at := p.pixel(share*w[1], share*w[2]); len(pixelsOf(img, image.Rectangle{at, at}.Inset(-2), Light().Accent)) == 0 {
				t.Errorf("step %d: no arrow passes %v of the way from the origin to w = %v", step, share, w)
			}
		}
		if at := p.pixel(1.1*w[1], 1.1*w[2]); len(pixelsOf(img, image.Rectangle{at, at}.Inset(-2), Light().Accent)) > 0 {
			t.Errorf("step %d: the arrow goes beyond w = %v", step, w)
		}
	}
}

func TestOnZScoresWStandsAtTheMeanAndSquareToTheBoundary(t *testing.T) {
	d := table([]float64{20, 1000, 0}, []float64{30, 5000, 1}, []float64{40, 3000, 1}, []float64{26, 1400, 0})
	h := trainedWith(d, learn.Perceptron{}, learn.Options{Standardize: true})
	p := probed(h, Options{Explain: true, At: []int{1}})
	w, mean := h.Weights(1), p.pixel(29, 2600)
	img, v := p.frame(1), p.seen.Load()
	// On the page, the score rises fastest in this direction.
	x, y := w[1]*v.X.Span()/float64(v.Size().X), w[2]*v.Y.Span()/float64(v.Size().Y)
	for _, pixels := range []float64{15, 40, 70} {
		at := mean.Add(image.Pt(int(pixels*x/math.Hypot(x, y)), -int(pixels*y/math.Hypot(x, y))))
		if len(pixelsOf(img, image.Rectangle{at, at}.Inset(-2), Light().Accent)) == 0 {
			t.Errorf("no arrow is %v pixels from the mean, square to the boundary", pixels)
		}
	}
}

func TestOneThingMovesAtATime(t *testing.T) {
	three := trained(set("blobs"), learn.Perceptron{})
	for _, h := range []*learn.History{trained(liHang(), learn.Perceptron{}), three} {
		scene := must(Animate(context.Background(), h, Options{Explain: true, At: []int{2}}))
		run := scene.script.setup.Runs[0]
		flipped := false
		for phase := 0.0; phase < 1; phase += 0.01 {
			at := run.At(scene.timeline.at(0, phase))
			moving := btoi(at.Fraction > 0)
			for _, g := range gestures(at, shownMoves(at.Update)) {
				moving += btoi(g.flip > 0 && g.flip < 1) + btoi(g.slide > 0 && g.slide < 1)
				if flipped = flipped || g.flip > 0; g.flip > 0 != (g.factor < 0) && g.slide > 0 || at.Fraction > 0 && g.slide < 1 {
					t.Fatalf("at %.2f the order is wrong: %+v", phase, g)
				}
			}
			if moving > 1 {
				t.Fatalf("at %.2f, %d things move", phase, moving)
			}
		}
		if !flipped {
			t.Error("x was never turned round")
		}
	}
}

func TestTheLegendLeavesTheMagnifierFree(t *testing.T) {
	h := trained(set("noisy"), learn.Logistic{Solver: learn.SolverSGD, Rate: 0.001, Steps: 400})
	for place := LegendTopLeft; place <= LegendBottomRight; place++ {
		var glass magnifier
		var legend *Viewport
		view := EachRun(func(_ context.Context, s *Setup, r *Track) (*Box, error) {
			p := newDataPlot(s, wholeRun(s, r))
			p.add(onTop, func(v *Viewport) []chart.Layer {
				glass, legend = newMagnifier(p, v), v
				return nil
			})
			s.AddToLegend(p.legend...)
			return &Box{Axes: customized(s, r, p.axes)}, nil
		})
		must(Animate(context.Background(), h, Options{Explain: true, At: []int{400}, Legend: place, Panels: []View{view}}))
		if len(glass.windows) == 0 || legend.Legend.Size().X == 0 {
			t.Fatalf("legend %d: %d windows, and a legend of %v", place, len(glass.windows), legend.Legend)
		}
		for _, window := range glass.windows {
			if chart.Overlap(window, legend.Legend) {
				t.Errorf("the legend at %v covers the window at %v", legend.Legend, window)
			}
		}
	}
}
