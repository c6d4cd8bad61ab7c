package datafile

import (
	"slices"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
)

// mostTextValues is how many values a text column may have for [AllFeatures] to take it.
const mostTextValues = 20

// namesFeatures reports whether the options list columns. One that is called "all" can be listed.
func (g *grid) namesFeatures(o Options) bool {
	return len(o.Features) > 1 || len(o.Features) == 1 && (fold(o.Features[0]) != AllFeatures || g.called(AllFeatures) != nil)
}

// chooseFeatures returns the feature columns, and notes those it leaves out.
func (g *grid) chooseFeatures(o Options, label int) (features []int, err error) {
	if g.namesFeatures(o) {
		features, err = g.namedFeatures(o.Features, label)
	} else {
		features, err = g.usualFeatures(o, label)
	}
	if len(features) > learn.MaxFeatures {
		return nil, g.tooManyFeatures()
	}
	return features, err
}

func (o origin) tooManyFeatures() error {
	return o.errorf("more than %s features, which is the limit; choose some with --features", prose.Thousands(learn.MaxFeatures))
}

func (g *grid) namedFeatures(wanted []string, label int) ([]int, error) {
	var features []int
	for _, name := range wanted {
		c, err := g.find(name, "--features")
		switch {
		case err != nil:
			return nil, err
		case c == label:
			return nil, g.errorAt(0, g.number(c), "%s is the label, so it cannot be in --features; choose another label with --label", quote(g.columns[c].name))
		case slices.Contains(features, c):
			return nil, refuse("features", "names the column %s twice", quote(g.columns[c].name))
		case !g.holdsText(c):
			if err := g.checkNumbers(c); err != nil {
				return nil, err
			}
		}
		features = append(features, c)
	}
	return features, nil
}

// checkNumbers refuses a column that must be numbers and is not.
func (g *grid) checkNumbers(c int) error {
	if g.isEmpty(c) {
		return g.errorAt(0, g.number(c), "%s has no values, so it cannot be a feature", quote(g.columns[c].name))
	}
	if g.columns[c].words > 0 {
		return g.strayWord(c, "")
	}
	return nil
}

// holdsText reports whether column c is words or codes, and not numbers in
// disguise or with a few slips among them.
func (g *grid) holdsText(c int) bool {
	column := g.columns[c]
	if column.words == 0 || column.declared != undeclared {
		return column.words > 0 && column.declared == textType
	}
	if 10*column.words < g.rows && !g.isText(c) {
		return false
	}
	// Codes such as A/5 and PC 17 may be mostly digits.
	const fewestCodes, mostLookedAt = 3, 1000
	var seen cellSet
	plain, dressed := 0, 0
	for row := column.firstWord; row < g.rows && len(seen.bits) < mostLookedAt; row++ {
		cell := g.at(row, c)
		if isValue(cell) || isGap(cell) {
			continue
		}
		if _, isNew := seen.add(cell); !isNew {
			continue
		}
		if word := g.text(cell); isDressedNumber(word) || isSheetError(word) && !g.isText(c) {
			dressed++
		} else if !isSheetError(word) {
			plain++
		}
		if plain >= fewestCodes && plain > dressed {
			return true
		}
	}
	return g.isText(c) && plain > 0 && plain >= dressed
}

func (g *grid) usualFeatures(o Options, label int) ([]int, error) {
	all := len(o.Features) > 0
	var features, ids, texts, varied, empties []int
	for c, column := range g.columns {
		switch {
		case c == label || g.isMargin(c) && g.isEmpty(c):
		case c == 0 && g.rowNames:
			g.notef("left out the first column, which holds row names, as the header has no field for it; --no-header keeps it")
		case g.isID(c):
			ids = append(ids, c)
		case g.isEmpty(c) || g.isMargin(c):
			empties = append(empties, c)
		case column.words == 0:
			features = append(features, c)
		case !g.holdsText(c):
			return nil, g.strayWord(c, ", or leave the column out with --features")
		case !all:
			texts = append(texts, c)
		default:
			if levels, listed := g.levels(c, nil, g.keying(c, o.Case)); listed && len(levels) <= mostTextValues {
				features = append(features, c)
			} else {
				varied = append(varied, c)
			}
		}
	}
	if features == nil {
		fix := "choose with --label and --features, or give --delimiter"
		if texts != nil {
			fix = "--features all makes features of text"
		}
		return nil, g.errorf("no numeric column is left for a feature beside the label %s; the columns are %s: %s", quote(g.columns[label].name), g.listColumns(), fix)
	}
	g.noteColumns(ids, "id column", "; --features can name it")
	g.noteColumns(texts, "text column", "; --features all makes 0/1 features of text")
	g.noteColumns(varied, "text column", ", with more than "+prose.Thousands(mostTextValues)+" values; --features can name it")
	g.noteColumns(empties, "empty column", "")
	return features, nil
}

func (g *grid) noteColumns(columns []int, kind, advice string) {
	if len(columns) > 0 {
		g.notef("left out %s: %s%s", prose.Count(len(columns), kind), list(g.names(columns)), advice)
	}
}
