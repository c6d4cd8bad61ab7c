package frames

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/plaanim/plaanim/learn/experiment"
)

// sweep shows the values in turn. A last step goes back to the best, if there is one.
type sweep struct {
	*experimentSetup
	name string
	// order lists the points as they are shown: as given, if that goes one way.
	order     []int
	concludes bool
	twins     []experiment.Measure
}

func newSweep(l *experimentSetup) *sweep {
	first := l.studies[0]
	w := &sweep{experimentSetup: l, name: first.Experiment.Sweep.Name, order: evenSteps(0, len(first.Points)-1, 0), twins: l.twins()}
	if !slices.IsSortedFunc(first.Points, func(a, b experiment.Point) int { return cmp.Compare(b.Value, a.Value) }) {
		slices.SortFunc(w.order, func(a, b int) int { return cmp.Compare(first.Points[a].Value, first.Points[b].Value) })
	}
	for _, st := range l.studies {
		st.ending = w.endingOf(st)
		w.concludes = w.concludes || st.ending.marked || st.ending.place < len(w.order)-1
	}
	return w
}

// finale is the value that a study's picture ends on.
type finale struct {
	place int // in the sweep's order
	// marked is set for a best value.
	marked bool
}

// endingOf returns the value that validation chose, else that nearest the truth,
// else the last that has a fit to show. More rows are no choice.
func (w *sweep) endingOf(st *study) (end finale) {
	chooses := w.name != experiment.Rows
	if st.Best >= 0 && chooses {
		return finale{slices.Index(w.order, st.Best), true}
	}
	end.place = len(w.order) - 1
	least := math.Inf(1)
	for place, i := range w.order {
		switch p := st.Points[i]; {
		case p.Diverged > 0:
		case !chooses || w.measure != experiment.TruthError:
			end.place = place
		case p.Mean[w.measure] < least:
			end, least = finale{place, true}, p.Mean[w.measure]
		}
	}
	return end
}

func (w *sweep) last() int { return len(w.order) - 1 + btoi(w.concludes) }

// place returns the index into order of the point that a study shows at a step.
func (w *sweep) place(st *study, step int) int {
	if step >= len(w.order) {
		return st.ending.place
	}
	return step
}

func (w *sweep) point(st *study, step int) *experiment.Point {
	return &st.Points[w.order[w.place(st, step)]]
}

func (w *sweep) frames(o *Options) ([]int, error) {
	budget, n := w.frameBudget(o, 12), len(w.order)
	switch first := w.studies[0]; {
	case o.At != nil:
		return o.At, nil
	case w.forSheet:
		steps := evenSteps(0, n-1, budget)
		if best := w.place(first, n); first.ending.marked && !slices.Contains(steps, best) {
			after, _ := slices.BinarySearch(steps, best)
			steps[max(after-1, min(1, len(steps)-2))] = best
		}
		return steps, nil
	case w.concludes && budget == 2:
		return []int{0, n}, nil
	case w.concludes:
		return append(evenSteps(0, n-1, max(budget-1, 0)), n), nil
	}
	return evenSteps(0, n-1, budget), nil
}

func (w *sweep) pace(step, next int) (rest, move time.Duration) {
	n := len(w.order)
	switch {
	case step == next:
		return 2 * time.Second, 0
	case next == n:
		return 1200 * time.Millisecond, 1400 * time.Millisecond
	case step == 0:
		return 1200 * time.Millisecond, 600 * time.Millisecond
	case n <= 16:
		return 640 * time.Millisecond, 600 * time.Millisecond
	}
	return 0, max(12*time.Second*time.Duration(next-step)/time.Duration(n), 120*time.Millisecond)
}

// setting writes a value of the swept setting, by its usual symbol if it has one.
func (w *sweep) setting(value float64) string {
	if _, known := w.Topic("sweep")[w.name]; known {
		return w.Say("sweep."+w.name, "value", valueText(value))
	}
	return w.name + " = " + valueText(value)
}

func (w *sweep) axisLabel() string {
	if _, known := w.Topic("sweep")[w.name+"_axis"]; known {
		return w.Say("sweep." + w.name + "_axis")
	}
	return w.name
}

func (w *sweep) clock(step int) string {
	value := w.setting(w.point(w.studies[0], step).Value)
	switch {
	case step < len(w.order):
		return value
	case w.several() && slices.ContainsFunc(w.studies, func(st *study) bool { return !st.ending.marked }):
		return w.Say("experiment.each_last")
	case w.several():
		return w.Say("experiment.each_best")
	case !w.studies[0].ending.marked:
		return value
	}
	return w.Say("experiment.best", "setting", value)
}

func (w *sweep) subject() string {
	return w.Count("experiment.of_values", len(w.order), "setting", w.axisLabel())
}

func (w *sweep) scores(st *study, step int) experiment.Scores { return w.point(st, step).Mean }

func (w *sweep) facts(st *study, m Moment) (facts []string) {
	p := w.point(st, m.Step)
	if m.Step >= len(w.order) && w.several() {
		facts = append(facts, w.setting(p.Value))
	}
	if w.measure == experiment.TruthError && p.Decomposition != nil {
		facts = append(facts, w.decompositionFacts(p.Decomposition)...)
	} else {
		facts = append(facts, w.scoreFacts(w.twins, p.Mean)...)
	}
	if w.name == "l1" && drawable(&p.Fit) != nil && !w.several() {
		facts = append(facts, w.Count("experiment.nonzero", nonzero(p.Fit)))
	}
	switch {
	case p.Diverged == p.Models:
		facts = append(facts, w.Say("heading.diverged"))
	case p.Diverged > 0:
		facts = append(facts, w.Say("experiment.some_diverged", "diverged", strconv.Itoa(p.Diverged), "models", strconv.Itoa(p.Models)))
	case w.forSheet && st.ending.marked && m.Step == st.ending.place:
		facts = append(facts, w.Say("experiment.chosen"))
	}
	return facts
}

func (w *sweep) panel(st *study) (*trialPanel, error) {
	sample, err := st.Experiment.Rows(0)
	if err != nil {
		return nil, err
	}
	g := newTrialPanel(st, sample)
	for _, step := range w.Steps() {
		p := w.point(st, step)
		at := &shot{rows: w.data, used: p.Used, fit: drawable(&p.Fit), truth: sample.Truth}
		if st.Splits != nil {
			at.held = st.Splits[0].Held
		}
		if p.Decomposition != nil && w.measure == experiment.TruthError {
			at = &shot{spread: p.Decomposition, truth: sample.Truth}
		}
		g.shots[step] = at
	}
	if w.data.Classes == nil {
		g.fitName = w.Say("data.fit")
	}
	if st.Experiment.Repeat > 1 {
		g.fitName = w.Say("experiment.fit_of_run", "run", "1")
	}
	return g, nil
}

// nonzero counts the weights that a lasso has kept, without the bias.
func nonzero(f experiment.Fit) (n int) {
	for i, weight := range f.Weights {
		n += btoi(weight != 0 && i%f.Model.Width() > 0)
	}
	return n
}
