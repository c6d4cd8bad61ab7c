package figure

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/internal/csvcell"
	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/internal/safefile"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
)

// Env is what a run may use of the process. The streams are needed only where the Spec allows them.
type Env struct {
	Stdin  io.Reader
	Stdout io.Writer
	// Overwrite says which files may be replaced, besides what --force allows.
	Overwrite safefile.Overwrite
	// InMemory puts the outputs in Result.Contents, and writes no file but ffmpeg's scratch.
	InMemory bool
	// Progress, if set, hears how far the present task has come, from any
	// goroutine. The total is 0 where it is not known, and the task "" for none.
	Progress func(task string, done, total int)
}

func (e Env) report(task string, done, total int) {
	if e.Progress != nil {
		e.Progress(Printable(task), done, total)
	}
}

// Result is what came of a figure.
type Result struct {
	// Files are all that were written, relative to the figure's folder.
	Files []string
	// Contents holds the bytes of each of the Files, under Env.InMemory.
	Contents map[string][]byte
	// Notes say what was left out and why, a line each, for standard error.
	Notes []string
	// Description says what the picture shows, as alt text.
	Description string
	// CommandLine makes the figure again, less any default that its data did not fit.
	CommandLine string

	data, test   *learn.Data
	labelGuessed bool
	outcomes     []*outcome
	frames       int
	// seconds is one play of the animation, and xlim and ylim the data panel's; all are unset without one.
	seconds    float64
	xlim, ylim []float64
	written    []written
}

// content is what a command has to show.
type content struct {
	// draw lays out at most that many frames; 0 is the default number.
	draw func(ctx context.Context, frames int) (*picture, error)
	// thins says whether draw heeds the number.
	thins bool
	table func(ctx context.Context, w io.Writer, f Format) error
}

// Run makes the figure and writes its outputs, all of them or none. If the
// figure was made but did not end as --expect says, it returns both a result and an error.
func (f *Figure) Run(ctx context.Context, env Env) (*Result, error) {
	r := &Result{CommandLine: f.CommandLine()}
	err := f.make(ctx, env, r)
	if err == nil {
		return r, checkExpectations(r.outcomes)
	}
	lesser, note := f.without(err)
	if lesser == nil {
		return nil, err
	}
	if r, err = lesser.Run(ctx, env); r != nil {
		r.Notes = slices.Insert(r.Notes, 0, note)
	}
	return r, err
}

func (f *Figure) make(ctx context.Context, env Env, r *Result) error {
	if f.lists() {
		return nil
	}
	if err := f.checkDestinations(env); err != nil {
		return err
	}
	f, err := f.withWords()
	if err != nil {
		return err
	}
	c, err := f.content(ctx, env, r)
	if err == nil {
		err = adviseForce(f.write(ctx, env, c, r))
	}
	return nameFlag(err)
}

func (f *Figure) content(ctx context.Context, env Env, r *Result) (*content, error) {
	switch f.command.Name {
	case cmdGIF:
		return f.joinImages(ctx, env, r)
	case cmdLosses:
		return f.drawLosses()
	}

	if !f.readsStream() { // Someone may be typing there.
		env.report("reading", 0, 0)
	}
	in, err := f.read(ctx, env.Stdin)
	if err != nil {
		return nil, err
	}
	r.data, r.test, r.labelGuessed, r.Notes = in.data, in.test, in.labelGuessed, in.notes
	if n := len(in.data.Classes); n > frames.MaxClasses && f.writes(Output.drawn) {
		return nil, fmt.Errorf("%s has %d classes, and a picture can show %d; keep some with --classes, or write only a table such as -o history.csv",
			displayName(f.data), n, frames.MaxClasses)
	}
	if f.command.Name == cmdData {
		return f.showData(in), nil
	}

	env.report("training", 0, 0)
	if f.experiments() {
		r.outcomes, err = f.experiment(ctx, env, in)
	} else {
		r.outcomes, err = f.learn(ctx, in)
	}
	if err != nil {
		return nil, err
	}
	for _, o := range r.outcomes {
		if o.predictions, err = predict(o.history, f.points); err != nil {
			return nil, err
		}
	}
	if f.experiments() {
		return f.showExperiment(r.outcomes), nil
	}
	return f.showRuns(r.outcomes, in)
}

func (f *Figure) showData(in *input) *content {
	d := in.data
	return &content{
		draw: f.drawing(func(_ context.Context, o frames.Options) (*frames.Scene, error) {
			o.Truth = f.drawnTruth(in)
			return frames.Points(d, o)
		}),
		table: func(_ context.Context, w io.Writer, format Format) error {
			if format != pipedCSV {
				names := strings.Join(slices.Concat(d.Features, d.Classes), "") + d.Label
				if _, err := io.WriteString(w, csvcell.ByteOrderMark(names)); err != nil {
					return err
				}
			}
			return datafile.WriteCSV(w, d)
		},
	}
}

func (f *Figure) showRuns(outcomes []*outcome, in *input) (*content, error) {
	only, test := outcomes[0], in.test
	at, err := f.stepsAt(only.history)
	if err != nil {
		return nil, err
	}
	c := &content{thins: f.at == nil}
	c.draw = f.drawing(func(ctx context.Context, o frames.Options) (*frames.Scene, error) {
		o.Test, o.At, o.Truth = test, at, f.drawnTruth(in)
		if !f.command.TakesRuns() {
			o.Proof = only.proof
			return frames.Animate(ctx, only.history, o)
		}
		return frames.Compare(ctx, frameRuns(outcomes), o)
	})
	if !f.writes(Output.table) {
		return c, nil
	}
	c.table, err = f.historyTable(outcomes, test, at)
	return c, err
}

// nameFlag turns a library's error about one of its options into one about the flag.
func nameFlag(err error) error {
	if e, ok := errors.AsType[*learn.OptionError](err); ok {
		return usagef(e.Option, "%s", e.Reason)
	}
	if e, ok := errors.AsType[*learn.LimitError](err); ok && e.Option != "" {
		return usagef(e.Option, "that makes more than the limit of %s %s; it can be at most %s here", prose.Thousands(e.Limit), e.What, prose.Thousands(e.Most))
	}
	return err
}

// interruptible runs work that may block on a pipe or a terminal, and stops
// waiting for it when ctx ends. The work must leave nothing to tidy up.
func interruptible(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
