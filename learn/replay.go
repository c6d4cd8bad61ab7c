package learn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Trace is what else may be known of a replayed run. Each slice is nil or has
// an entry for every step, step 0 included.
type Trace struct {
	Rows      []int32   // as History.Row: an index into the data, or -1
	Gradients []float64 // as History.Gradient: a norm, or NaN
	Pocket    []float64 // as History.Result: laid out like the weights
	Steps     []int     // as History.StepNumber: rising, from 0 or more

	// These are as in History. Standardized says that the penalty is on the
	// weights of z-scores; the weights are in the file's units all the same.
	L1, L2                             float64
	PenalizeBias, Standardized, NoBias bool
}

// Replay makes a history of weights that were learned elsewhere. They are flat,
// step after step, and are not copied. The model's Inputs and Classes are taken
// from d. There may be one Trace.
func Replay(d *Data, m Model, weights []float64, trace ...Trace) (*History, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	if err := d.checkDegree(m.Degree); err != nil {
		return nil, err
	}
	m.Inputs, m.Classes, m.Degree = len(d.Features), len(d.Classes), cmp.Or(m.Degree, 1)
	if err := m.check(); err != nil {
		return nil, err
	}
	size := m.Rows() * m.Width()
	steps := len(weights) / size
	switch {
	case len(weights) > MaxWeights:
		return nil, &LimitError{What: "recorded weights", Limit: MaxWeights}
	case steps == 0 || len(weights)%size != 0:
		return nil, fmt.Errorf("%d weights are not a whole number of steps of %d", len(weights), size)
	case len(trace) > 1:
		return nil, errors.New("a replay takes one trace")
	}
	if at := firstNotFinite(weights); at >= 0 {
		return nil, fmt.Errorf("step %d: a weight is %v, not a finite number", at/size, weights[at])
	}
	t := newTrack(size)
	t.weights = tape{size: size, perPage: steps, len: steps, pages: [][]float64{weights}}
	h := &History{Data: d, Model: m, Status: Replayed, tracks: []*track{t}}
	if m.Loss == Hinge {
		h.Margin = 1
	}
	for _, tr := range trace {
		if err := errors.Join(tr.addSteps(h), tr.addPenalty(h)); err != nil {
			return nil, err
		}
	}
	return h, nil
}

// Unstandardize returns weights that apply to z-scores in the units of d. The
// z-scores are those of Options.Standardize: of each term up to the degree,
// with a variance that divides by N. There may be any number of weight rows.
func Unstandardize(d *Data, degree int, weights []float64) ([]float64, error) {
	p, err := centredProblem(d, Options{Degree: degree}, nil)
	if err != nil {
		return nil, err
	}
	if width := p.raw.cols + 1; len(weights)%width != 0 {
		return nil, fmt.Errorf("%d weights are not a whole number of rows of %d", len(weights), width)
	}
	return zScores(p.raw, true).toFile(nil, weights), nil
}

func (tr Trace) addPenalty(h *History) (err error) {
	if err := cmp.Or(checkAmount("l1", tr.L1), checkAmount("l2", tr.L2)); err != nil {
		return err
	}
	h.L1, h.L2, h.PenalizeBias, h.Standardized, h.NoBias = tr.L1, tr.L2, tr.PenalizeBias, tr.Standardized, tr.NoBias
	switch {
	case tr.L1 == 0 && tr.L2 == 0:
		return nil
	case h.Model.Loss == nil:
		return refuse([...]string{"l1", "l2"}[btoi(tr.L2 > 0)], "has no effect without a loss to add it to")
	}
	h.problem, err = centredProblem(h.Data, Options{Degree: h.Model.Degree, Standardize: tr.Standardized, NoBias: tr.NoBias}, h.Model.Centres)
	return err
}

func (tr Trace) addSteps(h *History) error {
	t, d := h.tracks[0], h.Data
	steps, size := t.weights.len, t.weights.size
	switch {
	case tr.Rows != nil && len(tr.Rows) != steps,
		tr.Steps != nil && len(tr.Steps) != steps,
		tr.Gradients != nil && len(tr.Gradients) != steps,
		tr.Pocket != nil && len(tr.Pocket) != steps*size:
		return fmt.Errorf("the trace needs an entry for each of the %d steps", steps)
	}
	if at := firstNotFinite(tr.Pocket); at >= 0 {
		return fmt.Errorf("step %d: a weight in the pocket is %v, not a finite number", at/size, tr.Pocket[at])
	}
	for step, row := range tr.Rows {
		if row < -1 || int(row) >= d.Len() {
			return fmt.Errorf("step %d: the data has no row with the index %d", step, row)
		}
	}
	for step, number := range tr.Steps {
		if number < 0 || step > 0 && number <= tr.Steps[step-1] {
			return fmt.Errorf("the steps' numbers must rise from 0 or more, and one is %d", number)
		}
	}
	t.rows, t.gradients, h.numbers = tr.Rows, tr.Gradients, tr.Steps
	for step := range len(tr.Pocket) / size {
		if w := tr.Pocket[step*size:][:size]; step == 0 || !slices.Equal(w, t.result(step)) {
			t.keep(step, w)
		}
	}
	return nil
}

// check reports a model whose rule does not suit its classes or its loss.
func (m Model) check() error {
	switch {
	case m.Rule < Value || m.Rule > Vote:
		return errors.New("the model has an unknown rule")
	case m.Centres != nil && (len(m.Centres) != m.Inputs || m.Degree < 2 || firstNotFinite(m.Centres) >= 0):
		return errors.New("centres need a degree of 2 or more, and a finite number for each feature")
	case m.Zero < ZeroNegative || m.Zero > ZeroPositive:
		return refuse("zero", "has the unknown value %d", m.Zero)
	case m.Classes == 0 && (m.Rule != Value || m.Loss != nil && !m.Loss.Describe().Regression):
		return ErrNoClasses
	case m.Classes > 0 && m.Rule == Value:
		return errors.New("the data has classes, and the model's rule is for a regression")
	case m.Classes > 2 && m.Rule == Sign:
		return ErrManyClasses
	case m.Joint && m.Loss != nil && m.Loss.Describe().Joint == nil:
		return ErrManyClasses
	case m.Joint && m.Rule != Highest:
		return errors.New("a joint model predicts the highest score")
	}
	return nil
}
