package figure

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/experiment"
)

// outcome is one run and what is known of its end.
type outcome struct {
	*options
	history     *learn.History
	train, test learn.Score
	// separable is nil where nobody asked, or a bounded effort could not tell.
	separable   *bool
	proof       *learn.Proof
	predictions []prediction
	// standardizedErrors is set where a perceptron would do much better on z-scores.
	standardizedErrors *int
	// experiment is set where the run is one of many.
	experiment *experiment.Result
}

// learn trains the figure's runs, all at once.
func (f *Figure) learn(ctx context.Context, in *input) ([]*outcome, error) {
	if !f.command.TakesRuns() {
		o, err := f.learnOne(ctx, in)
		return []*outcome{o}, err
	}
	outcomes := make([]*outcome, len(f.runs))
	group, ctx := errgroup.WithContext(ctx)
	for i, run := range f.runs {
		group.Go(func() error {
			own, err := inputOf(run, in)
			if err == nil {
				outcomes[i], err = run.learnOne(ctx, own)
			}
			if usage, ok := errors.AsType[*UsageError](nameFlag(err)); ok {
				return inRun(run.name, usage)
			} else if err != nil {
				return fmt.Errorf("in the run %s: %w", quote(run.name), err)
			}
			return nil
		})
	}
	return outcomes, group.Wait()
}

func (o *options) learnOne(ctx context.Context, in *input) (*outcome, error) {
	h := in.replayed
	if h == nil {
		var err error
		if h, err = o.train(ctx, in.data); err != nil {
			return nil, err
		}
	}
	return o.judge(ctx, h, in.test)
}

func (o *options) judge(ctx context.Context, h *learn.History, test *learn.Data) (*outcome, error) {
	result := h.Result(h.Steps())
	out := &outcome{options: o, history: h, train: h.Evaluate(result, h.Data)}
	if test != nil {
		out.test = h.Evaluate(result, test)
	}
	if err := out.prove(ctx); err != nil && !errors.Is(err, learn.ErrUndecided) {
		return nil, err
	}
	out.tryStandardized(ctx)
	return out, nil
}

// prove finds the margin for the proof panel, and whether more steps would help a run at its limit.
func (o *outcome) prove(ctx context.Context) (err error) {
	h := o.history
	switch {
	case h.Model.Rule == learn.Sign && slices.Contains(o.panels, panelProof):
		if o.proof, err = learn.Prove(ctx, h); err == nil {
			o.separable = &o.proof.Separable
		}
	case h.Status != learn.Limit:
	case o.command.Name == cmdPLA && h.Model.Rule == learn.Sign, o.base().Name == cmdLogistic:
		var separable bool
		if separable, err = learn.Separable(ctx, h); err == nil {
			o.separable = &separable
		}
	}
	return err
}

func (o *options) train(ctx context.Context, d *learn.Data) (*learn.History, error) {
	h, err := learn.Train(ctx, d, o.newLearner(), o.learnOptions())
	return h, o.advise(err, d)
}

// advise adds the fix to the error of a learner that does not fit the data.
func (o *options) advise(err error, d *learn.Data) error {
	switch {
	case errors.Is(err, learn.ErrNoClasses):
		return fmt.Errorf("%w; use linreg, or choose another column with --label", err)
	case errors.Is(err, learn.ErrNotSeparable):
		return fmt.Errorf("%w; give a finite --cost, such as 1, or a higher --degree", err)
	case errors.Is(err, learn.ErrManyClasses):
		return fmt.Errorf("the data has %d classes, and %s tells only two apart; use ova --base %[2]s, or --positive", len(d.Classes), o.base().Name)
	}
	return err
}

// checkExpectations returns an error for the first run that did not end as --expect says.
func checkExpectations(outcomes []*outcome) error {
	for _, o := range outcomes {
		if o.expect != "" && o.experiment != nil {
			if err := checkEnds(o.expect, o.experiment); err != nil {
				return err
			}
			continue
		}
		if o.expect == "" || o.expect == o.history.Status.String() {
			continue
		}
		run := "the run"
		if o.name != "" {
			run += " " + quote(o.name)
		}
		return fmt.Errorf("--expect %s is not met: %s %s", o.expect, run, ending(o.history))
	}
	return nil
}
