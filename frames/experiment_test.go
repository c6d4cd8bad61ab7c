package frames

import (
	"errors"
	"image"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
	"github.com/plaanim/plaanim/learn/experiment"
)

func rates(values ...float64) *experiment.Sweep {
	return &experiment.Sweep{Name: "rate", Values: values, Set: func(rate float64) (learn.Learner, learn.Options) {
		return learn.Linear{Rate: rate, Steps: 50}, learn.Options{}
	}}
}

func TestEveryExperimentDrawsEachImage(t *testing.T) {
	redraw := func(name string) func(int) (experiment.Sample, error) {
		return experiment.Redraw(must(demo.New(name, demo.Options{Rows: 12})), 1, 5)
	}
	on := func(d *learn.Data) experiment.Sample { return experiment.Sample{Data: d} }
	rows, three := &experiment.Sweep{Name: experiment.Rows, Values: []float64{8, 2, 4}}, experiment.Validation{Folds: 3}
	for name, all := range map[string][]experiment.Experiment{
		"pile":      {{Sample: on(set("notes")), Learner: learn.Pocket{}, Repeat: 15}},
		"targets":   {{Draw: redraw("random-line"), Learner: learn.Perceptron{}, Repeat: 2}},
		"band":      {{Draw: redraw("sine"), Learner: learn.Linear{}, Repeat: 14}, {Draw: redraw("sine"), Learner: learn.Linear{Rate: 99}, Repeat: 14}},
		"diverging": {{Sample: on(set("line")), Sweep: rates(1e-4, 1e-2, 1, 100), Validation: three}},
		"diverged":  {{Sample: on(set("line")), Sweep: rates(9, 99)}},
		"curve":     {{Draw: redraw("blobs"), Learner: learn.OneVsOne{Base: learn.Perceptron{Steps: 9}}, Sweep: &experiment.Sweep{Name: experiment.Rows, Values: []float64{6, 9}}, Repeat: 2}},
		"street":    {{Sample: on(set("noisy")), Learner: learn.SVM{}, Validation: experiment.Validation{Holdout: 0.2}}},
		"parity":    {{Sample: on(widened(set("line"))), Learner: learn.Linear{}, Sweep: rows, Validation: three}},
		"folds":     {{Sample: on(widened(set("blobs"))), Learner: learn.Logistic{Steps: 9}, Validation: three}, {Sample: on(widened(set("blobs"))), Learner: learn.Perceptron{Steps: 9}, Validation: three}},
	} {
		e := Experiment{Results: must(experiment.Compare(t.Context(), all...))}
		o := Options{Panels: []View{DataPanel, LossPanel}, Frames: 5, Scale: 0.4, Theme: []Theme{Light(), Dark(), Print()}[len(name)%3]}
		o.Predict = [][]float64{make([]float64, len(e.Results[0].History.Data.Features))}
		if all[0].Sweep != nil {
			o.Panels = append(o.Panels, WeightsPanel)
		}
		s, err := AnimateExperiment(t.Context(), e, o)
		if err != nil {
			t.Fatal(name, err)
		}
		img := image.NewPaletted(s.Bounds(), s.Palette())
		for frame := range s.Len() {
			err = errors.Join(err, s.Paint(frame, img), s.PaintBetween(frame, 0.3, img), s.PaintBetween(frame, 0.8, img))
			if text := s.Caption(frame) + s.Description(); strings.Contains(text, "NaN") || strings.Contains(text, "experiment.") {
				t.Errorf("%s says %q", name, text)
			}
		}
		e.ForSheet, o.Panels, o.Frames = true, nil, 0
		if err = errors.Join(err, must(must(AnimateExperiment(t.Context(), e, o)).Sheet()).WriteSVG(io.Discard, 0)); err != nil {
			t.Error(name, err)
		}
	}
}

func TestExperimentsAndSurfacesMarkNewPoints(t *testing.T) {
	d := set("noisy")
	folds := Experiment{Results: must(experiment.Compare(t.Context(), experiment.Experiment{
		Sample: experiment.Sample{Data: d}, Learner: learn.Logistic{Steps: 9}, Validation: experiment.Validation{Folds: 2},
	}))}
	if _, err := AnimateExperiment(t.Context(), folds, Options{Predict: [][]float64{{1}}}); err == nil {
		t.Error("a point with too few numbers was taken")
	}
	for name, animate := range map[string]func(Options) *Scene{
		"folds": func(o Options) *Scene { return must(AnimateExperiment(t.Context(), folds, o)) },
		"surface": func(o Options) *Scene {
			o.Panels = []View{SurfacePanel}
			return must(Animate(t.Context(), trained(d, learn.Logistic{Steps: 9}), o))
		},
	} {
		ink := func(points ...[]float64) int {
			img := must(animate(Options{Legend: LegendNone, Predict: points}).Last().Image(0))
			return len(pixelsOf(img, img.Bounds(), Light().Ink))
		}
		if more := ink([]float64{2, 2.5}) - ink(); more < 50 {
			t.Errorf("%s: a star and its answer add %d pixels of ink", name, more)
		}
	}
}

func TestSweepEndsOnAValueThatDidNotDiverge(t *testing.T) {
	r := must(experiment.Run(t.Context(), experiment.Experiment{Sample: experiment.Sample{Data: set("line")}, Sweep: rates(0.001, 0.01, 1)}))
	s := must(AnimateExperiment(t.Context(), Experiment{Results: []*experiment.Result{r}}, Options{Title: "{value} {loss:.1f}"}))
	if before, last := s.Caption(2), s.Caption(3); s.Len() != 4 || !strings.Contains(before, "diverged") || !strings.HasPrefix(last, "η = 0.01\n") {
		t.Errorf("%d frames end with %q and %q", s.Len(), before, last)
	}
	if !strings.HasPrefix(s.Description(), "0.01 0.") {
		t.Errorf("the title is in %q", s.Description())
	}
}

func TestBinsHoldEquallyManyWholeNumbers(t *testing.T) {
	var values []float64
	for v := range 1000 {
		values = append(values, float64(7+v%100))
	}
	slices.Sort(values)
	b := newBins(values, 1, len(values))
	if b.width != math.Trunc(b.width) || b.start != 6.5 || b.beyond != 0 || b.index(106) != b.count-1 {
		t.Errorf("the bins are %+v", b)
	}
	if b = newBins(append(values, 1e9), 1, len(values)); b.beyond != 1 || b.edge(b.count) > 200 {
		t.Errorf("with one far run the bins are %+v", b)
	}
}
