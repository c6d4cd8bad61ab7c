package demo

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/plaanim/plaanim/learn"
)

// The streams keep a set's random numbers apart from each other, and from a
// learner's under the same seed.
const (
	rowStream = 1<<32 + iota
	targetStream
	flipStream
)

func newRandom(seed, stream uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, stream)) }

// rows draws the rows of a shape, numbered from first.
func (s *Set) rows(shape shape, random *rand.Rand, first int) (*learn.Data, error) {
	d := &learn.Data{Features: []string{"x1", "x2"}, Label: "label"}
	switch {
	case shape.regression:
		d.Features, d.Label = []string{"x"}, "y"
	case s.recipe.name == "middle":
		d.Classes = []string{"left", "middle", "right"}
	case shape.classes > 2:
		d.Classes = letters(shape.classes)
	default:
		d.Classes = []string{"-1", "1"}
	}
	d.X, d.Y = make([]float64, 0, len(d.Features)*shape.rows), make([]float64, 0, shape.rows)
	for row := range slices.Chunk(s.recipe.fixed, 3) {
		d.X, d.Y = append(d.X, row[0], row[1]), append(d.Y, row[2])
	}
	for i := range shape.rows {
		a, b, class := s.recipe.point(shape, random, first+i)
		if math.IsNaN(a) {
			return nil, refuse("truth", "is undefined, or a boundary's is 0, nearly all over the domain; change it, or the domain")
		}
		if !s.recipe.uniform {
			a, b = round(a), round(b)
		}
		if shape.regression {
			d.X, d.Y = append(d.X, a), append(d.Y, b)
		} else {
			d.X, d.Y = append(d.X, a, b), append(d.Y, float64(class))
		}
	}
	return d, nil
}

// flipLabels gives another class to the shape's share of the rows. A share that
// is no whole number of rows is rounded at random, so that it is right on average.
func (s shape) flipLabels(d *learn.Data, random *rand.Rand) {
	left, classes := int(s.flip*float64(d.Len())+random.Float64()), len(d.Classes)
	for i := 0; left > 0 && i < d.Len(); i++ {
		if random.IntN(d.Len()-i) < left {
			d.Y[i] = float64((d.Class(i) + 1 + random.IntN(classes-1)) % classes)
			left--
		}
	}
}

// round keeps three decimals, which read well in a table and hide how
// processors differ in the last bit.
func round(v float64) float64 { return math.Round(v*1000)/1000 + 0 }

// roundBeside rounds v at that many decimal places after the first digit of size.
func roundBeside(v, size float64, places int) float64 {
	if size < 1e-100 {
		return v
	}
	places -= int(math.Floor(math.Log10(size)))
	if places < 0 {
		return math.Round(v/math.Pow10(-places)) * math.Pow10(-places)
	}
	return math.Round(v*math.Pow10(places))/math.Pow10(places) + 0
}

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
