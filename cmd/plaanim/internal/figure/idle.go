package figure

import (
	"errors"
	"fmt"
	"slices"

	"github.com/plaanim/plaanim/learn"
)

// The methods here are the flags' idle functions: each returns "" where the
// flag has an effect, and else the reason why not, with the fix.

func unless(effective bool, reason string) string {
	if effective {
		return ""
	}
	return reason
}

// first combines idle functions into one that gives the first reason.
func first(checks ...func() string) func() string {
	return func() string {
		for _, check := range checks {
			if reason := check(); reason != "" {
				return reason
			}
		}
		return ""
	}
}

// beside refuses a flag where another one settles the same thing.
func (o *options) beside(other string) func() string {
	return func() string { return unless(!o.has(other), "cannot be used with --"+other+"; keep one of the two") }
}

// unlessBaseTakes refuses, under ova or ovo, a flag that is for other learners than the base.
func (o *options) unlessBaseTakes(flag string) string {
	base := o.base()
	if !o.combines() || slices.Contains(base.learner.flags, flag) {
		return ""
	}
	var others []string
	for _, c := range learnerCommands() {
		if c.learner.make != nil && slices.Contains(c.learner.flags, flag) {
			others = append(others, c.Name)
		}
	}
	return unless(others == nil, fmt.Sprintf("has no effect on %s; it is for --base %s", base.Name, series(others, "or")))
}

// unlessLearnerTakes asks the learner, which alone knows which of its settings go together.
func (o *options) unlessLearnerTakes(flag string) string {
	if !o.command.Learns() {
		return ""
	}
	if idle := o.base().learner.idle; idle != nil && idle(o, flag) != "" {
		return idle(o, flag)
	}
	if e, ok := errors.AsType[*learn.OptionError](learn.Check(o.newLearner(), o.learnOptions())); ok && e.Option == flag {
		return e.Reason
	}
	return ""
}

func (o *options) unlessCombineFits() string {
	return unless(o.combine != combineVote || o.command.Name == cmdReplay, "ova does not vote; use soft or hard, or the command ovo")
}

func (o *options) unlessSomeRunTakes(key string) string {
	taken := slices.ContainsFunc(o.runs, func(run *options) bool { return slices.Contains(run.inherited, key) })
	return unless(taken || o.demoTakes(key), "has no effect on any of the runs; leave it out")
}

func (o *options) unlessDataFile() string {
	return unless(!IsDemo(o.data), "has no effect on a built-in set; it is for files")
}

func (o *options) unlessTable() string {
	if o.test != "" && !IsDemo(o.test) {
		return ""
	}
	return o.unlessDataFile()
}

func (o *options) unlessAnyFile() string {
	if o.weights != "" {
		return ""
	}
	return o.unlessTable()
}

func (o *options) unlessDemoTakes(key string) func() string {
	return func() string {
		switch {
		case o.demoTakes(key):
			return ""
		case IsDemo(o.data):
			return fmt.Sprintf("has no effect on %s; 'plaanim data' lists the flags of each set", o.data)
		}
		return "has no effect on a file; it is for built-in sets such as demo:blobs"
	}
}

func (o *options) unlessDrawn() string {
	return unless(o.writes(Output.drawn), "has no effect, as no output is a picture; add one, such as -o figure.gif")
}

func (o *options) unlessPanelsFit() string {
	switch name := o.command.Name; {
	case o.command.TakesRuns(): // the panels themselves refuse a run that does not suit them
	case slices.Contains(o.panels, panelProof) && name != cmdPLA && name != cmdPocket:
		return "proof is the perceptron's convergence theorem; use it with pla or pocket"
	case slices.Contains(o.panels, panelParts) && !o.combines() && name != cmdReplay:
		return "parts shows the classifiers of ova and ovo; use it with one of those"
	}
	return ""
}

func (o *options) unlessManyFrames() string {
	if o.writes(Output.sequence) || (o.sideBySide || o.worksheet) && o.writes(Output.page) {
		return ""
	}
	if reason := o.unlessDrawn(); reason != "" {
		return reason
	}
	return "has no effect on a single picture; add --side-by-side, or an output such as -o figure.gif"
}

func (o *options) unlessStepsShown() string {
	return unless(len(o.at) == 1 || o.writes(Output.table) || o.unlessManyFrames() == "",
		"a single picture shows one step; add --side-by-side, or write a file a step: -o 'steps/%02d.png'")
}

func (o *options) unlessSheet() string {
	if o.command.Name == cmdLosses && !o.oneByOne {
		return "has no effect on a single frame; add --one-by-one"
	}
	return unless(o.writes(Output.page) || o.paged(), "has no effect on these outputs; add a PNG, SVG or PDF, such as -o sheet.pdf")
}

func (o *options) unlessAnimated() string {
	return unless(o.writes(Output.animated), "has no effect, as no output is an animation; add a .gif, .html or .mp4")
}

func (o *options) unlessLooping() string {
	loops := o.writes(func(out Output) bool { return out.Format == GIF || out.Format == HTML })
	return unless(loops, "has no effect, as no output can loop; add a .gif or .html")
}

func (o *options) unlessFile() string {
	return unless(o.writes(Output.file), "has no effect, as no file is written")
}

func (o *options) unlessStdoutFree() string {
	return unless(!o.writes(Output.streamed), "cannot be used with -o -, which takes standard output; name a file")
}

func (o *options) unlessSurface() string {
	return unless(slices.Contains(o.panels, "surface"), "has no effect without the surface panel; add --panels surface")
}
