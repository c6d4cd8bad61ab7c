package frames

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn/experiment"
)

// applies reports whether every study that has any scores has the measure, and
// has it in a form that can share an axis with the others'.
func (l *experimentSetup) applies(m experiment.Measure) bool {
	loss, some := "", false
	for _, st := range l.studies {
		measures := st.RunMeasures()
		if st.Points != nil {
			measures = st.PointMeasures()
		}
		if len(measures) == 0 { // All its runs diverged.
			continue
		}
		if some = true; !slices.Contains(measures, m) {
			return false
		}
		if isLoss(m) {
			name := st.History.Model.DescribeLoss().Name
			if loss != "" && loss != name {
				return false
			}
			loss = name
		}
	}
	return some
}

func isLoss(m experiment.Measure) bool {
	return m == experiment.Loss || m == experiment.ValidationLoss || m == experiment.TestLoss
}

// varies reports whether the measure differs between two runs, values or studies.
func (l *experimentSetup) varies(m experiment.Measure) bool {
	seen := chart.EmptyRange()
	for _, st := range l.studies {
		for _, p := range st.Points {
			seen.Add(p.Mean[m])
		}
		for i := 0; i < len(st.Runs) && st.Points == nil; i++ {
			seen.Add(st.Runs[i].Scores[m])
		}
	}
	return seen.Span() > 1e-9*seen.Max
}

// chooseMeasure takes the one that was asked for, or else the most telling.
func (l *experimentSetup) chooseMeasure() error {
	var names []string
	for _, m := range experiment.Measures() {
		if !l.applies(m) {
			continue
		}
		if names = append(names, m.String()); m.String() == l.asked {
			l.measure = m
			return nil
		}
	}
	if l.asked != "" && names != nil { // Where every run diverged, that is all there is to show.
		return optionError("measure", fmt.Sprintf("cannot be %s here; these runs have %s", l.asked, strings.Join(names, ", ")))
	}
	first := l.studies[0]
	order := []experiment.Measure{experiment.TestErrorRate, experiment.ValidationErrorRate, experiment.TestLoss, experiment.ValidationLoss, experiment.TruthError}
	if first.Experiment.Repeat == 0 || first.Points != nil {
		order = []experiment.Measure{experiment.ValidationErrorRate, experiment.TestErrorRate, experiment.ValidationLoss, experiment.TestLoss, experiment.TruthError}
	}
	// Without held-out rows: how long runs took if all got there, else how far they got.
	training := []experiment.Measure{experiment.Loss, experiment.ErrorRate, experiment.Steps}
	if l.applies(experiment.ErrorRate) && !l.applies(experiment.Loss) && l.mostlySeparate() {
		training = []experiment.Measure{experiment.Steps, experiment.ErrorRate}
	}
	l.measure = experiment.ErrorRate
	if l.data.Classes == nil {
		l.measure = experiment.Loss
	}
	if at := slices.IndexFunc(order, l.applies); at >= 0 {
		l.measure = order[at]
		if first.Points != nil || first.Experiment.Repeat == 0 {
			l.measure = trainingTwin(l.measure)
		}
	} else if at := slices.IndexFunc(training, func(m experiment.Measure) bool { return l.applies(m) && l.varies(m) }); at >= 0 {
		l.measure = training[at]
	}
	return nil
}

// mostlySeparate reports whether most runs of a repeat ended without an error.
func (l *experimentSetup) mostlySeparate() bool {
	return !slices.ContainsFunc(l.studies, func(st *study) bool {
		errors, ok := st.Stats(experiment.ErrorRate)
		return !ok || errors.Median > 0
	})
}

func trainingTwin(m experiment.Measure) experiment.Measure {
	switch {
	case m.IsRate():
		return experiment.ErrorRate
	case isLoss(m):
		return experiment.Loss
	}
	return m
}

// twins returns the shown measure with, if it is of the training rows, those of the others.
func (l *experimentSetup) twins() []experiment.Measure {
	return slices.DeleteFunc(experiment.Measures(), func(m experiment.Measure) bool {
		return m != l.measure && (trainingTwin(m) != l.measure || !l.applies(m))
	})
}

// rowsOf returns 0, 1 or 2 for a measure of the training, validation or test rows.
func rowsOf(m experiment.Measure) int {
	switch m {
	case experiment.ValidationErrorRate, experiment.ValidationLoss:
		return 1
	case experiment.TestErrorRate, experiment.TestLoss:
		return 2
	}
	return 0
}

// shortName names a measure among its twins.
func (l *experimentSetup) shortName(m experiment.Measure) string {
	if m == experiment.Steps || m == experiment.TruthError {
		return l.Say("experiment." + m.String() + "_short")
	}
	return l.Say([...]string{"experiment.training", "experiment.validation", "experiment.test"}[rowsOf(m)])
}

// plotted returns a score in the unit of its axis.
func plotted(m experiment.Measure, score float64) float64 {
	if m.IsRate() {
		return 100 * score
	}
	return score
}

func scoreText(m experiment.Measure, score float64) string {
	switch {
	case m.IsRate():
		return percent(score)
	case m == experiment.Steps && score == float64(int(score)):
		return strconv.Itoa(int(score))
	case m == experiment.Steps:
		return strconv.FormatFloat(score, 'f', 1, 64)
	}
	return chart.Number(score, 3)
}

// scoreFacts lists a step's scores under the shown measure and its twins.
func (l *experimentSetup) scoreFacts(twins []experiment.Measure, scores experiment.Scores) (facts []string) {
	for _, m := range twins {
		if !scores.Has(m) {
			continue
		}
		name := l.shortName(m)
		if facts == nil && isLoss(m) { // A rate has its per cent sign to say what it is.
			name = l.Say("experiment." + m.String())
		}
		facts = append(facts, l.Say("experiment.score", "name", name, "value", scoreText(m, scores[m])))
	}
	return facts
}

func (l *experimentSetup) decompositionFacts(d *experiment.Decomposition) []string {
	return []string{
		l.Say("experiment.score", "name", l.Say("experiment.bias2"), "value", chart.Number(d.Bias2, 3)),
		l.Say("experiment.score", "name", l.Say("experiment.variance"), "value", chart.Number(d.Variance, 3)),
	}
}

// curveColor is the index of the colour of a study or, for one alone, of the
// training, validation or test rows.
func (l *experimentSetup) curveColor(i int) int {
	if l.Options.Colors != nil && !l.usedMarkers {
		return i
	}
	return 2 + i
}
