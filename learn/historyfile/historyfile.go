// Package historyfile writes the steps of a run as a table: CSV and JSON with
// every digit, for programs, or Markdown and LaTeX, rounded for reading.
//
// [Write] writes one run, [WriteRuns] several beside each other, and
// [WriteTable] any numbers in the same formats. [ReadJSON] reads a JSON history
// back; to replay one, or a CSV, on its data, use datafile.ReadWeights.
package historyfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/plaanim/plaanim/internal/ordered"
	"github.com/plaanim/plaanim/internal/words"
	"github.com/plaanim/plaanim/learn"
)

// Format is a way of writing a table.
type Format int

// The formats.
const (
	// CSV starts with a byte-order mark if a name is not ASCII, or Excel would garble it.
	CSV Format = iota
	JSON
	Markdown
	LaTeX
	// PipedCSV is CSV that never has a byte-order mark, for another program's input.
	PipedCSV
)

// Options chooses what a history holds. The zero value is every step, scored
// on the training rows.
type Options struct {
	// Steps lists the steps to write. Nil means all.
	Steps []int
	// Test adds the errors and the loss on these held-out rows.
	Test *learn.Data
	// Words gives the headings of Markdown and LaTeX, as frames.Options.Catalog returns them. Nil is English.
	Words *words.Catalog
}

// Run is a history with the name that tells it from the others in a table.
type Run struct {
	Name    string
	History *learn.History
}

// Write writes a history: a row or an object a step, with its weights, errors and loss.
func Write(ctx context.Context, w io.Writer, f Format, h *learn.History, o Options) error {
	if err := o.check(h.Steps(), h); err != nil {
		return err
	}
	p := newPlan(Run{History: h}, o)
	if f == JSON {
		return writeJSON(ctx, w, p)
	}
	if err := writePlans(ctx, w, styleOf(f, o.Words), []*plan{p}, false); err != nil {
		return err
	}
	return writeGram(w, f, p, o)
}

// WriteRuns writes several histories, one after another. A table starts with
// the column "run", and has the columns of all the runs. A run that ends before
// one of o.Steps gives its last step instead.
func WriteRuns(ctx context.Context, w io.Writer, f Format, runs []Run, o Options) error {
	if len(runs) == 0 {
		return errors.New("there are no runs to write")
	}
	last := 0
	for _, run := range runs {
		last = max(last, run.History.Steps())
	}
	plans := make([]*plan, len(runs))
	for i, run := range runs {
		if err := o.check(last, run.History); err != nil {
			return err
		}
		own := Options{Steps: slices.Clone(o.Steps), Test: o.Test}
		for at, step := range own.Steps {
			own.Steps[at] = min(step, run.History.Steps())
		}
		own.Steps = slices.Compact(own.Steps)
		plans[i] = newPlan(run, own)
	}
	if f == JSON {
		return writeJSONRuns(ctx, w, plans)
	}
	return writePlans(ctx, w, styleOf(f, o.Words), plans, true)
}

func (o Options) check(last int, h *learn.History) error {
	for _, step := range o.Steps {
		if step < 0 || step > last {
			return fmt.Errorf("there is no step %d: the last is %d", step, last)
		}
	}
	if o.Test == nil {
		return nil
	}
	if len(o.Test.Features) != len(h.Data.Features) || len(o.Test.Classes) != len(h.Data.Classes) {
		return errors.New("the test rows must have the features and classes of the training rows")
	}
	return o.Test.Check()
}

// writeSteps scores and spells a plan's entries on all cores, and writes them
// in order. spell must be safe for concurrent calls.
func writeSteps(ctx context.Context, w io.Writer, p *plan, spell func(dst []byte, e *entry, last bool) []byte) error {
	batch := p.batch()
	produce := func(_, n int) ([]byte, error) {
		var text []byte
		var e entry
		for i := n * batch; i < min((n+1)*batch, p.count); i++ {
			e = p.entry(i)
			if text = spell(text, &e, i == p.count-1); i == n*batch && batch > 1 {
				// The first step shows about how much room the others need.
				text = slices.Grow(text, (len(text)+len(text)/4)*min(batch, p.count))
			}
		}
		return text, nil
	}
	consume := func(_ int, text []byte) error {
		_, err := w.Write(text)
		return err
	}
	return ordered.Run(ctx, (p.count+batch-1)/batch, runtime.GOMAXPROCS(0), produce, consume)
}
