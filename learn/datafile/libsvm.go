package datafile

import (
	"context"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
)

// isLibsvm reports whether the first lines are a label and then index:value pairs.
func isLibsvm(text string) bool {
	lines, balance := 0, 0
	for line := range contentLines(text, '#') {
		_, pairs := splitLibsvm(line.text)
		for pair := range strings.FieldsSeq(pairs) {
			index, value, _ := strings.Cut(pair, ":")
			if (allDigits(index) || index == "qid") && isNumber(value) {
				balance++
			} else {
				balance--
			}
		}
		if lines++; lines == sampleRecords || balance < -sampleRecords {
			break
		}
	}
	return balance > 0
}

func splitLibsvm(line string) (label, pairs string) {
	line, _, _ = strings.Cut(line, "#")
	if i := strings.IndexAny(line, " \t"); i >= 0 {
		return line[:i], line[i:]
	}
	return line, ""
}

// indexRange is the indexes of a libsvm file's first and last features.
type indexRange struct{ lowest, highest int }

// testIndexes returns the indexes that are the training data's features, for a
// test file that has these.
func (in *input) testIndexes(own indexRange) (indexRange, error) {
	trained := in.trained.indexes
	switch {
	case trained == nil:
		features := len(in.trained.columns) - 1
		if own.highest-own.lowest >= features {
			return own, in.errorf("the test file has indexes from %d to %d, and the training data only %s", own.lowest, own.highest, prose.Count(features, "feature"))
		}
		return indexRange{own.lowest, own.lowest + features - 1}, nil
	case own.lowest < trained.lowest && own.highest < trained.highest:
		return own, in.errorf("the indexes run from 0 to %d, and those of the training data from 1 to %d; number both files alike", own.highest, trained.highest)
	}
	return *trained, nil
}

// readLibsvm gives the features the numbers of their indexes, and puts the label last.
func readLibsvm(ctx context.Context, in *input, _ Options) (*grid, error) {
	// The first pass only measures, so that nothing is allocated for a wild index.
	rows, lowest, highest := 0, 1, 0
	for line := range contentLines(in.text, '#') {
		if rows++; rows%rowsPerCheck == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		err := in.eachPair(line, func(index, _ int, _ string) error {
			lowest, highest = min(lowest, index), max(highest, index)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	own := indexRange{lowest, highest}
	used := own
	if in.trained != nil {
		var err error
		if used, err = in.testIndexes(own); err != nil {
			return nil, err
		}
	}
	features := used.highest - used.lowest + 1
	if err := in.checkSize(in.purpose, int64(rows), int64(rows)*int64(features)); err != nil {
		return nil, err
	}
	g := newGrid(in.origin, features+1, in.purpose)
	g.curated, g.indexes = true, &used
	if own.lowest < used.lowest || own.highest > used.highest {
		g.notef("left out the indexes outside %d to %d, which are 0 in all of the training data", used.lowest, used.highest)
	}
	if used.lowest == 0 && in.trained == nil {
		g.notef("the indexes start at 0, so index 0 is the feature x1")
	}
	g.cells = make([]float64, rows*g.width())
	givenIn := make([]int, features)
	for line := range contentLines(in.text, '#') {
		if g.rows%rowsPerCheck == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		g.locate(line.number)
		set := func(c int, field string) {
			cell := g.cell(c, field)
			g.columns[c].count(cell, g.rows)
			g.cells[g.rows*g.width()+c] = cell
		}
		err := in.eachPair(line, func(index, field int, value string) error {
			c := index - used.lowest
			if c < 0 || c >= features {
				return nil
			}
			if givenIn[c] == line.number {
				return in.errorAt(line.number, field, "the index %d is given twice; remove one", index)
			}
			if set(c, value); g.columns[c].words > 0 {
				return in.errorAt(line.number, field, "%s is not a finite number; correct it, or write NA for a missing value", quote(value))
			}
			givenIn[c] = line.number
			return nil
		})
		if err != nil {
			return nil, err
		}
		label, _ := splitLibsvm(line.text)
		set(features, label)
		g.rows++
	}
	return g, nil
}

// eachPair calls visit with each index of a line, its place among the fields and its value.
func (in *input) eachPair(line textLine, visit func(index, field int, value string) error) error {
	label, pairs := splitLibsvm(line.text)
	if strings.ContainsAny(label, ":,") {
		return in.errorAt(line.number, 1, "a libsvm row starts with one label, not with %s", quote(label))
	}
	field := 1
	for pair := range strings.FieldsSeq(pairs) {
		field++
		name, value, ok := strings.Cut(pair, ":")
		if name == "qid" {
			continue
		}
		if !ok || !allDigits(name) {
			return in.errorAt(line.number, field, "%s is not a libsvm pair such as 3:0.5; correct it, or give --delimiter if the file is not libsvm", quote(pair))
		}
		index, err := strconv.Atoi(name)
		if err != nil || index > learn.MaxFeatures {
			return in.errorAt(line.number, field, "the index in %s is over the limit of %s features", quote(pair), prose.Thousands(learn.MaxFeatures))
		}
		if err := visit(index, field, value); err != nil {
			return err
		}
	}
	return nil
}
