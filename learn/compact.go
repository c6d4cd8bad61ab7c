package learn

import (
	"slices"
	"sync"
)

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
		t.compact = &compactTape{Compaction: c, states: newTape(len(c.State)), stride: 1 + (stride-1)*btoi(c.Redo != nil), scale: r.problem.scale}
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
	// recent holds pairs of steps, the newer first. Readers go through the steps in
	// order, or stay between two, and a pool gives each core a pair of its own.
	recent sync.Pool
}

// recalled is a step that has been worked out. Its slices are never changed.
type recalled struct {
	step           int
	state, weights []float64
}

func (c *compactTape) add(step int) {
	if step == c.states.len*c.stride {
		c.states.add(c.State)
	}
}

func (c *compactTape) weights(step int, rows []int32) []float64 {
	recent, ok := c.recent.Get().(*[2]recalled)
	if !ok {
		recent = &[2]recalled{{step: -1}, {step: -1}}
	}
	defer c.recent.Put(recent)
	from := recalled{step: step - step%c.stride, state: c.states.at(step / c.stride)}
	for _, known := range recent {
		if known.step == step {
			return known.weights
		} else if known.step > from.step && known.step < step {
			from = known
		}
	}
	state := slices.Clone(from.state)
	for s := from.step + 1; s <= step; s++ {
		c.Redo(state, int(rows[s]))
	}
	*recent = [2]recalled{{step, state, c.scale.toFile(nil, c.Weights(state))}, recent[0]}
	return recent[0].weights
}
