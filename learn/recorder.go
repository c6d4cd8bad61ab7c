package learn

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/plaanim/plaanim/internal/mistakes"
	"github.com/plaanim/plaanim/internal/scalar"
)

var errNotStarted = errors.New("the learner must call Recorder.Start once, before it records")

// Plan is what a learner says about itself before its first step. All of it may
// be left out.
type Plan struct {
	// These are as in Description. The shared Options add their own Settings.
	Name       string
	Settings   []Setting
	Trigger    string
	Rule       []string
	Batch      int
	ClosedForm bool
	Dual       bool
	Margin     float64

	// Loss, L1, L2 and PenalizeBias are what the learner minimises, as in History.
	Loss         Loss
	L1, L2       float64
	PenalizeBias bool
	Zero         Zero
	Rate         float64 // 0 unless a step is the textbook update at this rate
	// OnZScores says that Rate and Explain are about standardized features,
	// whatever the Options say. What is recorded is in the Problem's units all the same.
	OnZScores bool
	Steps     int // the most updates; 0 means 1,000, and NoSteps none
	// Explain adds the learner's Terms and formulas to an Explanation. It is called
	// after the run, from several goroutines at once.
	Explain func(*History, *Explanation)
	// Notes is how many numbers the learner gives to Recorder.Note at each step.
	Notes int
}

// Recorder writes a learner's steps into the history. It copies the weights
// into the file's units, enforces the limits and notices divergence.
type Recorder struct {
	ctx     context.Context
	problem *Problem
	history *History
	track   *track
	limit   int
	// safeScore is a size of score below which the loss cannot overflow.
	// Weights whose squares add up to less than safeSquare have no score so large.
	safeScore, safeSquare float64
	last                  []float64 // the latest weights in the file's units
	room                  []float64
	notes                 []float64 // of the coming step
	ended                 bool      // a step was turned away, which set the history's status
	err                   error
	mistakes              *mistakes.Table
}

// Start records step 0 and returns its weights, which the learner may change:
// one row for a regression or two classes, and else a row a class.
func (r *Recorder) Start(plan Plan) ([]float64, error) {
	p, h := r.problem, r.history
	if h.tracks != nil {
		return nil, errNotStarted
	}
	steps, err := stepLimit(plan.Steps)
	if err != nil {
		return nil, err
	}
	r.Describe(plan)
	h.L1, h.L2, h.PenalizeBias = plan.L1, plan.L2, plan.PenalizeBias
	h.Model = p.model()
	h.Model.Loss, h.Model.Zero = plan.Loss, plan.Zero
	if err := h.Model.check(); err != nil {
		return nil, err
	}
	size, notes := h.Model.Rows()*h.Model.Width(), max(plan.Notes, 0)*btoi(p.parts == 0)
	if most := MaxWeights/(size*max(p.parts, 1)+notes) - 1; steps > most && !p.options.LastOnly {
		return nil, &LimitError{What: "recorded weights", Limit: MaxWeights, Option: "steps", Most: most}
	}
	r.limit, r.safeScore = steps, safeScore(h.Model)
	r.safeSquare = math.Pow(r.safeScore/math.Hypot(1, norm(p.reach)), 2) / float64(h.Model.Rows())
	if p.classes == 0 && !scalar.Finite(r.loss(make([]float64, size))) {
		return nil, errors.New("the squares of the targets overflow: give them in larger units")
	}
	start, err := p.start(r.ctx, h.Model.Rows())
	if err != nil {
		return nil, err
	}
	w := p.scale.toTrained(start)
	if firstNotFinite(w) >= 0 || !r.sound(start) {
		return nil, refuse("init", "gives scores that overflow on this data: start from smaller weights")
	}
	r.track, r.last = newTrack(size), start
	r.track.weights.lastOnly = p.options.LastOnly
	r.track.weights.add(start)
	r.track.notes, r.notes = newTape(max(notes, 1)), make([]float64, notes)
	h.tracks = []*track{r.track}
	return w, nil
}

