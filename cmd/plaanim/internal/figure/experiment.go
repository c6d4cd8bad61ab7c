package figure

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
	"github.com/plaanim/plaanim/learn/experiment"
	"github.com/plaanim/plaanim/learn/historyfile"
)

// learners returns the options of each run: compare's, or the figure's own.
func (f *Figure) learners() []*options {
	if f.command.TakesRuns() {
		return f.runs
	}
	return []*options{f.options}
}

// experiment carries out the experiment with each of the figure's learners.
func (f *Figure) experiment(ctx context.Context, env Env, in *input) ([]*outcome, error) {
	if f.at != nil && !f.writes(Output.drawn) {
		return nil, usagef("at", "has no effect on an experiment's table, which lists every run or value; leave it out, or add a picture")
	}
	if slices.ContainsFunc(f.learners(), func(run *options) bool { return run.dual }) {
		return nil, usagef("dual", "%s", f.unlessOneRun())
	}
	first := experiment.Sample{Data: in.data, Test: in.test, Truth: in.truth}
	if IsDemo(f.data) && f.keepsColumns() {
		set, err := f.newSet(f.data)
		if err != nil {
			return nil, err
		}
		first.Domain = set.Domain()
	}
	draw, err := f.redraw(ctx, in, first)
	if err != nil {
		return nil, err
	}
	runs := f.learners()
	experiments := make([]experiment.Experiment, len(runs))
	for i, run := range runs {
		experiments[i] = experiment.Experiment{
			Sample: first, Draw: draw,
			Learner: run.newLearner(), Options: run.learnOptions(),
			Repeat: f.repeat, Sweep: f.sweepOf(run), Validation: f.validation(),
			Progress: func(done, total int) { env.report("training", i*total+done, len(runs)*total) },
		}
	}
	results, err := experiment.Compare(ctx, experiments...)
	if failed, ok := errors.AsType[*experiment.Error](err); ok {
		return nil, f.blame(runs[failed.Index], failed.Err, in.data)
	} else if errors.Is(err, experiment.ErrNothingRandom) {
		return nil, usagef("repeat", "every run would be the same, as nothing here is random; give a perceptron or sgd a random --order, such as shuffle, "+
			"or use a generated set such as demo:noisy")
	} else if err != nil {
		return nil, err
	}
	outcomes := make([]*outcome, len(runs))
	for i, run := range runs {
		result := results[i]
		if f.varies(run) {
			run = run.withValue(f.swept, result.Points[result.Chosen()].Value)
		}
		if outcomes[i], err = run.judge(ctx, result.History, in.test); err != nil {
			return nil, err
		}
		outcomes[i].experiment = result
	}
	return outcomes, nil
}

// blame says which flag, or which of compare's runs, an experiment's error is about.
func (f *Figure) blame(run *options, err error, d *learn.Data) error {
	usage, ok := errors.AsType[*UsageError](nameFlag(err))
	switch {
	case ok && usage.Flag == f.swept:
		usage = f.blameSweep(usage)
		fallthrough
	case ok && (run.name == "" || !slices.ContainsFunc(Flags(), func(flag Flag) bool { return flag.perRun && flag.Name == usage.Flag })):
		return usage
	case ok:
		return inRun(run.name, usage)
	case run.name != "":
		return fmt.Errorf("in the run %s: %w", quote(run.name), run.advise(err, d))
	}
	return run.advise(err, d)
}

// varies reports whether the swept flag changes a run. One of compare's that has
// a value of its own, or no use for the flag, stays as it is, to be measured against.
func (f *Figure) varies(run *options) bool {
	return f.sweptSettings() != nil && (run == f.options || slices.Contains(run.inherited, f.swept))
}

func (f *Figure) sweepOf(run *options) *experiment.Sweep {
	if f.swept == "" {
		return nil
	}
	varies := f.varies(run)
	return &experiment.Sweep{Name: f.swept, Values: f.values, Set: func(value float64) (learn.Learner, learn.Options) {
		at := run
		if varies {
			at = run.withValue(f.swept, value)
		}
		return at.newLearner(), at.learnOptions()
	}}
}

func (o *options) validation() experiment.Validation {
	v := experiment.Validation{Folds: o.folds, Holdout: o.holdout, InOrder: o.split == splitOrder, Seed: o.seed}
	if o.split == "" && !o.validates() {
		// The first rows of a file are just those, but some built-in sets come sorted.
		v.InOrder = !slices.ContainsFunc(demo.List(), func(set demo.Info) bool { return set.Sorted && demoPrefix+set.Name == o.data })
	}
	return v
}

// curveRows returns how many rows a built-in set needs for a learning curve, or 0.
func (o *options) curveRows() int {
	if o.swept != experiment.Rows {
		return 0
	}
	return o.validation().RowsFor(int(slices.Max(o.values)))
}

// redraw returns what gives each run of a repeat the built-in rows of its seed,
// or nil if all runs have the same.
func (f *Figure) redraw(ctx context.Context, in *input, first experiment.Sample) (func(run int) (experiment.Sample, error), error) {
	var sets [2]*demo.Set
	for i, source := range []string{f.data, f.testSource()} {
		if f.repeat > 0 && setTakes(source, "seed") {
			var err error
			if sets[i], err = f.newSet(source); err != nil {
				return nil, err
			}
		}
	}
	set, testSet := sets[0], sets[1]
	if set == nil && testSet == nil {
		return nil, nil
	}
	// Reading the rows as a file would be read takes longer than most runs, and
	// changes nothing unless some are chosen.
	asDrawn := set != nil && f.keepsColumns() && !f.has("classes") && !f.has("positive") && (testSet == nil || f.testSource() == f.data)
	return func(run int) (s experiment.Sample, err error) {
		seed, table := f.seed+uint64(run), in.table
		s = first
		if set != nil && f.keepsColumns() {
			s.Truth = set.Truth(seed) // Bias is measured against what labelled the rows, whatever is drawn.
		}
		switch {
		case run == 0:
			return s, nil
		case asDrawn:
			if s.Data, err = set.Draw(seed); err == nil && testSet != nil {
				s.Test, err = testSet.DrawTest(seed, f.testRows)
			}
			return s, err
		case set != nil:
			if table, err = f.selectDemo(set, seed, f.readOptions()); err != nil {
				return s, err
			}
			s.Data = table.Data
		}
		if testSet != nil {
			if table, err = f.selectDemoTest(ctx, testSet, seed, table); err != nil {
				return s, err
			}
			s.Test = table.Data
		}
		return s, nil
	}, nil
}

func (f *Figure) showExperiment(outcomes []*outcome) *content {
	results := make([]*experiment.Result, len(outcomes))
	for i, o := range outcomes {
		results[i] = o.experiment
	}
	return &content{
		draw: f.drawExperiment(outcomes), thins: f.at == nil,
		table: func(_ context.Context, w io.Writer, format Format) error {
			catalog, names, err := f.tableWords(outcomes, format)
			if err != nil {
				return err
			}
			table := experiment.Table(results, names...)
			table.Words = catalog
			return historyfile.WriteTable(w, tableFormat(format), table)
		},
	}
}

// checkEnds returns an error unless every model of an experiment ended as --expect says.
func checkEnds(expect string, r *experiment.Result) error {
	others, all := 0, 0
	for status, n := range r.Ends {
		if all += n; status.String() != expect {
			others += n
		}
	}
	if others == 0 {
		return nil
	}
	return fmt.Errorf("--expect %s is not met: %s of %s ended otherwise", expect, prose.Thousands(others), prose.Count(all, "model"))
}
