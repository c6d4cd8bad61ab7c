package figure

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/internal/scalar"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/experiment"
)

// experiment adds what came of a run's experiment, after the run itself.
func (s *summary) experiment(r *experiment.Result) {
	switch {
	case r == nil:
		return
	case r.Points != nil:
		s.sweep(r)
	case r.Splits != nil && divergedSplits(r) > 0:
		s.line("Held out", "%s: %s diverged, so there is no mean", held(r), prose.Count(divergedSplits(r), "model"))
	case r.Splits != nil:
		s.line("Held out", "%s: %s", held(r), scoresText(r.Runs[0].Scores, experiment.ValidationErrorRate, experiment.ValidationLoss))
	}
	if r.Experiment.Repeat > 0 {
		s.repeat(r)
	}
}

func held(r *experiment.Result) string {
	if folds := r.Experiment.Validation.Folds; folds > 0 {
		return "each of " + prose.Count(folds, "fold")
	}
	return prose.Count(len(r.Splits[0].Held), "row")
}

func measureName(m experiment.Measure) string { return strings.ReplaceAll(m.String(), "_", " ") }

func measureText(m experiment.Measure, v float64) string {
	switch {
	case !scalar.Finite(v):
		return "-"
	case m.IsRate():
		return fmt.Sprintf("%.4g%%", 100*v)
	}
	return fmt.Sprintf("%.6g", v)
}

func scoresText(scores experiment.Scores, measures ...experiment.Measure) string {
	var parts []string
	for _, m := range measures {
		if scores.Has(m) {
			parts = append(parts, measureName(m)+" "+measureText(m, scores[m]))
		}
	}
	return strings.Join(parts, ", ")
}

func (s *summary) repeat(r *experiment.Result) {
	text := prose.Count(len(r.Runs), "run") + ", of which the one above is the first"
	if n := r.Count(learn.Limit); n > 0 {
		text += "; " + prose.Thousands(n) + " stopped at the limit of steps"
	}
	if n := r.Count(learn.Diverged); n > 0 {
		text += "; " + prose.Thousands(n) + " diverged and are left out of these numbers"
	}
	s.line("Repeat", "%s", text)
	rows := [][]string{{"", "mean", "sd", "min", "median", "max"}}
	for _, m := range r.RunMeasures() {
		stats, _ := r.Stats(m)
		row := []string{measureName(m)}
		for _, v := range []float64{stats.Mean, stats.SD, stats.Min, stats.Median, stats.Max} {
			row = append(row, measureText(m, v))
		}
		rows = append(rows, row)
	}
	s.table(rows)
	if d := r.Decomposition(); d != nil {
		s.line("", "bias² %.4g, variance %.4g", d.Bias2, d.Variance)
	}
}

func (s *summary) sweep(r *experiment.Result) {
	const mostRows = 30
	name, chosen := r.Experiment.Sweep.Name, r.Points[r.Chosen()]
	which := "the last"
	if r.Best >= 0 {
		which = "the best on validation"
	}
	text := fmt.Sprintf("%s of %s; the run above has %s, %.6g", prose.Count(len(r.Points), "value"), name, which, chosen.Value)
	if v := r.Experiment.Validation; v.Folds > 0 || v.Holdout > 0 {
		text += "; " + held(r) + " held out"
	}
	s.line("Sweep", "%s", text)

	measures := r.PointMeasures()
	rows := [][]string{{name}}
	for _, m := range measures {
		rows[0] = append(rows[0], measureName(m))
	}
	if chosen.Decomposition != nil {
		rows[0] = append(rows[0], "bias²", "variance")
	}
	diverged, models := 0, 0
	for i, p := range r.Points {
		diverged, models = diverged+p.Diverged, models+p.Models
		if len(r.Points) > mostRows && i != r.Chosen() {
			continue
		}
		row := []string{strconv.FormatFloat(p.Value, 'g', 6, 64)}
		for _, m := range measures {
			row = append(row, measureText(m, p.Mean[m]))
		}
		if d := p.Decomposition; d != nil && chosen.Decomposition != nil {
			row = append(row, fmt.Sprintf("%.4g", d.Bias2), fmt.Sprintf("%.4g", d.Variance))
		}
		rows = append(rows, append(row, pointRemark(p, i == r.Best)))
	}
	if s.table(rows); len(r.Points) > mostRows {
		s.line("", "--json, or a table such as -o sweep.csv, lists every value")
	}
	if diverged > 0 {
		s.line("Note", "%s of %s diverged; they are left out of the means, and their values cannot be the best", prose.Thousands(diverged), prose.Count(models, "model"))
	}
	if name == experiment.Rows && lacksClass(r) {
		s.line("Note", "the first rows lack a class, as in a sorted file; --split shuffle takes them at random")
	}
}

func pointRemark(p experiment.Point, best bool) string {
	var remarks []string
	if best {
		remarks = append(remarks, "best")
	}
	for _, end := range []struct {
		n    int
		what string
	}{{p.Diverged, "diverged"}, {p.Limited, "at the limit of steps"}} {
		if end.n == p.Models {
			remarks = append(remarks, end.what)
		} else if end.n > 0 {
			remarks = append(remarks, prose.Thousands(end.n)+" of "+prose.Thousands(p.Models)+" "+end.what)
		}
	}
	return strings.Join(remarks, ", ")
}

// lacksClass reports whether some point of a learning curve has, for all its rows, only one class.
func lacksClass(r *experiment.Result) bool {
	const enough = 12 // for chance to be unlikely
	d := r.Experiment.Data
	return d.Classes != nil && r.Experiment.Validation.InOrder && slices.ContainsFunc(r.Points, func(p experiment.Point) bool {
		return len(p.Used) >= enough && !slices.ContainsFunc(p.Used, func(row int32) bool { return d.Y[row] != d.Y[p.Used[0]] })
	})
}

// table adds cells in columns, unless there is only a heading.
func (s *summary) table(rows [][]string) {
	if len(rows) < 2 {
		return
	}
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(columns, strings.Join(row, "\t")+"\t") // A Builder does not fail.
	}
	_ = columns.Flush()
	for line := range strings.Lines(text.String()) {
		s.line("", "%s", strings.TrimRight(line, " \n"))
	}
}
