package frames

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"time"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/experiment"
)

// repeat shows the first runs one by one, and then more and more at a time. Its
// step is the number of runs made.
type repeat struct {
	*experimentSetup
	// tallies has, for each study, an entry for each step that is shown.
	tallies []map[int]tally
}

// tally sums up some first runs, but for those that diverged.
type tally struct {
	counted int
	means   experiment.Scores
}

// count fills in the tallies.
func (r *repeat) count(steps []int) {
	steps = slices.Clone(steps)
	for i, step := range steps {
		if step == LastStep {
			steps[i] = r.last()
		}
	}
	slices.Sort(steps)
	for _, st := range r.studies {
		tallies, t, done := map[int]tally{}, tally{}, 0
		for _, step := range steps {
			for ; done < min(step, len(st.Runs)); done++ {
				if run := st.Runs[done]; run.Status != learn.Diverged {
					t.counted++
					for m, score := range run.Scores {
						t.means[m] += (score - t.means[m]) / float64(t.counted)
					}
				}
			}
			tallies[step] = t
		}
		r.tallies = append(r.tallies, tallies)
	}
}

func (r *repeat) scores(st *study, step int) experiment.Scores {
	t := r.tallies[st.index][step]
	for m := 0; m < len(t.means) && t.counted == 0; m++ {
		t.means[m] = math.NaN()
	}
	return t.means
}

// featured is how many runs are shown one by one.
func (r *repeat) featured() int {
	if r.last() <= 12 {
		return r.last()
	}
	return 6
}

// single reports whether a step shows its own run, and not the sum of all so far.
func (r *repeat) single(step int) bool { return step <= r.featured() && step < r.last() }

func (r *repeat) last() int { return len(r.studies[0].Runs) }

func (r *repeat) decomposes() bool {
	return slices.ContainsFunc(r.studies, func(st *study) bool { return st.Growth != nil })
}

func (r *repeat) frames(o *Options) ([]int, error) {
	steps, err := r.chooseSteps(o)
	r.count(steps)
	return steps, err
}

func (r *repeat) chooseSteps(o *Options) ([]int, error) {
	n := r.last()
	known := func(step int) bool { return step >= n || experiment.Milestone(step) }
	if at := slices.IndexFunc(o.At, func(step int) bool { return !known(step) }); at >= 0 && r.decomposes() {
		return nil, optionError("at", fmt.Sprintf("cannot be %d: bias and variance are kept for numbers of runs with two significant digits, and for the last", o.At[at]))
	} else if o.At != nil {
		return o.At, nil
	}
	budget := r.frameBudget(o, 6)
	switch {
	case budget == 0 && r.decomposes():
		return slices.DeleteFunc(evenSteps(1, n, 0), func(step int) bool { return !known(step) }), nil
	case budget == 0 && n > MaxFrames:
		return nil, optionError("frames", fmt.Sprintf("would make %d frames; the limit is 100,000", n))
	case budget == 0 || n <= min(budget, 12):
		return evenSteps(1, n, 0), nil
	case o.Frames == 0:
		budget = min(budget, 56)
	}
	first := min(r.featured(), max(budget/3, 1))
	steps := evenSteps(1, first, 0)
	for i, rest := 1, budget-first; i < rest; i++ {
		// Slowly at first, while single runs still make a difference.
		step := max(first+int(float64(n-first)*math.Pow(float64(i)/float64(rest), 3)), steps[len(steps)-1]+1)
		for !known(step) {
			step++
		}
		if step < n {
			steps = append(steps, step)
		}
	}
	return append(steps, n), nil
}

func (r *repeat) pace(step, next int) (rest, move time.Duration) {
	switch {
	case step == next:
		return 2 * time.Second, 0
	case step <= r.featured():
		return time.Duration(max(1100-150*step, 400)) * time.Millisecond, 480 * time.Millisecond
	}
	return 0, 120 * time.Millisecond
}

func (r *repeat) clock(step int) string {
	if step == r.last() {
		return r.Count("experiment.of_runs", step)
	}
	return r.Say("experiment.run", "run", strconv.Itoa(step), "runs", strconv.Itoa(r.last()))
}

func (r *repeat) subject() string { return r.Count("experiment.of_runs", r.last()) }

func (r *repeat) facts(st *study, m Moment) (facts []string) {
	t := r.tallies[st.index][m.Step]
	if d := growthAt(st, m.Step); d != nil && !r.single(m.Step) {
		facts = r.decompositionFacts(d)
	} else if t.counted > 0 {
		facts = []string{r.Say("experiment.mean_"+r.measure.String(), "value", scoreText(r.measure, t.means[r.measure]))}
	}
	if n := m.Step - t.counted; n > 0 {
		facts = append(facts, r.Count("experiment.diverged_runs", n))
	}
	return facts
}

func growthAt(st *study, runs int) *experiment.Decomposition {
	if at := sort.Search(len(st.Growth), func(i int) bool { return st.Growth[i].Runs >= runs }); at < len(st.Growth) && st.Growth[at].Runs == runs {
		return &st.Growth[at]
	}
	return nil
}

func (r *repeat) panel(st *study) (*trialPanel, error) {
	samples := make([]experiment.Sample, r.featured())
	for run := range samples {
		var err error
		if samples[run], err = st.Experiment.Rows(run); err != nil {
			return nil, err
		}
		if !slices.Equal(samples[run].Data.Classes, samples[0].Data.Classes) {
			return nil, fmt.Errorf("runs 1 and %d drew different classes, so they cannot share a data panel; take more rows, or show the loss panel alone", run+1)
		}
	}
	first, last := samples[0], samples[len(samples)-1]
	// Boundaries that aim at different targets say nothing in a pile.
	ownTargets := first.Truth != nil && last.Truth != nil && first.Truth.String() != last.Truth.String()
	g := newTrialPanel(st, first)
	g.truthByDefault = g.truthByDefault || ownTargets
	keepsFit := ownTargets || !r.flat()
	if keepsFit {
		g.fitName = r.Say("experiment.one_run")
	} else {
		g.pile, g.pileName = st.Fits, r.Say("experiment.each_run")
		if st.Growth != nil { // Curves cover more than lines do, and the band must show through.
			g.pile = st.Fits[:min(len(st.Fits), 80)]
		}
		// Else the other runs' boundaries would seem to get these rows wrong.
		if first.Data != last.Data && st.Growth == nil {
			g.remark = r.Say("experiment.own_rows")
		}
		if len(g.pile) < r.last() {
			g.pileName = r.Count("experiment.first_runs", len(g.pile))
		}
	}
	for _, step := range r.Steps() {
		run := min(max(step, 1), len(samples)) - 1
		at := &shot{rows: samples[run].Data, truth: samples[run].Truth}
		single := r.single(step)
		if step > 0 && (single || keepsFit) {
			at.fit = drawable(&st.Fits[run])
		}
		if at.piled = min(step, len(g.pile)); single {
			at.piled = min(max(step-1, 0), len(g.pile))
		} else if at.spread = growthAt(st, step); at.spread != nil {
			at.rows = nil
		}
		g.shots[step] = at
	}
	return g, nil
}
