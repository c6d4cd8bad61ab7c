package frames

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/experiment"
)

// Experiment is what [AnimateExperiment] shows.
type Experiment struct {
	// Results are one, or those of experiment.Compare.
	Results []*experiment.Result
	// Names, where set, replace the learners' own.
	Names []string
	// Measure names what the histogram or the curves show, as an experiment.Measure
	// does. Under a sweep, "error_rate" and "loss" bring their validation and test
	// twins, and "truth_error" bias² and variance. Unset, the most telling one is taken.
	Measure string
	// ForSheet chooses frames and panels for [Scene.Sheet]: a few fits, without the curves.
	ForSheet bool
}

// AnimateExperiment lays out a sweep, else a repeat, else a validation. A step is
// a value, counted from 0; a run; or a fold. Of the built-in panels, [DataPanel]
// shows the fits, [LossPanel] the scores and [WeightsPanel] a sweep's coefficient paths.
func AnimateExperiment(ctx context.Context, e Experiment, o Options) (*Scene, error) {
	l, err := newExperimentSetup(e)
	if err != nil {
		return nil, err
	}
	var kind experimentKind
	switch first := e.Results[0]; {
	case first.Points != nil:
		kind = newSweep(l)
	case first.Experiment.Repeat > 0:
		kind = &repeat{experimentSetup: l}
	case first.Splits != nil:
		kind = newFolds(l)
	default:
		return nil, errors.New("the experiment has no sweep, repeat or validation to show")
	}
	if err := o.check(); err != nil {
		return nil, err
	}
	for _, result := range e.Results {
		if err := checkPoints(result.History, o.Predict); err != nil {
			return nil, err
		}
	}
	if err := l.name(&o); err != nil {
		return nil, err
	}
	if o.At, err = kind.frames(&o); err != nil {
		return nil, err
	}
	// Test rows would hide the others, and could not be told from those held out.
	o.Frames, o.Test = 0, nil
	if o.Panels == nil {
		o.Panels = l.defaultPanels()
	}
	panels := o.Panels
	o.Panels = []View{ViewFunc(func(ctx context.Context, s *Setup) ([]*Box, error) {
		l.Setup = s
		l.narrate(kind)
		return l.boxes(ctx, kind, panels)
	})}
	return Compose(ctx, Script{Steps: kind.last(), Pace: kind.pace}, o)
}

// experimentKind is how a sweep, a repeat or a validation is shown.
type experimentKind interface {
	// last is the last step of the clock, and frames the steps that are shown.
	last() int
	frames(o *Options) ([]int, error)
	pace(step, next int) (rest, move time.Duration)
	// clock says where the experiment stands at a step, and facts how a study does there.
	clock(step int) string
	facts(st *study, m Moment) []string
	// scores are those of a study at a step: of its value or fold, or the means of its runs so far.
	scores(st *study, step int) experiment.Scores
	// subject says what the experiment is, for the alt text.
	subject() string
	panel(st *study) (*trialPanel, error)
	scoreBox() (*Box, error)
}

// experimentSetup is an experiment's scene while it is laid out.
type experimentSetup struct {
	*Setup
	// runs has each study's first run, as it is titled.
	runs     []Run
	asked    string
	forSheet bool
	studies  []*study
	data     *learn.Data // the first run's
	// measure is the one that is shown.
	measure experiment.Measure
}

// study is one learner's result.
type study struct {
	*experiment.Result
	index int
	name  string
	// ending is that of a sweep.
	ending finale
}

func newExperimentSetup(e Experiment) (*experimentSetup, error) {
	if len(e.Results) == 0 || len(e.Results) > MaxClasses || slices.Contains(e.Results, nil) {
		return nil, fmt.Errorf("an experiment's picture takes from 1 to %d results", MaxClasses)
	}
	l, first := &experimentSetup{asked: e.Measure, forSheet: e.ForSheet}, e.Results[0]
	for i, r := range e.Results {
		if len(r.Runs) != len(first.Runs) || len(r.Splits) != len(first.Splits) ||
			!slices.EqualFunc(r.Points, first.Points, func(a, b experiment.Point) bool { return a.Value == b.Value }) {
			return nil, errors.New("results that are compared must have the same repeat, values and validation")
		}
		if a, b := r.History.Data, first.History.Data; !slices.Equal(a.Classes, b.Classes) || !slices.Equal(a.Features, b.Features) {
			return nil, errors.New("results that are compared must have the same features and classes")
		}
		l.studies, l.runs = append(l.studies, &study{Result: r, index: i}), append(l.runs, Run{History: titledBy(r)})
		if i < len(e.Names) {
			l.runs[i].Name = e.Names[i]
		}
	}
	sample, err := first.Experiment.Rows(0)
	if err != nil {
		return nil, err
	}
	l.data = sample.Data
	return l, l.chooseMeasure()
}

