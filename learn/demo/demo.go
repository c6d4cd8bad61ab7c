// Package demo makes small data sets that each show one thing about linear
// learners.
package demo

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/formula"
)

// ErrUnknown is wrapped by the error for a name that List does not have.
var ErrUnknown = errors.New("no such built-in set")

// Info describes a set.
type Info struct {
	Name  string
	About string
	// Options lists which of "seed", "rows", "noise", "classes", "margin",
	// "flip", "domain" and "truth" change the set.
	Options []string
	// Sorted is set if the first rows are no fair sample of the whole.
	Sorted bool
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
	// Flip is the share of the rows, test rows too, that get a wrong class.
	Flip float64
	// Domain is the range of each feature of the set "formula", and Truth its target.
	Domain [2]float64
	Truth  *formula.Formula
}

// List describes all the sets.
func List() []Info {
	var list []Info
	for _, r := range recipes() {
		list = append(list, Info{r.name, r.about, r.options(), r.sorted})
	}
	return list
}

// Make returns the rows of the set of that name. Its errors are those of New.
func Make(name string, o Options) (*learn.Data, error) {
	s, err := New(name, o)
	if err != nil {
		return nil, err
	}
	return s.Draw(o.Seed)
}

// Set is a built-in set with its options, from which each seed draws other rows.
// It is safe for concurrent use.
type Set struct {
	recipe recipe
	shape  shape
	truth  func() *formula.Formula
}

// New returns the set of that name. It takes no notice of o.Seed. An option that
// is out of range, or that the set has no use for, is a *learn.OptionError.
func New(name string, o Options) (*Set, error) {
	var names []string
	for _, r := range recipes() {
		if r.name != name {
			names = append(names, r.name)
			continue
		}
		shape, err := r.with(o)
		if err != nil {
			return nil, err
		}
		return &Set{r, shape, sync.OnceValue(func() *formula.Formula {
			if shape.truth != nil || shape.classes > 2 {
				return shape.truth
			}
			truth, _ := formula.Parse(r.truth) // Only the empty text fails.
			return truth
		})}, nil
	}
	return nil, fmt.Errorf("%w as %q; there are %s", ErrUnknown, name, strings.Join(names, ", "))
}

// Random reports whether the seed changes the rows.
func (s *Set) Random() bool { return s.recipe.fixed == nil }

// Len returns the number of rows.
func (s *Set) Len() int { return s.shape.rows + len(s.recipe.fixed)/3 }

// Regression reports whether the target is a number.
func (s *Set) Regression() bool { return s.shape.regression }

// Domain returns the range over which the feature of a regression is uniform.
func (s *Set) Domain() [2]float64 { return s.shape.domain }

// Truth returns the target behind the rows of a seed, without their noise: a
// curve, or a score that is positive for the second class. Where classes overlap
// it is the best boundary. It is nil for more than two classes, or if none is known.
func (s *Set) Truth(seed uint64) *formula.Formula {
	if s.recipe.target == nil {
		return s.truth()
	}
	w := s.shapeOf(seed).line
	truth, _ := formula.Parse(fmt.Sprintf("%v + %v*x1 + %v*x2", w[0], w[1], w[2])) // Finite numbers parse.
	return truth
}

// Draw returns the rows of a seed.
func (s *Set) Draw(seed uint64) (*learn.Data, error) {
	const mostRows = 2_000_000 // over all tries; a boundary may cut off a mere sliver
	shape, random := s.shapeOf(seed), newRandom(seed, rowStream)
	for drawn := 0; drawn < mostRows; drawn += shape.rows {
		d, err := s.rows(shape, random, 0)
		if err != nil {
			return nil, err
		}
		if shape.regression || slices.Contains(d.Y, 0) && slices.Contains(d.Y, 1) {
			shape.flipLabels(d, newRandom(seed, flipStream))
			return d, nil
		}
	}
	return nil, refuse("truth", "has one sign nearly all over the domain, so there is only one class; change it, or the domain")
}

// DrawTest returns fresh rows from the target of a seed: that many, or for 0 as
// many as Draw gives.
func (s *Set) DrawTest(seed uint64, rows int) (*learn.Data, error) {
	shape := s.shapeOf(seed)
	switch {
	case rows == 0:
	case !s.Random():
		return nil, refuse("test-rows", "has no effect on the built-in set %s, whose points are fixed", s.recipe.name)
	case rows < 0 || rows > learn.MaxRows:
		return nil, refuse("test-rows", "must be from 1 to %d, not %d", learn.MaxRows, rows)
	default:
		shape.rows = rows
	}
	d, err := s.rows(shape, newRandom(seed+1, rowStream), s.recipe.placed)
	if err == nil {
		shape.flipLabels(d, newRandom(seed+1, flipStream))
	}
	return d, err
}

// shapeOf returns the shape with the target of a seed.
func (s *Set) shapeOf(seed uint64) shape {
	shape := s.shape
	if s.recipe.target != nil {
		shape.line = s.recipe.target(newRandom(seed, targetStream))
	}
	return shape
}
