package learn

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
)

// qr returns the R of a QR factorization of the problem's rows: x0, the
// features divided by their units, and the targets, above the rows that stand
// for the penalty. The rows stream through, so the data is never copied whole.
func (p *Problem) qr(ctx context.Context, penalty penalty, units []float64, targets int) (table, error) {
	cols := len(units) + targets
	shares := divideSquare(p.Len(), cols)
	partial := make([]table, shares.len())
	err := shares.run(ctx, func(share, lo, hi int) {
		r, room := newTable(cols, cols), make([]float64, cols*blockRows)
		for ; lo < hi && ctx.Err() == nil; lo += blockRows {
			rows := min(blockRows, hi-lo)
			columns := table{room[:cols*rows], cols, rows}
			p.transpose(columns, lo, units)
			absorb(r, columns)
		}
		partial[share] = r
	})
	if err != nil {
		return table{}, err
	}
	if penalty.l2 > 0 {
		diagonal := newTable(cols, cols)
		for j := btoi(!penalty.bias); j < len(units); j++ {
			diagonal.row(j)[j] = math.Sqrt(penalty.l2) / units[j]
		}
		partial = append(partial, diagonal)
	}
	r, room := partial[0], make([]float64, cols*blockRows)
	for _, other := range partial[1:] {
		for lo := 0; lo < cols && ctx.Err() == nil; lo += blockRows {
			rows := min(blockRows, cols-lo)
			for i := range rows {
				for j, v := range other.row(lo + i) {
					room[j*rows+i] = v
				}
			}
			absorb(r, table{room, cols, rows})
		}
	}
	return r, ctx.Err()
}

// transpose fills columns with the rows from first on, as qr lays them out.
func (p *Problem) transpose(columns table, first int, units []float64) {
	n, x0 := columns.cols, float64(btoi(!p.options.NoBias))/units[0]
	for i := range n {
		columns.x[i] = x0
		for j, v := range p.x.row(first + i) {
			columns.x[(j+1)*n+i] = v / units[j+1]
		}
	}
	for k := range columns.rows - len(units) {
		if y := p.y[first:][:n]; p.classes > 2 {
			signs(columns.row(len(units)+k), y, float64(k))
		} else {
			copy(columns.row(len(units)+k), y)
		}
	}
}

// absorb makes r the R of its own rows and some more, which are given by
// columns and are used up. A reflection for each column clears it into r.
func absorb(r, columns table) {
	for j := range r.cols {
		v, top := columns.row(j), r.row(j)
		var tau float64
		top[j], tau = gonum.Implementation{}.Dlarfg(len(v)+1, top[j], v, 1)
		for k := j + 1; k < r.cols && tau != 0; k++ {
			shift := tau * (top[k] + floats.Dot(v, columns.row(k)))
			top[k] -= shift
			floats.AddScaled(columns.row(k), -shift, v)
		}
	}
}
