package frames

import "sort"

// move is the way of a run from some weights to others.
type move struct {
	gauge
	from, to []float64 // scores
}

// course is how much a picture has changed at some fractions of a move. Both rise from 0.
type course struct{ fractions, changes []float64 }

func (c course) change() float64 { return c.changes[len(c.changes)-1] }

// follow measures moves that are made together, by the one that changes most. It
// halves every stretch that changes by more than fine.
func follow(moves []move, fine float64) course {
	looks := func(fraction float64) (all [][]float64) {
		for _, m := range moves {
			all = append(all, m.look(blend(m.from, m.to, fraction)))
		}
		return all
	}
	c := course{[]float64{0}, []float64{0}}
	var walk func(from, to float64, a, b [][]float64)
	walk = func(from, to float64, a, b [][]float64) {
		change := 0.0
		for i, m := range moves {
			change = max(change, m.between(a[i], b[i])/float64(1+btoi(m.faint)))
		}
		if middle := (from + to) / 2; change > fine && to-from > 1e-12 {
			there := looks(middle)
			walk(from, middle, a, there)
			walk(middle, to, there, b)
			return
		}
		c.fractions, c.changes = append(c.fractions, to), append(c.changes, c.change()+change)
	}
	walk(0, 1, looks(0), looks(1))
	return c
}

// fraction returns how far a move has come when a share of its change is done.
func (c course) fraction(share float64) float64 {
	// The weights themselves count a little, for what moves out of view and in other panels.
	const own = 0.02
	done := func(i int) float64 { return (c.changes[i] + own*c.fractions[i]) / (c.change() + own) }
	i := max(sort.Search(len(c.changes)-1, func(i int) bool { return done(i) >= share }), 1)
	return c.fractions[i-1] + (c.fractions[i]-c.fractions[i-1])*(share-done(i-1))/(done(i)-done(i-1))
}
