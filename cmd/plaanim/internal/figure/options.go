package figure

import (
	"slices"
	"time"
)

// stream is the name of standard input or output.
const stream = "-"

// options holds the checked value of every flag. The zero value of a field
// stands for the flag's default, unless has is asked.
type options struct {
	command Command
	// data is a file, stream or demo:NAME. It is empty within a run of compare.
	data string
	// name and runs are for compare: a run as it was typed, and all the runs.
	name string
	runs []*options
	// settings holds all that apply, in the order of the flags.
	settings []Setting
	// given names the flags that are set; inherited, those that defaults set.
	given, inherited []string

	learningOptions
	experimentOptions
	replayOptions
	curvesOptions
	readingOptions
	demoOptions
	pictureOptions
	wordsOptions
	timeOptions
	outputOptions
}

func newOptions(c Command, data string) *options {
	o := &options{command: c, data: data}
	o.seed, o.hold = 1, 2*time.Second
	return o
}

// has reports whether the flag was given, and not as a switch set to false.
func (o *options) has(key string) bool { return slices.Contains(o.given, key) }

// lists reports whether all there is to do is to list the built-in sets.
func (o *options) lists() bool { return o.command.Name == cmdData && o.data == "" }

func (o *options) readsStream() bool {
	return o.data == stream || o.test == stream || o.weights == stream
}

// writes reports whether some output is of the kind.
func (o *options) writes(kind func(Output) bool) bool { return slices.ContainsFunc(o.outputs, kind) }

// Words that several files act on.
const (
	solverGD     = "gd"
	solverSGD    = "sgd"
	solverExact  = "exact"
	solverNewton = "newton"

	orderCyclic  = "cyclic"
	orderRestart = "restart"

	lossSquared = "squared"
	combineVote = "vote"

	panelData  = "data"
	panelProof = "proof"
	panelParts = "parts"
)
