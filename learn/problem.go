package learn

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/plaanim/plaanim/internal/mistakes"
)

// Problem is the data as a learner sees it: with the products of its degree,
// standardized if that was asked for, and with two classes coded -1 and +1.
type Problem struct {
	x       table // in the trained units
	raw     table // in the file's units
	y       []float64
	classes int
	scale   scaling
	reach   []float64 // of raw's columns, over all the data
	options Options
	inputs  int
	centres []float64
	derived *derived
	// part is the weight row that this problem trains, of parts in all. A whole
	// problem is part 0 of 0.
	part, parts int
}

// derived is what the problems on the same rows work out once between them.
type derived struct {
	standardize sync.Once
	scale       scaling
	z           table
	basis       latest[*basis]
	normal      latest[*normalEquations]
	gram        latest[shiftedGram]
	mistakes    [ZeroPositive + 1]atomic.Pointer[mistakes.Table]
}

// latest remembers a value for the penalty that it was last asked about.
type latest[T any] struct {
	lock  sync.Mutex
	known bool
	key   penalty
	value T
}

func (l *latest[T]) get(key penalty, compute func() (T, error)) (value T, err error) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if !l.known || l.key != key {
		l.value, err = compute()
		l.key, l.known = key, err == nil
	}
	return l.value, err
}

// newProblem prepares data for Train.
func newProblem(d *Data, o Options) (*Problem, error) {
	if err := d.checkShape(); err != nil {
		return nil, err
	}
	return centredProblem(d, o, Centres(d, o))
}

func centredProblem(d *Data, o Options, centres []float64) (*Problem, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	if err := d.checkDegree(o.Degree); err != nil {
		return nil, err
	}
	if o.Degree == BiasOnly && o.NoBias {
		return nil, refuse("degree", "0 leaves only the bias, and this run has none")
	}
	p := &Problem{y: d.Y, classes: len(d.Classes), options: o, inputs: len(d.Features), centres: centres, derived: new(derived)}
	p.raw = table{d.X, d.Len(), p.inputs}.expand(p.model(), nil)
	p.x, p.reach = p.raw, p.raw.reach()
	if at := firstNotFinite(p.reach); at >= 0 {
		return nil, fmt.Errorf("%s overflows: lower the degree, or give the features in larger units", p.model().Terms(d.Features)[at+1])
	}
	if o.Standardize {
		p.scale = zScores(p.raw, !o.NoBias)
		p.x = p.scale.apply(p.raw)
	}
	if p.classes == 2 {
		p.y = signs(make([]float64, d.Len()), d.Y, 1)
	}
	return p, nil
}

// Len returns the number of rows.
func (p *Problem) Len() int { return p.x.rows }

// Classes returns the number of classes, which is 0 for a regression.
func (p *Problem) Classes() int { return p.classes }

// Target returns row i's value in a regression, -1 or +1 for two classes, and
// its class's index for more.
func (p *Problem) Target(i int) float64 { return p.y[i] }

// Row returns the features of row i, without x0. The caller must not change them.
func (p *Problem) Row(i int) []float64 { return p.x.row(i) }

// Parts returns how many problems like this one make up the run: 1, or the
// classifiers of OneVsAll or OneVsOne.
func (p *Problem) Parts() int { return max(p.parts, 1) }

// MostSteps returns the most updates whose weights a history has room for.
func (p *Problem) MostSteps() int { return MaxWeights/(p.model().Rows()*(p.x.cols+1)*p.Parts()) - 1 }

// Options returns the settings that every learner shares.
func (p *Problem) Options() Options { return p.options }

// Score returns w·x for one row of weights and the data's row i.
func (p *Problem) Score(w []float64, i int) float64 { return score(w, p.x.row(i)) }

// Add adds amount·x to one row of weights, where x is the data's row i. It
// leaves the bias alone in a run without one.
func (p *Problem) Add(w []float64, amount float64, i int) {
	if !p.options.NoBias {
		w[0] += amount
	}
	x := p.x.row(i)
	w = w[1:][:len(x)]
	for j, v := range x {
		w[j] += amount * v
	}
}

// Rand returns a new source of the random numbers that the run's seed fixes.
func (p *Problem) Rand() *rand.Rand { return rand.New(rand.NewPCG(p.options.Seed, uint64(p.part))) }

// model returns the plain model for the problem, without a loss.
func (p *Problem) model() Model {
	m := Model{Inputs: p.inputs, Degree: cmp.Or(p.options.Degree, 1), Centres: p.centres, Classes: p.classes}
	if p.classes == 2 {
		m.Rule = Sign
	} else if p.classes > 2 {
		m.Rule, m.Joint = Highest, true
	}
	return m
}

