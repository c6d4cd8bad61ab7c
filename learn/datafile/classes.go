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
	if g.columns[c].discrete {
		return false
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

// hasFewWords reports whether column c is text that could be classes.
func (g *grid) hasFewWords(c int) bool {
	if !g.holdsText(c) || g.isMargin(c) || g.isID(c) {
		return false
	}
	all, ok := g.levels(c, nil)
	values := g.rows - g.columns[c].missing
	return ok && len(all) >= 2 && len(all) < values && len(all) <= learn.MaxClasses && !tooManyValues(len(all), values)
}

// A level is one value of the label column, in all its spellings.
type level struct {
	key, name string
	// value is the number, or NaN for a word.
	value float64
	// rows counts the rows that have it, complete those that also have every
	// feature, and spelled those that spell it as name.
	rows, complete, spelled int
	spellings               []string
}

// classKey returns what the spellings of one class have in common.
func classKey(name string) string {
	if v, ok := parseNumber(name, '.'); ok {
		return csvcell.Number(v)
	}
	// Some well-known test files end each line with a full stop.
	key := fold(name)
	if rest, ok := strings.CutSuffix(key, "."); ok {
		if last, _ := utf8.DecodeLastRuneInString(rest); unicode.IsLetter(last) {
			return rest
		}
	}
	return key
}

// mostSpellings bounds the work on a label that has far too many values.
const mostSpellings = 100 * learn.MaxClasses

// levels returns the values of column c, unless there are too many to list.
func (g *grid) levels(c int, features []int) ([]level, bool) {
	type counts struct{ rows, complete int }
	var seen cellSet
	var cells []counts
	gappy := g.withGaps(features)
	for row := range g.rows {
		cell := g.at(row, c)
		if isGap(cell) {
			continue
		}
		i, isNew := seen.add(cell)
		if isNew {
			if cells = append(cells, counts{}); i == mostSpellings {
				return nil, false
			}
		}
		if cells[i].rows++; len(gappy) == 0 || !g.lacks(row, gappy) {
			cells[i].complete++
		}
	}
	var levels []level
	byKey := map[string]int{}
	for i, count := range cells {
		cell := math.Float64frombits(seen.bits[i])
		name := strings.Clone(g.text(cell))
		key := classKey(name)
		if _, ok := byKey[key]; !ok {
			byKey[key] = len(levels)
			levels = append(levels, level{key: key, value: cell})
		}
		l := &levels[byKey[key]]
		l.rows += count.rows
		l.complete += count.complete
		l.spellings = append(l.spellings, name)
		if count.rows > l.spelled {
			l.name, l.spelled = name, count.rows
		}
	}
	return levels, true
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

// sortLevels puts classes in their order: of two, the second is +1.
func sortLevels(levels []level) {
	if allNumbers(levels) {
		slices.SortFunc(levels, func(a, b level) int { return cmp.Compare(a.value, b.value) })
		return
	}
	slices.SortFunc(levels, func(a, b level) int { return strings.Compare(a.name, b.name) })
	if len(levels) == 2 && isNegativeOf(levels[1].key, levels[0].key) {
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
