package frames

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/typeset"
)

// Theme is a look. Start from one of [Light], [Dark], [Print] and [Classic] to make your own.
type Theme struct {
	// Paper is the background, and Ink the colour of text and of the boundary.
	Paper, Ink color.NRGBA
	// Accent is the colour of the weights' arrows.
	Accent color.NRGBA
	// Colors and Markers go to the classes in order, and Colors to curves too.
	Colors  []color.NRGBA
	Markers []Marker
	// Tint is how much of a class's colour its region has, from 0 to 1.
	Tint float64

	metrics chart.Metrics
	habits  habits
}

// habits are what a theme draws of a model, and how heavily.
type habits struct {
	// The widths of the line between two classes, of those between more, of a pocket's and of a fit.
	boundaryWidth, borderWidth, pocketWidth, fitWidth vg.Length

	tintTwoClasses bool // more are always tinted
	borders        bool // lines run between the tints of more than two classes
	ring           bool // the row of each update is pointed out
	mistakes       bool // the rows that are wrong are marked
	events         bool // time follows what happens, with in-betweens, and a line says what that is
	hints          bool // an empty panel says why
	framed         bool // axes take in the boundaries, and keep angles true
	shadeContours  bool
	greys          bool // regions are told apart by depth and texture, as the classes' colours are too alike
}

// Light is the default theme. Its first six colours are Okabe and Ito's, and
// five of the others Paul Tol's, chosen for readers who are colour-blind.
func Light() Theme {
	return Theme{
		Paper: rgb(0xffffff), Ink: rgb(0x1c2230), Accent: rgb(0x7b2fbe), Tint: 0.18,
		Markers: []Marker{Circle, Triangle, Square, Diamond, Down, Plus, Cross, Star, Pentagon, Left, Right, Hexagon},
		Colors:  rgbs(0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x332288, 0x999933, 0x882255, 0x117733, 0xaa4499, 0x666666),
		metrics: chart.Modern(),
		habits: habits{
			boundaryWidth: 2.5, borderWidth: 1.6, pocketWidth: 3.5, fitWidth: 3,
			tintTwoClasses: true, borders: true, ring: true, mistakes: true, events: true, hints: true, framed: true, shadeContours: true,
		},
	}
}

// Dark is for slides with a dark background.
func Dark() Theme {
	t := Light()
	t.Paper, t.Ink, t.Accent, t.Tint = rgb(0x15181e), rgb(0xf2f4f8), rgb(0xcf9bff), 0.19
	t.Colors = rgbs(0x56b4e9, 0xff9147, 0x2fd0a0, 0xe992c4, 0xf0e442, 0x9d92ff, 0xb5ecf5, 0xbbcc33, 0xff7b85, 0x7fbf7b, 0xeedd99, 0xaaaaaa)
	return t
}

// Print uses greys alone.
func Print() Theme {
	t := Light()
	t.Ink, t.Accent, t.Tint, t.habits.greys = rgb(0), rgb(0), 0.16, true
	t.Colors = rgbs(0x858585, 0x000000, 0x4a4a4a, 0x9a9a9a, 0x202020, 0x6a6a6a, 0x101010, 0x909090, 0x383838, 0x787878, 0x2c2c2c, 0x5a5a5a)
	// Plain long dashes are kept for bounds and goals.
	t.metrics.CurveDashes = [][]vg.Length{{3, 3}, {12, 3, 3, 3}, nil, nil, {2, 4}, {12, 3, 3, 3}}
	return t
}

// Classic is the look of R's base graphics.
func Classic() Theme {
	return Theme{
		Paper: rgb(0xffffff), Ink: rgb(0), Accent: rgb(0xa020f0), Tint: 0.2,
		metrics: chart.BaseR(), habits: habits{boundaryWidth: 1.5, borderWidth: 1.5, pocketWidth: 3, fitWidth: 2},
		Colors:  rgbs(0x0000ff, 0xff0000, 0x006400, 0xffa500, 0xa020f0, 0x008b8b, 0x8b4513, 0xff1493, 0x666666, 0x8b8b00, 0x00bfff, 0x000000),
		Markers: []Marker{Triangle, Square, Circle, Diamond, Down, Plus, Cross, Star, Pentagon, Left, Right, Hexagon},
	}
}

// complete takes from [Light] what a theme lacks.
func (t Theme) complete() Theme {
	light := Light()
	if t.Paper == t.Ink { // neither is set
		t.Paper, t.Ink, t.Accent, t.Tint = light.Paper, light.Ink, cmp.Or(t.Accent, light.Accent), cmp.Or(t.Tint, light.Tint)
	}
	if len(t.Colors) == 0 {
		t.Colors = light.Colors
	}
	if len(t.Markers) == 0 {
		t.Markers = light.Markers
	}
	if t.metrics.TickSpacing == nil {
		t.metrics, t.habits = light.metrics, light.habits
	}
	t.Paper.A = 255
	return t
}

// style returns the theme with the options' colours, markers and fonts before its own.
func (t Theme) style(o *Options) (*chart.Style, error) {
	fonts, err := typeset.Open(o.Fonts...)
	return &chart.Style{
		Metrics: t.metrics, Paper: t.Paper, Ink: t.Ink, Accent: t.Accent, Tint: t.Tint, Fonts: fonts,
		Colors:  slices.Concat(o.Colors, t.Colors[min(len(o.Colors), len(t.Colors)):]),
		Markers: slices.Concat(o.Markers, t.Markers[min(len(o.Markers), len(t.Markers)):]),
	}, err
}

// ThemeNamed returns the theme light, dark, print or classic.
func ThemeNamed(name string) (Theme, error) {
	i, err := named[int]("theme", name, "light", "dark", "print", "classic")
	return [...]func() Theme{Light, Dark, Print, Classic}[i](), err
}

// ParseColor reads a CSS colour name, #rgb or #rrggbb. The # may be left out.
func ParseColor(s string) (color.NRGBA, error) {
	if c, ok := paint.ParseColor(s); ok {
		return c, nil
	}
	return color.NRGBA{}, optionError("colors", fmt.Sprintf("cannot be %q: use a name such as steelblue, or #rrggbb", s))
}

func rgb(v uint32) color.NRGBA { return color.NRGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 255} }

func rgbs(values ...uint32) []color.NRGBA {
	colors := make([]color.NRGBA, len(values))
	for i, v := range values {
		colors[i] = rgb(v)
	}
	return colors
}
