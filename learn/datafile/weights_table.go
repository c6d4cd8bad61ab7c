package datafile

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/historyfile"
)

func (in *input) tableOfWeights(ctx context.Context, d *learn.Data, o WeightOptions) (*recording, error) {
	in.text = withoutBrackets(withoutKnitrPrefix(in.text))
	var layout Options
	if strings.HasPrefix(in.text, ourHeader) {
		// Class names may hold anything, so there is no guessing here.
		layout = Options{Delimiter: ",", Header: HeaderPresent}
	}
	g, err := in.grid(ctx, layout)
	if err != nil {
		return nil, err
	}
	t := weightTable{g, map[string]int{}}
	for c, column := range g.columns {
		if _, taken := t.byName[column.name]; g.named && !taken {
			t.byName[column.name] = c
		}
	}
	rec := &recording{data: d}
	weights, pocket, err := t.layOut(rec, o)
	if err != nil {
		return nil, err
	}
	if int64(g.rows)*int64(len(weights)) > learn.MaxWeights {
		return nil, g.errorf("more than %s weights, which is the limit; keep fewer steps", grouped(learn.MaxWeights))
	}
	if rec.weights, err = t.gather(weights); err != nil {
		return nil, err
	}
	if rec.pocket, err = t.gather(pocket); err != nil {
		return nil, err
	}
	if rec.model.Rule == learn.Value {
		rec.data, rec.model.Loss = AsRegression(d), learn.Squared
	}
	if t.isOurs() {
		rec.steps, rec.rows, rec.gradients = t.measure(historyfile.StepColumn), t.measure(historyfile.RowColumn), t.measure(historyfile.GradientColumn)
		rec.recoverModel(t.measure(historyfile.ErrorsColumn), t.measure(historyfile.LossColumn))
	}
	return rec, nil
}

// withoutKnitrPrefix removes the "##" that R Markdown puts before each line of output.
func withoutKnitrPrefix(text string) string {
	for line := range contentLines(text, 0) {
		if !strings.HasPrefix(line.text, "##") {
			return text
		}
	}
	return strings.ReplaceAll(text, "##", "")
}

// withoutBrackets blanks out those of arrays and lists that Python printed, and
// the commas that end their lines. R's [1,] is a row name, and stays.
func withoutBrackets(text string) string {
	if start := strings.TrimSpace(text); !strings.HasPrefix(start, "[") || !strings.HasSuffix(start, "]") || strings.Contains(start, ",]") {
		return text
	}
	return strings.NewReplacer("], [", "\n", "],", "", "[", "", "]", "").Replace(text)
}

type weightTable struct {
	*grid
	byName map[string]int
}

func (t weightTable) isOurs() bool {
	return t.width() > 2 && t.columns[0].name == historyfile.StepColumn && t.columns[1].name == historyfile.RowColumn
}

// candidates returns the models that the data and --combine allow, the likeliest first.
func (t weightTable) candidates(d *learn.Data, o WeightOptions) []learn.Model {
	rules := []learn.Rule{learn.Highest}
	_, countsErrors := t.byName[historyfile.ErrorsColumn]
	switch rule, given := combineRule(o.Combine); {
	case d.Classes == nil:
		rules = []learn.Rule{learn.Value}
	case given && (len(d.Classes) > 2 || !t.isOurs()):
		rules = []learn.Rule{rule}
	case len(d.Classes) == 2:
		rules = []learn.Rule{learn.Sign, learn.Highest}
	case t.isOurs() && !countsErrors && AsRegression(d) != nil:
		// A target with a few whole values reads as classes, but was fitted as a number.
		rules = append(rules, learn.Value)
	}
	models := make([]learn.Model, len(rules))
	for i, rule := range rules {
		models[i] = learn.Model{Rule: rule, Inputs: len(d.Features), Degree: max(o.Degree, 1), Classes: len(d.Classes)}
	}
	return models
}

