package frames

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/internal/words"
	"github.com/plaanim/plaanim/learn"
)

// Titles returns what a scene calls each run, as plain text such as "SGD, η = 0.1":
// its Name or, without one, what sets it apart from the others.
func Titles(runs []Run, o Options) ([]string, error) {
	script := Script{Runs: runs}
	c, err := language(&script, &o)
	if err != nil {
		return nil, err
	}
	titles := runTitles(c, script.Runs)
	for i, title := range titles {
		titles[i] = tex.Plain(title)
	}
	return titles, nil
}

func runTitles(c *words.Catalog, runs []Run) []string {
	if len(runs) == 1 {
		return []string{cmp.Or(runs[0].Name, c.Term(runs[0].History.Name))}
	}
	options, titles := settingsApart(runs), make([]string, len(runs))
	named := !sameLearner(runs) || slices.ContainsFunc(options, func(own []learn.Setting) bool { return own == nil })
	for i, r := range runs {
		titles[i] = settingsText(c, options[i])
		if name := c.Term(r.History.Name); named && name != "" {
			titles[i] = strings.TrimSuffix(name+c.Say("describe.between_items")+titles[i], c.Say("describe.between_items"))
		}
		if r.Name != "" {
			titles[i] = r.Name
		}
	}
	// Runs that differ only in what no setting tells, such as their length, are numbered.
	for i, title := range slices.Clone(titles) {
		twin := func(other Run) bool { return other.Name == "" }
		if runs[i].Name == "" && (title == "" || alikeTo(runs, options, i, twin)) {
			titles[i] = strings.TrimSpace(c.Say("heading.numbered_run", "title", title, "number", strconv.Itoa(i+1)))
		}
	}
	return titles
}

func sameLearner(runs []Run) bool {
	return !slices.ContainsFunc(runs, func(r Run) bool { return r.History.Name != runs[0].History.Name })
}

// alikeTo reports whether another run that matches has the i-th run's learner and settings.
func alikeTo(runs []Run, settings [][]learn.Setting, i int, matches func(Run) bool) bool {
	for k, other := range runs {
		if k != i && matches(other) && other.History.Name == runs[i].History.Name && slices.EqualFunc(settings[k], settings[i], sameValue) {
			return true
		}
	}
	return false
}

func sameValue(a, b learn.Setting) bool {
	return a.Option == b.Option && a.Word == b.Word && a.Number == b.Number
}

func anyRun(Run) bool { return true }

// differs reports whether a run that matches lacks the setting, or has another value.
func differs(runs []Run, s learn.Setting, matches func(Run) bool) bool {
	return slices.ContainsFunc(runs, func(r Run) bool {
		own, _ := r.History.Setting(s.Option)
		return matches(r) && !sameValue(own, s)
	})
}

// settingsApart returns the settings that each run is titled by. Those are the
// ones that somebody chose to vary. What the learner chose, such as its rate, is
// added only to tell two runs apart.
func settingsApart(runs []Run) [][]learn.Setting {
	apart := make([][]learn.Setting, len(runs))
	for i, r := range runs {
		kin := func(other Run) bool { return other.History.Name == r.History.Name }
		for _, s := range r.History.Settings {
			varied := slices.ContainsFunc(runs, func(other Run) bool {
				own, has := other.History.Setting(s.Option)
				return kin(other) && has && !own.Implied
			})
			if !s.Implied && differs(runs, s, anyRun) || varied && differs(runs, s, kin) {
				apart[i] = append(apart[i], s)
			}
		}
	}
	// Beside an optimizer, a run without one goes by its plain solver: GD, Adam.
	optimized := slices.ContainsFunc(slices.Concat(apart...), func(s learn.Setting) bool { return s.Option == "optimizer" })
	for i, r := range runs {
		_, has := r.History.Setting("optimizer")
		if solver, ok := r.History.Setting("solver"); ok && optimized && !has && !slices.Contains(apart[i], solver) {
			apart[i] = slices.Insert(apart[i], 0, solver)
		}
	}
	chosen := slices.Clone(apart)
	for i, r := range runs {
		for _, s := range r.History.Settings {
			if alikeTo(runs, chosen, i, func(other Run) bool { return differs([]Run{other}, s, anyRun) }) {
				apart[i] = append(slices.Clip(apart[i]), s)
			}
		}
	}
	return apart
}

// sharedTitle returns the learner that all the runs have, and the settings that they share, but for plain defaults.
func sharedTitle(c *words.Catalog, runs []Run) (name, detail string) {
	if !sameLearner(runs) {
		return "", ""
	}
	h := runs[0].History
	shared := slices.DeleteFunc(slices.Clone(h.Settings), func(s learn.Setting) bool {
		return !s.Heading && s.Implied || differs(runs, s, anyRun)
	})
	return c.Term(h.Name), settingsText(c, shared)
}

// runDetail returns the ways of its own that a learner chose for a run, such as
// "standardized", which its title leaves out and without which it would mislead.
func runDetail(c *words.Catalog, runs []Run, i int) string {
	titled := settingsApart(runs)[i]
	return settingsText(c, slices.DeleteFunc(slices.Clone(runs[i].History.Settings), func(s learn.Setting) bool {
		kin := func(other Run) bool { return other.History.Name == runs[i].History.Name }
		return !s.Heading || s.Word == "" || runs[i].Name != "" || slices.Contains(titled, s) || !differs(runs, s, kin)
	}))
}

func settingsText(c *words.Catalog, settings []learn.Setting) string {
	texts := make([]string, len(settings))
	for i, s := range settings {
		texts[i] = settingText(c, s)
	}
	return strings.Join(texts, c.Say("describe.between_items"))
}

// settingText writes a setting as a word, as a phrase with its number, or as "symbol = number".
func settingText(c *words.Catalog, s learn.Setting) string {
	terms, option := c.Topic("terms"), strings.ReplaceAll(s.Option, "-", "_")
	if loss, ok := terms[strings.ReplaceAll(s.Word, "-", "_")+"_"+option]; ok {
		return loss
	} else if s.Word != "" {
		return c.Term(s.Word)
	}
	if phrase, ok := terms["number_"+option]; ok {
		return words.Fill(phrase, "number", chart.Typographic(strconv.FormatFloat(s.Number, 'f', -1, 64)))
	}
	if symbol, ok := terms["symbol_"+option]; ok {
		s.Symbol = tex.Quote(symbol)
	}
	digits := 10 // as it was typed
	if s.Implied {
		digits = 3
	}
	return tex.Math(s.Symbol + "=" + chart.TeXNumber(s.Number, digits))
}
