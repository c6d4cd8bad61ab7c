package datafile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/prose"
)

// A layout says where in a sample the header and the data are.
type layout struct {
	*sample
	origin
	purpose purpose
	// numeric marks the columns that hold mostly numbers.
	numeric []bool
	// first is the index in records of the first row of data.
	first  int
	header *record
	// rowNames is set where the header has no field for the first column.
	rowNames bool
	// counting is set for a header 0, 1, 2…, which names nothing.
	counting bool
}

func findLayout(in *input, m *sample, h Header) (*layout, error) {
	l := &layout{sample: m, origin: in.origin, purpose: in.purpose, numeric: make([]bool, m.width)}
	for c := range l.numeric {
		balance, numbers := 0, 0
		for i := range m.rows {
			if field := m.rows[i].field(c); m.fits(&m.rows[i]) && isNumber(field) {
				balance++
				numbers++
			} else if m.fits(&m.rows[i]) && !isMissing(field) {
				balance--
			}
		}
		l.numeric[c] = numbers > 0 && balance >= 0
	}
	l.first = max(0, slices.IndexFunc(m.records, l.isData))
	if m.wordy {
		l.findHeaderOfWords(h)
		return l, nil
	}
	if h == HeaderAbsent {
		for l.first > 0 && l.couldBeHeader(&l.records[l.first-1]) {
			l.first--
		}
	} else if err := l.findHeader(h); err != nil {
		return nil, err
	}
	// A short or long row of numbers is ragged data, not a title.
	for l.header == nil && l.first > 0 && l.isRagged(&l.records[l.first-1]) {
		l.first--
	}
	return l, nil
}

// findHeaderOfWords takes the first row of a table without numbers for its
// header, unless the rows below repeat one of its words.
func (l *layout) findHeaderOfWords(h Header) {
	top := &l.records[l.first]
	if l.first++; h == HeaderPresent || h == HeaderAuto && !l.sharesWord(top) {
		l.header = top
	} else if l.first--; h == HeaderAuto {
		l.header = l.commentedHeader(top)
	}
}

// kinds counts the numbers and the words that r has in the numeric columns.
func (l *layout) kinds(r *record) (numbers, words int) {
	for c, numeric := range l.numeric {
		if field := r.field(c); numeric && isNumber(field) {
			numbers++
		} else if numeric && !isMissing(field) {
			words++
		}
	}
	return numbers, words
}

func (l *layout) isData(r record) bool {
	numbers, words := l.kinds(&r)
	if numbers == 0 && words == 0 {
		// A row that lacks all its numbers still counts; a padded title does not.
		return l.fits(&r) && r.filled() == l.width && (r.field(0) != "" || l.numeric[0])
	}
	return l.fits(&r) && numbers > words
}

func (l *layout) isRagged(r *record) bool {
	numbers, words := l.kinds(r)
	return numbers > words || numbers > 0 && isNumber(r.fields[0]) && (l.delimiter != blanks || isFraction(r.fields[0]))
}

// couldBeHeader tells a header from a title, which fills a cell or two.
func (l *layout) couldBeHeader(r *record) bool {
	names := len(r.fields) - r.count(func(field string) bool { return field == "" })
	return l.fits(r) && (names > 1 || names == l.width || r.fields[0] == "")
}

func (l *layout) findHeader(h Header) error {
	top := &l.records[l.first]
	var above *record
	if l.first > 0 {
		above = &l.records[l.first-1]
	}
	if above != nil && l.couldBeHeader(above) {
		return l.takeHeaderAbove(h)
	}
	if above != nil && !l.isRagged(above) && l.namesAllButFirst(above) {
		l.header, l.rowNames = above, true
		return nil
	}
	if above != nil && l.isRagged(above) && h == HeaderAuto {
		return nil
	}
	isHeader, sure := l.judge(top, l.records[l.first+1:])
	further := l.headerFurtherUp()
	switch {
	case further >= 0 && !isHeader:
		l.header = &l.records[further]
		for l.first > further+1 && l.lacksOnlyNumbers(&l.records[l.first-1]) {
			l.first--
		}
	case above != nil && l.isMiscountedHeader(above, h) && (!isHeader || !sure):
		return l.errorAt(above.line, 0, "this looks like a header of %s, but the rows have %s; correct it, or give --delimiter, or --no-header to skip it",
			prose.Count(above.filled(), "name"), prose.Count(l.width, "field"))
	case isHeader && l.purpose == forWeights && l.width == 2 && top.fields[0] == "0":
		return l.errorAt(top.line, 0, "0,1 may be a header or the starting weights; remove the line, or write 0.0,1.0")
	case isHeader && sure || h == HeaderPresent && l.commentedHeader(top) == nil:
		l.header, l.counting = top, isCounting(top)
		l.first++
	case !sure && l.purpose != forWeights && h == HeaderAuto:
		return l.askHeader(top)
	default:
		l.header = l.commentedHeader(top)
	}
	return nil
}

