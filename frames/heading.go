package frames

import (
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// words is text that may differ from frame to frame.
type words func(m moment) string

// heading is the line over a page or a panel.
type heading struct {
	name   string // bold, on the left
	status words  // on the right, or under the name where the line is too short
	title  words  // the user's own, in place of both
}

// extent returns the widest text of any frame, and the most lines that one has.
func (s *stage) extent(w words, style text.Style) (widest string, lines int) {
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
func (s *stage) moving(w words, style text.Style, r vg.Rectangle) (layer, vg.Length) {
	widest, lines := s.extent(w, style)
	style = fitted(style, widest, r.Size().X)
	style.YAlign = draw.YTop
	at := vg.Point{X: r.Min.X - vg.Length(style.XAlign)*r.Size().X, Y: r.Max.Y}
	height := style.Height(strings.Repeat("x\n", lines))
	return layer{moving: func(c vg.Canvas, f *frame) { write(c, style, at, w(f.moment)) }}, height
}

// head lays a heading out at the top of r and returns its height.
func (s *stage) head(h heading, size vg.Length, r vg.Rectangle) ([]layer, vg.Length) {
	if h.title == nil && h.name == "" && h.status == nil {
		return nil, 0
	}
	bold, width := s.bold(size), r.Size().X
	if h.title == nil && s.classic {
		h.title = func(m moment) string {
			if h.status == nil {
				return h.name
			}
			return strings.TrimPrefix(h.name+": "+h.status(m), ": ")
		}
	} else if h.title == nil && h.name == "" {
		h.title = h.status
	}
	if title := h.title; title != nil {
		if s.classic {
			bold.XAlign = draw.XCenter
		}
		if widest, lines := s.extent(title, bold); lines == 1 && bold.Width(widest) > 1.25*width {
			title = func(m moment) string { return halved(h.title(m)) }
		}
		l, height := s.moving(title, bold, r)
		return []layer{l}, height
	}
	bold.YAlign = draw.YTop
	bold = fitted(bold, h.name, width)
	corner, height := vg.Point{X: r.Min.X, Y: r.Max.Y}, bold.Height(h.name)
	layers := []layer{{fixed: func(c vg.Canvas) { write(c, bold, corner, h.name) }}}
	if h.status == nil {
		return layers, height
	}
	plain := s.text(size-2, 1)
	widest, _ := s.extent(h.status, plain)
	left := width - bold.Width(h.name) - size
	if plain.Width(widest) > 1.15*left || s.stacked {
		r.Max.Y -= height + 2
		l, more := s.moving(h.status, plain, r)
		return append(layers, l), height + 2 + more
	}
	// Its left end stands still, and its baseline is the name's.
	plain = fitted(plain, widest, left)
	r.Min.X = r.Max.X - plain.Width(widest) - 0.01
	r.Max.Y -= bold.FontExtents().Ascent - plain.FontExtents().Ascent
	l, _ := s.moving(h.status, plain, r)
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
