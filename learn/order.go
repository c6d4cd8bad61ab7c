package learn

import "math/rand/v2"

// Order says which row comes next.
type Order int

// The orders.
const (
	DefaultOrder Order = iota // Cyclic for Perceptron, and else Random
	Cyclic                    // the file's order, going on after an update
	Restart                   // from the first row after each update; perceptrons only
	Shuffle                   // like Cyclic, in one random order
	Reshuffle                 // like Cyclic, in a new random order each pass
	Random                    // a uniformly random mistake or, in descent, row
)

func (o Order) check() error {
	if o < DefaultOrder || o > Random {
		return refuse("order", "has the unknown value %d", o)
	}
	return nil
}

func (o Order) seeded() bool { return o >= Shuffle }

// walk goes through the rows in an order, for ever.
type walk struct {
	order    Order
	rows, at int
	shuffled []int32
	random   *rand.Rand
}

func newWalk(p *Problem, order Order) *walk {
	w := &walk{order: order, rows: p.Len(), random: p.Rand()}
	if order == Shuffle || order == Reshuffle {
		w.shuffled = make([]int32, w.rows)
		for i := range w.shuffled {
			w.shuffled[i] = int32(i)
		}
		w.shuffle()
	}
	return w
}

func (w *walk) shuffle() {
	w.random.Shuffle(w.rows, func(i, j int) { w.shuffled[i], w.shuffled[j] = w.shuffled[j], w.shuffled[i] })
}

func (w *walk) next() int {
	if w.order == Random {
		return w.random.IntN(w.rows)
	}
	if w.at == w.rows {
		w.at = 0
		if w.order == Reshuffle {
			w.shuffle()
		}
	}
	w.at++
	if w.shuffled != nil {
		return int(w.shuffled[w.at-1])
	}
	return w.at - 1
}

// toSeeAll returns how many more rows a walk that is not Random must take to
// have taken every row.
func (w *walk) toSeeAll() int {
	if w.order == Reshuffle {
		return 2*w.rows - w.at
	}
	return w.rows
}

// batches deals out the rows of a walk. It fetches several batches at once, so
// that the waits for scattered memory overlap.
type batches struct {
	walk     *walk
	allX, x  table
	allY, y  []float64
	rows     []int
	size, at int
}

func newBatches(x table, y []float64, w *walk, size int) *batches {
	n := max(64/size, 1) * size
	return &batches{walk: w, allX: x, allY: y, x: newTable(n, x.cols), y: make([]float64, n), rows: make([]int, n), size: size, at: n}
}

// next returns a batch, and the index of its row if it has only one, or else -1.
func (b *batches) next() (x table, y []float64, row int) {
	if b.at == len(b.rows) {
		b.at = 0
		for i := range b.rows {
			b.rows[i] = b.walk.next()
		}
		b.fetch()
	}
	lo := b.at
	b.at, row = lo+b.size, -1
	if b.size == 1 {
		row = b.rows[lo]
	}
	return b.x.slice(lo, b.at), b.y[lo:b.at], row
}

func (b *batches) fetch() {
	// A first value from each cache line of each row sets all the loads going.
	const cacheLine = 8
	cols := b.x.cols
	for j := cols - 1; j > -cacheLine && cols > 0; j -= cacheLine {
		from, to := b.allX.x[max(j, 0):], b.x.x[max(j, 0):]
		for i, row := range b.rows {
			to[i*cols] = from[row*cols]
		}
	}
	for i, row := range b.rows {
		b.y[i] = b.allY[row]
	}
	for i, row := range b.rows {
		copy(b.x.row(i), b.allX.row(row))
	}
}
