package figure

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
	"github.com/plaanim/plaanim/learn/formula"
)

// input is all that a figure reads to learn from.
type input struct {
	data, test *learn.Data
	replayed   *learn.History
	// truth is that of --truth, else a built-in set's own, else nil.
	truth *formula.Formula
	// table is how data was read.
	table *datafile.Table
	notes []string
	// labelGuessed is set if nothing named the label's column.
	labelGuessed bool
}

func (f *Figure) read(ctx context.Context, stdin io.Reader) (*input, error) {
	in := new(input)
	err := interruptible(ctx, func() error {
		var table *datafile.Table
		var err error
		if f.weights != "" {
			table, in.replayed, err = f.readReplay(ctx, stdin)
		} else {
			table, err = f.readData(ctx, stdin, f.readOptions())
		}
		if err != nil {
			return err
		}
		in.data, in.notes, in.labelGuessed = table.Data, table.Notes, table.LabelGuessed
		in.table = table
		if f.testSource() != "" {
			test, err := f.readTest(ctx, stdin, table)
			if err != nil {
				return err
			}
			in.test, in.notes = test.Data, slices.Concat(in.notes, test.Notes)
		}
		in.truth, err = f.target(in.data)
		return err
	})
	if err != nil {
		return nil, err
	}
	return in, nil
}

func (f *Figure) readData(ctx context.Context, stdin io.Reader, options datafile.Options) (*datafile.Table, error) {
	if !IsDemo(f.data) {
		return open(f, f.data, stdin, func(r io.Reader, name string) (*datafile.Table, error) { return datafile.Read(ctx, r, name, options) })
	}
	set, err := f.newSet(f.data)
	if err != nil {
		return nil, err
	}
	return f.selectDemo(set, f.seed, options)
}

func (f *Figure) readTest(ctx context.Context, stdin io.Reader, table *datafile.Table) (*datafile.Table, error) {
	if !IsDemo(f.testSource()) {
		return open(f, f.test, stdin, func(r io.Reader, name string) (*datafile.Table, error) { return table.ReadTest(ctx, r, name) })
	}
	set, err := f.newSet(f.testSource())
	if err != nil {
		return nil, err
	}
	return f.selectDemoTest(ctx, set, f.seed, table)
}

// open passes a file that the user named, or standard input, to read.
func open[T any](f *Figure, name string, stdin io.Reader, read func(r io.Reader, name string) (T, error)) (T, error) {
	if name == stream {
		return read(stdin, displayName(name))
	}
	file, err := f.open(name)
	if err != nil {
		var none T
		fix := "check the name"
		if checkDemo(KeyData, demoPrefix+name) == nil {
			fix = "the built-in set is " + demoPrefix + name
		}
		return none, fmt.Errorf("cannot read %s: %w; %s", name, errors.Unwrap(err), fix)
	}
	defer func() { _ = file.Close() }()
	return read(file, name)
}

func (f *Figure) open(name string) (io.ReadCloser, error) {
	if f.spec.Open != nil {
		return f.spec.Open(name)
	}
	return os.Open(f.path(name))
}

func displayName(data string) string {
	if data == stream {
		return "standard input"
	}
	return data
}

func (f *Figure) readOptions() datafile.Options {
	options := datafile.Options{
		Task: f.task(), Label: f.label, Features: f.features, Classes: f.classes, Positive: f.positive,
		Encoding: f.encoding, Delimiter: f.delimiter, Sheet: f.sheet,
		Case:     map[string]datafile.Case{"keep": datafile.CaseKeep, "ignore": datafile.CaseIgnore}[f.letterCase],
		Decimal:  map[string]datafile.Decimal{"point": datafile.DecimalPoint, "comma": datafile.DecimalComma}[f.decimal],
		KeepOnes: f.noBias || slices.ContainsFunc(f.runs, func(run *options) bool { return run.noBias }),
	}
	if f.header {
		options.Header = datafile.HeaderPresent
	} else if f.noHeader {
		options.Header = datafile.HeaderAbsent
	}
	return options
}

// inputOf returns the input as one of compare's runs would read it alone: a
// target of a few whole numbers is classes for the others, and a number for linreg.
func inputOf(run *options, in *input) (*input, error) {
	if run.task() != datafile.Regress || len(in.data.Classes) <= 2 {
		return in, nil
	}
	own := *in
	if own.data = datafile.AsRegression(in.data); own.data == nil {
		return in, nil
	}
	if in.test != nil {
		return nil, fmt.Errorf("it fits %s as a number, and the other runs as %d classes, so they cannot share --test; leave it out, or use 'ova --base linreg', or --positive",
			quote(in.data.Label), len(in.data.Classes))
	}
	return &own, nil
}

// task says what the target is read as: a regression only if every learner can do one.
func (o *options) task() datafile.Task {
	switch o.command.Name {
	case cmdData:
		return datafile.PreferClasses
	case cmdReplay:
		return datafile.Either
	case cmdLinreg:
		return datafile.Regress
	case cmdCompare:
		if !slices.ContainsFunc(o.runs, func(run *options) bool { return run.task() != datafile.Regress }) {
			return datafile.Regress
		}
	}
	return datafile.Classify
}