// ZScores returns what a learner whose Plan is OnZScores must subtract from each
// entry of a Row, and then divide it by. Both are nil if the rows are standardized already.
func (p *Problem) ZScores() (mean, deviation []float64) {
	s, _ := p.zScores()
	return slices.Clone(s.mean), slices.Clone(s.deviation)
}

// zScores returns the rows standardized, and the scaling that takes weights on
// them to the trained ones.
func (p *Problem) zScores() (scaling, table) {
	if p.options.Standardize {
		return scaling{}, p.x
	}
	d := p.derived
	d.standardize.Do(func() {
		d.scale = zScores(p.x, !p.options.NoBias)
		d.z = d.scale.apply(p.x)
	})
	return d.scale, d.z
}

// class returns the index of row i's class.
func (p *Problem) class(i int) int {
	if p.classes == 2 {
		return btoi(p.y[i] > 0)
	}
	return int(p.y[i])
}

// split returns the two-class problem of one part.
func (p *Problem) split(part Part) *Problem {
	sub := *p
	sub.classes, sub.y = 2, nil
	var rows []int
	for i := range p.Len() {
		class := p.class(i)
		if part.Negative >= 0 {
			if class != part.Positive && class != part.Negative {
				continue
			}
			rows = append(rows, i)
		}
		sub.y = append(sub.y, float64(2*btoi(class == part.Positive)-1))
	}
	if len(sub.y) < p.Len() {
		sub.raw = p.raw.pick(rows)
		sub.x, sub.derived = sub.raw, new(derived)
		if p.options.Standardize {
			sub.x = p.x.pick(rows)
		}
	}
	return &sub
}

// start returns the starting weights in the file's units.
func (p *Problem) start(ctx context.Context, rows int) ([]float64, error) {
	o, width := p.options, p.x.cols+1
	if o.Weights != nil {
		return p.givenStart(rows, width)
	}
	w := make([]float64, rows*width)
	switch o.Init {
	case InitZero:
	case InitOnes:
		for at := range w {
			w[at] = float64(btoi(at%width > 0 || !o.NoBias))
		}
	case InitLeastSquares:
		trained, _, err := p.leastSquares(ctx, penalty{})
		return p.scale.toFile(w, trained), err
	default:
		return nil, refuse("init", "has the unknown value %d", o.Init)
	}
	return w, nil
}

func (p *Problem) givenStart(rows, width int) ([]float64, error) {
	o, all := p.options, max(rows, p.parts)*width
	if weights := len(o.Weights); o.NoBias && weights != width && weights != all && (weights == width-1 || weights == all/width*(width-1)) {
		given := o.Weights
		o.Weights = nil
		for row := range slices.Chunk(given, width-1) {
			o.Weights = append(append(o.Weights, 0), row...)
		}
	}
	switch {
	case o.Init != InitZero:
		return nil, refuse("init", "is given both by name and as numbers")
	case len(o.Weights) != width && all == width:
		return nil, refuse("init", "needs %d numbers, the bias first, not %d", width, len(o.Weights))
	case len(o.Weights) != width && len(o.Weights) != all:
		return nil, refuse("init", "needs %d numbers, the bias first, or %d for all the weight rows, not %d", width, all, len(o.Weights))
	case firstNotFinite(o.Weights) >= 0:
		return nil, refuse("init", "needs finite numbers")
	}
	for at := 0; at < len(o.Weights) && o.NoBias; at += width {
		if o.Weights[at] != 0 {
			return nil, refuse("init", "must have 0 for the bias in a run without one, not %v", o.Weights[at])
		}
	}
	if len(o.Weights) == width {
		return slices.Repeat(o.Weights, rows), nil
	}
	return slices.Clone(o.Weights[p.part*width:][:rows*width]), nil
}

// mistakeTable returns the rows laid out for counting. The runs of a Trainer share
// them, but not the parts of one-vs-all, which have the same rows under other labels.
func (p *Problem) mistakeTable(zero Zero) *mistakes.Table {
	lay := func() *mistakes.Table {
		return mistakes.NewTable(p.raw.x, p.y, [2]bool{zero.wrong(0, -1), zero.wrong(0, 1)})
	}
	if p.parts > 0 {
		return lay()
	}
	shared := &p.derived.mistakes[zero]
	if shared.Load() == nil {
		shared.Store(lay())
	}
	return shared.Load()
}

// suits reports whether other options would give the problem the same rows.
func (p *Problem) suits(d *Data, o Options) bool {
	own := p.options
	return o.Degree == own.Degree && o.Standardize == own.Standardize && o.NoBias == own.NoBias &&
		((o.Weights == nil) == (own.Weights == nil) || p.centres == nil && Centres(d, o) == nil)
}
