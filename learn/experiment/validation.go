package experiment

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/plaanim/plaanim/learn"
)

// Validation says which rows are held out. The zero value holds out none.
// Whatever is fitted, z-scores included, sees the other rows alone.
type Validation struct {
	// Folds validates on each of that many parts of the rows in turn.
	Folds int
	// Holdout validates on that many rows or, if it is under 1, on that share of them.
	Holdout float64
	// InOrder cuts the rows as they stand: the first folds are the longer ones,
	// and a holdout is the last rows. Otherwise they are shuffled by Seed, so that
	// each part has its share of each class.
	InOrder bool
	Seed    uint64
}

// splits returns the number of models that it trains.
func (v Validation) splits() int {
	if v.Holdout != 0 {
		return 1
	}
	return v.Folds
}

func (v Validation) check(rows int) error {
	switch {
	case v.Folds != 0 && v.Holdout != 0:
		return refuse("holdout", "cannot be used with folds; keep one of the two")
	case v.Folds != 0 && (v.Folds < 2 || v.Folds > MaxFolds):
		return refuse("folds", "must be from 2 to %d, not %d", MaxFolds, v.Folds)
	case v.Folds > rows:
		return refuse("folds", "can be at most the number of rows, %d, not %d", rows, v.Folds)
	case v.Holdout == 0:
	case !(v.Holdout > 0) || v.Holdout > 1 && v.Holdout != math.Trunc(v.Holdout):
		return refuse("holdout", "must be a whole number of rows or a share under 1, not %v", v.Holdout)
	case v.Holdout >= float64(rows) || v.held(rows) >= rows:
		return refuse("holdout", "must leave some of the %d rows to train on", rows)
	}
	return nil
}

// held returns the most rows that a split holds out.
func (v Validation) held(rows int) int {
	switch {
	case v.Folds > 0:
		return (rows + v.Folds - 1) / v.Folds
	case v.Holdout > 0 && v.Holdout < 1:
		return max(1, int(math.Round(v.Holdout*float64(rows))))
	}
	return int(v.Holdout)
}

// RowsFor returns the fewest rows of which every split trains on that many, or
// a number beyond learn.MaxRows.
func (v Validation) RowsFor(training int) int {
	return sort.Search(learn.MaxRows+1, func(rows int) bool { return rows-v.held(rows) >= training })
}

// partition is one run's division of its rows.
type partition struct {
	// fold holds the split that each row is held out of, or -1.
	fold []int32
	// order lists the rows in the order in which a sweep of rows takes them.
	order []int32
}

// allRows stands for the split that holds nothing out.
const allRows = -2

// splitStream keeps the shuffle apart from a learner's and a built-in set's under one seed.
const splitStream = 1 << 33

func (v Validation) partition(d *learn.Data, run int) *partition {
	n := d.Len()
	p := &partition{fold: make([]int32, n), order: make([]int32, n)}
	for i := range p.order {
		p.order[i], p.fold[i] = int32(i), -1
	}
	dealt := p.order
	if !v.InOrder {
		dealt, p.order = stratify(d, p.order, rand.New(rand.NewPCG(v.Seed+uint64(run), splitStream)))
	}
	switch {
	case v.Folds == 0:
		for _, row := range p.order[n-v.held(n):] {
			p.fold[row] = 0
		}
	case v.InOrder || v.Folds == n: // Folds of one row are the same in any order.
		size, longer := n/v.Folds, n%v.Folds
		for row := range p.fold {
			p.fold[row] = int32(max(row/(size+1), (row-longer)/size))
		}
	default:
		for i, row := range dealt {
			p.fold[row] = int32(i % v.Folds)
		}
	}
	return p
}

// stratify shuffles the rows. It returns them class by class, to be dealt like
// cards, and interleaved, so that any stretch has its share of each class.
func stratify(d *learn.Data, rows []int32, random *rand.Rand) (grouped, interleaved []int32) {
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	if d.Classes == nil {
		return rows, rows
	}
	classes := make([][]int32, len(d.Classes))
	for _, row := range rows {
		class := d.Class(int(row))
		classes[class] = append(classes[class], row)
	}
	grouped = slices.Concat(classes...)
	// The i-th of a class's n rows is due at (i + ½)/n. Ties go by the shuffle.
	random.Shuffle(len(classes), func(i, j int) { classes[i], classes[j] = classes[j], classes[i] })
	taken := make([]int, len(classes))
	due := func(class int) float64 { return (float64(taken[class]) + 0.5) / float64(len(classes[class])) }
	for i := range rows {
		next := 0
		for class := range classes {
			if cmp.Less(due(class), due(next)) {
				next = class
			}
		}
		rows[i] = classes[next][taken[next]]
		taken[next]++
	}
	return grouped, rows
}

// held lists the rows that a split holds out, rising.
func (p *partition) held(split int) []int32 {
	var rows []int32
	for row, fold := range p.fold {
		if int(fold) == split {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// training lists the first rows that a split trains on, or all for 0. They are
// rising, so that a learner meets them in the order of the file.
func (p *partition) training(split, first int) []int32 {
	if first == 0 {
		rows := make([]int32, 0, len(p.fold))
		for row, fold := range p.fold {
			if int(fold) != split {
				rows = append(rows, int32(row))
			}
		}
		return rows
	}
	rows := make([]int32, 0, first)
	for _, row := range p.order {
		if int(p.fold[row]) != split && len(rows) < first {
			rows = append(rows, row)
		}
	}
	slices.Sort(rows)
	return rows
}

// pick copies some rows, with their numbers in the file, over what room held.
func pick(room, d *learn.Data, rows []int32) *learn.Data {
	x, y, numbers := slices.Grow(room.X[:0], (len(rows)+1)*len(d.Features)), slices.Grow(room.Y[:0], len(rows)+1), slices.Grow(room.Rows[:0], len(rows)+1)
	for _, row := range rows {
		x, y, numbers = append(x, d.Row(int(row))...), append(y, d.Y[row]), append(numbers, int32(d.Number(int(row))))
	}
	*room = *d
	room.X, room.Y, room.Rows = x, y, numbers
	return room
}
