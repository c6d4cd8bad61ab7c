package figure

import (
	"bytes"
	"context"
	"io"
	"slices"
	"sort"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
)

// readReplay reads the weights, and the data as they need it.
func (f *Figure) readReplay(ctx context.Context, stdin io.Reader) (*datafile.Table, *learn.History, error) {
	weights, err := open(f, f.weights, stdin, func(r io.Reader, name string) (*datafile.Weights, error) {
		return datafile.ParseWeights(ctx, r, name, datafile.WeightOptions{
			Columns: f.columns, Standardized: f.standardizedWeights, NoBias: f.noBias, Degree: f.degree,
			Combine: f.combine, Loss: f.loss, Zero: f.perceptron().Zero, L1: f.l1, L2: f.l2, Encoding: f.encoding,
		})
	})
	if err != nil {
		return nil, nil, err
	}
	// A pipe can be read only once, so what has come from it is kept.
	var kept bytes.Buffer
	return weights.ReplayOn(ctx, f.readOptions(), func(o datafile.Options) (*datafile.Table, error) {
		return f.readData(ctx, io.MultiReader(bytes.NewReader(kept.Bytes()), io.TeeReader(stdin, &kept)), o)
	})
}

// stepsAt returns the steps that --at names by the numbers that are shown,
// which skip in a replay of some of a run's steps.
func (f *Figure) stepsAt(h *learn.History) ([]int, error) {
	steps, last := slices.Clone(f.at), h.Steps()
	if h.StepNumber(last) == last {
		return steps, nil
	}
	for i, number := range f.at {
		if number == frames.LastStep {
			continue
		}
		steps[i] = sort.Search(last, func(step int) bool { return h.StepNumber(step) >= number })
		if h.StepNumber(steps[i]) != number {
			return nil, usagef("at", "%s has no step %d; the nearest after it, or its last, is %d", displayName(f.weights), number, h.StepNumber(steps[i]))
		}
	}
	return steps, nil
}
