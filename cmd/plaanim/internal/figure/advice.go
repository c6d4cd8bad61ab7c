package figure

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
)

// remarks say what the learner noticed, and what to try.
func (o *outcome) remarks() []string {
	h := o.history
	var remarks []string
	if choices := o.choices(); choices != "" {
		remarks = append(remarks, choices)
	}
	if m := h.Model; m.Centres != nil {
		terms := m.Terms(h.Data.Features)[1 : 1+m.Inputs]
		terms = slices.DeleteFunc(terms, func(term string) bool { return slices.Contains(h.Data.Features, term) })
		remarks = append(remarks, "the file's units cannot hold the weights of such high powers, so they are on powers of "+abridge(terms))
	}
	if len(h.Dependent) > 0 {
		terms := h.Model.Terms(h.Data.Features)
		terms[0] = "the bias"
		names := make([]string, len(h.Dependent))
		for i, term := range h.Dependent {
			names[i] = terms[term]
		}
		remarks = append(remarks, "dependent columns ("+abridge(names)+") allow many solutions; the shortest is preferred")
	}
	if advice := o.advice(); advice != "" {
		remarks = append(remarks, advice)
	}
	return remarks
}

func (o *outcome) advice() string {
	h := o.history
	smaller := "try a smaller --rate, or --standardize"
	switch {
	case o.rate == 0:
		smaller = "try --standardize, or another --init"
	case o.standardize:
		smaller = "try a smaller --rate"
	}
	switch {
	case h.Status == learn.Diverged:
		return smaller
	case h.Stuck:
		return "every probability is 0 or 1, where the squared loss is flat, so descent is stuck; try a smaller --rate or --init, or --loss ce"
	case h.LossRose:
		return "the loss rose, so the rate is too large; " + smaller
	case o.lacksOptimum() && len(h.Data.Classes) > 2:
		return "some classes are separable from others, so there is no optimum to reach: their weights grow for ever; --l2 1 gives one"
	case o.lacksOptimum():
		return "the data is separable, so there is no optimum to reach: larger weights always do better; --l2 1 gives one"
	case o.standardizedErrors != nil:
		return fmt.Sprintf("the features' scale holds it back: with --standardize it ends with %s", prose.Count(*o.standardizedErrors, "error"))
	case h.Status != learn.Limit, o.base().Name == cmdPocket:
		return ""
	case o.separable != nil && o.base().learner.corrects:
		return o.separabilityAdvice()
	case o.base().learner.corrects && o.combines():
		return "a perceptron converges only on separable data; try more --steps, or --base pocket"
	case o.base().learner.corrects:
		return "a perceptron converges only on separable data; try more --steps, or pocket"
	case o.base().Name == cmdSVM && (o.solver == solverGD || o.solver == solverSGD):
		return "a subgradient at a constant rate circles the optimum; --solver smo reaches it"
	case o.base().Name == cmdSVM:
		return "it has not reached the optimum; leave out --steps, or try --standardize"
	case o.solver == solverSGD && o.rate > 0:
		return "sgd always ends at its limit; more --steps at a smaller --rate get nearer the optimum"
	case o.solver == solverSGD:
		return "sgd always ends at its limit; try more --steps, or a --batch, to get nearer the optimum"
	case h.Model.DescribeLoss().Curvature == 0 && !h.Model.DescribeLoss().Unattained, o.optimizer == "rmsprop":
		return "at a constant rate these steps circle the optimum; more --steps at a smaller --rate get nearer"
	case o.rate > 0 && !o.standardize:
		return "it has not reached the optimum; try more --steps, or --standardize"
	}
	return "it has not reached the optimum; try more --steps"
}

func (o *outcome) separabilityAdvice() string {
	switch {
	case *o.separable:
		return "the data is separable, so it will converge; try more --steps, or --standardize"
	case o.noBias:
		return "the data is not separable without a bias, so no number of steps will do; leave out --no-bias, or try pocket"
	}
	return "the data is not separable, so no number of steps will do; try pocket, or a higher --degree"
}

// choices says what the learner chose for itself, as the heading does.
func (o *outcome) choices() string {
	h := o.history
	rate, _ := h.Setting("rate")
	solver, _ := h.Setting("solver")
	const beyond = "a constant rate on standardized features cannot reach the optimum here, so "
	switch {
	case solver.Word == "interior point":
		return "smo would take too many steps here, so an interior-point method found the optimum; --steps N shows smo, and --standardize shortens it"
	case h.Rescaled && h.L1 > 0:
		return beyond + "the steps were accelerated (FISTA); --rate gives the textbook update"
	case h.Rescaled:
		return beyond + "descent ran on whitened ones; --rate gives the textbook update"
	case !rate.Implied || h.Model.Loss == nil:
		return ""
	case rate.Word != "":
		return "descent ran on standardized features, at a constant rate for each classifier"
	}
	return "descent ran on standardized features at the rate " + rounded(rate.Number)
}

// tryStandardized runs a perceptron that fell short once more, on z-scores, if
// its features are far from the size of x0 = 1. It keeps a run that does much better.
func (o *outcome) tryStandardized(ctx context.Context) {
	const mostCells = 1_000_000 // advice must cost little
	h := o.history
	d := h.Data
	if h.Status != learn.Limit || !o.base().learner.corrects || o.standardize || h.Steps() < 100 || len(d.X) > mostCells {
		return
	}
	if reach := max(floats.Max(d.X), -floats.Min(d.X)); reach > 0.05 && reach < 20 {
		return
	}
	options := o.learnOptions()
	options.Standardize, options.LastOnly = true, true
	other, err := learn.Train(ctx, d, o.newLearner(), options)
	if err != nil {
		return
	}
	if errors := other.Errors(other.Result(other.Steps()), d); 3*errors < 2*o.train.Errors && o.train.Errors-errors > d.Len()/50 {
		o.standardizedErrors = &errors
	}
}

// lacksOptimum reports whether larger weights would always do better.
func (o *outcome) lacksOptimum() bool {
	h := o.history
	return h.NoOptimum || o.separable != nil && *o.separable && h.Model.DescribeLoss().Unattained && h.L1+h.L2 == 0
}
