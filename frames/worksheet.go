package frames

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/learn"
)

// worksheet lays a run out as a question. Its plot has no run and its boards no
// update, so that nothing which is drawn for a run can give an answer away.
func worksheet(ctx context.Context, s *Setup) (*Scene, error) {
	o := s.Options
	switch {
	case len(s.Runs) != 1:
		return nil, optionError("worksheet", "needs one run to ask about")
	case !slices.Equal(o.Panels, []View{DataPanel}) && !slices.Equal(o.Panels, defaultPanels(s.Runs[0].History)):
		return nil, optionError("panels", "would give answers away: a worksheet has the data panel alone")
	case slices.Contains(o.Show, "margin"):
		return nil, optionError("show", "lists margin, which would give answers away on a worksheet")
	case o.Layers != nil:
		return nil, optionError("layers", "would give answers away on a worksheet")
	}
	r := s.Runs[0]
	q, err := ask(s, r)
	if err != nil {
		return nil, err
	}
	heading, steady := handoutHeading(s)
	if !steady {
		return nil, optionError("title", "changes with the steps, which would give answers away on a worksheet")
	}
	// The solution's options must be right too, and its axes have room for the answers.
	solved, err := dataBox(ctx, s, r)
	if eventLine(s); err != nil {
		return nil, err
	}
	if len(r.Data.Features) <= 1+btoi(r.classifies()) {
		q.Task = s.Say([...]string{"worksheet.and_fit", "worksheet.and_boundary"}[btoi(r.classifies())], "task", q.Task)
	}
	p := newDataPlot(s, subject{data: r.Data, marks: classMarks(s, r.Data)})
	if to, from := p.axes, solved.Axes; len(r.Data.Features) == 1+btoi(r.classifies()) {
		to.X, to.Y, to.Equal, to.Unit = from.X, from.Y, from.Equal, from.Unit
	}
	box, hand := &Box{Axes: customized(s, nil, p.axes)}, chart.Handout{Heading: Heading{Name: heading.Name}, Preface: preface(q, q.Task), Open: q.Open}
	row := func(m Moment) string {
		if i := slices.Index(q.Steps, m.Step); i >= 0 && q.Rows != nil {
			return strconv.Itoa(q.Rows[i])
		}
		return blank(5)
	}
	hand.Label = func(m Moment) string { return s.Say("worksheet.update", "step", strconv.Itoa(m.Step)) }
	hand.Answer = func(m Moment) []chart.Table { return answer(s, r, row(m), -1) }
	if o.Explain {
		a := newArithmetic(s, r, nil)
		a.strut = `\phantom{\big|}`
		box.Board = func(m Moment) []chart.Table { return a.blanks(row(m)) }
	}
	if err := s.checkUse(); err != nil {
		return nil, err
	}
	frames := make([]Moment, len(q.Steps))
	for i, step := range q.Steps {
		frames[i] = frameAt(step, chart.Plain)
	}
	if q.Open && o.Paper != (Paper{}) { // the page decides how many are to spare
		frames = frames[:r.Steps()+1]
	}
	text := s.Say("worksheet.description", "rows", describeRows(s, r.Data), "task", q.Task)
	if heading.Name != "" {
		text = heading.Name + " — " + text
	}
	script := Script{setup: s, Caption: func(Moment) string { return text }, Description: func([]Moment) string { return text }}
	return handOut(pageOf(s, &Box{Children: []*Box{box}, Legend: p.legend}, numbered(frames)), hand, script, o.Paper)
}

// handoutHeading returns what heads a handout: the learner, or the user's title.
// It reports false for a title that changes with the steps.
func handoutHeading(s *Setup) (h Heading, steady bool) {
	switch o := s.Options; {
	case o.NoTitle:
	case o.Title == "":
		_, h.Detail = sharedTitle(s.Catalog, s.Script.Runs)
		h.Name = s.Runs[0].Title
	default:
		if title, _, err := filledTitle(s); err != nil || title(Moment{}) != o.Title {
			return h, false
		}
		h.Name = o.Title
	}
	return h, true
}

