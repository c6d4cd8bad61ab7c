// Package figure turns settings into files. It holds the one definition of
// every flag, and joins the reading, learning, drawing and encoding packages.
// The command line and the manifest are two ways to write its Spec.
package figure

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/internal/safefile"
)

// Spec is a figure as its user wrote it.
type Spec struct {
	// Command is a command's name or alias.
	Command string
	// Data is a file, "-" or demo:NAME. For a learner, empty means its own built-in set.
	Data string
	// Runs are compare's learners, each with its flags.
	Runs []string
	// Images are gif's files or patterns.
	Images []string
	// Settings must all have an effect. Of the Defaults, those that would have
	// none, or that Settings override, are left out.
	Settings, Defaults []Setting
	// Dir is the folder that relative paths start from; empty is the working one.
	Dir string
	// Streams lets "-" stand for standard input or output.
	Streams bool
	// Open, if set, opens every input but fonts and pictures by its name, in place of the file system.
	Open func(name string) (io.ReadCloser, error)
}

// SetArguments sets Data, Runs or Images from what follows s.Command on a command line.
func (s *Spec) SetArguments(args []string) error {
	c, err := Lookup(s.Command)
	switch {
	case err != nil || len(args) == 0:
		return err
	case c.Name == cmdGIF:
		s.Images = args
	case !c.TakesData():
		return usagef("", "%s takes no arguments; take out %s", c.Name, quote(args[0]))
	case args[0] == "":
		return usagef(KeyData, "DATA is empty; give a file, - or demo:NAME")
	case c.TakesRuns():
		s.Data, s.Runs = args[0], args[1:]
	case len(args) > 1:
		return usagef("", "%s takes one data set; take out %s, or put -o before it if it is an output", c.Name, quote(args[1]))
	default:
		s.Data = args[0]
	}
	return nil
}

// Figure is a Spec that has been checked. It is not changed by running it.
type Figure struct {
	spec Spec
	*options
	// ownWords are the entries of --words, in the copy that is run.
	ownWords map[string]string
}

