package datafile

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/plaanim/plaanim/learn"
)

// fold returns the form in which names are compared: without regard to letter
// case, spacing, full-width letters or the way an accent is stored.
func fold(s string) string {
	if !isASCII(s) {
		s = strings.ToUpper(norm.NFC.String(width.Fold.String(s)))
	}
	s = strings.ToLower(s)
	if strings.ContainsFunc(s, unicode.IsSpace) {
		s = strings.Join(strings.Fields(s), " ")
	}
	return s
}

func isLabelName(name string) bool {
	switch fold(name) {
	case "label", "class", "target", "species", "类别", "标签":
		return true
	}
	return false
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

// chooseLabel returns the label column.
func (g *grid) chooseLabel(o Options) (int, error) {
	if o.Label != "" {
		return g.find(o.Label, "--label")
	}
	c, err := g.usualLabel()
	needsClasses := o.Task == Classify || o.Positive != "" || o.Classes != nil
	if err != nil || !needsClasses {
		return c, err
	}
	continuous, fault := !g.isText(c) && g.isContinuous(c), "is continuous"
	if !continuous {
		if fault = "is the same in every row"; !g.isRemark(c) {
			return c, nil
		}
	}
	candidates := g.where(g.hasFewWords)
	if len(candidates) == 1 {
		g.notef("took %s for the label, as %s %s; --label chooses another", quote(g.columns[candidates[0]].name), quote(g.columns[c].name), fault)
		return candidates[0], nil
	}
	if len(candidates) > 1 && continuous {
		return 0, g.errorAt(0, g.number(c), "%s is continuous, so it has no classes; choose one of %s with --label, or fit it with linreg", quote(g.columns[c].name), list(g.names(candidates)))
	}
	return c, nil
}

// isRemark reports whether column c is one word throughout, under a name that does not make it the label.
func (g *grid) isRemark(c int) bool {
	if name := g.columns[c].name; !g.named || g.curated || g.columns[c].words < g.rows || isLabelName(name) || fold(name) == "y" {
		return false
	}
	for row := range g.rows {
		if math.Float64bits(g.at(row, c)) != math.Float64bits(g.at(0, c)) {
			return false
		}
	}
	return true
}

func (g *grid) usualLabel() (int, error) {
	last := g.width() - 1
	if g.curated {
		return last, nil
	}
	if named := g.where(func(c int) bool { return isLabelName(g.columns[c].name) }); len(named) > 1 {
		return 0, g.errorf("any of the columns %s could be the label; choose one with --label", list(g.names(named)))
	} else if len(named) == 1 {
		return named[0], nil
	}
	first := 0
	for first < last && (g.isMargin(first) || g.isID(first)) {
		first++
	}
	if fold(g.columns[first].name) == "y" {
		return first, nil
	}
	// An id that repeats, such as class_id, may well be the label.
	for last > 1 && (g.isMargin(last) || g.isID(last) && g.allDiffer(last)) {
		last--
	}
	return last, nil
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

// chooseFeatures returns the feature columns, and notes those it leaves out.
func (g *grid) chooseFeatures(wanted []string, label int) ([]int, error) {
	choose := g.usualFeatures
	if len(wanted) > 0 {
		choose = func(label int) ([]int, error) { return g.namedFeatures(wanted, label) }
	}
	features, err := choose(label)
	if len(features) > learn.MaxFeatures {
		return nil, g.tooManyFeatures()
	}
	return features, err
}

func (o origin) tooManyFeatures() error {
	return o.errorf("more than %s features, which is the limit; choose some with --features", grouped(learn.MaxFeatures))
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
		}
		if err := g.checkFeature(c); err != nil {
			return nil, err
		}
		features = append(features, c)
	}
	return features, nil
}

// checkFeature refuses a column that must be a feature and is not numbers.
func (g *grid) checkFeature(c int) error {
	column := g.columns[c]
	switch {
	case g.isEmpty(c):
		return g.errorAt(0, g.number(c), "%s has no values, so it cannot be a feature", quote(column.name))
	case column.words == 0:
		return nil
	case g.holdsText(c):
		return g.cellError(column.firstWord, c, "%s holds text such as %s, and a feature must be numbers", quote(column.name), quote(g.text(g.at(column.firstWord, c))))
	}
	return g.strayWord(c, "")
}

// holdsText reports whether column c is words, and not numbers in disguise.
func (g *grid) holdsText(c int) bool {
	return g.isText(c) && !isDressedNumber(g.text(g.at(g.columns[c].firstWord, c)))
}

func (g *grid) usualFeatures(label int) ([]int, error) {
	var features, ids, texts, empties []int
	for c, column := range g.columns {
		switch {
		case c == label || g.isMargin(c) && g.isEmpty(c):
		case c == 0 && g.rowNames:
			g.notef("left out the first column, which holds row names, as the header has no field for it; --no-header keeps it")
		case g.isID(c):
			ids = append(ids, c)
		case g.isEmpty(c) || g.isMargin(c):
			empties = append(empties, c)
		case g.holdsText(c):
			texts = append(texts, c)
		case column.words > 0:
			return nil, g.strayWord(c, ", or leave the column out with --features")
		default:
			features = append(features, c)
		}
	}
	if features == nil {
		return nil, g.errorf("no numeric column is left for a feature beside the label %s; the columns are %s: choose with --label and --features, or give --delimiter",
			quote(g.columns[label].name), g.listColumns())
	}
	g.noteColumns(ids, "id column", "; --features can name it")
	g.noteColumns(texts, "text column", "")
	g.noteColumns(empties, "empty column", "")
	return features, nil
}

func (g *grid) noteColumns(columns []int, kind, advice string) {
	if len(columns) > 0 {
		g.notef("left out %s: %s%s", counted(len(columns), kind), list(g.names(columns)), advice)
	}
}
