package figure

import (
	"context"
	"io"
	"slices"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/historyfile"
)

// historyTable returns what writes the steps of the runs.
func (f *Figure) historyTable(outcomes []*outcome, test *learn.Data, at []int) (func(context.Context, io.Writer, Format) error, error) {
	last := 0
	for _, o := range outcomes {
		last = max(last, o.history.Steps())
	}
	steps, err := listedSteps(at, last)
	return func(ctx context.Context, w io.Writer, format Format) error {
		catalog, names, err := f.tableWords(outcomes, format)
		if err != nil {
			return err
		}
		options := historyfile.Options{Steps: steps, Test: test, Words: catalog}
		if f.worksheet {
			return f.writeQuestion(w, format, outcomes[0].history, options)
		}
		if !f.command.TakesRuns() {
			return historyfile.Write(ctx, w, tableFormat(format), outcomes[0].history, options)
		}
		runs := make([]historyfile.Run, len(outcomes))
		for i, o := range outcomes {
			runs[i] = historyfile.Run{Name: names[i], History: o.history}
		}
		return historyfile.WriteRuns(ctx, w, tableFormat(format), runs, options)
	}, err
}

// listedSteps returns the steps of --at in a run that ends at last, or nil for all.
func listedSteps(at []int, last int) ([]int, error) {
	steps := slices.Clone(at)
	for i, step := range steps {
		if step > last {
			return nil, usagef("at", "step %d is beyond the run, whose last step is %d", step, last)
		}
		if step == frames.LastStep {
			steps[i] = last
		}
	}
	slices.Sort(steps)
	return slices.Compact(steps), nil
}

func tableFormat(f Format) historyfile.Format {
	return map[Format]historyfile.Format{
		CSV: historyfile.CSV, pipedCSV: historyfile.PipedCSV, JSON: historyfile.JSON, Markdown: historyfile.Markdown, LaTeX: historyfile.LaTeX,
	}[f]
}
