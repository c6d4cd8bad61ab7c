package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot"
)

// Holding returns the axis fitted to the values that some series take at the steps.
// It keeps its own range only if they come near its low end. Where mayLog is set,
// values that span a factor of 300 get a logarithmic scale.
func (a Axis) Holding(steps []int, all []Series, mayLog bool) Axis {
	seen := extentOf(steps, all)
	switch {
	case mayLog && seen.Min > 0 && seen.Max > 300*seen.Min:
		a.Range, a.Log = EmptyRange(), true
	case seen.Span() > 0 && seen.Min-a.Min > 0.4*seen.Span():
		a.Range = EmptyRange()
	}
	return a
}

func extentOf(steps []int, all []Series) Range {
	seen := EmptyRange()
	for _, one := range all {
		for _, step := range steps {
			if step <= one.Last && one.counts(step) {
				seen.Add(one.Value(step))
			}
		}
	}
	return seen
}

// Parting returns the axis stretched near its lowest value, if the series run so close
// that they would look like one line. It is then logarithmic in the distance from its Base.
func (a Axis) Parting(steps []int, all []Series) Axis {
	seen, last := extentOf(steps, all), steps[len(steps)-1]
	// What counts is where they end or, if they end alike, the latest place where they differ.
	for _, near := range [...]int{last, last / 2, last / 8} {
		i, _ := slices.BinarySearch(steps, near)
		low, high := closePair(steps[i], all)
		gap := high - low
		if !(gap > 1e-4*seen.Span()) { // curves that agree to four digits of the range are one
			continue
		}
		if a.scaled(high)-a.scaled(low) < 0.025*(a.scaled(seen.Max)-a.scaled(seen.Min)) && seen.Min != 2*gap {
			a.Range, a.Log, a.Base = EmptyRange(), true, seen.Min-2*gap
		}
		break
	}
	return a
}

// closePair returns the neighbouring values at a step that have the median gap.
func closePair(step int, all []Series) (low, high float64) {
	var values []float64
	for _, one := range all {
		if one.counts(step) {
			values = append(values, one.Value(min(step, one.Last)))
		}
	}
	slices.Sort(values)
	values = slices.Compact(values)
	var pairs []Range
	for i := 1; i < len(values); i++ {
		pairs = append(pairs, Range{values[i-1], values[i]})
	}
	if pairs == nil {
		return 0, 0
	}
	slices.SortFunc(pairs, func(a, b Range) int { return cmp.Compare(a.Span(), b.Span()) })
	return pairs[(len(pairs)-1)/2].Min, pairs[(len(pairs)-1)/2].Max
}

// stretchedTicks returns the roundest values that are about evenly apart on an axis with a Base.
func (a Axis) stretchedTicks(r Range, count float64) (ticks []plot.Tick) {
	count = math.Round(max(count, 3))
	step := r.Span() / count
	for i := range int(count) {
		middle := r.Min + (float64(i)+0.5)*step
		value := roundest(a.Base+math.Pow(10, middle-0.24*step), a.Base+math.Pow(10, middle+0.24*step))
		ticks = append(ticks, plot.Tick{Value: a.scaled(value), Label: Number(value, 8)})
	}
	return ticks
}

// roundest returns a number between two others that has as few digits as any.
func roundest(low, high float64) float64 {
	for power := int(math.Ceil(math.Log10(max(-low, high)))); power > -308; power-- {
		for _, factor := range [...]float64{1, 0.5, 0.2} {
			unit := factor * math.Pow10(power)
			if value := math.Ceil(low/unit) * unit; value <= high {
				return value + 0
			}
		}
	}
	return low
}
