package learn_test

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/plaanim/plaanim/internal/testenv"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
)

func TestMain(m *testing.M) {
	testenv.SeedProperties()
	m.Run()
}

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func train(t failer, d *learn.Data, l learn.Learner, o learn.Options) *learn.History {
	t.Helper()
	h, err := learn.Train(context.Background(), d, l, o)
	if err != nil {
		t.Fatalf("%T%+v with %+v: %v", l, l, o, err)
	}
	return h
}

func set(name string) *learn.Data { return must(demo.Make(name, demo.Options{Seed: 1})) }

func last(h *learn.History) []float64 { return h.Result(h.Steps()) }

// data makes a table of rows that end in their target.
func data(classes int, rows ...[]float64) *learn.Data {
	d := &learn.Data{Features: make([]string, len(rows[0])-1)}
	if classes > 0 {
		d.Classes = make([]string, classes)
	}
	for _, row := range rows {
		d.X, d.Y = append(d.X, row[:len(row)-1]...), append(d.Y, row[len(row)-1])
	}
	return d
}

// gaussian makes overlapping classes, or a noisy regression.
func gaussian(rows, features, classes int) *learn.Data {
	random, table := rand.New(rand.NewPCG(3, 4)), make([][]float64, rows)
	for i := range table {
		y := random.NormFloat64()
		if classes > 0 {
			y = float64(i % classes)
		}
		for j := range features {
			table[i] = append(table[i], 1+random.NormFloat64()+math.Sin(y+float64(j)))
		}
		table[i] = append(table[i], y)
	}
	return data(classes, table...)
}

// near fails unless the numbers agree to a tolerance, relative above 1.
func near(t failer, what string, got, want []float64, tolerance float64) {
	t.Helper()
	ok := len(got) == len(want)
	for i := 0; ok && i < len(want); i++ {
		ok = math.Abs(got[i]-want[i]) <= tolerance*max(1, math.Abs(want[i]))
	}
	if !ok {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func scoresAt(h *learn.History, w []float64, row int) []float64 {
	return h.Model.Scores(nil, w, h.Model.Expand(nil, h.Data.Row(row)))
}
