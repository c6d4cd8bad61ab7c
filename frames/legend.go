package frames

import (
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/plane"
)

// Legend is where the legend goes.
type Legend int

// The places of a legend. Top and bottom are outside the axes, the corners inside.
const (
	LegendAuto Legend = iota // on top, or none in the classic theme
	LegendNone
	LegendTop
	LegendBottom
	LegendTopLeft
	LegendTopRight
	LegendBottomLeft
	LegendBottomRight
)

// ParseLegend reads a place's name, such as "none" or "topleft".
func ParseLegend(name string) (Legend, error) {
	return named[Legend]("legend", name, "auto", "none", "top", "bottom", "topleft", "topright", "bottomleft", "bottomright")
}

// entry is a line of a legend.
type entry struct {
	label  string
	width  vg.Length
	swatch func(c vg.Canvas, center vg.Point)
	from   int  // the first frame that shows it
	needed bool // the picture cannot be read without it, even in the classic theme
}

func symbolEntry(label string, s symbol) entry { return entry{label: label, width: 16, swatch: s.draw} }

// remark is text alone.
func remark(text string) entry {
	return entry{label: text, width: -swatchGap, swatch: func(vg.Canvas, vg.Point) {}}
}

func lineEntry(label string, p pen) entry {
	return entry{label: label, width: 22, swatch: func(c vg.Canvas, at vg.Point) {
		p.stroke(c, []vg.Point{{X: at.X - 11, Y: at.Y}, {X: at.X + 11, Y: at.Y}})
	}}
}

func areaEntry(label string, width vg.Length, cover func(c vg.Canvas, r vg.Rectangle)) entry {
	return entry{label: label, width: width, swatch: func(c vg.Canvas, at vg.Point) {
		half := vg.Point{X: width / 2, Y: 8}
		cover(c, vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)})
	}}
}

// merged appends the entries that are not there yet.
func merged(entries []entry, more ...entry) []entry {
	for _, e := range more {
		if !slices.ContainsFunc(entries, func(old entry) bool { return old.label == e.label && old.width == e.width }) {
			entries = append(entries, e)
		}
	}
	return entries
}

// key is a legend that has been laid out, from its top left corner.
type key struct {
	items []keyItem
	size  vg.Point
}

type keyItem struct {
	entry
	style text.Style
	at    vg.Point
}

const swatchGap = 6

// flow sets entries in rows, or in one column, in the largest text that fits the room.
func (l *look) flow(entries []entry, size vg.Length, room vg.Point, column bool) key {
	for {
		var k key
		var x vg.Length
		for _, e := range entries {
			style := fitted(l.text(size, 1), e.label, room.X-e.width-swatchGap)
			style.YAlign = draw.YCenter
			width, height := e.width+swatchGap+style.Width(e.label), max(size*1.45, 19, style.Height(e.label))
			if x == 0 || column || x+width > room.X {
				x, k.size.Y = 0, k.size.Y+height
			}
			k.items = append(k.items, keyItem{e, style, vg.Point{X: x, Y: height/2 - k.size.Y}})
			k.size.X = max(k.size.X, x+width)
			x += width + size*1.1
		}
		if k.size.Y <= room.Y || size <= 10 {
			return k
		}
		size--
	}
}

func (k key) layers(corner vg.Point) []layer {
	var layers []layer
	for _, item := range k.items {
		at := corner.Add(item.at)
		show := func(c vg.Canvas) {
			item.swatch(c, at.Add(vg.Point{X: item.width / 2}))
			write(c, item.style, at.Add(vg.Point{X: item.width + swatchGap}), item.label)
		}
		if item.from == 0 {
			layers = append(layers, layer{fixed: show})
			continue
		}
		layers = append(layers, layer{moving: func(c vg.Canvas, f *frame) {
			if f.index >= item.from {
				show(c)
			}
		}})
	}
	return layers
}

// cornerLegend lays a boxed legend out in a corner of the axes.
func (l *look) cornerLegend(entries []entry, place Legend, v *viewport) (vg.Rectangle, []layer) {
	const padding = 7
	k := l.flow(entries, l.small, inset(v.Rectangle, cornerMargin+padding).Size(), true)
	r := v.corner(place, k.size.Add(vg.Point{X: 2 * padding, Y: padding}))
	paper, border := l.ground(l.Paper, 1), l.pen(faintInk, 1)
	if l.classic {
		border = l.pen(1, 1)
	}
	card := layer{fixed: func(c vg.Canvas) {
		fill(c, paper, plane.Rectangle(r))
		border.frame(c, inset(r, 0.5))
	}}
	return r, append([]layer{card}, k.layers(vg.Point{X: r.Min.X + padding, Y: r.Max.Y - padding/2})...)
}

// clearOf returns the panel with a y axis long enough for no row to be under a
// legend. It leaves limits that the user gave as they are.
func (p panel) clearOf(legend vg.Rectangle, onTop bool, v *viewport) *panel {
	if p.points == nil || p.y.exact {
		return &p
	}
	legend = inset(legend, -14)
	free := legend.Min.Y - v.Min.Y
	if !onTop {
		free = v.Max.Y - legend.Max.Y
	}
	stretch := 1.0
	for x, y := range p.points {
		if at := v.at(x, y); plane.Contains(legend, at) {
			reach := at.Y - v.Min.Y
			if !onTop {
				reach = v.Max.Y - at.Y
			}
			stretch = max(stretch, float64(reach/max(free, v.Size().Y/3)))
		}
	}
	if r := p.y.drawable(); onTop {
		p.y.Range = Range{r.Min, r.Max + (stretch-1)*r.span()}
	} else {
		p.y.Range = Range{r.Min - (stretch-1)*r.span(), r.Max}
	}
	return &p
}
