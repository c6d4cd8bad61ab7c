package frames

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/words"
)

// Setup is what a [View] is given: the runs, the frames that will be drawn, and
// the style and words to draw them in.
type Setup struct {
	// Style hands out the theme's colours, pens and text styles. It notes each
	// colour for the palette, so ask for them while laying out, not while drawing.
	*chart.Style
	*words.Catalog
	// Script is the one given to [Compose]. A view may fill in its text.
	Script  Script
	Options *Options
	Runs    []*Track
	// Frames are the moments of the real frames. In-betweens lie between them.
	Frames []Moment

	habits   habits
	timeline timeline
	legend   []chart.Entry // the page's
	limits   [2]Range      // of the first data panel, once it is laid out
	// detail and placeholders are those of a heading whose script has no runs to take them from.
	detail       string
	placeholders map[string]placeholder
	// What the views have made use of.
	usedAxes, usedLimits, usedAspect, usedMarkers bool
	offered                                       []Element
}

func newSetup(ctx context.Context, script Script, o *Options) (*Setup, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	catalog, err := language(&script, o)
	if err != nil {
		return nil, err
	}
	theme := o.Theme.complete()
	s := &Setup{Script: script, Options: o, Catalog: catalog, habits: theme.habits}
	if s.Style, err = theme.style(o); err != nil {
		return nil, err
	}
	if o.Paper == (Paper{}) && chart.IsSlide(o.Width, o.Height) {
		s.Least = s.SmallSize
	}
	s.Fonts.Letterforms = letterforms(s)
	titles := runTitles(catalog, script.Runs)
	for i, given := range script.Runs {
		r := &Track{History: given.History, Index: i, Title: titles[i], Test: o.Test, scores: map[int]Scores{}}
		if first := script.Runs[0].History.Data; !slices.Equal(r.Data.Features, first.Features) {
			return nil, errors.New("the runs must have the same features")
		}
		if r.Data.Classes != nil && slices.ContainsFunc(s.Runs, func(old *Track) bool {
			return old.Data.Classes != nil && !slices.Equal(old.Data.Classes, r.Data.Classes)
		}) {
			return nil, errors.New("the classifiers must have the same classes")
		}
		if err := r.fits(o.Test); err != nil {
			return nil, err
		}
		if err := checkPoints(r.History, o.Predict); err != nil {
			return nil, err
		}
		ring := slices.Contains(o.Show, "ring") || (s.habits.ring || o.Explain) && !slices.Contains(o.Hide, "ring")
		r.ringed = ring && r.Steps() > 0 && r.Row(1) >= 0
		s.Runs = append(s.Runs, r)
	}
	if o.Explain && !slices.ContainsFunc(s.Runs, (*Track).explainable) {
		return nil, optionError("explain", "needs updates that follow one formula, as those of a perceptron or of descent at a given rate do")
	}
	s.timeline, err = newTimeline(s.Runs, script, o, s.habits.events)
	s.Frames = s.timeline.frames
	for _, r := range s.Runs {
		err = cmp.Or(err, r.explain(ctx, s.Frames))
	}
	return s, err
}

// AddToLegend adds entries to the page's legend, unless it has them.
func (s *Setup) AddToLegend(entries ...LegendEntry) { s.legend = chart.Merged(s.legend, entries...) }

// Steps returns the steps that the frames show, in order and each once.
func (s *Setup) Steps() []int {
	steps := make([]int, len(s.Frames))
	for i, m := range s.Frames {
		steps[i] = m.Step
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

// Measure scores the steps of every run on all cores, so that [Track.Score] has them ready.
func (s *Setup) Measure(ctx context.Context, steps []int) error {
	for _, r := range s.Runs {
		if err := r.measure(ctx, steps); err != nil {
			return err
		}
	}
	return nil
}

func (s *Setup) compares() bool { return len(s.Runs) > 1 }

// needMarks checks that so many classes, or curves, can each have a colour and a marker.
func (s *Setup) needMarks(count int) error {
	s.usedMarkers = true
	switch o := s.Options; {
	case count > MaxClasses:
		return fmt.Errorf("a picture holds at most %d classes, not %d", MaxClasses, count)
	case len(o.Colors) > 0 && len(o.Colors) < count:
		return optionError("colors", fmt.Sprintf("lists %d, but the picture needs %d", len(o.Colors), count))
	case len(o.Markers) > 0 && len(o.Markers) < count:
		return optionError("markers", fmt.Sprintf("lists %d, but the picture needs %d", len(o.Markers), count))
	}
	return nil
}

// checkUse refuses options that none of the views has made use of.
func (s *Setup) checkUse() error {
	o := s.Options
	for _, e := range o.Show {
		if !slices.Contains(s.offered, e) {
			return optionError("show", fmt.Sprintf("lists %s, which %s", e, e.needs()))
		}
	}
	const noData, noAxes = "has no effect without the data panel", "has no effect without the data panel, unless a chart of the loss or the weights is the only panel"
	for _, use := range []struct {
		option string
		idle   bool
		reason string
	}{
		{"explain", o.Explain && !s.usedAxes, noData}, {"layers", o.Layers != nil && !s.usedAxes, noData},
		{"markers", o.Markers != nil && !s.usedMarkers && !s.usedAxes, noData},
		{"xlim", o.XLim != Range{} && !s.usedLimits, noAxes}, {"ylim", o.YLim != Range{} && !s.usedLimits, noAxes},
		{"xlabel", o.XLabel != "" && !s.usedLimits, noAxes}, {"ylabel", o.YLabel != "" && !s.usedLimits, noAxes},
		{"truth", o.Truth != nil && !slices.Contains(s.offered, "truth"), "has no effect without a data panel: of a regression on one feature for a curve, or of classes in two for a boundary"},
		{"overlay", o.Overlay && !s.compares(), "has no effect without several runs to compare"},
		{"explain", o.Explain && o.Overlay, "is about one run at a time, so it cannot be overlaid"},
		{"aspect", o.Aspect != AspectAuto && !s.usedAspect, "has no effect without a data panel that has two linear axes"},
	} {
		if use.idle {
			return optionError(use.option, use.reason)
		}
	}
	return nil
}

// limitsNoter returns what keeps the limits that a data panel has on the page. A sheet's come later, and are ignored.
func limitsNoter(s *Setup, r *Track) func(*Viewport) {
	var first sync.Once
	return func(v *Viewport) {
		first.Do(func() {
			if s.limits = cmp.Or(s.limits, [2]Range{v.X, v.Y}); r != nil {
				r.x, r.y = v.X, v.Y
			}
		})
	}
}

// shows reports whether an element is drawn. Ask while building boxes, and only
// where it could be drawn: one that nobody asks about has no effect, and is refused.
func (s *Setup) shows(e Element, byDefault bool) bool {
	s.offered = append(s.offered, e)
	return slices.Contains(s.Options.Show, e) || byDefault && !slices.Contains(s.Options.Hide, e)
}

// overlays reports whether the runs share each panel's axes.
func (s *Setup) overlays() bool { return s.Options.Overlay && s.compares() }
