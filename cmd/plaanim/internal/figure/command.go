package figure

import "slices"

// The names of the commands that make a figure.
const (
	cmdPLA      = "pla"
	cmdSVM      = "svm"
	cmdPocket   = "pocket"
	cmdLinreg   = "linreg"
	cmdLogistic = "logistic"
	cmdOVA      = "ova"
	cmdOVO      = "ovo"
	cmdReplay   = "replay"
	cmdCompare  = "compare"
	cmdLosses   = "losses"
	cmdData     = "data"
	cmdGIF      = "gif"
)

// Command describes one kind of figure.
type Command struct {
	Name    string
	Aliases []string
	// Arguments is what follows the name in a usage line.
	Arguments string
	// Summary says in a line what the command does; Details goes on from there.
	Summary, Details string
	// Examples are whole command lines.
	Examples []string
	// Demo names the built-in set that a learner uses when given no data.
	Demo string

	learner learner
}

// Learns reports whether the command trains one learner.
func (c Command) Learns() bool { return c.Demo != "" }

// TakesData reports whether the command reads a data set.
func (c Command) TakesData() bool { return c.Name != cmdLosses && c.Name != cmdGIF }

// TakesRuns reports whether runs follow the command's data.
func (c Command) TakesRuns() bool { return c.Name == cmdCompare }

// Commands returns every command that makes a figure.
func Commands() []Command { return slices.Concat(learnerCommands(), otherCommands()) }

func otherCommands() []Command {
	return []Command{
		{
			Name: cmdReplay, Arguments: "DATA --weights FILE",
			Summary: "Animate weights that another program learned",
			Details: "The file holds a row of numbers a step, bias first, or is a history that plaanim or R wrote.",
			Examples: []string{
				"plaanim replay points.csv --weights weights.csv",
				"plaanim replay points.csv --weights weights.csv --frames all -o 'steps/%03d.png'",
			},
		},
		{
			Name: cmdCompare, Arguments: "DATA RUN RUN...",
			Summary: "Animate several runs side by side",
			Details: "A RUN is a learner with its learning flags, in quotes. A learning flag outside the quotes applies to each run that it fits.",
			Examples: []string{
				"plaanim compare demo:noisy pla pocket linreg logistic --steps 200",
				"plaanim compare train.csv 'logistic --rate 0.1' 'logistic --rate 0.1 --solver sgd'",
				"plaanim compare demo:offset pla 'pla --no-bias' --steps 100",
			},
		},
		{
			Name:    cmdLosses,
			Summary: "Draw the error curves against y·s",
			Details: "The curves show why the squared error and the scaled cross-entropy bound the 0/1 error from above.",
			Examples: []string{
				"plaanim losses -o losses.png",
				"plaanim losses --one-by-one",
				"plaanim losses --curves sigmoid -o sigmoid.svg",
			},
		},
		{
			Name: cmdData, Arguments: "[DATA]",
			Summary: "List the built-in sets, write a set as CSV, or draw its points",
			Details: "Without DATA it lists the built-in sets.",
			Examples: []string{
				"plaanim data",
				"plaanim data demo:blobs --class-count 5 --rows 200 -o blobs.csv",
				"plaanim data demo:xor -o -",
				"plaanim data points.csv -o points.png",
			},
		},
		{
			Name: cmdGIF, Arguments: "IMAGE... -o FILE",
			Summary: "Join existing pictures into an animation",
			Details: "It takes PNG and JPEG files of about one size, in natural order (2 before 10), and expands * itself.",
			Examples: []string{
				"plaanim gif frames/*.png -o joined.gif",
				"plaanim gif 'frames/*.png' --interval 500ms -o joined.html",
			},
		},
	}
}

// Lookup returns the command with this name or alias.
func Lookup(name string) (Command, error) {
	var names []string
	for _, c := range Commands() {
		if c.Name == name || slices.Contains(c.Aliases, name) {
			return c, nil
		}
		names = append(names, c.Name)
	}
	return Command{}, usagef(KeyCommand, "%q is not a command; %s", name, suggest(name, names))
}
