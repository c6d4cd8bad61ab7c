package learn

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Explanation is the arithmetic of one update. History.Explain fills in what
// can be seen from outside, and the function in the learner's Plan adds why.
// Vectors start with the bias, also in a run without one.
type Explanation struct {
	Step int
	// Row is the index into Data of the row that caused the update, or -1. Then
	// X, Y, Scores and Verdict are unset.
	Row int
	// X is the row with x0 and its products, and Y its target as in Problem.Target.
	X []float64
	Y float64
	// Scores are the row's before the update, one for each row of weights.
	Scores  []float64
	Verdict Verdict
	// Before and After are all the weights.
	Before, After []float64
	// Standardized is set if X, Before, After, Terms and Moves are on z-scores,
	// where the learner worked, and so differ from History.Weights.
	Standardized bool
	// Notes are what the learner gave to Recorder.Note for this step.
	Notes []float64

	// Terms are the learner's working, in the order to read it.
	Terms []Term
	// Moves are the rows of weights that changed or, if none did, the first.
	Moves []Move
	// FullChange is, for a step on a sample of the rows, the change that all
	// rows would have made. It is laid out like History.Weights and in their
	// units, and nil where the learner does not say.
	FullChange []float64
}

// Verdict is how the weights did on a row. It is the model's judgement and not
// the learner's, which may well update on a row that is Right.
type Verdict int

// The verdicts.
const (
	NoVerdict  Verdict = iota // a regression, or no single row
	Right                     // the row's class was predicted
	WrongSign                 // two classes: the score was on the other side
	OnBoundary                // two classes: the score was 0, which counted as an error
	WrongClass                // more classes: another had the highest score
)

// Term is a line of working: "Symbol = Formula = Value".
type Term struct {
	Symbol  string
	Formula string // empty for a number that is given
	// Value is one number, or a vector laid out like the weights.
	Value []float64
}

// Move is the update of one row of weights: After = Before + Change.
type Move struct {
	// Index is the row's among the weights: 0, or with a row a class, the class.
	Index int
	// Formula is Change with its sign, to follow w: `+ y\,\mathbf{x}`.
	Formula               string
	Before, Change, After []float64
}

// Label gives every move the same formula.
func (e *Explanation) Label(formula string) {
	for i := range e.Moves {
		e.Moves[i].Formula = formula
	}
}

// Explains reports whether Explain has anything to say: the learner describes
// its updates or names their rows, and there is one classifier.
func (h *History) Explains() bool {
	return h.Parts == nil && (h.explain != nil || slices.ContainsFunc(h.tracks[0].rows, func(row int32) bool { return row >= 0 }))
}

// Explain returns the arithmetic of the update into a step, or nil if the run
// has no such update or has Parts. It may take a pass over the data.
func (h *History) Explain(step int) *Explanation {
	if h.Parts != nil || step < 1 || step > h.Steps() {
		return nil
	}
	e := &Explanation{
		Step: step, Row: h.Row(step), Standardized: h.OnZScores(),
		Before: h.ToTrained(h.Weights(step - 1)), After: h.ToTrained(h.Weights(step)),
	}
	if notes := &h.tracks[0].notes; step <= notes.len {
		e.Notes = notes.at(step - 1)
	}
	if e.Row >= 0 {
		h.judge(e)
	}
	width := h.Model.Width()
	for k := range h.Model.Rows() {
		before, after := e.Before[k*width:][:width], e.After[k*width:][:width]
		e.Moves = append(e.Moves, Move{k, `+ \Delta\mathbf{w}`, before, floats.SubTo(make([]float64, width), after, before), after})
	}
	if still := func(m Move) bool { return slices.Equal(m.Before, m.After) }; slices.Equal(e.Before, e.After) {
		e.Moves = e.Moves[:1]
	} else {
		e.Moves = slices.DeleteFunc(e.Moves, still)
	}
	if h.explain != nil {
		h.explain(h, e)
	}
	return e
}

// judge fills in the row of an explanation.
func (h *History) judge(e *Explanation) {
	m := h.Model
	e.X, e.Y = m.Expand(nil, h.Data.Row(e.Row)), h.Data.Y[e.Row]
	e.Scores = m.Scores(nil, h.Weights(e.Step-1), e.X)
	if h.OnZScores() {
		copy(e.X[1:], h.scale.apply(table{e.X[1:], 1, len(e.X) - 1}).x)
	}
	if h.NoBias {
		e.X[0] = 0
	}
	switch {
	case m.Rule == Value:
	case !m.Wrong(e.Scores, int(e.Y)):
		e.Verdict = Right
	case m.Rule != Sign:
		e.Verdict = WrongClass
	case e.Scores[0] == 0:
		e.Verdict = OnBoundary
	default:
		e.Verdict = WrongSign
	}
	if m.Rule == Sign {
		e.Y = 2*e.Y - 1
	}
}

// OnZScores reports whether the learner worked on standardized features, because
// it was asked to or by its own choice.
func (h *History) OnZScores() bool { return h.scale.mean != nil }

// ToTrained returns a copy of w, which is in the file's units, in those that
// the learner worked in. Only there is a step of descent square to the contours.
func (h *History) ToTrained(w []float64) []float64 { return h.scale.toTrained(w) }

// FromTrained undoes ToTrained.
func (h *History) FromTrained(w []float64) []float64 { return h.scale.toFile(nil, slices.Clone(w)) }
