package learn

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/plaanim/plaanim/internal/linalg"
)

const epsilon = 0x1p-52

// basis is a set of directions in weight space along which the features are
// uncorrelated and have a mean square of 1. It has one for each independent
// column. A position is a row of coordinates, after an unused place for a bias.
type basis struct {
	directions table     // a row of weights each
	duals      table     // weights·dual is the coordinate along the direction
	dependent  []int     // columns that are combinations of each other
	fit        []float64 // the least-squares position for each target
}

// whitening returns the basis under a penalty.
func (p *Problem) whitening(ctx context.Context, key penalty) (*basis, error) {
	return p.derived.basis.get(key, func() (*basis, error) {
		if normal, err := p.normalEquations(ctx, key); err != nil || normal != nil {
			return normal.basis(p.Len()), err
		}
		return p.decorrelate(ctx, key, 0)
	})
}

// decorrelate finds the basis from the singular values of the columns, each
// scaled to unit length so that the rank does not depend on their units.
func (p *Problem) decorrelate(ctx context.Context, penalty penalty, targets int) (*basis, error) {
	if p.x.isWide() {
		return p.decorrelateInSpan(ctx, penalty, targets)
	}
	units := append([]float64{1}, p.x.reach()...)
	for j := btoi(!penalty.bias); j < len(units); j++ {
		units[j] = powerOfTwo(max(units[j], math.Sqrt(penalty.l2)))
	}
	r, err := p.qr(ctx, penalty, units, targets)
	if err != nil {
		return nil, err
	}
	// The decomposition of a thousand columns takes seconds and cannot be
	// interrupted, so a cancelled run leaves it to finish alone.
	done := make(chan *basis, 1)
	go func() { done <- newBasis(r, units, p.Len(), btoi(p.options.NoBias)) }()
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

// decorrelateInSpan is decorrelate for fewer rows than columns. Any part of the
// weights that is outside the rows' span changes no score, so the work is done
// on the rows' coordinates in that span.
func (p *Problem) decorrelateInSpan(ctx context.Context, penalty penalty, targets int) (*basis, error) {
	rows, x := rowSpan(ctx, p.x)
	small := &Problem{x: x, y: p.y, classes: p.classes, options: p.options}
	b, err := small.decorrelate(ctx, penalty, targets)
	if err != nil {
		return nil, err
	}
	b.directions, b.duals = rows.lift(b.directions.x, x.cols+1, p.x.cols), rows.lift(b.duals.x, x.cols+1, p.x.cols)
	b.dependent = nil
	for j := btoi(p.options.NoBias); j <= p.x.cols && penalty.l2 == 0; j++ {
		b.dependent = append(b.dependent, j)
	}
	return b, nil
}

// newBasis decomposes the R of some rows, without its first skip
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
	b.directions, b.duals = newTable(rank, width), newTable(rank, width)
	for k, strength := range svd.Values(nil)[:rank] {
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
		linalg.AddMulVecTrans(room[len(room)-vectors.cols:], vectors.matrix(), at[1:])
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
	z, byTerm := newTable(x.rows, b.directions.rows), newTable(x.cols+1, b.directions.rows)
	for k := range z.cols {
		for j, v := range b.directions.row(k) {
			byTerm.row(j)[k] = v
		}
	}
	return z, divide(x.rows, 1+len(byTerm.x)).run(ctx, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			copy(z.row(i), byTerm.row(0))
		}
		for ; lo < hi && ctx.Err() == nil; lo += blockRows {
			end := min(lo+blockRows, hi)
			linalg.AddMul(z.slice(lo, end).matrix(), x.slice(lo, end).matrix(), byTerm.slice(1, x.cols+1).matrix())
		}
	})
}
