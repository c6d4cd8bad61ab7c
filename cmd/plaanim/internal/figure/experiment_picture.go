package figure

import (
	"context"

	"github.com/plaanim/plaanim/frames"
)

func (f *Figure) drawExperiment(outcomes []*outcome) func(context.Context, int) (*picture, error) {
	animates := f.writes(func(out Output) bool { return out.drawn() && !out.page() })
	e := frames.Experiment{Measure: f.measure, ForSheet: f.sideBySide && !animates}
	for _, o := range outcomes {
		e.Results, e.Names = append(e.Results, o.experiment), append(e.Names, o.runName)
	}
	return f.drawing(func(ctx context.Context, o frames.Options) (*frames.Scene, error) {
		if e.ForSheet && !f.has("frames") {
			o.Frames = 0 // An experiment knows better how many suit it.
		}
		return frames.AnimateExperiment(ctx, e, o)
	})
}
