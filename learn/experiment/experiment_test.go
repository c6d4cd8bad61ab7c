package experiment_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
	"github.com/plaanim/plaanim/learn/experiment"
)

// Five-fold validation chooses the degree of a polynomial.
func ExampleRun() {
	d, err := demo.Make("sine", demo.Options{Seed: 1, Rows: 25})
	if err != nil {
		log.Fatal(err)
	}
	r, err := experiment.Run(context.Background(), experiment.Experiment{
		Sample: experiment.Sample{Data: d},
		Sweep: &experiment.Sweep{Name: "degree", Values: []float64{1, 3, 12}, Set: func(degree float64) (learn.Learner, learn.Options) {
			return learn.Linear{Solver: learn.SolverExact}, learn.Options{Degree: int(degree)}
		}},
		Validation: experiment.Validation{Folds: 5},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the best degree is", r.Points[r.Best].Value)
	// Output: the best degree is 3
}

var exact = learn.Linear{Solver: learn.SolverExact}

func newSet(t testing.TB, name string, o demo.Options) *demo.Set {
	t.Helper()
	set, err := demo.New(name, o)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func sample(t testing.TB, name string, o demo.Options, testRows int) experiment.Sample {
	t.Helper()
	s, err := experiment.Redraw(newSet(t, name, o), 1, testRows)(0)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func run(t testing.TB, e experiment.Experiment) *experiment.Result {
	t.Helper()
	r, err := experiment.Run(t.Context(), e)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance*math.Abs(b) }

func penalties(learner func(l2 float64) learn.Learner, o learn.Options, values ...float64) *experiment.Sweep {
	return &experiment.Sweep{Name: "l2", Values: values, Set: func(l2 float64) (learn.Learner, learn.Options) { return learner(l2), o }}
}

func ridge(l2 float64) learn.Learner { return learn.Linear{Solver: learn.SolverExact, L2: l2} }

func TestEachRunIsThatOfItsSeed(t *testing.T) {
	set := newSet(t, "noisy", demo.Options{})
	pocket := learn.Pocket{Steps: 40}
	r := run(t, experiment.Experiment{Draw: experiment.Redraw(set, 7, 50), Learner: pocket, Options: learn.Options{Seed: 7}, Repeat: 600})
	for _, i := range []int{0, 1, 199, 599} {
		seed := uint64(7 + i)
		d, _ := set.Draw(seed)
		test, _ := set.DrawTest(seed, 50)
		h, err := learn.Train(t.Context(), d, pocket, learn.Options{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		w, got := h.Result(h.Steps()), r.Runs[i].Scores
		if got[experiment.Steps] != float64(h.Steps()) || got[experiment.ErrorRate] != float64(h.Errors(w, d))/100 || got[experiment.TestErrorRate] != float64(h.Errors(w, test))/50 {
			t.Errorf("run %d scores %v", i, got)
		}
		if i < experiment.KeptFits && !slices.Equal(r.Fits[i].Weights, w) {
			t.Errorf("run %d has the weights %v, want %v", i, r.Fits[i].Weights, w)
		}
	}
	if want := []experiment.Measure{experiment.Steps, experiment.ErrorRate, experiment.TestErrorRate}; !slices.Equal(r.RunMeasures(), want) {
		t.Errorf("the measures are %v", r.RunMeasures())
	}
}

func TestResultsDoNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	newton := func(l2 float64) learn.Learner { return learn.Logistic{Solver: learn.SolverNewton, L2: l2} }
	for name, sweep := range map[string]*experiment.Sweep{"sine": penalties(ridge, learn.Options{Degree: 4}, 0.01, 1), "noisy": penalties(newton, learn.Options{}, 1, 0.1, 10)} {
		var texts []string
		for _, cores := range []int{1, 5} {
			runtime.GOMAXPROCS(cores)
			r := run(t, experiment.Experiment{
				Draw: experiment.Redraw(newSet(t, name, demo.Options{Rows: 30}), 1, 20), Repeat: 70, Sweep: sweep, Validation: experiment.Validation{Folds: 4},
			})
			texts = append(texts, fmt.Sprint(experiment.Table([]*experiment.Result{r}), r.Runs, r.Growth))
		}
		if texts[0] != texts[1] {
			t.Errorf("%s differs between 1 core and 5", name)
		}
	}
}

// The numbers are those of example 2.8 of Learning from Data.
func TestBiasAndVarianceOfTwoPointsOfASine(t *testing.T) {
	draw := experiment.Redraw(newSet(t, "sine", demo.Options{Rows: 2, Noise: new(0.0)}), 1, 0)
	for degree, want := range map[int][2]float64{learn.BiasOnly: {0.5, 0.25}, 1: {0.21, 1.69}} {
		r := run(t, experiment.Experiment{Draw: draw, Learner: exact, Options: learn.Options{Degree: degree}, Repeat: 3001})
		if d := r.Decomposition(); !near(d.Bias2, want[0], 0.08) || !near(d.Variance, want[1], 0.08) || d.Runs != 3001 {
			t.Errorf("degree %d: bias² %v and variance %v after %d runs, want %v", degree, d.Bias2, d.Variance, d.Runs, want)
		}
		if first := r.Growth[0]; first.Runs != 1 || first.Variance != 0 || r.Growth[100].Runs != 110 {
			t.Errorf("the growth starts with %+v", first)
		}
	}
}

func TestFoldsKeepEachClassShare(t *testing.T) {
	s := sample(t, "middle", demo.Options{}, 0) // 45, 15 and 45 rows
	for _, v := range []experiment.Validation{{Folds: 5, Seed: 3}, {Holdout: 0.2}, {Holdout: 21}} {
		r := run(t, experiment.Experiment{Sample: s, Learner: learn.Perceptron{Steps: 1}, Validation: v})
		var all []int32
		for _, split := range r.Splits {
			var classes [3]int
			for _, row := range split.Held {
				classes[s.Data.Class(int(row))]++
			}
			if all = append(all, split.Held...); classes != [3]int{9, 3, 9} {
				t.Errorf("%+v holds out %v of the classes", v, classes)
			}
		}
		if slices.Sort(all); len(slices.Compact(all)) != 21*max(v.Folds, 1) {
			t.Errorf("%+v holds out a row twice", v)
		}
	}
}

func TestInOrderCutsTheRowsAsTheyStand(t *testing.T) {
	s := sample(t, "sine", demo.Options{Rows: 8}, 0)
	for want, v := range map[string]experiment.Validation{"[0 1 2][3 4 5][6 7]": {Folds: 3, InOrder: true}, "[6 7]": {Holdout: 0.25, InOrder: true}} {
		got := ""
		for _, split := range run(t, experiment.Experiment{Sample: s, Learner: exact, Validation: v}).Splits {
			got += fmt.Sprint(split.Held)
		}
		if got != want {
			t.Errorf("%+v holds out %s, want %s", v, got, want)
		}
	}
}

func TestHeldOutRowsChangeNoFitAndTestRowsNoChoice(t *testing.T) {
	s := sample(t, "sine", demo.Options{Rows: 30}, 30)
	e := experiment.Experiment{
		Sample: s, Sweep: penalties(ridge, learn.Options{Degree: 5, Standardize: true}, 0.001, 1, 1000), Validation: experiment.Validation{Holdout: 10, InOrder: true},
	}
	before := run(t, e)
	clear(s.Test.Y) // which suits the largest penalty
	if after := run(t, e); after.Best != before.Best || after.Best == 2 {
		t.Errorf("the best went from %d to %d", before.Best, after.Best)
	}
	s.Data.X[29], s.Data.Y[29] = 50, 50
	for i, p := range run(t, e).Points {
		if was := before.Points[i]; !slices.Equal(p.Fit.Weights, was.Fit.Weights) || p.Mean[experiment.ValidationLoss] <= was.Mean[experiment.ValidationLoss] {
			t.Errorf("at %v a held-out row changed the weights from %v to %v, or left the validation alone", p.Value, was.Fit.Weights, p.Fit.Weights)
		}
	}
	e.Validation = experiment.Validation{}
	if r := run(t, e); r.Best != -1 || r.Chosen() != 2 {
		t.Errorf("without validation the best is %d", r.Best)
	}
}

func TestLossesHaveNoPenalty(t *testing.T) {
	d := &learn.Data{Features: []string{"x"}, X: []float64{-1, 1}, Y: []float64{-1, 1}}
	// The slope is 2/(2 + λ) = ½, so each row is off by ½.
	r := run(t, experiment.Experiment{Sample: experiment.Sample{Data: d}, Sweep: penalties(ridge, learn.Options{}, 2)})
	if loss := r.Points[0].Mean[experiment.Loss]; !near(loss, 0.125, 1e-12) {
		t.Errorf("the loss is %v", loss)
	}
}

func TestTiesGoToTheSimplerModel(t *testing.T) {
	for name, want := range map[string]float64{"l1": 9, "l2": 9, "degree": 1} {
		sweep := penalties(func(float64) learn.Learner { return exact }, learn.Options{}, 3, 9, 1, 5)
		sweep.Name = name
		r := run(t, experiment.Experiment{Sample: sample(t, "line", demo.Options{}, 0), Sweep: sweep, Validation: experiment.Validation{Folds: 3}})
		if got := r.Points[r.Best].Value; got != want {
			t.Errorf("%s: the best is %v", name, got)
		}
	}
}

func TestDivergedRunsAreCountedAndLeftOut(t *testing.T) {
	// On these rows descent is stable only where the rate is under 2/x².
	draw := func(run int) (experiment.Sample, error) {
		x := []float64{1, 1, 100}[run%3]
		return experiment.Sample{Data: &learn.Data{Features: []string{"x"}, X: []float64{-x, x, -x, x}, Y: []float64{0, 3, 1, 4}}}, nil
	}
	rates := &experiment.Sweep{Name: "rate", Values: []float64{1e-5, 0.5, 9}, Set: func(rate float64) (learn.Learner, learn.Options) {
		return learn.Linear{Rate: rate, Steps: 400}, learn.Options{}
	}}
	r := run(t, experiment.Experiment{Draw: draw, Learner: learn.Linear{Rate: 0.5, Steps: 400}, Repeat: 6})
	if loss, _ := r.Stats(experiment.Loss); r.Count(learn.Diverged) != 2 || !near(loss.Max, 0.125, 1e-9) || r.Runs[2].Scores.Has(experiment.Steps) {
		t.Errorf("%d runs diverged, and the loss is %+v", r.Count(learn.Diverged), loss)
	}
	if r = run(t, experiment.Experiment{Draw: draw, Learner: learn.Linear{Rate: 0.5, Steps: 9}, Repeat: 6}); r.Count(learn.Diverged) != 2 {
		t.Errorf("of runs that ended before they overflowed, %d diverged", r.Count(learn.Diverged))
	}
	r = run(t, experiment.Experiment{Draw: draw, Sweep: rates, Repeat: 6, Validation: experiment.Validation{Folds: 2, InOrder: true}})
	if p := r.Points; r.Best != 0 || p[1].Diverged != 4 || !near(p[1].Mean[experiment.ValidationLoss], 0.5, 1e-9) || p[2].Diverged != 12 || p[2].Mean.Has(experiment.Loss) {
		t.Errorf("the best is %d of %+v", r.Best, p)
	}
}

func TestLearningCurveTakesTheFirstRows(t *testing.T) {
	s := sample(t, "sine", demo.Options{Rows: 20}, 0)
	e := experiment.Experiment{Sample: s, Learner: exact, Sweep: &experiment.Sweep{Name: experiment.Rows, Values: []float64{3, 15}}}
	e.Validation = experiment.Validation{Holdout: 5, InOrder: true}
	if p := run(t, e).Points[0]; !slices.Equal(p.Used, []int32{0, 1, 2}) {
		t.Errorf("it trained on the rows %v", p.Used)
	}
	e.Validation.InOrder = false
	r := run(t, e)
	if all := slices.Concat(r.Points[1].Used, r.Splits[0].Held); len(slices.Compact(slices.Sorted(slices.Values(all)))) != 20 {
		t.Errorf("training and held-out rows overlap: %v", all)
	}
}

func TestRefusals(t *testing.T) {
	s := sample(t, "notes", demo.Options{}, 0)
	rows := func(values ...float64) *experiment.Sweep {
		return &experiment.Sweep{Name: experiment.Rows, Values: values}
	}
	for i, c := range []struct {
		option string
		e      experiment.Experiment
	}{
		{"repeat", experiment.Experiment{Repeat: experiment.MaxRepeats + 1}},
		{"folds", experiment.Experiment{Validation: experiment.Validation{Folds: 21}}},
		{"holdout", experiment.Experiment{Validation: experiment.Validation{Holdout: 20}}},
		{"holdout", experiment.Experiment{Validation: experiment.Validation{Holdout: 0.99}}},
		{"holdout", experiment.Experiment{Validation: experiment.Validation{Holdout: 2.5}}},
		{"sweep", experiment.Experiment{Sweep: rows(5, 5)}},
		{"sweep", experiment.Experiment{Sweep: rows(0)}},
		{"sweep", experiment.Experiment{Sweep: rows(14), Validation: experiment.Validation{Folds: 3}}},
	} {
		c.e.Sample, c.e.Learner = s, learn.Pocket{}
		_, err := experiment.Run(t.Context(), c.e)
		if refusal, ok := errors.AsType[*learn.OptionError](err); !ok || refusal.Option != c.option {
			t.Errorf("case %d: %v", i, err)
		}
	}
	fixed, random := experiment.Experiment{Sample: s, Learner: learn.Perceptron{}, Repeat: 3}, experiment.Experiment{Sample: s, Learner: learn.Pocket{}, Repeat: 3}
	if _, err := experiment.Run(t.Context(), fixed); !errors.Is(err, experiment.ErrNothingRandom) {
		t.Errorf("a repeat of the same run: %v", err)
	}
	if _, err := experiment.Compare(t.Context(), fixed, random); err != nil {
		t.Errorf("a fixed run beside a random one: %v", err)
	}
}

func TestProgressEndsAtItsTotalAndCancellingStops(t *testing.T) {
	var done, total int
	e := experiment.Experiment{
		Sample: sample(t, "line", demo.Options{}, 0), Repeat: 3, Sweep: penalties(ridge, learn.Options{}, 1, 2), Validation: experiment.Validation{Folds: 4},
		Progress: func(d, n int) { done, total = d, n },
	}
	if run(t, e); done != total || total != 3*2*4+2+3*5 {
		t.Errorf("progress ended at %d of %d", done, total)
	}
	ctx, cancel := context.WithCancel(t.Context())
	e.Repeat, e.Progress = experiment.MaxRepeats, func(int, int) { cancel() }
	if _, err := experiment.Run(ctx, e); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

// plain hides a learner's type, and so any short cut for it.
type plain struct{ learn.Learner }

// large returns correlated rows, far from 0, that are enough for short cuts to be taken.
func large(rows int, noise float64, classes bool) *learn.Data {
	random := rand.New(rand.NewPCG(uint64(rows), 1))
	d := &learn.Data{Features: []string{"a", "b", "c", "d", "e", "f", "g", "h"}}
	for range rows {
		y, x := noise*random.NormFloat64(), 0.0
		for j := range d.Features {
			x = x/2 + random.NormFloat64()
			d.X, y = append(d.X, float64(j+1)*(x+2)), y+x*float64(j%3-1)
		}
		if d.Y = append(d.Y, y+100); classes {
			d.Classes, d.Y[d.Len()-1] = []string{"no", "yes"}, max(math.Copysign(1, y), 0)
		}
	}
	return d
}

func TestSharedWorkLeavesTheAnswers(t *testing.T) {
	newton := func(l2 float64) learn.Learner { return learn.Logistic{Solver: learn.SolverNewton, L2: l2} }
	degrees := &experiment.Sweep{Name: "degree", Values: []float64{0, 1, 2}, Set: func(degree float64) (learn.Learner, learn.Options) {
		return ridge(1), learn.Options{Degree: learn.DegreeOf(int(degree)), Standardize: true}
	}}
	for i, c := range []struct {
		noise   float64
		classes bool
		sweep   *experiment.Sweep
		v       experiment.Validation
	}{
		{1, false, penalties(ridge, learn.Options{}, 0, 1e5), experiment.Validation{Folds: 5}},
		{1e-7, false, penalties(ridge, learn.Options{}, 0, 1e5), experiment.Validation{Folds: 5}},
		{1, false, degrees, experiment.Validation{Holdout: 0.2}},
		{2, true, penalties(newton, learn.Options{}, 1e-3, 1, 1e4), experiment.Validation{Folds: 2}},
	} {
		e := experiment.Experiment{Sample: experiment.Sample{Data: large(9000, c.noise, c.classes), Test: large(99, c.noise, c.classes)}, Sweep: c.sweep, Validation: c.v}
		quick := run(t, e)
		e.Sweep = &experiment.Sweep{Name: c.sweep.Name, Values: c.sweep.Values, Set: func(v float64) (learn.Learner, learn.Options) {
			l, o := c.sweep.Set(v)
			return plain{l}, o
		}}
		slow, shared := run(t, e), false
		for at, want := range slow.Points {
			got := quick.Points[at]
			shared = shared || !slices.Equal(got.Fit.Weights, want.Fit.Weights)
			for _, m := range slow.PointMeasures()[1:] {
				if !near(got.Mean[m], want.Mean[m], 1e-7) {
					t.Errorf("case %d at %v: %v is %v, want %v", i, want.Value, m, got.Mean[m], want.Mean[m])
				}
			}
			if !floats.EqualApprox(got.Fit.Weights, want.Fit.Weights, 1e-6) || !floats.EqualApprox(got.Fit.Standardized, want.Fit.Standardized, 1e-6) {
				t.Errorf("case %d at %v: the fit is %v, want %v", i, want.Value, got.Fit, want.Fit)
			}
		}
		if last := slow.History.Steps(); !shared || quick.Best != slow.Best || !slices.Equal(quick.History.Weights(last), slow.History.Weights(last)) {
			t.Errorf("case %d: work shared: %v; the best is %d, want %d, with the same weights", i, shared, quick.Best, slow.Best)
		}
	}
}
