package frames

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/scalar"
	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/internal/words"
)

// placeholder is a value that a title can name.
type placeholder struct {
	// known reports whether the run has the value. Those of the clock have no run.
	known  func(*Track) bool
	values func(s *Setup, r *Track, m Moment) []float64
	// usual writes a number that has no format.
	usual  func(float64) string
	scored bool
}

func placeholderNamed(name string) (placeholder, bool) {
	whole := func(v float64) string { return strconv.Itoa(int(v)) }
	tested := func(known func(*Track) bool) func(*Track) bool {
		return func(r *Track) bool { return r.Test != nil && known(r) }
	}
	score := func(known func(*Track) bool, usual func(float64) string, value func(*Track, Scores) float64) placeholder {
		return placeholder{known, func(_ *Setup, r *Track, m Moment) []float64 { return []float64{value(r, r.Score(m.Step))} }, usual, true}
	}
	p, ok := map[string]placeholder{
		"frame": {usual: whole, values: func(_ *Setup, _ *Track, m Moment) []float64 { return []float64{float64(m.Frame + 1)} }},
		"step":  {usual: whole, values: func(s *Setup, _ *Track, m Moment) []float64 { return []float64{float64(stepNumber(s, m.Step))} }},
		"w": {
			known: func(*Track) bool { return true }, usual: func(v float64) string { return chart.Number(v, 4) },
			values: func(_ *Setup, r *Track, m Moment) []float64 { return r.Result(min(m.Step, r.Steps())) },
		},
		"errors":          score((*Track).classifies, whole, func(_ *Track, at Scores) float64 { return float64(at.Train.Errors) }),
		"test_errors":     score(tested((*Track).classifies), whole, func(_ *Track, at Scores) float64 { return float64(at.Test.Errors) }),
		"error_rate":      score((*Track).classifies, percent, func(r *Track, at Scores) float64 { return share(at.Train.Errors, r.Data) }),
		"test_error_rate": score(tested((*Track).classifies), percent, func(r *Track, at Scores) float64 { return share(at.Test.Errors, r.Test) }),
		"loss":            score((*Track).hasLoss, lossText, func(_ *Track, at Scores) float64 { return at.Train.Loss }),
		"test_loss":       score(tested((*Track).hasLoss), lossText, func(_ *Track, at Scores) float64 { return at.Test.Loss }),
	}[name]
	return p, ok
}

// filledTitle returns the user's title with its placeholders filled in, and whether they need scores.
func filledTitle(s *Setup) (filled chart.Text, scored bool, err error) {
	title, texts := s.Options.Title, map[string]chart.Text{}
	for span, isFormula := range tex.Spans(title) {
		for _, rest := range strings.Split(span, "{")[1:] {
			slot, _, closed := strings.Cut(rest, "}")
			name, format, formatted := strings.Cut(slot, ":")
			p, ok := placeholderNamed(name)
			if own, has := s.placeholders[name]; has {
				p, ok = own, true
			}
			if isFormula || !closed || !ok {
				continue
			}
			if p.known != nil && (len(s.Runs) == 0 || slices.ContainsFunc(s.Runs, func(r *Track) bool { return !p.known(r) })) ||
				name == "step" && len(s.Runs) == 0 && s.Script.Status == nil {
				return nil, false, optionError("title", "has {"+name+"}, for which this picture has no value")
			}
			if formatted {
				if p.usual, ok = numberFormat(format); !ok {
					return nil, false, optionError("title", fmt.Sprintf("has {%s}, whose format is unknown: use one such as .3f, .2e, .4g, .1%% or 03d", slot))
				}
			}
			texts[slot], scored = p.text(s, name == "w"), scored || p.scored
		}
	}
	return func(m Moment) string {
		slots := make([]string, 0, 2*len(texts))
		for slot, text := range texts {
			slots = append(slots, slot, text(m))
		}
		return words.Fill(title, slots...)
	}, scored, s.Fonts.Check(title)
}

func (p placeholder) text(s *Setup, weights bool) chart.Text {
	return func(m Moment) string {
		if p.known == nil {
			var texts []string
			for _, v := range p.values(s, nil, m) {
				texts = append(texts, p.usual(v))
			}
			return strings.Join(texts, " / ")
		}
		return joinRuns(s, " / ", func(r *Track) string {
			if weights {
				return tuples(p.values(s, r, m), r.Model.Width(), 8, p.usual)
			}
			return p.usual(p.values(s, r, m)[0])
		})
	}
}

// tuples writes at most limit rows of limit weights.
func tuples(weights []float64, width, limit int, number func(float64) string) string {
	shortened := func(n int, between string, item func(i int) string) string {
		items := make([]string, min(n, limit))
		for i := range items {
			items[i] = item(i)
		}
		if n > limit {
			items = append(items, "…")
		}
		return strings.Join(items, between)
	}
	return shortened(len(weights)/width, " ", func(row int) string {
		return "(" + shortened(width, ", ", func(i int) string { return number(weights[row*width+i]) }) + ")"
	})
}

var formatPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\+?0?[0-9]{0,2})(\.1?[0-9])?([defg%]?)$`) })

// numberFormat reads a format as Python's f-strings do: a sign, a width, a precision and a type.
func numberFormat(format string) (write func(float64) string, ok bool) {
	parts := formatPattern().FindStringSubmatch(format)
	if parts == nil || format == "" || parts[3] == "d" && parts[2] != "" {
		return nil, false
	}
	precision, verb, scale := parts[2], parts[3], 1.0
	if precision == "" {
		precision = ".6"
	}
	switch verb {
	case "d":
		precision, verb = ".0", "f"
	case "%":
		verb, scale = "f%%", 100
	case "":
		verb = "g"
	}
	return func(v float64) string {
		if !scalar.Finite(v) {
			return lossText(v)
		}
		return chart.Typographic(fmt.Sprintf("%"+parts[1]+precision+verb, v*scale))
	}, true
}
