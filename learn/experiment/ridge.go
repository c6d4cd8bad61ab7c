package experiment

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/linalg"
	"github.com/plaanim/plaanim/learn"
)

// grams has the sums of products of each fold's columns: 1, the terms and the
// target. From them follow the least-squares weights and losses of every split,
// penalty and lower degree, without another look at the rows.
type grams struct {
	model learn.Model
	// shift is taken from each column first, so that the sums do not cancel.
	shift     []float64
	folds     []linalg.Matrix
	all, test linalg.Matrix
}

// ridgeDegree returns the highest degree of the settings, if all are closed forms
// of a regression that is large enough for their grams to pay.
func (p *plan) ridgeDegree() (degree int, ok bool) {
	d := p.first.Data
	degree = 1
	for _, s := range p.settings {
		l, linear := s.learner.(learn.Linear)
		if !linear || l.Solver != learn.SolverExact || l.Loss != nil && l.Loss != learn.Squared || l.PenalizeBias ||
			s.options.NoBias || s.rows > 0 || learn.Check(l, s.options) != nil || s.options.Degree < learn.BiasOnly {
			return 0, false
		}
		degree = max(degree, s.options.Degree)
	}
	const leastWork, mostSums = 1 << 20, 4 << 20
	width := learn.Model{Inputs: len(d.Features), Degree: degree}.Width() + 1
	splits := p.Validation.splits()
	return degree, d.Classes == nil && width <= learn.MaxFeatures && (splits+4)*width*width <= mostSums &&
		(splits+1)*len(p.settings) > 2 && splits*d.Len()*width+d.Len()*width*width >= leastWork
}

// newGrams returns nil for rows whose terms would be centred.
func newGrams(s Sample, degree, splits int, fold []int32) *grams {
	d := s.Data
	if learn.Centres(d, learn.Options{Degree: degree}) != nil {
		return nil
	}
	g := &grams{model: learn.Model{Inputs: len(d.Features), Degree: degree, Loss: learn.Squared}}
	width := g.model.Width() + 1
	const block = 128
	// Only training rows may shape a fit, even in its last digit, where there is a holdout.
	g.shift = make([]float64, width)
	var row []float64
	for i := range block {
		at := i * d.Len() / block
		for splits == 1 && fold[at] == 0 {
			at = (at + 1) % d.Len()
		}
		row = append(g.model.Expand(row, d.Row(at)), d.Y[at])
		floats.AddScaled(g.shift[1:], 1.0/block, row[1:])
	}
	// sum adds up the rows that group gives each place of the result, a block at a time.
	sum := func(d *learn.Data, groups int, group func(row int) int) []linalg.Matrix {
		members := make([][]int32, groups)
		for i := range d.Len() {
			members[group(i)] = append(members[group(i)], int32(i))
		}
		sums, room := make([]linalg.Matrix, groups), linalg.New(block, width)
		for k := range sums {
			sums[k] = linalg.New(width, width)
			for rows := range slices.Chunk(members[k], block) {
				for i, at := range rows {
					g.model.Expand(room.Row(i), d.Row(int(at)))
					room.Row(i)[width-1] = d.Y[at]
					floats.Sub(room.Row(i), g.shift)
				}
				filled := room.Slice(0, 0, len(rows), width)
				linalg.AddUpper(sums[k], 1, filled, filled)
			}
		}
		return sums
	}
	// The first group is of the rows that are never held out.
	sums := sum(d, splits+1, func(row int) int { return int(fold[row]) + 1 })
	g.all, g.folds = sums[0], sums[1:]
	for _, fold := range g.folds {
		floats.Add(g.all.Data, fold.Data)
	}
	if s.Test != nil {
		g.test = sum(s.Test, 1, func(int) int { return 0 })[0]
	}
	return g
}

// fit solves one model. It reports false where that would lose digits which
// training on the rows keeps.
func (g *grams) fit(split int, s *setting) (f Fit, scores Scores, ok bool) {
	const leastShare = 1e-4 // of a sum that may be left after cancelling
	f.Model = g.model
	f.Model.Degree = learn.DegreeOf(learn.Model{Degree: s.options.Degree}.Order())
	n, target := f.Model.Width(), g.all.Cols-1
	training := g.all
	if split != allRows {
		training.Data = floats.SubTo(make([]float64, len(g.all.Data)), g.all.Data, g.folds[split].Data)
	}
	rows := training.Row(0)[0]
	// variance is that of a column over the training rows, or NaN if too little of the sums is left.
	variance := func(j int) float64 {
		squares := training.Row(j)[j] - training.Row(0)[j]*training.Row(0)[j]/rows
		if !(squares > leastShare*g.all.Row(j)[j] && squares > 1e-250 && squares < 1e250) {
			return math.NaN()
		}
		return squares / rows
	}
	normal, w, units := linalg.New(n, n), make([]float64, n), make([]float64, n)
	for j := range n {
		copy(normal.Row(j), training.Row(j))
		if w[j], units[j] = training.Row(j)[target], 1; j == 0 {
			continue
		}
		if units[j] = variance(j); math.IsNaN(units[j]) {
			return f, scores, false
		} else if !s.options.Standardize {
			units[j] = 1
		}
		normal.Row(j)[j] += s.learner.(learn.Linear).L2 * units[j]
	}
	factor, ok := linalg.Factorize(normal)
	if !ok || !(factor.Independence() > leastShare) || math.IsNaN(variance(target)) {
		return f, scores, false
	}
	factor.Solve(w)

	scores = noScores()
	scores[Steps], scores[Loss] = 1, meanLoss(training, w)
	if ok = scores.Has(Loss); split != allRows {
		scores[ValidationLoss] = meanLoss(g.folds[split], w)
		ok = ok && scores.Has(ValidationLoss)
	}
	if g.test.Data != nil {
		scores[TestLoss] = meanLoss(g.test, w)
		ok = ok && scores.Has(TestLoss)
	}
	if s.options.Standardize {
		f.Standardized = []float64{g.shift[target] + floats.Dot(w, training.Row(0)[:n])/rows}
		for j := 1; j < n; j++ {
			f.Standardized = append(f.Standardized, w[j]*math.Sqrt(units[j]))
		}
	}
	w[0] += g.shift[target] - floats.Dot(w, g.shift[:n])
	f.Weights = w
	return f, scores, ok
}

// meanLoss returns the loss of weights on shifted columns, or NaN if it is lost in rounding.
func meanLoss(gram linalg.Matrix, w []float64) float64 {
	target := gram.Cols - 1
	squares := gram.Row(target)[target]
	size := squares
	for j, weight := range w {
		row := gram.Row(j)
		squares += weight * (weight*row[j] + 2*floats.Dot(w[j+1:], row[j+1:len(w)]) - 2*row[target])
		size += weight * weight * row[j]
	}
	if !(squares > 1e-6*size && size < 1e300) {
		return math.NaN()
	}
	return squares / 2 / gram.Row(0)[0]
}
