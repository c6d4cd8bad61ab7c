package experiment

import (
	"context"

	"github.com/plaanim/plaanim/learn"
)

// plan is an experiment that has been checked.
type plan struct {
	Experiment
	first Sample
	// settings has an entry for each value of a sweep, or just one.
	settings   []setting
	runs       int
	quadrature *quadrature
	// sumsUp is set where closed forms up to a degree can share their sums, and
	// warms where each value of a sweep can start from the one before.
	sumsUp, warms bool
	degree        int
	// done and total count models.
	done, total int
	ends        map[learn.Status]int
}

// setting is one way to train.
type setting struct {
	learner learn.Learner
	options learn.Options
	rows    int // how many of the training rows; 0 for all
	value   float64
}

func newPlan(e Experiment) (*plan, error) {
	p := &plan{Experiment: e, runs: max(e.Repeat, 1), settings: []setting{{learner: e.Learner, options: e.Options}}}
	if e.Repeat < 0 || e.Repeat > MaxRepeats {
		return nil, refuse("repeat", "must be from 1 to %d, not %d", MaxRepeats, e.Repeat)
	}
	var err error
	if p.first, err = e.Rows(0); err != nil {
		return nil, err
	}
	if err := p.first.check(); err != nil {
		return nil, err
	}
	if err := p.fits(p.first); err != nil {
		return nil, err
	}
	if e.Draw != nil && e.Repeat > 0 {
		p.quadrature = newQuadrature(p.first)
	}
	splits := e.Validation.splits()
	if p.repeats() {
		p.total = p.runs * (splits + 1)
	}
	if e.Sweep == nil {
		return p, p.checkSize(1)
	}
	p.settings = make([]setting, len(e.Sweep.Values))
	for i, v := range e.Sweep.Values {
		s := setting{learner: e.Learner, options: e.Options, value: v}
		if e.Sweep.Set != nil {
			s.learner, s.options = e.Sweep.Set(v)
		}
		if e.Sweep.Name == Rows {
			s.rows = int(v)
		}
		p.settings[i] = s
	}
	if p.total += p.runs * max(splits, 1) * len(p.settings); splits > 1 {
		p.total += len(p.settings)
	}
	return p, p.checkSize(len(p.settings))
}

// fits checks that a sample has the rows for the validation and the sweep.
func (p *plan) fits(s Sample) error {
	rows := s.Data.Len()
	if err := p.Validation.check(rows); err != nil || p.Sweep == nil {
		return err
	}
	return p.Sweep.check(rows - p.Validation.held(rows))
}

func (p *plan) checkSize(values int) error {
	if each := values * max(p.Validation.splits(), 1); each > MaxModels {
		return &learn.LimitError{What: "models", Limit: MaxModels, Option: "folds", Most: MaxModels / values}
	} else if p.runs > MaxModels/each {
		return &learn.LimitError{What: "models", Limit: MaxModels, Option: "repeat", Most: MaxModels / each}
	}
	return nil
}

// repeats reports whether the result lists runs.
func (p *plan) repeats() bool { return p.Repeat > 0 || p.Sweep == nil }

func (p *plan) sweepsRows() bool { return p.Sweep != nil && p.Sweep.Name == Rows }

// varies reports whether the runs of a repeat can differ. Only a learner that has run can tell.
func (p *plan) varies(ctx context.Context) (bool, error) {
	// Folds of one row are the same in any order.
	folds := p.Validation.splits()
	shuffles := !p.Validation.InOrder && (folds > 0 && folds < p.first.Data.Len() || p.sweepsRows())
	if p.Repeat == 0 || p.Draw != nil || shuffles {
		return true, nil
	}
	m, err := p.newWorker().train(ctx, 0, allRows, &p.settings[0])
	return err == nil && m.history.Seeded, err
}

