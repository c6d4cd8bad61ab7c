package frames

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/learn"
)

func TestPolynomialScoresAsTheModelDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for degree := 2; degree <= 7; degree++ {
		m := learn.Model{Rule: learn.Highest, Classes: 3, Inputs: 2, Degree: degree, Centres: []float64{0.5, -1}[:degree%2*2]}
		w := make([]float64, m.Rows()*m.Width())
		for i := range w {
			w[i] = random.NormFloat64()
		}
		p := newPolynomial(m, w)
		for _, at := range [][]float64{{0, 0}, {1.5, 0}, {1.5, -2}, {-0.3, -2}, {1, 0.7}} {
			if got, want := p.scores(nil, at[0], at[1]), m.Scores(nil, w, m.Expand(nil, at)); !floats.EqualApprox(got, want, 1e-10) {
				t.Errorf("degree %d at %v: %v, want %v", degree, at, got, want)
			}
		}
	}
}
