package figure

import (
	"cmp"
	"slices"

	"github.com/plaanim/plaanim/learn"
)

// learner says how a command's settings become a learn.Learner.
type learner struct {
	// flags names the learning flags that it takes beside those of all learners.
	flags []string
	// make is set for a learner that can be a --base, and wrap for one that takes a --base.
	make func(*options) learn.Learner
	wrap func(o *options, base learn.Learner) learn.Learner
	// idle, if set, says why a flag has no place in what make returns, or returns "".
	idle func(o *options, flag string) string
	// regresses marks a learner that can predict a number; corrects, one that corrects mistakes.
	regresses, corrects bool
}

// learnerCommands is the table of learners. A row gives a learner its command,
// its flags, and its place in compare, in --base and in the manifest.
func learnerCommands() []Command {
	perceptronFlags := []string{"zero"}
	solverFlags := []string{"solver", "batch", "optimizer", "momentum", "reduce"}
	descentFlags := slices.Concat(solverFlags, []string{"l1", "l2", "penalize-bias"})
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
				"plaanim pla points.csv --dual -o dual.md",
			},
			learner: learner{flags: perceptronFlags, corrects: true, make: (*options).pla},
		},
		{
			Name: cmdPocket, Arguments: "[DATA]", Demo: "noisy",
			Summary: "Animate the perceptron that keeps its best weights",
			Details: "The pocket is replaced whenever the current weights make strictly fewer errors. It is the result.",
			Examples: []string{
				"plaanim pocket",
				"plaanim pocket train.csv --test test.csv --steps 200 --panels data,loss",
			},
			learner: learner{flags: perceptronFlags, corrects: true, make: func(o *options) learn.Learner { return learn.Pocket(o.perceptron()) }},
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
			learner: learner{flags: descentFlags, regresses: true, make: (*options).linear},
		},
		{
			Name: cmdLogistic, Aliases: []string{"softmax"}, Arguments: "[DATA]", Demo: "noisy",
			Summary: "Animate logistic regression, or softmax for more classes",
			Details: "Without --rate, descent takes one constant rate on standardized features, and the heading shows it.",
			Examples: []string{
				"plaanim logistic",
				"plaanim logistic train.csv --solver sgd --rate 0.1 --panels data,loss",
				"plaanim logistic demo:circles --degree 2",
				"plaanim softmax flowers.csv",
			},
			learner: learner{flags: slices.Concat(descentFlags, []string{"loss"}), make: (*options).logistic},
		},
		{
			Name: cmdSVM, Arguments: "[DATA]", Demo: "separable",
			Summary: "Animate the support vector machine",
			Details: "It minimises ½‖w‖² + C·Σ max(0, 1 − y·s). SMO changes two multipliers a step; gd and sgd follow a subgradient.",
			Examples: []string{
				"plaanim svm",
				"plaanim svm points.csv --cost inf",
				"plaanim svm demo:noisy --cost 0.1 --solver sgd",
			},
			learner: learner{flags: slices.Concat(solverFlags, []string{"cost"}), make: (*options).svm, idle: (*options).unlessSVMDescends},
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
			learner: learner{flags: []string{"base", "combine"}, wrap: func(o *options, base learn.Learner) learn.Learner {
				return learn.OneVsAll{Base: base, Hard: o.combine == "hard"}
			}},
		},
		{
			Name: cmdOVO, Arguments: "[DATA]", Demo: "middle",
			Summary: "Animate one-vs-one: a classifier a pair of classes",
			Details: "Each classifier learns from the rows of its two classes. The class with the most votes wins.",
			Examples: []string{
				"plaanim ovo",
				"plaanim ovo flowers.csv --panels data,parts",
			},
			learner: learner{flags: []string{"base"}, wrap: func(_ *options, base learn.Learner) learn.Learner {
				return learn.OneVsOne{Base: base}
			}},
		},
	}
}

// base returns the command whose rule makes the updates: for ova and ovo, that of --base.
func (o *options) base() Command {
	if !o.combines() {
		return o.command
	}
	base, _ := Lookup(cmp.Or(o.baseName, cmdLogistic)) // It is one of the flag's choices.
	return base
}

func (o *options) combines() bool { return o.command.learner.wrap != nil }

// newLearner returns the learner of a command that learns.
func (o *options) newLearner() learn.Learner {
	l := o.base().learner.make(o)
	if o.combines() {
		return o.command.learner.wrap(o, l)
	}
	return l
}

func (o *options) learnOptions() learn.Options {
	return learn.Options{
		Init:    map[string]learn.Init{"ones": learn.InitOnes, cmdLinreg: learn.InitLeastSquares}[o.init],
		Weights: o.initWeights, Degree: o.degree, Standardize: o.standardize, NoBias: o.noBias, Seed: o.seed,
	}
}

func (o *options) perceptron() learn.Perceptron {
	p := learn.Perceptron{Rate: o.rate, Steps: o.stepLimit(), Epochs: o.epochs, Order: o.rowOrder()}
	if zero, ok := map[string]learn.Zero{"mistake": learn.ZeroMistake, "negative": learn.ZeroNegative, "positive": learn.ZeroPositive}[o.zero]; ok {
		p.Zero = &zero
	}
	return p
}

func (o *options) pla() learn.Learner {
	if o.dual {
		return learn.DualPerceptron(o.perceptron())
	}
	return o.perceptron()
}

func (o *options) descent() learn.Linear {
	return learn.Linear{
		Solver: o.chosenSolver(), Rate: o.rate, Optimizer: o.chosenOptimizer(), Sum: o.reduce == "sum",
		Steps: o.stepLimit(), Epochs: o.epochs, Batch: o.batch, Order: o.rowOrder(),
		L1: o.l1, L2: o.l2, PenalizeBias: o.penalizeBias,
	}
}

func (o *options) linear() learn.Learner { return o.descent() }

func (o *options) logistic() learn.Learner {
	l := learn.Logistic(o.descent())
	if l.Loss = learn.LossNamed(o.loss); o.loss == lossSquared {
		l.Loss = learn.SquaredSigmoid
	}
	return l
}

func (o *options) svm() learn.Learner {
	if o.solver == "" || o.solver == solverSMO {
		return learn.SVM{Cost: o.cost, Steps: o.stepLimit()}
	}
	return learn.SVM{Cost: o.cost, Descent: new(o.descent())}
}

func (o *options) unlessSVMDescends(flag string) string {
	descends := o.solver != "" && o.solver != solverSMO
	return unless(descends || !slices.Contains([]string{"rate", "order", "epochs", "batch", "optimizer", "reduce"}, flag),
		"has no effect on smo, which chooses its own rows and steps; leave it out, or add --solver gd or sgd")
}

func (o *options) chosenSolver() learn.Solver {
	return map[string]learn.Solver{solverSGD: learn.SolverSGD, solverExact: learn.SolverExact, solverNewton: learn.SolverNewton}[o.solver]
}

func (o *options) rowOrder() learn.Order {
	return map[string]learn.Order{
		orderCyclic: learn.Cyclic, orderRestart: learn.Restart, "shuffle": learn.Shuffle, "reshuffle": learn.Reshuffle, "random": learn.Random,
	}[o.order]
}

func (o *options) stepLimit() int {
	if o.steps == 0 && o.has("steps") {
		return learn.NoSteps
	}
	return o.steps
}
