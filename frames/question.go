package frames

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/learn"
)

// Limits of a worksheet, which lists its data and is worked by hand.
const (
	MaxWorksheetRows     = 40
	MaxWorksheetFeatures = 5
	MaxWorksheetSteps    = 50
)

// Question is a run put as an exercise. It holds nothing that the run found out,
// and converts to historyfile.Question.
type Question struct {
	// Task says what to do, and Given has a name and a statement for the start, the rule and so on.
	Task  string
	Given [][2]string
	// Data has the names of the columns, and then a line for each row.
	Data [][]string
	// Steps are those to work out. If Open is set, their number is part of the answer, and there are some to spare.
	Steps []int
	Open  bool
	// Rows has the number of each step's row where chance chose it, and is else nil.
	Rows []int
}

// NewQuestion returns what [Options.Worksheet] asks about a run, in the options' language.
func NewQuestion(h *learn.History, o Options) (*Question, error) {
	catalog, err := o.Catalog(Script{Runs: []Run{{History: h}}})
	if err != nil {
		return nil, err
	}
	return ask(&Setup{Catalog: catalog, Options: &o}, &Track{History: h})
}

// askable says why a run cannot be worked by hand from a page, or returns nil.
func askable(r *Track, o *Options) error {
	switch d := r.Data; {
	case len(r.Rule) == 0 || r.Parts != nil || r.hasLoss() && (r.Dual || !r.ClosedForm && !r.Explains()):
		return optionError("worksheet", "needs one rule to follow by hand: a perceptron, the closed form, or descent at a given rate")
	case d.Len() > MaxWorksheetRows || len(d.Features) > MaxWorksheetFeatures:
		return optionError("worksheet", fmt.Sprintf("lists its data, at most %d rows of %d features, not %d of %d", MaxWorksheetRows, MaxWorksheetFeatures, d.Len(), len(d.Features)))
	case r.Batch > 1 && r.Batch < d.Len() && r.Seeded:
		return optionError("worksheet", "cannot say which rows a random batch has: choose the order cyclic")
	case len(o.At) > MaxWorksheetSteps || len(o.At) == 0 && r.Steps() > MaxWorksheetSteps:
		return optionError("worksheet", fmt.Sprintf("has room for %d updates, and the run makes %d: limit its steps", MaxWorksheetSteps, r.Steps()))
	}
	return nil
}

func ask(s *Setup, r *Track) (*Question, error) {
	if err := askable(r, s.Options); err != nil {
		return nil, err
	}
	q, order := &Question{Given: given(s, r), Data: dataLines(s, r)}, orderOf(r)
	chance, last := r.Seeded && r.Steps() > 0 && r.Row(1) >= 0, r.Steps()
	if q.Open = r.Status == learn.Converged && !r.hasLoss() && !chance && len(s.Options.At) == 0; q.Open {
		last += 3 - (last+1)%3 // many counts give the same room
	}
	for step := 1; step <= last; step++ {
		if at := s.Options.At; len(at) == 0 || slices.Contains(at, step) || step == last && slices.Contains(at, LastStep) {
			q.Steps = append(q.Steps, step)
		}
	}
	switch {
	case len(q.Steps) == 0:
		return nil, optionError("worksheet", "has no update to ask for")
	case q.Open:
		q.Task = s.Say("worksheet.until_done")
	case len(s.Options.At) > 0:
		q.Task = s.Say("worksheet.listed")
	default:
		q.Task = s.Count("worksheet.updates", last)
	}
	if chance {
		var all []string
		for step := 1; step <= min(slices.Max(q.Steps), MaxWorksheetSteps); step++ {
			all = append(all, strconv.Itoa(r.Data.Number(r.Row(step))))
		}
		for _, step := range q.Steps {
			q.Rows = append(q.Rows, r.Data.Number(r.Row(step)))
		}
		q.Given = append(q.Given, [2]string{s.Say("worksheet.order"), s.Say("worksheet.these_rows", "rows", listed(s, all))})
	} else if order != "" {
		q.Given = append(q.Given, [2]string{s.Say("worksheet.order"), s.Say([...]string{"worksheet.cyclic", "worksheet.restart"}[btoi(order == "restart")])})
	}
	return q, nil
}

