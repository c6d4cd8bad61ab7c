package frames

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// captions returns what writes the weights, errors and loss of every run, for a player and for alt text.
func captions(s *Setup) func(Moment) string {
	reaches := make([]func() []float64, len(s.Runs))
	for i, r := range s.Runs {
		reaches[i] = sync.OnceValue(func() []float64 { return termReach(r) })
	}
	return func(m Moment) string {
		return joinRuns(s, "\n", func(r *Track) string {
			step, reach := min(m.Step, r.Steps()), reaches[r.Index]()
			text := func(at func(int) []float64) string {
				return namedRows(s, r, denoised(at(step), at(max(step-1, 0)), reach))
			}
			facts := []string{s.Say("describe.weights", "weights", text(r.Result))}
			switch {
			case r.Pocket():
				facts = []string{s.Say("describe.current_weights", "weights", text(r.Weights)), s.Say("describe.pocket_weights", "weights", text(r.Result))}
			case r.Model.Rows() > 1:
				facts[0] = text(r.Result)
			}
			line := strings.Join(append(facts, standing(s, r, m.Step)...), separator)
			if s.compares() {
				return s.Say("heading.run_panel", "run", r.Title, "panel", line)
			}
			return line
		})
	}
}

// namedRows writes weights and, where there are several rows, whose each is.
func namedRows(s *Setup, r *Track, w []float64) string {
	const limit = 32
	tuple := func(row []float64) string {
		return tuples(row, len(row), limit, func(w float64) string { return chart.Number(w, 6) })
	}
	if r.Model.Rows() == 1 {
		return tuple(w)
	}
	names := classNames(r.Data)
	if r.Model.Rule == learn.Vote {
		var pairs []string
		for _, pair := range r.Model.Pairs() {
			pairs = append(pairs, s.Say("data.versus", "positive", names[pair[0]], "negative", names[pair[1]]))
		}
		names = pairs
	}
	var rows []string
	for row := range slices.Chunk(w, r.Model.Width()) {
		if len(rows) == limit {
			return strings.Join(append(rows, "…"), separator)
		}
		rows = append(rows, s.Say("describe.row_weights", "row", names[len(rows)], "weights", tuple(row)))
	}
	return strings.Join(rows, separator)
}

// termReach returns how large each term is, over a sample of the rows.
func termReach(r *Track) []float64 {
	const sample = 256
	reach := make([]float64, r.Model.Width())
	var terms []float64
	for row := 0; row < r.Data.Len(); row += 1 + r.Data.Len()/sample {
		terms = r.Model.Expand(terms, r.Data.Row(row))
		for j, x := range terms {
			reach[j] = max(reach[j], math.Abs(x))
		}
	}
	return reach
}

// denoised returns w with 0 for what rounding has left of a sum such as
// 0.1 + 0.2 − 0.3. A weight that is small because its term is large stays.
func denoised(w, before, reach []float64) []float64 {
	const noise = 1e-14
	clean, width := slices.Clone(w), len(reach)
	for first := 0; first < len(w); first += width {
		var score float64
		for j, x := range reach {
			score = max(score, x*math.Abs(w[first+j]), x*math.Abs(before[first+j]))
		}
		for j, x := range reach {
			if part := x * math.Abs(w[first+j]); part > 0 && part < noise*score && !math.IsInf(score, 0) {
				clean[first+j] = 0
			}
		}
	}
	return clean
}
