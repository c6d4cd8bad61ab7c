package historyfile

import (
	"fmt"
	"slices"

	"github.com/plaanim/plaanim/learn"
)

const (
	formatName     = "plaanim-history"
	runsFormatName = "plaanim-comparison"
	// version rises only when an older release would misread a file. Adding a key does not raise it.
	// A file has the lowest that will do: 2 if it has centres, and else 1.
	version = 2
)

// Header is what a JSON history says about the run as a whole.
type Header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Run is the run's name, in a file of several.
	Run          string    `json:"run,omitempty"`
	Learner      string    `json:"learner,omitempty"`
	Status       string    `json:"status"`
	Rows         int       `json:"rows"`
	Features     []string  `json:"features"`
	Label        string    `json:"label"`
	Classes      []string  `json:"classes,omitempty"`
	Rule         string    `json:"rule"`
	Zero         string    `json:"zero"`
	Loss         string    `json:"loss"`
	Degree       int       `json:"degree"`
	Centres      []float64 `json:"centres,omitempty"`
	Joint        bool      `json:"joint,omitempty"`
	NoBias       bool      `json:"no_bias,omitempty"`
	L1           float64   `json:"l1,omitempty"`
	L2           float64   `json:"l2,omitempty"`
	PenalizeBias bool      `json:"penalize_bias,omitempty"`
	Standardized bool      `json:"standardized,omitempty"`
	// Gram is the Gram matrix of a dual run on up to 100 rows.
	Gram [][]float64 `json:"gram,omitempty"`
}

// Step is an element of a JSON history's "history". Absent measures are nil.
type Step struct {
	Step       int         `json:"step"`
	Row        int         `json:"row"`
	Weights    [][]float64 `json:"weights"`
	Pocket     [][]float64 `json:"pocket"`
	Alpha      []float64   `json:"alpha"`
	Slope      *float64    `json:"slope"`
	Intercept  *float64    `json:"intercept"`
	Errors     *float64    `json:"errors"`
	Loss       *float64    `json:"loss"`
	Gradient   *float64    `json:"gradient"`
	TestErrors *float64    `json:"test_errors"`
	TestLoss   *float64    `json:"test_loss"`
}

// Files hold these words and not learn's numbers, which a release may reorder.

func ruleNames() []string {
	return []string{learn.Value: "value", learn.Sign: "sign", learn.Highest: "highest", learn.Hard: "hard", learn.Vote: "vote"}
}

func zeroNames() []string {
	return []string{learn.ZeroNegative: "negative", learn.ZeroMistake: "mistake", learn.ZeroPositive: "positive"}
}

// Model returns the model that the header describes.
func (r *Header) Model() (learn.Model, error) {
	rule, zero, loss := slices.Index(ruleNames(), r.Rule), slices.Index(zeroNames(), r.Zero), learn.LossNamed(r.Loss)
	if rule < 0 || zero < 0 || loss == nil && r.Loss != "none" || r.Degree < 0 || r.Degree > learn.MaxFeatures {
		return learn.Model{}, fmt.Errorf("the rule %.20q, zero %.20q, loss %.20q and degree %d are not a model that this release knows", r.Rule, r.Zero, r.Loss, r.Degree)
	}
	return learn.Model{
		Rule: learn.Rule(rule), Zero: learn.Zero(zero), Loss: loss,
		Inputs: len(r.Features), Degree: learn.DegreeOf(r.Degree), Classes: len(r.Classes), Joint: r.Joint, Centres: r.Centres,
	}, nil
}
