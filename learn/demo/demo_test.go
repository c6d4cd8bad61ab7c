package demo_test

import (
	"errors"
	"fmt"
	"log"
	"math"
	"slices"
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
	"github.com/plaanim/plaanim/learn/formula"
)

func ExampleMake() {
	d, err := demo.Make("blobs", demo.Options{Seed: 1, Classes: 3})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Len(), "rows of", d.Features, "in", d.Classes)
	// Output: 90 rows of [x1 x2] in [A B C]
}

func train(t *testing.T, name string, shape demo.Options, l learn.Learner, o learn.Options) *learn.History {
	t.Helper()
	d, err := demo.Make(name, shape)
	if err != nil {
		t.Fatal(err)
	}
	h, err := learn.Train(t.Context(), d, l, o)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestListedOptionsChangeASetAndOthersAreRefused(t *testing.T) {
	for _, info := range demo.List() {
		if info.Name == "formula" {
			continue
		}
		plain, err := demo.Make(info.Name, demo.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for option, o := range map[string]demo.Options{
			"seed": {Seed: 2}, "rows": {Rows: 5}, "noise": {Noise: new(0.0)}, "classes": {Classes: 30}, "margin": {Margin: 3},
			"flip": {Flip: 0.1}, "domain": {Domain: [2]float64{0, 1}}, "truth": {Truth: parse(t, "x")},
		} {
			d, err := demo.Make(info.Name, o)
			refusal, refused := errors.AsType[*learn.OptionError](err)
			switch listed := slices.Contains(info.Options, option); {
			case listed && (d.Check() != nil || slices.Equal(d.X, plain.X) && slices.Equal(d.Y, plain.Y)):
				t.Errorf("%s: %s made no new set: %v", info.Name, option, err)
			case !listed && option != "seed" && (!refused || refusal.Option != option):
				t.Errorf("%s: %s was not refused: %v", info.Name, option, err)
			}
		}
	}
	if _, err := demo.Make("spiral", demo.Options{}); !errors.Is(err, demo.ErrUnknown) {
		t.Errorf("an unknown name: %v", err)
	}
	if _, err := demo.Make("noisy", demo.Options{Rows: learn.MaxRows + 1}); err == nil {
		t.Error("too many rows were not refused")
	}
}

func TestWhatALineCanPart(t *testing.T) {
	for _, c := range []struct {
		name      string
		o         learn.Options
		separable bool
	}{
		{"notes", learn.Options{}, true}, {"generator", learn.Options{}, true}, {"separable", learn.Options{}, true},
		{"noisy", learn.Options{}, false},
		{"offset", learn.Options{}, true}, {"offset", learn.Options{NoBias: true}, false},
		{"xor", learn.Options{}, false}, {"xor", learn.Options{Degree: 2}, true},
		{"circles", learn.Options{}, false}, {"circles", learn.Options{Degree: 2}, true},
	} {
		for seed := range uint64(10) {
			h := train(t, c.name, demo.Options{Seed: seed}, learn.Perceptron{Steps: 1}, c.o)
			if got, err := learn.Separable(t.Context(), h); got != c.separable || err != nil {
				t.Errorf("%s, seed %d, %+v: separable is %v, %v", c.name, seed, c.o, got, err)
			}
		}
	}
}

func TestSeparableKeepsItsMarginAndTakesAWhile(t *testing.T) {
	h := train(t, "separable", demo.Options{Seed: 1}, learn.Perceptron{}, learn.Options{})
	if h.Status != learn.Converged || h.Steps() < 10 || h.Steps() > 40 {
		t.Errorf("%v after %d steps", h.Status, h.Steps())
	}
	d := train(t, "separable", demo.Options{Rows: 5000, Margin: 1}, learn.Perceptron{}, learn.Options{}).Data
	least := 9.0
	for i, y := range d.Y {
		least = min(least, (2*y-1)*(0.6*d.Row(i)[0]+0.8*d.Row(i)[1]-1.5))
	}
	if least < 1 || least > 1.002 {
		t.Errorf("the margin is %v", least)
	}
}

func TestOneVsAllNeverClaimsTheMiddle(t *testing.T) {
	for seed := range uint64(10) {
		h := train(t, "middle", demo.Options{Seed: seed}, learn.OneVsAll{Hard: true}, learn.Options{})
		for i := range h.Data.Len() {
			if scores := h.Model.Scores(nil, h.Weights(h.Steps()), h.Model.Expand(nil, h.Data.Row(i))); scores[1] > 0 {
				t.Fatalf("seed %d: the middle class claims row %d", seed, i)
			}
		}
		h = train(t, "middle", demo.Options{Seed: seed}, learn.OneVsOne{}, learn.Options{})
		if wrong := h.Errors(h.Weights(h.Steps()), h.Data); wrong > 0 {
			t.Errorf("seed %d: one-vs-one makes %d errors", seed, wrong)
		}
	}
}

func parse(t *testing.T, text string) *formula.Formula {
	t.Helper()
	f, err := formula.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// missed counts the rows that disagree with the truth.
func missed(d *learn.Data, truth *formula.Formula) (n int) {
	for i, y := range d.Y {
		x := append(d.Row(i), 0)
		if v := truth.At(x[0], x[1]); d.Classes == nil && math.Abs(v-y) > 1e-3 || d.Classes != nil && (v > 0) != (y > 0) {
			n++
		}
	}
	return n
}

func TestTrainingAndTestRowsFollowTheTruth(t *testing.T) {
	still := new(0.0)
	for name, o := range map[string]demo.Options{
		"generator": {}, "separable": {}, "offset": {}, "random-line": {Rows: 2}, "blobs": {Classes: 2, Noise: new(0.3)},
		"noisy": {Noise: new(0.2)}, "xor": {Noise: new(0.1)}, "circles": {Noise: new(0.1)},
		"line": {Noise: still}, "sine": {Noise: still, Rows: 2}, "valley": {Noise: still},
		"formula": {Truth: parse(t, "log(x1) - x2/1000"), Domain: [2]float64{-500, 3000}},
	} {
		set, err := demo.New(name, o)
		if err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(20) {
			d, err := set.Draw(seed)
			test, testErr := set.DrawTest(seed, 50)
			if err := errors.Join(err, testErr, d.Check(), test.Check()); err != nil {
				t.Fatal(name, err)
			}
			if n := missed(d, set.Truth(seed)) + missed(test, set.Truth(seed)); n > 0 || test.Len() != 50 || slices.Equal(d.Row(1), test.Row(1)) {
				t.Errorf("%s, seed %d: %d rows miss the truth; %d test rows, with %v", name, seed, n, test.Len(), test.Row(1))
			}
			if d.Classes != nil && slices.Min(d.Y) == slices.Max(d.Y) {
				t.Errorf("%s, seed %d: one class", name, seed)
			}
		}
	}
}

func TestFlipChangesItsShareOfTheLabels(t *testing.T) {
	set, _ := demo.New("random-line", demo.Options{Rows: 200, Flip: 0.1})
	d, _ := set.Draw(3)
	test, _ := set.DrawTest(3, 1000)
	if a, b := missed(d, set.Truth(3)), missed(test, set.Truth(3)); a != 20 || b != 100 {
		t.Errorf("%d of 200 and %d of 1000 labels are flipped", a, b)
	}
}

func TestFormulaRefusals(t *testing.T) {
	for i, c := range []struct {
		option string
		o      demo.Options
	}{
		{"truth", demo.Options{}},
		{"truth", demo.Options{Truth: parse(t, "x1 + 9")}},
		{"truth", demo.Options{Truth: parse(t, "sqrt(x - 9)")}},
		{"flip", demo.Options{Truth: parse(t, "x"), Flip: 0.1}},
		{"noise", demo.Options{Truth: parse(t, "x1"), Noise: new(1.0)}},
		{"domain", demo.Options{Truth: parse(t, "x"), Domain: [2]float64{1, 0}}},
	} {
		_, err := demo.Make("formula", c.o)
		if refusal, ok := errors.AsType[*learn.OptionError](err); !ok || refusal.Option != c.option {
			t.Errorf("case %d: %v", i, err)
		}
	}
}
