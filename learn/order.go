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
func (o Order) setting(byDefault Order) Setting {
	return Setting{Option: "order", Implied: o == byDefault, Word: [...]string{Cyclic: "cyclic", Restart: "restart", Shuffle: "shuffled", Reshuffle: "reshuffled", Random: "random"}[o]}
}

func (o Order) seeded() bool { return o >= Shuffle }

// Walk goes through a problem's rows in an order, for ever.
type Walk struct {
	order    Order
	rows, at int
	shuffled []int32
	random   *rand.Rand
	taken    int
	recorder *Recorder
	mistakes []int
}

// Walk returns a walk from the first row. If the order is random, it notes that the seed mattered.
func (r *Recorder) Walk(order Order) *Walk {
	p := r.problem
	r.history.Seeded = r.history.Seeded || order.seeded()
	w := &Walk{order: order, rows: p.Len(), random: p.Rand(), recorder: r}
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

// Taken returns how many rows the walk has come to.
func (w *Walk) Taken() int { return w.taken }

// Next returns the index of the next row.
func (w *Walk) Next() int {
	w.taken++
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

// NextMistake returns the next row that Recorder.Wrong holds for or, under
// Random, one drawn uniformly from those. It returns -1 if there is none, or the
// run's context has ended.
func (w *Walk) NextMistake() int {
	const checkEvery = 1024 // rows between two looks at the context
	r, tries := w.recorder, w.rows
	switch w.order {
	case Restart:
		w.at = 0
	case Reshuffle:
		tries += w.rows - w.at // the rest of this pass, and the whole of the next
	}
	for try := 1; try <= tries; try++ {
		if row := w.Next(); r.Wrong(row) {
			return row
		}
		if try%checkEvery == 0 && r.ctx.Err() != nil {
			return -1
		}
	}
	// Drawing rows until one is wrong is uniform over the mistakes, and quick
	// unless they are rare. Then they are listed.
	w.mistakes = w.mistakes[:0]
	for row := 0; row < w.rows && w.order == Random; row++ {
		if r.Wrong(row) {
			w.mistakes = append(w.mistakes, row)
		}
		if row%checkEvery == 0 && r.ctx.Err() != nil {
			return -1
		}
	}
	if len(w.mistakes) == 0 {
		return -1
	}
	return w.mistakes[w.random.IntN(len(w.mistakes))]
}
