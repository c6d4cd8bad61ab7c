package frames

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// shownEntries is how many numbers of a vector fit in a line of a picture.
const shownEntries = 5

// update is one step of a run that can be explained.
type update struct {
	row              int
	from, change, to []float64
	// sampled and full are the gradients of SGD: of the row, and of all rows.
	sampled, full []float64
}

// updateAt returns the update that a frame is about, if there is one.
func updateAt(at *Instant) (u update, ok bool) {
	if at.Beat == chart.Plain || !at.Run.explainable() || at.Row < 0 {
		return u, false
	}
	u = update{row: at.Row, from: at.From, to: at.To}
	u.change = floats.SubTo(make([]float64, len(u.to)), u.to, u.from)
	if gradients, ok := at.Run.gradients[at.Step+btoi(at.Beat == chart.Before)]; ok {
		u.sampled, u.full = gradients[0], gradients[1]
	}
	return u, true
}

// prepareGradients computes SGD's gradients once for both frames of each update.
func (r *Track) prepareGradients(ctx context.Context, moments []Moment) error {
	steps := make([]int, 0, len(moments)/2)
	for _, m := range moments {
		if m.Beat == chart.After && r.Update == learn.Stochastic && r.explainable() && m.Step <= r.Steps() && r.Row(m.Step) >= 0 {
			steps = append(steps, m.Step)
		}
	}
	found, err := compute(ctx, len(steps), r.Data.Len(), func(i int) [2][]float64 {
		w := r.Weights(steps[i] - 1)
		return [2][]float64{r.RowGradient(w, r.Row(steps[i])), r.FullGradient(w)}
	})
	r.gradients = map[int][2][]float64{}
	for i, pair := range found {
		r.gradients[steps[i]] = pair
	}
	return err
}

// arithmetic writes out the update of a frame. Its second beat adds to the first.
func arithmetic(s *Setup, at *Instant) string {
	u, ok := updateAt(at)
	if !ok {
		return ""
	}
	r := at.Run
	x := r.Model.Expand(nil, r.Data.Row(u.row))
	scores := r.Model.Scores(nil, u.from, x)
	if r.NoBias {
		x[0] = 0
	}
	lines := []string{rowLine(s, r, u.row, x), judgement(s, at, scores)}
	if at.Beat == chart.After {
		lines = append(lines, sumLines(s, r, u, scores)...)
	}
	return strings.Join(lines, "\n")
}

// written gives SGD's longer lines a digit less.
func written(r *Track, v []float64) string {
	// An update found by subtraction must round as the row that made it does.
	v = slices.Clone(v[:min(len(v), shownEntries+1)])
	for i, x := range v {
		v[i], _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 9, 64), 64)
	}
	return chart.Tuple(v, 4-btoi(r.Update == learn.Stochastic), shownEntries)
}

func rowLine(s *Setup, r *Track, row int, x []float64) string {
	number := strconv.Itoa(r.Data.Number(row))
	switch r.Model.Rule {
	case learn.Value:
		return s.Say("explain.row_value", "row", number, "x", written(r, x), "y", chart.Number(r.Data.Y[row], 4))
	case learn.Sign:
		return s.Say("explain.row_value", "row", number, "x", written(r, x), "y", [...]string{"−1", "+1"}[r.Data.Class(row)])
	default:
		return s.Say("explain.row_class", "row", number, "x", written(r, x), "class", r.Data.Classes[r.Data.Class(row)])
	}
}

// judgement says how the weights did on a row before the update.
func judgement(s *Setup, at *Instant, scores []float64) string {
	r, text := at.Run, s.Say("explain.score", "score", chart.Number(scores[0], 4))
	if r.Model.Rule == learn.Highest {
		text = s.Say("explain.scores", "scores", written(r, scores))
	}
	if at.Beat == chart.After {
		text = s.Say("explain.earlier", "scores", text)
	}
	switch m := r.Model; {
	case m.Probabilistic():
		return s.Say("explain.probability", "scores", text, "probability", chart.Number(m.Probability(scores, r.Data.Class(at.Row)), 3))
	case m.Rule == learn.Highest:
		return s.Say("explain.wrong_class", "scores", text, "class", r.Data.Classes[m.Decide(scores).Class])
	case r.Update == learn.Mistake && scores[0] == 0:
		return s.Say("explain.on_boundary", "scores", text)
	case r.Update == learn.Mistake:
		return s.Say("explain.wrong_sign", "scores", text)
	default:
		return text
	}
}

// sumLines writes the update itself.
func sumLines(s *Setup, r *Track, u update, scores []float64) (lines []string) {
	name := s.Say("explain.weights")
	if r.Model.Rule == learn.Highest {
		width, class := r.Model.Width(), r.Data.Class(u.row)
		of := func(w []float64, class int) []float64 { return w[class*width:][:width] }
		if r.Update == learn.Mistake {
			moved := func(key string, class int) string {
				return s.Say(key, "class", r.Data.Classes[class], "term", formula(s, r, "x"), "from", written(r, of(u.from, class)), "to", written(r, of(u.to, class)))
			}
			return []string{moved("explain.gains", class), moved("explain.loses", r.Model.Decide(scores).Class)}
		}
		name = s.Say("explain.class_weights", "class", r.Data.Classes[class])
		u = update{u.row, of(u.from, class), of(u.change, class), of(u.to, class), of(u.sampled, class), of(u.full, class)}
	}
	if u.full != nil {
		lines = append(lines, s.Say("explain.gradient", "sampled", written(r, u.sampled), "full", written(r, u.full)))
	}
	return append(lines,
		s.Say("explain.sum", "weights", name, "term", changeName(s, r), "from", written(r, u.from), "change", written(r, u.change)),
		s.Say("explain.result", "weights", name, "to", written(r, u.to)))
}

// changeName is what an update adds to w, with its sign.
func changeName(s *Setup, r *Track) string {
	if r.Update == learn.Mistake || r.Rate == 0 {
		return "+ " + formula(s, r, "y·x")
	}
	return "− " + formula(s, r, "g")
}

// formula puts the rate before a term, where the update is the textbook's.
func formula(s *Setup, r *Track, term string) string {
	switch r.Rate {
	case 0:
		return s.Say("explain.rescaled")
	case 1:
		return term
	default:
		return chart.Number(r.Rate, 4) + "·" + term
	}
}
