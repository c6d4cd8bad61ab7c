package frames

import (
	"context"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/testenv"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
	"github.com/plaanim/plaanim/learn/demo"
)

// liHang is example 2.1 of Li Hang's Statistical Learning Methods.
func liHang() *learn.Data { return table([]float64{3, 3, 1}, []float64{4, 3, 1}, []float64{1, 1, 0}) }

// divides reports whether the boundary of some weights passes through a rectangle.
func divides(m learn.Model, w []float64, x, y Range) bool {
	score := scorer(m, w)
	first := m.Decide(score([]float64{x.Min, y.Min}))
	for _, corner := range [][]float64{{x.Max, y.Min}, {x.Min, y.Max}, {x.Max, y.Max}} {
		if m.Decide(score(corner)) != first {
			return true
		}
	}
	return false
}

// checkLineInView counts the steps whose boundary passes within half their range of the rows.
func checkLineInView(t *testing.T, name string, d *learn.Data) {
	t.Helper()
	x, y := chart.EmptyRange(), chart.EmptyRange()
	for row := range d.Len() {
		x.Add(d.Row(row)[0])
		y.Add(d.Row(row)[1])
	}
	for i, l := range []learn.Learner{
		learn.Perceptron{}, learn.Pocket{}, learn.Logistic{}, learn.Logistic{Solver: learn.SolverSGD, Rate: 0.1, Steps: 1000},
	} {
		h := trained(d, l)
		// The axes do not depend on the frames, and planning the default ones takes longest.
		scene := must(Animate(context.Background(), h, Options{Frames: 30 * min(i, 1)}))
		viewX, viewY := scene.Limits()
		var frames []int
		for frame := range scene.Len() {
			frames = append(frames, scene.Step(frame))
		}
		for of, steps := range map[string][]int{"steps": spread(h.Steps()+1, 2000), "frames": frames} {
			near, seen := 0, 0
			for _, step := range steps {
				if w := h.Weights(step); divides(h.Model, w, x.Padded(0.5), y.Padded(0.5)) {
					near, seen = near+1, seen+btoi(divides(h.Model, w, viewX, viewY))
				}
			}
			t.Logf("%s, %s: in view for %d of %d %s", name, h.Name, seen, near, of)
			if 10*seen < 9*near {
				t.Errorf("%s, %s: the boundary is in view for only %d of %d %s", name, h.Name, seen, near, of)
			}
		}
		// The padding and equal scales add to one axis or the other, so the tighter one is judged.
		if growth := min(viewX.Span()/x.Span(), viewY.Span()/y.Span()); growth > 2.3 {
			t.Errorf("%s, %s: the axes are %.1f times the rows' range", name, h.Name, growth)
		}
	}
}

func TestTheLineIsInViewForNineStepsInTen(t *testing.T) {
	t.Parallel()
	checkLineInView(t, "Li Hang", liHang())
	for _, info := range demo.List() {
		if d, err := demo.Make(info.Name, demo.Options{Seed: 1}); err == nil && d.Classes != nil && len(d.Features) == 2 {
			checkLineInView(t, info.Name, d)
		}
	}
}

func TestTheLineIsInViewOnRealFiles(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"ex2data1.txt", "ex2data2.txt", "testSet.txt", "Social_Network_Ads.csv", "watermelon3a_utf8.csv"} {
		checkLineInView(t, name, must(datafile.ReadFile(context.Background(), testenv.Shared(t, "data/"+name), datafile.Options{})).Data)
	}
}

