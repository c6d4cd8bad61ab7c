package chart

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
	LegendAuto Legend = iota // on top, and as sparse as the style says
	LegendNone
	LegendTop
	LegendBottom
	LegendTopLeft
	LegendTopRight
	LegendBottomLeft
	LegendBottomRight
)

// Entry is a line of a legend.
type Entry struct {
	Label  string
	Width  vg.Length
	Swatch func(c vg.Canvas, center vg.Point)
	// While, if set, says at which moments it is shown. The legend keeps its size.
	While  func(Moment) bool
	Needed bool // the picture cannot be read without it, so a sparse legend has it too
}

// SymbolEntry names a symbol.
func SymbolEntry(label string, s Symbol) Entry { return Entry{Label: label, Width: 16, Swatch: s.Draw} }

// Remark is text alone.
func Remark(text string) Entry {
	return Entry{Label: text, Width: -swatchGap, Swatch: func(vg.Canvas, vg.Point) {}}
}

// LineEntry names what a pen draws.
func LineEntry(label string, p Pen) Entry {
	return Entry{Label: label, Width: 22, Swatch: func(c vg.Canvas, at vg.Point) {
		p.Stroke(c, []vg.Point{{X: at.X - 11, Y: at.Y}, {X: at.X + 11, Y: at.Y}})
	}}
}

// AreaEntry names what cover fills a rectangle with.
func AreaEntry(label string, width vg.Length, cover func(c vg.Canvas, r vg.Rectangle)) Entry {
	return Entry{Label: label, Width: width, Swatch: func(c vg.Canvas, at vg.Point) {
		half := vg.Point{X: width / 2, Y: 8}
		cover(c, vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)})
	}}
}

// Essential returns the entry, marked as needed.
func (e Entry) Essential() Entry {
	e.Needed = true
	return e
}

// Merged appends the entries that are not there yet.
func Merged(entries []Entry, more ...Entry) []Entry {
	for _, e := range more {
		if !slices.ContainsFunc(entries, func(old Entry) bool { return old.Label == e.Label && old.Width == e.Width }) {
			entries = append(entries, e)
		}
	}
	return entries
}

// legendBox is a legend that has been laid out, from its top left corner.
type legendBox struct {
	items []legendItem
	size  vg.Point
}

type legendItem struct {
	Entry
	style text.Style
	at    vg.Point
}

const swatchGap = 6

// flow sets entries in rows, or in one column, in the largest text that fits the room.
func (s *Style) flow(entries []Entry, size vg.Length, room vg.Point, column bool) legendBox {
	// Entries that come and go stand last, where their room leaves no hole.
	lasting := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.While != nil })
	entries = append(lasting, slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.While == nil })...)
	for {
		var k legendBox
		var x vg.Length
		for _, e := range entries {
			style := Fitted(s.Text(size, 1), e.Label, room.X-e.Width-swatchGap)
			style.YAlign = draw.YCenter
			width, height := e.Width+swatchGap+style.Width(e.Label), max(size*1.45, 19, style.Height(e.Label))
			if x == 0 || column || x+width > room.X {
				x, k.size.Y = 0, k.size.Y+height
			}
			k.items = append(k.items, legendItem{e, style, vg.Point{X: x, Y: height/2 - k.size.Y}})
			k.size.X = max(k.size.X, x+width)
			x += width + size*1.1
		}
		if k.size.Y <= room.Y || size <= max(10, s.Least) {
			return k
		}
		size--
	}
}

func (k legendBox) layers(corner vg.Point) []Layer {
	var layers []Layer
	for i, item := range k.items {
		show := func(c vg.Canvas, closer vg.Length) {
			at := corner.Add(item.at).Sub(vg.Point{X: closer})
			item.Swatch(c, at.Add(vg.Point{X: item.Width / 2}))
			Write(c, item.style, at.Add(vg.Point{X: item.Width + swatchGap}), item.Label)
		}
		if item.While == nil {
			layers = append(layers, Layer{Fixed: func(c vg.Canvas) { show(c, 0) }})
			continue
		}
		layers = append(layers, Layer{Moving: func(c vg.Canvas, d *Drawing) {
			if item.While(d.Moment) {
				show(c, k.vacantBefore(i, d.Moment))
			}
		}})
	}
	return layers
}

// vacantBefore returns the room of the entries that are not shown on an item's line, to its left.
func (k legendBox) vacantBefore(i int, m Moment) (room vg.Length) {
	for ; i > 0 && k.items[i].at.X > 0; i-- {
		if left := k.items[i-1]; left.While != nil && !left.While(m) {
			room += k.items[i].at.X - left.at.X
		}
	}
	return room
}

// cornerLegend lays a boxed legend out in a corner of the axes.
func (s *Style) cornerLegend(entries []Entry, place Legend, v *Viewport) (vg.Rectangle, []Layer) {
	const padding = 7
	entries = slices.Clone(entries)
	for i, e := range entries {
		if !e.Needed { // a card is not left with holes for the sake of these
			entries[i].While = nil
		}
	}
	k := s.flow(entries, s.SmallSize, Inset(v.Rectangle, cornerMargin+padding).Size(), true)
	r := v.Corner(place, k.size.Add(vg.Point{X: 2 * padding, Y: padding}))
	paper, border := s.Background(s.Paper, 1), s.Pen(s.BorderInk, 1)
	card := Layer{Fixed: func(c vg.Canvas) {
		Fill(c, paper, plane.Rectangle(r))
		border.Frame(c, Inset(r, 0.5))
	}}
	return r, append([]Layer{card}, k.layers(vg.Point{X: r.Min.X + padding, Y: r.Max.Y - padding/2})...)
}
