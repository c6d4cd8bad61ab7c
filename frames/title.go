package frames

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/words"
	"github.com/plaanim/plaanim/learn"
)

const separator = "  ·  "

// pageHeading returns the page's heading, and scores the steps if it shows their scores.
func pageHeading(ctx context.Context, s *Setup) (h Heading, err error) {
	o := s.Options
	if o.NoTitle {
		return h, nil
	}
	h.Name, h.Status = s.Script.Name, s.Script.Status
	if o.Title != "" {
		h.Title, err = filledTitle(s)
		if err != nil || !strings.Contains(o.Title, "{errors}") && !strings.Contains(o.Title, "{loss}") {
			return h, err
		}
	}
	if len(s.Runs) == 0 || h.Status != nil {
		return h, nil
	}
	if h.Name == "" && !s.compares() {
		h.Name = s.Runs[0].Title
	}
	key, last := "heading.step", stepText(s, s.timeline.last)
	if h.Name == "" {
		key = "heading.step_alone"
	}
	h.Status = func(m Moment) string {
		facts := []string{s.Say(key, "step", stepText(s, m.Step), "last", last)}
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

// standing says how well a step does.
func standing(s *Setup, r *Track, step int) (facts []string) {
	score := r.Score(step)
	if r.Pocket() {
		facts = append(facts, s.Count("heading.current_errors", score.Current), s.Count("heading.pocket_errors", score.Train.Errors))
	} else if r.classifies() {
		facts = append(facts, s.Count("heading.errors", score.Train.Errors))
	}
	if r.classifies() && r.Test != nil {
		facts = append(facts, s.Say("heading.test", "value", strconv.Itoa(score.Test.Errors)))
	}
	if r.hasLoss() {
		facts = append(facts, s.Say("heading.loss", "loss", chart.SteadyNumber(score.Train.Loss)))
	}
	if !r.classifies() && r.hasLoss() && r.Test != nil {
		facts = append(facts, s.Say("heading.test", "value", chart.SteadyNumber(score.Test.Loss)))
	}
	if r.Status == learn.Diverged && step >= r.Steps() {
		facts = append(facts, s.Say("heading.diverged"))
	}
	return facts
}

// filledTitle returns the user's title with its placeholders filled in.
func filledTitle(s *Setup) (chart.Text, error) {
	type placeholder struct {
		name  string
		known bool
		value chart.Text
	}
	all := func(has func(*Track) bool) bool {
		return len(s.Runs) > 0 && !slices.ContainsFunc(s.Runs, func(r *Track) bool { return !has(r) })
	}
	each := func(value func(r *Track, step int) string) chart.Text {
		return func(m Moment) string { return joinRuns(s, " / ", func(r *Track) string { return value(r, m.Step) }) }
	}
	title := s.Options.Title
	used := slices.DeleteFunc([]placeholder{
		{"frame", true, func(m Moment) string { return strconv.Itoa(m.Frame + 1) }},
		{"step", len(s.Runs) > 0 || s.Script.Status != nil, func(m Moment) string { return stepText(s, m.Step) }},
		{"errors", all((*Track).classifies), each(func(r *Track, step int) string { return strconv.Itoa(r.Score(step).Train.Errors) })},
		{"loss", all((*Track).hasLoss), each(func(r *Track, step int) string { return chart.SteadyNumber(r.Score(step).Train.Loss) })},
		{"w", len(s.Runs) > 0, each(func(r *Track, step int) string { return r.weightsText(step, 4, 8) })},
	}, func(p placeholder) bool { return !strings.Contains(title, "{"+p.name+"}") })
	for _, p := range used {
		if !p.known {
			return nil, optionError("title", "has {"+p.name+"}, for which this picture has no value")
		}
	}
	return func(m Moment) string {
		var slots []string
		for _, p := range used {
			slots = append(slots, p.name, p.value(m))
		}
		return words.Fill(title, slots...)
	}, s.Fonts.Check(title)
}

func joinRuns(s *Setup, between string, text func(*Track) string) string {
	texts := make([]string, len(s.Runs))
	for i, r := range s.Runs {
		texts[i] = text(r)
	}
	return strings.Join(texts, between)
}
