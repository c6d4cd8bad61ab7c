package learn

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const epsilon = 0x1p-52

// basis is a set of directions in weight space along which the features are
// uncorrelated and have a mean square of 1. It has one for each independent
// column. A position is a row of coordinates, after an unused place for a bias.
type basis struct {
	directions table     // a row of weights each
	duals      table     // weights·dual is the coordinate along the direction
	strengths  []float64 // the singular values, largest first
	dependent  []int     // columns that are combinations of each other
	fit        []float64 // the least-squares position for each target
}

// leastSquares returns the closed form in the trained units, a row for each
// class if there are more than two, and the dependent columns.
func (p *Problem) leastSquares(ctx context.Context, penalty penalty) (w []float64, dependent []int, err error) {
	b, err := p.decorrelate(ctx, penalty, p.model().Rows())
	if err != nil {
		return nil, nil, err
	}
	return b.weights(nil, b.fit), b.dependent, nil
}

// Optimum returns the least-squares weights for the run's data, degree, bias
// and penalty, which is where linear regression heads. It is for a regression
// or two classes under Sign.
func (h *History) Optimum() ([]float64, error) {
	if h.Model.Rule != Value && h.Model.Rule != Sign {
		return nil, ErrManyClasses
	}
	if h.L1 > 0 {
		return nil, errors.New("least squares with an l1 penalty has no closed form")
	}
	p, err := h.trainedOn()
	if err != nil {
		return nil, err
	}
	w, _, err := p.leastSquares(context.Background(), penalty{l2: h.L2, bias: h.PenalizeBias})
	if err != nil {
		return nil, err
	}
	if w = p.scale.toFile(nil, w); firstNotFinite(w) >= 0 {
		return nil, errors.New("the least-squares weights overflow: give the features in smaller units")
	}
	return w, nil
}

// trainedOn returns the run's problem, which a replay has to make.
func (h *History) trainedOn() (*Problem, error) {
	if h.problem != nil {
		return h.problem, nil
	}
	return centredProblem(h.Data, Options{Degree: h.Model.Degree, NoBias: h.NoBias}, h.Model.Centres)
}

// whitening returns the basis under a penalty, which the parts of one-vs-all share.
func (p *Problem) whitening(ctx context.Context, key penalty) (b *basis, err error) {
	d := p.derived
	d.factorize.Lock()
	defer d.factorize.Unlock()
	if b = d.bases[key]; b != nil {
		return b, nil
	}
	if b, err = p.decorrelate(ctx, key, 0); err == nil {
		d.bases = map[penalty]*basis{key: b}
	}
	return b, err
}

// decorrelate finds the basis from the singular values of the columns, each
// scaled to unit length so that the rank does not depend on their units.
func (p *Problem) decorrelate(ctx context.Context, penalty penalty, targets int) (*basis, error) {
	units := append([]float64{1}, p.x.reach()...)
	for j := count(!penalty.bias); j < len(units); j++ {
		units[j] = powerOfTwo(max(units[j], math.Sqrt(penalty.l2)))
	}
	r, err := p.triangle(ctx, penalty, units, targets)
	if err != nil {
		return nil, err
	}
	// The decomposition of a thousand columns takes seconds and cannot be
	// interrupted, so a cancelled run leaves it to finish alone.
	done := make(chan *basis, 1)
	go func() { done <- newBasis(r, units, p.Len(), count(p.options.NoBias)) }()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case b := <-done:
		if b == nil {
			return nil, errors.New("the singular value decomposition of the features did not converge")
		}
		return b, nil
	}
}

// newBasis decomposes the triangle of some rows, without its first skip
// columns. It returns nil if that fails.
func newBasis(r table, units []float64, rows, skip int) *basis {
	width, targets := len(units), r.cols-len(units)
	tolerance := epsilon * float64(min(max(rows, width, 32), 4096))
	// What a column of r is multiplied by to be in the trained units, over √rows.
	sizes := make([]float64, width)
	r = normalise(r, sizes, tolerance/64)
	floats.Scale(1/math.Sqrt(float64(rows)), sizes)
	floats.Mul(sizes, units)

	b := &basis{directions: table{cols: width}, duals: table{cols: width}}
	if r.rows == 0 {
		for j := skip; j < width; j++ {
			b.dependent = append(b.dependent, j)
		}
		b.fit = make([]float64, targets)
		return b
	}
	all := mat.NewDense(r.rows, r.cols, r.x)
	features := all.Slice(0, r.rows, skip, width)
	var svd mat.SVD
	if !svd.Factorize(features, mat.SVDThinU|mat.SVDFullV) {
		return nil
	}
	var u, v mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	rank := svd.Rank(tolerance)
	b.strengths, b.directions, b.duals = svd.Values(nil)[:rank], newTable(rank, width), newTable(rank, width)
	for k, strength := range b.strengths {
		for j := skip; j < width; j++ {
			b.directions.row(k)[j] = v.At(j-skip, k) / strength / sizes[j]
			b.duals.row(k)[j] = v.At(j-skip, k) * strength * sizes[j]
		}
	}
	for t := range targets {
		b.fit = append(b.fit, 0)
		for k := range rank {
			b.fit = append(b.fit, mat.Dot(u.ColView(k), all.ColView(width+t))/math.Sqrt(float64(rows)))
		}
	}
	if rank < width-skip {
		b.shorten(v.Slice(0, width-skip, rank, width-skip), sizes, skip)
	}
	return b
}

