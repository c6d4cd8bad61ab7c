package datafile

import (
	"iter"
	"strings"
)

// Two delimiters stand for more than themselves.
const (
	// blanks is any run of spaces and tabs.
	blanks = " "
	// mixed is blanks, with or without one comma or semicolon among them.
	mixed = " ,;"
)

// A record is a line of delimited text, or several if a quoted field spans them.
type record struct {
	fields []string
	// start is where the record begins in the text, and line its first line.
	start, line int
	// comment is set for a line that starts with #, %, // or a Markdown fence.
	comment bool
	// unclosed is the number of a field whose quote is not closed, or 0.
	unclosed int
}

// filled returns the number of fields up to the last that is not empty.
func (r *record) filled() int {
	n := len(r.fields)
	for n > 0 && r.fields[n-1] == "" {
		n--
	}
	return n
}

// field returns field c, or "" where the record is shorter.
func (r *record) field(c int) string {
	if c < len(r.fields) {
		return r.fields[c]
	}
	return ""
}

func (r *record) count(is func(string) bool) int {
	n := 0
	for _, field := range r.fields {
		if is(field) {
			n++
		}
	}
	return n
}

// scanner splits text into records. Unlike encoding/csv it takes runs of
// blanks and every kind of line end, and its fields are slices of the text.
type scanner struct {
	text      string
	delimiter string
	pos, line int
}

func isBlank(b byte) bool   { return b == ' ' || b == '\t' }
func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }

func isComment(line string) bool {
	return strings.HasPrefix(line, "%") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "```") ||
		strings.HasPrefix(line, "#") && !isSheetError(line)
}

// isSheetError reports whether s starts with what a spreadsheet shows for a failed formula.
func isSheetError(s string) bool {
	for _, name := range [...]string{
		"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#FIELD!", "#BLOCKED!", "#CONNECT!",
		"#BUSY!", "#UNKNOWN!", "#GETTING_DATA", "#ERROR!", "Err:5", uncalculated,
	} {
		if strings.HasPrefix(s, name) {
			return true
		}
	}
	return false
}

// next reads the next record that is not blank into r, reusing its fields.
func (s *scanner) next(r *record) bool {
	for s.pos < len(s.text) {
		*r = record{fields: r.fields[:0], start: s.pos, line: s.line}
		s.skipPadding()
		r.comment = isComment(s.text[s.pos:])
		for more := true; more; more = s.skipDelimiter() {
			if field := s.field(r); len(r.fields) <= maxColumns {
				r.fields = append(r.fields, field)
			}
		}
		s.pos, s.line = afterLineEnd(s.text, s.pos), s.line+1
		if r.filled() > 0 {
			return true
		}
	}
	return false
}

// afterLineEnd steps over the line end at text[i], if there is one.
func afterLineEnd(text string, i int) int {
	if i+1 < len(text) && text[i] == '\r' && text[i+1] == '\n' {
		return i + 2
	}
	return min(i+1, len(text))
}

func (s *scanner) splitsAtBlanks() bool { return s.delimiter[0] == ' ' }

func (s *scanner) skipPadding() {
	for s.pos < len(s.text) && (s.text[s.pos] == ' ' || s.text[s.pos] == '\t' && s.delimiter != "\t") {
		s.pos++
	}
}

// skipDelimiter moves to the next field, and reports whether the line has one.
func (s *scanner) skipDelimiter() bool {
	s.skipPadding()
	switch {
	case s.pos == len(s.text) || isLineEnd(s.text[s.pos]):
		return false
	case !s.splitsAtBlanks():
		s.pos += len(s.delimiter)
	case s.delimiter == mixed && s.endsField(s.pos):
		s.pos++
	}
	s.skipPadding()
	return true
}

func (s *scanner) endsField(i int) bool {
	if i == len(s.text) {
		return true
	}
	switch b := s.text[i]; {
	case isLineEnd(b):
		return true
	case s.splitsAtBlanks():
		return isBlank(b) || s.delimiter == mixed && (b == ',' || b == ';')
	default:
		return b == s.delimiter[0] && strings.HasPrefix(s.text[i:], s.delimiter)
	}
}

func (s *scanner) field(r *record) string {
	if s.pos < len(s.text) && s.text[s.pos] == '"' && !r.comment && r.unclosed == 0 {
		if field, ok := s.quoted(r); ok {
			return field
		}
	}
	text, start, end := s.text, s.pos, s.pos
	for first := s.delimiter[0]; end < len(text); end++ {
		// Most bytes are letters, digits, points and minus signs, which end nothing.
		if b := text[end]; (b <= ',' || b == ';' || b == first) && s.endsField(end) {
			break
		}
	}
	s.pos = end
	return strings.TrimSpace(text[start:end])
}

// quoted reads a field as RFC 4180 has it. It declines one that only starts
// with a quotation, such as `"big" data`.
func (s *scanner) quoted(r *record) (string, bool) {
	start, end := s.pos, s.pos+1
	for {
		i := strings.IndexByte(s.text[end:], '"')
		if i < 0 {
			r.unclosed = len(r.fields) + 1
			return "", false
		}
		if end += i + 1; end == len(s.text) || s.text[end] != '"' {
			break
		}
		end++
	}
	inner := s.text[start+1 : end-1]
	lineEnds := countLineEnds(inner)
	if s.pos = end; !s.splitsAtBlanks() {
		s.skipPadding()
	}
	if !s.endsField(s.pos) {
		if s.pos = start; lineEnds > 0 {
			r.unclosed = len(r.fields) + 1
		}
		return "", false
	}
	s.line += lineEnds
	return strings.TrimSpace(strings.ReplaceAll(inner, `""`, `"`)), true
}

// A textLine is a line without its outer spaces.
type textLine struct {
	text string
	// number counts from 1, and next is where the following line starts.
	number, next int
}

// contentLines yields the lines that are neither blank nor start with the comment mark.
func contentLines(text string, comment byte) iter.Seq[textLine] {
	return func(yield func(textLine) bool) {
		for pos, number := 0, 1; pos < len(text); number++ {
			end := pos
			for end < len(text) && !isLineEnd(text[end]) {
				end++
			}
			line := strings.TrimSpace(text[pos:end])
			pos = afterLineEnd(text, end)
			if line != "" && line[0] != comment && !yield(textLine{line, number, pos}) {
				return
			}
		}
	}
}
