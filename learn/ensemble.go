package learn

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// OneVsAll trains a two-class learner for each class, against all the others,
// and predicts the highest score. A step advances every classifier by one
// update; one that has finished stands still.
type OneVsAll struct {
	Base Learner // nil means Logistic{}
	// Hard predicts only where exactly one class has a positive score.
	Hard bool
}

// OneVsOne trains a two-class learner for each pair of classes, on the rows of
// those two with the first as +1, and lets them vote. Steps are as in OneVsAll.
type OneVsOne struct {
	Base Learner // nil means Logistic{}
}

// Learn implements Learner.
func (l OneVsAll) Learn(ctx context.Context, p *Problem, r *Recorder) (Status, error) {
	rule := Highest
	if l.Hard {
		rule = Hard
	}
	return learnParts(ctx, p, r.history, "One-vs-all", rule, l.Base)
}

// Learn implements Learner.
func (l OneVsOne) Learn(ctx context.Context, p *Problem, r *Recorder) (Status, error) {
	return learnParts(ctx, p, r.history, "One-vs-one", Vote, l.Base)
}

// Check implements Checker.
func (l OneVsAll) Check(o Options) error { return Check(orLogistic(l.Base), o) }

// Check implements Checker.
func (l OneVsOne) Check(o Options) error { return Check(orLogistic(l.Base), o) }

func orLogistic(base Learner) Learner {
	if base == nil {
		return Logistic{}
	}
	return base
}

func learnParts(ctx context.Context, p *Problem, h *History, name string, rule Rule, base Learner) (Status, error) {
	switch {
	case p.classes == 0:
		return 0, ErrNoClasses
	case p.parts > 0:
		return 0, refuse("base", "must be a two-class learner, not %s", name)
	}
	h.Model = p.model()
	h.Model.Rule, h.Model.Joint = rule, false
	h.Parts = h.Model.parts()
	runs, err := runParts(ctx, p, h.Parts, orLogistic(base))
	if err != nil {
		return 0, err
	}
	first := runs[0]
	h.Model.Loss, h.Model.Zero = first.Model.Loss, first.Model.Zero
	h.Description, h.scale = first.Description, p.scale
	h.Name, h.Settings = name, append([]Setting{{Option: "base", Word: first.Name, Implied: base == nil}}, commonSettings(runs)...)
	if rule == Hard {
		h.Settings = append(h.Settings, Setting{Option: "combine", Word: "hard"})
	}
	h.Dual = false
	h.Rate, h.L1, h.L2, h.PenalizeBias = first.Rate, first.L1, first.L2, first.PenalizeBias
	status := Converged
	for _, run := range runs {
		h.tracks = append(h.tracks, run.tracks[0])
		h.merge(run.Findings)
		status = max(status, run.Status)
	}
	return status, nil
}

// commonSettings returns the parts' settings. A rate that they chose differently becomes a phrase.
func commonSettings(runs []*History) []Setting {
	var settings []Setting
	for _, run := range runs {
		for _, s := range run.Settings {
			if s.Option == "seed" {
				continue // the whole run adds it
			}
			at := slices.IndexFunc(settings, func(known Setting) bool { return known.Option == s.Option })
			if at < 0 {
				settings = append(settings, s)
			} else if settings[at] != s && s.Option == "rate" {
				settings[at] = Setting{Option: "rate", Word: "a rate for each classifier", Heading: true, Implied: true}
			}
		}
	}
	return settings
}

// runParts trains the parts in parallel and fills in how each went.
func runParts(ctx context.Context, p *Problem, parts []Part, base Learner) ([]*History, error) {
	runs := make([]*History, len(parts))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for k := range parts {
		group.Go(func() (err error) {
			if err := ctx.Err(); err != nil {
				return err
			}
			part := &parts[k]
			sub := p.split(*part)
			sub.part, sub.parts = k, len(parts)
			if sub.Len() == 0 {
				return fmt.Errorf("the classes with the indexes %d and %d have no rows", part.Positive, part.Negative)
			}
			if runs[k], err = run(ctx, sub, base); err != nil {
				return err
			}
			part.Rows, part.Steps, part.Status = sub.Len(), runs[k].Steps(), runs[k].Status
			runs[k].problem = nil // frees the part's copy of its rows
			return nil
		})
	}
	return runs, group.Wait()
}
