package frames

import (
	"cmp"
	"strings"

	"github.com/plaanim/plaanim/learn"
)

// narrated fills in the caption and the description that a script lacks.
func narrated(s *Setup) Script {
	script := s.Script
	if script.Description == nil {
		script.Description = func(shown []Moment) string { return cmp.Or(describeRuns(s, shown), script.Name) }
	}
	switch {
	case script.Caption != nil:
	case len(s.Runs) == 0:
		script.Caption = func(m Moment) string { return cmp.Or(script.Name, script.Description([]Moment{m})) }
	default:
		script.Caption = captions(s)
	}
	script.setup = s
	return script
}

func describeRuns(s *Setup, shown []Moment) string {
	if len(s.Runs) == 0 {
		return ""
	}
	key, last := "describe.range", shown[len(shown)-1].Step
	if len(shown) == 1 {
		key = "describe.step"
	}
	scores := joinRuns(s, s.Say("describe.between_scores"), func(r *Track) string { return listed(s, standing(s, r, last)) })
	if scores != "" {
		key += "_scored"
	}
	names := joinRuns(s, s.Say("describe.between_runs"), func(r *Track) string { return cmp.Or(r.Title, s.Say("describe.unnamed")) })
	if learner, _ := sharedTitle(s.Catalog, s.Script.Runs); s.compares() && learner != "" && !strings.Contains(names, learner) {
		names = s.Say("describe.variants", "learner", learner, "runs", names)
	}
	return s.Say(key, "runs", names, "rows", describeRows(s, s.Runs[0].Data), "first", stepText(s, shown[0].Step), "last", stepText(s, last), "scores", scores)
}

func describeRows(s *Setup, d *learn.Data) string {
	features := s.Count("describe.features", len(d.Features))
	switch len(d.Features) {
	case 1:
		features = d.Features[0]
	case 2:
		features = s.Say("describe.two_features", "first", d.Features[0], "second", d.Features[1])
	}
	if d.Classes == nil {
		return s.Count("describe.regression", d.Len(), "features", features, "target", cmp.Or(d.Label, s.Say("describe.target")))
	}
	return s.Count("describe.classes", d.Len(), "features", features, "classes", listed(s, d.Classes))
}

func listed(s *Setup, items []string) string {
	return strings.Join(items, s.Say("describe.between_items"))
}
