// Package datafile reads examples and weights from files as people have them:
// delimited text, xlsx, libsvm, ARFF and numpy's .npy, gzipped or not. The
// contents decide the format, not the file's name.
//
// Nothing is guessed in silence. What was left out is listed in [Table.Notes],
// and a file that can be read two ways is an [*Error] that names the option
// which settles it. Messages spell an option as the plaanim command does:
// --label for [Options.Label], and so on. An option that is wrong in itself, or
// has no effect on the kind of file, is a [*learn.OptionError].
package datafile

import (
	"context"
	"io"
	"os"

	"github.com/plaanim/plaanim/learn"
)

// Task says what the label column must hold.
type Task int

const (
	// Classify needs classes, and refuses a continuous target.
	Classify Task = iota
	// Regress takes exactly two values as classes and other numbers as a
	// regression target. It refuses other text.
	Regress
	// Either gives classes unless the target is continuous.
	Either
	// PreferClasses is Either, but where the last column is continuous and the
	// only text is a first column of two words, that is the label.
	PreferClasses
)

// Header says whether a table's first row names its columns.
type Header int

const (
	// HeaderAuto decides from the contents.
	HeaderAuto Header = iota
	// HeaderPresent takes the first row for names, even if it holds numbers.
	HeaderPresent
	// HeaderAbsent takes every row for data.
	HeaderAbsent
)

// Case says whether classes that differ only in letter case are one. The same
// goes for the values of a text feature.
type Case int

const (
	// CaseAuto merges a stray spelling, and refuses spellings that may be real classes.
	CaseAuto Case = iota
	// CaseKeep tells AA, Aa and aa apart.
	CaseKeep
	// CaseIgnore makes them one class.
	CaseIgnore
)

// Decimal is the decimal mark of delimited text. The other mark separates thousands.
type Decimal int

const (
	// DecimalAuto follows the numbers that can be read only one way.
	DecimalAuto Decimal = iota
	// DecimalPoint reads 1.200 as 1.2, and 1,200 as 1200.
	DecimalPoint
	// DecimalComma reads 1,200 as 1.2, and 1.200 as 1200.
	DecimalComma
)

// AllFeatures is the one item of [Options.Features] that means every column but
// the label and the ids, with the text columns of up to 20 values.
const AllFeatures = "all"

// Options settles how a file is read. The zero value reads most files for a
// classifier.
type Options struct {
	Task Task
	// Label is the target column's name, or its number from 1.
	Label string
	// Features lists column names or numbers, or is [AllFeatures]. Nil means
	// every numeric column but the label and the ids. A text column becomes a
	// 0/1 column for each value but the first, named like "smoker=yes".
	Features []string
	// KeepOnes keeps a column of ones, as a model without a bias needs.
	// Otherwise it is left out unless Features names it.
	KeepOnes bool
	// Classes keeps only the rows of these classes.
	Classes []string
	// Positive makes this class +1 and all the others −1. It may list several
	// classes between commas, as a line of CSV does.
	Positive string
	Case     Case
	// Encoding is a name from the WHATWG Encoding Standard, such as "gbk".
	// The default is UTF-8. A byte-order mark overrides both.
	Encoding string
	// Delimiter is one character, or "comma", "semicolon", "tab", "space", or
	// "mixed" for all four alike.
	Delimiter string
	// Sheet is a workbook sheet's name, or its number from 1.
	Sheet   string
	Header  Header
	Decimal Decimal
}

// Table is the data of a file, and an account of how it was read.
type Table struct {
	*learn.Data
	// Notes says what was left out or assumed, and why, a line each.
	Notes []string
	// LabelGuessed is set if neither an option, the format nor the column's
	// name said which column is the label.
	LabelGuessed bool

	recipe recipe
	// whole is the table before its columns of ones were left out, if it had any.
	whole *Table
}

// ReadFile reads the examples in the file at path.
func ReadFile(ctx context.Context, path string, o Options) (*Table, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, origin{name: path}.unreadable(err)
	}
	defer func() { _ = f.Close() }()
	return Read(ctx, f, path, o)
}

// Read reads examples from r. Messages call the input name.
func Read(ctx context.Context, r io.Reader, name string, o Options) (*Table, error) {
	in, err := load(ctx, r, name, o.Encoding, forTraining)
	if err != nil {
		return nil, err
	}
	g, err := in.grid(ctx, o)
	if err != nil {
		return nil, err
	}
	return g.table(o)
}

// Select applies Task, Label, Features, Classes, Positive and Case to data that is
// already in memory, as if it were a file with its label last. A regression
// stays one unless they make classes. It leaves d as it is.
func Select(d *learn.Data, o Options) (*Table, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	if err := o.refuseUnused("data that is not in a file", "encoding", "delimiter", "decimal", "sheet", "header", "no-header"); err != nil {
		return nil, err
	}
	g := newGrid(origin{}, len(d.Features)+1, forTraining)
	g.name(append(d.Features[:len(d.Features):len(d.Features)], d.Label))
	g.curated, g.columns[len(d.Features)].continuous = true, d.Classes == nil
	classes := make([]float64, len(d.Classes))
	for i, name := range d.Classes {
		if classes[i] = g.cell(len(d.Features), name); isGap(classes[i]) {
			classes[i] = g.word(len(d.Features), name)
		}
	}
	// The data has settled what its classes and features are.
	if o.KeepOnes = true; o.Case == CaseAuto {
		o.Case = CaseKeep
	}
	g.cells = make([]float64, 0, d.Len()*g.width())
	for i, y := range d.Y {
		if d.Classes != nil {
			y = classes[d.Class(i)]
		}
		g.columns[len(d.Features)].count(y, i)
		g.cells = append(append(g.cells, d.Row(i)...), y)
	}
	g.rows = d.Len()
	t, err := g.table(o)
	if err == nil && d.Rows != nil {
		numbers := make([]int32, t.Len())
		for i := range numbers {
			numbers[i] = d.Rows[t.Number(i)-1]
		}
		t.Rows = numbers
	}
	return t, err
}

// table turns the cells into examples. It uses up the grid.
func (g *grid) table(o Options) (*Table, error) {
	g.dropTotals()
	label, guessed, err := g.chooseLabel(o)
	if err != nil {
		return nil, err
	}
	features, err := g.chooseFeatures(o, label)
	if err != nil {
		return nil, err
	}
	t := &Table{LabelGuessed: guessed, recipe: recipe{
		options: o, named: g.named, columns: g.allNames(), content: g.content(), label: label, features: features, indexes: g.indexes,
	}}
	for _, c := range append([]int{label}, features...) {
		if err := g.checkFormulas(c); err != nil {
			return nil, err
		}
	}
	coding, err := g.codeLabels(label, features, o)
	if err != nil {
		return nil, err
	}
	t.recipe.coding = coding
	if t.Data, err = g.examples(label, features, coding); err != nil {
		return nil, err
	}
	if t.recipe.dummies, err = g.findDummies(t.Data, features, o.Case); err != nil {
		return nil, err
	}
	if err := g.expand(t.Data, features, t.recipe.dummies); err != nil {
		return nil, err
	}
	if t.Notes = g.notes; o.KeepOnes || g.namesFeatures(o) {
		return t, nil
	}
	return t.withoutOnes(g.origin), nil
}
