package learn

import (
	"math"
	"slices"
)

// Status says how a run ended.
type Status int

// The ends of a run.
const (
	Converged Status = iota // no mistake was left, or the gradient vanished
	Limit                   // the steps ran out
	Diverged                // the weights, scores or loss overflowed; the steps before that are kept
	Replayed                // the weights were learned elsewhere
)

// String returns "converged", "limit", "diverged" or "replayed".
func (s Status) String() string {
	return [...]string{"converged", "limit", "diverged", "replayed"}[s]
}

// Part describes one classifier of one-vs-all or one-vs-one.
type Part struct {
	Positive, Negative int // classes; Negative is -1 for all the rest
	Rows, Steps        int // rows that it trained on, and updates that it made
	Status             Status
}

// History is a run: the weights of every step, and what is needed to read them.
// Train and Replay make one. Neither it nor its Data may be changed afterwards.
type History struct {
	Description
	Data   *Data
	Model  Model
	Status Status
	// Rate is the learning rate where a step is the textbook update in the
	// file's units, and 0 where it is not.
	Rate         float64
	NoBias       bool
	Standardized bool
	// L1, L2 and PenalizeBias are the penalties that the loss includes.
	L1, L2       float64
	PenalizeBias bool
	// Parts has a classifier for each weight row of one-vs-all or one-vs-one.
	Parts []Part
	Findings

	tracks  []*track // one, or one a part
	problem *Problem // nil for a replay without a penalty
	rate    float64  // in the trained units
	scale   scaling  // from the file's units to those that the learner worked in
	numbers []int    // Trace.Steps
	explain func(*History, *Explanation)
}

// Findings are what a learner noticed on its way. For one-vs-all and
// one-vs-one they hold if they do for any part.
type Findings struct {
	// Seeded is set if the run drew random numbers, so that the seed mattered.
	Seeded bool
	// Rescaled is set if a constant rate on standardized features could not
	// reach the optimum, so that descent did more. The Settings say what.
	Rescaled bool
	// LossRose is set if the rate was too large: the run ended above its
	// start, or plain batch descent was still raising the loss near its end.
	LossRose bool
	// NoOptimum is set if logistic regression without a penalty found a class
	// that a hyperplane parts from the rest, so that larger weights would always do better.
	NoOptimum bool
	// Stuck is set if batch descent on the SquaredSigmoid loss ended where every
	// probability is 0 or 1, some of them wrong, and the loss is flat.
	Stuck bool
	// Dependent lists the terms, as indexes into Model.Terms, that are linear
	// combinations of each other. The run heads for the shortest solution.
	Dependent []int
}

func (f *Findings) merge(other Findings) {
	f.Seeded = f.Seeded || other.Seeded
	f.Rescaled = f.Rescaled || other.Rescaled
	f.LossRose = f.LossRose || other.LossRose
	f.NoOptimum = f.NoOptimum || other.NoOptimum
	f.Stuck = f.Stuck || other.Stuck
	f.Dependent = append(f.Dependent, other.Dependent...)
	slices.Sort(f.Dependent)
	f.Dependent = slices.Compact(f.Dependent)
}

// Steps returns the number of updates made. Steps run from 0 to that number.
func (h *History) Steps() int {
	steps := 0
	for _, t := range h.tracks {
		steps = max(steps, t.steps())
	}
	return steps
}

// StepNumber returns the number to show for a step. That is the step itself,
// except in a replay of some of a run's steps: there it is the run's own number.
func (h *History) StepNumber(step int) int {
	if h.numbers == nil {
		return step
	}
	return h.numbers[step]
}

// Weights returns the weights at a step, flat and in the file's units. The
// caller must not change them.
func (h *History) Weights(step int) []float64 { return h.join(step, (*track).current) }

// Pocket reports whether the learner kept its best weights aside.
func (h *History) Pocket() bool { return h.tracks[0].pocket.len > 0 }

// Result returns what the learner would answer at a step: the pocket's weights
// if it has one, and else Weights.
func (h *History) Result(step int) []float64 { return h.join(step, (*track).result) }

func (h *History) join(step int, weights func(*track, int) []float64) []float64 {
	if len(h.tracks) == 1 {
		return weights(h.tracks[0], step)
	}
	w := make([]float64, 0, len(h.tracks)*h.Model.Width())
	for _, t := range h.tracks {
		w = append(w, weights(t, min(step, t.steps()))...)
	}
	return w
}

// Row returns the index into Data of the row that caused the update into a
// step. It is -1 for step 0, for a batch and for a run with Parts.
func (h *History) Row(step int) int {
	if rows := h.tracks[0].rows; h.Parts == nil && step < len(rows) {
		return int(rows[step])
	}
	return -1
}

// Gradient returns the norm of the gradient that the update into a step used,
// in the units that it was taken in and over all parts, or NaN if it used none.
func (h *History) Gradient(step int) float64 {
	norm, used := 0.0, false
	for _, t := range h.tracks {
		if step < len(t.gradients) && !math.IsNaN(t.gradients[step]) {
			norm, used = math.Hypot(norm, t.gradients[step]), true
		}
	}
	if !used {
		return math.NaN()
	}
	return norm
}
