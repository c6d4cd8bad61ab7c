// Package learn trains linear models and keeps the weights of every step.
//
// [Train] runs a [Learner] on [Data] and returns a [History]: the weights after
// each update, with the [Model] that turns them into predictions. [Replay]
// makes a history of weights that were learned elsewhere, and [Prove] works out
// the perceptron's convergence theorem for a run.
//
// The constant x0 = 1 stands in front of every row, so a row of weights starts
// with the bias. Step 0 holds the starting weights. A run is the same for any
// number of cores, and everything here may be used from several goroutines.
package learn
