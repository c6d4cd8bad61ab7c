package datafile

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/plaanim/plaanim/internal/csvcell"
	"github.com/plaanim/plaanim/learn"
)

// fewValues is how many values a column may have and surely be classes.
const fewValues = 12

// cellSet numbers distinct cells in the order of their first appearance.
type cellSet struct {
	bits  []uint64
	index map[uint64]int
	// recent spares the map the few values that a label usually has.
	recent [256]struct {
		bits uint64
		next int // the cell's number plus one, or 0 for an empty slot
	}
}

// add returns the cell's number, and whether it is new.
func (s *cellSet) add(cell float64) (int, bool) {
	bits := math.Float64bits(cell)
	if negativeZero := uint64(1 << 63); bits == negativeZero {
		bits = 0
	}
	const goldenRatio = 0x9e3779b97f4a7c15
	slot := &s.recent[bits*goldenRatio>>56]
	if slot.bits == bits && slot.next > 0 {
		return slot.next - 1, false
	}
	i, known := s.index[bits]
	if !known {
		if s.index == nil {
			s.index = map[uint64]int{}
		}
		i = len(s.bits)
		s.index[bits], s.bits = i, append(s.bits, bits)
	}
	slot.bits, slot.next = bits, i+1
	return i, !known
}

func tooManyValues(values, rows int) bool { return values > fewValues && rows < 5*values }

// isContinuous reports whether the numbers in column c measure something rather than name classes.
func (g *grid) isContinuous(c int) bool {
	if column := g.columns[c]; column.discrete || column.continuous {
		return column.continuous
	}
	var seen cellSet
	fraction := false
	for i := c; i < len(g.cells); i += g.width() {
		if cell := g.cells[i]; isValue(cell) {
			if _, isNew := seen.add(cell); isNew {
				fraction = fraction || cell != math.Trunc(cell)
				if fraction && len(seen.bits) > 2 || tooManyValues(len(seen.bits), g.numbers(c)) {
					return true
				}
			}
		}
	}
	g.columns[c].discrete = true
	return false
}

// A level is one value of a label or a text feature, in all its spellings.
type level struct {
	key, name string
	// value is the number, or NaN for a word.
	value float64
	// rows counts the rows that have it, complete those that also have every
	// feature, and spelled those that spell it as name.
	rows, complete, spelled int
	spellings               []string
	// cases counts the rows of each spelling that keepCase would tell apart.
	cases map[string]int
}

// A keying says what the spellings of one level have in common.
type keying struct{ keepCase bool }

// keying lets the values that a format declares differ in letter case.
func (g *grid) keying(c int, choice Case) keying {
	return keying{choice == CaseKeep || choice == CaseAuto && g.columns[c].declared == textType}
}

func (k keying) key(name string) string {
	if v, ok := parseNumber(name, '.'); ok {
		return csvcell.Number(v)
	}
	normal := fold
	if k.keepCase {
		normal = tidy
	}
	// Some well-known test files end each line with a full stop.
	key := normal(name)
	if rest, ok := strings.CutSuffix(key, "."); ok {
		if last, _ := utf8.DecodeLastRuneInString(rest); unicode.IsLetter(last) {
			return rest
		}
	}
	return key
}

// classKey is the key without regard to letter case.
func classKey(name string) string { return keying{}.key(name) }

// mostSpellings bounds the work on a column that has far too many values.
const mostSpellings = 100 * learn.MaxClasses

// levels returns the values of column c, unless there are too many to list.
func (g *grid) levels(c int, features []int, k keying) ([]level, bool) {
	gappy := g.withGaps(features)
	return g.levelsOf(g.cells[c:], g.width(), k, func(row int) bool { return len(gappy) == 0 || !g.lacks(row, gappy) })
}

