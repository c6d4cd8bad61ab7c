package frames

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sort"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/ordered"
	"github.com/plaanim/plaanim/learn"
)

// Track is a run in a scene: its history, with the scores of the steps that are shown.
type Track struct {
	*learn.History
	// Index is its place among the scene's runs, and Title its name there.
	Index int
	Title string
	// Test holds the rows that the learner did not see, or is nil.
	Test *learn.Data
	// ringed is set where the row of each update is pointed out.
	ringed bool
	// frames are the scene's, and x and y the limits of the run's data panel once it is laid out.
	frames []Moment
	x, y   Range
	proof  *learn.Proof // once a panel has needed it
	// Neither map is written once the scene is laid out.
	scores       map[int]Scores
	explanations map[int]*learn.Explanation // by the step that an update leads into
}

// Scores are those of a step's result.
type Scores struct {
	Train, Test learn.Score
	Current     int // errors of the current weights, where the result is a pocket's
}

func (r *Track) classifies() bool { return r.Model.Rule != learn.Value }
func (r *Track) hasLoss() bool    { return r.Model.Loss != nil }

// Score says how well a step does. It is quick for steps that were given to [Setup.Measure].
func (r *Track) Score(step int) Scores {
	step = min(step, r.Steps())
	if s, ok := r.scores[step]; ok {
		return s
	}
	w := r.Result(step)
	s := Scores{Train: r.Evaluate(w, r.Data)}
	if r.Test != nil {
		s.Test = r.Evaluate(w, r.Test)
	}
	if r.Pocket() {
		s.Current = r.Errors(r.Weights(step), r.Data)
	}
	return s
}

// measure scores the steps on all cores, and keeps the results.
func (r *Track) measure(ctx context.Context, steps []int) error {
	var missing []int
	for _, step := range steps {
		step = min(step, r.Steps())
		if _, ok := r.scores[step]; !ok {
			missing = append(missing, step)
		}
	}
	missing = slices.Compact(missing)
	found, err := compute(ctx, len(missing), r.Data.Len(), func(i int) Scores { return r.Score(missing[i]) })
	for i, s := range found {
		r.scores[missing[i]] = s
	}
	return err
}

// compute returns f(0) to f(n-1), where a call visits that many rows. Cheap
// calls go to a core in batches.
func compute[T any](ctx context.Context, n, rows int, f func(i int) T) ([]T, error) {
	results, batch := make([]T, n), max(20_000/max(rows, 1), 1)
	err := ordered.Run(ctx, (n+batch-1)/batch, runtime.GOMAXPROCS(0), func(_, b int) (struct{}, error) {
		for i := b * batch; i < min((b+1)*batch, n); i++ {
			results[i] = f(i)
		}
		return struct{}{}, nil
	}, func(int, struct{}) error { return nil })
	if err != nil {
		return nil, err
	}
	return results, nil
}

// shownLoss is the training loss as pictures show it. Beside a test loss, which has no penalty, it has none either.
func (r *Track) shownLoss(at Scores) float64 {
	if r.Test != nil {
		return at.Train.Loss - at.Train.Penalty
	}
	return at.Train.Loss
}

// fits reports held-out rows that the run's model cannot score.
func (r *Track) fits(test *learn.Data) error {
	if test == nil {
		return nil
	}
	if err := test.Check(); err != nil {
		return fmt.Errorf("the test rows: %w", err)
	}
	if len(test.Features) != len(r.Data.Features) || !slices.Equal(test.Classes, r.Data.Classes) {
		return fmt.Errorf("the test rows need the training rows' features (%d) and their classes", len(r.Data.Features))
	}
	return nil
}

// closedForm returns where least squares heads, or nil for other learners and
// where those weights overflow.
func (r *Track) closedForm() []float64 {
	if r.classifies() && r.Model.Loss != learn.Squared {
		return nil
	}
	goal, _ := r.Optimum()
	return goal
}

// blowsUp reports whether the run ends with a far greater loss than it began with.
func (r *Track) blowsUp() bool {
	return r.hasLoss() && (r.Status == learn.Diverged || r.LossRose && !(r.Score(r.Steps()).Train.Loss < 3*r.Score(0).Train.Loss))
}

