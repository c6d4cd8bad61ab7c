package chart

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/tex"
)

// tokens splits a line into numbers, formulas, Chinese characters, and words with the spaces before them.
func tokens(line string) (all []string) {
	for span, isFormula := range tex.Spans(line) {
		if isFormula {
			all = append(all, tex.Math(span))
			continue
		}
		for span != "" {
			end := numberLength(span)
			if end == 0 {
				end = wordLength(span)
			}
			all, span = append(all, span[:end]), span[end:]
		}
	}
	return all
}

// numberLength returns the length of the number that s starts with, such as −1.5×10⁻⁷ or 12%.
func numberLength(s string) int {
	const digits = "0123456789"
	rest := strings.TrimPrefix(s, "−")
	if rest == "" || rest[0] < '0' || rest[0] > '9' {
		return 0
	}
	rest = strings.TrimLeft(rest, digits)
	if len(rest) > 1 && rest[0] == '.' && '0' <= rest[1] && rest[1] <= '9' {
		rest = strings.TrimLeft(rest[1:], digits)
	}
	if power, ok := strings.CutPrefix(rest, "×10"); ok {
		rest = strings.TrimLeft(power, "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
	}
	return len(s) - len(strings.TrimPrefix(rest, "%"))
}

func wordLength(s string) int {
	for i, r := range s {
		if i > 0 && (s[i-1] != ' ' && mayBreakBefore(r) || numberLength(s[i:]) > 0) {
			return i
		}
	}
	return len(s)
}

func mayBreakBefore(r rune) bool {
	return r == ' ' || r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r)
}

// steadyText is text laid out so that it keeps still while its numbers change:
// each token has the room of the widest that any frame has in its place.
type steadyText struct {
	text  Text
	style text.Style
	lines []steadyLine
	size  vg.Point
}

type steadyLine struct {
	// columns go as far as all frames agree. The rest of a line runs free.
	columns              []column
	ended                bool
	width, height, depth vg.Length
}

type column struct {
	token string // the longest
	width vg.Length
}

// newSteadyText shrinks the style until the text is no wider than width. At its least size the lines break instead.
func newSteadyText(t Text, moments []Moment, style text.Style, width vg.Length) *steadyText {
	var distinct []string
	for _, m := range moments {
		// Digits are all as wide.
		if own := t(m); len(distinct) == 0 || !sameShape(own, distinct[len(distinct)-1]) {
			distinct = append(distinct, own)
		}
	}
	s := &steadyText{text: t, style: style}
	s.measure(distinct)
	if least := leastSize(style); s.size.X*least > width*style.Font.Size {
		s.style.Font.Size = least
		// Steady columns need more room than any one frame's line does.
		whole, measure := slices.Clone(distinct), s.style
		for room := width; s.size.X > width && room > width/2; room *= 0.94 {
			for i, own := range whole {
				distinct[i] = broken(own, measure, room)
			}
			fixed := room
			s.text = func(m Moment) string { return broken(t(m), measure, fixed) }
			s.measure(distinct)
		}
	}
	if s.size.X > width {
		s.style.Font.Size *= max(width, 1) / s.size.X
		s.measure(distinct)
	}
	return s
}

func (s *steadyText) measure(texts []string) {
	s.lines, s.size = nil, vg.Point{Y: -s.leading()}
	// A line's width needs its columns, so those are found first.
	for _, pass := range [...]func(*steadyLine, []string, text.Style){(*steadyLine).align, (*steadyLine).hold} {
		for _, t := range texts {
			for i, line := range strings.Split(t, "\n") {
				if i == len(s.lines) {
					e := s.style.FontExtents()
					s.lines = append(s.lines, steadyLine{height: e.Ascent, depth: e.Descent})
				}
				pass(&s.lines[i], tokens(line), s.style)
			}
		}
	}
	for _, l := range s.lines {
		s.size = vg.Point{X: max(s.size.X, l.width), Y: s.size.Y + l.height + l.depth + s.leading()}
	}
}

func (s *steadyText) leading() vg.Length {
	e := s.style.FontExtents()
	return e.Height - e.Ascent - e.Descent
}

// align widens the columns to hold a frame's tokens, and ends them where it says something else.
func (l *steadyLine) align(tokens []string, style text.Style) {
	for i, token := range tokens {
		if i == len(l.columns) {
			if l.ended {
				return
			}
			l.columns = append(l.columns, column{token: token})
		}
		c := &l.columns[i]
		bothNumbers := numberLength(token) > 0 && numberLength(c.token) > 0
		if !bothNumbers && !strings.HasPrefix(token, c.token) && !strings.HasPrefix(c.token, token) { // as "errors" has "error"
			l.columns, l.ended = l.columns[:i], true
			return
		}
		if width, _, _ := style.Handler.Box(token, style.Font); width > c.width {
			*c = column{token, width}
		}
	}
}

