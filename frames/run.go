package frames

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/ordered"
	"github.com/plaanim/plaanim/learn"
)

// run is a history with the scores of the steps that a scene needs.
type run struct {
	*learn.History
	name string
	test *learn.Data
	// Neither map is written once the scene is laid out.
	scores    map[int]scores
	gradients map[int][2][]float64 // of an explained update: its row's, and the full one
}

// scores are those of a step's result.
type scores struct {
	train, test learn.Score
	current     int // errors of the current weights, where the result is a pocket's
}

// stepAt is the run's step on the scene's clock. A run that has ended stands still.
func (r *run) stepAt(m moment) int { return min(m.step, r.Steps()) }

func (r *run) classifies() bool { return r.Model.Rule != learn.Value }
func (r *run) hasLoss() bool    { return r.Model.Loss != learn.NoLoss }

// ringed returns the row of the update that a frame is about, or -1.
func (r *run) ringed(m moment) int {
	switch {
	case m.beat == after:
		return r.Row(m.step)
	case m.step < r.Steps():
		return r.Row(m.step + 1)
	default:
		return -1
	}
}

func (r *run) score(step int) scores {
	step = min(step, r.Steps())
	if s, ok := r.scores[step]; ok {
		return s
	}
	w := r.Result(step)
	s := scores{train: r.Evaluate(w, r.Data)}
	if r.test != nil {
		s.test = r.Evaluate(w, r.test)
	}
	if r.Pocket() {
		s.current = r.Errors(r.Weights(step), r.Data)
	}
	return s
}

// measure scores the steps on all cores, and keeps the results.
func (r *run) measure(ctx context.Context, steps []int) error {
	var missing []int
	for _, step := range steps {
		step = min(step, r.Steps())
		if _, ok := r.scores[step]; !ok {
			missing = append(missing, step)
		}
	}
	missing = slices.Compact(missing)
	found, err := compute(ctx, len(missing), r.Data.Len(), func(i int) scores { return r.score(missing[i]) })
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

// standing says how well a step does.
func (r *run) standing(step int) string {
	s := r.score(step)
	var facts []string
	if r.Pocket() {
		facts = append(facts, "errors: current "+strconv.Itoa(s.current), "pocket "+strconv.Itoa(s.train.Errors))
	} else if r.classifies() {
		facts = append(facts, counted(s.train.Errors, "error"))
	}
	if r.classifies() && r.test != nil {
		facts = append(facts, "test "+strconv.Itoa(s.test.Errors))
	}
	if r.hasLoss() {
		facts = append(facts, "loss "+steadyNumber(s.train.Loss))
	}
	if !r.classifies() && r.hasLoss() && r.test != nil {
		facts = append(facts, "test "+steadyNumber(s.test.Loss))
	}
	if r.Status == learn.Diverged && step >= r.Steps() {
		facts = append(facts, "diverged")
	}
	return strings.Join(facts, separator)
}

const separator = "  ·  "

// weightsText writes a step's result, with at most limit rows of limit weights.
func (r *run) weightsText(step, digits, limit int) string {
	var rows []string
	for w := range slices.Chunk(r.Result(min(step, r.Steps())), r.Model.Width()) {
		if len(rows) == limit {
			rows = append(rows, "…")
			break
		}
		rows = append(rows, tuple(w, digits, limit))
	}
	return strings.Join(rows, " ")
}

// fits reports held-out rows that the run's model cannot score.
func (r *run) fits(test *learn.Data) error {
	if test == nil {
		return nil
	}
	if err := test.Check(); err != nil {
		return fmt.Errorf("the test rows: %w", err)
	}
	if len(test.Features) != len(r.Data.Features) || !slices.Equal(test.Classes, r.Data.Classes) {
		return fmt.Errorf("the test rows need the training rows' %s and their classes", counted(len(r.Data.Features), "feature"))
	}
	return nil
}
