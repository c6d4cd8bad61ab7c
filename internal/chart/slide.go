package chart

import (
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// leastPixels is the size of the smallest text on a slide that is 1080 pixels high.
const leastPixels = 24

// IsSlide reports whether a page of that many pixels is one to project: wider than high, and no thumbnail.
func IsSlide(width, height int) bool { return height >= 540 && 4*width >= 5*height }

// legibleZoom returns the pixels to a point at which the style's least text can be read from the back of a room.
func (p Page) legibleZoom() float64 {
	if p.Style.Least == 0 || !IsSlide(p.Width, p.Height) {
		return 0
	}
	return leastPixels * min(float64(p.Height)/1080, float64(p.Width)/1440) / float64(p.Style.Least)
}

// legible returns a blank page at the legible zoom or, where that would leave some
// axes too little room, as near to it as does not. Trial lays out a page of a size.
func (p Page) legible(natural vg.Point, trial func(s *arranger, size vg.Point)) (*Layout, error) {
	sheet, err := p.blank(natural)
	if err != nil {
		return nil, err
	}
	pixels := sheet.Size.Scale(vg.Length(sheet.Density))
	for density := p.legibleZoom() * p.scale(); density > sheet.Density; density *= 0.93 {
		size := pixels.Scale(vg.Length(1 / density))
		s := p.arranger(size, density)
		s.trying = true
		if trial(s, size); !s.cramped {
			sheet.Size, sheet.Density = size, density
		}
	}
	return sheet, nil
}

// floored sets text that does not shrink under a size. Lines wider than a width, if that is set, break instead.
type floored struct {
	text.Handler
	least, width vg.Length
	// measure is the style in which lines are measured.
	measure *text.Style
}

func (f floored) Lines(s string) []string { return f.Handler.Lines(f.broken(s)) }

func (f floored) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	style.Handler = f.Handler
	f.Handler.Draw(c, f.broken(s), style, at)
}

func (f floored) broken(s string) string {
	if f.measure == nil {
		return s
	}
	return broken(s, *f.measure, f.width)
}

// leastSize returns the size that text in a style should not shrink under.
func leastSize(style text.Style) vg.Length {
	f, _ := style.Handler.(floored)
	return f.least
}

// Fitted shrinks a style until s is no wider than width. At the least size its lines
// break instead, so measure its height afterwards. Only a word that is too long shrinks further.
func Fitted(style text.Style, s string, width vg.Length) text.Style {
	needed := style.Width(s)
	if needed <= width {
		return style
	}
	style.Font.Size *= max(width, 1) / needed
	f, ok := style.Handler.(floored)
	if !ok || style.Font.Size >= f.least {
		return style
	}
	style.Font.Size = f.least
	measure := style
	measure.Handler = f.Handler
	f.width, f.measure = width, &measure
	style.Handler = f
	style.Font.Size *= min(max(width, 1)/style.Width(s), 1)
	return style
}

// broken breaks the lines of s that are wider than width: between facts or clauses where that will do, and else between words.
func broken(s string, style text.Style, width vg.Length) string {
	const dot = "  ·  "
	var lines []string
	fill := func(parts []string, between string, more func(piece string)) {
		for i, piece := range parts {
			if last := len(lines) - 1; i > 0 && style.Width(lines[last]+between+piece) <= width {
				lines[last] += between + piece
			} else {
				more(piece)
			}
		}
	}
	for line := range strings.SplitSeq(s, "\n") {
		fill(strings.Split(line, dot), dot, func(fact string) {
			fill(pieces(fact, endsClause), "", func(clause string) {
				fill(pieces(clause, endsWord), "", func(word string) { lines = append(lines, strings.TrimLeft(word, " ")) })
			})
		})
	}
	return strings.Join(lines, "\n")
}

// pieces cuts text between those of its tokens where a piece ends.
func pieces(s string, ends func(piece, next string) bool) []string {
	all := []string{""}
	for _, token := range tokens(s) {
		if last := len(all) - 1; all[last] != "" && ends(all[last], token) {
			all = append(all, token)
		} else {
			all[last] += token
		}
	}
	return all
}

func endsClause(piece, _ string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(piece, " "))
	return strings.ContainsRune(",:;，：；", last)
}

func endsWord(piece, next string) bool { return startsLine(next) || strings.HasSuffix(piece, " ") }