// Describe replaces what Start was told about the updates: the Description, Rate,
// OnZScores, Explain, and Steps if they are fewer. It is for a learner that chooses once it has seen its start.
func (r *Recorder) Describe(plan Plan) {
	p, h := r.problem, r.history
	o := p.options
	o.Standardize = o.Standardize || plan.OnZScores
	settings := slices.Clone(plan.Settings)
	for _, shared := range o.settings() {
		shared.Implied = shared.Implied || shared.Option == "standardize" && !p.options.Standardize
		if !slices.ContainsFunc(settings, func(own Setting) bool { return own.Option == shared.Option }) {
			settings = append(settings, shared)
		}
	}
	h.Description = Description{plan.Name, settings, plan.Trigger, plan.Rule, plan.Batch, plan.ClosedForm, plan.Dual, plan.Margin}
	h.rate, h.explain, h.scale = plan.Rate, plan.Explain, p.scale
	if o.LastOnly {
		h.explain = nil
	}
	if plan.OnZScores && !p.options.Standardize {
		h.scale, _ = p.zScores()
	}
	if steps, err := stepLimit(plan.Steps); err == nil {
		r.limit = min(r.limit, steps)
	}
	if h.Rate = 0; !o.Standardize {
		h.Rate = plan.Rate
	}
}

// Record adds a step: the weights after an update, the row that caused it or
// -1, and the norm of the gradient that it used or NaN. It returns false, and
// keeps nothing, if the steps have run out, the run has diverged or its context
// has ended. The learner must then return.
func (r *Recorder) Record(w []float64, row int, gradient float64) bool {
	t := r.track
	switch {
	case r.ended || r.ctx.Err() != nil:
		return false
	case t == nil:
		r.err = errNotStarted
		return false
	case len(w) != t.weights.size || row < -1 || row >= r.problem.Len():
		r.err = fmt.Errorf("the learner recorded %d weights and row %d, for %d weights and %d rows", len(w), row, t.weights.size, r.problem.Len())
		return false
	case r.Full():
		r.ended, r.history.Status = true, Limit
		return false
	}
	if r.history.Standardized {
		r.room = r.problem.scale.toFile(r.room, w)
		w = r.room
	}
	if !r.sound(w) || math.IsInf(gradient, 0) {
		r.ended, r.history.Status = true, Diverged
		return false
	}
	step := t.weights.len
	t.weights.add(w)
	if r.last = t.weights.latest(); t.compact != nil {
		t.compact.add(step)
	} else if t.weights.lastOnly {
		return true
	}
	if len(r.notes) > 0 {
		t.notes.add(r.notes)
	}
	if row >= 0 {
		t.rows = setStep(t.rows, step, int32(row), -1)
	}
	if !math.IsNaN(gradient) {
		t.gradients = setStep(t.gradients, step, gradient, math.NaN())
	}
	return true
}

// Note keeps as many numbers as the Plan's Notes with the next step that is
// recorded, for its Explanation.
func (r *Recorder) Note(values []float64) { copy(r.notes, values) }

// Findings returns the run's findings, for the learner to fill in.
func (r *Recorder) Findings() *Findings { return &r.history.Findings }

// Keep puts the weights of the latest step in the pocket, which makes them the
// history's Result until Keep is called again.
func (r *Recorder) Keep() {
	if r.track == nil {
		r.err = errNotStarted
		return
	}
	step := r.track.steps()
	r.track.keep(step, r.track.current(step))
}

// Steps returns the number of updates recorded.
func (r *Recorder) Steps() int { return r.track.steps() }

// Full reports whether the steps have run out.
func (r *Recorder) Full() bool { return r.Steps() >= r.limit }

// setStep appends the value of a step, after none for each step that had none.
func setStep[T int32 | float64](values []T, step int, value, none T) []T {
	if step >= cap(values) {
		values = slices.Grow(values, step+1) // doubling copies less than append's own growth
	}
	for len(values) < step {
		values = append(values, none)
	}
	return append(values, value)
}
