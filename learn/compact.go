package learn

import "slices"

// Compaction lets a history keep less than every step's weights, and work them
// out when they are asked for. Its functions must give the very numbers that the
// learner recorded, and are called from several goroutines at once.
type Compaction struct {
	// State is what the learner steps on. It is read at once, and at each Record.
	State []float64
	// Weights returns the weights of a state, as they are given to Record.
	Weights func(state []float64) []float64
	// Redo, if set, repeats on a state the update that a row caused. Then only
	// some states are kept.
	Redo func(state []float64, row int)
}

// Compact has the history keep states in place of weights. It must come between
// Start and the first Record.
func (r *Recorder) Compact(c Compaction) {
	const stride = 32 // redoing so many steps takes less than scoring a few rows
	t := r.track
	if t == nil || t.steps() > 0 {
		r.err = errNotStarted
		return
	}
	if !t.weights.lastOnly {
		// The tape of weights is left with the start and the latest.
		t.weights.lastOnly = true
		t.compact = &compactTape{c, newTape(len(c.State)), 1 + (stride-1)*count(c.Redo != nil), r.problem.scale}
		t.compact.states.add(c.State)
		if c.Redo != nil {
			t.rows, t.gradients = slices.Grow(t.rows, r.limit+1), slices.Grow(t.gradients, r.limit+1)
		}
	}
}

// compactTape holds the state of every stride-th step.
type compactTape struct {
	Compaction
	states tape
	stride int
	scale  scaling
}

func (c *compactTape) add(step int) {
	if step == c.states.len*c.stride {
		c.states.add(c.State)
	}
}

func (c *compactTape) weights(step int, rows []int32) []float64 {
	state := slices.Clone(c.states.at(step / c.stride))
	for s := step - step%c.stride + 1; s <= step; s++ {
		c.Redo(state, int(rows[s]))
	}
	return c.scale.toFile(nil, c.Weights(state))
}
