package learn

// batches deals out the rows of a walk. It gathers many at a time, so that the
// waits for scattered memory overlap.
type batches struct {
	walk     *Walk
	from, x  table
	all, y   []float64
	rows     []int
	size, at int
}

// newBatches returns batches of up to size rows.
func newBatches(x table, y []float64, w *Walk, size int) *batches {
	const gatheredFloats = 1 << 11
	n := max(gatheredFloats/(x.cols+2)/size, 1) * size
	return &batches{walk: w, from: x, all: y, x: newTable(n, x.cols), y: make([]float64, n), rows: make([]int, n), size: size, at: n}
}

// next returns n rows, and the index of the row where batches have only one, or else -1.
func (b *batches) next(n int) (x table, y []float64, row int) {
	if b.at+n > len(b.rows) {
		for i := copy(b.rows, b.rows[b.at:]); i < len(b.rows); i++ {
			b.rows[i] = b.walk.Next()
		}
		for i, row := range b.rows {
			b.y[i] = b.all[row]
		}
		b.from.pickInto(b.x, b.rows)
		b.at = 0
	}
	lo := b.at
	b.at, row = lo+n, -1
	if b.size == 1 {
		row = b.rows[lo]
	}
	return b.x.slice(lo, b.at), b.y[lo:b.at], row
}
