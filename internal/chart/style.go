package chart

import (
	"image/color"
	"math"
	"slices"
	"sync"

	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/raster"
	"github.com/plaanim/plaanim/internal/typeset"
)

// How much ink the theme's greys have.
const (
	MutedInk = 0.72
	FaintInk = 0.38
	gridInk  = 0.11
)

// Style hands out colours, pens and text styles. It notes each colour for the
// palette, so ask for them while laying out and not while drawing.
type Style struct {
	Metrics
	// Paper is the background, Ink the colour of text, and Accent that of arrows.
	Paper, Ink, Accent color.NRGBA
	Colors             []color.NRGBA
	Markers            []Marker
	// Tint is how much of its colour a tinted area has.
	Tint  float64
	Fonts *typeset.Fonts
	// Least, if set, is the size of the smallest text. A slide is laid out so that it can be read from afar.
	Least vg.Length

	mutex         sync.Mutex
	grounds, inks []color.NRGBA
}

func (s *Style) note(list *[]color.NRGBA, c color.NRGBA) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !slices.Contains(*list, c) {
		*list = append(*list, c)
	}
}

// Palette holds the colours that have been asked for, and their blends.
func (s *Style) Palette() *raster.Palette {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	named := slices.DeleteFunc(s.Fonts.Colors(), func(c color.NRGBA) bool { return slices.Contains(s.inks, c) }) // by formulas
	return raster.NewPalette(append([]color.NRGBA{s.Paper}, s.grounds...), slices.Concat(s.inks, named))
}

// Thinned mixes a part of a colour into the paper.
func (s *Style) Thinned(c color.NRGBA, part float64) color.NRGBA {
	channel := func(paper, ink uint8) uint8 { return uint8(float64(paper)*(1-part) + float64(ink)*part + 0.5) }
	return color.NRGBA{channel(s.Paper.R, c.R), channel(s.Paper.G, c.G), channel(s.Paper.B, c.B), 255}
}

// Foreground is a colour for lines, markers and text.
func (s *Style) Foreground(c color.NRGBA, part float64) color.Color {
	c = s.Thinned(c, part)
	s.note(&s.inks, c)
	return c
}

// Background is a colour for an area that others are drawn on.
func (s *Style) Background(c color.NRGBA, part float64) color.Color {
	c = s.Thinned(c, min(part, 1))
	if c != s.Paper {
		s.note(&s.grounds, c)
	}
	return paint.Flat{NRGBA: c}
}

// Color is that of the i-th class or curve.
func (s *Style) Color(i int) color.NRGBA { return s.Colors[i%len(s.Colors)] }

// Pen draws with a part of the ink.
func (s *Style) Pen(part float64, width vg.Length) Pen {
	return s.ColorPen(s.Ink, part, width)
}

// ColorPen draws with a part of a colour.
func (s *Style) ColorPen(c color.NRGBA, part float64, width vg.Length) Pen {
	return Pen{Color: s.Foreground(c, part), Width: width}
}

// CurvePen is for the i-th of several curves.
func (s *Style) CurvePen(i int) Pen {
	p := s.ColorPen(s.Color(i), 1, 2.5)
	if len(s.CurveDashes) > 0 {
		p.Dashes = s.CurveDashes[i%len(s.CurveDashes)]
	}
	return p
}

// Text is for text of a size, with a part of the ink.
func (s *Style) Text(size vg.Length, part float64) text.Style {
	if s.BlackText {
		part = 1
	}
	style := text.Style{Color: s.Foreground(s.Ink, part), Font: font.Font{Size: max(size, s.Least)}, Handler: s.Fonts}
	if s.Least > 0 {
		style.Handler = floored{Handler: s.Fonts, least: s.Least}
	}
	return style
}

// Bold is for headings.
func (s *Style) Bold(size vg.Length) text.Style {
	style := s.Text(size, 1)
	style.Font.Weight = stdfont.WeightBold
	return style
}

// Write draws text.
func Write(c vg.Canvas, style text.Style, at vg.Point, s string) { style.Handler.Draw(c, s, style, at) }

// NoteColors adds the colours of a drawing from elsewhere to the palette.
func (s *Style) NoteColors(draw func(vg.Canvas)) {
	for _, c := range raster.Survey(draw) {
		s.note(&s.inks, c)
	}
}

// Mark is how the points of a group look.
type Mark struct {
	Color color.NRGBA
	// Strength is the part of the colour that is used.
	Strength float64
	Marker   Marker
}

// Radius is that of a marker, which is smaller the more points share a panel.
func (s *Style) Radius(points int, v *Viewport) vg.Length {
	side := math.Sqrt(float64(v.Size().X*v.Size().Y)) / 480
	r := min(6.5*math.Pow(40/float64(points), 0.21), 6.5) * math.Pow(min(side, 1), 0.6)
	return vg.Length(max(min(r*s.MarkerScale, s.MaxRadius), 1.3))
}

// Symbol draws a mark.
func (s *Style) Symbol(m Mark, radius vg.Length, hollow bool) Symbol {
	ink := s.Foreground(m.Color, m.Strength)
	switch {
	case radius < 2 && !hollow:
		// Shapes this small can't be told apart, and a fuller one would hide the others.
		// Hard edges keep two colours from blurring into a third.
		return Symbol{{paint.Flat{NRGBA: s.Thinned(m.Color, m.Strength)}, Circle.Shape(radius, 0)}}
	case hollow:
		rim := min(radius/4, 1.1)
		return Symbol{{ink, m.Marker.Shape(radius, rim/2)}, {s.Foreground(s.Paper, 1), m.Marker.Shape(radius, -rim)}}
	case radius < 3.3 || !s.Halo:
		return Symbol{{ink, m.Marker.Shape(radius, 0)}}
	default: // a rim of paper keeps markers that overlap apart
		return Symbol{{s.Foreground(s.Paper, 1), m.Marker.Shape(radius, 0.9)}, {ink, m.Marker.Shape(radius, 0)}}
	}
}
