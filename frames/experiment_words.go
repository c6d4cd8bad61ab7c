package frames

import (
	"math"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/experiment"
)

// titledBy returns a result's first run with the settings that hold for all the
// others: without the swept one, and without numbers that the learner chose.
func titledBy(r *experiment.Result) *learn.History {
	h := &learn.History{Description: r.History.Description, Data: r.History.Data}
	h.Settings = slices.DeleteFunc(slices.Clone(h.Settings), func(s learn.Setting) bool {
		return r.Points != nil && s.Option == r.Experiment.Sweep.Name && swept(r) || s.Implied && s.Heading
	})
	return h
}

// swept reports whether a sweep changed the result's fits. One that is compared may keep a value of its own.
func swept(r *experiment.Result) bool {
	return len(r.Points) == 1 || slices.ContainsFunc(r.Points, func(p experiment.Point) bool { return !slices.Equal(p.Fit.Weights, r.Points[0].Fit.Weights) })
}

// name titles the studies, and lets their columns and names choose the language, as a script's runs do.
func (l *experimentSetup) name(o *Options) error {
	script, marked := Script{Runs: l.runs}, *o
	words, err := language(&script, &marked)
	if err != nil {
		return err
	}
	if l.runs = script.Runs; words.Lang() != "en" {
		o.Lang = words.Lang()
	}
	for i, title := range runTitles(words, l.runs) {
		l.studies[i].name = title
	}
	return nil
}

// narrate gives the scene its heading, captions and alt text.
func (l *experimentSetup) narrate(kind experimentKind) {
	var names []string
	for _, st := range l.studies {
		names = append(names, st.name)
	}
	each := func(m Moment, between, within string) string {
		var lines []string
		for _, st := range l.studies {
			if facts := strings.Join(kind.facts(st, m), within); l.several() && facts != "" {
				lines = append(lines, l.Say("heading.run_panel", "run", st.name, "panel", facts))
			} else if facts != "" {
				lines = append(lines, facts)
			}
		}
		return strings.Join(lines, between)
	}
	l.Script.Name, l.detail = sharedTitle(l.Catalog, l.runs)
	l.Script.Status = func(m Moment) string { return kind.clock(m.Step) }
	if !l.several() {
		l.Script.Name = names[0]
		l.Script.Status = func(m Moment) string {
			return strings.Join(append([]string{kind.clock(m.Step)}, kind.facts(l.studies[0], m)...), separator)
		}
	}
	l.Script.Caption = func(m Moment) string { return strings.TrimSpace(kind.clock(m.Step) + "\n" + each(m, "\n", separator)) }
	l.Script.Description = func(shown []Moment) string {
		last := shown[len(shown)-1]
		end := []string{kind.clock(last.Step)}
		if scores := each(last, l.Say("describe.between_scores"), l.Say("describe.between_items")); scores != "" {
			end = append(end, scores)
		}
		return l.Say("experiment.describe", "runs", strings.Join(names, l.Say("describe.between_runs")), "rows", describeRows(l.Setup, l.data),
			"experiment", kind.subject(), "end", listed(l.Setup, end))
	}
	l.offerPlaceholders(kind)
}

// offerPlaceholders lets a title name each measure, bias², variance and a sweep's value.
func (l *experimentSetup) offerPlaceholders(kind experimentKind) {
	l.placeholders = map[string]placeholder{}
	offer := func(name string, usual func(float64) string, value func(st *study, step int) float64) {
		write := func(v float64) string {
			if math.IsNaN(v) {
				return lossText(v)
			}
			return usual(v)
		}
		l.placeholders[name] = placeholder{usual: write, values: func(_ *Setup, _ *Track, m Moment) (values []float64) {
			for _, st := range l.studies {
				values = append(values, value(st, m.Step))
			}
			if name == "value" {
				return slices.Compact(values)
			}
			return values
		}}
	}
	for _, m := range experiment.Measures() {
		if l.applies(m) {
			offer(m.String(), func(v float64) string { return scoreText(m, v) }, func(st *study, step int) float64 { return kind.scores(st, step)[m] })
		}
	}
	decomposition := growthAt
	if w, ok := kind.(*sweep); ok {
		offer("value", valueText, func(st *study, step int) float64 { return w.point(st, step).Value })
		decomposition = func(st *study, step int) *experiment.Decomposition { return w.point(st, step).Decomposition }
	}
	for i, name := range []string{"bias2", "variance"} {
		if l.applies(experiment.TruthError) {
			offer(name, func(v float64) string { return chart.Number(v, 3) }, func(st *study, step int) float64 {
				if d := decomposition(st, step); d != nil {
					return [...]float64{d.Bias2, d.Variance}[i]
				}
				return math.NaN()
			})
		}
	}
}
