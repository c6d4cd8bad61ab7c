package gifout

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"iter"
)

// rgb is an opaque colour, red in the lowest byte.
type rgb uint32

const white rgb = 0xffffff

func makeRGB(r, g, b int) rgb { return rgb(r | g<<8 | b<<16) }

func (c rgb) channel(i int) int { return int(c >> (8 * i) & 0xff) }

// within reports whether no channel of two colours differs by more than limit.
func (c rgb) within(limit int, other rgb) bool {
	for i := range 3 {
		if d := c.channel(i) - other.channel(i); d > limit || d < -limit {
			return false
		}
	}
	return true
}

// under flattens a colour whose channels are premultiplied onto c.
func (c rgb) under(over color.RGBA) rgb {
	blend := func(channel int, v uint8) int { return int(min(v, over.A)) + (c.channel(channel)*int(^over.A)+127)/255 }
	return makeRGB(blend(0, over.R), blend(1, over.G), blend(2, over.B))
}

func premultiplied(c color.Color) color.RGBA { return color.RGBAModel.Convert(c).(color.RGBA) }

// rows yields a picture's rows, counted from 0. A row stays valid while the next
// one is looked at.
func rows(picture image.Image, background rgb) iter.Seq2[int, []rgb] {
	return func(yield func(int, []rgb) bool) {
		bounds := picture.Bounds()
		read := rowReader(picture, background)
		row, other := make([]rgb, bounds.Dx()), make([]rgb, bounds.Dx())
		for y := range bounds.Dy() {
			if read(row, image.Pt(bounds.Min.X, bounds.Min.Y+y)); !yield(y, row) {
				return
			}
			row, other = other, row
		}
	}
}

func rowReader(picture image.Image, background rgb) func(dst []rgb, from image.Point) {
	if paletted, ok := picture.(*image.Paletted); ok {
		var colors [256]rgb
		for i, entry := range paletted.Palette[:min(len(paletted.Palette), len(colors))] {
			colors[i] = background.under(premultiplied(entry))
		}
		return func(dst []rgb, from image.Point) {
			for x, index := range paletted.Pix[paletted.PixOffset(from.X, from.Y):][:len(dst)] {
				dst[x] = colors[index]
			}
		}
	}
	line := image.NewRGBA(image.Rect(0, 0, picture.Bounds().Dx(), 1))
	return func(dst []rgb, from image.Point) {
		draw.Draw(line, line.Rect, picture, from, draw.Src)
		for x := range dst {
			c := (*[4]byte)(line.Pix[4*x:])
			if dst[x] = rgb(binary.LittleEndian.Uint32(c[:]) & 0xffffff); c[3] != 0xff {
				dst[x] = background.under(color.RGBA{c[0], c[1], c[2], c[3]})
			}
		}
	}
}
