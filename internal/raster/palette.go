package raster

import (
	"bytes"
	"image/color"
	"slices"
)

const (
	// maxColors leaves one index free: for transparency in a GIF, and for blank here.
	maxColors = 255
	// blank marks a pixel that nothing has covered, and a blend not yet looked up.
	blank = 255
	// levels is the number of steps from no coverage to full.
	levels = 8
	// nearEnough is the distance within which one colour can stand in for another.
	nearEnough = 9 * 9 * 9
)

// Palette is the colours of a whole animation.
type Palette struct{ colors []color.NRGBA }

// NewPalette holds the given colours exactly, as far as they fit, and the
// blends of each ink over each ground that anti-aliasing needs. The first
// ground is the paper, whose blends matter most.
func NewPalette(grounds, inks []color.NRGBA) *Palette {
	type candidate struct {
		color       color.NRGBA
		weight, gap int
	}
	var p Palette
	var blends []candidate
	for _, c := range slices.Concat(grounds, inks) {
		c = mix(grounds[0], c, levels)
		if !slices.Contains(p.colors, c) {
			blends = append(blends, candidate{color: c, weight: 1 << 10})
			if len(p.colors) < maxColors/2 {
				p.colors = append(p.colors, c)
			}
		}
	}
	for _, ink := range inks {
		for i, ground := range grounds {
			for level := 1; level <= levels; level++ {
				blends = append(blends, candidate{color: mix(ground, ink, level), weight: 1 + 3*count(i == 0)})
			}
		}
		for _, under := range inks {
			blends = append(blends, candidate{color: mix(mix(grounds[0], under, levels), ink, levels/2), weight: 0})
		}
	}
	for i := range blends {
		b := &blends[i]
		b.gap = distance(b.color, p.colors[p.nearest(b.color)])
	}
	// The blend that is worst served joins next. Weight 0 counts as a quarter.
	for len(p.colors) < maxColors {
		var worst color.NRGBA
		worstNeed := 4 * nearEnough
		for _, b := range blends {
			if need := b.gap * max(1, 4*b.weight); need > worstNeed {
				worst, worstNeed = b.color, need
			}
		}
		if worst.A == 0 {
			break
		}
		p.colors = append(p.colors, worst)
		for i := range blends {
			blends[i].gap = min(blends[i].gap, distance(blends[i].color, worst))
		}
	}
	return &p
}

// Colors returns the palette as the image packages take it.
func (p *Palette) Colors() color.Palette {
	colors := make(color.Palette, len(p.colors))
	for i, c := range p.colors {
		colors[i] = color.RGBA(c)
	}
	return colors
}

func (p *Palette) nearest(c color.NRGBA) uint8 {
	best, least := 0, distance(c, p.colors[0])
	for i, other := range p.colors {
		if d := distance(c, other); d < least {
			best, least = i, d
		}
	}
	return uint8(best)
}

// distance is squared, with the channels weighted roughly as the eye does.
func distance(a, b color.NRGBA) int {
	red, green, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return 3*red*red + 4*green*green + 2*blue*blue
}

// mix lays ink over an opaque colour, covering level/levels of it.
func mix(under, ink color.NRGBA, level int) color.NRGBA {
	const whole = 255 * levels
	part := int(ink.A) * level
	channel := func(a, b uint8) uint8 { return uint8((int(a)*(whole-part) + int(b)*part + whole/2) / whole) }
	return color.NRGBA{channel(under.R, ink.R), channel(under.G, ink.G), channel(under.B, ink.B), 255}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// ink turns blending into a table look-up. Entries are filled when first needed.
type ink struct {
	palette *Palette
	color   color.NRGBA
	solid   uint8   // the index of full coverage, or blank for a translucent ink
	row     []uint8 // solid, repeated
	table   [levels + 1][256]uint8
}

func newInk(p *Palette, c color.NRGBA) *ink {
	k := &ink{palette: p, color: c, solid: blank}
	if c.A == 255 {
		k.solid = p.nearest(c)
	}
	k.fill(k.table[levels][:])
	k.table[0] = [256]uint8(bytes.Repeat([]uint8{blank}, 256))
	for level := 1; level < levels; level++ {
		k.table[level] = k.table[0]
	}
	return k
}

// over blends the ink into a pixel if the table has the result. It is small
// enough to be inlined in the loops over pixels.
func (k *ink) over(pixel *uint8, level uint8) bool {
	index := k.table[level][*pixel]
	if index != blank {
		*pixel = index
	}
	return index != blank
}

// lookUp fills an entry of the table. What lies over a blank pixel stays blank.
func (k *ink) lookUp(under, level uint8) uint8 {
	if under == blank {
		return blank
	}
	index := k.palette.nearest(mix(k.palette.colors[under], k.color, int(level)))
	k.table[level][under] = index
	return index
}

// fill covers pixels wholly with an opaque ink, as copy is much faster than a loop.
func (k *ink) fill(pixels []uint8) {
	if len(k.row) < len(pixels) {
		k.row = bytes.Repeat([]uint8{k.solid}, 2*len(pixels))
	}
	copy(pixels, k.row)
}
