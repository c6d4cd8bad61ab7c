package typeset

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"sort"

	"codeberg.org/go-fonts/latin-modern/lmmath"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/sfnt"
)

// mathFont is Latin Modern Math, with what its MATH and GSUB tables say of each
// glyph. Neither font library reads MATH. The layout of both is in the OpenType
// specification; the font is built in, so they are read without checks.
type mathFont struct {
	lazyFace
	glyphInfo, variants, scriptForms table
}

// table is the bytes from the start of an OpenType table or subtable onward.
type table []byte

func (t table) uint(at int) int { return int(binary.BigEndian.Uint16(t[at:])) }

// length reads a number of the font's 1000 units, as ems.
func (t table) length(at int) float64 { return float64(int16(t.uint(at))) / 1000 }

// follow returns the subtable whose offset is stored at at.
func (t table) follow(at int) table { return t[t.uint(at):] }

// covers returns a glyph's index in a coverage table.
func (t table) covers(g sfnt.GlyphIndex) (index int, ok bool) {
	count, id := t.uint(2), int(g)
	if t.uint(0) == 1 {
		return sort.Find(count, func(i int) int { return id - t.uint(4+2*i) })
	}
	i := sort.Search(count, func(i int) bool { return t.uint(6+6*i) >= id })
	if i == count || t.uint(4+6*i) > id {
		return 0, false
	}
	return t.uint(8+6*i) + id - t.uint(4+6*i), true
}

func openMathFont() *mathFont {
	loader := builtIn(opentype.NewLoader(bytes.NewReader(lmmath.TTF)))
	read := func(tag string) table { return builtIn(loader.RawTable(opentype.MustNewTag(tag))) }
	const ssty = 2 // the lookup of the feature for script sizes
	mathTable := read("MATH")
	return &mathFont{
		lazyFace:  lazyFace{font: builtIn(sfnt.Parse(lmmath.TTF))},
		glyphInfo: mathTable.follow(6), variants: mathTable.follow(8),
		scriptForms: read("GSUB").follow(8).follow(2 + 2*ssty).follow(6),
	}
}

// builtIn takes the result of reading a font that is part of the program.
func builtIn[T any](v T, err error) T {
	if err != nil {
		panic("typeset: a built-in font is damaged: " + err.Error())
	}
	return v
}

func (f *mathFont) value(list table, g sfnt.GlyphIndex) (float64, bool) {
	i, ok := list.follow(0).covers(g)
	if !ok {
		return 0, false
	}
	return list.length(4 + 4*i), true
}

func (f *mathFont) italicCorrection(g sfnt.GlyphIndex) float64 {
	correction, _ := f.value(f.glyphInfo.follow(0), g)
	return correction
}

func (f *mathFont) accentAttachment(g sfnt.GlyphIndex) (float64, bool) {
	return f.value(f.glyphInfo.follow(2), g)
}

// scriptForm returns the sturdier glyph for a script (level 1) or a script's script (2).
func (f *mathFont) scriptForm(g sfnt.GlyphIndex, level int) sfnt.GlyphIndex {
	i, ok := f.scriptForms.follow(2).covers(g)
	if !ok || level < 1 {
		return g
	}
	forms := f.scriptForms.follow(6 + 2*i)
	return sfnt.GlyphIndex(forms.uint(2 * min(level, forms.uint(0))))
}

// stretch names a glyph that may be made of parts.
type stretch struct {
	glyph sfnt.GlyphIndex
	// length is zero for the glyph itself, or else that of an assembly of its parts.
	length float64
	across bool
}

func (f *mathFont) construction(g sfnt.GlyphIndex, across bool) (table, bool) {
	coverage, before := f.variants.follow(2), 0
	if across {
		coverage, before = f.variants.follow(4), f.variants.uint(6)
	}
	i, ok := coverage.covers(g)
	if !ok {
		return nil, false
	}
	return f.variants.follow(10 + 2*(before+i)), true
}

// grown returns the first form of a glyph that has the length, or its largest.
func (f *mathFont) grown(g sfnt.GlyphIndex, length float64, across bool) stretch {
	forms, ok := f.construction(g, across)
	if !ok {
		return stretch{glyph: g}
	}
	last := forms.uint(2) - 1
	for i := 0; i <= last; i++ {
		if forms.length(6+4*i) >= length || i == last && forms.uint(0) == 0 {
			return stretch{glyph: sfnt.GlyphIndex(forms.uint(4 + 4*i))}
		}
	}
	return stretch{g, math.Ceil(length*20) / 20, across}
}

// stretched returns the outline of a glyph, or of its parts end to end. The
// extenders are straight, so each is drawn out rather than repeated, which leaves no seams.
func (f *mathFont) stretched(s stretch) outline {
	if s.length == 0 {
		o, _ := f.glyph(s.glyph)
		return o
	}
	forms, _ := f.construction(s.glyph, s.across)
	assembly := forms.follow(0)
	parts := slices.Collect(slices.Chunk(assembly[6:6+10*assembly.uint(4)], 10))
	var lengths [2]float64 // of the fixed parts, and of the extenders
	for _, part := range parts {
		lengths[part.uint(8)&1] += part.length(6)
	}
	var whole outline
	var at float64
	for _, part := range parts {
		o, _ := f.glyph(sfnt.GlyphIndex(part.uint(0)))
		scale := [...]float64{1, max((s.length-lengths[0])/lengths[1], 0.01)}[part.uint(8)&1]
		if s.across {
			o, whole.advance = o.moved(scale, 1, at, 0), at+o.advance*scale
		} else {
			o, whole.advance = o.moved(1, scale, 0, at), o.advance
		}
		whole.path, at = append(whole.path, o.path...), at+part.length(6)*scale
	}
	return whole
}
