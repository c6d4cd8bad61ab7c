package gifout

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

const (
	// Flat colours leave some of the palette for the soft edges between them.
	maxFlat = MaxColors - 24
	// Far more flat colours than fit are gradients or photographs, of which only
	// the largest areas are worth an entry of their own.
	tooManyFlat, maxFlatAmongMany = 4 * MaxColors, 32
	// Colours this close in every channel look alike; telling them apart would
	// only speckle flat areas and enlarge the file.
	alike = 4
)

// choosePalette returns every colour if all fit. Otherwise it returns the flat
// colours and a median cut of the rest. It uses exact arithmetic and total orders,
// so it gives the same palette everywhere.
func choosePalette(h *histogram) []rgb {
	if h.dropped == 0 && len(h.pixels) <= MaxColors {
		return commonestFirst(h.pixels)
	}
	palette := commonestFirst(h.flat)
	if len(palette) > tooManyFlat {
		palette = palette[:maxFlatAmongMany]
	}
	palette = palette[:min(len(palette), maxFlat)]

	var rest []swatch
	for _, c := range commonestFirst(h.pixels) {
		if !slices.ContainsFunc(palette, c.looksLike) {
			rest = append(rest, swatch{c, h.pixels[c]})
		}
	}
	if len(rest) == 0 {
		return palette
	}
	boxes := []box{newBox(rest)}
	for len(palette)+len(boxes) < MaxColors {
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
	for _, b := range boxes {
		if !slices.Contains(palette, b.color) {
			palette = append(palette, b.color)
		}
	}
	return palette
}

func commonestFirst(counts map[rgb]int64) []rgb {
	return slices.SortedFunc(maps.Keys(counts), func(a, b rgb) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
}

func (c rgb) looksLike(other rgb) bool {
	for i := range 3 {
		if d := c.channel(i) - other.channel(i); d > alike || d < -alike {
			return false
		}
	}
	return true
}

type swatch struct {
	color  rgb
	pixels int64
}

// weight grows more slowly than the count, so that a rare colour far from the
// others, such as that of a thin line, still gets an entry.
func (s swatch) weight() int64 { return int64(math.Sqrt(float64(s.pixels))) }

// box is a set of colours that share a palette entry.
type box struct {
	swatches []swatch
	color    rgb
	axis     int   // the channel in which they differ most
	spread   int64 // their weighted squared error; 0 if all look like color
}

func newBox(swatches []swatch) box {
	var total, pixels int64
	var sums, errors [3]int64
	commonest := swatches[0]
	for _, s := range swatches {
		total += s.weight()
		pixels += s.pixels
		for i := range sums {
			sums[i] += s.weight() * int64(s.color.channel(i))
		}
		if s.pixels > commonest.pixels {
			commonest = s
		}
	}
	mean := func(i int) int { return int((sums[i] + total/2) / total) }
	b := box{swatches: swatches, color: makeRGB(mean(0), mean(1), mean(2))}
	if 2*commonest.pixels > pixels {
		b.color = commonest.color // keeps a thin line exact
	}
	distinct := false
	for _, s := range swatches {
		distinct = distinct || !s.color.looksLike(b.color)
		for i := range errors {
			d := int64(s.color.channel(i) - b.color.channel(i))
			errors[i] += s.weight() * d * d
		}
	}
	if distinct {
		b.axis = slices.Index(errors[:], slices.Max(errors[:]))
		b.spread = errors[0] + errors[1] + errors[2]
	}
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
