package figure

import "slices"

// The names of the commands that make a figure.
const (
	cmdPLA      = "pla"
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
}

// Learns reports whether the command trains one learner.
func (c Command) Learns() bool { return c.Demo != "" }

// TakesData reports whether the command reads a data set.
func (c Command) TakesData() bool { return c.Name != cmdLosses && c.Name != cmdGIF }

// TakesRuns reports whether runs follow the command's data.
func (c Command) TakesRuns() bool { return c.Name == cmdCompare }

// Commands returns every command that makes a figure.
func Commands() []Command {
	return []Command{
		{
			Name: cmdPLA, Aliases: []string{"perceptron"}, Arguments: "[DATA]", Demo: "notes",
			Summary: "Animate the perceptron learning algorithm",
			Details: "On a mistake, w += rate·y·x, until no row is a mistake. More than two classes get a weight row each.",
			Examples: []string{
				"plaanim pla",
				"plaanim pla points.csv -o pla.gif -o history.csv",
				"plaanim pla points.csv --explain --interval 2s",
				"plaanim pla points.csv --panels data,proof",
			},
		},
		{
			Name: cmdPocket, Arguments: "[DATA]", Demo: "noisy",
			Summary: "Animate the perceptron that keeps its best weights",
			Details: "The pocket is replaced whenever the current weights make strictly fewer errors. It is the result.",
			Examples: []string{
				"plaanim pocket",
				"plaanim pocket train.csv --test test.csv --steps 200 --panels data,loss",
			},
		},
		{
			Name: cmdLinreg, Arguments: "[DATA]", Demo: "line",
			Summary: "Animate linear regression",
			Details: "The loss is ½(y − s)². A target with exactly two values is coded −1, +1 and classified by sign.",
			Examples: []string{
				"plaanim linreg",
				"plaanim linreg prices.csv --panels data,weights",
				"plaanim linreg prices.csv --solver exact --degree 3 -o fit.png",
			},
		},
		{
			Name: cmdLogistic, Aliases: []string{"softmax"}, Arguments: "[DATA]", Demo: "noisy",
			Summary: "Animate logistic regression, or softmax for more classes",
			Details: "Without --rate, descent runs on rescaled features at a safe rate and heads for the same optimum.",
			Examples: []string{
				"plaanim logistic",
				"plaanim logistic train.csv --solver sgd --rate 0.1 --panels data,loss",
				"plaanim logistic demo:circles --degree 2",
				"plaanim softmax flowers.csv",
			},
		},
		{
			Name: cmdOVA, Arguments: "[DATA]", Demo: "blobs",
			Summary: "Animate one-vs-all: a classifier a class",
			Details: "Each classifier learns one class against the rest. A step advances all of them by one update.",
			Examples: []string{
				"plaanim ova",
				"plaanim ova demo:middle --combine hard",
				"plaanim ova flowers.csv --base pocket --panels data,parts",
			},
		},
		{
			Name: cmdOVO, Arguments: "[DATA]", Demo: "middle",
			Summary: "Animate one-vs-one: a classifier a pair of classes",
			Details: "Each classifier learns from the rows of its two classes. The class with the most votes wins.",
			Examples: []string{
				"plaanim ovo",
				"plaanim ovo flowers.csv --panels data,parts",
			},
		},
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
			Details: "It takes PNG and JPEG files of one size, in natural order (2 before 10), and expands * itself.",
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
