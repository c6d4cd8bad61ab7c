package gifout

import (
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

// convert returns the three planes. An odd side repeats its last row or column.
func (f *videoFormat) convert(picture *image.Paletted) []byte {
	area := f.size.X * f.size.Y
	planes := make([]byte, area*3/2)
	cb, cr := planes[area:area*5/4], planes[area*5/4:]
	lastX, lastY := picture.Rect.Dx()-1, picture.Rect.Dy()-1
	for y, at := 0, 0; y < f.size.Y; y += 2 {
		upper, lower := picture.Pix[y*picture.Stride:], picture.Pix[min(y+1, lastY)*picture.Stride:]
		upperLuma, lowerLuma := planes[y*f.size.X:], planes[(y+1)*f.size.X:]
		for x := 0; x < f.size.X; x, at = x+2, at+1 {
			right := min(x+1, lastX)
			a, b, c, d := upper[x], upper[right], lower[x], lower[right]
			upperLuma[x], upperLuma[x+1], lowerLuma[x], lowerLuma[x+1] = f.y[a], f.y[b], f.y[c], f.y[d]
			cb[at] = byte((uint(f.cb[a]) + uint(f.cb[b]) + uint(f.cb[c]) + uint(f.cb[d]) + 2) / 4)
			cr[at] = byte((uint(f.cr[a]) + uint(f.cr[b]) + uint(f.cr[c]) + uint(f.cr[d]) + 2) / 4)
		}
	}
	return planes
}