func (l *experimentSetup) several() bool { return len(l.studies) > 1 }

// flat reports whether a fit can be drawn among the rows.
func (l *experimentSetup) flat() bool { return len(l.data.Features) <= 1+btoi(l.data.Classes != nil) }

func (l *experimentSetup) defaultPanels() []View {
	switch {
	case l.forSheet:
		return []View{DataPanel}
	case !l.flat() || len(l.studies) > 3:
		return []View{LossPanel}
	}
	return []View{DataPanel, LossPanel}
}

func (l *experimentSetup) boxes(ctx context.Context, kind experimentKind, panels []View) (boxes []*Box, err error) {
	for _, view := range panels {
		var more []*Box
		switch builtIn, _ := view.(BuiltIn); {
		case view != View(builtIn):
			more, err = view.Boxes(ctx, l.Setup)
		case builtIn == DataPanel:
			more, err = l.trialBoxes(kind)
		case builtIn == LossPanel:
			more = make([]*Box, 1)
			more[0], err = kind.scoreBox()
		default:
			if w, ok := kind.(*sweep); ok && builtIn == WeightsPanel {
				more = w.pathBoxes()
				break
			}
			err = optionError("panels", "can hold data and loss for an experiment, and weights for a sweep")
		}
		if err != nil {
			return nil, err
		}
		boxes = append(boxes, more...)
	}
	if len(panels) == 1 && len(boxes) == 1 && !l.usedAxes && boxes[0].Axes != nil {
		if err := inLimits(customized(l.Setup, nil, boxes[0].Axes), l.Options); err != nil {
			return nil, err
		}
	}
	return boxes, ctx.Err()
}

func (l *experimentSetup) trialBoxes(kind experimentKind) ([]*Box, error) {
	if err := l.needMarks(len(l.data.Classes)); err != nil {
		return nil, err
	}
	var plots []*dataPlot
	x, y := Range{}, Range{}
	for i, st := range l.studies {
		panel, err := kind.panel(st)
		if err != nil {
			return nil, err
		}
		p := panel.plot(l.Setup, l.data)
		if plots = append(plots, p); i == 0 {
			x, y = p.axes.X.Range, p.axes.Y.Range
		}
		y.Add(p.axes.Y.Min)
		y.Add(p.axes.Y.Max)
	}
	boxes := make([]*Box, len(plots))
	for i, p := range plots {
		// Fits that are compared need one scale.
		if l.data.Classes == nil {
			p.axes.X.Range, p.axes.Y.Range = x, y
		}
		l.AddToLegend(p.legend...)
		boxes[i] = &Box{Axes: customized(l.Setup, nil, p.axes), OwnsLegend: !l.several()}
		if st := l.studies[i]; l.several() {
			boxes[i].Heading = Heading{Name: st.name, Status: func(m Moment) string { return strings.Join(kind.facts(st, m), separator) }}
		}
	}
	return boxes, nil
}

// frameBudget returns the most frames that the options allow, or 0 for no limit.
func (l *experimentSetup) frameBudget(o *Options, onSheet int) int {
	switch {
	case o.Frames == AllFrames:
		return 0
	case o.Frames > 0:
		return o.Frames
	case l.forSheet:
		return onSheet
	}
	return defaultFrames
}

// evenSteps returns at most budget of the steps from first to last, both among them.
func evenSteps(first, last, budget int) []int {
	n := last - first + 1
	if budget == 1 || n == 1 {
		return []int{last}
	}
	steps := spread(n, cmp.Or(budget, n))
	for i := range steps {
		steps[i] += first
	}
	return steps
}

func lerp(from, to, fraction float64) float64 { return from + (to-from)*fraction }

// inLimits turns the user's limits for a lone chart into the units of its axes.
func inLimits(axes *Axes, o *Options) error {
	for _, a := range [...]struct {
		*Axis
		option string
		limits Range
	}{{&axes.X, "xlim", o.XLim}, {&axes.Y, "ylim", o.YLim}} {
		switch {
		case a.limits == Range{}:
		case a.Names != nil:
			return optionError(a.option, "has no effect on an axis that names each of its values")
		case a.Log && a.limits.Min <= 0:
			return optionError(a.option, "must be above 0, as this axis is logarithmic")
		case a.Log:
			a.Range = Range{Min: math.Log10(a.limits.Min), Max: math.Log10(a.limits.Max)}
		}
	}
	return nil
}
