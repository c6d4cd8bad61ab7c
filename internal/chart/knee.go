package chart

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// Knee is where a symmetric logarithmic (asinh) scale turns from linear to
// logarithmic. A knee of 0 is the linear scale.
type Knee float64

// Compress returns where a value is on the scale. Near 0 that is the value itself.
func (k Knee) Compress(value float64) float64 {
	if k == 0 {
		return value
	}
	return float64(k) * math.Asinh(value/float64(k))
}

// Expand undoes Compress.
func (k Knee) Expand(place float64) float64 {
	if k == 0 {
		return place
	}
	return float64(k) * math.Sinh(place/float64(k))
}

// Compressed returns where a range is on the scale.
func (k Knee) Compressed(r Range) Range { return Range{k.Compress(r.Min), k.Compress(r.Max)} }

// padded adds a part of a range's length on the scale at each end.
func (k Knee) padded(r Range, part float64) Range {
	r = k.Compressed(r).Padded(part)
	return Range{k.Expand(r.Min), k.Expand(r.Max)}.Drawable()
}

// Normalize implements [plot.Normalizer].
func (k Knee) Normalize(low, high, value float64) float64 {
	r := k.Compressed(Range{low, high})
	return (k.Compress(value) - r.Min) / r.Span()
}

// Marks returns round values up to the most, at least a gap apart on the scale and as far
// from 0. They are powers of ten and, where there is room between those, three times them.
func (k Knee) Marks(most, gap float64) (values []float64, labels []string) {
	taken := []float64{0}
	for _, factor := range [...]float64{1, 3} {
		for power := max(int(math.Floor(math.Log10(gap))), -307); power < 308 && factor*math.Pow10(power) <= most; power++ {
			value := factor * math.Pow10(power)
			if slices.ContainsFunc(taken, func(place float64) bool { return math.Abs(k.Compress(value)-place) < gap }) {
				continue
			}
			label := Number(value, 4)
			if power > 3 || power < -2 {
				label = strings.TrimPrefix(Number(factor, 1)+"×", "1×") + powerOfTen(power)
			}
			i, _ := slices.BinarySearch(values, value)
			values, labels, taken = slices.Insert(values, i, value), slices.Insert(labels, i, label), append(taken, k.Compress(value))
		}
	}
	return values, labels
}

func (k Knee) ticks(r Range, length, spacing vg.Length) []plot.Tick {
	ticks := []plot.Tick{{Value: 0, Label: "0"}}
	values, labels := k.Marks(max(-r.Min, r.Max), k.Compressed(r).Span()*float64(0.55*spacing/length))
	for i, value := range values {
		ticks = slices.Concat([]plot.Tick{{Value: -value, Label: "−" + labels[i]}}, ticks, []plot.Tick{{Value: value, Label: labels[i]}})
	}
	return slices.DeleteFunc(ticks, func(t plot.Tick) bool { return t.Value < r.Min || t.Value > r.Max })
}
