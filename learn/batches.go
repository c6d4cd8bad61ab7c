package learn

import "sync"

// batches deals out the rows of a walk. Waiting for scattered memory would be a
// third of a step's time, so another core gathers the rows ahead of their use.
type batches struct {
	walk         *walk
	x            table
	y            []float64
	size, at     int
	dealt, ahead hand
	gathering    sync.WaitGroup
}

// A hand is a whole number of batches, copied side by side.
type hand struct {
	x    table
	y    []float64
	rows []int
}

// newBatches returns batches of a size, for a run of so many steps. The caller must close them.
func newBatches(x table, y []float64, w *walk, size, steps int) *batches {
	const handFloats = 1 << 15
	n := max(min(handFloats/(x.cols+2)/size, steps), 1) * size
	newHand := func() hand { return hand{newTable(n, x.cols), make([]float64, n), make([]int, n)} }
	b := &batches{walk: w, x: x, y: y, size: size, at: n, dealt: newHand(), ahead: newHand()}
	b.gather()
	return b
}

func (b *batches) close() { b.gathering.Wait() }

// next returns a batch, and the index of its row if it has only one, or else -1.
func (b *batches) next() (x table, y []float64, row int) {
	h := &b.dealt
	if b.at == len(h.rows) {
		b.gathering.Wait()
		b.dealt, b.ahead, b.at = b.ahead, b.dealt, 0
		b.gathering.Go(b.gather)
	}
	lo := b.at
	b.at, row = lo+b.size, -1
	if b.size == 1 {
		row = h.rows[lo]
	}
	return h.x.slice(lo, b.at), h.y[lo:b.at], row
}

func (b *batches) gather() {
	// Copies keep this core off b, which the other changes at every step.
	h, x, y, walk := b.ahead, b.x, b.y, b.walk
	for i := range h.rows {
		h.rows[i] = walk.next()
	}
	for i, row := range h.rows {
		h.y[i] = y[row]
	}
	x.pickInto(h.x, h.rows)
}
