package gifout

import (
	"cmp"
	"maps"
	"slices"
)

const (
	// Flat colours leave some of the palette for the soft edges between them.
	maxFlat = MaxColors - 24
	// Far more flat colours than fit are gradients or photographs, of which only
	// the largest areas are worth an entry of their own.
	tooManyFlat, maxFlatAmongMany = 4 * MaxColors, 32
	// How far a channel may be off before the eye notices. Being more exact would
	// only speckle flat areas and enlarge the file.
	smoothTolerance, edgeTolerance = 3, 12
)

// choosePalette returns every colour if all fit. Otherwise it returns the flat
// colours and, for the rest, as few as look right or failing that a median cut.
// It uses exact arithmetic and total orders, so the result is always the same.
func choosePalette(h *histogram) []rgb {
	colors := commonestFirst(h.pixels, func(n tally) int64 { return n.all })
	if h.dropped == 0 && len(colors) <= MaxColors {
		return colors
	}
	flat := commonestFirst(h.flat, func(n int64) int64 { return n })
	if len(flat) > tooManyFlat {
		flat = flat[:maxFlatAmongMany]
	}
	flat = flat[:min(len(flat), maxFlat)]

	palette := slices.Clone(flat)
	var rest []swatch
	for _, c := range colors {
		s := swatch{c, h.pixels[c]}
		if slices.ContainsFunc(flat, s.looksLike) {
			continue
		}
		rest = append(rest, s)
		if len(palette) <= MaxColors && !slices.ContainsFunc(palette[len(flat):], s.looksLike) {
			palette = append(palette, c)
		}
	}
	if len(palette) > MaxColors {
		return append(flat, medianCut(rest, MaxColors-len(flat))...)
	}
	return palette
}

func commonestFirst[T tally | int64](counts map[rgb]T, pixels func(T) int64) []rgb {
	return slices.SortedFunc(maps.Keys(counts), func(a, b rgb) int {
		return cmp.Or(cmp.Compare(pixels(counts[b]), pixels(counts[a])), cmp.Compare(a, b))
	})
}

type swatch struct {
	color  rgb
	pixels tally
}

func (s swatch) looksLike(c rgb) bool {
	if s.pixels.edge > s.pixels.all*3/4 {
		return s.color.within(edgeTolerance, c)
	}
	return s.color.within(smoothTolerance, c)
}
