package figure

import "context"

func (f *Figure) drawExperiment([]*outcome, *input) func(context.Context, int) (*picture, error) {
	return func(context.Context, int) (*picture, error) {
		return nil, usagef("output", "an experiment is written as a table; give one, such as -o runs.csv")
	}
}
