package figure

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/learn/experiment"
)

// experimentOptions holds the flags that train many times.
type experimentOptions struct {
	repeat, folds  int
	holdout        float64
	split, measure string
	// swept is the flag that --sweep varies, or experiment.Rows.
	swept  string
	values []float64
}

const (
	splitShuffle = "shuffle"
	splitOrder   = "order"
)

func (o *options) experimentFlags(on commandSets) []Flag {
	var measures []string
	for _, m := range experiment.Measures() {
		measures = append(measures, m.String())
	}
	return []Flag{
		{
			Name: "repeat", Type: Integer, Value: "N", Commands: on.trainers,
			Help: "make N runs, each with the next --seed, and show how they differ",
			set:  integer(&o.repeat, 1, experiment.MaxRepeats),
		},
		{
			Name: "sweep", Type: Text, Value: "KEY=VALUES", Commands: on.trainers,
			Help: "make a run for each value of a numeric learning flag, or of rows: degree=0..9, l2=1e-4..1e2, rate=0.01..1:20, rows=5,10,20",
			set:  o.setSweep,
		},
		{
			Name: "folds", Type: Integer, Value: "K", Commands: on.trainers,
			Help: "validate on each of K folds of the rows in turn",
			set:  integer(&o.folds, 2, experiment.MaxFolds), idle: o.beside("holdout"),
		},
		{
			Name: "holdout", Type: Number, Value: "N", Commands: on.trainers,
			Help: "validate on N of the rows or, if N is under 1, on that share",
			set:  positive(&o.holdout), idle: o.beside("folds"),
		},
		oneOf(&o.split, Flag{
			Name: "split", Value: "HOW", Default: splitShuffle, Commands: on.trainers,
			Choices: []string{splitShuffle, splitOrder},
			Help:    "how rows are held out: shuffle (by --seed, keeping each class's share) or order (as the file stands)",
			idle:    o.unlessRowsDivided,
		}),
		oneOf(&o.measure, Flag{
			Name: "measure", Value: "NAME", Default: "the most telling", Commands: on.trainers, Choices: measures,
			Help: "what the histogram or the curves show: steps, error_rate, loss, their validation_ and test_ twins, or truth_error (bias² and variance)",
			idle: first(o.unlessExperiment, o.unlessDrawn),
		}),
	}
}

func (o *options) unlessExperiment() string {
	return unless(o.experiments(), "has no effect on a single run; add --repeat, --sweep, --folds or --holdout")
}

func (o *options) validates() bool { return o.folds > 0 || o.holdout > 0 }

func (o *options) experiments() bool { return o.repeat > 0 || o.swept != "" || o.validates() }

func (o *options) unlessRowsDivided() string {
	return unless(o.validates() || o.swept == experiment.Rows, "has no effect where no rows are held out; add --folds or --holdout")
}

func (o *options) unlessOneRun() string {
	return unless(!o.experiments(), "is for the steps of one run, and an experiment shows only how runs end; leave out --repeat, --sweep, --folds and --holdout")
}

func (o *options) setSweep(s string) (err error) {
	key, values, ok := strings.Cut(s, "=")
	if key = strings.TrimLeft(key, "- "); !ok || key == "" {
		return fmt.Errorf("%q is not a flag with its values; give such as degree=0..9 or l2=0.01,0.1,1", s)
	}
	o.swept = strings.TrimSpace(key)
	keys, whole := []string{experiment.Rows}, true
	for _, f := range Flags() {
		if f.sweepable() && f.Fits(o.command.Name) {
			keys, whole = append(keys, f.Name), whole && (f.Name != o.swept || f.Type == Integer)
		}
	}
	switch {
	case o.swept == "seed":
		return fmt.Errorf("a run for each seed is --repeat; sweep %s", series(keys, "or"))
	case !slices.Contains(keys, o.swept):
		return fmt.Errorf("%s cannot sweep %q; it can sweep %s", o.command.Name, o.swept, series(keys, "or"))
	}
	o.values, err = experiment.ParseValues(values, whole)
	return err
}

func sweepSetting(key string, value float64) Setting {
	return Setting{key, strconv.FormatFloat(value, 'f', -1, 64)}
}

// sweptSettings returns what stands for the swept flag among the others: its
// largest value, which has an effect if any has.
func (o *options) sweptSettings() []Setting {
	if o.swept == "" || o.swept == experiment.Rows {
		return nil
	}
	return []Setting{sweepSetting(o.swept, slices.Max(o.values))}
}

// parseSweep checks the swept values, and counts their flag as given in place of any default.
func (o *options) parseSweep(flags []Flag) error {
	for _, s := range o.sweptSettings() {
		if o.has(s.Key) && !slices.Contains(o.inherited, s.Key) {
			return usagef("sweep", "cannot be used with --%s, whose values it gives; keep one of the two", s.Key)
		}
		f := flagNamed(flags, s.Key)
		for _, v := range slices.Sorted(slices.Values(o.values)) {
			if err := f.set(sweepSetting(s.Key, v).Value); err != nil {
				return usagef("sweep", "%s: %v", s.Key, err)
			}
		}
		o.settings = slices.DeleteFunc(o.settings, keyed(s.Key))
		o.inherited = slices.DeleteFunc(o.inherited, func(key string) bool { return key == s.Key })
		o.given = append(o.given, s.Key)
	}
	return nil
}

// blameSweep turns the refusal of the swept flag into one of --sweep.
func (o *options) blameSweep(e *UsageError) *UsageError {
	if e.Flag != o.swept || o.swept == experiment.Rows {
		return e
	}
	return &UsageError{Flag: "sweep", Reason: e.Flag + " " + e.Reason}
}

func flagNamed(flags []Flag, name string) Flag {
	return flags[slices.IndexFunc(flags, func(f Flag) bool { return f.Name == name })]
}

// withValue returns a run's options at one of the values that parseSweep has checked.
func (o *options) withValue(key string, value float64) *options {
	varied := *o
	_ = flagNamed(varied.flags(), key).set(sweepSetting(key, value).Value)
	varied.penalizeBias = varied.penalizeBias && varied.l2 > 0 // A sweep may start from no penalty.
	return &varied
}
