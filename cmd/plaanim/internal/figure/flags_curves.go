package figure

// curvesOptions holds the flags of the losses command.
type curvesOptions struct {
	curves   []string
	oneByOne bool
}

func (o *options) curvesFlags(_ commandSets) []Flag {
	return []Flag{
		someOf(&o.curves, Flag{
			Name: "curves", Value: "LIST", Default: "zero-one,squared,ce,scaled-ce", Commands: []string{cmdLosses},
			Choices: []string{"zero-one", "squared", "ce", "scaled-ce", "sigmoid", "hinge", "perceptron", "exponential"},
			Help:    "the curves to draw: zero-one, squared, ce, scaled-ce, sigmoid, hinge, perceptron, exponential",
		}),
		{
			Name: "one-by-one", Commands: []string{cmdLosses},
			Help: "bring the curves in one at a time",
			set:  turnOn(&o.oneByOne), idle: o.unlessManyFrames,
		},
	}
}
