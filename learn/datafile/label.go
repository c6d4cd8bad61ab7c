package datafile

import (
	"math"
	"slices"

	"github.com/plaanim/plaanim/learn"
)

func isLabelName(name string) bool {
	switch fold(name) {
	case "label", "class", "target", "species", "类别", "标签":
		return true
	}
	return false
}

// chooseLabel returns the label column, and whether only its place or its values spoke for it.
func (g *grid) chooseLabel(o Options) (label int, guessed bool, err error) {
	first, last := 0, g.width()-1
	if o.Label != "" {
		label, err = g.find(o.Label, "--label")
		return label, false, err
	}
	if g.curated {
		return last, false, nil
	}
	for first < last && (g.isMargin(first) || g.isID(first)) {
		first++
	}
	// An id that repeats, such as class_id, may well be the label.
	for last > 1 && (g.isMargin(last) || g.isID(last) && g.allDiffer(last)) {
		last--
	}
	switch named := g.where(func(c int) bool { return isLabelName(g.columns[c].name) }); {
	case len(named) > 1:
		return 0, false, g.errorf("any of the columns %s could be the label; choose one with --label", list(g.names(named)))
	case len(named) == 1:
		return named[0], false, nil
	case fold(g.columns[first].name) == "y":
		return first, false, nil
	case fold(g.columns[last].name) == "y" && !g.measures(last):
		return last, false, nil
	}
	label, err = g.guessLabel(first, last, o)
	return label, fold(g.columns[label].name) != "y", err
}

// guessLabel takes the last column, unless it cannot hold the classes that are
// needed or the first is as likely to.
func (g *grid) guessLabel(first, last int, o Options) (int, error) {
	needsClasses := o.Task == Classify || o.Positive != "" || o.Classes != nil
	if remark := last; last > first+1 && g.isRemark(last) {
		last--
		g.notef("passed over %s for the label, as it is the same in every row; --label chooses the column", quote(g.columns[remark].name))
	}
	name, continuous := quote(g.columns[last].name), g.measures(last)
	if o.Task == PreferClasses && continuous && g.isBinary(first) {
		needsClasses = needsClasses || slices.Equal(g.where(g.hasFewWords), []int{first})
	}
	if !needsClasses && (continuous || o.Task == Regress) {
		return last, nil
	}
	if !continuous {
		if first < last && g.rivals(first, last, o) {
			return 0, g.errorf("the label could be the first column, %s, or the last, %s; choose one with --label", quote(g.columns[first].name), name)
		}
		return last, nil
	}
	candidates := g.where(func(c int) bool { return g.hasFewWords(c) || c == first && g.isBinary(c) })
	switch {
	case len(candidates) == 1 && g.isText(candidates[0]):
		g.notef("took %s for the label, as %s is continuous; --label chooses another", quote(g.columns[candidates[0]].name), name)
		return candidates[0], nil
	case len(candidates) > 0:
		return 0, g.errorAt(0, g.number(last), "%s is continuous, so it has no classes; choose among %s with --label, or fit it with linreg", name, list(g.names(candidates)))
	}
	return last, nil
}

// rivals reports whether the first column looks more like classes than the last, which could hold them.
func (g *grid) rivals(first, last int, o Options) bool {
	if g.columns[last].declared == textType || !g.isBinary(first) && (g.isText(last) || !g.hasFewWords(first)) {
		return false
	}
	if theirs, listed := g.levels(last, nil, keying{}); listed && len(theirs) <= 2 {
		return false
	}
	// A class that the user names and the first column lacks settles it.
	levels, _ := g.levels(first, nil, keying{})
	return !slices.ContainsFunc(slices.Concat(o.Classes, positiveNames(o.Positive, levels)), func(name string) bool { return findLevel(levels, name) < 0 })
}

// measures reports whether column c is numbers, and continuous.
func (g *grid) measures(c int) bool { return !g.isText(c) && g.isContinuous(c) }

// isBinary reports whether column c repeats two words, or two numbers such as 0 and 1.
func (g *grid) isBinary(c int) bool {
	for row := range g.rows {
		if v := g.at(row, c); isValue(v) && v != -1 && v != 0 && v != 1 && v != 2 {
			return false
		}
	}
	levels, _ := g.levels(c, nil, keying{})
	return len(levels) == 2 && g.rows > 3
}

// hasFewWords reports whether column c is text that could be classes.
func (g *grid) hasFewWords(c int) bool {
	if !g.isText(c) || !g.holdsText(c) || g.isMargin(c) || g.isID(c) {
		return false
	}
	all, ok := g.levels(c, nil, keying{keepCase: true})
	values := g.rows - g.columns[c].missing
	return ok && len(all) >= 2 && len(all) < values && len(all) <= learn.MaxClasses && !tooManyValues(len(all), values)
}

// isRemark reports whether column c is one word throughout, under a header.
func (g *grid) isRemark(c int) bool {
	if !g.named || g.columns[c].words < g.rows {
		return false
	}
	for row := range g.rows {
		if math.Float64bits(g.at(row, c)) != math.Float64bits(g.at(0, c)) {
			return false
		}
	}
	return true
}
