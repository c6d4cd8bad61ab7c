package datafile

import (
	"slices"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
)

// A dummy codes a text feature as a 0/1 column for each of its values but the first.
type dummy struct {
	levels []level
	keying
}

// findDummies returns a dummy for each text feature of d and nil for the
// others, or nil if none is text. Only the rows that are used give values, so
// that no column is all zeros.
func (g *grid) findDummies(d *learn.Data, features []int, choice Case) ([]*dummy, error) {
	var dummies []*dummy
	for i, c := range features {
		if g.columns[c].words == 0 {
			continue
		}
		k := g.keying(c, choice)
		levels, listed := g.levelsOf(d.X[i:], len(features), k, func(int) bool { return true })
		if !listed || len(levels) > learn.MaxFeatures {
			return nil, g.errorAt(0, g.number(c), "%s is text with more than %s values, and each would be a feature; leave it out of --features", quote(g.columns[c].name), prose.Thousands(learn.MaxFeatures))
		}
		sortLevels(levels)
		if err := g.checkSpellings(c, levels, choice); err != nil {
			return nil, err
		}
		if len(levels) == 1 {
			g.notef("left out %s, which is %s in every row", quote(g.columns[c].name), quote(levels[0].name))
		}
		if dummies == nil {
			dummies = make([]*dummy, len(features))
		}
		dummies[i] = &dummy{levels, k}
	}
	return dummies, nil
}

// expand replaces each text feature of d, which still holds the grid's words, with its 0/1 columns.
func (g *grid) expand(d *learn.Data, features []int, dummies []*dummy) error {
	if dummies == nil {
		return nil
	}
	var names []string
	starts := make([]int, len(features))
	for i, name := range d.Features {
		if starts[i] = len(names); dummies[i] == nil {
			names = append(names, name)
			continue
		}
		for _, l := range dummies[i].levels[1:] {
			names = append(names, name+"="+l.name)
		}
	}
	if len(names) == 0 {
		return g.errorf("no feature is left, as each has one value in every row; choose others with --features")
	} else if len(names) > learn.MaxFeatures {
		return g.tooManyFeatures()
	}
	if err := g.checkSize(g.purpose, int64(d.Len()), int64(d.Len())*int64(len(names))); err != nil {
		return err
	}
	x := make([]float64, d.Len()*len(names))
	for i, code := range dummies {
		var seen cellSet
		var places []int
		for row := range d.Len() {
			cell, at := d.X[row*len(features)+i], row*len(names)+starts[i]
			if code == nil {
				x[at] = cell
				continue
			}
			n, isNew := seen.add(cell)
			if isNew {
				key := code.key(g.text(cell))
				places = append(places, slices.IndexFunc(code.levels, func(l level) bool { return l.key == key }))
			}
			if places[n] < 0 {
				return g.cellError(d.Number(row)-1, features[i], "%s is not among the values of %s in the training data, which are %s; correct it, or remove the row",
					quote(g.text(cell)), quote(d.Features[i]), list(levelNames(code.levels)))
			} else if places[n] > 0 {
				x[at+places[n]-1] = 1
			}
		}
	}
	d.Features, d.X = names, x
	return nil
}
