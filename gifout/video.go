package gifout

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
)

// videoFormat turns frames into planar 4:2:0 Y'CbCr with BT.709's coefficients
// and limited range, which is what players assume of H.264.
type videoFormat struct {
	size      image.Point // even
	y, cb, cr [256]byte   // of each colour
}

func newVideoFormat(a *animation) *videoFormat {
	const kr, kb = 0.2126, 0.0722
	f := &videoFormat{size: a.bounds.Size().Add(image.Pt(1, 1)).Div(2).Mul(2)}
	for i, c := range a.colors {
		r, g, b := float64(c.R)/255, float64(c.G)/255, float64(c.B)/255
		luma := kr*r + (1-kr-kb)*g + kb*b
		f.y[i] = byte(math.Round(16 + 219*luma))
		f.cb[i] = byte(math.Round(128 + 112*(b-luma)/(1-kb)))
		f.cr[i] = byte(math.Round(128 + 112*(r-luma)/(1-kr)))
	}
	return f
}

// changes converts what differs from previous, which may be nil, in bands of two
// rows. A band is its x, its y and half its width, then the luma of each row, Cb
// and Cr. An odd side repeats its last row or column.
func (f *videoFormat) changes(previous, current *image.Paletted) (bands []byte) {
	const block = 32
	width, lastY := current.Stride, current.Rect.Dy()-1
	for y := 0; y < f.size.Y; y += 2 {
		upper, lower := y*width, min(y+1, lastY)*width
		same := func(from, to int) bool {
			to = min(to, width)
			return previous != nil && bytes.Equal(previous.Pix[upper+from:upper+to], current.Pix[upper+from:upper+to]) &&
				bytes.Equal(previous.Pix[lower+from:lower+to], current.Pix[lower+from:lower+to])
		}
		if same(0, width) {
			continue
		}
		for x := 0; x < width; x += block {
			from := x
			for x < width && !same(x, x+block) {
				x += block
			}
			if to := min(x, width); to > from {
				bands = f.appendBand(bands, image.Pt(from, y), current.Pix[upper+from:upper+to], current.Pix[lower+from:lower+to])
			}
		}
	}
	return bands
}

func (f *videoFormat) appendBand(bands []byte, corner image.Point, upper, lower []byte) []byte {
	pairs := (len(upper) + 1) / 2
	bands = binary.LittleEndian.AppendUint16(appendPoint(bands, corner), uint16(pairs))
	bands = append(bands, make([]byte, 6*pairs)...)
	samples := bands[len(bands)-6*pairs:]
	upperLuma, lowerLuma, cb, cr := samples, samples[2*pairs:], samples[4*pairs:], samples[5*pairs:]
	for at := range pairs {
		x := 2 * at
		right := min(x+1, len(upper)-1)
		a, b, c, d := upper[x], upper[right], lower[x], lower[right]
		upperLuma[x], upperLuma[x+1], lowerLuma[x], lowerLuma[x+1] = f.y[a], f.y[b], f.y[c], f.y[d]
		cb[at] = byte((uint(f.cb[a]) + uint(f.cb[b]) + uint(f.cb[c]) + uint(f.cb[d]) + 2) / 4)
		cr[at] = byte((uint(f.cr[a]) + uint(f.cr[b]) + uint(f.cr[c]) + uint(f.cr[d]) + 2) / 4)
	}
	return bands
}

// apply brings the three planes of a picture up to date.
func (f *videoFormat) apply(planes, bands []byte) {
	width, area := f.size.X, f.size.X*f.size.Y
	for len(bands) > 0 {
		field := func(i int) int { return int(binary.LittleEndian.Uint16(bands[2*i:])) }
		x, y, pairs, samples := field(0), field(1), field(2), bands[6:]
		luma, chroma := y*width+x, area+y/2*width/2+x/2
		copy(planes[luma:], samples[:2*pairs])
		copy(planes[luma+width:], samples[2*pairs:4*pairs])
		copy(planes[chroma:], samples[4*pairs:5*pairs])
		copy(planes[chroma+area/4:], samples[5*pairs:6*pairs])
		bands = samples[6*pairs:]
	}
}
