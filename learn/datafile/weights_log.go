package datafile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/historyfile"
)

// logRecording reads the weights that another program logged.
func (t weightTable) logRecording(d *learn.Data, o WeightOptions) (*recording, error) {
	rec := &recording{origin: t.origin, data: d, notes: slices.Clone(t.notes)}
	if o.Columns == nil && t.namesClasses() {
		// Columns named after classes say themselves what they are.
		if err := t.layOutHistory(rec, []learn.Rule{learn.Highest, learn.Vote}, o); err != nil {
			return nil, err
		}
	} else if err := t.layOutLog(rec, o); err != nil {
		return nil, err
	}
	if err := rec.combine(o.Combine); err != nil {
		return nil, err
	}
	if err := rec.takeOptions(o); err != nil {
		return nil, err
	}
	t.numberSteps(rec)
	return rec, nil
}

// namesClasses reports whether the weights are named as in a history of several rows.
func (t weightTable) namesClasses() bool {
	biases := t.where(func(c int) bool {
		return strings.HasSuffix(t.columns[c].name, ".w0") && t.columns[c].name != historyfile.PocketPrefix+"w0"
	})
	return len(biases) > 1 || len(biases) == 1 && strings.Contains(t.columns[biases[0]].name, "-vs-")
}

func (t weightTable) layOutLog(rec *recording, o WeightOptions) error {
	l, err := t.findWeights(rec.data, o)
	if err != nil {
		return err
	}
	if l.ignored != nil {
		rec.notes = append(rec.notes, t.errorf("left out %s, as the weights are %s; --columns chooses others", list(t.names(l.ignored)), list(t.names(l.columns))).Error())
	}
	if rec.model, err = t.chooseModel(l, rec.data, o); err != nil {
		return err
	}
	rec.model.Centres = t.centres(rec.data, rec.model.Degree)
	columns := l.columns
	if o.NoBias {
		columns = nil
		for row := range slices.Chunk(l.columns, rec.model.Width()-1) {
			columns = append(append(columns, noColumn), row...)
		}
	} else if rec.pocket, err = t.gather(t.lookUp(historyfile.PocketPrefix, t.names(columns))); err != nil {
		return err
	}
	if rec.weights, err = t.gather(columns); err != nil {
		return err
	}
	if rec.model.Rule == learn.Value {
		classes := rec.data
		if rec.data, rec.model.Loss = AsRegression(classes), learn.Squared; rec.data != classes && !t.fitsNumber(rec, classes, o) {
			return t.errorf("one row of weights does not tell %d classes apart; give --positive or --classes to leave two, or --loss squared if it fits %s as a number",
				len(classes.Classes), quote(classes.Label))
		}
	}
	if o.Columns == nil && !o.Standardized {
		return t.doubtFit(rec, l, o)
	}
	return nil
}

// chooseModel returns the one model that has as many weights as the layout.
func (t weightTable) chooseModel(l weightLayout, d *learn.Data, o WeightOptions) (learn.Model, error) {
	var rules []learn.Rule
	switch rule, given := combineRule(o.Combine); {
	case d.Classes == nil:
		rules = []learn.Rule{learn.Value}
	case len(d.Classes) == 2 && given:
		rules = []learn.Rule{rule, learn.Sign}
	case len(d.Classes) == 2:
		rules = []learn.Rule{learn.Sign, learn.Highest}
	case given:
		rules = []learn.Rule{rule}
	case AsRegression(d) != nil:
		// A target with a few whole values reads as classes, but may have been fitted as a number.
		rules = []learn.Rule{learn.Highest, learn.Value}
	default:
		rules = []learn.Rule{learn.Highest}
	}
	m := learn.Model{Inputs: len(d.Features), Degree: cmp.Or(o.Degree, l.degree, 1), Classes: len(d.Classes)}
	have, absent := len(l.columns), 0
	if o.NoBias {
		absent = 1
	}
	if have == 0 {
		return m, refuse("columns", "names no column")
	}
	for _, m.Rule = range rules {
		if m.Rows()*(m.Width()-absent) != have || l.rows != 0 && l.rows != m.Rows() {
			continue
		}
		if degree := degreeFor(d, have+absent); degree > 1 && m.Rows() > 1 && len(rules) > 1 && l.rows == 0 && o.Degree == 0 && o.Combine == "" {
			return m, t.errorf("%d weights may be one row of degree %d, or a row for each class; give --degree %[2]d or --combine soft", have, degree)
		}
		return m, nil
	}
	m.Rule = rules[0]
	return m, t.wrongWidth(l, m, d, o)
}

