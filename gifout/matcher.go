package gifout

import (
	"math"
	"slices"
	"sync/atomic"
)

const cacheBits = 18

// matcher finds the nearest colour of a palette. It is safe for concurrent use.
type matcher struct {
	palette []rgb
	byGreen []uint8                       // its indices
	cache   [1 << cacheBits]atomic.Uint32 // colour<<8 | index+1
}

func newMatcher(palette []rgb) *matcher {
	m := &matcher{palette: palette}
	for i := range palette {
		m.byGreen = append(m.byGreen, uint8(i))
	}
	slices.SortStableFunc(m.byGreen, func(a, b uint8) int { return palette[a].channel(1) - palette[b].channel(1) })
	return m
}

func (m *matcher) index(c rgb) uint8 {
	slot := &m.cache[uint32(c)*0x9e3779b1>>(32-cacheBits)]
	if known := slot.Load(); known != 0 && rgb(known>>8) == c {
		return uint8(known) - 1
	}
	index := m.search(c)
	slot.Store(uint32(c)<<8 | uint32(index+1))
	return index
}

// search goes outwards from c's green until that alone is too far.
func (m *matcher) search(c rgb) (best uint8) {
	start, _ := slices.BinarySearchFunc(m.byGreen, c.channel(1), func(i uint8, green int) int { return m.palette[i].channel(1) - green })
	least := math.MaxInt
	for _, step := range [...]int{1, -1} {
		for at := start + min(step, 0); at >= 0 && at < len(m.byGreen); at += step {
			other := m.palette[m.byGreen[at]]
			r, g, b := c.channel(0)-other.channel(0), c.channel(1)-other.channel(1), c.channel(2)-other.channel(2)
			if g*g >= least {
				break
			}
			if distance := r*r + g*g + b*b; distance < least {
				best, least = m.byGreen[at], distance
			}
		}
	}
	return best
}
