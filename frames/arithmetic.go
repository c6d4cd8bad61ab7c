package frames

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/learn"
)

// arithmetic writes a run's updates on a board: the row and how it scored, the
// learner's working, and the rule above its numbers. The learner supplies every formula.
type arithmetic struct {
	*Setup
	run  *Track
	inks updateInks
	// digits are the significant ones, and entries how many numbers of a vector are shown.
	digits, entries int
	// first is the run's first update, whose formulas stand between the updates that are explained.
	first *learn.Explanation
	notes []string
	// strut follows each entry of a column, to make room for handwriting.
	strut string
}

func newArithmetic(s *Setup, r *Track, notes []string) *arithmetic {
	a := &arithmetic{Setup: s, run: r, inks: newUpdateInks(s, r), digits: 4 - btoi(r.hasLoss()), entries: 6, first: r.Explain(1), notes: notes}
	if r.Model.Rows() > 1 || a.first != nil && len(a.first.Terms) > 2 {
		a.entries = 4
	}
	if r.OnZScores() {
		a.notes = slices.Insert(a.notes, 0, s.Say("explain.standardized"))
	}
	if r.L1 > 0 {
		a.notes = append(a.notes, s.Say("explain.shrinkage"))
	}
	if r.Model.Rows() > 2 && a.first != nil && len(a.first.Moves) > 2 {
		a.notes = append(a.notes, s.Say("explain.other_classes"))
	}
	return a
}

func (a *arithmetic) board(m Moment) []chart.Table {
	at := a.run.At(m)
	if at.Update == nil {
		return a.between(at)
	}
	e, moves := at.Update, shownMoves(at.Update)
	tables := []chart.Table{lines(a.rowLines(at)...), lines(a.termLines(e, moves)...)}
	for i, move := range moves {
		move = a.cleaned(move)
		write, made := columnWriter(move, a.digits), at.Beat == chart.After
		before, change, after := a.column(move.Before, write), a.unknown(), a.unknown()
		if made || gestures(at, moves)[i].slide > 0 {
			change = a.column(move.Change, write)
		}
		if made {
			after = a.column(move.After, write)
		}
		tables = append(tables, a.equation(move, replaced(at), after, before, change))
	}
	return a.footnoted(tables)
}

// between keeps the rule in place where no update is explained, above the weights as they stand.
func (a *arithmetic) between(at *Instant) []chart.Table {
	tables := []chart.Table{{}, {}}
	if a.first == nil {
		return tables
	}
	for _, move := range shownMoves(a.first) {
		now := shownWeights(a.run, at.Step, move.Index)
		column := a.column(now, func(v float64) string { return chart.TeXNumber(v, a.digits) })
		t := a.equation(move, false, "", column, "")
		t.Rows[1][2], t.Rows[1][4] = "", ""
		tables = append(tables, t)
	}
	return a.footnoted(tables)
}

// footnoted ends a board with the notes, which have one place however many equations there are.
func (a *arithmetic) footnoted(tables []chart.Table) []chart.Table {
	notes := lines(a.notes...)
	notes.Footnote = true
	for len(tables) < 4 {
		tables = append(tables, chart.Table{})
	}
	return append(tables, notes)
}

func lines(texts ...string) (t chart.Table) {
	for _, text := range texts {
		t.Rows = append(t.Rows, []string{text})
	}
	return t
}

// shownMoves returns at most two rows of weights: that of the row's own class, and the other that changes most.
func shownMoves(e *learn.Explanation) []learn.Move {
	moves := slices.Clone(e.Moves)
	weight := func(m learn.Move) float64 {
		if e.Row >= 0 && m.Index == int(e.Y) {
			return math.Inf(1)
		}
		return floats.Norm(m.Change, 2)
	}
	slices.SortStableFunc(moves, func(a, b learn.Move) int { return btoi(weight(a) < weight(b)) - btoi(weight(a) > weight(b)) })
	return moves[:min(len(moves), 2)]
}

// cleaned returns a move without rounding noise, and without a bias that the run does not have.
func (a *arithmetic) cleaned(m learn.Move) learn.Move {
	before, after := m.Before, m.After
	for _, v := range []*[]float64{&m.Before, &m.Change, &m.After} {
		*v = clearedWeights(a.run, m.Index, *v, before, after)
	}
	return m
}

func (a *arithmetic) tuple(v []float64, size float64) string {
	return tuple(v[btoi(a.run.NoBias):], size, a.digits, 4)
}

