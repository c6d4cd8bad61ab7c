package figure

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/internal/scalar"
	"github.com/plaanim/plaanim/learn"
)

// summary collects the lines that tell a person what happened, each under a heading.
type summary struct{ strings.Builder }

func (s *summary) line(heading, format string, args ...any) {
	fmt.Fprintf(&s.Builder, "%-9s %s\n", heading, Printable(fmt.Sprintf(format, args...)))
}

func (f *Figure) summary(r *Result) string {
	var s summary
	if r.data != nil {
		s.data(displayName(f.data), r.data)
	}
	if r.labelGuessed {
		s.line("", "this column is a guess; --label chooses another")
	}
	for _, o := range r.outcomes {
		s.outcome(o, r.test)
		s.experiment(o.experiment)
	}
	heading := "Wrote"
	for _, w := range r.written {
		switch n := len(w.files); {
		case n > 1:
			s.line(heading, "%s to %s (%s)", w.files[0], w.files[n-1], prose.Count(n, "file"))
		case w.frames > 1:
			s.line(heading, "%s (%s, %s)", w.files[0], prose.Count(w.frames, f.frameWord()), byteSize(w.size))
		default:
			s.line(heading, "%s", w.files[0])
		}
		heading = ""
	}
	return s.String()
}

func (s *summary) data(name string, d *learn.Data) {
	s.line("Data", "%s, %s", name, prose.Count(d.Len(), "row"))
	s.line("Features", "%s", abridge(d.Features))
	switch c := d.Classes; len(c) {
	case 0:
		s.line("Label", "%s, a number to predict", d.Label)
	case 2:
		s.line("Label", "%s, with \"%s\" as +1 and \"%s\" as -1", d.Label, c[1], c[0])
	default:
		s.line("Label", "%s, with %d classes: %s", d.Label, len(c), abridge(c))
	}
}

func (s *summary) outcome(o *outcome, test *learn.Data) {
	h := o.history
	switch {
	case o.name != "":
		s.line("Run", "%s: %s", o.name, ending(h))
	case h.Name == "":
		s.line("Run", "%s", ending(h))
	default:
		s.line("Run", "%s %s", h.Name, ending(h))
	}
	if o.name == "" {
		s.weights(h)
	}
	s.line("Training", "%s", score(h, o.train, h.Data))
	if test != nil {
		s.line("Test", "%s", score(h, o.test, test))
	}
	if h.Parts != nil {
		s.line("Cost", "%s", cost(h))
	}
	if p := o.proof; p != nil && p.Separable {
		s.line("Proof", "radius %.6g, margin %.6g: at most %s updates", p.Radius, p.Margin, strconv.FormatFloat(p.Updates, 'g', 15, 64))
	}
	s.dual(h)
	s.predictions(o.predictions)
	for _, remark := range o.remarks() {
		s.line("Note", "%s", remark)
	}
}

// weights gives the result where it fits on a few lines.
func (s *summary) weights(h *learn.History) {
	const mostRows, mostColumns = 6, 8
	m, w := h.Model, h.Result(h.Steps())
	if m.Rows() > mostRows || m.Width() > mostColumns {
		s.line("Weights", "%s; --json prints them", prose.Thousands(len(w)))
		return
	}
	heading, names := "Weights", m.RowNames(h.Data.Classes)
	for i, row := range slices.Collect(slices.Chunk(w, m.Width())) {
		s.line(heading, "%s", strings.TrimSpace(fmt.Sprintf("[%s] %s", roundedList(row), names[i])))
		heading = ""
	}
}

// ending says how a run ended, to follow its name.
func ending(h *learn.History) string {
	steps := prose.Count(h.StepNumber(h.Steps()), "step")
	switch {
	case h.Status == learn.Replayed:
		return "replayed " + steps
	case h.Status == learn.Diverged:
		return "diverged after " + steps + ": the numbers grew too large"
	case h.Status == learn.Limit:
		return "stopped at its limit of " + steps
	case h.ClosedForm:
		return "converged at once, by the closed form"
	}
	return "converged after " + steps
}

func score(h *learn.History, s learn.Score, d *learn.Data) string {
	text := prose.Count(d.Len(), "row")
	if h.Model.Rule != learn.Value {
		text = fmt.Sprintf("%s in %s (%.3g%%)", prose.Count(s.Errors, "error"), text, 100*float64(s.Errors)/float64(d.Len()))
	}
	if scalar.Finite(s.Loss) {
		text += fmt.Sprintf(", loss %.6g", s.Loss)
	}
	return text
}

// cost sets what one-vs-all or one-vs-one trained against what the other would.
func cost(h *learn.History) string {
	k, n := len(h.Data.Classes), h.Data.Len()
	least, most := n, 0
	for _, part := range h.Parts {
		least, most = min(least, part.Rows), max(most, part.Rows)
	}
	rows := prose.Count(most, "row")
	if least < most {
		rows = prose.Thousands(least) + " to " + rows
	}
	other := fmt.Sprintf("ovo would train %d on about %s each", k*(k-1)/2, prose.Count((2*n+k/2)/k, "row"))
	if h.Model.Rule == learn.Vote {
		other = fmt.Sprintf("ova would train %d on all %s", k, prose.Count(n, "row"))
	}
	return fmt.Sprintf("%s on %s each; %s", prose.Count(len(h.Parts), "classifier"), rows, other)
}
