package learn_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/plaanim/plaanim/learn"
)

// Small whole numbers make ties of every kind: in scores, votes and support.
func TestManyPairsScoreAsEveryPairWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 30 {
		classes := 12 + round%4
		d := &learn.Data{Features: []string{"a", "b"}, Label: "k"}
		for k := range classes {
			d.Classes = append(d.Classes, strconv.Itoa(k))
		}
		for i := range 400 {
			d.X = append(d.X, float64(random.IntN(5)-2), float64(random.IntN(5)-2))
			d.Y = append(d.Y, float64(i%2*random.IntN(classes)))
		}
		m := learn.Model{Rule: learn.Vote, Zero: learn.Zero(round % 3), Loss: learn.Squared, Inputs: 2, Degree: 1 + round%2, Classes: classes}
		w := make([]float64, m.Rows()*m.Width())
		for i := range w {
			w[i] = float64((random.IntN(3) - 1) * min(round, 1))
		}
		errors, sums, rows, pairs := 0, make([]float64, m.Rows()), make([]float64, m.Rows()), m.Pairs()
		for i := range d.Len() {
			scores := m.Scores(nil, w, m.Expand(nil, d.Row(i)))
			if m.Wrong(scores, d.Class(i)) {
				errors++
			}
			for k, pair := range pairs {
				for side, y := range []float64{1, -1} {
					if pair[side] == d.Class(i) {
						sums[k] += (y - scores[k]) * (y - scores[k]) / 2
						rows[k]++
					}
				}
			}
		}
		loss := 0.0
		for k := range sums {
			loss += sums[k] / rows[k] / float64(len(sums))
		}
		h := must(learn.Replay(d, m, w))
		if got := h.Evaluate(w, d); got.Errors != errors || h.Errors(w, d) != errors || math.Abs(got.Loss-loss) > 1e-12*loss {
			t.Errorf("round %d: got %+v, want %d errors and the loss %v", round, got, errors, loss)
		}
	}
}
