package figure

// replayOptions holds replay's own flags.
type replayOptions struct {
	weights string
}

func (o *options) replayFlags(_ commandSets) []Flag {
	return []Flag{
		{
			Name: "weights", Type: Text, Value: "FILE", Commands: []string{cmdReplay}, Path: InputPath,
			Help: "the weights of each step: plaanim's CSV or JSON history, bare rows of numbers, or a table printed by R",
			set:  nonEmpty(&o.weights),
		},
	}
}
