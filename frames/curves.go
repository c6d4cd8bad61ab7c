package frames

import (
	"slices"
	"sort"

	"github.com/plaanim/plaanim/internal/chart"
)

// stepAxis returns the steps at which curves are evaluated: those of the frames,
// and as many more as are cheap where an evaluation visits that many rows.
func stepAxis(s *Setup, rows int) chart.StepAxis {
	axis, shown := chart.StepAxis{Axis: Axis{Label: s.Say("curves.step"), Whole: true}}, s.Steps()
	axis.Position = func(step int) float64 { return float64(stepNumber(s, step)) }
	for _, i := range spread(len(shown), 200) {
		axis.Steps = append(axis.Steps, shown[i])
	}
	// Half of the others are evenly apart, and half where the weights change most.
	last, half := s.timeline.last, min(max(200_000/rows, 100-len(axis.Steps), 4), 150)/2
	if last < 2*half {
		axis.Steps = spread(last+1, last+1)
		return axis
	}
	steps := slices.Concat(axis.Steps, spread(last+1, half), thin(s.Runs, 0, last, half))
	for _, r := range s.Runs {
		steps = append(steps, r.Steps())
	}
	slices.Sort(steps)
	axis.Steps = slices.Compact(steps)
	return axis
}

// firstCurve is the colour that a run's curves start at. The first two stand
// for classes, unless the user's colours can only be meant for the curves.
func firstCurve(s *Setup) int {
	if o := s.Options; o.Colors != nil && !o.shows(DataPanel) && !o.shows(PartsPanel) {
		return 0
	}
	return 2
}

// boundPen is for bounds and goals.
func boundPen(s *chart.Style) chart.Pen { return s.Pen(1, 1.6).Dashed() }

// calmSteps returns for how many steps a run's curves may stretch an axis that it
// shares, or 0 for all: one that blows up would else flatten the others.
func calmSteps(s *Setup, r *Track) int {
	if !r.blowsUp() || !slices.ContainsFunc(s.Runs, func(r *Track) bool { return !r.blowsUp() }) {
		return 0
	}
	return max(sort.Search(r.Steps(), func(step int) bool { return !(r.Score(step).Train.Loss <= 1.5*r.Score(0).Train.Loss) }), 1)
}
