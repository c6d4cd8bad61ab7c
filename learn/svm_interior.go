package learn

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/linalg"
	"github.com/plaanim/plaanim/internal/scalar"
)

// interiorSteps is far more than the method needs, which is a few dozen.
const interiorSteps = 250

// interior solves an SVM by Mehrotra's primal-dual interior-point method. Each
// row has y·s + slack − surplus = 1, with α·surplus and ν·slack led to 0, where
// ν = C − α. Eliminating those leaves a system the size of the weights, so a
// step takes time in proportion to the rows, however they are scaled.
type interior struct {
	*dualProblem
	at, by  interiorPoint
	soft    bool
	factor  linalg.Cholesky
	weights []float64 // of the rows in the system
	// miss is what is left of y·s + slack − surplus = 1. The aims are the changes
	// wanted in α·surplus and ν·slack.
	miss, surplusAim, slackAim, room []float64
}

type interiorPoint struct {
	w                         []float64 // with the bias of the centred rows first
	alpha, surplus, nu, slack []float64
}

// interiorPoint records the method's steps, and the multipliers at its last.
func (d *dualProblem) interiorPoint(ctx context.Context, r *Recorder) Status {
	filled := func(v float64) []float64 {
		values := make([]float64, len(d.y))
		floats.AddConst(v, values)
		return values
	}
	s := &interior{dualProblem: d, soft: scalar.Finite(d.cost), weights: filled(0), miss: filled(0), surplusAim: filled(0), slackAim: filled(0), room: filled(0)}
	s.by = interiorPoint{make([]float64, d.x.Cols+1), filled(0), filled(0), filled(0), filled(0)}
	s.at = interiorPoint{make([]float64, d.x.Cols+1), filled(1), filled(1), filled(1), filled(0)}
	if s.soft {
		s.at.alpha, s.at.nu, s.at.slack = filled(d.cost/2), filled(d.cost/2), filled(2)
	}
	// It aims far below the tolerance, which tells the support vectors clearly from the rest.
	gap, w := math.Inf(1), make([]float64, len(s.at.w))
	for r.Steps() < interiorSteps && gap > 1e-12 && s.step(ctx) {
		copy(w, s.at.w)
		if w[0] -= floats.Dot(w[1:], d.mean); !r.Record(w, -1, math.NaN()) {
			return Limit
		}
		gap = s.gap()
	}
	if !(gap < smoTolerance) {
		return Limit
	}
	largest := floats.Max(s.at.alpha)
	for i, alpha := range s.at.alpha {
		if s.soft && s.at.slack[i] > s.at.nu[i]/largest {
			r.SetAlpha(i, d.cost)
		} else if alpha/largest > s.at.surplus[i] {
			r.SetAlpha(i, alpha)
		}
	}
	return Converged
}

// gap returns the duality gap as a share of the objective or, if that is more,
// the most by which a row misses its equation.
func (s *interior) gap() float64 {
	p := &s.at
	objective := floats.Dot(p.w[1:], p.w[1:]) / 2
	if s.soft {
		objective += s.cost * floats.Sum(p.slack)
	}
	s.measure()
	return max(s.products(0)/objective, floats.Norm(s.miss, math.Inf(1))/100)
}

// products sums α·surplus and ν·slack after a step of some length.
func (s *interior) products(length float64) (sum float64) {
	p, d := &s.at, &s.by
	for i := range s.y {
		sum += (p.alpha[i]+length*d.alpha[i])*(p.surplus[i]+length*d.surplus[i]) + (p.nu[i]+length*d.nu[i])*(p.slack[i]+length*d.slack[i])
	}
	return sum
}

func (s *interior) measure() {
	p := &s.at
	linalg.MulVec(s.miss, s.x, p.w[1:])
	for i, y := range s.y {
		s.miss[i] = 1 - y*(s.miss[i]+p.w[0]) - p.slack[i] + p.surplus[i]
	}
}

// step predicts, corrects and moves. It reports false once rounding allows no more.
func (s *interior) step(ctx context.Context) bool {
	p, d := &s.at, &s.by
	for i := range s.y {
		s.weights[i] = 1 / (p.surplus[i]/p.alpha[i] + p.slack[i]/p.nu[i])
		s.surplusAim[i], s.slackAim[i] = -p.alpha[i]*p.surplus[i], -p.nu[i]*p.slack[i]
	}
	if s.measure(); !s.factorize(ctx) {
		return false
	}
	now := s.products(0)
	aim := math.Pow(s.products(min(s.direction(), 1))/now, 3) * now / float64(len(s.y)*(1+btoi(s.soft)))
	for i := range s.y {
		if s.surplusAim[i] += aim - d.alpha[i]*d.surplus[i]; s.soft {
			s.slackAim[i] += aim - d.nu[i]*d.slack[i]
		}
	}
	length := min(0.995*s.direction(), 1)
	if !(length > 1e-8) || firstNotFinite(d.w) >= 0 {
		return false
	}
	for _, pair := range [...][2][]float64{{p.w, d.w}, {p.alpha, d.alpha}, {p.surplus, d.surplus}, {p.nu, d.nu}, {p.slack, d.slack}} {
		floats.AddScaled(pair[0], length, pair[1])
	}
	return true
}

func (s *interior) factorize(ctx context.Context) (ok bool) {
	system, err := gram(ctx, table{s.x.Data, s.x.Rows, s.x.Cols}, s.bias, func(weights []float64, lo int) { copy(weights, s.weights[lo:]) })
	if err != nil {
		return false
	}
	for j := btoi(s.bias); j < system.Rows; j++ {
		system.Row(j)[j]++
	}
	s.factor, ok = linalg.Factorize(system)
	return ok
}

// direction solves for the step towards the aims, and returns how far along it all stays positive.
func (s *interior) direction() float64 {
	p, d := &s.at, &s.by
	for i, y := range s.y {
		d.alpha[i] = s.weights[i] * (s.miss[i] - s.slackAim[i]/p.nu[i] + s.surplusAim[i]/p.alpha[i])
		s.room[i] = y * (p.alpha[i] + d.alpha[i])
	}
	floats.ScaleTo(d.w, -1, p.w)
	d.w[0] = floats.Sum(s.room) * float64(btoi(s.bias))
	linalg.AddMulVecTrans(d.w[1:], s.x, s.room)
	s.factor.Solve(d.w)
	linalg.MulVec(s.room, s.x, d.w[1:])
	fastest := 0.0 // fall, as a share of the value
	for i, y := range s.y {
		d.alpha[i] -= s.weights[i] * y * (s.room[i] + d.w[0])
		d.surplus[i] = (s.surplusAim[i] - p.surplus[i]*d.alpha[i]) / p.alpha[i]
		if fastest = max(fastest, -d.alpha[i]/p.alpha[i], -d.surplus[i]/p.surplus[i]); s.soft {
			d.nu[i], d.slack[i] = -d.alpha[i], (s.slackAim[i]+p.slack[i]*d.alpha[i])/p.nu[i]
			fastest = max(fastest, -d.nu[i]/p.nu[i], -d.slack[i]/p.slack[i])
		}
	}
	return 1 / fastest
}
