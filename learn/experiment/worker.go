package experiment

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/plaanim/plaanim/internal/ordered"
	"github.com/plaanim/plaanim/learn"
)

// model is one trained model, on its way from a worker to the result.
type model struct {
	run, split, setting int
	Trial
	fit Fit
	// curve holds the fit's values at the nodes of the plan's quadrature.
	curve []float64
	// history, held and used are kept for the first run alone.
	history    *learn.History
	held, used []int32
}

// each trains a model for every run, split and setting, and hands them over in
// that order, so that sums round alike on any number of cores.
func (p *plan) each(ctx context.Context, runs int, splits []int, settings []setting, take func(*model)) error {
	models := runs * len(splits) * len(settings)
	// Quick runs go in batches, or handing them over would cost more than they do.
	batch := min(max(models/256, 1), 64)
	if p.warms && len(settings) > 1 {
		batch = len(settings) // Each starts from the one before, whichever core has the batch.
	}
	workers := make([]*worker, runtime.GOMAXPROCS(0))
	for i := range workers {
		workers[i] = p.newWorker()
	}
	return ordered.Run(ctx, (models+batch-1)/batch, len(workers), func(w, b int) ([]model, error) {
		made := make([]model, 0, batch)
		var before *Fit
		for i := b * batch; i < min(models, (b+1)*batch); i++ {
			run, split, at := i/len(settings)/len(splits), splits[i/len(settings)%len(splits)], i%len(settings)
			m, err := workers[w].quickly(ctx, run, split, &settings[at], len(settings) > 1, before)
			if err != nil {
				return nil, err
			}
			if p.warms && len(settings) > 1 {
				before = &m.fit
			}
			if m.setting = at; run > 0 || split != allRows {
				m.history = nil
			}
			made = append(made, m)
		}
		return made, nil
	}, func(_ int, made []model) error {
		for i := range made {
			p.ends[made[i].Status]++
			take(&made[i])
		}
		if p.done += len(made); p.Progress != nil {
			p.Progress(p.done, p.total)
		}
		return nil
	})
}

// worker trains models one after another, and keeps what the next may share.
type worker struct {
	*plan
	// These are of the run.
	run       int
	sample    Sample
	partition *partition
	grams     func() *grams

	// These are of the split, and of the rows taken from it.
	split, rows int
	trainer     *learn.Trainer
	validation  *learn.Data
	used        []int32
	// room holds the training and the validation rows of one split after another.
	room [2]learn.Data
}

func (p *plan) newWorker() *worker { return &worker{plan: p, run: -1, sample: p.first} }

// startRun draws the rows of a run, and forgets what was of other rows.
func (w *worker) startRun(run int) error {
	if run == w.run {
		return nil
	}
	if w.Draw != nil && (run > 0 || w.run > 0) {
		sample, err := w.Draw(run)
		if err == nil {
			err = cmp.Or(sample.check(), w.fits(sample))
		}
		if err != nil {
			return err
		}
		w.sample = sample
	}
	if w.run = run; w.Draw != nil || !w.Validation.InOrder && w.partition != nil || w.grams == nil {
		w.partition, w.trainer = nil, nil
		w.grams = sync.OnceValue(func() *grams { return newGrams(w.sample, w.degree, w.Validation.splits(), w.divided().fold) })
	}
	return nil
}

func (w *worker) divided() *partition {
	if w.partition == nil {
		w.partition = w.Validation.partition(w.sample.Data, w.run)
	}
	return w.partition
}

// startSplit sets out the rows of a model.
func (w *worker) startSplit(split, rows int) {
	if w.trainer != nil && split == w.split && rows == w.rows {
		return
	}
	d := w.sample.Data
	w.split, w.rows, w.trainer, w.validation, w.used = split, rows, &learn.Trainer{Data: d}, nil, nil
	if split == allRows && rows == 0 {
		return
	}
	used := w.divided().training(split, rows)
	if rows > 0 {
		w.used = used
	}
	if split == allRows { // Its history may be kept, so it needs rows of its own.
		w.trainer.Data = pick(new(learn.Data), d, used)
		return
	}
	w.trainer.Data, w.validation = pick(&w.room[0], d, used), pick(&w.room[1], d, w.partition.held(split))
}