// normalise scales r's first len(lengths) columns to unit length, notes what
// their lengths were, and leaves out the rows that are negligible in them.
func normalise(r table, lengths []float64, negligible float64) table {
	all := mat.NewDense(r.rows, r.cols, r.x)
	for j := range lengths {
		if lengths[j] = mat.Norm(all.ColView(j), 2); lengths[j] == 0 {
			lengths[j] = 1
		}
	}
	var kept []int
	for i := range r.rows {
		row := r.row(i)[:len(lengths)]
		if floats.Div(row, lengths); norm(row) > negligible {
			kept = append(kept, i)
		}
	}
	return r.pick(kept)
}

// shorten notes the dependent columns, and takes out of the directions their
// part in the null space, which changes no score. What is left is shortest in
// the trained units, and not just in those of the unit-length columns.
func (b *basis) shorten(null mat.Matrix, sizes []float64, skip int) {
	cols, nullity := null.Dims()
	var scaled []float64
	for j := range cols {
		// Rounding gives an independent column a trace in the null space.
		if row := mat.Row(nil, j, null); norm(row) > 1e-7 {
			b.dependent = append(b.dependent, j+skip)
			floats.Scale(1/sizes[j+skip], row)
			scaled = append(scaled, row...)
		}
	}
	var spanned span
	byColumn := mat.NewDense(len(b.dependent), nullity, scaled)
	for k := range nullity {
		if rest, _ := spanned.split(mat.Col(nil, k, byColumn)); norm(rest) > 0 {
			spanned.extend(rest, nil)
		}
	}
	part := make([]float64, len(b.dependent))
	for k := range b.directions.rows {
		direction := slices.Clone(b.directions.row(k))
		for i, j := range b.dependent {
			part[i] = direction[j]
		}
		rest, _ := spanned.split(part)
		for i, j := range b.dependent {
			direction[j] = rest[i]
		}
		// Among columns of wildly different sizes rounding can spoil the
		// projection, and the right scores matter more than the length.
		if b.sameScores(direction, b.directions.row(k)) {
			copy(b.directions.row(k), direction)
		}
	}
}

func (b *basis) sameScores(w, other []float64) bool {
	return floats.Distance(b.position(w), b.position(other), 2) < 1e-7
}

// position returns the coordinates of rows of trained weights.
func (b *basis) position(w []float64) []float64 {
	var at []float64
	for row := range slices.Chunk(w, b.duals.cols) {
		at = append(at, 0)
		for k := range b.duals.rows {
			at = append(at, floats.Dot(b.duals.row(k), row))
		}
	}
	return at
}

// weights returns the trained weights at a position, in room if they fit.
func (b *basis) weights(room, at []float64) []float64 { return combine(room, b.directions, at) }

// trainedGradient turns the gradient in a position into that in the trained weights.
func (b *basis) trainedGradient(g []float64) []float64 { return combine(nil, b.duals, g) }

// combine sums the vectors, weighted by each row of a position in turn.
func combine(room []float64, vectors table, at []float64) []float64 {
	room = room[:0]
	for ; len(at) > 0; at = at[vectors.rows+1:] {
		room = append(room, make([]float64, vectors.cols)...)
		for k := range vectors.rows {
			floats.AddScaled(room[len(room)-vectors.cols:], at[k+1], vectors.row(k))
		}
	}
	return room
}

// addGradient adds a multiple of a gradient in the trained weights to one in a position.
func (b *basis) addGradient(g []float64, multiple float64, trained []float64) {
	for t := b.directions; len(g) > 0; g, trained = g[t.rows+1:], trained[t.cols:] {
		for k := range t.rows {
			g[k+1] += multiple * floats.Dot(t.row(k), trained[:t.cols])
		}
	}
}

// project returns the decorrelated features: the scores along each direction.
func (b *basis) project(ctx context.Context, x table) (table, error) {
	z := newTable(x.rows, b.directions.rows)
	return z, divide(x.rows, 1+len(b.directions.x)).run(ctx, func(_, lo, hi int) {
		room := make([]float64, z.cols*blockRows)
		for ; lo < hi && ctx.Err() == nil; lo += blockRows {
			block := x.slice(lo, min(lo+blockRows, hi))
			scores := block.scores(room, b.directions.x)
			for i := range block.rows {
				for k := range z.row(lo + i) {
					z.x[(lo+i)*z.cols+k] = scores[k*block.rows+i]
				}
			}
		}
	})
}
