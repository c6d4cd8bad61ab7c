package datafile

import (
	"slices"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
)

// WithOnes returns the table as [Options.KeepOnes] would have read it, for
// weights that include a column of ones. Without such a column that is t itself.
func (t *Table) WithOnes() *Table {
	if t.whole != nil {
		return t.whole
	}
	return t
}

// withoutOnes leaves out the features that are 1 in every row, which would
// share the bias's weight, unless there are no others.
func (t *Table) withoutOnes(from origin) *Table {
	var ones []int
	var names []string
	for c, name := range t.Features {
		at := c
		for at < len(t.X) && t.X[at] == 1 {
			at += len(t.Features)
		}
		if at >= len(t.X) {
			ones, names = append(ones, c), append(names, name)
		}
	}
	if len(ones) == 0 || len(ones) == len(t.Features) {
		return t
	}
	note := from.errorf("left out %s of ones, which the bias stands for: %s; --no-bias or --features keeps it", prose.Count(len(ones), "column"), list(names))
	trimmed := *t
	trimmed.Data, trimmed.Notes = withoutColumns(t.Data, ones), append(slices.Clip(t.Notes), note.Error())
	trimmed.recipe.ones, trimmed.whole = ones, t
	return &trimmed
}

// withoutColumns returns d without some features. It leaves d as it is.
func withoutColumns(d *learn.Data, columns []int) *learn.Data {
	if len(columns) == 0 {
		return d
	}
	rest := *d
	rest.Features = nil
	var kept []int
	for c, name := range d.Features {
		if !slices.Contains(columns, c) {
			kept, rest.Features = append(kept, c), append(rest.Features, name)
		}
	}
	rest.X = make([]float64, 0, d.Len()*len(kept))
	for row := range slices.Chunk(d.X, len(d.Features)) {
		for _, c := range kept {
			rest.X = append(rest.X, row[c])
		}
	}
	return &rest
}