func (l *steadyLine) hold(tokens []string, style text.Style) {
	l.place(tokens, style, func(_ string, _, right, height, depth vg.Length) {
		l.width, l.height, l.depth = max(l.width, right), max(l.height, height), max(l.depth, depth)
	})
}

// place calls use with each token, its left end, the right end of its room, and its extent round the baseline.
func (l *steadyLine) place(tokens []string, style text.Style, use func(token string, left, right, height, depth vg.Length)) {
	var x vg.Length
	for i, token := range tokens {
		width, height, depth := style.Handler.Box(token, style.Font)
		left, room := x, width
		if i < len(l.columns) {
			room = max(l.columns[i].width, width) // an in-between's may be wider than any frame's
			// A number stands by what follows it, unless it is a measure that follows its name.
			measure := strings.Contains(l.columns[i].token, ".") && !strings.HasSuffix(token, "%") && (i+1 == len(tokens) || tokens[i+1][0] == ' ')
			if numberLength(token) > 0 && !measure {
				left += room - width
			}
		}
		x += room
		use(token, left, x, height, depth)
	}
}

// layer draws the text down from a point, which the style's XAlign puts at its left, middle or right.
func (s *steadyText) layer(at vg.Point) Layer {
	style := s.style
	style.XAlign, style.YAlign = draw.XLeft, draw.YTop
	return Layer{Moving: func(c vg.Canvas, d *Drawing) {
		top := at.Y
		for i, line := range strings.SplitN(s.text(d.Moment), "\n", len(s.lines)) {
			l, all := s.lines[i], tokens(line)
			if d.Alone || d.Tile {
				l.columns, l.width = nil, 0
				l.hold(all, style)
			}
			start := vg.Point{X: at.X + vg.Length(s.style.XAlign)*l.width, Y: top - l.height}
			l.place(all, style, func(token string, left, _, height, _ vg.Length) {
				Write(c, style, start.Add(vg.Point{X: left, Y: height}), token)
			})
			top -= l.height + l.depth + s.leading()
		}
	}}
}

// halved returns a line of text broken in two, at the same token in every frame:
// at the dot between two facts that is nearest its middle, or else at a comma or a space.
func (s *steadyText) halved() Text {
	const dot = "·"
	best, least, x := len(s.lines[0].columns), s.size.X, vg.Length(0)
	for i, c := range s.lines[0].columns {
		off := max(x-s.size.X/2, s.size.X/2-x)
		if strings.TrimSpace(c.token) == dot {
			off = off/8 - s.size.X/32 // it wins wherever it leaves a quarter to the shorter line
		} else if i > 0 && strings.ContainsAny(s.lines[0].columns[i-1].token, ",:;，：；") {
			off /= 3
		}
		if off < least && i > 0 && startsLine(c.token) {
			best, least = i, off
		}
		x += c.width
	}
	return func(m Moment) string {
		all := tokens(s.text(m))
		at := min(best, len(all))
		if m.Alone { // it may leave out the first fact
			m.Alone = false
			at = min(max(best+len(all)-len(tokens(s.text(m))), 0), len(all))
		}
		more := slices.IndexFunc(all[at:], startsLine)
		if more < 0 || at+more == 0 {
			return strings.Join(all, "")
		}
		return strings.Join(all[:at+more], "") + "\n" + strings.TrimLeft(strings.Join(all[at+more:], ""), " "+dot)
	}
}

// wrapped returns text whose lines break before formulas so as to fit a width.
// The first and the last frame decide where, for all.
func wrapped(t Text, moments []Moment, style text.Style, width vg.Length) Text {
	var widths [][]vg.Length // by line and token
	for _, m := range [...]Moment{moments[0], moments[len(moments)-1]} {
		for i, line := range strings.Split(t(m), "\n") {
			if i == len(widths) {
				widths = append(widths, nil)
			}
			for k, token := range tokens(line) {
				if k == len(widths[i]) {
					widths[i] = append(widths[i], 0)
				}
				widths[i][k] = max(widths[i][k], style.Width(token))
			}
		}
	}
	return func(m Moment) string {
		lines := strings.SplitN(t(m), "\n", len(widths))
		for i, line := range lines {
			all, x := tokens(line), vg.Length(0)
			for k, own := range widths[i][:min(len(all), len(widths[i]))] {
				if x += own; x > width && k > 0 && tex.Has(all[k]) {
					all[k], x = "\n"+all[k], own
				}
			}
			lines[i] = strings.Join(all, "")
		}
		return strings.Join(lines, "\n")
	}
}

func startsLine(token string) bool {
	r, _ := utf8.DecodeRuneInString(token)
	return mayBreakBefore(r)
}
