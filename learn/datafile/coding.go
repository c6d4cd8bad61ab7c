package datafile

import (
	"encoding/csv"
	"math"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
)

// A coding turns labels into learn.Data's Y.
type coding struct {
	// classes is nil for a regression.
	classes []string
	// y holds the Y of each class key. It is nil where a number stands for itself.
	y map[string]float64
	// filtered is set under --classes, which leaves out the labels that are not in y.
	filtered bool
	keying
}

// codeLabels decides between classes and a regression, and orders the classes.
func (g *grid) codeLabels(c int, features []int, o Options) (coding, error) {
	column := g.columns[c]
	name := quote(column.name)
	chosen := len(o.Classes) > 0 || o.Positive != ""
	if g.isEmpty(c) {
		return coding{}, g.errorAt(0, g.number(c), "the label %s has no values; choose another with --label", name)
	}
	continuous := !g.isText(c) && g.isContinuous(c)
	if column.words > 0 && len(o.Classes) == 0 && (continuous || column.declared == numberType || g.hasStrayLabel(c)) {
		return coding{}, g.strayWord(c, ", or list the classes with --classes")
	}
	if continuous && !chosen && o.Task != Classify {
		return coding{}, nil
	}
	k := g.keying(c, o.Case)
	all, listed := g.levels(c, features, k)
	if continuous && (!chosen || !listed) {
		return coding{}, g.continuousLabel(c)
	}
	if !listed {
		return coding{}, g.tooManyClasses(c, "over "+prose.Thousands(mostSpellings))
	}
	sortClasses(all)
	kept, positive, err := g.keepLevels(c, all, o)
	if err != nil && continuous {
		return coding{}, g.continuousLabel(c)
	} else if err != nil {
		return coding{}, err
	}

	if err := g.checkSpellings(c, kept, o.Case); err != nil {
		return coding{}, err
	}

	code := coding{y: map[string]float64{}, filtered: len(o.Classes) > 0, keying: k}
	regression := o.Task == Regress && positive == nil && len(kept) != 2 && allNumbers(kept) && column.declared != textType
	switch {
	case regression && !code.filtered && column.words > 0:
		return coding{}, g.strayWord(c, "")
	case regression && !code.filtered:
		return coding{}, nil
	case regression:
	case len(kept) == 1:
		return coding{}, g.errorAt(0, g.number(c), "the label %s has only one class, %s, in the rows that are used; learning needs two or more: check --label and --classes", name, quote(kept[0].name))
	case len(positive) == len(kept):
		return coding{}, g.errorAt(0, g.number(c), "--positive names every class of %s; leave at least one to be -1", name)
	case len(positive) == 1:
		code.classes = []string{"not " + positive[0], positive[0]}
	case positive != nil:
		code.classes = []string{"other", strings.Join(positive, " or ")}
	case o.Task == Regress && len(kept) > 2:
		return coding{}, g.errorAt(0, g.number(c), "the label %s is text with %d classes, and linreg fits numbers or two classes; use ova --base linreg, or --positive, or another --label", name, len(kept))
	case len(kept) > learn.MaxClasses || !chosen && o.Label == "" && len(kept) > fewValues && len(kept) == g.rows:
		return coding{}, g.tooManyClasses(c, prose.Thousands(len(kept)))
	default:
		code.classes = levelNames(kept)
	}
	for i, l := range kept {
		switch {
		case regression:
			code.y[l.key] = l.value
		case positive == nil:
			code.y[l.key] = float64(i)
		case slices.Contains(positive, l.name):
			code.y[l.key] = 1
		default:
			code.y[l.key] = 0
		}
	}
	return code, nil
}

// hasStrayLabel tells a slip among numeric labels from a class such as "3+".
func (g *grid) hasStrayLabel(c int) bool {
	words, numbers := g.columns[c].words, g.numbers(c)
	first := g.text(g.at(g.columns[c].firstWord, c))
	return numbers > 0 && (words == 1 && numbers > 2 || 10*words < numbers || isDressedNumber(first))
}

func (g *grid) continuousLabel(c int) error {
	return g.errorAt(0, g.number(c), "the label %s is continuous, and a classifier needs classes; name the column that has them with --label, or fit this one with linreg", quote(g.columns[c].name))
}

func (g *grid) tooManyClasses(c int, n string) error {
	return g.errorAt(0, g.number(c), "the label %s has %s different values, too many for classes (the limit is %d, and they should repeat); choose another with --label, or keep some with --classes",
		quote(g.columns[c].name), n, learn.MaxClasses)
}

