package learn

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/linalg"
	"github.com/plaanim/plaanim/internal/scalar"
)

// dualProblem is an SVM's data. With a bias the rows are centred, which changes
// no multiplier and keeps digits in their products.
type dualProblem struct {
	x       linalg.Matrix
	y, mean []float64
	cost    float64
	bias    bool
}

func newDualProblem(p *Problem, cost float64) (*dualProblem, error) {
	n, cols := p.Len(), len(p.Row(0))
	d := &dualProblem{linalg.New(n, cols), make([]float64, n), make([]float64, cols), cost, !p.Options().NoBias}
	for i := 0; i < n && d.bias; i++ {
		floats.AddScaled(d.mean, 1/float64(n), p.Row(i))
	}
	for i := range n {
		d.y[i] = p.Target(i)
		floats.SubTo(d.x.Row(i), p.Row(i), d.mean)
	}
	if !(floats.Dot(d.x.Data, d.x.Data) < 1e200) {
		return nil, errors.New("the products of the rows overflow: standardize the features")
	}
	return d, nil
}

// effort is the multiplications that SMO may take: about a tenth of a second's
// worth, and a part of what the interior-point method would cost.
func (d *dualProblem) effort() float64 {
	return 6e8 + float64(d.x.Rows)*float64(d.x.Cols*d.x.Cols)/2
}

// smoStep adds by to β of row i and takes it from that of row j, where β = y·α.
type smoStep struct {
	i, j                   int
	by, betaI, betaJ, bias float64
}

// smoRow is a row under SMO. At the optimum the bias is at least the residual
// of each row whose β can rise, and at most that of each whose β can fall.
type smoRow struct {
	index           int
	beta, low, high float64
	residual        float64 // y − w·x, without the bias
	square          float64 // ‖x‖²
}

// smo solves the dual with the second-order choice of pairs of Fan, Chen and
// Lin. Rows that are far on the right side of their bounds are set aside, and
// come back for the final check.
type smo struct {
	*dualProblem
	active, aside []smoRow
	rows          linalg.Matrix // of the active rows
	w             []float64
	products      [][]float64   // of an active row with all of them, or nil
	cached        int           // numbers in products
	gram          linalg.Matrix // the upper triangle of all products, where that is worth having
	work          float64       // multiplications so far
}

const (
	smoTolerance = 1e-6
	mostCached   = 1 << 22
)

// smo returns up to limit steps, and whether they reach the optimum.
func (d *dualProblem) smo(ctx context.Context, limit int, effort float64) (steps []smoStep, converged bool) {
	s := &smo{dualProblem: d, w: make([]float64, d.x.Cols), aside: make([]smoRow, len(d.y), len(d.y)+1)}
	for i, y := range d.y {
		s.aside[i] = smoRow{index: i, low: min(y*d.cost, 0), high: max(y*d.cost, 0), square: floats.Dot(d.x.Row(i), d.x.Row(i))}
	}
	if !d.bias {
		// A free row of zeros pairs with any other, and holds the bias at 0.
		s.aside = append(s.aside, smoRow{index: -1, low: math.Inf(-1), high: math.Inf(1)})
	}
	if n := len(d.y); n*n <= mostCached && d.x.Cols >= 100 && d.bias {
		// Long rows are multiplied many times faster all at once.
		columns := linalg.New(d.x.Cols, n)
		for i := range n {
			for j, v := range d.x.Row(i) {
				columns.Data[j*n+i] = v
			}
		}
		s.gram = linalg.New(n, n)
		linalg.AddUpper(s.gram, 1, columns, columns)
	}
	s.restore()
	for fresh := true; ; {
		top, bottom, bias := s.extremes()
		if len(steps) > 0 && scalar.Finite(bias) {
			steps[len(steps)-1].bias = bias
		}
		if top < 0 || bottom < 0 || s.active[top].residual-s.active[bottom].residual < smoTolerance {
			if fresh {
				return steps, true
			}
			s.restore()
			fresh = true
			continue
		}
		fresh = false
		if len(steps) == limit || s.work > effort || ctx.Err() != nil {
			return steps, false
		}
		above, below := s.active[top].residual, s.active[bottom].residual
		step := s.step(s.pair(top, bottom))
		if !scalar.Finite(step.by) {
			return steps, false
		}
		if steps = append(steps, step); len(steps)%100 == 0 {
			s.setAside(above, below)
		}
	}
}

// extremes returns the row with the highest residual whose β can rise, that with
// the lowest whose β can fall, and the bias: the mean residual of the rows that
// can do both or, without any, halfway between those two.
func (s *smo) extremes() (top, bottom int, bias float64) {
	top, bottom = -1, -1
	most, least, free := math.Inf(-1), math.Inf(1), 0.0
	for k := range s.active {
		r := &s.active[k]
		if r.residual > most && r.beta < r.high {
			top, most = k, r.residual
		}
		if r.residual < least && r.beta > r.low {
			bottom, least = k, r.residual
		}
		if r.beta != 0 && math.Abs(r.beta) != s.cost {
			bias, free = bias+r.residual, free+1
		}
	}
	if free == 0 {
		return top, bottom, (most + least) / 2
	}
	return top, bottom, bias / free
}

