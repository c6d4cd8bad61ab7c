// Package demo makes small data sets that each show one thing about linear
// learners.
package demo

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/learn"
)

// ErrUnknown is wrapped by the error for a name that List does not have.
var ErrUnknown = errors.New("no such built-in set")

// Info describes a set.
type Info struct {
	Name  string
	About string
	// Options lists which of "seed", "rows", "noise", "classes" and "margin"
	// change the set.
	Options []string
}

// Options shape a set. A zero field means the set's own default.
type Options struct {
	// Seed fixes the random numbers. A set of fixed points takes no notice of
	// it, since the same seed may also serve a learner.
	Seed    uint64
	Rows    int
	Classes int
	// Noise is the standard deviation of the scatter, in the features' units.
	Noise *float64
	// Margin is the least distance of a row from the separating line.
	Margin float64
}

// List describes all the sets.
func List() []Info {
	var list []Info
	for _, s := range sets() {
		list = append(list, s.info())
	}
	return list
}

// Make returns the set of that name. An option that is out of range, or that the
// set has no use for, is a *learn.OptionError.
func Make(name string, o Options) (*learn.Data, error) {
	var names []string
	for _, s := range sets() {
		if s.name == name {
			return s.make(o)
		}
		names = append(names, s.name)
	}
	return nil, fmt.Errorf("%w as %q; there are %s", ErrUnknown, name, strings.Join(names, ", "))
}

// set is a recipe. Its shape holds the defaults, and 0 for what does not apply.
type set struct {
	name, about string
	shape
	// Either fixed lists x1, x2 and the class of every row, or point draws row i.
	fixed []float64
	point func(s shape, random *rand.Rand, i int) (a, b float64, class int)
	// regression makes b the target.
	regression bool
}

type shape struct {
	rows, classes int
	noise, margin float64
}

func (s set) info() Info {
	info := Info{Name: s.name, About: s.about}
	applies := []bool{s.point != nil, s.rows > 0, s.noise > 0, s.classes > 0, s.margin > 0}
	for i, option := range []string{"seed", "rows", "noise", "classes", "margin"} {
		if applies[i] {
			info.Options = append(info.Options, option)
		}
	}
	return info
}

// with returns the set's shape under the options.
func (s set) with(o Options) (shape, error) {
	const mostNoise, mostMargin = 1e6, 3
	shape := shape{cmp.Or(o.Rows, s.rows), cmp.Or(o.Classes, s.classes), s.noise, cmp.Or(o.Margin, s.margin)}
	if o.Noise != nil {
		shape.noise = *o.Noise
	}
	if o.Rows == 0 && s.classes > 0 {
		shape.rows = s.rows / s.classes * shape.classes
	}
	fewest := max(shape.classes, 4)
	for _, option := range []struct {
		name               string
		given              bool
		value, least, most float64
	}{
		{"classes", o.Classes != 0, float64(shape.classes), 2, learn.MaxClasses},
		{"rows", o.Rows != 0, float64(shape.rows), float64(fewest), learn.MaxRows},
		{"noise", o.Noise != nil, shape.noise, 0, mostNoise},
		{"margin", o.Margin != 0, shape.margin, 0, mostMargin},
	} {
		switch {
		case !option.given:
		case !slices.Contains(s.info().Options, option.name):
			return shape, &learn.OptionError{Option: option.name, Reason: "has no effect on the built-in set " + s.name}
		case !(option.value >= option.least && option.value <= option.most):
			reason := fmt.Sprintf("must be from %.0f to %.0f, not %.10g", option.least, option.most, option.value)
			return shape, &learn.OptionError{Option: option.name, Reason: reason}
		}
	}
	return shape, nil
}

func (s set) make(o Options) (*learn.Data, error) {
	shape, err := s.with(o)
	if err != nil {
		return nil, err
	}
	d := &learn.Data{
		Features: []string{"x1", "x2"}, Label: "label",
		X: make([]float64, 0, 2*shape.rows), Y: make([]float64, 0, shape.rows),
	}
	for row := range slices.Chunk(s.fixed, 3) {
		d.X, d.Y = append(d.X, row[0], row[1]), append(d.Y, row[2])
	}
	random := rand.New(rand.NewPCG(o.Seed, dataStream))
	for i := range shape.rows {
		a, b, class := s.point(shape, random, i)
		if s.regression {
			d.X, d.Y = append(d.X, round(a)), append(d.Y, round(b))
		} else {
			d.X, d.Y = append(d.X, round(a), round(b)), append(d.Y, float64(class))
		}
	}
	switch {
	case s.regression:
		d.Features, d.Label = []string{"x"}, "y"
	case s.name == "middle":
		d.Classes = []string{"left", "middle", "right"}
	case shape.classes > 2:
		d.Classes = letters(shape.classes)
	default:
		d.Classes = []string{"-1", "1"}
	}
	return d, nil
}

// dataStream keeps a set's random numbers apart from a learner's under one seed.
const dataStream = 1 << 32

// round keeps three decimals, which read well in a table and hide how
// processors differ in the last bit.
func round(v float64) float64 { return math.Round(v*1000)/1000 + 0 }

// letters returns names that sort in order: A, B, C or, for many, AA, AB, AC.
func letters(n int) []string {
	names := make([]string, n)
	for k := range names {
		names[k] = string(rune('A' + k%26))
		if n > 26 {
			names[k] = string(rune('A'+k/26)) + names[k]
		}
	}
	return names
}
