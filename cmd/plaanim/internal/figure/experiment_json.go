package figure

import (
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/experiment"
)

// jsonExperiment is what an experiment adds to the JSON summary.
type jsonExperiment struct {
	ValidationErrorRate *float64 `json:"validation_error_rate,omitempty"`
	ValidationLoss      *float64 `json:"validation_loss,omitempty"`
	// ValidationDiverged counts the splits that diverged, which leaves no mean.
	ValidationDiverged int         `json:"validation_diverged,omitempty"`
	Repeat             *jsonRepeat `json:"repeat,omitempty"`
	Sweep              *jsonSweep  `json:"sweep,omitempty"`
}

type jsonRepeat struct {
	Runs     int `json:"runs"`
	Diverged int `json:"diverged"`
	Limited  int `json:"limited"`
	jsonMeasures[jsonStats]
	jsonDecomposition
}

type jsonStats struct {
	Mean   float64 `json:"mean"`
	SD     float64 `json:"sd"`
	Min    float64 `json:"min"`
	Median float64 `json:"median"`
	Max    float64 `json:"max"`
}

type jsonSweep struct {
	Flag   string      `json:"flag"`
	Best   *float64    `json:"best,omitempty"`
	Points []jsonPoint `json:"points"`
}

type jsonPoint struct {
	Value float64 `json:"value"`
	jsonMeasures[float64]
	// SD is set where a point has several models.
	SD *jsonMeasures[float64] `json:"sd,omitempty"`
	jsonDecomposition
	Diverged int `json:"diverged,omitempty"`
	Limited  int `json:"limited,omitempty"`
}

type jsonMeasures[T float64 | jsonStats] struct {
	Steps               *T `json:"steps,omitempty"`
	ErrorRate           *T `json:"error_rate,omitempty"`
	Loss                *T `json:"loss,omitempty"`
	ValidationErrorRate *T `json:"validation_error_rate,omitempty"`
	ValidationLoss      *T `json:"validation_loss,omitempty"`
	TestErrorRate       *T `json:"test_error_rate,omitempty"`
	TestLoss            *T `json:"test_loss,omitempty"`
	TruthError          *T `json:"truth_error,omitempty"`
}

func measuresOf[T float64 | jsonStats](of func(experiment.Measure) *T) jsonMeasures[T] {
	return jsonMeasures[T]{
		of(experiment.Steps), of(experiment.ErrorRate), of(experiment.Loss),
		of(experiment.ValidationErrorRate), of(experiment.ValidationLoss), of(experiment.TestErrorRate), of(experiment.TestLoss), of(experiment.TruthError),
	}
}

func jsonScores(s experiment.Scores) jsonMeasures[float64] {
	return measuresOf(func(m experiment.Measure) *float64 { return ifFinite(s[m]) })
}

type jsonDecomposition struct {
	Bias2    *float64 `json:"bias2,omitempty"`
	Variance *float64 `json:"variance,omitempty"`
}

func decompositionOf(d *experiment.Decomposition) jsonDecomposition {
	if d == nil {
		return jsonDecomposition{}
	}
	return jsonDecomposition{&d.Bias2, &d.Variance}
}

func newJSONExperiment(r *experiment.Result) (j jsonExperiment) {
	if r == nil {
		return j
	}
	if r.Experiment.Repeat > 0 {
		j.Repeat = &jsonRepeat{
			Runs: len(r.Runs), Diverged: r.Count(learn.Diverged), Limited: r.Count(learn.Limit),
			jsonDecomposition: decompositionOf(r.Decomposition()),
			jsonMeasures: measuresOf(func(m experiment.Measure) *jsonStats {
				if stats, ok := r.Stats(m); ok {
					return new(jsonStats(stats))
				}
				return nil
			}),
		}
	}
	if r.Points == nil {
		first := jsonScores(r.Runs[0].Scores)
		j.ValidationErrorRate, j.ValidationLoss, j.ValidationDiverged = first.ValidationErrorRate, first.ValidationLoss, divergedSplits(r)
		return j
	}
	j.Sweep = &jsonSweep{Flag: r.Experiment.Sweep.Name}
	if r.Best >= 0 {
		j.Sweep.Best = &r.Points[r.Best].Value
	}
	for _, p := range r.Points {
		point := jsonPoint{Value: p.Value, jsonMeasures: jsonScores(p.Mean), jsonDecomposition: decompositionOf(p.Decomposition), Diverged: p.Diverged, Limited: p.Limited}
		if p.Models-p.Diverged > 1 {
			point.SD = new(jsonScores(p.SD))
		}
		j.Sweep.Points = append(j.Sweep.Points, point)
	}
	return j
}

func divergedSplits(r *experiment.Result) (n int) {
	for _, split := range r.Splits {
		if split.Status == learn.Diverged {
			n++
		}
	}
	return n
}
