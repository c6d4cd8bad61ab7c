package figure

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/pflag"
)

// resolve checks a command's settings. Of spec's defaults it takes those that
// have an effect; a setting of spec's own that has none is an error.
func resolve(c Command, spec Spec) (*options, error) {
	defaults := slices.DeleteFunc(slices.Clone(spec.Defaults), func(d Setting) bool {
		return slices.ContainsFunc(spec.Settings, keyed(d.Key))
	})
	for {
		o := newOptions(c, spec.Data)
		flags := o.flags()
		if err := o.parse(flags, spec.Settings, defaults); err != nil {
			return nil, err
		}
		if err := o.parseSweep(flags); err != nil {
			return nil, err
		}
		if err := o.parseRuns(flags, spec.Runs); err != nil {
			return nil, err
		}
		// One at a time, as dropping a default can give another its effect back.
		if idle := o.firstIdle(flags, o.inherited); idle != nil {
			defaults = slices.DeleteFunc(defaults, keyed(idle.Flag))
			continue
		}
		if idle := o.firstIdle(flags, o.given); idle != nil {
			return nil, o.blameSweep(idle)
		}
		return o, nil
	}
}

func keyed(key string) func(Setting) bool {
	return func(s Setting) bool { return s.Key == key }
}

// parse stores the settings, and those of the defaults that the command takes.
func (o *options) parse(flags []Flag, own, defaults []Setting) error {
	for i, s := range slices.Concat(own, defaults) {
		at := slices.IndexFunc(flags, func(f Flag) bool { return f.Name == s.Key })
		if at < 0 || i < len(own) && !flags[at].Fits(o.command.Name) {
			return unknownFlag(o.command.Name, s.Key)
		}
	}
	for _, f := range flags {
		if !f.Fits(o.command.Name) {
			continue
		}
		if err := o.store(f, own); err != nil {
			return err
		}
		if !o.has(f.Name) {
			if err := o.store(f, defaults); err != nil {
				return err
			}
			if o.has(f.Name) {
				o.inherited = append(o.inherited, f.Name)
			}
		}
	}
	if len(o.outputs) == 0 && !o.lists() {
		o.outputs = []Output{{Path: o.command.Name + ".gif", Format: GIF}}
	}
	return nil
}

// store takes those of the settings that are for the flag.
func (o *options) store(f Flag, settings []Setting) error {
	for _, s := range settings {
		if s.Key != f.Name {
			continue
		}
		if at := slices.IndexFunc(o.settings, keyed(s.Key)); at >= 0 && f.Type != Repeated {
			if earlier := o.settings[at]; earlier != s {
				return usagef(s.Key, "given twice, as %q and %q; keep one", earlier.Value, s.Value)
			}
			continue
		}
		if f.Type == Switch {
			on, err := strconv.ParseBool(s.Value)
			if err != nil {
				return usagef(s.Key, "%q is neither true nor false; give the flag alone", s.Value)
			}
			if !on {
				o.settings = append(o.settings, s)
				continue
			}
		}
		if err := f.set(s.Value); err != nil {
			return usagef(s.Key, "%v", err)
		}
		o.settings, o.given = append(o.settings, s), append(o.given, s.Key)
	}
	return nil
}

// firstIdle returns the refusal of the first of the named flags to have no effect, or nil.
func (o *options) firstIdle(flags []Flag, names []string) *UsageError {
	for _, f := range flags {
		if !slices.Contains(names, f.Name) {
			continue
		}
		if reason := o.whyIdle(f); reason != "" {
			return &UsageError{Flag: f.Name, Reason: reason}
		}
	}
	return nil
}

// whyIdle says why a flag has no effect beside the other settings, or returns "".
func (o *options) whyIdle(f Flag) string {
	switch {
	case o.lists():
		return unless(f.Name == "json", "has no effect on the list of built-in sets; name a set: plaanim data demo:blobs")
	case o.command.Name == cmdCompare && f.perRun:
		return o.unlessSomeRunTakes(f.Name)
	}
	reason := ""
	if f.perRun {
		reason = cmp.Or(o.unlessBaseTakes(f.Name), o.unlessLearnerTakes(f.Name))
	}
	if reason == "" && f.idle != nil {
		reason = f.idle()
	}
	return reason
}

// parseRuns resolves compare's runs, whose defaults are the learning flags given outside them.
func (o *options) parseRuns(flags []Flag, runs []string) error {
	if len(runs) == 0 {
		return nil
	}
	perRun := slices.DeleteFunc(slices.Clone(flags), func(f Flag) bool { return !f.perRun })
	common := slices.DeleteFunc(slices.Concat(o.settings, o.sweptSettings()), func(s Setting) bool {
		return !slices.ContainsFunc(perRun, func(f Flag) bool { return f.Name == s.Key })
	})
	for _, line := range runs {
		run, err := parseRun(line, perRun, common)
		if err != nil {
			return inRun(line, err)
		}
		o.runs = append(o.runs, run)
	}
	return nil
}

func parseRun(line string, perRun []Flag, common []Setting) (*options, error) {
	words, err := shellquote.Split(line)
	if err != nil {
		return nil, fmt.Errorf("cannot split it into words: %w", err)
	}
	if len(words) == 0 {
		return nil, errors.New("it is empty; name a learner")
	}
	c, err := Lookup(words[0])
	if err != nil || !c.Learns() {
		return nil, errors.New("it must start with a learner: " + series(newCommandSets().learners, "or"))
	}

	spec := Spec{Defaults: common}
	args, err := spec.parseFlags(c, perRun, words[1:])
	if err != nil {
		return nil, err
	}
	if len(args) > 0 {
		return nil, errors.New(strconv.Quote(args[0]) + " is not a flag; a run is a learner and its learning flags")
	}
	run, err := resolve(c, spec)
	if err != nil {
		return nil, err
	}
	run.name = strings.Join(strings.Fields(line), " ")
	return run, nil
}

// inRun places a usage error in one of compare's runs.
func inRun(line string, err error) error {
	return usagef(KeyRuns, "in the run %s: %v", quote(line), err)
}

// FlagError turns an error from parsing a command's flags into a *UsageError
// that says how to mend it.
func FlagError(command string, err error) error {
	var unknown *pflag.NotExistError
	if errors.As(err, &unknown) && unknown.GetSpecifiedShortnames() == "" {
		return unknownFlag(command, unknown.GetSpecifiedName())
	}
	return usagef("", "%v; see 'plaanim %s --help'", err, command)
}

// unknownFlag explains why the command does not take the flag.
func unknownFlag(command, name string) error {
	var names []string
	for _, f := range Flags() {
		switch {
		case f.Name == name && f.Fits(command):
			return usagef(name, "it is for the whole figure; give it outside the quotes")
		case f.Name == name:
			return usagef(name, "has no effect on %s; it is for %s", command, series(f.Commands, "and"))
		case f.Fits(command):
			names = append(names, f.Name)
		}
	}
	// What other programs call the same thing.
	elsewhere := map[string]string{
		"lr": "rate", "eta": "rate", "alpha": "rate", "learning-rate": "rate", "lambda": "l2", "epochs": "steps", "iterations": "steps",
		"fps": "interval", "delay": "interval", "width": "size", "height": "size", "dpi": "scale", "target": "label", "sep": "delimiter",
	}[name]
	if !slices.Contains(names, elsewhere) {
		elsewhere = ""
	}
	if near := cmp.Or(elsewhere, Nearest(name, names)); near != "" {
		return usagef(name, "no such flag; did you mean --%s?", near)
	}
	return usagef(name, "no such flag; see 'plaanim %s --help'", command)
}
