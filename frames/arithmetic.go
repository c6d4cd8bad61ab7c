package frames

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/learn"
)

// explainable reports whether each of the run's updates comes from one row.
func (r *run) explainable() bool {
	return (r.Update == learn.Mistake || r.Update == learn.Stochastic) && r.Parts == nil
}

func (r *run) explains(m moment) bool { return m.beat != plain && r.explainable() && r.ringed(m) >= 0 }

// update is one step of a run that can be explained.
type update struct {
	row              int
	from, change, to []float64
	// sampled and full are the gradients of SGD: of the row, and of all rows.
	sampled, full []float64
}

// update returns the update that a frame is about, if there is one.
func (r *run) update(m moment) (u update, ok bool) {
	step := m.step + btoi(m.beat == before)
	if m.beat == plain || !r.explainable() || step > r.Steps() {
		return u, false
	}
	u = update{row: r.Row(step), from: r.Weights(step - 1), to: r.Weights(step)}
	u.change = floats.SubTo(make([]float64, len(u.to)), u.to, u.from)
	if gradients, ok := r.gradients[step]; ok {
		u.sampled, u.full = gradients[0], gradients[1]
	}
	return u, true
}

// prepareGradients computes SGD's gradients once for both frames of each update.
func (r *run) prepareGradients(ctx context.Context, moments []moment) error {
	steps := make([]int, 0, len(moments)/2)
	for _, m := range moments {
		if m.beat == after && r.Update == learn.Stochastic && r.explainable() && m.step <= r.Steps() {
			steps = append(steps, m.step)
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
func (r *run) arithmetic(m moment) string {
	u, ok := r.update(m)
	if !ok {
		return ""
	}
	x := r.Model.Expand(nil, r.Data.Row(u.row))
	scores := r.Model.Scores(nil, u.from, x)
	if r.NoBias {
		x[0] = 0
	}
	lines := []string{
		fmt.Sprintf("row %d:   x = %s,   %s", r.Data.Number(u.row), r.written(x), r.answer(u.row)),
		r.judgement(u.row, scores, m.beat),
	}
	if m.beat == after {
		lines = append(lines, r.sum(u, scores)...)
	}
	return strings.Join(lines, "\n")
}

// written gives SGD's longer lines a digit less.
func (r *run) written(v []float64) string {
	// An update found by subtraction must round as the row that made it does.
	v = slices.Clone(v[:min(len(v), shownEntries+1)])
	for i, x := range v {
		v[i], _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 9, 64), 64)
	}
	return tuple(v, 4-btoi(r.Update == learn.Stochastic), shownEntries)
}

func (r *run) answer(row int) string {
	switch r.Model.Rule {
	case learn.Value:
		return "y = " + number(r.Data.Y[row], 4)
	case learn.Sign:
		return "y = " + [...]string{"−1", "+1"}[r.Data.Class(row)]
	default:
		return "class " + r.Data.Classes[r.Data.Class(row)]
	}
}

// judgement says how the weights did on a row before the update.
func (r *run) judgement(row int, scores []float64, b beat) string {
	m, text := r.Model, "w·x = "+number(scores[0], 4)
	if m.Rule == learn.Highest {
		text = "scores " + r.written(scores)
	}
	if b == after {
		text = "before:   " + text
	}
	switch {
	case m.Probabilistic():
		return text + ",   p(true class) = " + number(m.Probability(scores, r.Data.Class(row)), 3)
	case m.Rule == learn.Highest:
		return text + " predict " + r.Data.Classes[m.Decide(scores).Class] + ": a mistake"
	case r.Update == learn.Mistake && scores[0] == 0:
		return text + ", on the boundary: a mistake"
	case r.Update == learn.Mistake:
		return text + ", the wrong sign: a mistake"
	default:
		return text
	}
}

// sum writes the update itself.
func (r *run) sum(u update, scores []float64) (lines []string) {
	name := "w"
	if r.Model.Rule == learn.Highest {
		width, class := r.Model.Width(), r.Data.Class(u.row)
		of := func(w []float64, class int) []float64 { return w[class*width:][:width] }
		if r.Update == learn.Mistake {
			moved := func(class int, verb string) string {
				return fmt.Sprintf("%s %s %s:   %s → %s", r.Data.Classes[class], verb, r.formula("x"), r.written(of(u.from, class)), r.written(of(u.to, class)))
			}
			return []string{moved(class, "gains"), moved(r.Model.Decide(scores).Class, "loses")}
		}
		name = "w of " + r.Data.Classes[class]
		u = update{u.row, of(u.from, class), of(u.change, class), of(u.to, class), of(u.sampled, class), of(u.full, class)}
	}
	if u.full != nil {
		lines = append(lines, "gradient g = "+r.written(u.sampled)+",   full "+r.written(u.full))
	}
	return slices.Concat(lines, []string{
		name + " " + r.changeName() + " = " + r.written(u.from) + " + " + r.written(u.change),
		"new " + name + " = " + r.written(u.to),
	})
}

// changeName is what an update adds to w, with its sign.
func (r *run) changeName() string {
	switch {
	case r.Update == learn.Mistake:
		return "+ " + r.formula("y·x")
	case r.Rate == 0:
		return "+ " + r.formula("")
	default:
		return "− " + r.formula("g")
	}
}

// formula puts the rate before a term, where the update is the textbook's.
func (r *run) formula(term string) string {
	switch r.Rate {
	case 0:
		return "a rescaled step"
	case 1:
		return term
	default:
		return number(r.Rate, 4) + "·" + term
	}
}
