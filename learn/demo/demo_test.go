package demo_test

import (
	"errors"
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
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
		plain, err := demo.Make(info.Name, demo.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for option, o := range map[string]demo.Options{
			"seed": {Seed: 2}, "rows": {Rows: 5}, "noise": {Noise: new(0.0)}, "classes": {Classes: 30}, "margin": {Margin: 3},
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
