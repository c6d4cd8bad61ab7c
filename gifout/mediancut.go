package gifout

import (
	"cmp"
	"math"
	"slices"
)

// medianCut returns up to n colours that stand for the swatches, by halving the
// box with the greatest error again and again.
func medianCut(swatches []swatch, n int) []rgb {
	boxes := []box{newBox(swatches)}
	for len(boxes) < n {
		worst := 0
		for i := range boxes {
			if boxes[i].spread > boxes[worst].spread {
				worst = i
			}
		}
		if boxes[worst].spread == 0 {
			break
		}
		low, high := boxes[worst].split()
		boxes[worst] = low
		boxes = append(boxes, high)
	}
	colors := make([]rgb, len(boxes))
	for i, b := range boxes {
		colors[i] = b.color
	}
	return colors
}

// weight grows more slowly than the count, so that a rare colour far from the
// others, such as that of a thin line, still gets an entry.
func (s swatch) weight() int64 { return int64(math.Sqrt(float64(s.pixels.all))) }

// box is a set of colours that share a palette entry.
type box struct {
	swatches []swatch
	color    rgb
	axis     int   // the channel in which they differ most
	spread   int64 // their weighted squared error
}

func newBox(swatches []swatch) box {
	var total, pixels int64
	var sums, errors [3]int64
	commonest := swatches[0]
	for _, s := range swatches {
		total += s.weight()
		pixels += s.pixels.all
		for i := range sums {
			sums[i] += s.weight() * int64(s.color.channel(i))
		}
		if s.pixels.all > commonest.pixels.all {
			commonest = s
		}
	}
	mean := func(i int) int { return int((sums[i] + total/2) / total) }
	b := box{swatches: swatches, color: makeRGB(mean(0), mean(1), mean(2))}
	if 2*commonest.pixels.all > pixels {
		b.color = commonest.color // keeps a thin line exact
	}
	for _, s := range swatches {
		for i := range errors {
			d := int64(s.color.channel(i) - b.color.channel(i))
			errors[i] += s.weight() * d * d
		}
	}
	b.axis = slices.Index(errors[:], slices.Max(errors[:]))
	b.spread = errors[0] + errors[1] + errors[2]
	return b
}

// split cuts b at the weighted median of its axis.
func (b box) split() (low, high box) {
	slices.SortFunc(b.swatches, func(s, t swatch) int {
		return cmp.Or(s.color.channel(b.axis)-t.color.channel(b.axis), cmp.Compare(s.color, t.color))
	})
	var total int64
	for _, s := range b.swatches {
		total += s.weight()
	}
	cut := 1
	for below := b.swatches[0].weight(); cut < len(b.swatches)-1 && 2*below+b.swatches[cut].weight() < total; cut++ {
		below += b.swatches[cut].weight()
	}
	return newBox(b.swatches[:cut]), newBox(b.swatches[cut:])
}
