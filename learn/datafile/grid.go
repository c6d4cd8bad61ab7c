package datafile

import (
	"context"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/csvcell"
)

// A grid is the cells of a file, whatever its format, before any column has a role.
//
// A cell is a float64: a finite number, or a NaN whose payload is an index
// into words. So a table of numbers takes no more room than the examples made
// from it, which are moved into place without a copy.
type grid struct {
	origin
	purpose purpose
	columns []column
	cells   []float64
	rows    int
	// words holds the text of the cells that are not numbers. The first stands for a missing value.
	words []string
	index map[string]float64
	notation
	// runs places the rows in the file: each starts a run of consecutive lines.
	runs []run
	// named is set if the file names its columns.
	named bool
	// rowNames is set if the first column has no field in the header, and so no number.
	rowNames bool
	// curated is set if the label is known to be last and the rest to be features.
	curated bool
	// indexes is set for libsvm.
	indexes *indexRange
	notes   []string
}

type column struct {
	name string
	// unnamed is set for a column under an empty header cell.
	unnamed        bool
	words, missing int
	// distinct counts the words that first came up in this column.
	distinct int
	// firstWord is the row of the first word.
	firstWord int
	// discrete saves a second pass over a column that was found not to be continuous.
	discrete bool
	// continuous is set for a label that is known to be a regression's, whatever its values.
	continuous bool
	declared   columnType
}

// A columnType is what a format says that a column holds.
type columnType int

const (
	undeclared columnType = iota
	numberType
	textType
)

type run struct{ row, line int }

const (
	missingBits = 0x7ff8 << 48
	// rowsPerCheck is how many rows are read between looks at the context.
	rowsPerCheck = 4096
)

func isValue(cell float64) bool { return !math.IsNaN(cell) }
func isGap(cell float64) bool   { return math.Float64bits(cell) == missingBits }

func newGrid(from origin, width int, p purpose) *grid {
	g := &grid{origin: from, purpose: p, columns: make([]column, width), words: []string{""}, index: map[string]float64{}, notation: notation{mark: '.'}}
	for c := range g.columns {
		g.columns[c].name = plainName(c)
	}
	return g
}

// plainName names column c, counted from 0, of a file without a header.
func plainName(c int) string { return "x" + strconv.Itoa(c+1) }

// name gives the columns the names in a header.
func (g *grid) name(header []string) {
	g.named = true
	for c := range g.columns {
		if c < len(header) && header[c] != "" {
			g.columns[c].name = strings.Clone(csvcell.Unguard(header[c]))
		} else {
			g.columns[c] = column{name: "column " + strconv.Itoa(g.number(c)), unnamed: true}
		}
	}
}

func (g *grid) width() int { return len(g.columns) }

func (g *grid) at(row, c int) float64 { return g.cells[row*len(g.columns)+c] }

// number returns the number by which users know column c.
func (g *grid) number(c int) int {
	if g.rowNames {
		return c
	}
	return c + 1
}

// numbers returns how many cells of column c are numbers.
func (g *grid) numbers(c int) int { return g.rows - g.columns[c].words - g.columns[c].missing }

func (g *grid) isEmpty(c int) bool { return g.columns[c].missing == g.rows }

// isText reports whether column c is mostly words.
func (g *grid) isText(c int) bool {
	return g.columns[c].declared != numberType && g.columns[c].words > g.numbers(c)
}

// text returns a cell as it is named in classes and messages.
func (g *grid) text(cell float64) string {
	if isValue(cell) {
		return csvcell.Number(cell)
	}
	return g.words[math.Float64bits(cell)-missingBits]
}

// cell returns what a field of column c holds.
func (g *grid) cell(c int, field string) float64 {
	if v, ok := plainNumber(field, g.mark); ok {
		return v
	}
	if cell, ok := g.index[field]; ok {
		return cell
	}
	if isMissing(field) {
		return math.Float64frombits(missingBits)
	}
	if v, ok := g.parse(field); ok {
		return v
	}
	return g.word(c, field)
}

// word returns the cell for a field of column c that is text, whatever it looks like.
func (g *grid) word(c int, field string) float64 {
	if cell, ok := g.index[field]; ok {
		return cell
	}
	cell := math.Float64frombits(missingBits + uint64(len(g.words)))
	g.words = append(g.words, csvcell.Unguard(field))
	// A column of names can be no label, and an index of them would outweigh the table.
	if g.columns[c].distinct++; g.columns[c].distinct <= mostSpellings {
		g.index[field] = cell
	}
	return cell
}

