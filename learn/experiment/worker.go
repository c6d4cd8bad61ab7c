package experiment

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"strings"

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
	workers := make([]*worker, runtime.GOMAXPROCS(0))
	for i := range workers {
		workers[i] = p.newWorker()
	}
	return ordered.Run(ctx, (models+batch-1)/batch, len(workers), func(w, b int) ([]model, error) {
		made := make([]model, 0, batch)
		for i := b * batch; i < min(models, (b+1)*batch); i++ {
			run, split, at := i/len(settings)/len(splits), splits[i/len(settings)%len(splits)], i%len(settings)
			m, err := workers[w].train(ctx, run, split, &settings[at])
			if err != nil {
				return nil, err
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

// worker trains models one after another, and keeps the rows that the next may share.
type worker struct {
	*plan
	run       int
	sample    Sample
	partition *partition

	split, rows          int
	training, validation *learn.Data
	held, used           []int32
}

func (p *plan) newWorker() *worker { return &worker{plan: p, sample: p.first} }

// prepare sets out the rows of a model.
func (w *worker) prepare(run, split, rows int) error {
	if run != w.run {
		if w.Draw != nil {
			sample, err := w.Draw(run)
			if err == nil && sample.Data.Len() != w.first.Data.Len() {
				err = w.fits(sample)
			}
			if err != nil {
				return err
			}
			w.sample = sample
		}
		if w.run = run; w.Draw != nil || !w.Validation.InOrder && w.partition != nil {
			w.partition, w.training = nil, nil
		}
	}
	if w.training != nil && split == w.split && rows == w.rows {
		return nil
	}
	d := w.sample.Data
	w.split, w.rows, w.training, w.validation, w.held, w.used = split, rows, d, nil, nil, nil
	if split == allRows && rows == 0 {
		return nil
	}
	if w.partition == nil {
		w.partition = w.Validation.partition(d, run)
	}
	used := w.partition.training(split, rows)
	if w.training = pick(d, used); rows > 0 {
		w.used = used
	}
	if split != allRows {
		w.held = w.partition.held(split)
		w.validation = pick(d, w.held)
	}
	return nil
}

func (w *worker) train(ctx context.Context, run, split int, s *setting) (model, error) {
	m := model{run: run, split: split, Trial: Trial{Scores: noScores()}}
	err := w.prepare(run, split, s.rows)
	if err == nil {
		options := s.options
		options.Seed, options.LastOnly = options.Seed+uint64(run), true
		m.history, err = learn.Train(ctx, w.training, s.learner, options)
	}
	if err != nil {
		return m, w.place(err, run, split, s)
	}
	h := m.history
	m.fit = Fit{Model: h.Model, Weights: h.Result(h.Steps()), Status: h.Status}
	if run == 0 {
		if s.options.Standardize {
			m.fit.Standardized = h.ToTrained(m.fit.Weights)
		}
		m.held, m.used = w.held, w.used
	}
	m.Status, m.Scores[Steps] = h.Status, float64(h.Steps())
	// Rows that are not the history's own are scored without the penalty.
	training := *w.training
	for by, d := range [measures]*learn.Data{ErrorRate: &training, ValidationErrorRate: w.validation, TestErrorRate: w.sample.Test} {
		if d == nil || h.Status == learn.Diverged {
			continue
		}
		score := h.Evaluate(m.fit.Weights, d)
		if m.Scores[by+1] = score.Loss; math.IsNaN(score.Loss) && m.Scores.Has(Loss) {
			m.Scores[by+1] = math.Inf(1) // Its scores overflowed.
		}
		if d.Classes != nil {
			m.Scores[by] = float64(score.Errors) / float64(d.Len())
		}
	}
	if w.quadrature != nil && m.Status != learn.Diverged {
		m.curve, m.Scores[TruthError] = w.quadrature.predict(m.fit)
	}
	if m.Status == learn.Diverged || overflowed(m.Scores) {
		m.Trial, m.fit.Status, m.curve = Trial{noScores(), learn.Diverged}, learn.Diverged, nil
	}
	return m, nil
}

// place says which model an error is of.
func (p *plan) place(err error, run, split int, s *setting) error {
	var where []string
	if run > 0 {
		where = append(where, fmt.Sprintf("in run %d", run+1))
	}
	if split > 0 {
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
