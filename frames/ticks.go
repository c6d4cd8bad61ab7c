package frames

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// The extremes of a range, well inside what its arithmetic can hold.
const (
	largest   = 2e307
	narrowest = 1e-305
)

func emptyRange() Range { return Range{math.Inf(1), math.Inf(-1)} }

// add widens r to hold v, unless that is not finite.
func (r *Range) add(v float64) {
	if v < r.Min && !math.IsInf(v, 0) {
		r.Min = v
	}
	if v > r.Max && !math.IsInf(v, 0) {
		r.Max = v
	}
}

func (r Range) span() float64   { return r.Max - r.Min }
func (r Range) middle() float64 { return r.Min/2 + r.Max/2 }

func (r Range) padded(part float64) Range {
	return Range{r.Min - part*r.span(), r.Max + part*r.span()}.drawable()
}

// drawable returns a range with room between its ends, as gonum/plot needs.
func (r Range) drawable() Range {
	if !(r.Min <= r.Max) {
		return Range{0, 1}
	}
	r = Range{min(max(r.Min, -largest), largest), max(min(r.Max, largest), -largest)}
	size := max(math.Abs(r.Min), math.Abs(r.Max))
	half := max(size*4e-15, narrowest)
	switch {
	case r.span() >= 2*half:
		return r
	case size == 0:
		half = 1
	case r.span() == 0:
		half = max(size/10, narrowest)
	}
	return Range{r.middle() - half, r.middle() + half}
}

// axis is what a panel wants along one side.
type axis struct {
	Range
	label string
	exact bool     // the range is not to be padded or widened
	whole bool     // ticks are at whole numbers within the range
	log   bool     // values are powers of ten
	names []string // ticks are these, at 0, 1, 2 and so on
}

// overridden applies the user's limits and label.
func (a axis) overridden(limits Range, label string) axis {
	if limits != (Range{}) {
		a.Range, a.exact = limits, true
	}
	if label != "" {
		a.label = label
	}
	return a
}

// ticks returns round ticks about spacing apart on an axis of that length, and
// the label with any offset or power of ten that was taken out of them.
func (a axis) ticks(r Range, length, spacing vg.Length) (ticks []plot.Tick, label string) {
	if a.names != nil {
		for i, name := range a.names {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: name})
		}
		return ticks, a.label
	}
	factor, power := roundStep(r.span() / max(float64(length/spacing), 2.5))
	if (a.whole || a.log) && power < 0 {
		factor, power = 1, 0
	}
	if a.whole { // there are no steps in the padding
		r = a.Range
	}
	step := factor * math.Pow10(power)
	// Ticks are counted in whole units of 10^power, so that their labels are exact.
	first, last := math.Ceil(r.Min/step-1e-9)*factor, math.Floor(r.Max/step+1e-9)*factor
	var offset float64
	label = a.label
	if min(math.Abs(first), math.Abs(last)) >= 1e5 {
		offset = math.Round(first/100) * 100
		sign := " − "
		if offset < 0 {
			sign = " + "
		}
		label += sign + number(math.Abs(offset)*math.Pow10(power), len(strconv.Itoa(int(math.Abs(offset))))-2)
	}
	shown := 0
	if size := power + len(strconv.Itoa(int(max(math.Abs(first-offset), math.Abs(last-offset))))) - 1; !a.log && (size > 5 || power < -4) {
		shown = size
		label = strings.TrimSpace(label + "  (×" + powerOfTen(shown) + ")")
	}
	for i := range int((last-first)/factor+0.5) + 1 {
		units := first + float64(i)*factor
		text := minus(strconv.FormatFloat((units-offset)*math.Pow10(power-shown)+0, 'f', max(shown-power, 0), 64))
		if a.log {
			text = powerOfTen(int(units * math.Pow10(power)))
		}
		ticks = append(ticks, plot.Tick{Value: min(max(units*math.Pow10(power), r.Min), r.Max), Label: text})
	}
	return ticks, label
}

// roundStep returns the step of 1, 2 or 5 times a power of ten that is nearest to rough.
func roundStep(rough float64) (factor float64, power int) {
	power = int(math.Floor(math.Log10(rough)))
	switch leading := rough / math.Pow10(power); {
	case leading < 1.4:
		return 1, power
	case leading < 3.1:
		return 2, power
	case leading < 7:
		return 5, power
	default:
		return 1, power + 1
	}
}