func TestEveryBoundaryOfThreePointsIsWellInView(t *testing.T) {
	h := trained(liHang(), learn.Perceptron{})
	x, y := must(Animate(context.Background(), h, Options{})).Limits()
	for step := range h.Steps() + 1 {
		if w := h.Weights(step); w[1] != 0 && !divides(h.Model, w, x.Padded(-0.1), y.Padded(-0.1)) {
			t.Errorf("the boundary of step %d, %v, is not well within %v × %v", step, w, x, y)
		}
	}
	if stillX, stillY := must(Animate(context.Background(), h, Options{At: []int{3}})).Limits(); math.Abs(stillX.Span()/x.Span()-1) > 0.1 || math.Abs(stillY.Span()/y.Span()-1) > 0.1 {
		t.Errorf("one step alone has the axes %v × %v, and the animation %v × %v", stillX, stillY, x, y)
	}
	if x, _ := must(Animate(context.Background(), h, Options{Theme: Classic()})).Limits(); x.Min < 0.8 {
		t.Errorf("the classic theme's axis starts at %v, far from the rows", x.Min)
	}
}

func TestAspect(t *testing.T) {
	square, flat := table([]float64{0, 0, 0}, []float64{3, 2, 1}), table([]float64{0, 0, 0}, []float64{9, 2, 1})
	for _, c := range []struct {
		d      *learn.Data
		aspect Aspect
		equal  bool
	}{{square, AspectAuto, true}, {square, AspectFree, false}, {flat, AspectAuto, false}, {flat, AspectEqual, true}} {
		for _, size := range []image.Point{{600, 600}, {1600, 500}, {400, 900}} {
			p := probed(replayed(c.d, -2, 1, 1), Options{Aspect: c.aspect, Width: size.X, Height: size.Y})
			p.frame(0)
			v := p.seen.Load()
			unit := v.At(1, 1).Sub(v.At(0, 0))
			if equal := math.Abs(float64(unit.X/unit.Y)-1) < 0.005; equal != c.equal {
				t.Errorf("aspect %d on %v at %v: a unit is %.1f across and %.1f up", c.aspect, c.d.X, size, unit.X, unit.Y)
			}
			if c.d == square && max(v.X.Span(), v.Y.Span()) > 2.3*3 {
				t.Errorf("at %v the rows are lost in %v × %v", size, v.X, v.Y)
			}
		}
	}
}

func TestOrigin(t *testing.T) {
	near, far := table([]float64{4, 6, 0}, []float64{6, 4, 1}), table([]float64{400, 402, 0}, []float64{402, 400, 1})
	for _, c := range []struct {
		d       *learn.Data
		noBias  bool
		options Options
		want    bool
	}{
		{near, true, Options{}, true},
		{near, false, Options{Explain: true}, true},
		{near, false, Options{}, false},
		{near, true, Options{Hide: []Element{"origin"}}, false},
		{far, true, Options{}, false},
		{far, false, Options{Show: []Element{"origin"}}, true},
	} {
		h := must(learn.Train(context.Background(), c.d, learn.Perceptron{Steps: 5}, learn.Options{NoBias: c.noBias}))
		x, y := must(Animate(context.Background(), h, c.options)).Limits()
		if got := x.Min < 0 && y.Min < 0; got != c.want {
			t.Errorf("rows %v, no bias %v, %+v: the axes are %v × %v", c.d.X, c.noBias, c.options, x, y)
		}
	}
}

func TestThePointerIsOnTheSideOfTheBoundary(t *testing.T) {
	d := table([]float64{-0.1, -0.1, 0}, []float64{0.1, 0.1, 1})
	for _, way := range [][2]float64{{1, 0}, {0, -1}, {-1, 1}, {2, 1}} {
		for _, distance := range []float64{4, 1e4} {
			p := probed(replayed(d, -distance, way[0], way[1]), Options{XLim: Range{Min: -1, Max: 1}, YLim: Range{Min: -1, Max: 1}})
			img := p.frame(0)
			ink := pixelsOf(img, p.area().Inset(2), Light().Ink)
			if len(ink) < 30 || slices.ContainsFunc(ink, func(at image.Point) bool {
				x := p.values(at)
				return math.Hypot(x[0], x[1]) < 0.75 || (x[0]*way[0]+x[1]*way[1])/math.Hypot(x[0], x[1])/math.Hypot(way[0], way[1]) < 0.99
			}) {
				t.Errorf("a boundary %v away towards %v has its pointer at %v", distance, way, ink[:min(len(ink), 3)])
			}
		}
	}
}
