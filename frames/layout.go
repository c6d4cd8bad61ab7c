package frames

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
)

// box is a part of the page: a heading and a legend over a panel or over a grid of boxes.
type box struct {
	heading heading
	legend  []entry
	notes   words // lines under the panel, or beside it on a wide page
	panel   *panel
	// ownsLegend is set where the page's legend speaks of this box alone.
	ownsLegend bool

	children []*box
	columns  int
	stretch  bool    // charts at the end of a short row take the rest of it
	width    float64 // relative to a plain panel; 0 counts as 1
}

func (b *box) relativeWidth() float64 {
	if b.width == 0 {
		return 1
	}
	return b.width
}

// stage turns boxes into layers, for one size of page.
type stage struct {
	*look
	moments []moment
	density float64
	// corner is a legend that the first panel takes inside its axes.
	corner      []entry
	cornerPlace Legend
	noLegends   bool
	stacked     bool // every status goes under its name, so that panels line up
	cramped     bool // some panel had no room
	oversized   bool // some row is beyond what an axis can hold
	// phases alternate between fixed and moving layers, starting with fixed ones.
	phases [][]layer
}

// add takes layers that lie over each other, but over no others. Those of
// different panels thus share phases, and a frame replays few recordings.
func (s *stage) add(layers ...layer) {
	phase := 0
	for _, l := range layers {
		if (l.moving != nil) != (phase%2 == 1) {
			phase++
		}
		for len(s.phases) <= phase {
			s.phases = append(s.phases, nil)
		}
		s.phases[phase] = append(s.phases[phase], l)
	}
}

// drawing returns the function that draws a frame, and its fixed parts.
func (s *stage) drawing() (func(vg.Canvas, moment), []*paint.Fixed) {
	phases := s.phases
	var fixed []*paint.Fixed
	for i := 0; i < len(phases); i += 2 {
		fixed = append(fixed, &paint.Fixed{Draw: func(c vg.Canvas) {
			for _, l := range phases[i] {
				l.fixed(c)
			}
		}})
	}
	return func(c vg.Canvas, m moment) {
		f := &frame{moment: m}
		for i, layers := range phases {
			if i%2 == 0 {
				paint.DrawFixed(c, fixed[i/2])
				continue
			}
			for _, l := range layers {
				l.moving(c, f)
			}
		}
	}, fixed
}

// classicGutter is the width that R gives the y axis.
const classicGutter = 57

// placePage lays out a whole page, with its margins.
func (s *stage) placePage(page *box, r vg.Rectangle, place Legend, titleSize vg.Length) {
	margined := vg.Rectangle{Min: r.Min.Add(vg.Point{X: 16, Y: 12}), Max: r.Max.Sub(vg.Point{X: 20, Y: 16})}
	headed, gap := margined, vg.Length(8)
	if s.classic { // R's margins, with the title centred over the box
		margined = vg.Rectangle{Min: r.Min.Add(vg.Point{X: 2, Y: 16}), Max: r.Max.Sub(vg.Point{X: 31, Y: 22})}
		headed, gap = margined, 21
		headed.Min.X += classicGutter
	}
	layers, height := s.head(page.heading, titleSize, headed)
	s.add(layers...)
	if height > 0 {
		margined.Max.Y -= height + gap
	}
	body := *page
	body.heading, body.legend = heading{}, nil
	switch {
	case place >= LegendTopLeft:
		s.corner, s.cornerPlace = page.legend, place
	case place == LegendTop && len(page.children) > 1 && page.children[0].ownsLegend:
		// Over its own panel, it lines up with the legends of the others.
		first := *page.children[0]
		first.legend = page.legend
		body.children = slices.Concat([]*box{&first}, page.children[1:])
	case place != LegendNone:
		margined = s.placeLegend(page.legend, margined, place == LegendBottom)
	}
	s.place(&body, margined, 0)
}

// placeLegend returns what is left of r.
func (s *stage) placeLegend(entries []entry, r vg.Rectangle, below bool) vg.Rectangle {
	if len(entries) == 0 {
		return r
	}
	const gap = 7
	left := r.Min.X + classicGutter*vg.Length(btoi(s.classic))
	k := s.flow(entries, s.small, vg.Point{X: r.Max.X - left, Y: max(r.Size().Y/7, 24)}, false)
	corner := vg.Point{X: left, Y: r.Max.Y}
	if below {
		corner.Y = r.Min.Y + k.size.Y
		r.Min.Y += k.size.Y + gap
	} else {
		r.Max.Y -= k.size.Y + gap
	}
	s.add(k.layers(corner)...)
	return r
}

