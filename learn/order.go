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

// setting describes an order other than DefaultOrder.
func (o Order) setting() Setting {
	return Setting{Option: "order", Word: [...]string{Cyclic: "cyclic", Restart: "restart", Shuffle: "shuffled", Reshuffle: "reshuffled", Random: "random"}[o]}
}

func (o Order) seeded() bool { return o >= Shuffle }

// Walk goes through a problem's rows in an order, for ever. Under Restart it is
// the learner that calls Rewind.
type Walk struct {
	order    Order
	rows, at int
	shuffled []int32
	random   *rand.Rand
}

// Walk returns a walk from the first row. If the order is random, it notes that the seed mattered.
func (r *Recorder) Walk(order Order) *Walk {
	p := r.problem
	r.history.Seeded = r.history.Seeded || order.seeded()
	w := &Walk{order: order, rows: p.Len(), random: p.Rand()}
	if order == Shuffle || order == Reshuffle {
		w.shuffled = make([]int32, w.rows)
		for i := range w.shuffled {
			w.shuffled[i] = int32(i)
		}
		w.shuffle()
	}
	return w
}

func (w *Walk) shuffle() {
	w.random.Shuffle(w.rows, func(i, j int) { w.shuffled[i], w.shuffled[j] = w.shuffled[j], w.shuffled[i] })
}

// Rewind goes back to the start of the pass.
func (w *Walk) Rewind() { w.at = 0 }

// Next returns the index of the next row.
func (w *Walk) Next() int {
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

// ToSeeAll returns how many more rows a walk that is not Random must take to
// have taken every row.
func (w *Walk) ToSeeAll() int {
	if w.order == Reshuffle {
		return 2*w.rows - w.at
	}
	return w.rows
}
