package learn

import (
	"errors"
	"fmt"
)

// The largest problems that are taken on.
const (
	MaxRows     = 5_000_000   // rows of data
	MaxFeatures = 1_000       // features, with the products that a degree adds
	MaxCells    = 50_000_000  // rows times features
	MaxClasses  = 100         // classes
	MaxWeights  = 100_000_000 // weights in a history, over all its steps
)

var (
	// ErrNoClasses is the error of a classifier that is given a regression.
	ErrNoClasses = errors.New("the target is continuous, and this learner needs classes")
	// ErrManyClasses is the error of a two-class learner that is given more.
	// OneVsAll and OneVsOne extend such a learner.
	ErrManyClasses = errors.New("this learner tells only two classes apart")
	// ErrUndecided means that a bounded effort did not settle the question.
	ErrUndecided = errors.New("a bounded effort did not find the widest margin")
)

// OptionError reports an option that is out of range, or that would have no
// effect on the chosen learner, solver or data.
type OptionError struct {
	// Option is the field's name in lower case, its words joined by hyphens,
	// such as "rate" or "penalize-bias".
	Option string
	// Reason continues a sentence that starts with the option's name.
	Reason string
}

func (e *OptionError) Error() string { return e.Option + " " + e.Reason }

func refuse(option, format string, args ...any) error {
	return &OptionError{Option: option, Reason: fmt.Sprintf(format, args...)}
}

// LimitError reports a problem that is larger than one of the limits.
type LimitError struct {
	What  string // what there is too much of, such as "rows"
	Limit int    // how many are allowed
	// Option names the option to lower, as in OptionError, and Most is its
	// highest value that fits. Option is empty where the data is too large.
	Option string
	Most   int
}

func (e *LimitError) Error() string {
	s := fmt.Sprintf("more than %d %s", e.Limit, e.What)
	if e.Option != "" {
		s += fmt.Sprintf(": %s can be at most %d here", e.Option, e.Most)
	}
	return s
}