// rowLines say which row is looked at, and what the weights make of it.
func (a *arithmetic) rowLines(at *Instant) []string {
	r, e := a.run, at.Update
	if e.Row < 0 {
		if r.Batch < 2 {
			return nil
		}
		return []string{a.Say([...]string{"explain.batch", "explain.all_rows"}[btoi(r.Batch >= r.Data.Len())], "rows", strconv.Itoa(r.Batch))}
	}
	row, class := strconv.Itoa(r.Data.Number(e.Row)), r.Data.Class
	x := tex.Colored(a.inks.change, `\mathbf{x}`)
	given := tex.Math(tex.Colored(a.inks.change, `\mathbf{x} = `+a.tuple(e.X, float64(btoi(e.Standardized)))))
	scores := make([]float64, len(e.Scores))
	for k, score := range e.Scores {
		scores[k] = cleared(score, largest(floats.MulTo(make([]float64, len(e.X)), e.X, e.Before[k*len(e.X):][:len(e.X)])))
	}
	score := tex.Math(`s = ` + tex.Colored(a.inks.before(0, replaced(at)), `\mathbf{w}`) + `\cdot` + x + ` = ` + chart.TeXNumber(scores[0], a.digits))
	var head string
	switch r.Model.Rule {
	case learn.Value:
		head = a.Say("explain.row_value", "row", row, "x", given, "y", tex.Math("y = "+chart.TeXNumber(e.Y, 4)))
	case learn.Sign:
		sign := [...]string{"−1", "+1"}[class(e.Row)]
		y := tex.Math("y = " + sign)
		if name := classNames(r.Data)[class(e.Row)]; name != sign && "+"+name != sign { // the legend has another name for it
			y += " (" + className(r, class(e.Row)) + ")"
		}
		head = a.Say("explain.row_value", "row", row, "x", given, "y", y)
	default:
		head = a.Say("explain.row_class", "row", row, "x", given, "class", className(r, class(e.Row)))
		score = a.Say("explain.scores", "scores", tex.Math(tuple(scores, 0, a.digits, 4)))
		if len(scores) > 4 { // only those of the classes that are shown
			var some []string
			for _, m := range shownMoves(e) {
				some = append(some, "s"+ofClass(r, m.Index)+" = "+chart.TeXNumber(scores[m.Index], a.digits))
			}
			score = tex.Math(strings.Join(some, `,\; `))
		}
	}
	return []string{head, a.judged(e, score, scores)}
}

// judged adds to a row's score what it means.
func (a *arithmetic) judged(e *learn.Explanation, score string, scores []float64) string {
	switch r := a.run; {
	case r.Model.Probabilistic():
		return a.Say("explain.probability", "scores", score, "probability", tex.Math(chart.TeXNumber(r.Model.Probability(e.Scores, r.Data.Class(e.Row)), 3)))
	case e.Verdict == learn.NoVerdict:
		return a.Say("explain.residual", "scores", score, "residual", tex.Math(`y - s = `+chart.TeXNumber(cleared(e.Y-e.Scores[0], math.Abs(e.Y)), a.digits)))
	case e.Verdict == learn.WrongClass && scores[int(e.Y)] == floats.Max(scores):
		return a.Say("explain.tie", "scores", score, "class", className(r, r.Model.Decide(e.Scores).Class))
	case e.Verdict == learn.WrongClass:
		return a.Say("explain.wrong_class", "scores", score, "class", className(r, r.Model.Decide(e.Scores).Class))
	case e.Verdict == learn.OnBoundary || e.Verdict == learn.WrongSign && scores[0] == 0:
		return a.Say("explain.on_boundary", "scores", score)
	case e.Verdict == learn.WrongSign:
		return a.Say("explain.wrong_sign", "scores", score)
	case r.Trigger != "" && !slices.Equal(e.Before, e.After):
		return a.Say("explain.right_but", "scores", score, "condition", tex.Math(r.Trigger))
	default:
		return score
	}
}

// termLines are the learner's working, and then the constants that it uses.
func (a *arithmetic) termLines(e *learn.Explanation, moves []learn.Move) (lines []string) {
	width := a.run.Model.Width()
	for _, t := range e.Terms {
		switch {
		case len(t.Value) == len(e.Before) && len(t.Value) > 1:
			// A state's lines for a second class would not fit.
			for _, move := range moves[:min(len(moves), 1+btoi(len(e.Terms) <= 2))] {
				lines = append(lines, tex.Math(defined(t, ofClass(a.run, move.Index))+" = "+a.tuple(t.Value[move.Index*width:][:width], largest(t.Value)/100)))
			}
		case t.Formula != "":
			lines = append(lines, tex.Math(defined(t, "")+" = "+chart.TeXNumber(t.Value[0], 4)))
		}
	}
	return append(lines, a.definitions(e, moves[0])...)
}

// defined writes how a term is found. One that is found from itself is assigned to, not equal.
func defined(t learn.Term, subscript string) string {
	switch {
	case t.Formula == "":
		return t.Symbol + subscript
	case strings.Contains(t.Formula, t.Symbol):
		return t.Symbol + subscript + ` \leftarrow ` + t.Formula
	default:
		return t.Symbol + subscript + " = " + t.Formula
	}
}

