package gifout

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/bits"
)

// delta is where a frame differs from the one before.
type delta struct {
	rect    image.Rectangle // around the changes, from the frame's corner
	patches []patch         // row after row
}

// patch marks the changed pixels among 64 that begin at x, y.
type patch struct {
	x, y int32
	mask uint64
}

// find compares two frames. If they are equal the rectangle is one pixel, since
// a GIF has no empty frames. Changed, unless nil, bounds the changes as in [Updating].
func (d *delta) find(previous, current *image.Paletted, changed [][2]int32) {
	width := current.Stride
	d.patches = d.patches[:0]
	for y, at := 0, 0; at < len(current.Pix); y, at = y+1, at+width {
		from, to := 0, width
		if changed != nil {
			from, to = int(changed[y][0])&^63, min((int(changed[y][1])+63)&^63, width)
		}
		if from < to && (changed != nil || !bytes.Equal(previous.Pix[at:at+to], current.Pix[at:at+to])) {
			d.compareRow(from, y, previous.Pix[at:at+to], current.Pix[at:at+to])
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
}

func (d *delta) compareRow(x, y int, before, after []byte) {
	for ; x+64 <= len(after); x += 64 {
		if mask := differences((*[64]byte)(before[x:]), (*[64]byte)(after[x:])); mask != 0 {
			d.patches = append(d.patches, patch{int32(x), int32(y), mask})
		}
	}
	if !bytes.Equal(before[x:], after[x:]) {
		var a, b [64]byte
		copy(a[:], before[x:])
		copy(b[:], after[x:])
		d.patches = append(d.patches, patch{int32(x), int32(y), differences(&a, &b)})
	}
}

// plainDifferences returns a bit for each byte in which a and b differ.
func plainDifferences(a, b *[64]byte) (mask uint64) {
	if *a == *b {
		return 0
	}
	const low7 = 0x7f7f7f7f7f7f7f7f
	for i := 0; i <= 56; i += 8 {
		x := binary.LittleEndian.Uint64(a[i:]) ^ binary.LittleEndian.Uint64(b[i:])
		// Set the top bit of each byte that is not zero, then gather those bits.
		x = (x | (x&low7 + low7)) &^ low7
		mask |= x * 0x0002040810204081 >> 56 << i
	}
	return mask
}

// favoursRepainting reports whether the rectangle has fewer runs as it is than
// with its unchanged pixels transparent, judging by a sample of rows. That is so
// where nearly all the ink has moved: rubbing the old ink out then costs nothing.
func (d *delta) favoursRepainting(previous, current *image.Paletted) bool {
	everyRow := max(13, d.rect.Dy()/32)
	if d.rect.Dx() <= 64 {
		return false
	}
	var repainted, masked int
	for y := d.rect.Min.Y; y < d.rect.Max.Y; y += everyRow {
		for at := y*current.Stride + d.rect.Min.X; at+64 < y*current.Stride+d.rect.Max.X; at += 64 {
			pixels := (*[64]byte)(current.Pix[at:])
			steps := differences(pixels, (*[64]byte)(current.Pix[at+1:]))
			changed := differences(pixels, (*[64]byte)(previous.Pix[at:]))
			repainted += bits.OnesCount64(steps)
			masked += bits.OnesCount64((steps&changed | (changed ^ changed>>1)) << 1)
		}
	}
	return repainted*10 < masked*9
}

// stepsAfter returns a bit for each of the first 64 pixels that the next one differs from.
func stepsAfter(pixels []byte) uint64 {
	if len(pixels) <= 64 {
		pixels = append(make([]byte, 0, 65), pixels...)[:65]
	}
	return differences((*[64]byte)(pixels), (*[64]byte)(pixels[1:]))
}

// runLength counts the pixels at the start that are alike.
func runLength(pixels []byte) int {
	flat := uint64(pixels[0]) * 0x0101010101010101
	n := 1
	for ; n+8 <= len(pixels); n += 8 {
		// A run that has come this far is likely an area, and is taken in larger steps.
		for ; n > 16 && n+64+8 <= len(pixels); n += 64 {
			if steps := differences((*[64]byte)(pixels[n-1:]), (*[64]byte)(pixels[n:])); steps != 0 {
				return n + bits.TrailingZeros64(steps)
			}
		}
		if x := binary.LittleEndian.Uint64(pixels[n:]) ^ flat; x != 0 {
			return n + bits.TrailingZeros64(x)/8
		}
	}
	for n < len(pixels) && pixels[n] == pixels[0] {
		n++
	}
	return n
}
