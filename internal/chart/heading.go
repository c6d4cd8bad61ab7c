package chart

import (
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Text is text that may differ from frame to frame.
type Text func(m Moment) string

// Heading is the line over a page or a panel.
type Heading struct {
	Name   string // bold, on the left
	Status Text   // on the right, or under the name where the line is too short
	Title  Text   // the user's own, in place of both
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

// moving fits text into the top of r and returns its layer and height.
func (s *arranger) moving(w Text, style text.Style, r vg.Rectangle) (Layer, vg.Length) {
	widest, lines := s.extent(w, style)
	style = Fitted(style, widest, r.Size().X)
	style.YAlign = draw.YTop
	at := vg.Point{X: r.Min.X - vg.Length(style.XAlign)*r.Size().X, Y: r.Max.Y}
	height := style.Height(strings.Repeat("x\n", lines))
	return Layer{Moving: func(c vg.Canvas, d *Drawing) { Write(c, style, at, w(d.Moment)) }}, height
}

// head lays a heading out at the top of r and returns its height.
func (s *arranger) head(h Heading, size vg.Length, r vg.Rectangle) ([]Layer, vg.Length) {
	if h.Title == nil && h.Name == "" && h.Status == nil {
		return nil, 0
	}
	bold, width := s.Bold(size), r.Size().X
	if h.Title == nil && s.CenteredHeadings {
		h.Title = func(m Moment) string {
			if h.Status == nil {
				return h.Name
			}
			return strings.TrimPrefix(h.Name+": "+h.Status(m), ": ")
		}
	} else if h.Title == nil && h.Name == "" {
		h.Title = h.Status
	}
	if title := h.Title; title != nil {
		if s.CenteredHeadings {
			bold.XAlign = draw.XCenter
		}
		if widest, lines := s.extent(title, bold); lines == 1 && bold.Width(widest) > 1.25*width {
			title = func(m Moment) string { return halved(h.Title(m)) }
		}
		l, height := s.moving(title, bold, r)
		return []Layer{l}, height
	}
	bold.YAlign = draw.YTop
	bold = Fitted(bold, h.Name, width)
	corner, height := vg.Point{X: r.Min.X, Y: r.Max.Y}, bold.Height(h.Name)
	layers := []Layer{{Fixed: func(c vg.Canvas) { Write(c, bold, corner, h.Name) }}}
	if h.Status == nil {
		return layers, height
	}
	plain := s.Text(size-2, 1)
	widest, _ := s.extent(h.Status, plain)
	left := width - bold.Width(h.Name) - size
	if plain.Width(widest) > 1.15*left || s.stacked {
		r.Max.Y -= height + 2
		l, more := s.moving(h.Status, plain, r)
		return append(layers, l), height + 2 + more
	}
	// Its left end stands still, and its baseline is the name's.
	plain = Fitted(plain, widest, left)
	r.Min.X = r.Max.X - plain.Width(widest) - 0.01
	r.Max.Y -= bold.FontExtents().Ascent - plain.FontExtents().Ascent
	l, _ := s.moving(h.Status, plain, r)
	return append(layers, l), height
}

// halved breaks a line at the space nearest its middle or, failing one, there.
func halved(s string) string {
	middle := len(s) / 2
	for d := range len(s) / 4 {
		for _, i := range [...]int{middle + d, middle - d} {
			if s[i] == ' ' {
				return s[:i] + "\n" + s[i+1:]
			}
		}
	}
	for middle > 0 && !utf8.RuneStart(s[middle]) {
		middle--
	}
	return s[:middle] + "\n" + s[middle:]
}
