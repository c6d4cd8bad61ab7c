package typeset

import (
	textfont "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	stdfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
)

// face is one font of a file. Lengths are in ems.
type face interface {
	// outline fails where the font lacks r or has only a bitmap of it.
	outline(r rune) (outline, bool)
	kern(left, right rune) float64
}

// lazyFace reads a glyph at a time, so a 20 MB Chinese font opens in about a
// millisecond. It takes neither variable fonts nor ones with unaligned tables.
type lazyFace struct {
	font   *sfnt.Font
	buffer sfnt.Buffer
}

// em is the size at which sfnt's fixed-point numbers are whole font units.
func (f *lazyFace) em() fixed.Int26_6 { return fixed.Int26_6(f.font.UnitsPerEm()) }

func (f *lazyFace) index(r rune) sfnt.GlyphIndex {
	index, err := f.font.GlyphIndex(&f.buffer, r)
	if err != nil {
		return 0
	}
	return index
}

func (f *lazyFace) outline(r rune) (outline, bool) {
	index := f.index(r)
	if index == 0 {
		return outline{}, false
	}
	o, ok := f.glyph(index)
	return o, ok && o.shows(r)
}

func (f *lazyFace) glyph(index sfnt.GlyphIndex) (outline, bool) {
	advance, err := f.font.GlyphAdvance(&f.buffer, index, f.em(), stdfont.HintingNone)
	if err != nil {
		return outline{}, false
	}
	segments, err := f.font.LoadGlyph(&f.buffer, index, f.em(), nil)
	if err != nil {
		return outline{}, false
	}
	var p pen
	for _, s := range segments {
		var points [3]vg.Point
		for i, a := range s.Args {
			points[i] = vg.Point{X: vg.Length(a.X), Y: vg.Length(-a.Y)}
		}
		p.add(int(s.Op), points)
	}
	return p.finish(float64(advance), float64(f.em())), true
}

func (f *lazyFace) kern(left, right rune) float64 {
	k, err := f.font.Kern(&f.buffer, f.index(left), f.index(right), f.em(), stdfont.HintingNone)
	if err != nil {
		return 0
	}
	return float64(k) / float64(f.em())
}

// wholeFace is parsed in full, which takes tens of milliseconds and megabytes.
// It serves the fonts that lazyFace cannot, such as WenQuanYi and variable Noto.
type wholeFace struct{ font *textfont.Face }

func (f wholeFace) outline(r rune) (outline, bool) {
	index, _ := f.font.NominalGlyph(r)
	data, ok := f.font.GlyphDataOutline(index)
	if index == 0 || !ok {
		return outline{}, false
	}
	var p pen
	for _, s := range data.Segments {
		var points [3]vg.Point
		for i, a := range s.Args {
			points[i] = vg.Point{X: vg.Length(a.X), Y: vg.Length(a.Y)}
		}
		p.add(int(s.Op), points)
	}
	advance := f.font.HorizontalAdvance(index)
	if advance == 0 {
		// go-text looks for a varied advance in glyf, which a CFF2 font lacks. Without HVAR its advances do not vary.
		advance = textfont.NewFace(f.font.Font).HorizontalAdvance(index)
	}
	o := p.finish(float64(advance), float64(f.font.Upem()))
	return o, o.shows(r)
}

func (wholeFace) kern(_, _ rune) float64 { return 0 }

// pen collects segments, whose operations both libraries number alike.
type pen struct{ path vg.Path }

func (p *pen) add(op int, points [3]vg.Point) {
	switch opentype.SegmentOp(op) {
	case opentype.SegmentOpMoveTo:
		p.close()
		p.path.Move(points[0])
	case opentype.SegmentOpLineTo:
		p.path.Line(points[0])
	case opentype.SegmentOpQuadTo:
		p.path.QuadTo(points[0], points[1])
	case opentype.SegmentOpCubeTo:
		p.path.CubeTo(points[0], points[1], points[2])
	}
}

func (p *pen) close() {
	if len(p.path) > 0 {
		p.path.Close()
	}
}

func (p *pen) finish(advance, unitsPerEm float64) outline {
	p.close()
	return outline{p.path, advance}.moved(1/unitsPerEm, 1/unitsPerEm, 0, 0)
}