// headerFurtherUp finds a row that names every numeric column but is parted
// from the data, as by a ruled line. It returns -1 if there is none.
func (l *layout) headerFurtherUp() int {
	for i := l.first - 1; i >= 0; i-- {
		r := &l.records[i]
		named := l.couldBeHeader(r) && r.filled() == l.width
		for c, numeric := range l.numeric {
			named = named && (!numeric || isWord(r.field(c)) || c == 0 && r.field(c) == "")
		}
		if named {
			return i
		}
	}
	return -1
}

func (l *layout) lacksOnlyNumbers(r *record) bool {
	_, words := l.kinds(r)
	return words == 0 && l.fits(r)
}

// sharesWord reports whether the data repeats one of r's words, as it would a class.
func (l *layout) sharesWord(r *record) bool {
	for c, field := range r.fields {
		repeats := func(row record) bool { return row.field(c) == field }
		if c < l.width && !l.numeric[c] && isWord(field) && slices.ContainsFunc(l.records[l.first:], repeats) {
			return true
		}
	}
	return false
}

func (l *layout) askHeader(r *record) error {
	column := 0
	for c := l.width - 1; c >= 0; c-- {
		if l.numeric[c] && isWord(r.field(c)) {
			column = c + 1
		}
	}
	return l.errorAt(r.line, column, "%s may be a header or a row of data; say which with --header or --no-header", quote(strings.Join(r.fields[:r.filled()], ",")))
}

// takeHeaderAbove chooses among the full rows just above the data.
func (l *layout) takeHeaderAbove(h Header) error {
	at := l.first - 1
	// Under a header, rows with a number or a class are data with stray words.
	for i := at; i > 0 && l.couldBeHeader(&l.records[i-1]) && !slices.ContainsFunc(l.records[i].fields, isLabelName); i-- {
		if numbers, _ := l.kinds(&l.records[i]); numbers == 0 && !l.sharesWord(&l.records[i]) {
			break
		}
		at, l.first = i-1, i
	}
	if at > 0 && l.couldBeHeader(&l.records[at-1]) && l.isUnits(&l.records[at], &l.records[at-1]) {
		at--
	}
	l.header = &l.records[at]
	if numbers, _ := l.kinds(l.header); numbers > 0 && h == HeaderAuto && l.purpose != forWeights {
		if isHeader, sure := l.judge(l.header, l.records[l.first:]); !sure {
			return l.askHeader(l.header)
		} else if !isHeader {
			l.header, l.first = nil, at
		}
	}
	return nil
}

// isUnits reports whether r says less than the row above it, as units do.
func (l *layout) isUnits(r, above *record) bool {
	worth := func(r *record) int {
		names := map[string]bool{}
		for _, field := range r.fields {
			if field != "" && !strings.ContainsAny(field[:1], "-([") {
				names[field] = true
			}
		}
		return len(names)
	}
	hasLabel := func(r *record) bool { return slices.ContainsFunc(r.fields, isLabelName) }
	return !hasLabel(r) && (worth(r) < worth(above) || worth(r) == worth(above) && hasLabel(above))
}

// contrast counts the ways in which a row is unlike the rows below it.
type contrast struct {
	// strays is words among numbers, and newWords words that a column of
	// repeating words does not have.
	strays, newWords int
	// plain is whole numbers above fractions; misfits is numbers above words,
	// or above two other values.
	plain, misfits int
	// label is set for a name such as "class" that is not also a value.
	label bool
	// loner is set for a word that would be a class of its own beside several that repeat.
	loner bool
}

func (l *layout) contrast(r *record, below []record) (n contrast) {
	for c := range l.width {
		var values, numbers, fractions int
		distinct := map[string]bool{}
		for i := range below {
			if other := below[i].field(c); !isMissing(other) {
				values++
				distinct[classKey(other)] = true
				if isNumber(other) {
					numbers++
				}
				if isFraction(other) {
					fractions++
				}
			}
		}
		field := r.field(c)
		isNew := !distinct[classKey(field)]
		n.label = n.label || isNew && isLabelName(field)
		n.loner = n.loner || isNew && isWord(field) && !l.numeric[c] && len(distinct) > 1 && 2*len(distinct) <= values
		switch {
		case isMissing(field):
		case isNumber(field):
			if values > 0 && numbers == 0 || isNew && len(distinct) == 2 && values >= 6 && c == l.width-1 {
				n.misfits++
			} else if values > 0 && fractions == values {
				n.plain++
			}
		case isNew && l.numeric[c]:
			n.strays++
		case isNew && values > 0 && 3*len(distinct) <= values:
			n.newWords++
		}
	}
	return n
}