// levelsOf returns the values of every stride-th cell.
func (g *grid) levelsOf(cells []float64, stride int, k keying, isComplete func(row int) bool) ([]level, bool) {
	type counts struct{ rows, complete int }
	var seen cellSet
	var tallies []counts
	for row, at := 0, 0; at < len(cells); row, at = row+1, at+stride {
		if isGap(cells[at]) {
			continue
		}
		i, isNew := seen.add(cells[at])
		if isNew {
			if tallies = append(tallies, counts{}); i == mostSpellings {
				return nil, false
			}
		}
		if tallies[i].rows++; isComplete(row) {
			tallies[i].complete++
		}
	}
	var levels []level
	byKey := map[string]int{}
	for i, count := range tallies {
		name := strings.Clone(g.text(math.Float64frombits(seen.bits[i])))
		key := k.key(name)
		if _, ok := byKey[key]; !ok {
			value, isNumber := plainNumber(key, '.')
			if !isNumber {
				value = math.NaN()
			}
			byKey[key] = len(levels)
			levels = append(levels, level{key: key, value: value, cases: map[string]int{}})
		}
		l := &levels[byKey[key]]
		l.rows += count.rows
		l.complete += count.complete
		l.spellings = append(l.spellings, name)
		l.cases[keying{keepCase: true}.key(name)] += count.rows
		if count.rows > l.spelled {
			l.name, l.spelled = name, count.rows
		}
	}
	return levels, true
}

// mayBeSeveral reports whether l's spellings differ in letter case too often to be slips.
func (l level) mayBeSeveral() bool {
	usual := 0
	for _, rows := range l.cases {
		if stray := 10*rows <= l.rows || rows == 1 && l.spelled > 1; !stray {
			usual++
		}
	}
	return usual > 1
}

// checkSpellings refuses the levels of column c that only a guess about letter
// case would merge. It notes the other merges.
func (g *grid) checkSpellings(c int, levels []level, choice Case) error {
	for _, l := range levels {
		if choice == CaseAuto && len(l.cases) > 1 && (len(levels) == 1 || l.mayBeSeveral()) {
			return g.errorAt(0, g.number(c), "in %s, the values %s differ only in letter case; give --case keep if they are different, or --case ignore if they are one",
				quote(g.columns[c].name), list(l.spellings))
		}
		if len(l.spellings) > 1 {
			g.notef("read %s in %s as the one value %s", list(l.spellings), quote(g.columns[c].name), quote(l.name))
		}
	}
	return nil
}

// findLevel returns the index of the level that the user means by name, or -1.
func findLevel(levels []level, name string) int {
	exact := keying{keepCase: true}.key(name)
	if i := slices.IndexFunc(levels, func(l level) bool { return l.key == exact }); i >= 0 {
		return i
	}
	found, key := -1, classKey(name)
	for i, l := range levels {
		if classKey(l.key) == key {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

func levelNames(levels []level) []string {
	names := make([]string, len(levels))
	for i, l := range levels {
		names[i] = l.name
	}
	return names
}

func allNumbers(levels []level) bool {
	return !slices.ContainsFunc(levels, func(l level) bool { return !isValue(l.value) })
}

// sortLevels sorts by value if all are numbers, else by code point.
func sortLevels(levels []level) {
	if allNumbers(levels) {
		slices.SortFunc(levels, func(a, b level) int { return cmp.Compare(a.value, b.value) })
	} else {
		slices.SortFunc(levels, func(a, b level) int { return strings.Compare(a.name, b.name) })
	}
}

// sortClasses puts classes in their order: of two, the second is +1.
func sortClasses(levels []level) {
	if sortLevels(levels); len(levels) == 2 && isNegativeOf(classKey(levels[1].key), classKey(levels[0].key)) {
		levels[0], levels[1] = levels[1], levels[0]
	}
}

// isNegativeOf reports whether one folded name is plainly the negative of another.
func isNegativeOf(negative, positive string) bool {
	for _, prefix := range [...]string{"not ", "not-", "not_", "not", "non-", "non ", "non_", "non", "no ", "no-", "no_", "非", "不", "无", "未"} {
		if negative == prefix+positive {
			return true
		}
	}
	for _, pair := range [...][2]string{{"-", "+"}, {"−", "+"}, {"负", "正"}, {"負", "正"}, {"阴", "阳"}, {"陰", "陽"}} {
		if strings.Replace(negative, pair[0], pair[1], 1) == positive {
			return true
		}
	}
	// These sort rightly by themselves, unless only the positive has a capital.
	return slices.Contains([][2]string{{"no", "yes"}, {"false", "true"}, {"negative", "positive"}, {"neg", "pos"}}, [2]string{negative, positive})
}
