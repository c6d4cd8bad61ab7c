package frames

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// clouds makes overlapping classes in five features of very different scales.
func clouds(classes, rows int) *learn.Data {
	random, d := rand.New(rand.NewPCG(3, 4)), &learn.Data{Features: []string{"a", "b", "c", "d", "e"}}
	for class := range classes {
		d.Classes = append(d.Classes, "k"+strconv.Itoa(class))
	}
	for row := range rows {
		for j, scale := range []float64{1, 0.01, 300, 2, 0.1} {
			d.X = append(d.X, scale*(random.NormFloat64()+2.2*float64(btoi(j == row%classes))))
		}
		d.Y = append(d.Y, float64(row%classes))
	}
	return d
}

// inspected is the data panel of a run, with what it takes to find its rows in a frame.
type inspected struct {
	*Scene
	plot *dataPlot
	view *Viewport
}

func inspect(h *learn.History, o Options) *inspected {
	p := &inspected{}
	o.Panels = []View{EachRun(func(_ context.Context, s *Setup, r *Track) (*Box, error) {
		p.plot = newDataPlot(s, wholeRun(s, r))
		p.plot.add(onTop, func(v *Viewport) []chart.Layer { p.view = v; return nil })
		return &Box{Axes: p.plot.axes}, nil
	})}
	p.Scene = must(Animate(context.Background(), h, o))
	return p
}

func (p *inspected) place(frame, row int) vg.Point {
	return p.plot.locate(p.view, p.plot.run.At(p.plot.Frames[frame]))(p.plot.data, row)
}

func (p *inspected) pixel(at vg.Point) image.Point {
	return image.Pt(int(at.X), int(float64(p.Bounds().Dy())-float64(at.Y)))
}

func TestALeadIsPositiveJustForThePredictedClass(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := learn.Model{Rule: rapid.SampledFrom([]learn.Rule{learn.Sign, learn.Highest, learn.Hard, learn.Vote}).Draw(t, "rule"), Classes: 2}
		if m.Rule != learn.Sign {
			m.Classes = rapid.IntRange(2, 5).Draw(t, "classes")
		}
		scores := rapid.SliceOfN(rapid.Float64Range(-9, 9), m.Rows(), m.Rows()).Draw(t, "scores")
		for class := range m.Classes {
			if by := lead(m, scores, class); by != 0 && by > 0 != (m.Decide(scores).Class == class) {
				t.Fatalf("class %d leads by %v, and the prediction is %v", class, by, m.Decide(scores))
			}
		}
	})
}

// Each row's marker is where the plot says, and the ground there is tinted as the model predicts.
func TestRowsOfManyFeaturesStandOnTheirPrediction(t *testing.T) {
	logistic := learn.Logistic{Steps: 40}
	for name, h := range map[string]*learn.History{
		"two classes":     trained(clouds(2, 60), logistic),
		"a perceptron":    trained(clouds(2, 60), learn.Perceptron{Steps: 30}),
		"two as pairs":    trained(clouds(2, 60), learn.OneVsOne{Base: logistic}),
		"two, one-vs-all": trained(clouds(2, 60), learn.OneVsAll{Base: logistic}),
		"three":           trained(clouds(3, 60), logistic),
		"three, soft":     trained(clouds(3, 60), learn.OneVsAll{Base: logistic}),
		"three, hard":     trained(clouds(3, 60), learn.OneVsAll{Base: logistic, Hard: true}),
		"three as pairs":  trained(clouds(3, 60), learn.OneVsOne{Base: logistic}),
		"five":            trained(clouds(5, 60), logistic),
	} {
		p := inspect(h, Options{At: []int{0, LastStep}, Hide: []Element{"mistakes"}})
		// At step 0 the rows are all on the borders, and the ground is bare.
		bare, last := must(p.Image(0)), must(p.Image(1))
		tints, score := tintsOf(p.page.Style, h.Model.Classes), scorer(h.Model, h.Result(h.Steps()))
		lanes, marked, checked := p.plot.axes.Y.Names != nil && p.plot.axes.X.Names == nil, 0, 0
		for row := range h.Data.Len() {
			at, want := p.pixel(p.place(1, row)), h.Model.Decide(score(h.Data.Row(row))).Class
			marked += btoi(colorAt(last, at) == Light().Colors[h.Data.Class(row)])
			got, tinted := tints[colorAt(bare, at)]
			if lanes && want != h.Data.Class(row) {
				want = -1
			}
			if colorAt(bare, at) == Light().Paper {
				got, tinted = -1, true
			}
			if checked += btoi(tinted); tinted && got != want {
				t.Errorf("%s: row %d stands on the tint of %d, want %d", name, row, got, want)
			}
		}
		if n := h.Data.Len(); marked < n*3/4 || checked < n*3/4 {
			t.Errorf("%s: of %d rows, %d have their marker in place and %d could be checked", name, n, marked, checked)
		}
	}
}

func TestTwoClassesPartAsTheyAreLearned(t *testing.T) {
	h := trained(clouds(2, 200), learn.Logistic{Steps: 200})
	p, before := inspect(h, Options{At: []int{0, 1, 4, 16, LastStep}}), -1.0
	for frame := range p.Len() {
		gap := 0.0 // between the classes' means, as a share of the panel
		for row, y := range h.Data.Y {
			gap += (2*y - 1) * float64(p.place(frame, row).Y/p.view.Size().Y) / 100
		}
		if gap <= before || frame == p.Len()-1 && gap < 0.3 {
			t.Errorf("at step %d the classes are %.2f of the panel apart, after %.2f", p.Step(frame), gap, before)
		}
		before = gap
	}
}

func TestAWidePocketShowsItsCurrentWeightsBesideTheKeptOnes(t *testing.T) {
	h := trained(clouds(2, 60), learn.Pocket{Steps: 200})
	step := h.Steps()
	for step > 0 && h.Errors(h.Weights(step), h.Data) == h.Errors(h.Result(step-1), h.Data) || h.Errors(h.Result(step), h.Data) != h.Errors(h.Result(step-1), h.Data) {
		step--
	}
	// The step changes the current weights alone, so of the two halves only the left may move.
	scene := must(Animate(context.Background(), h, Options{At: []int{step - 1, step}, NoTitle: true, Legend: LegendNone}))
	first, second := must(scene.Image(0)), must(scene.Image(1))
	var changed [2]int
	for i := range first.Pix {
		changed[2*(i%first.Stride)/first.Stride] += btoi(first.Pix[i] != second.Pix[i])
	}
	if right := pixelsOf(second, image.Rect(first.Stride/2, 0, first.Stride, first.Rect.Dy()), Light().Colors[1]); changed[0] < 500 || changed[1] > 0 || len(right) < 100 {
		t.Errorf("%v pixels changed on the left and the right, and the right has %d of a class's colour", changed, len(right))
	}
}

func TestTheScorePlaneIsTheSumOfThePulls(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scores := rapid.SliceOfN(rapid.Float64Range(-9, 9), 3, 3).Draw(t, "scores")
		var want vg.Point
		for class, score := range scores {
			want = want.Add(pull(class).Scale(vg.Length(score)))
		}
		if x, y := inScorePlane(scores, 0); math.Hypot(x-float64(want.X), y-float64(want.Y)) > 1e-9 {
			t.Fatalf("got (%v, %v), want %v", x, y, want)
		}
	})
}
