package datafile

import (
	"context"
	"math"
	"strings"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
)

// A weightTable is the cells of a file of weights.
type weightTable struct {
	*grid
	// byName has the first column of each name.
	byName map[string]int
}

// noColumn stands among columns for a bias that the file leaves out.
const noColumn = -1

func readWeightTable(ctx context.Context, in *input) (weightTable, error) {
	var g *grid
	var err error
	switch in.text = withoutKnitrPrefix(in.text); {
	case strings.HasPrefix(in.text, ourHeader), strings.HasPrefix(in.text, "run,"+ourHeader):
		// Class names may hold anything, so there is no guessing here.
		g, err = in.grid(ctx, Options{Delimiter: ",", Header: HeaderPresent})
	case isPrintedArrays(in.text):
		g, err = readPrintedArrays(ctx, in)
	case isPrintedLog(in.text):
		g, err = readPrintedLog(ctx, in)
	default:
		if g, err = in.grid(ctx, Options{}); err == nil {
			g, err = spreadArrays(ctx, g)
		}
	}
	if err != nil {
		return weightTable{}, err
	}
	t := weightTable{g, map[string]int{}}
	for c, column := range g.columns {
		if _, taken := t.byName[column.name]; g.named && !taken {
			t.byName[column.name] = c
		}
	}
	return t, nil
}

// withoutKnitrPrefix removes the "##" that R Markdown puts before each line of output.
func withoutKnitrPrefix(text string) string {
	for line := range contentLines(text, 0) {
		if !strings.HasPrefix(line.text, "##") {
			return text
		}
	}
	return strings.ReplaceAll(text, "##", "")
}

// lookUp returns the columns with these names, or nil unless all are there.
func (t weightTable) lookUp(prefix string, names []string) []int {
	columns := make([]int, len(names))
	for i, name := range names {
		var ok bool
		if columns[i], ok = t.byName[prefix+name]; !ok {
			return nil
		}
	}
	return columns
}

// gather returns the cells of the columns, row after row. All must be numbers.
func (t weightTable) gather(columns []int) ([]float64, error) {
	if len(columns) == 0 {
		return nil, nil
	}
	if int64(t.rows)*int64(len(columns)) > learn.MaxWeights {
		return nil, t.errorf("more than %s weights, which is the limit; keep fewer steps", prose.Thousands(learn.MaxWeights))
	}
	values := make([]float64, 0, t.rows*len(columns))
	for row := range t.rows {
		for _, c := range columns {
			if c == noColumn {
				values = append(values, 0)
				continue
			}
			cell := t.at(row, c)
			if isGap(cell) {
				return nil, t.cellError(row, c, "a weight is missing; if the run diverged, keep only the rows above this one")
			} else if !isValue(cell) {
				return nil, t.cellError(row, c, "the weight %s is not a finite number; correct it, or remove the row", quote(t.text(cell)))
			}
			values = append(values, cell)
		}
	}
	return values, nil
}

// measure returns a column with NaN for what is not a number, or nil if there is no such
// column or it is empty.
func (t weightTable) measure(name string) []float64 {
	c, ok := t.byName[name]
	if !ok || t.isEmpty(c) {
		return nil
	}
	values := make([]float64, t.rows)
	for row := range values {
		if values[row] = t.at(row, c); !isValue(values[row]) {
			values[row] = math.NaN()
		}
	}
	return values
}