// layOut sets the model, and returns the columns of its weights and of its pocket.
func (t weightTable) layOut(rec *recording, o WeightOptions) (weights, pocket []int, err error) {
	d := rec.data
	models := t.candidates(d, o)
	columns := t.weightColumns()
	current := slices.DeleteFunc(slices.Clone(columns), func(c int) bool { return strings.HasPrefix(t.columns[c].name, historyfile.PocketPrefix) })

	// Columns named after classes say themselves what they are.
	byClass := slices.ContainsFunc(current, func(c int) bool { return strings.HasSuffix(t.columns[c].name, ".w0") })
	if byClass && d.Classes != nil {
		for _, rule := range [...]learn.Rule{learn.Highest, learn.Vote} {
			rec.model = models[0]
			if rec.model.Rule = rule; rec.model.Rows()*rec.model.Width() > len(columns) {
				continue
			}
			names := historyfile.WeightColumns(rec.model, d.Classes)
			weights, pocket = t.lookUp("", names), t.lookUp(historyfile.PocketPrefix, names)
			if weights != nil && len(weights)+len(pocket) == len(columns) {
				return weights, pocket, rec.combine(o.Combine)
			}
		}
	}
	if byClass {
		return nil, nil, t.otherClasses(current, models[0], d)
	}
	for _, rec.model = range models {
		if rec.model.Rows()*rec.model.Width() != len(current) {
			continue
		}
		if rec.model.Rows() == 1 {
			t.arrange(current, rec.model.Terms(d.Features))
		}
		return current, t.lookUp(historyfile.PocketPrefix, t.names(current)), rec.combine(o.Combine)
	}
	if one := models[0].Width(); o.Combine != "" && len(d.Classes) <= 2 && len(current) == one {
		rec.model.Rule = learn.Sign
		return nil, nil, rec.combine(o.Combine)
	}
	return nil, nil, t.wrongWidth(len(current), models[0], d)
}

// weightColumns returns the columns that are not counters, row names or measures.
func (t weightTable) weightColumns() []int {
	// Without another bias, "intercept" and "slope" are a line's own weights.
	derived := slices.ContainsFunc(t.columns, func(c column) bool {
		return isBiasName(c.name) && fold(c.name) != historyfile.InterceptColumn || strings.HasSuffix(c.name, ".w0")
	})
	slope := t.called(historyfile.SlopeColumn)
	derived = derived || len(slope) == 1 && t.number(slope[0]) >= 4
	return t.where(func(c int) bool {
		switch fold(t.columns[c].name) {
		case historyfile.SlopeColumn, historyfile.InterceptColumn:
			return !derived
		case historyfile.StepColumn, historyfile.RowColumn, historyfile.ErrorsColumn, historyfile.LossColumn, historyfile.GradientColumn,
			"iter", "iteration", "epoch", "error", "cost", "accuracy":
			return false
		}
		if strings.Contains(t.columns[c].name, ".w") {
			return true
		}
		rowNames := c == 0 && (t.rowNames || t.columns[0].unnamed || t.numbers(0) == 0 && t.holdsText(0))
		return !rowNames && !t.isID(c) && (!t.isMargin(c) || !t.isEmpty(c))
	})
}

func isBiasName(name string) bool {
	return slices.Contains([]string{"w0", "x0", "b", "bias", "intercept", "(intercept)", "const", "constant", "theta0", "beta0", "b0"}, fold(name))
}