// beforeBlowUp returns the steps that an axis should hold. Of a run whose loss
// explodes that is only the first swings, which would else shrink to a dot.
func (r *Track) beforeBlowUp(steps []int) []int {
	if !r.LossRose && r.Status != learn.Diverged || !r.hasLoss() {
		return steps
	}
	calm := sort.Search(len(steps), func(i int) bool { return r.Score(steps[i]).Train.Loss > 20*r.Score(0).Train.Loss })
	return steps[:min(max(calm, 2), len(steps))]
}

// explainable reports whether the run can say how it made each update.
func (r *Track) explainable() bool { return r.Explains() }

// explain works out the updates that frames are about, once for both beats of each.
func (r *Track) explain(ctx context.Context, frames []Moment) error {
	var steps []int
	for _, m := range frames {
		if m.Beat == chart.After && r.explainable() {
			steps = append(steps, m.Step)
		}
	}
	found, err := compute(ctx, len(steps), r.Data.Len(), func(i int) *learn.Explanation { return r.Explain(steps[i]) })
	r.explanations = map[int]*learn.Explanation{}
	for i, e := range found {
		r.explanations[steps[i]] = e
	}
	return err
}

// shown returns the weights that a frame's colours follow. For a pocket those are
// the current ones while one of their mistakes is ringed, and else the pocket's.
func (r *Track) shown(m Moment) []float64 {
	if r.ringed && !m.Fast && (m.Step < r.Steps() || m.Step == r.Steps() && m.Beat == chart.After) {
		return r.Weights(m.Step)
	}
	return r.Result(min(m.Step, r.Steps()))
}

// newBest reports whether a frame's step has just filled the pocket.
func (r *Track) newBest(m Moment) bool {
	return m.Beat != chart.Before && m.Step > 0 && m.Step <= r.Steps() && r.bests(m.Step-1, m.Step) != nil
}

// bests returns the steps after from, and up to to, that fill the pocket of a lone classifier.
func (r *Track) bests(from, to int) []int {
	switch {
	case !r.Pocket() || r.Parts != nil || from >= to || slices.Equal(r.Result(from), r.Result(to)):
		return nil
	case to == from+1:
		return []int{to}
	default:
		return append(r.bests(from, (from+to)/2), r.bests((from+to)/2, to)...)
	}
}

// twoPlots reports whether a pocket's current and kept weights each get a plot, as they do where rows move.
func (r *Track) twoPlots() bool { return r.Pocket() && r.Model.Inputs > 2 }

// At returns the run at a moment of the scene's clock.
func (r *Track) At(m Moment) *Instant {
	if r == nil {
		return &Instant{Moment: m, Row: -1}
	}
	next := m
	if m.Fraction != 0 && m.Frame+1 < len(r.frames) {
		next = r.frames[m.Frame+1]
	}
	shown := blend(r.shown(m), r.shown(next), m.Fraction)
	last, update := r.Steps(), m.Step+btoi(m.Beat != chart.After)
	if m.Step, m.Next = min(m.Step, last), min(m.Next, last); update > last {
		m.Beat = chart.Plain
	}
	at := &Instant{Moment: m, Run: r, Shown: shown, Row: -1}
	at.Weights = blend(r.Weights(m.Step), r.Weights(m.Next), m.Fraction)
	at.Result = blend(r.Result(m.Step), r.Result(m.Next), m.Fraction)
	if update <= last {
		at.Row, at.From, at.To = r.Row(update), r.Weights(update-1), r.Weights(update)
	}
	if m.Beat != chart.Plain {
		at.Update = r.explanations[update]
	}
	return at
}

// Layer returns a layer that is handed the run's instant in every image.
func (r *Track) Layer(draw func(c vg.Canvas, at *Instant)) CanvasLayer {
	return chart.Layer{Moving: func(c vg.Canvas, d *Drawing) {
		draw(c, chart.Shared(d, r, func() *Instant {
			at := r.At(d.Moment)
			at.drawing = d
			return at
		}))
	}}
}