func (p *plan) run(ctx context.Context) (*Result, error) {
	p.degree, p.sumsUp = p.ridgeDegree()
	p.warms = p.startsWarm()
	p.ends = map[learn.Status]int{}
	r := &Result{Experiment: p.Experiment, Ends: p.ends, Best: -1}
	chosen := &p.settings[0]
	if p.Sweep != nil {
		if err := p.sweep(ctx, r); err != nil {
			return nil, err
		}
		chosen = &p.settings[r.Chosen()]
	}
	if p.repeats() {
		if err := p.repeat(ctx, r, *chosen); err != nil {
			return nil, err
		}
	}
	if r.History != nil {
		return r, nil
	}
	m, err := p.newWorker().train(ctx, 0, allRows, chosen)
	r.History = m.history
	return r, err
}

// splitList returns the numbers of the validation's splits.
func (p *plan) splitList() []int {
	splits := make([]int, p.Validation.splits())
	for i := range splits {
		splits[i] = i
	}
	return splits
}

func (p *plan) sweep(ctx context.Context, r *Result) error {
	splits := p.splitList()
	if len(splits) == 0 {
		splits = []int{allRows}
	}
	r.Points = make([]Point, len(p.settings))
	scores, spreads := make([]scoreMoments, len(r.Points)), make([]spread, len(r.Points))
	show := func(m *model) {
		if r.Points[m.setting].Fit, r.Points[m.setting].Used = m.fit, m.used; m.split == allRows && m.setting == r.Chosen() {
			r.History = m.history
		}
	}
	err := p.each(ctx, p.runs, splits, p.settings, func(m *model) {
		point := &r.Points[m.setting]
		point.Models++
		switch m.Status {
		case learn.Diverged:
			point.Diverged++
		case learn.Limit:
			point.Limited++
		}
		scores[m.setting].add(m.Scores)
		spreads[m.setting].add(m.curve)
		if m.run == 0 && len(splits) == 1 {
			show(m)
		}
	})
	if err != nil {
		return err
	}
	for i := range r.Points {
		point := &r.Points[i]
		point.Value, point.Decomposition = p.settings[i].value, spreads[i].decompose(p.quadrature, p.runs)
		scores[i].describe(point)
	}
	if p.first.Data.Classes != nil {
		r.Best = p.Sweep.best(r.Points, ValidationErrorRate)
	} else {
		r.Best = p.Sweep.best(r.Points, ValidationLoss)
	}
	if p.Validation.Holdout != 0 {
		r.Splits = []Split{{Held: p.Validation.partition(p.first.Data, 0).held(0), Trial: Trial{Scores: noScores()}}}
	}
	if len(splits) == 1 {
		return nil
	}
	return p.each(ctx, 1, []int{allRows}, p.settings, show)
}

func (p *plan) repeat(ctx context.Context, r *Result, s setting) error {
	r.Runs = make([]Trial, 0, p.runs)
	var (
		validated scoreMoments
		diverged  bool
		fits      spread
	)
	// A run's splits come before its model on all rows.
	return p.each(ctx, p.runs, append(p.splitList(), allRows), []setting{s}, func(m *model) {
		if m.split != allRows {
			validated.add(m.Scores)
			diverged = diverged || m.Status == learn.Diverged
			if m.run == 0 && p.Sweep == nil {
				r.Splits = append(r.Splits, Split{Held: m.held, Trial: m.Trial, Fit: m.fit})
			}
			return
		}
		run := m.Trial
		if diverged {
			run = Trial{noScores(), learn.Diverged}
		} else if run.Status != learn.Diverged {
			run.Scores[ValidationErrorRate], run.Scores[ValidationLoss] = validated[ValidationErrorRate].mean(), validated[ValidationLoss].mean()
			fits.add(m.curve)
		}
		validated, diverged = scoreMoments{}, false
		if r.Runs = append(r.Runs, run); m.run == 0 {
			r.History = m.history
		}
		if m.run < KeptFits {
			r.Fits = append(r.Fits, m.fit)
		}
		if n := m.run + 1; n == p.runs || Milestone(n) {
			if d := fits.decompose(p.quadrature, n); d != nil {
				r.Growth = append(r.Growth, *d)
			} else if fits.n > 0 {
				r.Growth = nil
			}
		}
	})
}
