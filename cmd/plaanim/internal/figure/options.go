package figure

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/gifout"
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

	base, combine, init, order, zero, solver, loss, expect string
	initWeights                                            []float64
	rate, l2                                               float64
	batch, steps, degree                                   int
	penalizeBias, noBias, standardize                      bool
	seed                                                   uint64
	test, weights                                          string

	curves   []string
	oneByOne bool

	label, positive, delimiter, sheet, encoding string
	features, classes                           []string
	header, noHeader                            bool

	rows, classCount int
	noise, margin    float64

	panels, colors, markers, fonts       []string
	theme, title, xlabel, ylabel, legend string
	width, height                        int
	scale                                float64
	xlim, ylim                           [2]float64
	explain                              bool

	frames, loop             int
	at                       []int
	sideBySide               bool
	interval, duration, hold time.Duration
	maxSize                  int64

	outputs                      []Output
	force, json, markdown, quiet bool
}

func newOptions(c Command, data string) *options {
	return &options{command: c, data: data, seed: 1, hold: 2 * time.Second}
}

// has reports whether the flag was given, and not as a switch set to false.
func (o *options) has(key string) bool { return slices.Contains(o.given, key) }

// learner names the command whose rule makes the updates: for ova and ovo, the base.
func (o *options) learner() string {
	switch {
	case !o.combines():
		return o.command.Name
	case o.base == "":
		return cmdLogistic
	}
	return o.base
}

func (o *options) combines() bool { return o.command.Name == cmdOVA || o.command.Name == cmdOVO }

func (o *options) perceptron() bool { return o.learner() == cmdPLA || o.learner() == cmdPocket }

func (o *options) descends() bool { return o.learner() == cmdLinreg || o.learner() == cmdLogistic }

// lists reports whether all there is to do is to list the built-in sets.
func (o *options) lists() bool { return o.command.Name == cmdData && o.data == "" }

func (o *options) readsStream() bool {
	return o.data == stream || o.test == stream || o.weights == stream
}

// writes reports whether some output is of the kind.
func (o *options) writes(kind func(Output) bool) bool { return slices.ContainsFunc(o.outputs, kind) }

func (o *options) setInit(s string) (err error) {
	words := []string{"zero", "ones", cmdLinreg}
	if slices.Contains(words, s) {
		o.init = s
	} else if o.initWeights, err = parseNumbers(s); err != nil {
		return fmt.Errorf("%w; give zero, ones, linreg, or numbers such as 1,1,1", err)
	}
	return nil
}

func (o *options) setSeed(s string) (err error) {
	if o.seed, err = strconv.ParseUint(s, 10, 64); err != nil {
		return fmt.Errorf("%q is not a seed; give a whole number, 0 or more", s)
	}
	return nil
}

func (o *options) setSize(s string) (err error) {
	width, height, ok := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(s), "x")
	if !ok {
		return fmt.Errorf("%q is not a size; give a width and a height in pixels: 800x600", s)
	}
	if o.width, err = parseInteger(width, 1, gifout.MaxSide); err != nil {
		return fmt.Errorf("the width %w", err)
	}
	if o.height, err = parseInteger(height, 1, gifout.MaxSide); err != nil {
		return fmt.Errorf("the height %w", err)
	}
	return nil
}

func (o *options) addFont(s string) error {
	o.fonts = append(o.fonts, "")
	return nonEmpty(&o.fonts[len(o.fonts)-1])(s)
}

func (o *options) setFrames(s string) (err error) {
	if s == "all" {
		o.frames = frames.AllFrames
	} else if o.frames, err = parseInteger(s, 1, gifout.MaxFrames); err != nil {
		return fmt.Errorf("%w; give a number of frames, or all", err)
	}
	return nil
}

func (o *options) setAt(s string) error {
	items, err := splitList(s)
	if err != nil {
		return err
	}
	if len(items) > gifout.MaxFrames {
		return fmt.Errorf("%s steps are too many; the most is %s", thousands(len(items)), thousands(gifout.MaxFrames))
	}
	for _, item := range items {
		step := frames.LastStep
		if item != "last" {
			if step, err = parseInteger(item, 0, math.MaxInt); err != nil {
				return fmt.Errorf("%w; give steps from 0, or last: 0,5,last", err)
			}
		}
		o.at = append(o.at, step)
	}
	return nil
}

// setMaxSize takes KB as 1,000 bytes, the smaller reading, so that a file fits under either.
func (o *options) setMaxSize(s string) error {
	number := strings.TrimRight(s, "BbKkMmGgIi")
	unit := map[string]float64{
		"": 1, "b": 1, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9,
		"kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30,
	}[strings.ToLower(s[len(number):])]
	x, err := parseNumber(strings.TrimSpace(number))
	if size := x * unit; err == nil && size >= 1 && size < math.MaxInt64 {
		o.maxSize = int64(size)
		return nil
	}
	return fmt.Errorf("%q is not a size; give a number with its unit: 2MB, 500KB", s)
}

func (o *options) addOutput(s string) error {
	out, err := parseOutput(o.command.Name, s)
	o.outputs = append(o.outputs, out)
	return err
}
