package experiment

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate/quad"

	"github.com/plaanim/plaanim/internal/scalar"
)

// Decomposition splits a regression's expected squared error from its target,
// averaged over the domain, into two parts. Neither is halved.
type Decomposition struct {
	// Runs is how many runs it has seen, those that diverged included.
	Runs int
	// Bias2 is that of the mean fit from the target, and Variance that of the
	// fits from their mean.
	Bias2, Variance float64
	// Mean and SD describe the fits at each of X, which rises across the domain.
	X, Mean, SD []float64
}

// quadrature is a Gauss–Legendre rule for the mean over the domain, with the target at its nodes.
type quadrature struct{ x, weight, truth []float64 }

// newQuadrature returns nil if the sample has no bias and variance.
func newQuadrature(s Sample) *quadrature {
	const nodes = 100
	if s.Truth == nil || s.Truth.Inputs() != 1 || s.Data.Classes != nil || len(s.Data.Features) != 1 || s.Domain[0] >= s.Domain[1] {
		return nil
	}
	x, weight := make([]float64, nodes), make([]float64, nodes)
	quad.Legendre{}.FixedLocations(x, weight, s.Domain[0], s.Domain[1])
	if x[0] > x[1] {
		slices.Reverse(x) // The weights are symmetric.
	}
	// Where the target is undefined there are no rows, and nothing is averaged.
	q, total := new(quadrature), 0.0
	for i := range x {
		if y := s.Truth.At(x[i], 0); scalar.Finite(y) {
			q.x, q.weight, q.truth = append(q.x, x[i]), append(q.weight, weight[i]), append(q.truth, y)
			total += weight[i]
		}
	}
	if q.x == nil {
		return nil
	}
	for i := range q.weight {
		q.weight[i] /= total
	}
	return q
}

// predict returns a fit's values at the nodes, and its TruthError.
func (q *quadrature) predict(f Fit) (values []float64, truthError float64) {
	values = make([]float64, len(q.x))
	var terms []float64
	for i := range q.x {
		terms = f.Model.Expand(terms, q.x[i:i+1])
		f.Model.Scores(values[i:i:i+1], f.Weights, terms)
		truthError += q.weight[i] * (values[i] - q.truth[i]) * (values[i] - q.truth[i])
	}
	return values, truthError
}

// spread gathers the mean and the variance of fits at each node, as Welford does.
type spread struct {
	n             float64
	mean, squares []float64
}

func (s *spread) add(values []float64) {
	if values == nil {
		return
	}
	if s.n++; s.mean == nil {
		s.mean, s.squares = make([]float64, len(values)), make([]float64, len(values))
	}
	share := 1 / s.n
	for i, v := range values {
		off := v - s.mean[i]
		s.mean[i] += off * share
		s.squares[i] += off * (v - s.mean[i])
	}
}

// decompose returns nil before the first fit, or if the squares overflow.
func (s *spread) decompose(q *quadrature, runs int) *Decomposition {
	if s.n == 0 {
		return nil
	}
	d := &Decomposition{Runs: runs, X: q.x, Mean: slices.Clone(s.mean), SD: make([]float64, len(q.x))}
	for i, weight := range q.weight {
		off, variance := s.mean[i]-q.truth[i], s.squares[i]/s.n
		d.Bias2 += weight * off * off
		d.Variance += weight * variance
		d.SD[i] = math.Sqrt(variance)
	}
	if !(d.Bias2+d.Variance <= math.MaxFloat64) {
		return nil
	}
	return d
}

// Milestone reports whether Result.Growth has an entry for that many runs, short
// of all: it has for each number with no more than two significant digits.
func Milestone(runs int) bool {
	for runs >= 100 && runs%10 == 0 {
		runs /= 10
	}
	return runs < 100
}
