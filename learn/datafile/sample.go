package datafile

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// sampleRecords is how many records decide a file's delimiter and layout.
const sampleRecords = 100

// A sample is the top of a file, split at one delimiter.
type sample struct {
	delimiter string
	// records has no comments; rows is those of them that hold a number.
	records, rows []record
	comments      []record
	// usual is the commonest number of fields, and width that number without
	// trailing separators.
	usual, width int
	// padded is set for a workbook, whose rows stop at their last value.
	padded bool
	// wordy is set if no record holds a number.
	wordy bool
}

func takeSample(s scanner, padded bool) *sample {
	m := &sample{delimiter: s.delimiter, padded: padded}
	var r record
	for fields := 0; len(m.records) < sampleRecords && fields < 4*maxColumns && s.next(&r); {
		if r.comment && len(m.comments) == sampleRecords {
			// The last comment may be the header.
			m.comments = m.comments[:sampleRecords-1]
		} else {
			fields += len(r.fields)
		}
		kept := r
		kept.fields = slices.Clone(r.fields)
		if r.comment {
			m.comments = append(m.comments, kept)
			continue
		}
		m.records = append(m.records, kept)
		if slices.ContainsFunc(r.fields, isNumber) {
			m.rows = append(m.rows, kept)
		}
	}
	m.measure()
	return m
}

func (m *sample) measure() {
	seen := map[int]int{}
	rows := m.rows
	if m.wordy = len(rows) == 0; m.wordy {
		rows = m.records
	}
	for _, r := range rows {
		n := len(r.fields)
		if seen[n]++; seen[n] > seen[m.usual] || seen[n] == seen[m.usual] && n > m.usual {
			m.usual = n
		}
	}
	for _, r := range m.records {
		if m.padded || len(r.fields) == m.usual {
			m.width = max(m.width, r.filled())
		}
	}
}

func (m *sample) splitsAtSpace() bool { return m.delimiter == blanks || m.delimiter == "\t" }

// fits reports whether r has a field for each column and nothing more.
func (m *sample) fits(r *record) bool {
	return (m.padded || len(r.fields) >= m.width) && r.filled() <= m.width
}

// grade says how well the delimiter splits the sample, from 0 to about twice
// its rows. A row gets half marks if some field still holds several values.
func (m *sample) grade() int {
	if m.width < 2 {
		return 0
	}
	grade, named := 0, false
	for i := range m.records {
		switch r := &m.records[i]; {
		case !m.fits(r):
		case !slices.ContainsFunc(r.fields, isNumber):
			if grade == 0 {
				grade, named = 1, true
			}
		case slices.ContainsFunc(r.fields, func(field string) bool { return m.holdsSeveral(field, named) }):
			grade++
		default:
			grade += 2
		}
	}
	return grade
}

// holdsSeveral reports whether a field looks like values that another
// delimiter would have split. Under a header that fits, "version 2.1" does not.
func (m *sample) holdsSeveral(field string, named bool) bool {
	const separators = " \t,;|，"
	if !strings.ContainsAny(field, separators) || isNumber(field) {
		return false
	}
	pieces := strings.FieldsFunc(field, func(r rune) bool { return strings.ContainsRune(separators, r) })
	if m.delimiter == blanks && slices.ContainsFunc(pieces, isNumber) {
		return true
	}
	return len(pieces) > 0 && !slices.ContainsFunc(pieces, isWord) || !named && slices.ContainsFunc(pieces, isFraction)
}

// bestSample tries each delimiter. Of two that do as well, it takes the one
// that is rarer in ordinary text.
func bestSample(s scanner) *sample {
	s.delimiter = blanks
	best := takeSample(s, false)
	top := s.text[s.pos:]
	if len(best.records) == sampleRecords {
		top = s.text[s.pos:best.records[sampleRecords-1].start]
	}
	bestGrade := best.grade()
	for _, s.delimiter = range [...]string{"，", "|", ",", ";", "\t"} {
		if !strings.Contains(top, s.delimiter) {
			continue
		}
		m := takeSample(s, false)
		if grade := m.grade(); grade > bestGrade || grade == bestGrade && (grade > 0 || len(m.rows) >= len(best.rows)) {
			best, bestGrade = m, grade
		}
	}
	// Mixed separators are the last resort, for when most rows stay unsplit.
	if 2*bestGrade <= 3*len(best.rows) {
		s.delimiter = mixed
		if m := takeSample(s, false); 2*m.grade() > 3*bestGrade {
			return m
		}
	}
	return best
}

// parseDelimiter returns the delimiter that an option names.
func parseDelimiter(name string) (string, error) {
	switch strings.ToLower(name) {
	case "comma":
		return ",", nil
	case "semicolon":
		return ";", nil
	case "tab", `\t`:
		return "\t", nil
	case "space", "spaces", "whitespace":
		return blanks, nil
	case "mixed":
		return mixed, nil
	}
	if utf8.RuneCountInString(name) != 1 || !utf8.ValidString(name) || strings.ContainsAny(name, "\"\r\n0123456789.+-eE") {
		return "", refuse("delimiter", "%s cannot separate fields; give comma, semicolon, tab, space, mixed or one character such as '|'", quote(name))
	}
	return name, nil
}
