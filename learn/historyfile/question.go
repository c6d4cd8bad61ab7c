package historyfile

import (
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/learn"
)

// Question is a run put as an exercise. Convert the frames.Question that frames.NewQuestion returns.
type Question struct {
	Task  string
	Given [][2]string
	Data  [][]string
	Steps []int
	Open  bool
	Rows  []int
}

// WriteQuestion writes the table of [Write] with only the start filled in. In
// Markdown and LaTeX the question and its data come first. JSON has no such form.
func WriteQuestion(w io.Writer, f Format, h *learn.History, q Question, o Options) error {
	if f == JSON {
		return errors.New("a question is for people: write it as Markdown, LaTeX or CSV")
	}
	s, p := styleOf(f, o.Words), newPlan(Run{History: h}, Options{Test: o.Test})
	l := newLayout([]*plan{p})
	heads := l.headerCells(s)
	var text []byte
	if f == Markdown || f == LaTeX {
		text = q.appendStatement(text, s, f)
	}
	text = append(text, s.header(heads, nil)...)
	start := p.entry(0)
	for k := range start.measures {
		start.measures[k] = math.NaN()
	}
	text = l.appendRow(append(text, s.open...), s, 0, p, &start)
	for i, step := range q.Steps {
		cells := slices.Repeat([]string{map[Format]string{LaTeX: `\rule{0pt}{3.2ex}\hspace{2.2em}`}[f]}, len(heads))
		if cells[0] = strconv.Itoa(step); q.Rows != nil {
			cells[1] = strconv.Itoa(q.Rows[i])
		}
		text = append(text, s.open+strings.Join(cells, s.between)+s.close...)
	}
	_, err := w.Write(append(text, s.foot...))
	return err
}

// appendStatement writes the data as a table, and then a paragraph for each thing that is given.
func (q Question) appendStatement(dst []byte, s *style, f Format) []byte {
	spell := func(marked string) string {
		var text strings.Builder
		for span, isFormula := range tex.Spans(marked) {
			switch core := strings.TrimSpace(span); {
			case isFormula: // \mbox needs no package
				text.WriteString("$" + strings.ReplaceAll(core, `\text{`, `\mbox{`) + "$")
			case core == "":
				text.WriteString(span)
			default:
				text.WriteString(strings.Replace(span, core, s.text(core, "?"), 1))
			}
		}
		return text.String()
	}
	var rows [][]string
	for _, line := range q.Data {
		row := make([]string, len(line))
		for j, cell := range line {
			row[j] = spell(cell)
		}
		rows = append(rows, row)
	}
	var body strings.Builder
	for _, row := range rows[1:] {
		body.WriteString(s.open + strings.Join(row, s.between) + s.close)
	}
	body.WriteString(s.foot + "\n")
	gap := map[Format]string{LaTeX: `\medskip\noindent `}[f]
	for _, line := range q.Given {
		if name := spell(line[0]); name != "" && f == LaTeX {
			body.WriteString(gap + `\textbf{` + name + `}\quad `)
		} else if name != "" {
			body.WriteString("**" + name + "** ")
		}
		body.WriteString(spell(line[1]) + "\n\n")
	}
	body.WriteString(gap + spell(q.Task) + "\n\n" + gap)
	head := s.open + strings.Join(rows[0], s.between) + s.close
	return append(append(dst, s.head(head, strings.Repeat("r", len(rows[0])), head+body.String())...), body.String()...)
}
