package figure

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/plaanim/plaanim/learn"
)

// learningOptions holds the flags that say how a run learns.
type learningOptions struct {
	baseName, combine, init, order, zero, solver, loss, expect string
	initWeights                                                []float64
	rate, l2                                                   float64
	batch, steps, degree                                       int
	penalizeBias, noBias, standardize                          bool
	seed                                                       uint64
	solverOptions
	test string
}

func (o *options) learningFlags(on commandSets) []Flag {
	return slices.Concat([]Flag{
		oneOf(&o.baseName, Flag{
			Name: "base", Value: "LEARNER", Default: cmdLogistic, Commands: on.taking("base"), perRun: true,
			Choices: on.bases,
			Help:    "the two-class learner, which brings its flags: " + series(on.bases, "or"),
		}),
		oneOf(&o.combine, Flag{
			Name: "combine", Value: "RULE", Default: "soft", Commands: append(on.taking("combine"), cmdReplay), perRun: true,
			Choices: []string{"soft", "hard", combineVote},
			Help:    "how scores become a class: soft (the highest), hard (the only positive one) or, to replay one-vs-one, vote",
			idle:    o.unlessCombineFits,
		}),
		{
			Name: "init", Type: List, Value: "WEIGHTS", Default: "zero", Commands: on.trainers, perRun: true,
			Choices: []string{"zero", "ones", cmdLinreg},
			Help:    "the starting weights: zero, ones, linreg (least squares), or numbers in the file's units, bias first: 1,1,1",
			set:     o.setInit,
		},
		oneOf(&o.order, Flag{
			Name: "order", Value: "ORDER", Default: "cyclic for pla, else random", Commands: on.trainers, perRun: true,
			Choices: []string{orderCyclic, orderRestart, "shuffle", "reshuffle", "random"},
			Help:    "which row is next: cyclic, restart (from the first row after each update), shuffle (once), reshuffle (each pass) or random",
		}),
		oneOf(&o.zero, Flag{
			Name: "zero", Value: "RULE", Default: "mistake", Commands: append(on.taking("zero"), cmdReplay), perRun: true,
			Choices: []string{"mistake", "negative", "positive"},
			Help:    "what a two-class perceptron makes of a score of exactly 0: mistake, negative or positive",
			idle:    o.unlessOwnToReplay("zero"),
		}),
		oneOf(&o.solver, Flag{
			Name: "solver", Value: "SOLVER", Default: "smo for svm, else gd", Commands: on.taking("solver"), perRun: true,
			Choices: []string{solverGD, solverSGD, solverExact, solverNewton, solverSMO},
			Help:    "gd, sgd, exact (linreg's closed form), newton (two-class logistic with ce) or smo (svm)",
			idle:    o.unlessSolverFits,
		}),
		{
			Name: "batch", Type: Integer, Value: "N", Default: "1", Commands: on.taking("batch"), perRun: true,
			Help: "the rows in each update of sgd",
			set:  integer(&o.batch, 1, math.MaxInt32),
		},
		oneOf(&o.loss, Flag{
			Name: "loss", Value: "LOSS", Default: "ce", Commands: append(on.taking("loss"), cmdReplay), perRun: true,
			Choices: []string{"ce", lossSquared, "hinge", "perceptron", "exponential", "least-squares"},
			Help:    "logistic regression's loss: ce (cross-entropy) or, for two classes, squared, hinge, perceptron or exponential; to replay, also least-squares",
			idle:    first(o.unlessOwnToReplay("loss"), o.unlessLossFits),
		}),
		{
			Name: "rate", Type: Number, Value: "RATE", Default: "1 for perceptrons, else a constant on standardized features", Commands: on.trainers, perRun: true,
			Help: "the learning rate of the textbook update, on the features as they are",
			set:  positive(&o.rate),
		},
		{
			Name: "steps", Type: Integer, Value: "N", Default: "10000 for pla, 1000 for pocket and sgd, else until converged", Commands: on.trainers, perRun: true,
			Help: "the most updates; descent given this flag makes exactly that many",
			set:  integer(&o.steps, 0, math.MaxInt),
		},
		{
			Name: "l2", Type: Number, Value: "LAMBDA", Default: "0", Commands: append(on.taking("l2"), cmdReplay), perRun: true,
			Help: "add λ/(2N)·‖w‖² to the mean loss, leaving the bias out",
			set:  nonNegative(&o.l2), idle: o.unlessOwnToReplay("l2"),
		},
		{
			Name: "penalize-bias", Commands: on.taking("penalize-bias"), perRun: true,
			Help: "count the bias in the --l2 term",
			set:  turnOn(&o.penalizeBias),
		},
		{
			Name: "no-bias", Commands: on.histories, perRun: true,
			Help: "keep the bias at 0; to replay, the weights have no column for it",
			set:  turnOn(&o.noBias), idle: o.unlessOwnToReplay("no-bias"),
		},
		{
			Name: "degree", Type: Integer, Value: "N", Default: "1", Commands: on.histories, perRun: true,
			Help: "use all products of the features up to this degree: 1, a, b, a², ab, b²...; 0 is the bias alone",
			set:  o.setDegree,
		},
		{
			Name: "standardize", Commands: on.trainers, perRun: true,
			Help: "train on z-scores; pictures and weights stay in the file's units",
			set:  turnOn(&o.standardize),
		},
		{
			Name: "seed", Type: Integer, Value: "N", Default: "1", Commands: on.readers, perRun: true,
			Help: "the seed of random orders and built-in sets",
			set:  o.setSeed,
		},
		{
			Name: "test", Type: Text, Value: "FILE", Commands: on.histories, Path: InputPath,
			Help: "held-out rows, read like DATA; their error is reported and drawn",
			set:  nonEmpty(&o.test),
		},
		oneOf(&o.expect, Flag{
			Name: "expect", Value: "END", Commands: on.trainers, perRun: true,
			Choices: []string{"converged", "limit", "diverged"},
			Help:    "exit 1 unless the run ends this way: converged, limit or diverged",
		}),
	}, o.solverFlags(on))
}

func (o *options) setInit(s string) (err error) {
	words := []string{"zero", "ones", cmdLinreg}
	if slices.Contains(words, s) {
		o.init = s
	} else if o.initWeights, err = parseNumbers(s); err != nil {
		return fmt.Errorf("%w; give zero, ones, linreg, or numbers such as 1,1,1", err)
	}
	return nil
}

func (o *options) setDegree(s string) error {
	err := integer(&o.degree, 0, math.MaxInt32)(s)
	o.degree = learn.DegreeOf(o.degree)
	return err
}

func (o *options) setSeed(s string) (err error) {
	if o.seed, err = strconv.ParseUint(s, 10, 64); err != nil {
		return fmt.Errorf("%q is not a seed; give a whole number, 0 or more", s)
	}
	return nil
}
