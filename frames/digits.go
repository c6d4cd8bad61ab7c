package frames

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// noise is the share of a sum's terms below which the sum is what rounding left of 0.
const noise = 1e-12

func largest(v []float64) float64 { return floats.Norm(v, math.Inf(1)) }

// cleared returns 0 for what is only rounding beside numbers of some size. Any
// other loses its last bits, so that a difference rounds as the number that made it does.
func cleared(x, size float64) float64 {
	if math.Abs(x) <= noise*size && !math.IsInf(size, 1) {
		return 0
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 10, 64), 64)
	return x
}

// clearedWeights returns weights without their rounding noise, and without a bias
// that the run does not have. Each is judged by the sizes that it had in the first
// steps and has in the others given, as a weight may be small because its term is large.
func clearedWeights(r *Track, index int, w []float64, others ...[]float64) []float64 {
	width := r.Model.Width()
	for step := range min(r.Steps(), 4) + 1 {
		others = append(others, r.ToTrained(r.Weights(step))[index*width:][:width])
	}
	clean := make([]float64, width)
	for j, x := range w {
		size := 0.0
		for _, other := range others {
			size = max(size, math.Abs(other[j]))
		}
		if r.OnZScores() { // all are of one kind, and have been through the file's units
			size = max(size, largest(w), largest(others[len(others)-1]))
		}
		clean[j] = cleared(x, size)
	}
	return clean[btoi(r.NoBias):]
}

// shownWeights returns a row of a step's weights as a board shows them.
func shownWeights(r *Track, step, index int) []float64 {
	width := r.Model.Width()
	row := func(step int) []float64 { return r.ToTrained(r.Weights(step))[index*width:][:width] }
	return clearedWeights(r, index, row(step), row(max(step-1, 0)))
}

// numerals writes the first entries of v, at most limit with the dots that stand for the rest.
func numerals(v []float64, limit int, dots string, write func(float64) string) []string {
	entries := make([]string, 0, limit)
	for i, x := range v {
		if i == limit-1 && len(v) > limit {
			return append(entries, dots)
		}
		entries = append(entries, write(x))
	}
	return entries
}

// tuple writes a vector in a line, clear of the noise of numbers of some size.
func tuple(v []float64, size float64, digits, limit int) string {
	entries := numerals(v, limit, `\ldots`, func(x float64) string { return chart.TeXNumber(cleared(x, size), digits) })
	return "(" + strings.Join(entries, `,\, `) + ")"
}

// columnWriter returns what writes the numbers of a sum. They have one number of
// decimals, so that their points line up and even a small change can be seen in the result.
func columnWriter(m learn.Move, digits int) func(float64) string {
	decimals := func(v float64, digits int) int { return digits - 1 - int(math.Floor(math.Log10(math.Abs(v)))) }
	general := func(v float64) string { return chart.TeXNumber(v, digits) }
	size := max(largest(m.Before), largest(m.After))
	if !(size < 1e7) {
		return general
	}
	places := 0
	if change := largest(m.Change); change > 0 {
		places = decimals(change, digits)
		for _, c := range m.Change {
			if c != 0 {
				places = max(places, min(decimals(c, 2), decimals(change, digits)+1))
			}
		}
	}
	if size > 0 {
		places = max(min(places, decimals(size, 7)), decimals(size, digits), 0)
	}
	if places > 7 {
		return general
	}
	// Zeros that all the numbers end in are left out.
	needed := 0
	for _, v := range [...][]float64{m.Before, m.Change, m.After} {
		for _, x := range v {
			_, fraction, _ := strings.Cut(strconv.FormatFloat(x, 'f', places, 64), ".")
			needed = max(needed, len(strings.TrimRight(fraction, "0")))
		}
	}
	return func(v float64) string {
		text := strconv.FormatFloat(v, 'f', needed, 64)
		switch {
		case strings.Trim(text, "-0.") != "":
			return text
		case math.Abs(v) > 1e-8*size: // too small for the others' decimals, yet it counts
			return chart.TeXNumber(v, 1)
		default:
			return strings.TrimPrefix(text, "-")
		}
	}
}

// percent writes a share to a tenth of a per cent. Only none is 0.0%.
func percent(share float64) string {
	decimals := 1
	if share > 0 && share < 0.0005 {
		decimals = int(math.Ceil(-math.Log10(100 * share)))
	}
	return strconv.FormatFloat(100*share, 'f', decimals, 64) + "%"
}

// lossText has a dash for a loss whose scores overflow.
func lossText(loss float64) string {
	if math.IsNaN(loss) {
		return "–"
	}
	return chart.SteadyNumber(loss)
}

// marginText has a dash for weights of 0, which have no street.
func marginText(margin float64) string {
	if math.IsInf(margin, 0) {
		margin = math.NaN()
	}
	return lossText(margin)
}

func valueText(v float64) string {
	if v == math.Trunc(v) && math.Abs(v) < 1e5 {
		return chart.Number(v, 6)
	}
	return strings.TrimPrefix(chart.Number(v, 3), "1×")
}
