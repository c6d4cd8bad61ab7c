package datafile

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/historyfile"
)

// isHistoryWeight reports whether name is like w0 or A.w0.
func isHistoryWeight(name string) bool {
	number, ok := strings.CutPrefix(name[strings.LastIndexByte(name, '.')+1:], "w")
	return ok && allDigits(number)
}

// historyWeights returns the columns that are named as a history's weights are.
// Those of other runs in a comparison are empty.
func (t weightTable) historyWeights() []int {
	return t.where(func(c int) bool { return t.named && isHistoryWeight(t.columns[c].name) && !t.isEmpty(c) })
}

// isHistory reports whether the table is a CSV history of plaanim's, even one
// that a spreadsheet or a data frame has saved again.
func (t weightTable) isHistory() bool {
	has := func(name string) bool { _, ok := t.byName[name]; return ok }
	if !has(historyfile.StepColumn) || !has(historyfile.RowColumn) || !has(historyfile.ErrorsColumn) && !has(historyfile.LossColumn) {
		return false
	}
	ownBias := slices.ContainsFunc(t.columns, func(c column) bool {
		return c.name != historyfile.InterceptColumn && !isHistoryWeight(c.name) && parseName(c.name).isBias()
	})
	return !ownBias && slices.ContainsFunc(t.columns, func(c column) bool { return c.name == "w0" || strings.HasSuffix(c.name, ".w0") })
}

// historyRecording reads a CSV history. Its columns give the layout of the
// weights, and its errors and losses the rest of the model.
func (t weightTable) historyRecording(ctx context.Context, d *learn.Data, o WeightOptions) (*recording, error) {
	if c, ok := t.byName[historyfile.RunColumn]; ok && math.Float64bits(t.at(0, c)) != math.Float64bits(t.at(t.rows-1, c)) {
		return nil, t.errorf("this table holds several runs; keep the rows of one")
	}
	rec := &recording{
		origin: t.origin, data: d, trace: learn.Trace{NoBias: o.NoBias},
		steps: t.measure(historyfile.StepColumn), rows: t.measure(historyfile.RowColumn), gradients: t.measure(historyfile.GradientColumn),
		errors: t.measure(historyfile.ErrorsColumn), losses: t.measure(historyfile.LossColumn),
	}
	rules := []learn.Rule{learn.Sign, learn.Highest, learn.Vote}
	if _, oneRow := t.byName["w0"]; oneRow && rec.errors == nil {
		if rules, rec.data = []learn.Rule{learn.Value}, AsRegression(d); rec.data == nil {
			return nil, t.errorf("the weights fit a number, and the data's label %s is text; give the --label of that run", quote(d.Label))
		}
	}
	if err := t.layOutHistory(rec, rules, o); err != nil {
		return nil, err
	}
	return rec, rec.identify(ctx, o)
}

// layOutHistory finds the rule and degree whose weights have the table's names, and gathers them.
func (t weightTable) layOutHistory(rec *recording, rules []learn.Rule, o WeightOptions) (err error) {
	d, columns := rec.data, t.historyWeights()
	width := 0
	for _, name := range t.names(columns) {
		if strings.HasSuffix(name, "w0") && width > 0 {
			break
		}
		width++
	}
	m := learn.Model{Inputs: len(d.Features), Degree: degreeFor(d, width), Classes: len(d.Classes)}
	switch {
	case m.Degree == 0:
		return t.errorf("the weights are for %s, and the data has %d: %s; give the --features and --label of that run",
			prose.Count(width-1, "feature"), m.Inputs, list(d.Features))
	case o.Degree != 0 && o.Degree != m.Degree:
		return t.errorf("with %s the weights have degree %d, not %d; leave out --degree, or give the --features of that run",
			prose.Count(m.Inputs, "feature"), m.Order(), max(o.Degree, 0))
	}
	for _, m.Rule = range rules {
		if m.Rule == learn.Sign && m.Classes != 2 || m.Rule != learn.Value && m.Classes == 0 || m.Rows()*width > len(columns) {
			continue
		}
		names := historyfile.WeightColumns(m, d.Classes)
		weights, pocket := t.lookUp("", names), t.lookUp(historyfile.PocketPrefix, names)
		if len(pocket) > 0 && t.isEmpty(pocket[0]) {
			pocket = nil
		}
		if weights != nil && len(weights)+len(pocket) == len(columns) {
			m.Centres = t.centres(d, m.Degree)
			rec.model = m
			if rec.weights, err = t.gather(weights); err == nil {
				rec.pocket, err = t.gather(pocket)
			}
			return err
		}
	}
	return t.otherClasses(columns, d)
}

// centres returns the Model.Centres that the table's columns state.
func (t weightTable) centres(d *learn.Data, degree int) (centres []float64) {
	for j, name := range d.Features {
		if values := t.measure(name + historyfile.CentreSuffix); values != nil && degree > 1 {
			if centres == nil {
				centres = make([]float64, len(d.Features))
			}
			centres[j] = values[0]
		}
	}
	return centres
}

func (t weightTable) otherClasses(columns []int, d *learn.Data) error {
	var rows []string
	for _, name := range t.names(columns) {
		if row, ok := strings.CutSuffix(name, ".w0"); ok && !strings.HasPrefix(name, historyfile.PocketPrefix) {
			rows = append(rows, row)
		}
	}
	theirs, have := "two classes", "a continuous target"
	if rows != nil {
		theirs = list(rows)
	}
	if d.Classes != nil {
		have = "the classes " + list(d.Classes)
	}
	return t.errorf("the weights are for %s, and the data has %s; give the --label, --classes and --positive of that run", theirs, have)
}
