package frames

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/plaanim/plaanim/learn"
)

// Animate lays out the animation of one run.
func Animate(ctx context.Context, h *learn.History, o Options) (*Scene, error) {
	if o.Panels == nil {
		o.Panels = []View{DataPanel}
	}
	return tell(ctx, []Run{{h.Name, h}}, o)
}

// Run is a history with the name that [Compare] shows for it.
type Run struct {
	Name    string
	History *learn.History
}

// Compare lays out runs on the same data side by side, on one clock. Unless
// Panels is set, it shows each run's data panel and one loss panel for all.
func Compare(ctx context.Context, runs []Run, o Options) (*Scene, error) {
	if len(runs) == 0 || len(runs) > MaxClasses {
		return nil, fmt.Errorf("a comparison takes from 1 to %d runs, not %d", MaxClasses, len(runs))
	}
	if o.Panels == nil {
		o.Panels = []View{DataPanel, LossPanel}
	}
	return tell(ctx, runs, o)
}

// story is what the views of a scene are built from.
type story struct {
	*look
	options *Options
	runs    []*run
	moments []moment
	legend  []entry // the page's
}

func tell(ctx context.Context, runs []Run, o Options) (*Scene, error) {
	s, err := newStory(runs, &o)
	if err != nil {
		return nil, err
	}
	page := &box{}
	if page.heading, err = s.heading(ctx); err != nil {
		return nil, err
	}
	var shared []*box
	for _, view := range o.Panels {
		boxes, err := view.boxes(ctx, s)
		if err != nil {
			return nil, err
		}
		if len(boxes) < len(runs) {
			shared = append(shared, boxes...)
		} else {
			page.children = append(page.children, boxes...)
		}
	}
	if s.compares() && len(page.children) > len(runs) {
		page.columns = len(runs) // a run's panels stand under each other
	}
	page.children = append(page.children, shared...)
	page.legend = s.legend
	p := &plan{look: s.look, options: o, page: page, moments: s.moments, stacked: s.compares(), caption: s.caption, description: s.describe}
	return p.scene()
}

func newStory(runs []Run, o *Options) (*story, error) {
	s := &story{options: o}
	data := runs[0].History.Data
	for _, given := range runs {
		r := &run{History: given.History, name: given.Name, test: o.Test, scores: map[int]scores{}}
		if !slices.Equal(r.Data.Classes, data.Classes) || !slices.Equal(r.Data.Features, data.Features) {
			return nil, errors.New("the runs must have the same features and classes: a regression cannot be compared with a classifier")
		}
		if err := r.fits(o.Test); err != nil {
			return nil, err
		}
		s.runs = append(s.runs, r)
	}
	var err error
	if s.look, err = newLook(o, len(data.Classes)*btoi(o.showsClasses())); err != nil {
		return nil, err
	}
	if err := s.checkUse(); err != nil {
		return nil, err
	}
	s.moments, err = chooseMoments(s.runs, o)
	return s, err
}

// checkUse refuses options that none of the chosen panels would show.
func (s *story) checkUse() error {
	o := s.options
	if len(o.Panels) == 0 || slices.Contains(o.Panels, nil) {
		return optionError("panels", "lists nothing to show")
	}
	if o.Explain && !slices.ContainsFunc(s.runs, (*run).explainable) {
		return optionError("explain", "needs updates that each come from one row: a perceptron, or SGD without batches")
	}
	if o.shows(DataPanel) {
		return nil
	}
	for _, use := range []struct {
		option string
		given  bool
	}{
		{"explain", o.Explain}, {"xlim", o.XLim != Range{}}, {"ylim", o.YLim != Range{}},
		{"xlabel", o.XLabel != ""}, {"ylabel", o.YLabel != ""}, {"layers", o.Layers != nil},
		{"markers", o.Markers != nil && !o.showsClasses()},
	} {
		if use.given {
			return optionError(use.option, "has no effect without the data panel")
		}
	}
	return nil
}

func (o *Options) shows(panel BuiltIn) bool { return slices.Contains(o.Panels, View(panel)) }

func (o *Options) showsClasses() bool { return o.shows(DataPanel) || o.shows(PartsPanel) }

func (s *story) compares() bool { return len(s.runs) > 1 }

// steps returns the steps that the frames show, in order and each once.
func (s *story) steps() []int {
	steps := make([]int, len(s.moments))
	for i, m := range s.moments {
		steps[i] = m.step
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

func (s *story) measure(ctx context.Context, steps []int) error {
	for _, r := range s.runs {
		if err := r.measure(ctx, steps); err != nil {
			return err
		}
	}
	return nil
}