// arrange puts the columns of one weight row in the order of the model's terms,
// as far as their names tell it.
func (t weightTable) arrange(columns []int, terms []string) {
	name := func(c int) string { return fold(t.columns[c].name) }
	term := func(c int) int {
		return slices.IndexFunc(terms[1:], func(term string) bool { return fold(term) == name(c) })
	}
	// A feature may be called b or x0. In "a,b,c" the b is no more than the second letter.
	candidates := slices.DeleteFunc(slices.Clone(columns), func(c int) bool { return term(c) >= 0 })
	lettered := slices.ContainsFunc(columns, func(c int) bool { return name(c) == "a" })
	bias := slices.IndexFunc(columns, func(c int) bool {
		return isBiasName(name(c)) && (len(candidates) != 1 || c == candidates[0]) && (name(c) != "b" || !lettered)
	})
	if !t.named || bias < 0 {
		return
	}
	copy(columns, slices.Concat(columns[bias:bias+1], columns[:bias], columns[bias+1:]))
	number := func(c int) int {
		n, err := strconv.Atoi(strings.TrimLeftFunc(name(c), unicode.IsLetter))
		if err != nil {
			return -1
		}
		return n
	}
	for _, place := range [...]func(int) int{term, number} {
		if rest := columns[1:]; !slices.ContainsFunc(rest, func(c int) bool { return place(c) < 0 }) {
			slices.SortStableFunc(rest, func(a, b int) int { return cmp.Compare(place(a), place(b)) })
			return
		}
	}
}

// lookUp returns the columns with these names, or nil unless all are there.
func (t weightTable) lookUp(prefix string, names []string) []int {
	columns := make([]int, len(names))
	for i, name := range names {
		var ok bool
		if columns[i], ok = t.byName[prefix+name]; !ok {
			return nil
		}
	}
	return columns
}

func (t weightTable) otherClasses(columns []int, m learn.Model, d *learn.Data) error {
	var rows []string
	for _, name := range t.names(columns) {
		if row, ok := strings.CutSuffix(name, ".w0"); ok {
			rows = append(rows, row)
		}
	}
	if m.Rule = learn.Highest; strings.Contains(rows[0], "-vs-") {
		m.Rule = learn.Vote
	}
	if d.Classes != nil && slices.Equal(rows, m.RowNames(d.Classes)) {
		return t.wrongWidth(len(columns), m, d)
	}
	have := "a continuous target"
	if d.Classes != nil {
		have = "the classes " + list(d.Classes)
	}
	return t.errorf("the weights are for %s, and the data has %s; give the --label, --classes and --positive of that run", list(rows), have)
}

// wrongWidth suggests the flag under which so many weights would fit.
func (t weightTable) wrongWidth(have int, m learn.Model, d *learn.Data) error {
	fix := "check --label, --features, --classes and --degree"
	other := m
	for other.Degree = 1; other.Width() <= min(have, learn.MaxFeatures+1); other.Degree++ {
		if other.Rows()*other.Width() == have {
			fix = fmt.Sprintf("they fit --degree %d", other.Degree)
		}
	}
	if other.Degree, other.Rule = m.Degree, learn.Vote; m.Classes > 2 && other.Rows()*other.Width() == have {
		fix = "they fit --combine vote"
	}
	if m.Classes > 2 && have == m.Width() {
		fix = "they fit two classes, which --positive or --classes would leave"
	}
	return t.errorAt(t.lineOf(0), 0, "a row has %s, and the data needs %s; %s", counted(have, "weight"), needs(m, d), fix)
}

// gather returns the cells of the columns, row after row. All must be numbers.
func (t weightTable) gather(columns []int) ([]float64, error) {
	if len(columns) == 0 {
		return nil, nil
	}
	values := make([]float64, 0, t.rows*len(columns))
	for row := range t.rows {
		for _, c := range columns {
			cell := t.at(row, c)
			if isGap(cell) {
				return nil, t.cellError(row, c, "a weight is missing; if the run diverged, keep only the rows above this one")
			} else if !isValue(cell) {
				return nil, t.cellError(row, c, "the weight %s is not a finite number; correct it, or remove the row", quote(t.text(cell)))
			}
			values = append(values, cell)
		}
	}
	return values, nil
}

// measure returns a column with NaN for what is not a number, or nil if there is no such column.
func (t weightTable) measure(name string) []float64 {
	c, ok := t.byName[name]
	if !ok {
		return nil
	}
	values := make([]float64, t.rows)
	for row := range values {
		if values[row] = t.at(row, c); !isValue(values[row]) {
			values[row] = math.NaN()
		}
	}
	return values
}
