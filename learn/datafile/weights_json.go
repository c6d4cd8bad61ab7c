package datafile

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/historyfile"
)

func (in *input) jsonWeights(ctx context.Context, d *learn.Data, o WeightOptions) (*recording, error) {
	rec := &recording{data: d}
	var size, pocketSize int
	run, err := historyfile.ReadJSON(interruptible{ctx, strings.NewReader(in.text)}, func(step *historyfile.Step) error {
		for _, row := range step.Weights {
			rec.weights = append(rec.weights, row...)
		}
		for _, row := range step.Pocket {
			rec.pocket = append(rec.pocket, row...)
		}
		rec.steps = append(rec.steps, float64(step.Step))
		rec.rows, rec.gradients = append(rec.rows, math.NaN()), append(rec.gradients, math.NaN())
		n := len(rec.steps)
		if step.Row != 0 {
			rec.rows[n-1] = float64(step.Row)
		}
		if step.Gradient != nil {
			rec.gradients[n-1] = *step.Gradient
		}
		if n == 1 {
			size, pocketSize = len(rec.weights), len(rec.pocket)
		}
		if size == 0 || len(rec.weights) != n*size || len(rec.pocket) != n*pocketSize || pocketSize != 0 && pocketSize != size {
			return fmt.Errorf("step %d has no weights, or not as many as the first", step.Step)
		}
		if len(rec.weights) > learn.MaxWeights {
			return &learn.LimitError{What: "recorded weights", Limit: learn.MaxWeights}
		}
		return nil
	})
	if fault, ok := errors.AsType[*historyfile.JSONError](err); ok && ctx.Err() == nil {
		return nil, in.errorAt(lineAt(in.text, int(fault.Offset)), 0, "%v; --weights takes a history as -o wrote it, or rows of numbers", fault)
	} else if err != nil {
		return nil, in.unreadable(err)
	}
	if rec.model, err = run.Model(); err != nil {
		return nil, in.errorf("%v; write the history again", err)
	}
	if err := in.matchRun(rec, run); err != nil {
		return nil, err
	}
	m := rec.model
	if o.Degree != 0 && o.Degree != m.Degree {
		return nil, in.errorf("the history has degree %d, not %d; leave out --degree", m.Degree, o.Degree)
	}
	if size != m.Rows()*m.Width() {
		return nil, in.errorf("a step has %s, and the data needs %s; write the history again", counted(size, "weight"), needs(m, d))
	}
	rec.noBias = run.NoBias
	return rec, rec.combine(o.Combine)
}

// matchRun checks that the data has the features and classes that were learned on.
func (in *input) matchRun(rec *recording, run *historyfile.Header) error {
	d := rec.data
	sameName := func(a, b string) bool { return fold(a) == fold(b) }
	// Names made up for a file without a header say nothing against real ones.
	unnamed := arePlainNames(run.Features) != arePlainNames(d.Features) && len(run.Features) == len(d.Features)
	if !unnamed && !slices.EqualFunc(run.Features, d.Features, sameName) {
		return in.errorf("the weights are for the features %s, and the data has %s; give the --features and --label of that run", list(run.Features), list(d.Features))
	}
	if rec.model.Rule == learn.Value {
		if rec.data = AsRegression(d); rec.data == nil {
			return in.errorf("the weights fit the number %s, and the data's label %s is text; give the --label of that run", quote(run.Label), quote(d.Label))
		}
		return nil
	}
	if !slices.EqualFunc(run.Classes, d.Classes, func(a, b string) bool { return classKey(a) == classKey(b) }) {
		fix, have := "give the --label and --classes of that run", "a continuous target"
		if len(run.Classes) == 2 && run.Classes[0] == "not "+run.Classes[1] {
			fix = "add --positive " + quote(run.Classes[1])
		}
		if d.Classes != nil {
			have = list(d.Classes)
		}
		return in.errorf("the weights are for the classes %s, and the data has %s; %s", list(run.Classes), have, fix)
	}
	return nil
}

func arePlainNames(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !strings.HasPrefix(name, "x") || !allDigits(name[1:]) })
}
