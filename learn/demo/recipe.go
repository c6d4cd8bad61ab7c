package demo

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/formula"
)

// recipe says how to make a set. Its shape holds the defaults.
type recipe struct {
	name, about string
	shape
	// takes lists its options, besides those that all random sets have.
	takes []string
	truth string
	// Either fixed lists x1, x2 and the class of every row, or point draws row i.
	fixed []float64
	point func(s shape, random *rand.Rand, i int) (a, b float64, class int)
	// placed is how many of the first rows are not random. Test rows skip them.
	placed int
	// target draws the line of a set that has another for each seed.
	target func(random *rand.Rand) [3]float64
	// uniform marks independent rows, of which two are enough. They come rounded.
	uniform bool
	sorted  bool
}

type shape struct {
	rows, classes       int
	noise, margin, flip float64
	// regression makes a point's b its target.
	regression bool
	domain     [2]float64
	truth      *formula.Formula
	line       [3]float64
}

func (r recipe) options() []string {
	if r.fixed != nil {
		return nil
	}
	options := append([]string{"seed", "rows"}, r.takes...)
	if !r.regression {
		options = append(options, "flip")
	}
	return options
}

func refuse(option, format string, args ...any) error {
	return &learn.OptionError{Option: option, Reason: fmt.Sprintf(format, args...)}
}

// with returns the set's shape under the options.
func (r recipe) with(o Options) (shape, error) {
	const mostNoise, mostMargin, farthest = 1e6, 3, 1e15
	s := r.shape
	s.rows, s.classes, s.margin = cmp.Or(o.Rows, s.rows), cmp.Or(o.Classes, s.classes), cmp.Or(o.Margin, s.margin)
	s.flip, s.domain, s.truth = o.Flip, cmp.Or(o.Domain, s.domain), o.Truth
	if o.Noise != nil {
		s.noise = *o.Noise
	}
	if o.Rows == 0 && r.classes > 0 {
		s.rows = r.rows / r.classes * s.classes
	}
	fewest := max(s.classes, 4)
	if r.regression || r.uniform {
		fewest = 2
	}
	for _, option := range []struct {
		name               string
		given              bool
		value, least, most float64
	}{
		{"classes", o.Classes != 0, float64(s.classes), 2, learn.MaxClasses},
		{"rows", o.Rows != 0, float64(s.rows), float64(fewest), learn.MaxRows},
		{"noise", o.Noise != nil, s.noise, 0, mostNoise},
		{"margin", o.Margin != 0, s.margin, 0, mostMargin},
		{"flip", o.Flip != 0, s.flip, 0, 1},
		{"domain", o.Domain != [2]float64{}, s.domain[0], -farthest, farthest},
		{"domain", o.Domain != [2]float64{}, s.domain[1], -farthest, farthest},
		{name: "truth", given: o.Truth != nil},
	} {
		switch {
		case !option.given:
		case !slices.Contains(r.options(), option.name):
			return s, refuse(option.name, "has no effect on the built-in set %s", r.name)
		case !(option.value >= option.least && option.value <= option.most):
			return s, refuse(option.name, "must be from %.0f to %.0f, not %.10g", option.least, option.most, option.value)
		}
	}
	if !slices.Contains(r.takes, "truth") {
		return s, nil
	}
	s.regression = s.truth != nil && s.truth.Inputs() == 1
	switch {
	case s.truth == nil:
		return s, refuse("truth", "is needed for the built-in set %s: a curve such as 'sin(pi*x)', or a boundary such as 'x1^2 + x2^2 - 0.6'", r.name)
	case s.domain[1]-s.domain[0] < 1/farthest:
		return s, refuse("domain", "must have its smaller end first, and some room between the two")
	case s.regression && s.flip != 0:
		return s, refuse("flip", "is for classes, and a formula in x gives a regression; use noise")
	case !s.regression && s.noise != 0:
		return s, refuse("noise", "is for a regression, and a formula in x1 and x2 gives classes; use flip")
	}
	return s, nil
}