func orderOf(r *Track) string {
	order, _ := r.Setting("order")
	return order.Word
}

// given states the score, the start and the rule.
func given(s *Setup, r *Track) (lines [][2]string) {
	add := func(name string, statements ...string) {
		for _, statement := range statements {
			lines, name = append(lines, [2]string{name, statement}), ""
		}
	}
	from, width := btoi(r.NoBias), r.Model.Width()
	vector := func(v []float64) string { return tuple(v[from:], 0, 6, 12) }
	score := `s = \mathbf{w}\cdot\mathbf{x}`
	if r.Model.Rows() > 1 {
		score = `s_k = \mathbf{w}_k\cdot\mathbf{x},\quad \hat{y} = \arg\max_k s_k`
		if r.Model.Probabilistic() {
			score = `s_k = \mathbf{w}_k\cdot\mathbf{x},\quad p_k = e^{s_k} / \sum_j e^{s_j}`
		}
	}
	terms := termNames(s, r)
	terms[0] = tex.Math("1")
	rules := r.Rule
	if r.Dual { // its first formula is the score, and its bias stands apart
		score, rules, from = rules[0], rules[1:], 1
	}
	add(s.Say("worksheet.score"), s.Say("worksheet.score_of", "score", tex.Math(score), "terms", strings.Join(terms[from:], ", ")))
	if r.OnZScores() {
		means, deviations := make([]float64, width), make([]float64, width)
		for j := 1; j < width; j++ {
			w := make([]float64, width)
			w[j] = 1
			w = r.ToTrained(w)
			means[j], deviations[j] = w[0], w[j]
		}
		add("", s.Say("explain.standardized"), s.Say("worksheet.moments", "means", tex.Math(tuple(means[1:], 0, 6, 12)), "deviations", tex.Math(tuple(deviations[1:], 0, 6, 12))))
	}
	if r.Model.Rows() > 1 && !r.hasLoss() {
		add("", s.Say("worksheet.ties"))
	}
	start := r.ToTrained(r.Weights(0))
	var starts []string
	for k := range r.Model.Rows() {
		starts = append(starts, tex.Math(weightsName(r, k)+" = "+vector(start[k*width:][:width])))
	}
	if largest(start) == 0 && len(starts) > 1 {
		starts = []string{tex.Math(`\mathbf{w}_k = ` + vector(start[:width]))}
	}
	if r.Dual {
		starts = []string{tex.Math(`\alpha_i = 0` + [...]string{`,\quad b = 0`, ""}[btoi(r.NoBias)])}
	}
	add(s.Say("worksheet.start"), starts...)

	var rule []string
	for _, line := range rules {
		rule = append(rule, tex.Math(line))
	}
	if r.Trigger != "" && !r.hasLoss() {
		rule = []string{s.Say("worksheet.if", "condition", tex.Math(r.Trigger), "rule", listed(s, rule))}
	}
	formulas := strings.Join(r.Rule, " ")
	if values := constants(r, formulas, ""); values != nil {
		rule = append(rule, tex.Math(strings.Join(values, `,\quad `)))
	}
	if r.Pocket() {
		rule = append(rule, s.Say("worksheet.pocket"))
	}
	add(s.Say("worksheet.rule"), rule...)
	return lines
}

// dataLines writes the rows with all the digits that a hand would use.
func dataLines(s *Setup, r *Track) [][]string {
	d := r.Data
	head := []string{s.Say("worksheet.row")}
	for _, name := range d.Features {
		head = append(head, columnName(s, name))
	}
	lines := [][]string{append(head, tex.Math("y"))}
	for row := range d.Len() {
		line := []string{strconv.Itoa(d.Number(row))}
		for _, v := range d.Row(row) {
			line = append(line, chart.Number(v, 7))
		}
		switch r.Model.Rule {
		case learn.Value:
			line = append(line, chart.Number(d.Y[row], 7))
		case learn.Sign:
			line = append(line, [...]string{"−1", "+1"}[d.Class(row)])
		default:
			line = append(line, d.Classes[d.Class(row)])
		}
		lines = append(lines, line)
	}
	return lines
}