// quickly is train, by a short cut where the plan has one. A run of a repeat, on
// all rows, takes none: it must be that of its seed to the last digit.
func (w *worker) quickly(ctx context.Context, run, split int, s *setting, swept bool, before *Fit) (model, error) {
	if w.sumsUp && (swept || split != allRows) && w.startRun(run) == nil && w.grams() != nil {
		if fit, scores, ok := w.grams().fit(split, s); ok {
			return w.finish(model{run: run, split: split, Trial: Trial{Scores: scores}, fit: fit}), ctx.Err()
		}
	}
	if !w.warms || !swept {
		return w.train(ctx, run, split, s)
	}
	warm := *s
	if before != nil && before.Status == learn.Converged && before.Model.Centres == nil {
		warm.options.Init, warm.options.Weights = learn.InitZero, before.Weights
	}
	m, err := w.train(ctx, run, split, &warm)
	if before != nil && (err != nil || m.Status != learn.Converged) {
		m, err = w.train(ctx, run, split, s)
	}
	// The steps from a warm start say nothing of the value.
	m.history, m.Scores[Steps] = nil, math.NaN()
	return m, err
}

func (w *worker) train(ctx context.Context, run, split int, s *setting) (model, error) {
	m := model{run: run, split: split, Trial: Trial{Scores: noScores()}}
	err := w.startRun(run)
	if err == nil {
		w.startSplit(split, s.rows)
		options := s.options
		options.Seed, options.LastOnly = options.Seed+uint64(run), true
		m.history, err = w.trainer.Train(ctx, s.learner, options)
	}
	if err != nil {
		return m, w.place(err, run, split, s)
	}
	h := m.history
	m.fit = Fit{Model: h.Model, Weights: h.Result(h.Steps()), Status: h.Status}
	if run == 0 {
		if m.used = w.used; s.options.Standardize {
			m.fit.Standardized = h.ToTrained(m.fit.Weights)
		}
	}
	m.Status, m.Scores[Steps] = h.Status, float64(h.Steps())
	for _, set := range [...]struct {
		*learn.Data
		rate, loss Measure
	}{{h.Data, ErrorRate, Loss}, {w.validation, ValidationErrorRate, ValidationLoss}, {w.sample.Test, TestErrorRate, TestLoss}} {
		if set.Data == nil || h.Status == learn.Diverged {
			continue
		}
		score := h.Evaluate(m.fit.Weights, set.Data)
		if m.Scores[set.loss] = max(score.Loss-score.Penalty, 0); math.IsNaN(score.Loss) && h.Model.Loss != nil {
			m.Scores[set.loss] = math.Inf(1) // Its scores overflowed.
		}
		if set.Classes != nil {
			m.Scores[set.rate] = float64(score.Errors) / float64(set.Len())
		}
	}
	if h.LossRose && m.Scores[Loss] > blowUp*h.Evaluate(h.Weights(0), h.Data).Loss {
		m.Status = learn.Diverged
	}
	return w.finish(m), nil
}

// blowUp is the factor by which the loss of a run must grow to count as diverged,
// where its steps ran out before it could overflow.
const blowUp = 1e6

// finish measures a model against the truth, and notices if its scores overflowed.
func (w *worker) finish(m model) model {
	if m.run == 0 && m.split != allRows && w.Sweep == nil {
		m.held = w.divided().held(m.split)
	}
	if w.quadrature != nil && m.Status != learn.Diverged {
		m.curve, m.Scores[TruthError] = w.quadrature.predict(m.fit)
	}
	if m.Status == learn.Diverged || slices.Contains(m.Scores[:], math.Inf(1)) {
		m.Trial, m.fit.Status, m.curve = Trial{noScores(), learn.Diverged}, learn.Diverged, nil
	}
	return m
}

// startsWarm reports whether the values are penalties of Newton's method, which
// reaches the one optimum of each from anywhere, on rows enough for steps to be dear.
func (p *plan) startsWarm() bool {
	const leastCells = 1 << 16
	d := p.first.Data
	if p.Validation.splits() == 0 || p.Sweep == nil || p.Sweep.Name != "l2" || len(d.X) < leastCells {
		return false
	}
	return !slices.ContainsFunc(p.settings, func(s setting) bool {
		l, ok := s.learner.(learn.Logistic)
		return !ok || l.Solver != learn.SolverNewton || l.L2 <= 0 || l.Steps != 0 || l.Epochs != 0 || s.options.Degree != p.settings[0].options.Degree
	})
}

// place says which model an error is of.
func (p *plan) place(err error, run, split int, s *setting) error {
	var where []string
	if run > 0 {
		where = append(where, fmt.Sprintf("in run %d", run+1))
	}
	if split >= 0 && p.Validation.Folds > 0 {
		where = append(where, fmt.Sprintf("in fold %d", split+1))
	}
	if p.Sweep != nil {
		where = append(where, fmt.Sprintf("at %s=%v", p.Sweep.Name, s.value))
	}
	if where == nil {
		return err
	}
	return fmt.Errorf("%s: %w", strings.Join(where, ", "), err)
}
