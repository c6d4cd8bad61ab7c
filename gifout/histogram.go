package gifout

import (
	"image"
	"maps"
	"slices"
)

const (
	maxCounted = 1 << 16 // colours in either map of a histogram
	flatWidth  = 4       // pixels side by side, on two rows, that make an area flat
	contrast   = 16      // between neighbours, in some channel, that makes an edge
)

// histogram counts the colours of pictures in bounded memory.
type histogram struct {
	pixels map[rgb]tally
	// dropped is how many low bits of each channel pixels has had to give up.
	dropped uint
	// flat counts the pixels in flat areas, always by their exact colour.
	flat map[rgb]int64
}

// tally counts a colour's pixels, and those of them that lie on an edge rather
// than in a smooth area.
type tally struct{ all, edge int64 }

func (h *histogram) add(c rgb, n tally) {
	c = h.coarse(c)
	old := h.pixels[c]
	h.pixels[c] = tally{old.all + n.all, old.edge + n.edge}
}

func census(picture image.Image, background rgb) *histogram {
	h := &histogram{pixels: map[rgb]tally{}, flat: map[rgb]int64{}}
	var above []rgb
	for _, row := range rows(picture, background) {
		for from, to := 0, 0; from < len(row); from = to {
			c := row[from]
			for to++; to < len(row) && row[to] == c; {
				to++
			}
			n := tally{all: int64(to - from)}
			if above != nil && !c.within(contrast, above[(from+to)/2]) ||
				n.all < flatWidth && (!c.within(contrast, row[max(from-1, 0)]) || !c.within(contrast, row[min(to, len(row)-1)])) {
				n.edge = n.all
			}
			h.add(c, n)
			if middle := (from + to - flatWidth) / 2; n.all >= flatWidth && above != nil &&
				slices.Equal(above[middle:middle+flatWidth], row[middle:middle+flatWidth]) {
				h.flat[c] += n.all
			}
		}
		above = row
		h.shrink(0)
	}
	return h
}

// coarse returns the middle of the cell that c is counted in.
func (h *histogram) coarse(c rgb) rgb {
	const ones = 0x010101
	cell := rgb(1) << h.dropped
	return c&^((cell-1)*ones) | cell/2*ones
}

// shrink drops at least that many bits, and whatever else it must to fit.
func (h *histogram) shrink(dropped uint) {
	for h.dropped < dropped || len(h.pixels) > maxCounted {
		h.dropped++
		finer := h.pixels
		h.pixels = map[rgb]tally{}
		for c, n := range finer {
			h.add(c, n)
		}
	}
	if len(h.flat) > maxCounted {
		median := slices.Sorted(maps.Values(h.flat))[len(h.flat)/2]
		maps.DeleteFunc(h.flat, func(_ rgb, n int64) bool { return n <= median })
	}
}

func (h *histogram) merge(other *histogram) {
	h.shrink(other.dropped)
	for c, n := range other.pixels {
		h.add(c, n)
	}
	for c, n := range other.flat {
		h.flat[c] += n
	}
	h.shrink(0)
}
