package figure

import "slices"

// replayOptions holds replay's own flags.
type replayOptions struct {
	weights             string
	columns             []string
	standardizedWeights bool
}

func (o *options) replayFlags(_ commandSets) []Flag {
	replay := []string{cmdReplay}
	return []Flag{
		{
			Name: "weights", Type: Text, Value: "FILE", Commands: replay, Path: InputPath,
			Help: "the weights of each step: plaanim's CSV or JSON history, or another program's log or .npy file",
			set:  nonEmpty(&o.weights),
		},
		{
			Name: "columns", Type: List, Value: "LIST", Default: "as the header says", Commands: replay,
			Help: "the columns of weights, by name or number, the bias first: b,w1,w2",
			set:  list(&o.columns),
		},
		{
			Name: "standardized-weights", Commands: replay,
			Help: "the weights apply to z-scores; pictures and tables are in the file's units",
			set:  turnOn(&o.standardizedWeights),
		},
	}
}

// unlessOwnToReplay keeps a manifest's default for training from describing a
// file of weights, which has a model of its own.
func (o *options) unlessOwnToReplay(flag string) func() string {
	return func() string {
		return unless(o.command.Name != cmdReplay || !slices.Contains(o.inherited, flag), "is a default for training")
	}
}

func (o *options) unlessLossFits() string {
	return unless(o.command.Name == cmdReplay || o.loss != "least-squares", o.loss+" is for replay; use linreg, or squared")
}
