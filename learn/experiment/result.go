package experiment

import (
	"slices"

	"github.com/plaanim/plaanim/learn"
)

// KeptFits is how many runs of a repeat keep their weights.
const KeptFits = 200

// Result is what came of an experiment.
type Result struct {
	Experiment Experiment
	// History is the first run, with the chosen value of a sweep, on all rows.
	// It has its first and last steps alone.
	History *learn.History

	// Ends counts all the models that were trained by how they ended.
	Ends map[learn.Status]int

	// Points has an entry for each value of a sweep.
	Points []Point
	// Best is the index of the point with the least validation error rate or, for
	// a regression, loss. It is -1 without validation, or if each had a model that diverged.
	Best int

	// Runs has an entry for each run of a repeat, or for the only run, which is
	// trained on all rows. Its validation scores are the means over its splits.
	// Under a sweep they are the runs of the chosen value, or nil without a repeat.
	Runs []Trial
	// Fits are the models of the first runs.
	Fits []Fit
	// Growth holds bias and variance after more and more of the runs, and last
	// after all. It is nil unless the Sample says how to measure them.
	Growth []Decomposition

	// Splits are the first run's divisions of the rows, without a sweep, or with a holdout.
	Splits []Split
}

// Fit is a trained model.
type Fit struct {
	Model   learn.Model
	Weights []float64
	// Standardized are the weights on z-scores, if the first run was trained on those.
	Standardized []float64
	Status       learn.Status
}

// Trial is how one run ended. All the scores of one that diverged are NaN.
// It also counts as diverged if too large a rate raised its loss a millionfold.
type Trial struct {
	Scores Scores
	Status learn.Status
}

// Split is a model that was trained without some rows, and validated on them.
type Split struct {
	// Held lists the indexes of those rows, rising.
	Held []int32
	Trial
	Fit Fit
}

// Point is the outcome of one value of a sweep.
type Point struct {
	Value float64
	// These are over the value's models: one for each split of each run.
	Mean, SD, Min, Max Scores
	// Models counts them. Those that Diverged are left out of every number, and
	// those that were Limited ran out of steps.
	Models, Diverged, Limited int
	// Decomposition is set as Result.Growth is.
	Decomposition *Decomposition
	// Fit is the first run's model on all rows or, with a holdout, on the others.
	Fit Fit
	// Used lists that model's rows, by index, if the sweep is of rows.
	Used []int32
}

// Chosen returns the index of the best point, or else of the last.
func (r *Result) Chosen() int {
	if r.Best >= 0 {
		return r.Best
	}
	return len(r.Points) - 1
}

// Decomposition returns bias and variance over all the runs, or nil.
func (r *Result) Decomposition() *Decomposition {
	if r.Growth == nil {
		return nil
	}
	return &r.Growth[len(r.Growth)-1]
}

// PointMeasures lists the measures that apply to some point.
func (r *Result) PointMeasures() []Measure {
	return slices.DeleteFunc(Measures(), func(m Measure) bool {
		return !slices.ContainsFunc(r.Points, func(p Point) bool { return p.Mean.Has(m) })
	})
}

// RunMeasures lists the measures that apply to some run.
func (r *Result) RunMeasures() []Measure {
	return slices.DeleteFunc(Measures(), func(m Measure) bool {
		return !slices.ContainsFunc(r.Runs, func(run Trial) bool { return run.Scores.Has(m) })
	})
}

// Stats describes a measure over the runs that did not diverge, if it applies to any.
func (r *Result) Stats(m Measure) (Stats, bool) {
	var values []float64
	for _, run := range r.Runs {
		if run.Scores.Has(m) {
			values = append(values, run.Scores[m])
		}
	}
	if values == nil {
		return Stats{}, false
	}
	return describe(values), true
}

// Count returns how many of the runs ended that way.
func (r *Result) Count(status learn.Status) int {
	n := 0
	for _, run := range r.Runs {
		if run.Status == status {
			n++
		}
	}
	return n
}
