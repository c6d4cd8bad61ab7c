package historyfile

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/csvcell"
	"github.com/plaanim/plaanim/internal/scalar"
	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/internal/words"
)

// A style is what CSV, Markdown and LaTeX tables differ in.
type style struct {
	// A row is open, then cells with between them, then close.
	open, between, close string
	// head surrounds the header's line, given an l or r for each column's
	// alignment and all the text that the table will hold.
	head func(line, alignments, text string) string
	foot string
	// text spells a name. Where the reader may be unable to show it, standIn takes its place.
	text   func(name, standIn string) string
	number func(dst []byte, v float64) []byte
	// words is nil for CSV, whose headings are for programs.
	words *words.Catalog
}

// say returns an entry of the tables' words, or else the name that it has in a CSV.
func (s *style) say(entry, name string, slots ...string) string {
	if s.words != nil {
		if text, ok := s.words.Topic("table")[entry]; ok {
			return tex.Plain(words.Fill(text, slots...))
		}
	}
	return name
}

// heading spells the heading of one of plaanim's own columns.
func (s *style) heading(name string) string { return s.text(s.say(name, name), name) }

func styleOf(f Format, c *words.Catalog) *style {
	if c == nil {
		c = new(words.Catalog)
	}
	switch f {
	case Markdown:
		return &style{
			words: c,
			open:  "| ", between: " | ", close: " |\n",
			head: func(line, alignments, _ string) string {
				return line + strings.NewReplacer("l", "| :--- ", "r", "| ---: ").Replace(alignments) + "|\n"
			},
			text: func(name, _ string) string { return EscapeMarkdown(name) }, number: appendRounded,
		}
	case LaTeX:
		return &style{
			words:   c,
			between: " & ", close: " \\\\\n",
			head: func(line, alignments, text string) string {
				return latexMacros(text) + `\begin{tabular}{` + alignments + "}\n\\hline\n" + line + "\\hline\n"
			},
			foot: "\\hline\n\\end{tabular}\n",
			text: latexName, number: appendMath,
		}
	}
	return &style{
		between: ",", close: "\n",
		head: func(line, _, text string) string {
			if f == PipedCSV {
				return line
			}
			return csvcell.ByteOrderMark(text) + line
		},
		text: func(name, _ string) string { return csvcell.Text(name) }, number: csvcell.AppendNumber,
	}
}

// header returns all that comes before the first row. The cells are already
// spelled, and so are the row names, which are nil if the first column is numbers.
func (s *style) header(cells, rowNames []string) string {
	line, alignments := s.open+strings.Join(cells, s.between)+s.close, strings.Repeat("r", len(cells))
	if rowNames != nil {
		alignments = "l" + alignments[1:]
	}
	return s.head(line, alignments, line+strings.Join(rowNames, ""))
}

// appendCell leaves the cell of a number that is not finite empty.
func (s *style) appendCell(dst []byte, v float64) []byte {
	if !scalar.Finite(v) {
		return dst
	}
	return s.number(dst, v)
}

// appendRounded keeps seven digits, as R prints, and all those of a count.
func appendRounded(dst []byte, v float64) []byte {
	if v == math.Trunc(v) && math.Abs(v) < 1e9 {
		return csvcell.AppendNumber(dst, v)
	}
	return strconv.AppendFloat(dst, v, 'g', 7, 64)
}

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
		dst = append(strconv.AppendInt(append(dst, `\times10^{`...), int64(power), 10), '}')
	}
	return append(dst, '$')
}
