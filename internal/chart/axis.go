package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/text"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// Axis is what a panel wants along one side.
type Axis struct {
	Range
	Label string
	Exact bool     // the range is not to be padded or widened
	Whole bool     // ticks are at whole numbers within the range
	Log   bool     // values are powers of ten
	Base  float64  // with Log, values are powers of ten above this
	Names []string // ticks are these, at 0, 1, 2 and so on
	// Knee, if set, makes the axis linear near 0 and logarithmic beyond ±Knee. Its range is still of values.
	Knee Knee
	// Widest, if set, is the span up to which equal scales may widen the range.
	Widest float64
}

// Overridden applies the user's limits and label.
func (a Axis) Overridden(limits Range, label string) Axis {
	if limits != (Range{}) {
		a.Range, a.Exact, a.Knee = limits, true, 0
	}
	if label != "" {
		a.Label = label
	}
	return a
}

// widened makes a unit shorter by a factor, on an axis that shows r between two
// places. The range grows as far as it may, and then the axis shrinks round its middle.
func (a Axis) widened(r Range, factor float64, from, to vg.Length) (Range, vg.Length, vg.Length) {
	growth := factor
	if a.Exact {
		growth = 1
	} else if a.Widest > 0 {
		growth = min(max(a.Widest/r.Span(), 1), factor)
	}
	const shortest = 40
	spare := vg.Length(math.Floor(float64(min((to-from)*vg.Length(1-growth/factor), max(to-from-shortest, 0)))))
	if !a.Exact || to-from-spare <= shortest+1 {
		r = around(r.Middle(), r.Span()*factor*float64(1-spare/(to-from)))
	}
	before := vg.Length(int(spare / 2))
	return r, from + before, to - spare + before
}

// ticks returns round ticks about spacing apart on an axis of that length, and
// the label with any offset or power of ten that was taken out of them.
func (a Axis) ticks(r Range, length, spacing vg.Length) (ticks []plot.Tick, label string) {
	if a.Names != nil {
		for i, name := range a.Names {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: name})
		}
		return ticks, a.Label
	}
	if a.Base != 0 {
		return a.stretchedTicks(r, float64(length/spacing)), a.Label
	}
	if a.Knee > 0 && a.Whole { // with only two ticks, steps would pass for even
		ticks := a.Knee.ticks(r, length, min(spacing, 0.55*length))
		if ticks = slices.DeleteFunc(ticks, func(t plot.Tick) bool { return t.Value < a.Min || t.Value > a.Max }); len(ticks) > 1 {
			return ticks, a.Label
		}
	}
	if a.Knee > 0 {
		if ticks := a.Knee.ticks(r, length, spacing); len(ticks) > 2 {
			return ticks, a.Label
		}
		spacing *= 1.5
	}
	factor, power := roundStep(r.Span() / max(float64(length/spacing), 2.5))
	if (a.Whole || a.Log) && power < 0 {
		factor, power = 1, 0
	}
	if a.Whole { // there are no steps in the padding
		r = a.Range
	}
	step := factor * math.Pow10(power)
	// Ticks are counted in whole units of 10^power, so that their labels are exact.
	first, last := math.Ceil(r.Min/step-1e-9)*factor, math.Floor(r.Max/step+1e-9)*factor
	var offset float64
	label = a.Label
	if min(math.Abs(first), math.Abs(last)) >= 1e5 {
		offset = math.Round(first/100) * 100
		sign := " − "
		if offset < 0 {
			sign = " + "
		}
		label += sign + Number(math.Abs(offset)*math.Pow10(power), len(strconv.Itoa(int(math.Abs(offset))))-2)
	}
	shown := 0
	if size := power + len(strconv.Itoa(int(max(math.Abs(first-offset), math.Abs(last-offset))))) - 1; !a.Log && (size > 5 || power < -4) {
		shown = size
		label = strings.TrimSpace(label + "  (×" + powerOfTen(shown) + ")")
	}
	for i := range int((last-first)/factor+0.5) + 1 {
		units := first + float64(i)*factor
		text := minus(strconv.FormatFloat((units-offset)*math.Pow10(power-shown)+0, 'f', max(shown-power, 0), 64))
		if a.Log {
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

func (a Axis) scaled(value float64) float64 {
	if a.Log {
		return math.Log10(value - a.Base)
	}
	return value
}

// crowdedTicks reports whether labels that stand in one line would nearly touch.
func crowdedTicks(ticks []plot.Tick, style text.Style, unit vg.Length) bool {
	if len(ticks) < 2 {
		return false
	}
	widest := max(style.Width(ticks[0].Label), style.Width(ticks[len(ticks)-1].Label))
	return widest+style.Font.Size > vg.Length(ticks[1].Value-ticks[0].Value)*unit
}

// nudged draws text a little way from where it is told to.
type nudged struct {
	text.Handler
	by vg.Point
}

func (n nudged) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	n.Handler.Draw(c, s, style, at.Add(n.by))
}
