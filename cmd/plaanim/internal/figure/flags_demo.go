package figure

import (
	"github.com/plaanim/plaanim/learn"
)

// demoOptions holds the flags that shape a built-in set.
type demoOptions struct {
	rows, classCount int
	noise, margin    float64
}

func (o *options) demoFlags(on commandSets) []Flag {
	return []Flag{
		{
			Name: "rows", Type: Integer, Value: "N", Commands: on.readers,
			Help: "the number of rows",
			set:  integer(&o.rows, 1, learn.MaxRows), idle: o.unlessDemoTakes("rows"),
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
	}
}
