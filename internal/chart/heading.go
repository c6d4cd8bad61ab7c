package chart

import (
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Text is text that may differ from frame to frame.
type Text func(m Moment) string

// Heading is the line over a page or a panel.
type Heading struct {
	Name   string // bold, on the left
	Detail string // smaller, after the name
	Status Text   // on the right, or under the name where the line is too short
	Title  Text   // the user's own, in place of those
	// Formula stands under the rest. A line that is too long breaks between its formulas.
	Formula Text
	// Color, if set, is the name's.
	Color color.Color
}

// extent returns the widest text of any frame, and the most lines that one has.
func (s *arranger) extent(w Text, style text.Style) (widest string, lines int) {
	var width vg.Length
	for _, m := range s.moments {
		t := w(m)
		lines = max(lines, strings.Count(t, "\n")+1)
		// Digits are all as wide, so a much shorter text cannot be the widest.
		if 3*len(t) >= 2*len(widest) && !sameShape(t, widest) {
			if own := style.Width(t); own > width {
				widest, width = t, own
			}
		}
	}
	return widest, lines
}

func sameShape(a, b string) bool {
	digit := func(c byte) bool { return c >= '0' && c <= '9' }
	for i := 0; len(a) == len(b); i++ {
		if i == len(a) {
			return true
		}
		if a[i] != b[i] && (!digit(a[i]) || !digit(b[i])) {
			break
		}
	}
	return false
}

// textWidth returns the width of the widest text of any frame, or 0 for no text.
func (s *arranger) textWidth(w Text, style text.Style) vg.Length {
	if w == nil {
		return 0
	}
	widest, _ := s.extent(w, style)
	return style.Width(widest)
}

// headWidth returns about the width in which a heading neither shrinks nor breaks.
func (s *arranger) headWidth(h Heading, size vg.Length) vg.Length {
	line := h.Title
	if line == nil {
		line = h.oneLine
	}
	return max(s.textWidth(line, s.Bold(size)), s.textWidth(h.Formula, s.Text(size, 1)))
}

// moving fits text into the top of r and returns its layer and height.
func (s *arranger) moving(w Text, style text.Style, r vg.Rectangle) (Layer, vg.Length) {
	widest, lines := s.extent(w, style)
	style = Fitted(style, widest, r.Size().X)
	style.YAlign = draw.YTop
	at := vg.Point{X: r.Min.X - vg.Length(style.XAlign)*r.Size().X, Y: r.Max.Y}
	height := max(style.Height(strings.Repeat("x\n", lines)), style.Height(widest))
	return Layer{Moving: func(c vg.Canvas, d *Drawing) { Write(c, style, at, w(d.Moment)) }}, height
}

// head lays a heading out at the top of r and returns its height.
func (s *arranger) head(h Heading, size vg.Length, r vg.Rectangle) (layers []Layer, height vg.Length) {
	bold, width := s.Bold(size), r.Size().X
	stacked := s.stacked && size < s.TitleSize  // the page's heading has none to line up with
	if h.Color != nil && s.CurveDashes == nil { // where dashes tell curves apart, their colours are pale greys
		bold.Color = h.Color
	}
	// add puts text under what is there. It may take two lines, unless panels have to line up.
	add := func(t Text, style text.Style, mayBreak bool) {
		if s.CenteredHeadings {
			style.XAlign = draw.XCenter
		}
		steady := newSteadyText(t, s.moments, style, width)
		if mayBreak && len(steady.lines) == 1 && style.Font.Size > 1.2*steady.style.Font.Size {
			steady = newSteadyText(steady.halved(), s.moments, style, width)
		}
		if height > 0 {
			height += 2
		}
		layers = append(layers, steady.layer(vg.Point{X: r.Min.X - vg.Length(style.XAlign)*width, Y: r.Max.Y - height}))
		if height += steady.size.Y; !mayBreak {
			height += steady.size.Y * (style.Font.Size/steady.style.Font.Size - 1)
		}
	}
	switch {
	case h.Title != nil:
		add(h.Title, bold, true)
	case h.Name == "" && h.Status == nil:
	case h.Name == "":
		add(h.Status, bold, true)
	case s.CenteredHeadings:
		add(h.oneLine, bold, true)
	default:
		var free vg.Length
		layers, height, free = s.name(h, bold, r)
		if h.Status == nil {
			break
		}
		plain := s.Text(size-2, 1)
		beside := newSteadyText(h.Status, s.moments, plain, vg.Length(math.Inf(1)))
		if beside.size.X > min(1.15, plain.Font.Size/s.Least)*free || len(beside.lines) > 1 || stacked {
			add(h.Status, plain, !stacked)
			break
		}
		if beside.size.X > free {
			beside = newSteadyText(h.Status, s.moments, plain, free)
		}
		// Its baseline is the name's.
		beside.style.XAlign = draw.XRight
		layers = append(layers, beside.layer(vg.Point{X: r.Max.X, Y: r.Max.Y - bold.FontExtents().Ascent + beside.lines[0].height}))
	}
	if h.Formula != nil {
		plain := s.Text(size, 1)
		add(wrapped(h.Formula, s.moments, plain, 1.15*width), plain, false) // it may shrink a little instead
		height += size / 8
	}
	return layers, height
}

// name lays out a heading's name and detail, and returns their height and the width that they leave free.
func (s *arranger) name(h Heading, bold text.Style, r vg.Rectangle) (layers []Layer, height, free vg.Length) {
	size, detail := bold.Font.Size, s.Text(bold.Font.Size-4, MutedInk)
	// Its height and baseline stay if it shrinks, so that panels line up.
	_, ascent, _ := s.Fonts.Box(strings.SplitN(h.Name, "\n", 2)[0], bold.Font)
	height = bold.Height(h.Name)
	needed := bold.Width(h.Name)
	if h.Detail != "" {
		needed += 0.6*size + detail.Width(h.Detail)
	}
	shrink, x := min(r.Size().X/needed, 1), r.Min.X
	if shrink*size < s.Least || h.Detail != "" && shrink*detail.Font.Size < s.Least {
		layers, height = stackedName(h, bold, detail, r)
		return layers, height, 0
	}
	for _, part := range [...]struct {
		text  string
		style text.Style
	}{{h.Name, bold}, {h.Detail, detail}} {
		part.style.Font.Size, part.style.YAlign = part.style.Font.Size*shrink, draw.YTop
		_, own, _ := s.Fonts.Box(strings.SplitN(part.text, "\n", 2)[0], part.style.Font)
		corner := vg.Point{X: x, Y: r.Max.Y - ascent + own}
		layers = append(layers, Layer{Fixed: func(c vg.Canvas) { Write(c, part.style, corner, part.text) }})
		x += part.style.Width(part.text) + 0.6*size*shrink
	}
	return layers, height, r.Size().X - needed - size
}

// stackedName puts the detail under the name, where the two are too long for one line.
func stackedName(h Heading, bold, detail text.Style, r vg.Rectangle) (layers []Layer, height vg.Length) {
	add := func(line string, style text.Style) {
		style, corner := Fitted(style, line, r.Size().X), vg.Point{X: r.Min.X, Y: r.Max.Y - height}
		style.YAlign = draw.YTop
		layers, height = append(layers, Layer{Fixed: func(c vg.Canvas) { Write(c, style, corner, line) }}), height+style.Height(line)
	}
	if add(h.Name, bold); h.Detail != "" {
		add(h.Detail, detail)
	}
	return layers, height
}

// oneLine is the name and the status, as R's titles are.
func (h Heading) oneLine(m Moment) string {
	line := h.Name
	if h.Detail != "" {
		line += " (" + h.Detail + ")"
	}
	if h.Status != nil {
		line += ": " + h.Status(m)
	}
	return line
}
