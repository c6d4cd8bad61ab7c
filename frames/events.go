package frames

import (
	"slices"
	"strings"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// eventLine returns the line under the page that names a fast-forward, a new best
// pocket and how the runs ended. It is nil where the scene has none.
func eventLine(s *Setup) chart.Text {
	if len(s.Runs) == 0 || s.Script.Status != nil || !s.shows("events", s.habits.events && !s.Options.NoTitle) {
		return nil
	}
	line := func(m Moment) string {
		if m.Step == s.timeline.last && m.Phase == 0 && m.Beat != chart.Before {
			return endings(s)
		}
		for _, r := range s.Runs {
			if r.newBest(m) && m.Phase <= 0 {
				return ofRun(s, r, s.Count("events.new_best", r.Score(m.Step).Train.Errors))
			}
		}
		switch pocket := s.Runs[0].Pocket() && s.Runs[0].ringed && !s.Runs[0].twoPlots() && !s.compares() && s.usedAxes; {
		case m.Fast && pocket:
			return s.Say("events.fast_pocket")
		case m.Fast && slices.ContainsFunc(s.Runs, func(r *Track) bool { return r.ringed }):
			return s.Say("events.fast_rows")
		case m.Fast:
			return s.Say("events.fast")
		case pocket:
			return s.Say("events.current")
		case m.Fraction > 0 && m.Beat == chart.Plain && s.Runs[0].ringed: // the heading still counts the last step's mistakes
			return s.Say("events.between", "step", stepText(s, m.Step), "next", stepText(s, m.Next))
		}
		return ""
	}
	// Its room stays in frames that say nothing, so that stills of one run line up.
	if endings(s) == "" && !slices.ContainsFunc(s.Frames, func(m Moment) bool { return line(m) != "" }) {
		return nil
	}
	return line
}

func ofRun(s *Setup, r *Track, text string) string {
	if !s.compares() || text == "" {
		return text
	}
	return s.Say("heading.run_panel", "run", r.Title, "panel", text)
}

// endings says how each run ended. Those that are compared have their names above them, and share a line.
func endings(s *Setup) string {
	if !s.compares() {
		return ending(s, s.Runs[0])
	}
	if !slices.ContainsFunc(s.Runs, func(r *Track) bool { return !r.ClosedForm }) {
		return s.Say("events.solved")
	}
	var all []string
	for _, status := range []learn.Status{learn.Converged, learn.Limit, learn.Diverged} {
		var names []string
		for _, r := range s.Runs {
			if r.Status == status {
				names = append(names, r.Title)
			}
		}
		if len(names) == len(s.Runs) {
			return s.Say("events.all_" + status.String())
		} else if names != nil {
			all = append(all, s.Say("events.runs_"+status.String(), "runs", strings.Join(names, s.Say("describe.between_scores"))))
		}
	}
	return strings.Join(all, separator)
}

func ending(s *Setup, r *Track) string {
	steps, corrects := r.StepNumber(r.Steps()), r.classifies() && !r.hasLoss()
	switch {
	case r.Steps() == 0 || r.Status == learn.Replayed:
		return ""
	case r.Status == learn.Diverged:
		return s.Count("events.diverged", steps)
	case r.ClosedForm:
		return s.Say("events.solved")
	case r.Status == learn.Converged && corrects && r.Score(r.Steps()).Train.Errors == 0:
		return s.Count("events.no_mistakes", steps)
	case r.Status == learn.Converged:
		return s.Count("events.converged", steps)
	case r.Pocket():
		return s.Count("events.pocket_kept", steps)
	case corrects:
		return s.Count("events.mistakes_left", steps)
	default:
		return s.Count("events.stopped", steps)
	}
}
