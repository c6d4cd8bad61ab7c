package gifout

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/bits"
	"slices"
)

// delta is the rectangle in which a frame differs from the one before, laid out
// as GIF stores it: one run of pixels, row after row.
type delta struct {
	rect    image.Rectangle
	pixels  []byte
	changed []uint64 // a bit a pixel; those past the end are set

	patches []patch
	cropped []byte
}

// patch marks the changed pixels among 64 that begin at x, y.
type patch struct {
	x, y int32
	mask uint64
}

// whole makes d all of a frame, with every pixel changed.
func (d *delta) whole(current *image.Paletted) {
	d.rect = image.Rectangle{Max: current.Rect.Size()}
	d.pixels = current.Pix
	d.resize()
	for i := range d.changed {
		d.changed[i] = ^uint64(0)
	}
}

func (d *delta) resize() {
	words := len(d.pixels)/64 + 2
	d.changed = slices.Grow(d.changed[:0], words)[:words]
}

// between makes d the difference of two frames. That of equal frames is one
// unchanged pixel, since a GIF has no empty frames.
func (d *delta) between(previous, current *image.Paletted) {
	width := current.Stride
	d.patches = d.patches[:0]
	for y, at := 0, 0; at < len(current.Pix); y, at = y+1, at+width {
		if before, after := previous.Pix[at:at+width], current.Pix[at:at+width]; !bytes.Equal(before, after) {
			d.compareRow(y, before, after)
		}
	}

	d.rect = image.Rect(0, 0, 1, 1)
	if n := len(d.patches); n > 0 {
		left, right := width, 0
		for _, p := range d.patches {
			left = min(left, int(p.x)+bits.TrailingZeros64(p.mask))
			right = max(right, int(p.x)+bits.Len64(p.mask))
		}
		d.rect = image.Rect(left, int(d.patches[0].y), right, int(d.patches[n-1].y)+1)
	}

	d.cropped = slices.Grow(d.cropped[:0], len(current.Pix))
	for y := d.rect.Min.Y; y < d.rect.Max.Y; y++ {
		d.cropped = append(d.cropped, current.Pix[y*width+d.rect.Min.X:y*width+d.rect.Max.X]...)
	}
	d.pixels = d.cropped

	d.resize()
	clear(d.changed)
	for _, p := range d.patches {
		first := bits.TrailingZeros64(p.mask)
		d.mark((int(p.y)-d.rect.Min.Y)*d.rect.Dx()+int(p.x)+first-d.rect.Min.X, p.mask>>first)
	}
	d.mark(len(d.pixels), ^uint64(0))
}

func (d *delta) mark(at int, mask uint64) {
	shift := uint(at) % 64
	d.changed[at/64] |= mask << shift
	d.changed[at/64+1] |= mask >> (64 - shift)
}

func (d *delta) compareRow(y int, before, after []byte) {
	for x := 0; x < len(after); x += 64 {
		var mask uint64
		if x+64 <= len(after) {
			if a, b := (*[64]byte)(before[x:]), (*[64]byte)(after[x:]); *a != *b {
				mask = differences(a, b)
			}
		} else if !bytes.Equal(before[x:], after[x:]) {
			var a, b [64]byte
			copy(a[:], before[x:])
			copy(b[:], after[x:])
			mask = differences(&a, &b)
		}
		if mask != 0 {
			d.patches = append(d.patches, patch{int32(x), int32(y), mask})
		}
	}
}

// differences returns a bit for each byte in which a and b differ.
func differences(a, b *[64]byte) (mask uint64) {
	const low7 = 0x7f7f7f7f7f7f7f7f
	for i := 0; i <= 56; i += 8 {
		x := binary.LittleEndian.Uint64(a[i:]) ^ binary.LittleEndian.Uint64(b[i:])
		// Set the top bit of each byte that is not zero, then gather those bits.
		x = (x | (x&low7 + low7)) &^ low7
		mask |= x * 0x0002040810204081 >> 56 << i
	}
	return mask
}

func (d *delta) isChanged(at int) bool { return d.changed[uint(at)/64]>>(uint(at)%64)&1 != 0 }

// unchangedRun counts the unchanged pixels from at, up to limit.
func (d *delta) unchangedRun(at, limit int) int {
	word := uint(at) / 64
	if rest := d.changed[word] >> (uint(at) % 64); rest != 0 {
		return min(bits.TrailingZeros64(rest), limit)
	}
	for n := 64 - at%64; n < limit; n += 64 {
		if word++; d.changed[word] != 0 {
			return min(n+bits.TrailingZeros64(d.changed[word]), limit)
		}
	}
	return limit
}

// flatRun counts the pixels from at that have its colour, up to limit.
func (d *delta) flatRun(at, limit int) int {
	pixels := d.pixels[at:min(at+limit, len(d.pixels))]
	flat := uint64(pixels[0]) * 0x0101010101010101
	n := 0
	for ; n+8 <= len(pixels); n += 8 {
		if x := binary.LittleEndian.Uint64(pixels[n:]) ^ flat; x != 0 {
			return n + bits.TrailingZeros64(x)/8
		}
	}
	for n < len(pixels) && pixels[n] == pixels[0] {
		n++
	}
	return n
}
