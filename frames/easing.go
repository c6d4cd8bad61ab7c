package frames

import (
	"math"
	"sort"
)

// move is the way of a run from some weights to others.
type move struct {
	changeMeter
	from, to []float64 // scores
}

// easing is how much a picture has changed at some fractions of a move. Both rise from 0.
type easing struct{ fractions, changes []float64 }

func (e easing) change() float64 { return e.changes[len(e.changes)-1] }

// newEasing measures moves that are made together, by the one that changes most. It
// halves every stretch that changes by more than fine.
func newEasing(moves []move, fine float64) easing {
	looks := func(fraction float64) (all [][]float64) {
		for _, m := range moves {
			all = append(all, m.look(blend(m.from, m.to, fraction)))
		}
		return all
	}
	e := easing{[]float64{0}, []float64{0}}
	// Where scores are rounding noise, a stretch changes as much however short it is.
	const mostStretches = 1000
	var walk func(from, to float64, a, b [][]float64)
	walk = func(from, to float64, a, b [][]float64) {
		change := 0.0
		for i, m := range moves {
			change = max(change, m.between(a[i], b[i])/float64(1+btoi(m.faint)))
		}
		if middle := (from + to) / 2; change > fine && to-from > 1e-12 && len(e.fractions) < mostStretches {
			there := looks(middle)
			walk(from, middle, a, there)
			walk(middle, to, there, b)
			return
		}
		e.fractions, e.changes = append(e.fractions, to), append(e.changes, e.change()+change)
	}
	if walk(0, 1, looks(0), looks(1)); len(e.fractions) >= mostStretches {
		return newEasing(moves, math.Inf(1)) // its ends alone mean something
	}
	return e
}

// fraction returns how far a move has come when a share of its change is done.
func (e easing) fraction(share float64) float64 {
	// The weights themselves count a little, for what moves out of view and in other panels.
	const own = 0.02
	done := func(i int) float64 { return (e.changes[i] + own*e.fractions[i]) / (e.change() + own) }
	i := max(sort.Search(len(e.changes)-1, func(i int) bool { return done(i) >= share }), 1)
	return e.fractions[i-1] + (e.fractions[i]-e.fractions[i-1])*(share-done(i-1))/(done(i)-done(i-1))
}
