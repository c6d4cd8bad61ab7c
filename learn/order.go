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
