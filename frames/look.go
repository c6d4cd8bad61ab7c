package frames

import (
	"fmt"
	"image/color"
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
	mutedInk = 0.72
	faintInk = 0.38
	gridInk  = 0.11
)

// look hands out a theme's colours, pens and text styles. It notes each colour
// for the palette, so ask for them while laying out and not while drawing.
type look struct {
	Theme
	fonts *typeset.Fonts
	// Sizes of text.
	title, label, small vg.Length

	mutex         sync.Mutex
	grounds, inks []color.NRGBA
}

// newLook needs the number of classes, or of curves, that take a colour each.
func newLook(o *Options, classes int) (*look, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if classes > MaxClasses {
		return nil, fmt.Errorf("a picture holds at most %d classes, not %d", MaxClasses, classes)
	}
	l := &look{Theme: o.Theme, title: 22, label: 18, small: 16}
	if len(l.Colors) == 0 || len(l.Markers) == 0 {
		l.Theme = Light()
	}
	if l.classic {
		l.title, l.label, l.small = 14.4, 12, 12
	}
	var err error
	if l.Colors, err = override("colors", l.Colors, o.Colors, max(classes, 1)); err != nil {
		return nil, err
	}
	if l.Markers, err = override("markers", l.Markers, o.Markers, max(classes, 1)); err != nil {
		return nil, err
	}
	l.Paper.A = 255
	l.grounds = []color.NRGBA{l.Paper}
	l.fonts, err = typeset.Open(o.Fonts...)
	return l, err
}

func override[T color.NRGBA | Marker](option string, themes, own []T, needed int) ([]T, error) {
	if len(own) > 0 && len(own) < needed {
		return nil, optionError(option, fmt.Sprintf("lists %d, but the picture needs %d", len(own), needed))
	}
	return slices.Concat(own, themes[min(len(own), len(themes)):]), nil
}

func (l *look) note(list *[]color.NRGBA, c color.NRGBA) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !slices.Contains(*list, c) {
		*list = append(*list, c)
	}
}

func (l *look) palette() *raster.Palette {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return raster.NewPalette(l.grounds, l.inks)
}

// thinned mixes a part of a colour into the paper.
func (l *look) thinned(c color.NRGBA, part float64) color.NRGBA {
	channel := func(paper, ink uint8) uint8 { return uint8(float64(paper)*(1-part) + float64(ink)*part + 0.5) }
	return color.NRGBA{channel(l.Paper.R, c.R), channel(l.Paper.G, c.G), channel(l.Paper.B, c.B), 255}
}

// ink is a colour for lines, markers and text.
func (l *look) ink(c color.NRGBA, part float64) color.Color {
	c = l.thinned(c, part)
	l.note(&l.inks, c)
	return c
}

// ground is a colour for an area that others are drawn on.
func (l *look) ground(c color.NRGBA, part float64) color.Color {
	c = l.thinned(c, min(part, 1))
	l.note(&l.grounds, c)
	return paint.Flat{NRGBA: c}
}

func (l *look) color(i int) color.NRGBA { return l.Colors[i%len(l.Colors)] }

func (l *look) pen(part float64, width vg.Length) pen {
	return pen{color: l.ink(l.Ink, part), width: width}
}

// curvePen is for the i-th of several curves.
func (l *look) curvePen(i int) pen {
	p := pen{color: l.ink(l.color(i), 1), width: 2.5}
	if l.grey {
		// Plain long dashes are kept for bounds and goals.
		p.dashes = [][]vg.Length{{3, 3}, {12, 3, 3, 3}, nil, nil, {2, 4}, {12, 3, 3, 3}}[i%6]
	}
	return p
}

// text is black in the classic theme whatever the part of ink.
func (l *look) text(size vg.Length, part float64) text.Style {
	if l.classic {
		part = 1
	}
	return text.Style{Color: l.ink(l.Ink, part), Font: font.Font{Size: size}, Handler: l.fonts}
}

func (l *look) bold(size vg.Length) text.Style {
	style := l.text(size, 1)
	style.Font.Weight = stdfont.WeightBold
	return style
}

// fitted shrinks a style until s is no wider than width.
func fitted(style text.Style, s string, width vg.Length) text.Style {
	if needed := style.Width(s); needed > width {
		style.Font.Size *= max(width, 1) / needed
	}
	return style
}

func write(c vg.Canvas, style text.Style, at vg.Point, s string) { style.Handler.Draw(c, s, style, at) }
