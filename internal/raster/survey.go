package raster

import (
	"image"
	"image/color"
	"slices"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
)

// maxSurveyed bounds the cost of a palette for a drawing with a colour ramp.
const maxSurveyed = 96

// Survey returns colours that a drawing uses, without drawing it. Of very many
// it keeps an even spread.
func Survey(draw func(vg.Canvas)) []color.NRGBA {
	var s surveyor
	s.Reset(paint.Shift(vg.Point{}))
	draw(&s)
	return s.colors
}

type surveyor struct {
	paint.State
	colors []color.NRGBA
	apart  int // colours closer than this count as one
}

func (s *surveyor) Stroke(vg.Path)                         { s.note(s.Color) }
func (s *surveyor) Fill(vg.Path)                           { s.note(s.Color) }
func (s *surveyor) FillString(font.Face, vg.Point, string) { s.note(s.Color) }

func (s *surveyor) DrawImage(_ vg.Rectangle, img image.Image) {
	b := img.Bounds()
	for y := b.Min.Y; y < b.Max.Y; y += 1 + b.Dy()/64 {
		for x := b.Min.X; x < b.Max.X; x += 1 + b.Dx()/64 {
			s.note(color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA))
		}
	}
}

func (s *surveyor) note(c color.NRGBA) {
	near := func(other color.NRGBA) bool {
		alpha := int(c.A) - int(other.A)
		return distance(c, other)+9*alpha*alpha <= s.apart
	}
	if c.A == 0 || slices.ContainsFunc(s.colors, near) {
		return
	}
	if s.colors = append(s.colors, c); len(s.colors) > maxSurveyed {
		crowd := s.colors
		s.colors, s.apart = nil, 2*s.apart+36
		for _, c := range crowd {
			s.note(c)
		}
	}
}