// keepLevels returns, in order, the levels that --classes and missing values
// leave, and the names of the --positive ones among them.
func (g *grid) keepLevels(c int, all []level, o Options) (kept []level, positive []string, err error) {
	find := func(levels []level, name, flag string) (int, error) {
		i := findLevel(levels, name)
		if i < 0 {
			return 0, g.errorAt(0, g.number(c), "%s: the label %s has no class %s; its classes are %s", flag, quote(g.columns[c].name), quote(name), list(levelNames(levels)))
		}
		return i, nil
	}
	wanted := make([]bool, len(all))
	for _, name := range o.Classes {
		i, err := find(all, name, "--classes")
		if err != nil {
			return nil, nil, err
		}
		wanted[i] = true
	}
	for i, l := range all {
		if (wanted[i] || len(o.Classes) == 0) && l.complete > 0 {
			kept = append(kept, l)
		}
	}
	if len(kept) == 0 {
		return nil, nil, g.noRowsLeft()
	}
	sortClasses(kept)
	isPositive := make([]bool, len(kept))
	for _, name := range positiveNames(o.Positive, kept) {
		i, err := find(kept, name, "--positive")
		if err != nil {
			return nil, nil, err
		}
		isPositive[i] = true
	}
	for i, l := range kept {
		if isPositive[i] {
			positive = append(positive, l.name)
		}
	}
	return kept, positive, nil
}

// positiveNames splits the value of --positive, unless as a whole it names a level.
func positiveNames(value string, levels []level) []string {
	if value == "" {
		return nil
	}
	r := csv.NewReader(strings.NewReader(value))
	r.TrimLeadingSpace = true
	if lines, err := r.ReadAll(); err == nil && len(lines) == 1 && findLevel(levels, value) < 0 {
		return lines[0]
	}
	return []string{value}
}

func (g *grid) noRowsLeft() error {
	return g.errorf("no rows are left: each lacks a value in a column that is used, or is not in --classes; choose fuller columns with --features")
}

// withGaps returns those of the columns that have a missing value.
func (g *grid) withGaps(columns []int) []int {
	return slices.DeleteFunc(slices.Clone(columns), func(c int) bool { return g.columns[c].missing == 0 })
}

func (g *grid) lacks(row int, columns []int) bool {
	return slices.ContainsFunc(columns, func(c int) bool { return isGap(g.at(row, c)) })
}

// examples builds the data, moving the features to the front of the grid's own cells.
func (g *grid) examples(label int, features []int, code coding) (*learn.Data, error) {
	d := &learn.Data{Features: g.names(features), Label: g.columns[label].name, Classes: code.classes, Y: make([]float64, 0, g.rows)}
	if !g.named && d.Label == plainName(g.width()-1) {
		d.Label = "y"
	}
	var (
		gappy      = g.withGaps(append([]int{label}, features...))
		incomplete tally
		others     int
		seen       cellSet
		ys         []float64
		x          = g.cells[:0]
		width      = g.width()
		inOrder    = slices.IsSorted(features)
		buffer     = make([]float64, width)
	)
	for row := range g.rows {
		cells := g.cells[row*width : (row+1)*width]
		y, unknown := cells[label], false
		if code.y != nil && !isGap(y) {
			i, isNew := seen.add(y)
			if isNew {
				ys = append(ys, code.lookUp(g.text(y)))
			}
			y, unknown = ys[i], !isValue(ys[i])
		}
		switch {
		case unknown && code.filtered:
			others++
			continue
		case len(gappy) > 0 && g.lacks(row, gappy):
			incomplete.add(g.lineOf(row))
			continue
		case unknown:
			return nil, g.cellError(row, label, "the class %s is not in the training data, whose classes are %s", quote(g.text(cells[label])), list(code.classes))
		}
		if d.Rows == nil && row != len(d.Y) {
			d.Rows = make([]int32, len(d.Y), len(d.Y)+g.rows-row)
			for i := range d.Rows {
				d.Rows[i] = int32(i + 1)
			}
		}
		if d.Rows != nil {
			d.Rows = append(d.Rows, int32(row+1))
		}
		if !inOrder {
			// Moving a feature might overwrite one that is still to be read.
			cells = append(buffer[:0], cells...)
		}
		for _, c := range features {
			x = append(x, cells[c])
		}
		d.Y = append(d.Y, y)
	}
	if len(d.Y) == 0 {
		return nil, g.noRowsLeft()
	}
	if d.X = slices.Clip(x); 3*len(x) < cap(x) {
		d.X = slices.Clone(x)
	}
	if incomplete.n > 0 {
		g.notef("left out %s with a missing value in %s: %s", prose.Count(incomplete.n, "row"), list(g.names(gappy)), g.lines(incomplete.first, incomplete.n))
	}
	if others > 0 {
		g.notef("left out %s not in --classes", prose.Count(others, "row"))
	}
	return d, nil
}

// lookUp returns a label's Y, or NaN if it has none.
func (c coding) lookUp(name string) float64 {
	if y, ok := c.y[c.key(name)]; ok {
		return y
	}
	return math.NaN()
}
