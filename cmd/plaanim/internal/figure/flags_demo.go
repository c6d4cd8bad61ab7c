package figure

import (
	"slices"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/formula"
)

// demoOptions holds the flags that shape a built-in set.
type demoOptions struct {
	rows, testRows, classCount int
	noise, margin, flip        float64
	domain                     [2]float64
	truth                      *formula.Formula
}

func (o *options) demoFlags(on commandSets) []Flag {
	return []Flag{
		{
			Name: "rows", Type: Integer, Value: "N", Commands: on.readers,
			Help: "the number of rows",
			set:  integer(&o.rows, 1, learn.MaxRows), idle: o.unlessDemoTakes("rows"),
		},
		{
			Name: "test-rows", Type: Integer, Value: "N", Commands: on.histories,
			Help: "test on this many fresh rows from the same target",
			set:  integer(&o.testRows, 1, learn.MaxRows), idle: o.unlessTestDrawn,
		},
		{
			Name: "flip", Type: Number, Value: "SHARE", Default: "0", Commands: on.readers,
			Help: "give this share of the rows, from 0 to 1, a wrong class",
			set:  nonNegative(&o.flip), idle: o.unlessDemoTakes("flip"),
		},
		{
			Name: "noise", Type: Number, Value: "AMOUNT", Commands: on.readers,
			Help: "the standard deviation of the scatter",
			set:  nonNegative(&o.noise), idle: o.unlessDemoTakes("noise"),
		},
		{
			Name: "margin", Type: Number, Value: "DISTANCE", Commands: on.readers,
			Help: "the least distance of a row from the true boundary",
			set:  positive(&o.margin), idle: o.unlessDemoTakes("margin"),
		},
		{
			Name: "class-count", Type: Integer, Value: "N", Commands: on.readers,
			Help: "the number of classes",
			set:  integer(&o.classCount, 2, learn.MaxClasses), idle: o.unlessDemoTakes("class-count"),
		},
		{
			Name: "truth", Type: Text, Value: "FORMULA", Commands: on.readers,
			Help: "the target, drawn dashed, which also labels demo:formula: a curve such as 'sin(pi*x)', or a boundary such as 'x1^2 + x2^2 - 0.6'",
			set:  o.setTruth, idle: o.unlessTruthUsed,
		},
		{
			Name: "domain", Type: List, Value: "MIN,MAX", Default: "-1,1", Commands: on.readers,
			Help: "the range of each feature of demo:formula",
			set:  limits(&o.domain), idle: o.unlessDemoTakes("domain"),
		},
	}
}

func (o *options) setTruth(s string) (err error) {
	o.truth, err = formula.Parse(s)
	return err
}

// drawnTruth returns the target where it is asked for. One that only labels the rows
// of a built-in set is left out of a picture that has no place for it.
func (o *options) drawnTruth(in *input) *formula.Formula {
	placeless := o.demoTakes("truth") && o.panels != nil && !slices.Contains(o.panels, panelData)
	if o.has("truth") && !placeless || slices.Contains(o.show, "truth") {
		return in.truth
	}
	return nil
}

func (o *options) unlessTruthUsed() string {
	if o.demoTakes("truth") {
		return ""
	}
	return o.unlessDrawn()
}

func (o *options) unlessTestDrawn() string {
	if o.test != "" {
		return unless(setTakes(o.test, "rows"), "cannot be used with --test of a file or of fixed points; keep one of the two")
	}
	return o.unlessDemoTakes("rows")()
}
