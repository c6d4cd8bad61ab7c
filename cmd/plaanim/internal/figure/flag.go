package figure

import (
	"slices"
	"strconv"

	"github.com/spf13/pflag"
)

// Type is the kind of value that a flag takes.
type Type int

// The types of flags.
const (
	Switch   Type = iota // true or false
	Integer              // a whole number
	Number               // any number
	Text                 // a string
	Word                 // a string or a number
	List                 // items between commas; see JoinList
	Repeated             // a string, and the flag may be given again
)

// Path says whether a flag's value names a file.
type Path int

// A flag's file is read or written.
const (
	InputPath Path = iota + 1
	OutputPath
)

// Group is a heading in the help.
type Group string

// The groups of flags.
const (
	groupLearning   Group = "Learning"
	groupExperiment Group = "Experiments"
	groupReplay     Group = "Replaying"
	groupCurves     Group = "Curves"
	GroupReading    Group = "Reading data"
	GroupDemo       Group = "Built-in data"
	groupPicture    Group = "Pictures"
	groupWords      Group = "Words"
	groupTime       Group = "Frames and time"
	GroupOutput     Group = "Outputs"
)

// Flag is the one definition of a setting: of its flag, its help, its
// completions, its manifest key and its line on the reference page.
type Flag struct {
	Name, Short string
	Type        Type
	// Value stands for the flag's value in the help.
	Value string
	// Default is for people to read; it is empty where there is none to state.
	Default string
	Group   Group
	Help    string
	// Commands names the commands that take the flag.
	Commands []string
	Path     Path
	// Choices holds the words to complete.
	Choices []string
	// Closed says that it takes no others.
	Closed bool

	// set checks a value and stores it.
	set func(string) error
	// idle says why the flag has no effect beside the other settings, or "".
	idle func() string
	// perRun marks a flag that each of compare's runs has a value of its own for.
	perRun bool
}

// Fits reports whether the command, by its main name, takes the flag.
func (f Flag) Fits(command string) bool { return slices.Contains(f.Commands, command) }

// Flags returns every flag, in the order of the help.
func Flags() []Flag { return new(options).flags() }

// Setting is a flag's name with a value as it would be typed.
type Setting struct{ Key, Value string }

// Bind adds to set those of flags that the command takes. Parsing then appends
// to settings, and leaves all checks to New.
func Bind(set *pflag.FlagSet, flags []Flag, command string, settings *[]Setting) {
	for i := range flags {
		if f := &flags[i]; f.Fits(command) {
			added := set.VarPF(collector{f, settings}, f.Name, f.Short, f.Help)
			if f.Type == Switch {
				added.NoOptDefVal = strconv.FormatBool(true)
			}
		}
	}
}

// collector is a pflag.Value that only takes note of what was typed.
type collector struct {
	flag     *Flag
	settings *[]Setting
}

func (c collector) String() string { return "" }
func (c collector) Type() string   { return c.flag.Value }

func (c collector) Set(value string) error {
	*c.settings = append(*c.settings, Setting{c.flag.Name, value})
	return nil
}

// commandSets are the lists of commands that several flags share.
type commandSets struct {
	table []Command
	// bases are the learners that ova and ovo can combine.
	learners, bases                                                   []string
	trainers, histories, readers, sequences, animations, drawers, all []string
}

func newCommandSets() commandSets {
	on := commandSets{table: learnerCommands()}
	for _, c := range on.table {
		if on.learners = append(on.learners, c.Name); c.learner.make != nil {
			on.bases = append(on.bases, c.Name)
		}
	}
	on.trainers = slices.Concat(on.learners, []string{cmdCompare})
	on.histories = slices.Concat(on.trainers, []string{cmdReplay})
	on.readers = slices.Concat(on.histories, []string{cmdData})
	on.sequences = slices.Concat(on.histories, []string{cmdLosses})
	on.animations = slices.Concat(on.sequences, []string{cmdGIF})
	on.drawers = slices.Concat(on.readers, []string{cmdLosses})
	on.all = slices.Concat(on.drawers, []string{cmdGIF})
	return on
}

// taking returns the commands that take a flag which only some learners list:
// those learners, the ones that can have them as their --base, and compare.
func (on commandSets) taking(flag string) []string {
	var names []string
	asBase := false
	for _, c := range on.table {
		lists := slices.Contains(c.learner.flags, flag)
		if asBase = asBase || lists && c.learner.make != nil; lists || asBase && c.learner.wrap != nil {
			names = append(names, c.Name)
		}
	}
	return append(names, cmdCompare)
}

// flags is the table of all flags, storing into o. Each group has a file flags_GROUP.go.
func (o *options) flags() []Flag {
	on, flags := newCommandSets(), make([]Flag, 0, 128)
	add := func(group Group, more []Flag) {
		for _, f := range more {
			f.Group = group
			flags = append(flags, f)
		}
	}
	add(groupLearning, o.learningFlags(on))
	add(groupExperiment, o.experimentFlags(on))
	add(groupReplay, o.replayFlags(on))
	add(groupCurves, o.curvesFlags(on))
	add(GroupReading, o.readingFlags(on))
	add(GroupDemo, o.demoFlags(on))
	add(groupPicture, o.pictureFlags(on))
	add(groupWords, o.wordsFlags(on))
	add(groupTime, o.timeFlags(on))
	add(GroupOutput, o.outputFlags(on))
	return flags
}

// sweepable reports whether --sweep can vary the flag. Seeds are --repeat's.
func (f Flag) sweepable() bool {
	return f.perRun && (f.Type == Integer || f.Type == Number) && f.Name != "seed"
}
