package learn

import "slices"

// Optimizer turns gradients into steps. Descent keeps its state for it, so it
// is a plain value that several runs can share. It may also be a Checker.
type Optimizer interface {
	Describe() OptimizerInfo
	// Direction replaces the gradient g of step t, counted from 1, by the
	// direction d of the update w -= rate·d. It may change state, which has a
	// vector like g for each of OptimizerInfo.State and starts as zeros.
	Direction(g []float64, state [][]float64, t int)
}

// OptimizerInfo describes an Optimizer. Its formulas are as in Description.
type OptimizerInfo struct {
	Name string
	// Settings are its constants.
	Settings []Setting
	// State has the Symbol and the Formula of each vector that it keeps.
	State []Term
	// Direction is the formula of d, as a factor that can follow the rate.
	Direction string
	// Rate suits weights of about 1, for an optimizer whose steps do not grow
	// with the gradient. If it is 0, a default rate follows from the loss.
	Rate float64
}

// optimizerState is an Optimizer in a run.
type optimizerState struct {
	optimizer Optimizer // nil for plain descent
	notes     []float64 // the gradient, then the state
	state     [][]float64
	steps     int
}

func newOptimizerState(o Optimizer, size int) *optimizerState {
	s := &optimizerState{optimizer: o}
	if o != nil {
		s.notes = make([]float64, size*(1+len(o.Describe().State)))
		s.state = slices.Collect(slices.Chunk(s.notes[size:], size))
	}
	return s
}

func (s *optimizerState) plain() bool { return s.optimizer == nil }

// turn replaces a gradient by the direction of the next step, and notes the working.
func (s *optimizerState) turn(g []float64, r *Recorder) {
	if s.plain() {
		r.Note(g)
		return
	}
	s.steps++
	copy(s.notes, g)
	s.optimizer.Direction(g, s.state, s.steps)
	r.Note(s.notes)
}