// pair returns the top row, and the partner with which the objective would fall most.
func (s *smo) pair(top, bottom int) (i, j int) {
	if !s.bias {
		zero := slices.IndexFunc(s.active, func(r smoRow) bool { return r.index < 0 })
		if s.active[top].residual > -s.active[bottom].residual {
			return top, zero
		}
		return bottom, zero
	}
	first, products, best := s.active[top], s.productsOf(top), 0.0
	for k := range s.active {
		r := &s.active[k]
		if gap := first.residual - r.residual; gap > 0 && r.beta > r.low {
			if bend := max(first.square+r.square-2*products[k], 1e-300); gap*gap > best*bend {
				bottom, best = k, gap*gap/bend
			}
		}
	}
	return top, bottom
}

// step moves a pair of active rows to their optimum, or to a bound.
func (s *smo) step(i, j int) smoStep {
	a, b := &s.active[i], &s.active[j]
	distance := floats.Distance(s.rows.Row(i), s.rows.Row(j), 2)
	by := (a.residual - b.residual) / (distance * distance)
	by = max(min(by, a.high-a.beta, b.beta-b.low), a.low-a.beta)
	a.add(by)
	b.add(-by)
	floats.AddScaled(s.w, by, s.rows.Row(i))
	floats.AddScaled(s.w, -by, s.rows.Row(j))
	withA, withB := s.productsOf(i), s.productsOf(j)
	for k := range s.active {
		s.active[k].residual -= by * (withA[k] - withB[k])
	}
	s.work += float64(40*len(s.active) + 4*len(s.w)) // the passes over the rows branch, and count for more
	return smoStep{i: a.index, j: b.index, by: by, betaI: a.beta, betaJ: b.beta}
}

// add changes β, which lands exactly on a bound that it comes within rounding of.
func (r *smoRow) add(by float64) {
	near := 1e-13 * (math.Abs(r.beta) + math.Abs(by))
	switch r.beta += by; {
	case r.beta > r.high-near:
		r.beta = r.high
	case r.beta < r.low+near:
		r.beta = r.low
	}
}

// productsOf returns the products of an active row with all of them. The cache
// has a fixed size, so memory does not grow with the square of the rows.
func (s *smo) productsOf(k int) []float64 {
	if s.products[k] == nil {
		if s.cached += len(s.active); s.cached > mostCached {
			clear(s.products)
			s.cached = len(s.active)
		}
		s.products[k] = make([]float64, len(s.active))
		if s.gram.Data == nil {
			linalg.MulVec(s.products[k], s.rows, s.rows.Row(k))
			s.work += float64(len(s.rows.Data))
			return s.products[k]
		}
		for at := range s.active {
			i, j := s.active[k].index, s.active[at].index
			s.products[k][at] = s.gram.Row(min(i, j))[max(i, j)]
		}
	}
	return s.products[k]
}

// setAside takes out the rows at a bound that no pair would now move, if they are many.
func (s *smo) setAside(above, below float64) {
	var kept []int
	idle := func(r smoRow) bool {
		return r.beta == r.low && r.residual < below || r.beta == r.high && r.residual > above
	}
	for k, r := range s.active {
		if !idle(r) {
			kept = append(kept, k)
		}
	}
	if 4*len(kept) > 3*len(s.active) || len(kept) < 2 {
		return
	}
	for _, r := range s.active {
		if idle(r) {
			s.aside = append(s.aside, r)
		}
	}
	s.active, s.cached = slices.DeleteFunc(s.active, idle), 0
	for to, from := range kept {
		copy(s.rows.Row(to), s.rows.Row(from))
		if s.products[to] = s.products[from]; s.products[to] != nil {
			products := make([]float64, len(kept))
			for k, old := range kept {
				products[k] = s.products[to][old]
			}
			s.products[to], s.cached = products, s.cached+len(kept)
		}
	}
	s.rows.Rows, s.rows.Data = len(kept), s.rows.Data[:len(kept)*s.rows.Cols]
	clear(s.products[len(kept):])
}

// restore makes all rows active, in the file's order and with fresh residuals.
func (s *smo) restore() {
	if len(s.aside) > 0 {
		s.active, s.aside = append(s.aside, s.active...), nil
		slices.SortFunc(s.active, func(a, b smoRow) int { return a.index - b.index })
		s.rows, s.products, s.cached = linalg.New(len(s.active), len(s.w)), make([][]float64, len(s.active)), 0
		copy(s.rows.Data[len(s.rows.Data)-len(s.x.Data):], s.x.Data)
	}
	for k := range s.active {
		if r := &s.active[k]; r.index >= 0 {
			r.residual = s.y[r.index] - floats.Dot(s.w, s.rows.Row(k))
		}
	}
	s.work += float64(4 * len(s.rows.Data))
}
