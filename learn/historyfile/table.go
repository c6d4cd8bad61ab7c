package historyfile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/csvcell"
)

// A style is what CSV, Markdown and LaTeX tables differ in.
type style struct {
	// A row is open, then cells with between them, then close.
	open, between, close string
	// above and below surround the header of a table with so many columns.
	above, below func(columns int) string
	foot         string
	text         func(string) string
	number       func(dst []byte, v float64) []byte
	// split and parse undo the joining of header cells and the spelling of a number.
	split func(header string) []string
	parse func(cell string) (float64, error)
}

func styleOf(f Format) style {
	nothing := func(int) string { return "" }
	parse := func(cell string) (float64, error) { return strconv.ParseFloat(cell, 64) }
	switch f {
	case Markdown:
		return style{
			open: "| ", between: " | ", close: " |\n",
			above: nothing,
			below: func(columns int) string { return strings.Repeat("| ---: ", columns) + "|\n" },
			text:  EscapeMarkdown, number: appendRounded, parse: parse,
			split: func(header string) []string { return strings.Split(header, " | ") },
		}
	case LaTeX:
		return style{
			between: " & ", close: " \\\\\n",
			above: func(columns int) string { return `\begin{tabular}{` + strings.Repeat("r", columns) + "}\n\\hline\n" },
			below: func(int) string { return "\\hline\n" },
			foot:  "\\hline\n\\end{tabular}\n",
			text:  escapeLaTeX, number: appendMath,
			split: func(header string) []string { return strings.Split(header, " & ") },
			parse: func(cell string) (float64, error) {
				return parse(strings.Replace(strings.Trim(cell, "$}"), timesTen, "e", 1))
			},
		}
	}
	return style{
		between: ",", close: "\n", above: nothing, below: nothing,
		text: csvcell.Text, number: csvcell.AppendNumber, parse: parse,
		split: func(header string) []string {
			names, _ := csv.NewReader(strings.NewReader(header)).Read()
			return names
		},
	}
}

// appendRounded keeps seven digits, as R prints, and all those of a count.
func appendRounded(dst []byte, v float64) []byte {
	if v == math.Trunc(v) && math.Abs(v) < 1e9 {
		return csvcell.AppendNumber(dst, v)
	}
	return strconv.AppendFloat(dst, v, 'g', 7, 64)
}

const timesTen = `\times10^{`

// appendMath sets in math mode what needs a true minus sign or a power of ten.
func appendMath(dst []byte, v float64) []byte {
	var buffer [32]byte
	digits, exponent, scientific := bytes.Cut(appendRounded(buffer[:0], v), []byte("e"))
	if v >= 0 && !scientific {
		return append(dst, digits...)
	}
	dst = append(append(dst, '$'), digits...)
	if scientific {
		power, _ := strconv.Atoi(string(exponent))
		dst = append(strconv.AppendInt(append(dst, timesTen...), int64(power), 10), '}')
	}
	return append(dst, '$')
}

type tableEncoder struct {
	*plan
	style style
}

func (t tableEncoder) head() ([]byte, error) {
	weights := WeightColumns(t.Model, t.Data.Classes)
	names := append([]string{StepColumn, RowColumn}, weights...)
	if t.Pocket() {
		for _, name := range weights {
			names = append(names, PocketPrefix+name)
		}
	}
	for k, name := range measureNames() {
		if t.has[k] {
			names = append(names, name)
		}
	}
	s := t.style
	for i, name := range names {
		names[i] = s.text(name)
	}
	return []byte(s.above(len(names)) + s.open + strings.Join(names, s.between) + s.close + s.below(len(names))), nil
}

func (t tableEncoder) step(dst []byte, e *entry, _ bool) []byte {
	s := &t.style
	dst = append(strconv.AppendInt(append(dst, s.open...), int64(e.step), 10), s.between...)
	if e.row > 0 {
		dst = strconv.AppendInt(dst, int64(e.row), 10)
	}
	for _, weights := range [...][]float64{e.weights, e.pocket} {
		for _, w := range weights {
			dst = s.number(append(dst, s.between...), w)
		}
	}
	for k, v := range e.measures {
		if !t.has[k] {
			continue
		}
		if dst = append(dst, s.between...); finite(v) {
			dst = s.number(dst, v)
		}
	}
	return append(dst, s.close...)
}

func (t tableEncoder) foot() string { return t.style.foot }

// wrote reports whether r is one table in this style, and nothing else.
func (s style) wrote(r io.Reader) bool {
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

	above, line := next(s.above(1)), next("\n")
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
