package readback

import (
	"math"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/typeset"
)

// Text is letters of the built-in sans-serif font, in one size and colour on one baseline.
type Text struct {
	Text                  string
	Left, Right, Baseline float64
	Size                  float64
	Color                 string
}

// Middle is the centre of a text of digits.
func (t Text) Middle() Point { return Point{(t.Left + t.Right) / 2, t.Baseline - 0.35*t.Size} }

type letter struct {
	char          rune
	size, advance float64
}

// specimen is a letter's outline at size 1.
type specimen struct {
	char    rune
	advance float64
	points  []Point
}

var specimens = sync.OnceValue(func() (all []specimen) {
	const alphabet = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.,:;%()[]/+-−=·×$_{}"
	for _, face := range liberation.Collection() {
		if face.Font.Variant != "Sans" || face.Font.Style != (font.Font{}).Style {
			continue
		}
		face.Font.Size = 1
		for _, r := range alphabet {
			s := specimen{char: r, advance: float64(face.Width(string(r)))}
			for _, part := range typeset.Outline(face, string(r)) {
				if part.Type != vg.CloseComp {
					s.points = append(s.points, Point{float64(part.Pos.X), -float64(part.Pos.Y)})
				}
			}
			all = append(all, s)
		}
	}
	return all
})

// recognize returns the letter that has this outline at some size, or the zero letter.
func recognize(outline [][]Point) letter {
	points := slices.Concat(outline...)
	for _, s := range specimens() {
		size := reach(points) / reach(s.points)
		within := func(these, those []Point, a, b float64) bool {
			return !slices.ContainsFunc(these, func(p Point) bool {
				return !slices.ContainsFunc(those, func(q Point) bool { return math.Abs(a*p.X-b*q.X)+math.Abs(a*p.Y-b*q.Y) < 0.05 })
			})
		}
		if size > 3 && within(points, s.points, 1, size) && within(s.points, points, size, 1) {
			return letter{s.char, size, s.advance * size}
		}
	}
	return letter{}
}

func reach(points []Point) (farthest float64) {
	for _, p := range points {
		farthest = max(farthest, p.X*p.X+p.Y*p.Y)
	}
	return math.Sqrt(farthest)
}

// write adds a letter to the text that it continues, or starts one.
func (p *Picture) write(l letter, at Point, color string) {
	if len(p.Texts) > 0 {
		t := &p.Texts[len(p.Texts)-1]
		gap := (at.X - t.Right) / l.size
		if t.Baseline == at.Y && t.Color == color && math.Abs(t.Size-l.size) < 0.2 && -0.2 < gap && gap < 0.6 {
			if gap > 0.15 {
				t.Text += " "
			}
			t.Text, t.Right = t.Text+string(l.char), at.X+l.advance
			return
		}
	}
	p.Texts = append(p.Texts, Text{string(l.char), at.X, at.X + l.advance, at.Y, l.size, color})
}

// Words returns all the texts, a line each.
func (p *Picture) Words() string {
	var all strings.Builder
	for _, t := range p.Texts {
		all.WriteString(t.Text + "\n")
	}
	return all.String()
}

// ColorOf returns the colour that a label stands for: that of the line just
// before it in a legend or, for a label on a curve, its own. It is empty if
// the picture lacks the label.
func (p *Picture) ColorOf(label string) string {
	i := slices.IndexFunc(p.Texts, func(t Text) bool { return t.Text == label })
	if i < 0 {
		return ""
	}
	t := p.Texts[i]
	for _, l := range p.Lines {
		low, high := Bounds(l.Points)
		if gap := t.Left - high.X; 0 < gap && gap < t.Size && high.X-low.X < 4*t.Size && low.Y == high.Y && math.Abs(low.Y-t.Middle().Y) < t.Size/2 {
			return l.Color
		}
	}
	return t.Color
}
