package frames

import (
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// shownEntries is how many numbers of a vector fit in a line of a picture.
const shownEntries = 5

// arithmetic writes out the update of a frame. Its second beat adds to the first.
func arithmetic(s *Setup, at *Instant) string {
	e := at.Update
	if e == nil {
		return ""
	}
	var lines []string
	if e.Row >= 0 {
		lines = []string{rowLine(s, at.Run, e), judgement(s, at)}
	}
	if at.Beat == chart.After {
		lines = append(lines, sumLines(s, at.Run, e)...)
	}
	return strings.Join(lines, "\n")
}

// written gives the longer lines of a learner with a loss a digit less.
func written(r *Track, v []float64) string {
	// An update found by subtraction must round as the row that made it does.
	v = slices.Clone(v[:min(len(v), shownEntries+1)])
	for i, x := range v {
		v[i], _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 9, 64), 64)
	}
	return chart.Tuple(v, 4-btoi(r.hasLoss()), shownEntries)
}

func rowLine(s *Setup, r *Track, e *learn.Explanation) string {
	row, x := strconv.Itoa(r.Data.Number(e.Row)), written(r, e.X)
	switch r.Model.Rule {
	case learn.Value:
		return s.Say("explain.row_value", "row", row, "x", x, "y", chart.Number(e.Y, 4))
	case learn.Sign:
		return s.Say("explain.row_value", "row", row, "x", x, "y", [...]string{"−1", "+1"}[r.Data.Class(e.Row)])
	default:
		return s.Say("explain.row_class", "row", row, "x", x, "class", r.Data.Classes[r.Data.Class(e.Row)])
	}
}

// judgement says how the weights did on a row before the update.
func judgement(s *Setup, at *Instant) string {
	r, e := at.Run, at.Update
	text := s.Say("explain.score", "score", chart.Number(e.Scores[0], 4))
	if len(e.Scores) > 1 {
		text = s.Say("explain.scores", "scores", written(r, e.Scores))
	}
	if at.Beat == chart.After {
		text = s.Say("explain.earlier", "scores", text)
	}
	switch m := r.Model; {
	case m.Probabilistic():
		return s.Say("explain.probability", "scores", text, "probability", chart.Number(m.Probability(e.Scores, r.Data.Class(e.Row)), 3))
	case e.Verdict == learn.WrongClass:
		return s.Say("explain.wrong_class", "scores", text, "class", r.Data.Classes[m.Decide(e.Scores).Class])
	case e.Verdict == learn.OnBoundary:
		return s.Say("explain.on_boundary", "scores", text)
	case e.Verdict == learn.WrongSign:
		return s.Say("explain.wrong_sign", "scores", text)
	case e.Verdict == learn.Right && r.Trigger != "":
		return s.Say("explain.right_but", "scores", text, "condition", formulaText(r.Trigger))
	default:
		return text
	}
}

// sumLines writes the learner's working, and the update itself.
func sumLines(s *Setup, r *Track, e *learn.Explanation) (lines []string) {
	moves, name, width := e.Moves, s.Say("explain.weights"), r.Model.Width()
	if r.Model.Rows() > 1 && len(moves) == 2 {
		for _, m := range moves {
			lines = append(lines, s.Say("explain.class_move", "class", r.Data.Classes[m.Index], "term", formulaText(m.Formula), "from", written(r, m.Before), "to", written(r, m.After)))
		}
		return lines
	}
	// Of many rows of weights, that of the row's own class stands for all.
	move := moves[max(slices.IndexFunc(moves, func(m learn.Move) bool { return m.Index == int(e.Y) }), 0)]
	if r.Model.Rows() > 1 {
		name = s.Say("explain.class_weights", "class", r.Data.Classes[move.Index])
	}
	var terms []string
	for _, term := range e.Terms {
		value := chart.Number(term.Value[0], 4)
		if len(term.Value) > 1 {
			value = written(r, term.Value[move.Index*width:][:width])
		}
		terms = append(terms, formulaText(term.Symbol)+" = "+value)
	}
	for pair := range slices.Chunk(terms, 2) {
		lines = append(lines, strings.Join(pair, ",   "))
	}
	return append(lines,
		s.Say("explain.sum", "weights", name, "term", formulaText(move.Formula), "from", written(r, move.Before), "change", written(r, move.Change)),
		s.Say("explain.result", "weights", name, "to", written(r, move.After)))
}

// formulaText writes a learner's formula, which is in TeX's notation, in one line of plain text.
func formulaText(tex string) string {
	return strings.NewReplacer(
		`\mathbf`, "", `\mathrm`, "", `\hat`, "", `\frac`, "", "}{", " / ", "{", "", "}", "", `\,`, "·", "-", "−",
		`\eta`, "η", `\mu`, "μ", `\lambda`, "λ", `\epsilon`, "ε", `\Delta`, "Δ", `\sqrt`, "√", `\le`, "≤",
	).Replace(tex)
}
