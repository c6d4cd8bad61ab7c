package frames

import (
	"context"
	"fmt"
	"time"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// Animate lays out the animation of one run.
func Animate(ctx context.Context, h *learn.History, o Options) (*Scene, error) {
	if o.Panels == nil {
		o.Panels = defaultPanels(h)
	}
	return Compose(ctx, Script{Runs: []Run{{History: h}}}, o)
}

// defaultPanels returns those of a run for which none are listed.
func defaultPanels(h *learn.History) []View {
	// An SVM has multipliers too, but its picture is the street.
	if h.Dual && h.Margin == 0 {
		return []View{DataPanel, DualPanel}
	}
	return []View{DataPanel}
}

// Run is a history with the name that [Compare] shows for it.
type Run struct {
	// Name may hold mathematics, as a title may. Without one, a run is titled by what sets it apart.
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
	return Compose(ctx, Script{Runs: runs}, o)
}

// Script says what a scene is about. Text that is not set comes from the runs.
type Script struct {
	// Runs may be empty, for panels that need no history.
	Runs []Run
	// Data is the rows of a scene without runs. Its column names may choose the language.
	Data *learn.Data
	// Steps is the last step of the clock, where no run goes further.
	Steps int
	// Pace, if set, says how long a frame rests at its step, and then takes to move
	// on to the next frame's. A move without a rest is steady, and any other eased.
	Pace func(step, next int) (rest, move time.Duration)
	// Name and Status make the heading, unless the options give a title.
	Name   string
	Status func(Moment) string
	// Caption and Description are those of the [Scene]. The latter is given the frames that are shown.
	Caption     func(Moment) string
	Description func(shown []Moment) string

	setup *Setup // once the scene is composed
}

// Compose lays out the options' Panels on one clock. Every other scene is made by it.
func Compose(ctx context.Context, script Script, o Options) (*Scene, error) {
	s, err := newSetup(ctx, script, &o)
	if err != nil {
		return nil, err
	}
	if o.Worksheet {
		return worksheet(ctx, s)
	}
	root := &Box{}
	var shared []*Box
	for _, view := range o.Panels {
		boxes, err := view.Boxes(ctx, s)
		if err != nil {
			return nil, err
		}
		if len(boxes) < len(s.Runs) {
			shared = append(shared, boxes...)
		} else {
			root.Children = append(root.Children, boxes...)
		}
	}
	if s.compares() && len(root.Children) > len(s.Runs) {
		root.Columns = len(s.Runs) // a run's panels stand under each other
	}
	if n := len(s.Runs); s.Least > 0 && 2*o.Width > 3*o.Height && n == 4 && len(root.Children) == n && len(shared) > 0 {
		root.Columns = n // a wide slide holds them in one row, over what they share
	}
	root.Children, root.Legend = append(root.Children, shared...), s.legend
	if len(root.Children) == 0 {
		return nil, optionError("panels", "lists nothing to show")
	}
	root.Footer = eventLine(s)
	if err := s.checkUse(); err != nil {
		return nil, err
	}
	if root.Heading, err = pageHeading(ctx, s); err != nil {
		return nil, err
	}
	page := pageOf(s, root, s.Frames)
	scene, err := newScene(page, chart.Page.Layout, s.timeline, narrated(s))
	if err == nil {
		scene.limits, scene.paper = s.limits, o.Paper
		scene.handout = func() chart.Handout { return solution(s, root) }
	}
	return scene, err
}