// New checks spec without reading its data or writing anything. Its errors are *UsageError.
func New(spec Spec) (*Figure, error) {
	c, err := Lookup(spec.Command)
	if err != nil {
		return nil, err
	}
	if err := checkArguments(c, spec); err != nil {
		return nil, err
	}
	full := spec
	if full.Data == "" && c.Learns() {
		full.Data = demoPrefix + c.Demo
	}
	if err := checkDemo(KeyData, full.Data); err != nil {
		return nil, err
	}
	o, err := resolve(c, full)
	if err != nil {
		return nil, err
	}
	f := &Figure{spec: spec, options: o}
	for _, check := range []func() error{f.checkRequired, f.checkStreams, f.checkPicture, f.checkTiming, f.checkClashes} {
		if err := check(); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func checkArguments(c Command, spec Spec) error {
	switch {
	case spec.Data != "" && !c.TakesData():
		return usagef(KeyData, "%s takes no data; leave it out", c.Name)
	case len(spec.Runs) > 0 && !c.TakesRuns():
		return usagef(KeyRuns, "%s takes no runs; they are for compare", c.Name)
	case len(spec.Images) > 0 && c.Name != cmdGIF:
		return usagef(KeyImages, "%s takes no images; they are for gif", c.Name)
	case c.Name == cmdGIF && len(spec.Images) == 0:
		return usagef(KeyImages, "gif needs the pictures to join: %s", c.Examples[0])
	case c.Name == cmdReplay && spec.Data == "":
		return usagef(KeyData, "replay needs the data that the weights were learned from: %s", c.Examples[0])
	case c.TakesRuns() && (spec.Data == "" || isRun(spec.Data) && !safefile.Exists(inDir(spec.Dir, spec.Data))):
		return usagef(KeyData, "compare needs its data before the runs: %s", c.Examples[0])
	case c.TakesRuns() && len(spec.Runs) < 2:
		return usagef(KeyRuns, "compare needs its data and at least two runs: %s", c.Examples[0])
	case len(spec.Runs) > frames.MaxClasses: // Runs, like classes, are told apart by colour.
		return usagef(KeyRuns, "%d runs are too many for one picture; compare at most %d", len(spec.Runs), frames.MaxClasses)
	}
	return nil
}

// isRun reports whether s starts with the name of a learner.
func isRun(s string) bool {
	name, _, _ := strings.Cut(s, " ")
	c, err := Lookup(name)
	return err == nil && c.Learns()
}

func (f *Figure) checkRequired() error {
	switch {
	case f.command.Name == cmdReplay && f.weights == "":
		return usagef("weights", "replay needs the file of weights: %s", f.command.Examples[0])
	case f.command.Name == cmdGIF && !f.has("output"):
		return usagef("output", "gif needs the file to write: %s", f.command.Examples[0])
	}
	return checkDemo("test", f.test)
}

func (f *Figure) checkStreams() error {
	var readers []string
	for _, s := range []Setting{{KeyData, f.data}, {"test", f.test}, {"weights", f.weights}} {
		if s.Value == stream {
			readers = append(readers, s.Key)
		}
	}
	switch {
	case !f.spec.Streams && len(readers) > 0:
		return usagef(readers[0], "there is no standard input here; name a file in place of -")
	case !f.spec.Streams && f.writes(Output.streamed):
		return usagef("output", "there is no standard output here; name a file in place of -")
	case len(readers) > 1:
		return usagef(readers[1], "standard input can be read only once; name a file in place of -")
	}
	return nil
}

// Settings returns the settings that apply, defaults included, in the order of the flags.
func (f *Figure) Settings() []Setting { return slices.Clone(f.settings) }

// Outputs returns what the figure writes.
func (f *Figure) Outputs() []Output { return slices.Clone(f.outputs) }

// Quiet reports whether notes and progress are unwanted.
func (f *Figure) Quiet() bool { return f.quiet }

// Inputs returns the files that the figure reads, relative to its folder.
func (f *Figure) Inputs() []string {
	tables := slices.DeleteFunc([]string{f.data, f.test}, IsDemo)
	files := slices.DeleteFunc(append(tables, f.weights, f.wordsFile), func(name string) bool { return name == "" || name == stream })
	return slices.Concat(files, f.fonts, f.images())
}

// CommandLine returns the shell command that makes the figure alone, from within its folder.
func (f *Figure) CommandLine() string {
	words := []string{"plaanim", f.spec.Command}
	for _, arg := range slices.Concat([]string{f.spec.Data}, f.spec.Runs, f.spec.Images) {
		if arg != stream && strings.HasPrefix(arg, "-") {
			arg = "./" + arg
		}
		if arg != "" {
			words = append(words, quote(arg))
		}
	}
	for _, flag := range Flags() {
		for _, s := range f.settings {
			switch {
			case s.Key != flag.Name || !f.has(s.Key):
			case flag.Type == Switch:
				words = append(words, "--"+s.Key)
			case flag.Path == OutputPath:
				words = append(words, "-"+flag.Short, quote(s.Value))
			default:
				words = append(words, "--"+s.Key, quote(s.Value))
			}
		}
	}
	return strings.Join(words, " ")
}

// without returns the figure less a default that err shows not to fit its data, or nil.
func (f *Figure) without(err error) (lesser *Figure, note string) {
	usage, ok := errors.AsType[*UsageError](err)
	if !ok || !slices.Contains(f.inherited, usage.Flag) {
		return nil, ""
	}
	spec := f.spec
	spec.Defaults = slices.DeleteFunc(slices.Clone(spec.Defaults), keyed(usage.Flag))
	if lesser, err = New(spec); err != nil {
		return nil, ""
	}
	return lesser, fmt.Sprintf("the default %s is left out: %s", strconv.Quote(usage.Flag), usage.Reason)
}

// path returns where a file that the user named is.
func (f *Figure) path(name string) string { return inDir(f.spec.Dir, name) }

func (f *Figure) paths(names []string) []string {
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = f.path(name)
	}
	return paths
}

func inDir(dir, name string) string {
	if dir == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}
