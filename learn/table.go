package learn

import (
	"context"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
)

// blockRows is how many rows are scored at a time: few enough to stay in the
// processor's cache for all the weight rows and for the gradient.
const blockRows = 128

// table holds rows of features one after another. The constant x0 is not
// stored, so that a table can be the caller's own Data.X.
type table struct {
	x          []float64
	rows, cols int
}

func newTable(rows, cols int) table { return table{make([]float64, rows*cols), rows, cols} }

func (t table) row(i int) []float64 { return t.x[i*t.cols:][:t.cols:t.cols] }

func (t table) slice(lo, hi int) table { return table{t.x[lo*t.cols : hi*t.cols], hi - lo, t.cols} }

// pick copies the given rows.
func (t table) pick(rows []int) table {
	picked := newTable(len(rows), t.cols)
	t.pickInto(picked, rows)
	return picked
}

func (t table) pickInto(dst table, rows []int) {
	for i, row := range rows {
		copy(dst.row(i), t.row(row))
	}
}

// expand returns the products of t's rows under a model, in room if they fit.
func (t table) expand(m Model, room []float64) table {
	if m.Order() == 1 {
		return t
	}
	cols := m.Width() - 1
	if cap(room) < t.rows*cols {
		room = make([]float64, t.rows*cols)
	}
	room = room[:0]
	for i := range t.rows {
		room = m.appendProducts(room, t.row(i))
	}
	return table{room, t.rows, cols}
}

// reach returns each column's largest magnitude.
func (t table) reach() []float64 {
	reach := make([]float64, t.cols)
	for i := range t.rows {
		for j, v := range t.row(i)[:len(reach)] {
			if v = math.Abs(v); v > reach[j] {
				reach[j] = v
			}
		}
	}
	return reach
}

// score returns w·(1, x). Every score that decides a class is summed in this
// order, so that training, error counts and pictures agree on a score of 0.
func score(w, x []float64) float64 {
	s := w[0]
	w = w[1:][:len(x)]
	for j, v := range x {
		s += w[j] * v
	}
	return s
}

// scores sets dst[k*t.rows+i] to the score of row i under the kth row of w.
func (t table) scores(dst, w []float64) []float64 {
	width := t.cols + 1
	dst = dst[:len(w)/width*t.rows]
	for k := 0; k*width < len(w); k++ {
		t.scoreRows(dst[k*t.rows:][:t.rows], w[k*width:][:width])
	}
	return dst
}

// scoreRows gives the very numbers that score does, faster.
func (t table) scoreRows(dst, w []float64) {
	if t.cols == 2 {
		w0, w1, w2, x := w[0], w[1], w[2], t.x[:2*len(dst)]
		for i := range dst {
			dst[i] = w0 + w1*x[2*i] + w2*x[2*i+1]
		}
		return
	}
	// Four sums at a time hide the latency of each one's additions.
	i, rest := 0, w[1:]
	for n := len(rest); i+4 <= len(dst); i += 4 {
		x := t.x[i*n:]
		a, b, c, d := x[:n], x[n:][:n], x[2*n:][:n], x[3*n:][:n]
		sa, sb, sc, sd := w[0], w[0], w[0], w[0]
		for j, v := range rest {
			sa += v * a[j]
			sb += v * b[j]
			sc += v * c[j]
			sd += v * d[j]
		}
		dst[i], dst[i+1], dst[i+2], dst[i+3] = sa, sb, sc, sd
	}
	for ; i < len(dst); i++ {
		dst[i] = score(w, t.row(i))
	}
}

// btoi turns a condition into 0 or 1, which compiles without a branch.
func btoi(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// shares divides rows among the cores. The division depends on the rows alone,
// so sums over it round the same way on any number of cores.
type shares struct{ rows, each int }

// divide cuts rows, each of which costs that many multiplications, into shares
// that are worth a goroutine's while.
func divide(rows, cost int) shares {
	const leastWork, mostShares = 1 << 16, 64
	each := max(leastWork/cost, rows/mostShares)
	return shares{rows, (each/blockRows + 1) * blockRows}
}

func (s shares) len() int { return (s.rows + s.each - 1) / s.each }

// run calls work on every share, in parallel, unless ctx ends first.
func (s shares) run(ctx context.Context, work func(share, lo, hi int)) error {
	if s.len() == 1 {
		work(0, 0, s.rows)
		return ctx.Err()
	}
	var next atomic.Int64
	worker := func() {
		for ctx.Err() == nil {
			share := int(next.Add(1)) - 1
			if share >= s.len() {
				return
			}
			work(share, share*s.each, min(s.rows, (share+1)*s.each))
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), s.len()) - 1 {
		others.Go(worker)
	}
	worker()
	others.Wait()
	return ctx.Err()
}
