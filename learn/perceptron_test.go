package learn_test

import (
	"context"
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/learn"
)

func TestTheNotesHistory(t *testing.T) {
	table := must(csv.NewReader(strings.NewReader(string(must(os.ReadFile("testdata/notes-pla.history.csv"))))).ReadAll())[1:]
	h := train(t, set("notes"), learn.Perceptron{Order: learn.Restart}, learn.Options{Init: learn.InitOnes})
	if h.Status != learn.Converged || h.Steps() != len(table)-1 {
		t.Fatalf("%v after %d steps", h.Status, h.Steps())
	}
	for step, row := range table {
		var want []float64
		for _, cell := range row[:3] {
			want = append(want, must(strconv.ParseFloat(cell, 64)))
		}
		near(t, "weights", h.Weights(step), want, 1e-8)
	}
}

// separableRun draws a perceptron run on whole numbers, which put many rows
// exactly on the boundary.
func separableRun(t *rapid.T) *learn.History {
	features := rapid.IntRange(1, 4).Draw(t, "features")
	whole := rapid.SliceOfN(rapid.Map(rapid.IntRange(-4, 4), func(v int) float64 { return float64(v) }), features+1, features+1)
	o := learn.Options{NoBias: rapid.Bool().Draw(t, "noBias"), Standardize: rapid.Bool().Draw(t, "standardize"), Seed: rapid.Uint64().Draw(t, "seed")}
	truth := whole.Draw(t, "truth")
	o.Weights, truth[1] = whole.Draw(t, "start"), 1
	if o.NoBias {
		truth[0], o.Weights[0] = 0, 0
	}
	rows := rapid.SliceOfN(whole, 1, 30).Draw(t, "rows")
	for _, row := range rows {
		s := truth[0] + floats.Dot(truth[1:], row[:features])
		if row[features] = 0; s == 0 {
			row[0]--
		} else if s > 0 {
			row[features] = 1
		}
	}
	return train(t, data(2, rows...), learn.Perceptron{
		Rate: rapid.SampledFrom([]float64{0.1, 1, 3}).Draw(t, "rate"), Steps: 100_000,
		Order: learn.Order(rapid.IntRange(0, 5).Draw(t, "order")), Zero: new(learn.Zero(rapid.IntRange(0, 2).Draw(t, "zero"))),
	}, o)
}

func TestEveryUpdateCorrectsAMistake(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := separableRun(t)
		if errors := h.Errors(last(h), h.Data); h.Status != learn.Converged || errors > 0 {
			t.Fatalf("%v with %d errors", h.Status, errors)
		}
		for step := 1; step <= h.Steps(); step++ {
			row, before := h.Row(step), h.Weights(step-1)
			if !h.Model.Wrong(scoresAt(h, before, row), h.Data.Class(row)) {
				t.Fatalf("step %d corrects a row that was right", step)
			}
			if x := h.Model.Expand(nil, h.Data.Row(row)); h.Rate > 0 && !h.NoBias {
				near(t, "update", h.Weights(step), floats.AddScaledTo(x, before, h.Rate*(2*h.Data.Y[row]-1), x), 1e-12)
			}
		}
	})
}

func TestTheProofsBoundsHold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := separableRun(t)
		proof, err := learn.Prove(context.Background(), h)
		if err != nil || !proof.Separable || float64(h.Steps()) > proof.Bound+1e-6 {
			t.Fatalf("%d steps, proof %+v, error %v", h.Steps(), proof, err)
		}
		for step := range h.Steps() + 1 {
			const rounding = 1e-8
			b := proof.At(step)
			if !(b.Dot >= b.DotFloor-rounding && b.Norm2 <= b.Norm2Ceiling+rounding && b.Cosine >= b.CosineFloor-rounding) {
				t.Fatalf("step %d: %+v", step, b)
			}
		}
	})
}

// Without a bias, two features leave one angle to choose, and all can be tried.
func TestTheMarginIsTheWidest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := gaussian(rapid.IntRange(1, 6).Draw(t, "rows"), 2, 2)
		for i := range d.X {
			d.X[i] = float64(rapid.IntRange(-5, 5).Draw(t, "x"))
		}
		widest := 0.0
		for angle := 0.0; angle < 2*math.Pi; angle += 1e-3 {
			least := math.Inf(1)
			for i, y := range d.Y {
				least = min(least, (2*y-1)*(math.Cos(angle)*d.Row(i)[0]+math.Sin(angle)*d.Row(i)[1]))
			}
			widest = max(widest, least)
		}
		proof := must(learn.Prove(context.Background(), train(t, d, learn.Perceptron{Steps: 1}, learn.Options{NoBias: true})))
		if proof.Separable != (widest > 1e-9) || proof.Margin < widest-1e-9 || proof.Margin > widest+0.01 {
			t.Fatalf("got %+v, but the widest margin is about %v", proof, widest)
		}
	})
}

func TestSeparabilityIgnoresUnits(t *testing.T) {
	for name, want := range map[string]bool{"separable": true, "xor": false, "noisy": false} {
		for _, unit := range [][2]float64{{1e-300, 0}, {1e300, 0}, {1, 1e9}} {
			d := set(name)
			floats.Scale(unit[0], d.X)
			floats.AddConst(unit[1], d.X)
			if got, err := learn.Separable(t.Context(), train(t, d, learn.Perceptron{Steps: 1}, learn.Options{})); got != want || err != nil {
				t.Errorf("%s times %v plus %v: %v, %v", name, unit[0], unit[1], got, err)
			}
		}
	}
}

func TestThePocketHoldsTheFirstOfTheBest(t *testing.T) {
	for _, d := range []*learn.Data{set("noisy"), gaussian(30_000, 3, 2), gaussian(200, 2, 4)} {
		h := train(t, d, learn.Pocket{Steps: 60}, learn.Options{})
		var best []float64
		for step, fewest := 0, d.Len()+1; step <= h.Steps(); step++ {
			if errors := h.Errors(h.Weights(step), d); errors < fewest {
				best, fewest = h.Weights(step), errors
			}
			near(t, "pocket", h.Result(step), best, 0)
		}
	}
}

func TestRandomOrderIsUniformOverMistakes(t *testing.T) {
	d := data(2, []float64{1, 1}, []float64{1, 0}, []float64{2, 0}, []float64{2, 1}, []float64{3, 1}, []float64{3, 0})
	drawn := make([]float64, d.Len())
	for seed := range uint64(3000) {
		drawn[train(t, d, learn.Perceptron{Order: learn.Random, Steps: 1}, learn.Options{Init: learn.InitOnes, Seed: seed}).Row(1)]++
	}
	near(t, "draws", drawn, []float64{0, 1000, 1000, 0, 0, 1000}, 0.1)
}

// Rows too many to copy whole are counted by rough scores, the likeliest mistakes first.
func TestPocketOnManyRowsKeepsTheFirstBest(t *testing.T) {
	d := gaussian(60_000, 16, 2)
	for i := range d.X {
		d.X[i] = math.Round(d.X[i]) // for scores of exactly 0
	}
	h := train(t, d, learn.Pocket{Steps: 40}, learn.Options{})
	best, fewest := 0, d.Len()+1
	for step := range h.Steps() + 1 {
		if errors := h.Errors(h.Weights(step), d); errors < fewest {
			best, fewest = step, errors
		}
		near(t, "pocket", h.Result(step), h.Weights(best), 0)
	}
}
