package historyfile

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Ours reports whether r is a history as Write wrote it, with nothing added.
func Ours(f Format, r io.Reader) bool {
	if f == JSON {
		var file struct {
			Header
			History []Step `json:"history"`
		}
		d := json.NewDecoder(r)
		d.DisallowUnknownFields()
		return d.Decode(&file) == nil && file.Format == formatName && !d.More()
	}
	nothing := func(int) string { return "" }
	p := parser{styleOf(f), nothing, nothing, nil, func(cell string) (float64, error) {
		return strconv.ParseFloat(strings.Replace(strings.Trim(cell, "$}"), `\times10^{`, "e", 1), 64)
	}}
	p.split = func(header string) []string { return strings.Split(header, p.between) }
	switch f {
	case Markdown:
		p.below = func(columns int) string { return strings.Repeat("| ---: ", columns) + "|\n" }
	case LaTeX:
		p.above = func(columns int) string { return `\begin{tabular}{` + strings.Repeat("r", columns) + "}\n\\hline\n" }
		p.below = func(int) string { return "\\hline\n" }
	default:
		p.split = func(header string) []string {
			names, _ := csv.NewReader(strings.NewReader(header)).Read()
			return names
		}
	}
	return p.wrote(r)
}

type parser struct {
	*style
	above, below func(columns int) string
	split        func(header string) []string
	parse        func(cell string) (float64, error)
}

// wrote reports whether r is one table in this style, and nothing else.
func (s parser) wrote(r io.Reader) bool {
	const longestLine = 64 << 20
	// The scanner drops a carriage return, which git may have added on Windows.
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, longestLine)
	next := func(like string) string {
		var text strings.Builder
		for n := strings.Count(like, "\n"); n > 0 && lines.Scan(); n-- {
			text.WriteString(lines.Text() + "\n")
		}
		return text.String()
	}
	inner := func(line string) (string, bool) {
		line, opened := strings.CutPrefix(line, s.open)
		line, closed := strings.CutSuffix(line, s.close)
		return line, opened && closed
	}

	above, line := next(s.above(1)), strings.TrimPrefix(next("\n"), "\ufeff")
	// A quoted name in a CSV may hold a line end.
	for s.between == "," && strings.Count(line, `"`)%2 == 1 && len(line) < 1<<16 && lines.Scan() {
		line += lines.Text() + "\n"
	}
	header, ok := inner(line)
	names := s.split(header)
	if !ok || !isHeader(names) || above != s.above(len(names)) || next(s.below(1)) != s.below(len(names)) {
		return false
	}
	var spelled []byte
	for rows := 0; ; rows++ {
		line := next("\n")
		row, ok := inner(line)
		if !ok {
			rest := line + next(strings.TrimPrefix(s.foot, line)+"\n")
			return rows > 0 && rest == s.foot && !lines.Scan() && lines.Err() == nil
		}
		cells := 0
		for cell := range strings.SplitSeq(row, s.between) {
			if cells++; cell == "" && cells > 1 {
				continue
			}
			v, err := s.parse(cell)
			if spelled = s.number(spelled[:0], v); err != nil || !finite(v) || string(spelled) != cell && !respelled(cell, v) {
				return false
			}
		}
		if cells != len(names) {
			return false
		}
	}
}

// respelled allows for 12345678.9, which is rounded to 1.234568e+07: a whole
// number that would be written out in full.
func respelled(cell string, v float64) bool {
	return math.Abs(v) >= 1e7 && math.Abs(v) < 1e9 && strings.ContainsAny(cell, "e^")
}

// isHeader reports whether names are step, row, weights and then measures, in order.
func isHeader(names []string) bool {
	if len(names) < 5 || names[0] != StepColumn || names[1] != RowColumn {
		return false
	}
	// Every run has errors or a loss, which somebody's own table of weights seldom has.
	if !slices.Contains(names, ErrorsColumn) && !slices.Contains(names, LossColumn) {
		return false
	}
	names = names[2:]
	measures := measureNames()
	for _, measure := range slices.Backward(measures[:]) {
		if len(names) > 0 && names[len(names)-1] == measure {
			names = names[:len(names)-1]
		}
	}
	weight := regexp.MustCompile(`(^|\.)w\d+$`)
	return len(names) >= 2 && !slices.ContainsFunc(names, func(name string) bool { return !weight.MatchString(name) })
}