// judge decides whether a row that holds numbers is a header nonetheless.
func (l *layout) judge(r *record, below []record) (isHeader, sure bool) {
	whole := !slices.ContainsFunc(r.fields, isFraction)
	if !whole && !slices.ContainsFunc(r.fields, isLabelName) {
		// Names are seldom fractions, and the grid has a better message for a stray word.
		return false, true
	}
	n := l.contrast(r, below)
	numbered := countsFromZero(r.fields[:r.filled()-1])
	switch {
	case n.label && (n.strays > 0 || whole):
		return true, true
	case isCounting(r) && (r.fields[0] == "" || n.misfits > 0 || n.plain >= 2):
		return true, true
	case isCounting(r):
		// Many a line starts at the point 0,1.
		return false, l.width == 2
	case numbered && n.strays+n.newWords > 0 && n.plain > 0:
		return true, true
	}
	return false, n.strays == 0 && !n.loner && (n.plain == 0 || n.newWords+n.misfits == 0)
}

// isCounting reports whether r is the header that pandas gives unnamed columns.
func isCounting(r *record) bool { return r.filled() > 1 && countsFromZero(r.fields[:r.filled()]) }

func countsFromZero(fields []string) bool {
	if len(fields) > 0 && fields[0] == "" {
		fields = fields[1:]
	}
	for i, field := range fields {
		if field != strconv.Itoa(i) {
			return false
		}
	}
	return len(fields) > 0
}

// namesAllButFirst reports whether r is a header as R writes it: one field
// short, over a column of row names.
func (l *layout) namesAllButFirst(r *record) bool {
	if l.padded || !l.touchesData(r) || len(r.fields) != l.usual-1 || r.filled() != l.width-1 || l.width < 3 {
		return false
	}
	seen := map[string]bool{}
	for _, row := range l.records[l.first:] {
		name := row.fields[0]
		// R repeats a row name where a matrix was built with rbind.
		if isNumber(name) && !allDigits(name) || seen[name] && (l.purpose != forWeights || isNumber(name)) {
			return false
		}
		seen[name] = true
	}
	return true
}

// touchesData reports whether r is nearer to the data than a title above an empty line would be.
func (l *layout) touchesData(r *record) bool {
	first := l.records[l.first].line
	// Some files have an empty line after every row.
	return first-r.line == 1 || l.first+1 < len(l.records) && first-r.line <= l.records[l.first+1].line-first
}

// isMiscountedHeader tells a header with the wrong number of names from a title.
func (l *layout) isMiscountedHeader(r *record, h Header) bool {
	if r.filled() < 2 {
		return false
	}
	return h == HeaderPresent || l.touchesData(r) && (!strings.HasPrefix(l.delimiter, blanks) || slices.ContainsFunc(r.fields, isLabelName))
}

// commentedHeader returns the names in a comment just above the data, which is
// where numpy puts them.
func (l *layout) commentedHeader(top *record) *record {
	i := len(l.comments) - 1
	for i >= 0 && l.comments[i].line > top.line {
		i--
	}
	// Between spaces any remark has fields, so it must touch the data.
	if i < 0 || l.comments[i].line+1 != top.line && (l.delimiter == blanks || l.first > 0) {
		return nil
	}
	r := l.comments[i]
	r.fields = slices.Clone(r.fields)
	for c, field := range r.fields {
		r.fields[c] = strings.Trim(field, `"`)
	}
	// The mark belongs to the name in "% fat" and "# of rooms", and a sheet has no comments.
	if name := strings.TrimLeft(r.fields[0], "#/"); name != "" && !l.padded && !strings.HasPrefix(name, " of ") {
		r.fields[0] = strings.TrimSpace(name)
	}
	// No one counts a label or an id in per cent: that is MATLAB's comment mark.
	if name := fold(strings.TrimPrefix(r.fields[0], "%")); isLabelName(name) || name == "y" || name == "id" {
		r.fields[0] = strings.TrimLeft(r.fields[0], "% ")
	}
	if l.delimiter == blanks && strings.Trim(r.fields[0], "#%/") == "" {
		r.fields = r.fields[1:]
	}
	if r.filled() != l.width || slices.ContainsFunc(r.fields, isNumber) || strings.Contains(r.fields[0], ":") {
		return nil
	}
	return &r
}

// skipped returns the lines above the data that are neither header nor comment.
func (l *layout) skipped() (lines tally) {
	for _, r := range l.records[:l.first] {
		if l.header == nil || r.line != l.header.line {
			lines.add(r.line)
		}
	}
	return lines
}
