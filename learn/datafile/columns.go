package datafile

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// fold returns the form in which names are compared: without regard to letter
// case, spacing, full-width letters or the way an accent is stored.
func fold(s string) string {
	if s = tidy(s); !isASCII(s) {
		s = strings.ToUpper(s)
	}
	return strings.ToLower(s)
}

// tidy is fold, but keeps the letter case.
func tidy(s string) string {
	if !isASCII(s) {
		s = norm.NFC.String(width.Fold.String(s))
	}
	if strings.ContainsFunc(s, unicode.IsSpace) {
		s = strings.Join(strings.Fields(s), " ")
	}
	return s
}

// where returns the columns for which is holds.
func (g *grid) where(is func(c int) bool) []int {
	var found []int
	for c := range g.columns {
		if is(c) {
			found = append(found, c)
		}
	}
	return found
}

func (g *grid) names(columns []int) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = g.columns[c].name
	}
	return names
}

func (g *grid) listColumns() string {
	return list(g.names(g.where(func(c int) bool { return g.number(c) > 0 })))
}

// called returns the columns with exactly this name or, without any, with a like one.
func (g *grid) called(name string) []int {
	if found := g.where(func(c int) bool { return g.columns[c].name == name }); found != nil {
		return found
	}
	name = fold(name)
	return g.where(func(c int) bool { return fold(g.columns[c].name) == name })
}

// find returns the column that a name or number in the given flag means.
func (g *grid) find(name, flag string) (int, error) {
	found := g.called(name)
	if len(found) > 1 {
		return 0, g.errorf("columns %d and %d are both named %s; give %s the number of one", g.number(found[0]), g.number(found[1]), quote(name), flag)
	}
	if n, err := strconv.Atoi(strings.TrimSpace(name)); err == nil && n >= 1 && n <= g.number(g.width()-1) {
		c := n - g.number(0)
		if found == nil {
			return c, nil
		}
		if found[0] != c {
			g.notef("%s %s means the column of that name, which is column %d", flag, name, g.number(found[0]))
		}
	}
	if found == nil && strings.ContainsAny(name, "，、") {
		return 0, g.errorf("%s: there is no column %s; write a list with plain commas (,)", flag, quote(name))
	}
	if found == nil {
		return 0, g.errorf("%s: there is no column %s; the columns, numbered from 1, are %s", flag, quote(name), g.listColumns())
	}
	return found[0], nil
}

// isMargin reports whether column c is no part of the table: it has no name,
// and no values or only a few remarks.
func (g *grid) isMargin(c int) bool {
	return !g.named && g.isEmpty(c) || g.columns[c].unnamed && 2*g.columns[c].missing > g.rows
}

// isID reports whether column c only tells the rows apart.
func (g *grid) isID(c int) bool {
	column := g.columns[c]
	switch {
	case g.curated:
		return false
	case column.unnamed:
		return g.countsUp(c) || c == 0 && (g.rowNames || g.isIndex(c))
	case hasWordID(column.name) || strings.Contains(column.name, "编号") || strings.Contains(column.name, "序号"):
		return true
	}
	switch strings.TrimRight(fold(column.name), ".") {
	case "unnamed: 0", "rownames", "row.names", "...1":
		return g.isIndex(c)
	case "index", "idx", "no", "nr", "num", "number", "row", "obs", "#", "№":
		return g.countsUp(c)
	}
	return false
}

// hasWordID finds the word in "id", "user_id", "Sample ID" and "PassengerId", but not in "width" or "ACID".
func hasWordID(name string) bool {
	var words strings.Builder
	previous := ' '
	for _, r := range width.Fold.String(name) {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			words.WriteByte(' ')
		}
		if previous = r; !unicode.Is(unicode.Latin, r) {
			r = ' '
		}
		words.WriteRune(unicode.ToLower(r))
	}
	return slices.Contains(strings.Fields(words.String()), "id")
}

// steps returns how many rows of column c hold one more than the row before.
func (g *grid) steps(c int) int {
	n := 0
	for row := 1; row < g.rows; row++ {
		if g.at(row, c) == g.at(row-1, c)+1 {
			n++
		}
	}
	return n
}

func (g *grid) countsUp(c int) bool {
	return g.at(0, c) == math.Trunc(g.at(0, c)) && g.steps(c) == g.rows-1
}

// isIndex reports whether column c is the index of a data frame, which may
// have been filtered, shuffled or joined to another since it counted up.
func (g *grid) isIndex(c int) bool {
	for row := range g.rows {
		if v := g.at(row, c); v < 0 || v != math.Trunc(v) {
			return false
		}
	}
	return 2*g.steps(c) > g.rows || g.allDiffer(c)
}

func (g *grid) allDiffer(c int) bool {
	cells := make([]uint64, g.rows)
	for row := range cells {
		cells[row] = math.Float64bits(g.at(row, c))
	}
	slices.Sort(cells)
	return len(slices.Compact(cells)) == g.rows
}
