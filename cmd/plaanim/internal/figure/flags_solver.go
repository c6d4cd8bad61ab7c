package figure

import (
	"fmt"
	"math"
	"strings"

	"github.com/plaanim/plaanim/learn"
)

const solverSMO = "smo"

// solverOptions holds the learning flags that vary a solver, and --predict.
type solverOptions struct {
	optimizer, reduce  string
	momentum, l1, cost float64
	epochs             int
	dual               bool
	// points are those of --predict.
	points [][]float64
}

func (o *options) solverFlags(on commandSets) []Flag {
	return []Flag{
		oneOf(&o.optimizer, Flag{
			Name: "optimizer", Value: "NAME", Default: "plain", Commands: on.taking("optimizer"), perRun: true,
			Choices: []string{"plain", "momentum", "nesterov", "adagrad", "rmsprop", "adam"},
			Help:    "how gd or sgd turns gradients into steps: plain, momentum, nesterov, adagrad, rmsprop or adam",
		}),
		{
			Name: "momentum", Type: Number, Value: "MU", Default: "0.9", Commands: on.taking("momentum"), perRun: true,
			Help: "the share of the velocity that momentum and nesterov keep at each step",
			set:  nonNegative(&o.momentum), idle: o.unlessMomentum,
		},
		{
			Name: "epochs", Type: Integer, Value: "N", Commands: on.trainers, perRun: true,
			Help: "passes over the rows, in place of --steps; sgd and pocket then reshuffle by default",
			set:  integer(&o.epochs, 1, math.MaxInt32),
		},
		oneOf(&o.reduce, Flag{
			Name: "reduce", Value: "HOW", Default: "mean", Commands: on.taking("reduce"), perRun: true,
			Choices: []string{"mean", "sum"},
			Help:    "whether --rate multiplies the mean of the rows' gradients or their sum",
		}),
		{
			Name: "l1", Type: Number, Value: "LAMBDA", Default: "0", Commands: append(on.taking("l1"), cmdReplay), perRun: true,
			Help: "add λ/N·‖w‖₁ to the mean loss, leaving the bias out; weights become exactly 0",
			set:  nonNegative(&o.l1), idle: o.unlessOwnToReplay("l1"),
		},
		{
			Name: "cost", Type: Number, Value: "C", Default: "1", Commands: on.taking("cost"), perRun: true,
			Help: "what an svm pays for each unit of slack; inf is the hard margin",
			set:  o.setCost,
		},
		{
			Name: "dual", Commands: []string{cmdPLA, cmdCompare}, perRun: true,
			Help: "the perceptron's dual form: each row's α beside the Gram matrix",
			set:  turnOn(&o.dual),
		},
		{
			Name: "predict", Type: Repeated, Value: "POINT", Commands: on.histories,
			Help: "a new point to predict and mark, a number for each feature: 45,85; may be repeated",
			set:  o.addPoint,
		},
	}
}

func (o *options) setCost(s string) error {
	if strings.EqualFold(strings.TrimPrefix(s, "+"), "inf") {
		o.cost = math.Inf(1)
	} else if err := positive(&o.cost)(s); err != nil {
		return fmt.Errorf("%w; inf is the hard margin", err)
	}
	return nil
}

func (o *options) chosenOptimizer() learn.Optimizer {
	var mu *float64
	if o.has("momentum") {
		mu = new(o.momentum)
	}
	return map[string]learn.Optimizer{
		"momentum": learn.Momentum{Mu: mu}, "nesterov": learn.Momentum{Mu: mu, Nesterov: true},
		"adagrad": learn.AdaGrad{}, "rmsprop": learn.RMSProp{}, "adam": learn.Adam{},
	}[o.optimizer]
}

func (o *options) unlessMomentum() string {
	_, keeps := o.chosenOptimizer().(learn.Momentum)
	return unless(keeps, "has no effect without a velocity; add --optimizer momentum or nesterov")
}

func (o *options) unlessSolverFits() string {
	return unless(o.solver != solverSMO || o.base().Name == cmdSVM, "smo is for svm; use gd or sgd")
}
