// Package experiment trains a learner many times: under one seed after another,
// for each value of a setting, and with some rows held out. The three combine.
//
// Runs go in parallel and keep their last weights alone. The results are the
// same on any number of cores.
package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
	"github.com/plaanim/plaanim/learn/formula"
)

// The largest experiments that are taken on.
const (
	MaxRepeats = 1_000_000   // runs of a repeat
	MaxValues  = 10_000      // values of a sweep
	MaxFolds   = 100_000     // folds of a validation
	MaxModels  = 100_000_000 // repeats times values times folds
)

// ErrNothingRandom is the error of a repeat whose runs would all be the same.
var ErrNothingRandom = errors.New("every run would be the same: neither the order of the rows nor the data is random")

// Experiment says what to train, and how often.
type Experiment struct {
	// Sample holds the rows of every run, unless Draw is set.
	Sample
	// Draw returns the rows of a run, counted from 0. It is called from several
	// goroutines, and must give the same rows each time that it is asked for a run.
	Draw func(run int) (Sample, error)

	Learner learn.Learner
	Options learn.Options

	// Repeat is the number of runs, each with seeds one higher than the last's.
	Repeat     int
	Sweep      *Sweep
	Validation Validation

	// Progress, if set, hears how many models have been trained.
	Progress func(done, total int)
}

// Sample is the rows of one run.
type Sample struct {
	Data *learn.Data
	// Test, if set, is scored but chooses nothing.
	Test *learn.Data
	// Truth, if set, is the target. A repeat that redraws a regression on one
	// feature, uniform over Domain, then measures bias and variance.
	Truth  *formula.Formula
	Domain [2]float64
}

// Redraw returns an Experiment's Draw for a built-in set. The first run has the
// rows of that seed, and that many test rows.
func Redraw(set *demo.Set, seed uint64, testRows int) func(run int) (Sample, error) {
	return func(run int) (s Sample, err error) {
		seed := seed + uint64(run)
		s.Truth, s.Domain = set.Truth(seed), set.Domain()
		if s.Data, err = set.Draw(seed); err == nil && testRows != 0 {
			s.Test, err = set.DrawTest(seed, testRows)
		}
		return s, err
	}
}

// Rows returns the sample of a run, counted from 0.
func (e *Experiment) Rows(run int) (Sample, error) {
	if e.Draw == nil {
		return e.Sample, nil
	}
	return e.Draw(run)
}

// Run carries the experiment out. A run that diverges is no error: it is counted.
// A setting that is out of range is a *learn.OptionError.
func Run(ctx context.Context, e Experiment) (*Result, error) {
	results, err := Compare(ctx, e)
	if failed, ok := errors.AsType[*Error](err); ok {
		return nil, failed.Err
	} else if err != nil {
		return nil, err
	}
	return results[0], nil
}

// Error is the failure of one of the experiments of Compare.
type Error struct {
	Index int
	Err   error
}

func (e *Error) Error() string { return fmt.Sprintf("experiment %d: %v", e.Index+1, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Compare runs several experiments. It is enough for their repeats that one of them is random.
func Compare(ctx context.Context, experiments ...Experiment) ([]*Result, error) {
	plans := make([]*plan, len(experiments))
	varies := false
	for i := range experiments {
		var err error
		if plans[i], err = newPlan(experiments[i]); err == nil && !varies {
			varies, err = plans[i].varies(ctx)
		}
		if err != nil {
			return nil, &Error{i, err}
		}
	}
	if !varies {
		return nil, ErrNothingRandom
	}
	results := make([]*Result, len(plans))
	for i, p := range plans {
		var err error
		if results[i], err = p.run(ctx); err != nil {
			return nil, cmp.Or(ctx.Err(), error(&Error{i, err}))
		}
	}
	return results, nil
}

func refuse(option, format string, args ...any) error {
	return &learn.OptionError{Option: option, Reason: fmt.Sprintf(format, args...)}
}

func (s Sample) check() error {
	if err := s.Data.Check(); err != nil || s.Test == nil {
		return err
	}
	if len(s.Test.Features) != len(s.Data.Features) || len(s.Test.Classes) != len(s.Data.Classes) {
		return errors.New("the test rows must have the features and the classes of the training rows")
	}
	return s.Test.Check()
}
