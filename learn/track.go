package learn

import "slices"

// track is the record of one classifier.
type track struct {
	weights   tape
	rows      []int32   // by step; nil or short where there are none
	gradients []float64 // likewise
	pocket    tape      // each set of weights that was put in the pocket
	since     []int     // the step at which each was
	notes     tape      // by step, from 1
	alphas    alphas
	compact   *compactTape // if set, weights has only the first and the latest
}

func newTrack(size int) *track { return &track{weights: newTape(size), pocket: newTape(size)} }

func (t *track) steps() int { return t.weights.len - 1 }

func (t *track) current(step int) []float64 {
	if t.compact != nil && step > 0 && step != t.steps() {
		return t.compact.weights(step, t.rows)
	}
	return t.weights.at(step)
}

func (t *track) result(step int) []float64 {
	after, _ := slices.BinarySearch(t.since, step+1)
	if after == 0 {
		return t.current(step)
	}
	return t.pocket.at(after - 1)
}

func (t *track) keep(step int, w []float64) {
	if t.weights.lastOnly && t.compact == nil && t.pocket.len > 0 {
		copy(t.pocket.at(0), w)
		t.since[0] = step
		return
	}
	t.pocket.add(w)
	t.since = append(t.since, step)
}

// tape stores vectors of one size end to end. It grows a page at a time, so a
// long run neither copies its history nor reserves twice the memory.
type tape struct {
	size, perPage, len int
	pages              [][]float64
	// lastOnly writes each vector after the second over the one before.
	lastOnly bool
}

func newTape(size int) tape {
	const pageFloats = 1 << 15
	return tape{size: size, perPage: max(1, pageFloats/size)}
}

func (t *tape) add(w []float64) {
	if t.lastOnly && t.len >= 2 {
		copy(t.at(1), w)
		t.len++
		return
	}
	last := len(t.pages) - 1
	if last < 0 {
		t.pages, last = [][]float64{nil}, 0 // most runs are short: the first page starts small
	} else if len(t.pages[last]) == t.perPage*t.size {
		t.pages, last = append(t.pages, make([]float64, 0, t.perPage*t.size)), last+1
	}
	t.pages[last] = append(t.pages[last], w...)
	t.len++
}

func (t *tape) at(i int) []float64 {
	if t.lastOnly {
		i = min(i, 1)
	}
	if i < t.perPage { // spares a division at every step of a short run
		return slices.Clip(t.pages[0])[i*t.size:][:t.size:t.size]
	}
	return slices.Clip(t.pages[i/t.perPage])[i%t.perPage*t.size:][:t.size:t.size]
}

func (t *tape) latest() []float64 {
	page := t.pages[len(t.pages)-1]
	return page[len(page)-t.size:]
}
