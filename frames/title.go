package frames

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

const separator = "  ·  "

// pageHeading returns the page's heading, and scores the steps if it shows their scores.
func pageHeading(ctx context.Context, s *Setup) (h Heading, err error) {
	o := s.Options
	if o.NoTitle {
		return h, nil
	}
	h.Name, h.Detail, h.Status = s.Script.Name, s.detail, s.Script.Status
	if o.Title != "" {
		var scored bool
		if h.Title, scored, err = filledTitle(s); err != nil || !scored {
			return h, err
		}
	}
	if len(s.Runs) == 0 || h.Status != nil {
		return h, nil
	}
	if h.Name == "" {
		if h.Name, h.Detail = sharedTitle(s.Catalog, s.Script.Runs); !s.compares() {
			h.Name = s.Runs[0].Title
		}
	}
	key, last := "heading.step", stepText(s, s.timeline.last)
	if h.Name == "" {
		key = "heading.step_alone"
	}
	solved := !slices.ContainsFunc(s.Runs, func(r *Track) bool { return !r.ClosedForm })
	h.Status = func(m Moment) string {
		facts := []string{s.Say(key, "step", stepText(s, m.Step), "last", last)}
		if solved && m.Alone && m.Step > 0 { // "step 1 of 1" says nothing of a closed form
			facts = nil
		}
		if !s.compares() {
			facts = append(facts, standing(s, s.Runs[0], m.Step)...)
		}
		return strings.Join(facts, separator)
	}
	return h, s.Measure(ctx, s.Steps())
}

// runStatus is the line under a run's name, where runs are compared.
func runStatus(s *Setup, r *Track) chart.Text {
	return func(m Moment) string {
		facts := standing(s, r, m.Step)
		if m.Step > r.Steps() {
			facts = append(facts, s.Count("heading.ended", r.Steps()))
		}
		if r.Test != nil && len(facts) > 0 { // Its facts are long. Every run takes two lines, so that panels line up.
			return facts[0] + "\n" + strings.Join(facts[1:], separator)
		}
		return strings.Join(facts, separator)
	}
}

// stepText writes a step of the clock.
func stepText(s *Setup, step int) string { return strconv.Itoa(stepNumber(s, step)) }

// stepNumber returns the number of a step, which skips in a replay of some of a run's steps.
func stepNumber(s *Setup, step int) int {
	if len(s.Runs) != 1 || step > s.Runs[0].Steps() {
		return step
	}
	return s.Runs[0].StepNumber(step)
}

// standing says how well a step does. Beside test rows, which are fewer or more,
// errors are rates and the loss is without its penalty, so that they compare.
func standing(s *Setup, r *Track, step int) (facts []string) {
	score := r.Score(step)
	switch rate := func(errors int, d *learn.Data) string { return percent(share(errors, d)) }; {
	case r.Test != nil && r.Pocket():
		facts = append(facts, s.Say("heading.pocket_rates",
			"current", rate(score.Current, r.Data), "training", rate(score.Train.Errors, r.Data), "test", rate(score.Test.Errors, r.Test)))
	case r.Test != nil && r.classifies():
		facts = append(facts, s.Say("heading.rates", "training", rate(score.Train.Errors, r.Data), "test", rate(score.Test.Errors, r.Test)))
	case r.Pocket():
		facts = append(facts, s.Count("heading.current_errors", score.Current), s.Count("heading.pocket_errors", score.Train.Errors))
	case r.classifies():
		facts = append(facts, s.Count("heading.errors", score.Train.Errors))
	}
	if loss := lossText(r.shownLoss(score)); r.hasLoss() && r.Test != nil {
		facts = append(facts, s.Say("heading.losses", "training", loss, "test", lossText(score.Test.Loss)))
	} else if width := r.GeometricMargin(r.Result(min(step, r.Steps()))); r.Margin > 0 && r.Model.Rule == learn.Sign {
		// It is what an SVM maximises. The loss of a hard margin ends as rounding noise.
		facts = append(facts, s.Say("svm.width", "margin", marginText(width)))
	} else if r.hasLoss() {
		facts = append(facts, s.Say("heading.loss", "loss", loss))
	}
	if r.Status == learn.Diverged && step >= r.Steps() {
		facts = append(facts, s.Say("heading.diverged"))
	}
	return facts
}

func share(errors int, d *learn.Data) float64 { return float64(errors) / float64(d.Len()) }

func joinRuns(s *Setup, between string, text func(*Track) string) string {
	texts := make([]string, len(s.Runs))
	for i, r := range s.Runs {
		texts[i] = text(r)
	}
	return strings.Join(texts, between)
}