// wrongWidth suggests the flag under which so many weights would fit.
func (t weightTable) wrongWidth(l weightLayout, m learn.Model, d *learn.Data, o WeightOptions) error {
	have, pairs := len(l.columns), m
	pairs.Rule = learn.Vote
	var fixes []string
	if o.NoBias {
		fixes = append(fixes, "with --no-bias the file has no column for the bias")
	}
	for _, rows := range slices.Compact([]int{m.Rows(), 1}) {
		if degree := degreeFor(d, have/rows); have%rows == 0 && degree > 0 && degree != m.Degree && (rows == m.Rows() || AsRegression(d) != nil) {
			fixes = append(fixes, fmt.Sprintf("they fit --degree %d", degree))
		}
	}
	switch {
	case m.Classes > 2 && pairs.Rows()*pairs.Width() == have:
		fixes = append(fixes, "they fit --combine vote")
	case m.Classes > 2 && have == m.Width():
		fixes = append(fixes, "they fit two classes, which --positive or --classes would leave")
	case have == m.Rows()*(m.Width()-1) && !o.NoBias:
		fixes = append(fixes, "they fit --no-bias")
	case have > m.Rows()*m.Width() && o.Columns == nil:
		fixes = append(fixes, "if some are not weights, name those that are with --columns, the bias first")
	case fixes == nil:
		fixes = append(fixes, "check --columns, --label, --features, --classes and --degree")
	}
	return t.errorAt(t.lineOf(0), 0, "a row has %s, and the data needs %s; %s", prose.Count(have, "weight"), needs(m, d), strings.Join(fixes, "; or "))
}

// fitsNumber reports whether one row of weights is a regression on a target
// that was read as classes, and not a classifier of two of them.
func (t weightTable) fitsNumber(rec *recording, classes *learn.Data, o WeightOptions) bool {
	if o.Loss != "" || o.Zero != nil {
		return slices.Contains(lossesCalled(o.Loss), learn.Squared)
	}
	if 2*len(classes.Classes) > classes.Len() || slices.ContainsFunc(t.columns, func(c column) bool { return parseName(c.name).has(squaredErrorWords) }) {
		return true
	}
	last := rec.weights[len(rec.weights)-rec.size():]
	if o.Standardized {
		last, _ = learn.Unstandardize(rec.data, rec.model.Degree, last)
	}
	return rec.badness(last) < rec.baseline()
}

// badness returns the errors of w, or a regression's loss.
func (rec *recording) badness(w []float64) float64 {
	h, err := learn.Replay(rec.data, rec.model, w)
	if err != nil {
		return rec.baseline()
	}
	if rec.model.Rule == learn.Value {
		return h.Evaluate(w, rec.data).Loss
	}
	return float64(h.Errors(w, rec.data))
}

// baseline returns the badness of the best constant prediction.
func (rec *recording) baseline() float64 {
	if rec.model.Rule == learn.Value {
		return stat.PopVariance(rec.data.Y, nil) / 2
	}
	counts := make([]int, len(rec.data.Classes))
	for i := range rec.data.Len() {
		counts[rec.data.Class(i)]++
	}
	return float64(rec.data.Len() - slices.Max(counts))
}

