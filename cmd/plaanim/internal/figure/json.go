package figure

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/internal/scalar"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
)

// jsonSummary is what --json prints. Scripts depend on its keys.
type jsonSummary struct {
	// Run is set only within Runs.
	Run          string       `json:"run,omitempty"`
	Command      string       `json:"command"`
	Status       string       `json:"status,omitempty"`
	Steps        *int         `json:"steps,omitempty"`
	Rows         int          `json:"rows,omitempty"`
	Features     []string     `json:"features,omitempty"`
	GuessedLabel string       `json:"guessed_label,omitempty"`
	Classes      []string     `json:"classes,omitempty"`
	Weights      [][]float64  `json:"weights,omitempty"`
	Errors       *int         `json:"errors,omitempty"`
	Loss         *float64     `json:"loss,omitempty"`
	TestRows     int          `json:"test_rows,omitempty"`
	TestErrors   *int         `json:"test_errors,omitempty"`
	TestLoss     *float64     `json:"test_loss,omitempty"`
	Separable    *bool        `json:"separable,omitempty"`
	Radius       *float64     `json:"radius,omitempty"`
	Margin       *float64     `json:"margin,omitempty"`
	Bound        *float64     `json:"bound,omitempty"`
	Predictions  []prediction `json:"predictions,omitempty"`
	jsonDual
	jsonExperiment
	Runs    []jsonSummary `json:"runs,omitempty"`
	Sets    []jsonSet     `json:"sets,omitempty"`
	Frames  int           `json:"frames,omitempty"`
	Seconds float64       `json:"seconds,omitempty"`
	XLim    []float64     `json:"xlim,omitempty"`
	YLim    []float64     `json:"ylim,omitempty"`
	Outputs []string      `json:"outputs,omitempty"`
}

type jsonSet struct {
	Name  string   `json:"name"`
	About string   `json:"about"`
	Flags []string `json:"flags,omitempty"`
}

func (f *Figure) writeJSON(w io.Writer, r *Result) error {
	s := jsonSummary{Command: f.command.Name, Frames: r.frames, Seconds: r.seconds, XLim: r.xlim, YLim: r.ylim, Outputs: r.Files}
	if d := r.data; d != nil {
		s.Rows, s.Features, s.Classes = d.Len(), d.Features, d.Classes
	}
	if r.labelGuessed {
		s.GuessedLabel = r.data.Label
	}
	if r.test != nil {
		s.TestRows = r.test.Len()
	}
	for _, o := range r.outcomes {
		into := &s
		if f.command.TakesRuns() {
			s.Runs = append(s.Runs, jsonSummary{Run: o.name, Command: o.command.Name})
			into = &s.Runs[len(s.Runs)-1]
		}
		into.describe(o, r.test != nil)
	}
	if f.lists() {
		for _, set := range demo.List() {
			s.Sets = append(s.Sets, jsonSet{demoPrefix + set.Name, set.About, demoFlags(set)})
		}
	}

	var plain, safe strings.Builder
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(s); err != nil {
		return err
	}
	// JSON lets some codes through that a terminal would obey.
	for _, c := range plain.String() {
		if c != '\n' && unsafeRune(c) {
			fmt.Fprintf(&safe, `\u%04x`, c)
		} else {
			safe.WriteRune(c)
		}
	}
	_, err := io.WriteString(w, safe.String())
	return err
}

func (s *jsonSummary) describe(o *outcome, tested bool) {
	h := o.history
	s.Status, s.Steps, s.Separable = h.Status.String(), new(h.StepNumber(h.Steps())), o.separable
	s.Weights = slices.Collect(slices.Chunk(h.Result(h.Steps()), h.Model.Width()))
	s.jsonExperiment = newJSONExperiment(o.experiment)
	s.Errors, s.Loss = jsonScore(h, o.train)
	if tested {
		s.TestErrors, s.TestLoss = jsonScore(h, o.test)
	}
	s.Predictions, s.jsonDual, s.Margin = o.predictions, newJSONDual(h), ifFinite(streetMargin(h))
	if p := o.proof; p != nil && p.Separable {
		s.Radius, s.Margin, s.Bound = ifFinite(p.Radius), ifFinite(p.Margin), ifFinite(p.Bound)
	}
}

func jsonScore(h *learn.History, s learn.Score) (errors *int, loss *float64) {
	if h.Model.Rule != learn.Value {
		errors = &s.Errors
	}
	return errors, ifFinite(s.Loss)
}

// ifFinite leaves out what JSON has no number for.
func ifFinite(x float64) *float64 {
	if !scalar.Finite(x) {
		return nil
	}
	return &x
}
