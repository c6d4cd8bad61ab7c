package typeset

import (
	"image/color"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/tex"
)

const (
	// mathScale makes Latin Modern's small letters look as large as the text's.
	mathScale = 1.12
	// Latin Modern was cut for paper, and its hairlines vanish on a screen. Its
	// edges move out by this many ems, and by more in bold text. A bold face
	// would not do there: it would make every variable a vector.
	plainSpread, boldSpread = 0.007, 0.017
	ruleThickness           = 0.04
)

// setter lays out a formula in one of TeX's styles.
type setter struct {
	fonts *Fonts
	text  sizedStyle // of the line
	style tex.Style
	// cramped lowers superscripts, under a bar.
	cramped bool
	color   color.NRGBA
}

func (s setter) scale() vg.Length { return [...]vg.Length{1, 1, 0.7, 0.5}[s.style] }

func (s setter) em() vg.Length { return s.text.size * mathScale * s.scale() }

// pick returns so many ems in display style, or else in the others.
func (s setter) pick(display, other vg.Length) vg.Length {
	if s.style == tex.DisplayStyle {
		return display * s.em()
	}
	return other * s.em()
}

// axis is the height of a minus sign and of a fraction's bar.
func (s setter) axis() vg.Length { return 0.25 * s.em() }

func (s setter) spread() float64 {
	if s.text.bold {
		return boldSpread
	}
	return plainSpread
}

func (s setter) in(style tex.Style, cramped bool) setter {
	s.style, s.cramped = style, s.cramped || cramped
	return s
}

func (s setter) script(cramped bool) setter {
	return s.in(min(max(s.style+1, tex.ScriptStyle), tex.ScriptScriptStyle), cramped)
}

type shapeKey struct {
	stretch
	rule vg.Rectangle
	em   vg.Length
	bold bool
}

// shaped returns the box of an outline in ems, which it makes only once for each key.
func (s setter) shaped(key shapeKey, made func() outline) box {
	key.em, key.bold = s.em(), s.text.bold
	g := s.fonts.shapes[key]
	if g == nil {
		o := made()
		g = &glyph{advance: vg.Length(o.advance) * key.em}
		if len(o.path) > 0 {
			g.shape, g.ink = &paint.Shape{Path: o.emboldened(s.spread()).scaled(key.em)}, bounds(o.scaled(key.em))
		}
		s.fonts.shapes[key] = g
	}
	b := box{width: g.advance, height: g.ink.Max.Y, depth: -g.ink.Min.Y, accent: (g.ink.Min.X + g.ink.Max.X) / 2}
	if g.shape != nil {
		b.glyphs = []placed{{shape: g.shape, color: s.color}}
	}
	return b
}

func (s setter) glyph(g stretch) box {
	font := s.fonts.math()
	b := s.shaped(shapeKey{stretch: g}, func() outline { return font.stretched(g) })
	b.italic = vg.Length(font.italicCorrection(g.glyph)) * s.em()
	if at, ok := font.accentAttachment(g.glyph); ok && g.length == 0 {
		b.accent = vg.Length(at) * s.em()
	}
	return b
}

// grown returns a character that is at least so tall or, across, so wide, if the font can.
func (s setter) grown(r rune, length vg.Length, across bool) box {
	font := s.fonts.math()
	return s.glyph(font.grown(font.index(r), float64(length/s.em()), across))
}

// rule is a bar whose lower left corner is at from. Canvases of pixels move an
// origin to a whole row, so a bar that must meet a glyph shares its origin.
func (s setter) rule(from vg.Point, width vg.Length) box {
	r := vg.Rectangle{Min: from.Scale(1 / s.em())}
	r.Max = r.Min.Add(vg.Point{X: width / s.em(), Y: ruleThickness})
	return s.shaped(shapeKey{rule: r}, func() outline { return outline{r.Path(), float64(r.Max.X)} })
}

// words sets text in the line's own fonts.
func (s setter) words(t tex.Text) box {
	key := s.text
	key.size, key.bold, key.italic = key.size*s.scale(), key.bold || t.Bold, key.italic || t.Italic
	var b box
	s.fonts.addText(&b, t.Text, key)
	for i, g := range b.glyphs {
		ink := bounds(g.shape.Path).Add(g.at)
		b.glyphs[i].color, b.height, b.depth = s.color, max(b.height, ink.Max.Y), max(b.depth, -ink.Min.Y)
	}
	b.accent = b.width / 2
	return b
}