// doubtFit speaks up where the last weights are of little use as they were
// read, and good if read as programs often write them.
func (t weightTable) doubtFit(rec *recording, l weightLayout, o WeightOptions) error {
	const fewestRows = 20 // On fewer, any weights may fit by chance.
	last, baseline := rec.weights[len(rec.weights)-rec.size():], rec.baseline()
	asRead := rec.badness(last)
	if rec.data.Len() < fewestRows || asRead < baseline/2 {
		return nil
	}
	good := min(asRead, baseline) / 2
	if width := rec.model.Width(); l.assumed && !o.NoBias && rec.badness(biasToFront(last, width)) < good {
		return t.errorf("the weights fit the data far better if the bias is last; give --columns %s if it is, or --columns %s if it is first",
			t.spell(biasToFront(l.columns, width)), t.spell(l.columns))
	}
	if w, err := learn.Unstandardize(rec.data, rec.model.Degree, last); err == nil && rec.badness(w) < good {
		rec.notes = append(rec.notes, t.errorf("the last weights fit z-scores far better than the file's units; if they were learned on z-scores, give --standardized-weights").Error())
	}
	return nil
}

// biasToFront moves the last item of each row to its front.
func biasToFront[T int | float64](rows []T, width int) (moved []T) {
	for row := range slices.Chunk(rows, width) {
		moved = append(append(moved, row[width-1]), row[:width-1]...)
	}
	return moved
}

// takeOptions gives a log's model what only the user knows of it.
func (rec *recording) takeOptions(o WeightOptions) (err error) {
	m := &rec.model
	switch losses := lossesCalled(o.Loss); {
	case m.Rule == learn.Value && o.Zero != nil:
		return refuse("zero", "has no effect on a regression; leave it out")
	case m.Rule == learn.Value && losses != nil && !slices.Contains(losses, learn.Squared):
		return refuse("loss", "must be squared for a regression")
	case m.Rule != learn.Value && losses != nil:
		m.Loss = losses[0]
		m.Joint = m.Rule == learn.Highest && o.Combine == "" && m.Loss.Describe().Joint != nil
	case m.Loss == nil && o.L1+o.L2 != 0:
		return refuse([...]string{"l1", "l2"}[btoi(o.L2 != 0)], "has no effect without a loss to add it to; add --loss")
	}
	if o.Zero != nil {
		m.Zero = *o.Zero
	}
	rec.trace = learn.Trace{L1: o.L1, L2: o.L2, Standardized: o.Standardized, NoBias: o.NoBias && !o.Standardized}
	if !o.Standardized {
		return nil
	}
	if rec.weights, err = learn.Unstandardize(rec.data, m.Degree, rec.weights); err == nil && rec.pocket != nil {
		rec.pocket, err = learn.Unstandardize(rec.data, m.Degree, rec.pocket)
	}
	return err
}

// numberSteps takes the steps' numbers from a counter that skips, as in a log
// of every hundredth epoch. Otherwise the first row is step 0.
func (t weightTable) numberSteps(rec *recording) {
	for _, c := range t.where(func(c int) bool { return t.named && parseName(t.columns[c].name).has(counterWords) }) {
		values := t.measure(t.columns[c].name)
		if numbers := stepNumbers(values); numbers != nil && numbers[t.rows-1]-numbers[0] >= t.rows && !slices.Contains(rec.data.Features, t.columns[c].name) {
			rec.steps = values
			break
		}
	}
	if t.width() > 2 && t.columns[0].name == historyfile.StepColumn && t.columns[1].name == historyfile.RowColumn {
		rec.rows, rec.gradients = t.measure(historyfile.RowColumn), t.measure(historyfile.GradientColumn)
	}
}

// spell returns a value of --columns that can be pasted into a shell.
func (t weightTable) spell(columns []int) string {
	const most = 40
	items := t.names(columns)
	if !t.named || slices.ContainsFunc(columns[:min(most, len(columns))], func(c int) bool { return !isPlainWord(t.columns[c].name) || len(t.called(t.columns[c].name)) > 1 }) {
		for i, c := range columns {
			// A name such as "0" comes before a number.
			if !allDigits(items[i]) {
				items[i] = strconv.Itoa(t.number(c))
			}
		}
	}
	if len(items) > most {
		items = append(items[:most], "…")
	}
	return strings.Join(items, ",")
}
