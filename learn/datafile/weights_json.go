package datafile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/historyfile"
)

// isJSONHistory tells one JSON object from a log with an object a line.
func isJSONHistory(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "{") && (strings.Contains(text, `"plaanim-`) || !strings.Contains(text, "\n{"))
}

func (w *Weights) parseJSON(ctx context.Context, in *input) (err error) {
	rec := &w.steps
	var size, pocketSize int
	orNaN := func(v *float64) float64 {
		if v == nil {
			return math.NaN()
		}
		return *v
	}
	w.header, err = historyfile.ReadJSON(interruptible{ctx, strings.NewReader(in.text)}, func(step *historyfile.Step) error {
		for _, row := range step.Weights {
			rec.weights = append(rec.weights, row...)
		}
		for _, row := range step.Pocket {
			rec.pocket = append(rec.pocket, row...)
		}
		rec.steps, rec.rows = append(rec.steps, float64(step.Step)), append(rec.rows, cmp.Or(float64(step.Row), math.NaN()))
		rec.errors, rec.losses = append(rec.errors, orNaN(step.Errors)), append(rec.losses, orNaN(step.Loss))
		rec.gradients = append(rec.gradients, orNaN(step.Gradient))
		n := len(rec.steps)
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
		return in.errorAt(lineAt(in.text, int(fault.Offset)), 0, "%v; --weights takes a history as -o wrote it, or rows of numbers", fault)
	} else if err != nil {
		return in.unreadable(err)
	}
	if rec.model, err = w.header.Model(); err != nil {
		return in.errorf("%v; write the history again", err)
	}
	if rec.steps == nil {
		return in.errorf("the history has no steps; write it again")
	}
	return nil
}

func (w *Weights) jsonRecording(ctx context.Context, d *learn.Data) (*recording, error) {
	rec, run, o := new(w.steps), w.header, w.options
	rec.origin, rec.data = w.origin, d
	rec.trace = learn.Trace{L1: run.L1, L2: run.L2, PenalizeBias: run.PenalizeBias, Standardized: run.Standardized, NoBias: run.NoBias}
	if err := w.matchRun(rec); err != nil {
		return nil, err
	}
	m := rec.model
	switch size := len(rec.weights) / len(rec.steps); {
	case o.Degree != 0 && o.Degree != m.Degree:
		return nil, w.errorf("the history has degree %d, not %d; leave out --degree", m.Order(), max(o.Degree, 0))
	case o.Loss != "" && !slices.Contains(lossesCalled(o.Loss), m.Loss):
		return nil, w.errorf("the history has the loss %s, not %s; leave out --loss", quote(run.Loss), o.Loss)
	case o.Zero != nil && *o.Zero != m.Zero:
		return nil, w.errorf("the history has --zero %s; leave the flag out", run.Zero)
	case o.L2 != 0 && o.L2 != run.L2:
		return nil, w.errorf("the history has --l2 %v, not %v; leave the flag out", run.L2, o.L2)
	case o.L1 != 0 && o.L1 != run.L1:
		return nil, w.errorf("the history has --l1 %v, not %v; leave the flag out", run.L1, o.L1)
	case o.NoBias && !run.NoBias:
		return nil, w.errorf("the history has a bias; leave out --no-bias")
	case size != rec.size():
		return nil, w.errorf("a step has %s, and the data needs %s; write the history again", prose.Count(size, "weight"), needs(m, d))
	case run.Rows != 0 && run.Rows != d.Len():
		return nil, w.errorf("the run had %s, and the data has %s; %s", prose.Count(run.Rows, "row"), prose.Thousands(d.Len()), sameData)
	}
	if err := rec.confirmDeclared(ctx); err != nil {
		return nil, err
	}
	return rec, rec.combine(o.Combine)
}

// declaredReadings returns o with what a JSON history says of its data, where o is silent.
func (w *Weights) declaredReadings(o Options) []Options {
	run := w.header
	if run == nil {
		return nil
	}
	if run.Classes == nil {
		o.Task = Regress
	}
	readings := []Options{o}
	// vary puts, in the place of each reading, one for each of the changes.
	vary := func(changes ...func(*Options)) {
		var varied []Options
		for _, change := range changes {
			for _, o := range readings {
				change(&o)
				varied = append(varied, o)
			}
		}
		readings = varied
	}
	switch named := func(o *Options) { o.Label = run.Label }; {
	case o.Label != "":
	case arePlainNames(run.Features):
		vary(named, func(*Options) {}) // Without a header, the label's name is no column's.
	default:
		vary(named)
	}
	switch kept := func(o *Options) { o.Classes = run.Classes }; {
	case o.Classes != nil || o.Positive != "":
	case positiveOf(run.Classes) != "":
		vary(func(o *Options) { o.Positive = positiveOf(run.Classes) }, kept)
	default:
		vary(kept)
	}
	// A text column gave a feature for each of its values: "smoker=yes".
	columns := slices.Clone(run.Features)
	for i, name := range columns {
		columns[i], _, _ = strings.Cut(name, "=")
	}
	switch named := func(o *Options) { o.Features = run.Features }; {
	case o.Features != nil:
	case !slices.Equal(columns, run.Features):
		columns = slices.Compact(columns)
		vary(func(o *Options) { o.Features = columns }, named)
	default:
		vary(named)
	}
	return readings
}

// positiveOf returns the Options.Positive that names classes so, or "".
func positiveOf(classes []string) string {
	switch {
	case len(classes) != 2:
	case classes[0] == "not "+classes[1]:
		return classes[1]
	case classes[0] == "other" && strings.Contains(classes[1], " or "):
		return strings.ReplaceAll(classes[1], " or ", ",")
	}
	return ""
}

// matchRun checks that the data has the features and classes that were learned on.
func (w *Weights) matchRun(rec *recording) error {
	d, run := rec.data, w.header
	sameName := func(a, b string) bool { return fold(a) == fold(b) }
	// Names made up for a file without a header say nothing against real ones.
	unnamed := arePlainNames(run.Features) != arePlainNames(d.Features) && len(run.Features) == len(d.Features)
	if !unnamed && !slices.EqualFunc(run.Features, d.Features, sameName) {
		return w.errorf("the weights are for the features %s, and the data has %s; give the --features and --label of that run", list(run.Features), list(d.Features))
	}
	if rec.model.Rule == learn.Value {
		if rec.data = AsRegression(d); rec.data == nil {
			return w.errorf("the weights fit the number %s, and the data's label %s is text; give the --label of that run", quote(run.Label), quote(d.Label))
		}
		return nil
	}
	if !slices.EqualFunc(run.Classes, d.Classes, func(a, b string) bool { return classKey(a) == classKey(b) }) {
		fix, have := "give the --label and --classes of that run", "a continuous target"
		if positive := positiveOf(run.Classes); positive != "" {
			fix = "give --positive " + quote(positive) + ", with any --classes of that run"
		}
		if d.Classes != nil {
			have = list(d.Classes)
		}
		return w.errorf("the weights are for the classes %s, and the data has %s; %s", list(run.Classes), have, fix)
	}
	return nil
}

func arePlainNames(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !strings.HasPrefix(name, "x") || !allDigits(name[1:]) })
}
