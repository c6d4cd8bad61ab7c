package plots

import (
	"image/color"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/typeset"
)

// lacks reports whether a face is missing a character of s, which gonum would leave out.
func lacks(face font.Face, s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool {
		index, err := face.Face.GlyphIndex(nil, r)
		return err != nil || index == 0
	})
}

// fallbackCanvas draws in the installed fonts what a plot's own font lacks.
type fallbackCanvas struct {
	vg.Canvas
	fonts *typeset.Fonts
	color color.Color
	align text.XAlignment
}

func (c *fallbackCanvas) SetColor(to color.Color) {
	c.color = to
	c.Canvas.SetColor(to)
}

func (c *fallbackCanvas) FillString(face font.Face, at vg.Point, s string) {
	if !lacks(face, s) {
		c.Canvas.FillString(face, at, s)
		return
	}
	// gonum has aligned the text by a width that is wrong.
	at = at.Sub(vg.Point{X: vg.Length(c.align) * face.Width(s), Y: c.fonts.Extents(face.Font).Descent})
	c.fonts.Draw(c.Canvas, s, text.Style{Color: c.color, Font: face.Font, XAlign: c.align}, at)
}

// adopt makes a plot measure its titles, ticks and legend as the canvas draws them.
func (c *fallbackCanvas) adopt(p *plot.Plot) {
	for _, style := range []*text.Style{&p.Title.TextStyle, &p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label, &p.Legend.TextStyle} {
		if plain, ok := style.Handler.(text.Plain); ok {
			style.Handler = fallbackHandler{plain, c}
		}
	}
}

type fallbackHandler struct {
	text.Plain
	canvas *fallbackCanvas
}

func (h fallbackHandler) Box(s string, f font.Font) (width, height, depth vg.Length) {
	if lacks(h.Fonts.Lookup(f, f.Size), s) {
		width, height, depth = h.canvas.fonts.Box(s, f)
		return width, height + depth, depth // gonum lifts a title by the depth, and ideographs are tall
	}
	return h.Plain.Box(s, f)
}

func (h fallbackHandler) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	h.canvas.align = style.XAlign
	h.Plain.Draw(c, s, style, at)
	h.canvas.align = text.XLeft
}