// definitions spell out a change whose formula is long, and the symbols that the formulas hold.
func (a *arithmetic) definitions(e *learn.Explanation, move learn.Move) (lines []string) {
	if name := changeName(move); name == deltaW && move.Formula != "+ "+deltaW {
		lines = append(lines, tex.Math(`\displaystyle `+tex.Colored(a.inks.change, name+" = "+strings.TrimPrefix(move.Formula, "+ "))))
	}
	formulas, given := move.Formula, []string{}
	for _, t := range e.Terms {
		formulas += " " + t.Formula
	}
	for _, t := range e.Terms {
		if t.Formula == "" && len(t.Value) == 1 {
			given, formulas = append(given, t.Symbol+" = "+chart.TeXNumber(t.Value[0], 4)), without(formulas, t.Symbol)
		}
	}
	if rows := a.run.AlphaRows(e.Step); len(rows) == 2 {
		given = append(given, "i = "+strconv.Itoa(a.run.Data.Number(rows[0])), "j = "+strconv.Itoa(a.run.Data.Number(rows[1])))
	}
	for some := range slices.Chunk(append(given, constants(a.run, formulas, strconv.Itoa(e.Step))...), 4) {
		lines = append(lines, tex.Math(strings.Join(some, `,\quad `)))
	}
	return lines
}

// without takes a command such as \eta out of formulas.
func without(formulas, symbol string) string {
	if !strings.HasPrefix(symbol, `\`) {
		return formulas
	}
	return strings.ReplaceAll(formulas, symbol, "")
}

// constants give a value to the run's symbols that some formulas hold. The step may be unknown.
func constants(r *Track, formulas, step string) (given []string) {
	for _, s := range r.Settings {
		if strings.HasPrefix(s.Symbol, `\`) && strings.Contains(formulas, s.Symbol) && s.Number != 0 {
			given = append(given, s.Symbol+" = "+chart.TeXNumber(s.Number, 4))
		}
	}
	if _, named := r.Setting("l2"); !named && r.L2 > 0 && strings.Contains(formulas, `\lambda`) { // as it follows from an SVM's cost
		given = append(given, `\lambda = `+chart.TeXNumber(r.L2, 4))
	}
	for _, usual := range [...][2]string{
		{`{N}`, "N = " + strconv.Itoa(r.Data.Len())}, {`{B}`, "B = " + strconv.Itoa(r.Batch)},
		{`^t`, "t = " + cmp.Or(step, `1, 2, \ldots`)}, {`\theta`, `\theta(z) = 1/(1 + e^{-z})`},
	} {
		if strings.Contains(formulas, usual[0]) {
			given = append(given, usual[1])
		}
	}
	return given
}

const deltaW = `\Delta\mathbf{w}`

// changeName is what a change is called on its arrow and above its numbers: its formula, unless that is long.
func changeName(m learn.Move) string {
	if len([]rune(tex.Plain(tex.Math(m.Formula)))) > 9 {
		return deltaW
	}
	return strings.TrimPrefix(m.Formula, "+ ")
}

// className is short enough for a subscript.
func className(r *Track, class int) string {
	name := []rune(r.Data.Classes[class])
	if len(name) > 16 {
		name = slices.Concat(name[:7], []rune("…"), name[len(name)-7:])
	}
	return string(name)
}

// ofClass is the subscript that tells a class's row of weights from the others.
func ofClass(r *Track, index int) string {
	if r.Model.Rows() == 1 {
		return ""
	}
	return "_{" + tex.Quote(className(r, index)) + "}"
}

func weightsName(r *Track, index int) string { return `\mathbf{w}` + ofClass(r, index) }

func newWeightsName(s *Setup, r *Track, index int) string {
	return weightsName(r, index) + "^{" + tex.Quote(s.Say("explain.new")) + "}"
}

func (a *arithmetic) column(v []float64, write func(float64) string) string {
	return `\begin{bmatrix*}[r]` + strings.Join(numerals(v, a.entries, `\vdots`, write), a.strut+`\\`) + a.strut + `\end{bmatrix*}`
}

// unknown is a column that is yet to be worked out.
func (a *arithmetic) unknown() string {
	return a.column(make([]float64, a.run.Model.Width()-btoi(a.run.NoBias)), func(float64) string { return `\;?\;` })
}

// equation sets the rule above three columns, each in its arrow's colour.
func (a *arithmetic) equation(m learn.Move, made bool, after, before, change string) chart.Table {
	in := func(c color.NRGBA, source string) string { return tex.Math(tex.Colored(c, source)) }
	old, now, name := a.inks.before(m.Index, made), a.inks.weights(m.Index), changeName(m)
	// A minus belongs to the change, whose numbers are added.
	plus, equals, index := tex.Math("+"), tex.Math("="), btoi(a.run.NoBias)-1
	sign := [...]string{plus, ""}[btoi(strings.HasPrefix(name, "-"))]
	names := numerals(make([]float64, a.run.Model.Width()-btoi(a.run.NoBias)), a.entries, `\vdots`, func(float64) string {
		index++
		return `w_{` + strconv.Itoa(index) + `}`
	})
	return chart.Table{Centered: true, Rows: [][]string{
		{"", in(now, newWeightsName(a.Setup, a.run, m.Index)), equals, in(old, weightsName(a.run, m.Index)), sign, in(a.inks.change, name)},
		{in(a.inks.former, `\begin{matrix}`+strings.Join(names, a.strut+`\\`)+a.strut+`\end{matrix}`), in(now, after), equals, in(old, before), plus, in(a.inks.change, change)},
	}}
}