// solution returns what a sheet on paper has besides its frames: the question that
// they answer, if the run can be put as one, and each step's weights.
func solution(s *Setup, root *Box) (h chart.Handout) {
	if h.Heading = (Heading{Name: root.Heading.Name, Detail: root.Heading.Detail}); len(s.Runs) != 1 || s.Script.Status != nil {
		return h
	}
	r := s.Runs[0]
	if heading, steady := handoutHeading(s); steady {
		h.Heading = heading
		h.Label = func(m Moment) string {
			step := s.Say("worksheet.update", "step", stepText(s, m.Step))
			if m.Step == 0 {
				step = s.Say("worksheet.start")
			}
			return strings.Join(append([]string{step}, standing(s, r, m.Step)...), separator)
		}
	}
	if q, err := ask(s, r); err == nil {
		h.Heading.Detail, h.Preface = "", preface(q, ending(s, r)) // which says more
		h.Answer = func(m Moment) []chart.Table {
			row := ""
			if m.Step > 0 && r.Row(m.Step) >= 0 {
				row = strconv.Itoa(r.Data.Number(r.Row(m.Step)))
			}
			return answer(s, r, row, m.Step)
		}
	}
	return h
}

// preface sets a question: its data turned on its side, as a textbook lists it, what is given, and a last line.
func preface(q *Question, last string) (tables []chart.Table) {
	for band := range slices.Chunk(q.Data[1:], 10) {
		t := chart.Table{Centered: true, Ruled: true}
		for j, name := range q.Data[0] {
			line := []string{name}
			for _, row := range band {
				line = append(line, " "+row[j]+" ")
			}
			t.Rows = append(t.Rows, line)
		}
		tables = append(tables, t)
	}
	var statements chart.Table
	for _, line := range q.Given {
		statements.Rows = append(statements.Rows, []string{line[0] + "  ", line[1]})
	}
	end := lines(last)
	end.Across = true
	return append(tables, statements, end)
}

// blank is a line to write on.
func blank(ems int) string {
	return tex.Math(`\underline{\phantom{` + strings.Repeat("0", ems) + `}}`)
}

// answer names an update's row and the weights after it or, for a step of −1, leaves room for them.
func answer(s *Setup, r *Track, row string, step int) []chart.Table {
	var t chart.Table
	if r.Batch == 1 {
		t = lines("")
	}
	if r.Batch == 1 && row != "" {
		t = lines(s.Say("worksheet.on_row", "row", row))
	}
	if r.Dual {
		alpha := blank(18)
		if step >= 0 {
			alpha = tuple(r.Alpha(step), 0, 4, 10)
		}
		t.Rows = append(t.Rows, []string{tex.Math(`\boldsymbol{\alpha} = ` + tex.Source(alpha))})
	}
	for k := range r.Model.Rows() {
		numbers := blank(18)
		if step >= 0 {
			numbers = tex.Math(tuple(shownWeights(r, step, k), 0, 4, 7))
		}
		name := weightsName(r, k)
		if r.Dual && !r.NoBias { // whose bias stands apart
			name = `(b, \mathbf{w})`
		}
		t.Rows = append(t.Rows, []string{tex.Math(name + ` = {}` + tex.Source(numbers))})
	}
	return []chart.Table{t}
}

// blanks is the board of an update with room for each of its numbers.
func (a *arithmetic) blanks(row string) []chart.Table {
	r, room := a.run, func(symbol string, ems int) string {
		return tex.Math(symbol + " = " + tex.Source(blank(ems)) + a.strut)
	}
	var working chart.Table
	if a.first == nil {
		return nil
	}
	if a.first.Row >= 0 {
		working = lines(a.Say("explain.row_value", "row", row, "x", room(`\mathbf{x}`, 13), "y", room("y", 4)), room(`s = \mathbf{w}\cdot\mathbf{x}`, 13))
	}
	for _, t := range a.first.Terms {
		if r.Dual && t.Formula != "" { // its symbol names the row
			t.Symbol = `\alpha_i`
		}
		if t.Formula != "" {
			working.Rows = append(working.Rows, []string{room(t.Symbol, 24)})
		}
	}
	tables := []chart.Table{working}
	column := a.column(make([]float64, r.Model.Width()-btoi(r.NoBias)), func(float64) string { return `\phantom{000000}` })
	for _, move := range shownMoves(a.first) {
		t := a.equation(learn.Move{Formula: move.Formula}, true, column, column, column)
		if r.Model.Rows() > 1 { // which classes change is part of the answer
			which := `\mathbf{w}_{` + tex.Source(blank(4)) + `}`
			t.Rows[0][1], t.Rows[0][3] = tex.Math(which+"^{"+tex.Quote(a.Say("explain.new"))+"}"), tex.Math(which)
		}
		tables = append(tables, t)
	}
	return tables
}