func (c *column) count(cell float64, row int) {
	switch {
	case isValue(cell):
	case isGap(cell):
		c.missing++
	default:
		if c.words++; c.words == 1 {
			c.firstWord = row
		}
	}
}

// add appends a row. Fields that it lacks at its end are missing values.
func (g *grid) add(fields []string, line int) {
	g.locate(line)
	for c := range g.columns {
		field := ""
		if c < len(fields) {
			field = fields[c]
		}
		var cell float64
		// In ARFF, which alone declares text, only ? is missing.
		if g.columns[c].declared == textType && field != "?" {
			cell = g.word(c, field)
		} else {
			cell = g.cell(c, field)
		}
		g.columns[c].count(cell, g.rows)
		g.cells = append(g.cells, cell)
	}
	g.rows++
}

// locate records that the next row is on this line.
func (g *grid) locate(line int) {
	if n := len(g.runs); n == 0 || g.runs[n-1].line+g.rows-g.runs[n-1].row != line {
		g.runs = append(g.runs, run{g.rows, line})
	}
}

func (g *grid) lineOf(row int) int {
	i := sort.Search(len(g.runs), func(i int) bool { return g.runs[i].row > row })
	if i == 0 {
		return row + 1
	}
	return g.runs[i-1].line + row - g.runs[i-1].row
}

// check stops a read that was cancelled or has grown past the limits.
func (g *grid) check(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return g.checkSize(g.purpose, int64(g.rows), int64(len(g.cells)-g.rows))
}

func (g *grid) notef(format string, args ...any) {
	g.notes = append(g.notes, g.errorf(format, args...).Error())
}

func (g *grid) cellError(row, c int, format string, args ...any) *Error {
	return g.errorAt(g.lineOf(row), g.number(c), format, args...)
}

// strayWord reports the first word in column c, which should hold numbers.
func (g *grid) strayWord(c int, otherwise string) error {
	return g.badCell(g.columns[c].firstWord, c, otherwise)
}

// checkFormulas refuses a column that holds a failed formula, which is no class and no number.
func (g *grid) checkFormulas(c int) error {
	if g.columns[c].words == 0 || g.columns[c].declared != undeclared || !slices.ContainsFunc(g.words, isSheetError) {
		return nil
	}
	for row := range g.rows {
		if cell := g.at(row, c); !isValue(cell) && isSheetError(g.text(cell)) {
			return g.badCell(row, c, "")
		}
	}
	return nil
}

// badCell says what is wrong with a word in a column that is used.
func (g *grid) badCell(row, c int, otherwise string) error {
	word := g.text(g.at(row, c))
	fault, fix := "is not a number", "correct it, or write NA for a missing value"
	switch {
	case word == uncalculated:
		return g.cellError(row, c, "%s has a formula with no stored value; open the workbook in a spreadsheet program and save it%s", quote(g.columns[c].name), otherwise)
	case isSheetError(word):
		fault, fix = "is a formula's error", "correct it, or clear the cell for a missing value"
	case isInfinite(word):
		fault = "is not a finite number"
	case isNumber(word):
		fault, fix = "has a mark that may stand for decimals or for thousands", "name the decimal mark with --decimal point or --decimal comma, and write all numbers alike"
	case isDressedNumber(word):
		fault, fix = "is not a plain number", "write it without units, brackets or currency signs"
	case row == 0 && !g.named && g.purpose != forWeights:
		fix += ", or give --header if this line names the columns"
	}
	return g.cellError(row, c, "%s in %s %s; %s%s", quote(word), quote(g.columns[c].name), fault, fix, otherwise)
}

// dropTotals leaves out a last row that sums up the others, as spreadsheets often have.
func (g *grid) dropTotals() {
	last := g.rows - 1
	if last < 2 || g.curated || g.columns[0].declared != undeclared {
		return
	}
	row := g.cells[last*g.width():]
	first := slices.IndexFunc(row, func(cell float64) bool { return !isGap(cell) })
	if first < 0 || isValue(row[first]) {
		return
	}
	word := strings.TrimRight(fold(g.text(row[first])), ":")
	if !slices.Contains([]string{"total", "totals", "grand total", "sum", "合计", "总计"}, word) {
		return
	}
	for i := range last {
		if math.Float64bits(g.at(i, first)) == math.Float64bits(row[first]) {
			return
		}
	}
	for c := range g.columns {
		if cell := g.at(last, c); isGap(cell) {
			g.columns[c].missing--
		} else if !isValue(cell) {
			g.columns[c].words--
		}
	}
	g.notef("left out %s, a row of totals", g.line(g.lineOf(last)))
	g.rows, g.cells = last, g.cells[:last*g.width()]
}
