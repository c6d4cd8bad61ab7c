package chart

import "math"

// Range is the extent of an axis. The zero value leaves it to the data.
type Range struct{ Min, Max float64 }

// The extremes of a range, well inside what its arithmetic can hold.
const (
	Largest   = 2e307
	Narrowest = 1e-305
)

// EmptyRange holds nothing until a value is added.
func EmptyRange() Range { return Range{math.Inf(1), math.Inf(-1)} }

// Add widens r to hold v, unless that is not finite.
func (r *Range) Add(v float64) {
	if v < r.Min && !math.IsInf(v, 0) {
		r.Min = v
	}
	if v > r.Max && !math.IsInf(v, 0) {
		r.Max = v
	}
}

// Span is the distance between the ends.
func (r Range) Span() float64 { return r.Max - r.Min }

// Middle is halfway between the ends.
func (r Range) Middle() float64 { return r.Min/2 + r.Max/2 }

// Padded adds a part of the span at each end.
func (r Range) Padded(part float64) Range {
	return Range{r.Min - part*r.Span(), r.Max + part*r.Span()}.Drawable()
}

// Drawable returns a range with room between its ends, as gonum/plot needs.
func (r Range) Drawable() Range {
	if !(r.Min <= r.Max) {
		return Range{0, 1}
	}
	r = Range{min(max(r.Min, -Largest), Largest), max(min(r.Max, Largest), -Largest)}
	size := max(math.Abs(r.Min), math.Abs(r.Max))
	half := max(size*4e-15, Narrowest)
	switch {
	case r.Span() >= 2*half:
		return r
	case size == 0:
		half = 1
	case r.Span() == 0:
		half = max(size/10, Narrowest)
	}
	return Range{r.Middle() - half, r.Middle() + half}
}

func around(middle, span float64) Range { return Range{middle - span/2, middle + span/2}.Drawable() }

// Valid reports whether r is unset, or a range that can be drawn.
func (r Range) Valid() bool {
	return r == Range{} || r.Min < r.Max && r.Min >= -Largest && r.Max <= Largest
}

// Share returns how far along the range a value is, from 0 to 1 within it.
func (r Range) Share(value float64) float64 { return float64(along(value, r, 0, 1)) }
