package datafile

import (
	"context"
	"errors"
	"io"
	"slices"
)

// A recipe is how a table was made from its file, for making another alike.
type recipe struct {
	options Options
	named   bool
	// columns names the file's columns, and content is those of them that
	// are neither margins nor an unnamed index.
	columns  []string
	content  []int
	label    int
	features []int
	coding   coding
	// dummies has an entry for each of features if any is text, and ones lists
	// the columns of ones that were left out after that.
	dummies []*dummy
	ones    []int
	indexes *indexRange
}

func (g *grid) content() []int {
	return g.where(func(c int) bool { return !g.isMargin(c) && (!g.columns[c].unnamed || !g.isID(c)) })
}

func (g *grid) allNames() []string { return g.names(g.where(func(int) bool { return true })) }

// ReadTest reads held-out rows with the options, columns and classes of t.
// Columns are matched by name where both files have a header, else by place.
func (t *Table) ReadTest(ctx context.Context, r io.Reader, name string) (*Table, error) {
	if t.recipe.columns == nil {
		return nil, errors.New("datafile: ReadTest needs a Table from Read, ReadFile or Select")
	}
	in, err := load(ctx, r, name, t.recipe.options.Encoding, forTesting)
	if err != nil {
		return nil, err
	}
	in.trained = &t.recipe
	g, err := in.grid(ctx, t.recipe.options)
	if err != nil {
		return nil, err
	}
	g.dropTotals()
	used, err := t.recipe.match(g)
	if err != nil {
		return nil, err
	}
	label, features := used[0], used[1:]
	for i, c := range features {
		if t.recipe.dummies != nil && t.recipe.dummies[i] != nil {
			continue
		}
		if err := g.checkNumbers(c); err != nil {
			return nil, err
		}
	}
	if t.recipe.coding.y == nil && g.columns[label].words > 0 {
		return nil, g.strayWord(label, "")
	}
	d, err := g.examples(label, features, t.recipe.coding)
	if err != nil {
		return nil, err
	}
	if err := g.expand(d, features, t.recipe.dummies); err != nil {
		return nil, err
	}
	d = withoutColumns(d, t.recipe.ones)
	d.Features, d.Label = t.Features, t.Label
	return &Table{Data: d, Notes: g.notes, recipe: t.recipe}, nil
}

// match returns g's columns for the label and the features, in that order.
func (r recipe) match(g *grid) ([]int, error) {
	wanted := append([]int{r.label}, r.features...)
	if slices.Equal(g.allNames(), r.columns) {
		return wanted, nil
	}
	theirs, ours := g.content(), r.content
	mismatch := func(detail string) error {
		return g.errorf("%s: it has the columns %s, and the training data has %s", detail, list(g.allNames()), list(r.columns))
	}
	used := make([]int, len(wanted))
	for i, c := range wanted {
		place := slices.Index(ours, c)
		if !r.named || !g.named {
			if len(theirs) != len(ours) || place < 0 {
				return nil, mismatch("the test file has other columns")
			}
			used[i] = theirs[place]
			continue
		}
		found := g.called(r.columns[c])
		if len(found) != 1 {
			return nil, mismatch("the test file needs one column " + quote(r.columns[c]))
		}
		used[i] = found[0]
	}
	for _, c := range theirs {
		name := fold(g.columns[c].name)
		known := slices.Contains(used, c) || slices.ContainsFunc(r.columns, func(trained string) bool { return fold(trained) == name })
		if !known && r.named && g.named && !g.namesFeatures(r.options) && g.numbers(c) > 0 && !g.isText(c) && !g.isID(c) {
			return nil, mismatch("the test file has the extra column " + quote(g.columns[c].name) + " (--features would leave it out)")
		}
	}
	return used, nil
}
