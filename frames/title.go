package frames

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/learn"
)

// heading returns the page's heading, and scores the steps if it shows their scores.
func (s *story) heading(ctx context.Context) (h heading, err error) {
	o := s.options
	if h.title, err = s.title(); err != nil || o.NoTitle {
		return heading{}, err
	}
	if h.title != nil && !strings.Contains(o.Title, "{errors}") && !strings.Contains(o.Title, "{loss}") {
		return h, nil
	}
	of := " of " + strconv.Itoa(lastStep(s.runs))
	if r := s.runs[0]; s.compares() {
		h.status = func(m moment) string { return "Step " + strconv.Itoa(m.step) + of }
	} else {
		h.name = r.name
		start := "step "
		if h.name == "" {
			start = "Step "
		}
		h.status = func(m moment) string {
			return strings.TrimSuffix(start+strconv.Itoa(m.step)+of+separator+r.standing(m.step), separator)
		}
	}
	return h, s.measure(ctx, s.steps())
}

// title returns the user's title with its placeholders filled in, or nil.
func (s *story) title() (words, error) {
	title := s.options.Title
	if title == "" || s.options.NoTitle {
		return nil, nil
	}
	type placeholder struct {
		name  string
		known bool
		value words
	}
	all := func(has func(*run) bool) bool {
		return len(s.runs) > 0 && !slices.ContainsFunc(s.runs, func(r *run) bool { return !has(r) })
	}
	each := func(value func(r *run, step int) string) words {
		return func(m moment) string { return s.eachRun(" / ", func(r *run) string { return value(r, m.step) }) }
	}
	used := slices.DeleteFunc([]placeholder{
		{"{frame}", true, func(m moment) string { return strconv.Itoa(m.index + 1) }},
		{"{step}", len(s.runs) > 0, func(m moment) string { return strconv.Itoa(m.step) }},
		{"{errors}", all((*run).classifies), each(func(r *run, step int) string { return strconv.Itoa(r.score(step).train.Errors) })},
		{"{loss}", all((*run).hasLoss), each(func(r *run, step int) string { return steadyNumber(r.score(step).train.Loss) })},
		{"{w}", len(s.runs) > 0, each(func(r *run, step int) string { return r.weightsText(step, 4, 8) })},
	}, func(p placeholder) bool { return !strings.Contains(title, p.name) })
	for _, p := range used {
		if !p.known {
			return nil, optionError("title", "has "+p.name+", for which this picture has no value")
		}
	}
	return func(m moment) string {
		filled := title
		for _, p := range used {
			filled = strings.ReplaceAll(filled, p.name, p.value(m))
		}
		return filled
	}, s.fonts.Check(title)
}

func (s *story) eachRun(between string, text func(*run) string) string {
	texts := make([]string, len(s.runs))
	for i, r := range s.runs {
		texts[i] = text(r)
	}
	return strings.Join(texts, between)
}

func (s *story) caption(m moment) string {
	return s.eachRun("\n", func(r *run) string {
		text := strings.TrimSuffix("w = "+r.weightsText(m.step, 6, 32)+separator+r.standing(m.step), separator)
		if s.compares() {
			return r.name + ": " + text
		}
		return text
	})
}

func (s *story) describe(shown []moment) string {
	last := shown[len(shown)-1].step
	when := fmt.Sprintf("from step %d to step %d", shown[0].step, last)
	if len(shown) == 1 {
		when = fmt.Sprintf("at step %d", last)
	}
	ends := s.eachRun("; ", func(r *run) string { return strings.ReplaceAll(r.standing(last), separator, ", ") })
	names := s.eachRun(" beside ", func(r *run) string { return cmp.Or(r.name, "A linear model") })
	text := names + " on " + describeRows(s.runs[0].Data) + ", " + when
	switch {
	case ends == "":
		return text + "."
	case len(shown) == 1:
		return text + ": " + ends + "."
	default:
		return text + ", ending with " + ends + "."
	}
}

func describeRows(d *learn.Data) string {
	features := strings.Join(d.Features, " and ")
	if len(d.Features) > 2 {
		features = counted(len(d.Features), "feature")
	}
	text := counted(d.Len(), "row") + " of " + features
	if d.Classes == nil {
		return text + " against " + cmp.Or(d.Label, "the target")
	}
	return text + " in the classes " + strings.Join(d.Classes, ", ")
}