func (s *stage) place(b *box, r vg.Rectangle, depth int) {
	if min(r.Size().X, r.Size().Y) < 22 {
		s.cramped = true
		return
	}
	size := s.label
	if depth > 1 {
		size = s.small
	}
	layers, height := s.head(b.heading, size, r)
	s.add(layers...)
	if height > 0 {
		r.Max.Y -= height + size/3
	}
	if !s.noLegends {
		r = s.placeLegend(b.legend, r, false)
	}
	if b.notes != nil {
		r = s.placeNotes(b.notes, r)
	}
	if b.panel != nil {
		s.placePanel(b.panel, r)
	} else {
		s.placeChildren(b, r, depth)
	}
}

func (s *stage) placeNotes(notes words, r vg.Rectangle) vg.Rectangle {
	style, room := s.text(max(s.label, 15), 1), r
	beside := r.Size().X > 1.5*r.Size().Y
	if beside {
		r.Max.X = r.Min.X + min(1.12*r.Size().Y, 0.55*r.Size().X)
		room.Min.X, style.Font.Size = r.Max.X+12, s.title
	}
	room.Min.X += 14
	_, height := s.moving(notes, style, room)
	if beside {
		room.Max.Y -= (room.Size().Y - height) / 2
	} else {
		room.Max.Y, r.Min.Y = r.Min.Y+height, r.Min.Y+height+10
	}
	l, _ := s.moving(notes, style, room)
	s.add(l)
	return r
}

func (s *stage) placeChildren(b *box, r vg.Rectangle, depth int) {
	gap := vg.Point{X: 30, Y: 14}
	if first := b.children[0].panel; first != nil && first.bare {
		gap = vg.Point{X: 10, Y: 8}
	}
	rows := slices.Collect(slices.Chunk(b.children, b.columns))
	height := (r.Size().Y+gap.Y)/vg.Length(len(rows)) - gap.Y
	if len(b.children) > 1 {
		depth++
	}
	var total float64
	for _, row := range rows {
		total = max(total, rowWidth(row))
	}
	unit := (r.Size().X - gap.X*vg.Length(b.columns-1)) / vg.Length(total)
	indents := s.indents(b, vg.Point{X: unit, Y: height})
	for i, row := range rows {
		corner := vg.Point{X: r.Min.X, Y: r.Max.Y - vg.Length(i)*(height+gap.Y) - height}
		for k, child := range row {
			cell := vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: unit * vg.Length(child.relativeWidth()), Y: height})}
			if b.stretch && k == len(row)-1 && child.panel == nil {
				cell.Max.X = r.Max.X
			}
			cell.Min.X += indents[i]
			s.place(child, cell, depth)
			corner.X = cell.Max.X + gap.X
		}
	}
}

// indents lines up the y axes of panels that stand on top of each other.
func (s *stage) indents(b *box, size vg.Point) []vg.Length {
	gutters := make([]vg.Length, len(b.children))
	for i, child := range b.children {
		if b.columns == 1 && len(b.children) > 1 && child.panel != nil {
			if v := child.panel.freeze(s.look, vg.Rectangle{Max: size}, s.density); v != nil {
				gutters[i] = v.Min.X
			}
		}
	}
	widest := slices.Max(gutters)
	for i, gutter := range gutters {
		if gutter > 0 {
			gutters[i] = widest - gutter
		}
	}
	return gutters
}

func rowWidth(row []*box) (total float64) {
	for _, b := range row {
		total += b.relativeWidth()
	}
	return total
}

func (s *stage) placePanel(p *panel, cell vg.Rectangle) {
	s.oversized = s.oversized || p.points != nil && max(-p.x.Min, p.x.Max, -p.y.Min, p.y.Max) > largest
	v := p.freeze(s.look, cell, s.density)
	var legend []layer
	if v != nil && len(s.corner) > 0 {
		card, _ := s.cornerLegend(s.corner, s.cornerPlace, v)
		p = p.clearOf(card, s.cornerPlace <= LegendTopRight, v)
		if v = p.freeze(s.look, cell, s.density); v != nil {
			v.legend, legend = s.cornerLegend(s.corner, s.cornerPlace, v)
		}
		s.corner = nil
	}
	if v == nil {
		s.cramped = true
		return
	}
	s.add(slices.Concat([]layer{p.axes(s.look, v)}, p.layers(v), legend)...)
}

// naturalSize is the size at which a page's text has its intended size, with
// its boxes in that many columns.
func naturalSize(page *box, columns int) vg.Point {
	var widest, rows float64
	for row := range slices.Chunk(page.children, columns) {
		widest, rows = max(widest, rowWidth(row)), rows+1
	}
	if slices.ContainsFunc(page.children, func(b *box) bool { return b.notes != nil }) {
		rows *= 1.24
	}
	return vg.Point{X: vg.Length(100 + math.Round(50*widest)*10), Y: vg.Length(100 + math.Round(50*rows)*10)}
}

// gridColumns arranges n things in a row of up to three, then in a squarish grid.
func gridColumns(n int) int {
	if n <= 3 {
		return n
	}
	return int(math.Ceil(math.Sqrt(float64(n))))
}
