package chart

import (
	"errors"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
)

// arranger turns boxes into layers, for one size of page.
type arranger struct {
	*Style
	moments []Moment
	density float64
	// corner is a legend that the first panel takes inside its axes.
	corner      []Entry
	cornerPlace Legend
	noLegends   bool
	stacked     bool // every status goes under its name, so that panels line up
	cramped     bool // some panel had no room
	trying      bool // only whether the panels have room is of interest
	oversized   bool // some row is beyond what an axis can hold
	// phases alternate between fixed and moving layers, starting with fixed ones.
	phases [][]Layer
	// scatters are the viewports that show rows.
	scatters []*Viewport
}

// add takes layers that lie over each other, but over no others. Those of
// different panels thus share phases, and a frame replays few recordings.
func (s *arranger) add(layers ...Layer) {
	phase := 0
	for _, l := range layers {
		if (l.Moving != nil) != (phase%2 == 1) {
			phase++
		}
		for len(s.phases) <= phase {
			s.phases = append(s.phases, nil)
		}
		s.phases[phase] = append(s.phases[phase], l)
	}
}

// drawing returns the function that draws a frame, and its fixed parts.
func (s *arranger) drawing() (func(vg.Canvas, Moment), []*paint.Fixed) {
	phases := s.phases
	var fixed []*paint.Fixed
	for i := 0; i < len(phases); i += 2 {
		fixed = append(fixed, &paint.Fixed{Draw: func(c vg.Canvas) {
			for _, l := range phases[i] {
				l.Fixed(c)
			}
		}})
	}
	return func(c vg.Canvas, m Moment) {
		d := &Drawing{Moment: m}
		for i, layers := range phases {
			if i%2 == 0 {
				paint.DrawFixed(c, fixed[i/2])
				continue
			}
			for _, l := range layers {
				l.Moving(c, d)
			}
		}
	}, fixed
}

// placePage lays out a whole page, with its margins.
func (s *arranger) placePage(page *Box, r vg.Rectangle, place Legend, titleSize vg.Length) {
	margined := vg.Rectangle{Min: r.Min.Add(s.BottomLeft), Max: r.Max.Sub(s.TopRight)}
	head := func() ([]Layer, vg.Length) {
		headed := margined
		headed.Min.X += s.Indent
		return s.head(page.Heading, titleSize, headed)
	}
	layers, height := head()
	if spare := s.spareWidth(page, margined, height, titleSize); spare > 0 {
		margined.Min.X, margined.Max.X = margined.Min.X+spare, margined.Max.X-spare
		layers, height = head()
	}
	s.add(layers...)
	if height > 0 {
		margined.Max.Y -= height + s.HeadingGap
	}
	if page.Footer != nil {
		style, foot := s.Text(s.SmallSize, 1), margined
		_, height := s.moving(page.Footer, style, foot)
		foot.Max.Y = foot.Min.Y + height - 4
		line, _ := s.moving(page.Footer, style, foot)
		s.add(line)
		margined.Min.Y += height + 2
	}
	body := *page
	body.Heading, body.Legend = Heading{}, nil
	switch {
	case place >= LegendTopLeft:
		s.corner, s.cornerPlace = page.Legend, place
	case place == LegendTop && len(page.Children) > 1 && page.Children[0].OwnsLegend:
		// Over its own panel, it lines up with the legends of the others.
		first := *page.Children[0]
		first.Legend = page.Legend
		body.Children = slices.Concat([]*Box{&first}, page.Children[1:])
	case place != LegendNone:
		margined = s.placeLegend(page.Legend, margined, place == LegendBottom)
	}
	s.place(&body, margined, 0, 0)
}

// spareWidth returns what a lone panel of equal units leaves empty on each side of a
// wide page, as far as the page's text can do without it. That text then stands over the panel.
func (s *arranger) spareWidth(page *Box, r vg.Rectangle, heading, titleSize vg.Length) vg.Length {
	const worthwhile = 30
	if len(page.Children) != 1 || s.CenteredHeadings || s.trying || r.Size().X < r.Size().Y+2*worthwhile {
		return 0
	}
	lone := page.Children[0]
	if lone.Axes == nil || !lone.Axes.Equal || lone.Board != nil || lone.Caption != nil {
		return 0
	}
	r.Max.Y -= heading + s.HeadingGap
	v := lone.Axes.freeze(s.Style, r, s.density)
	if v == nil || v.outer.Min.X < r.Min.X+worthwhile {
		return 0
	}
	needed := max(s.headWidth(page.Heading, titleSize), s.textWidth(page.Footer, s.Text(s.SmallSize, 1)))
	if len(page.Legend) > 0 {
		needed = max(needed, s.flow(page.Legend, s.SmallSize, r.Size(), false).size.X)
	}
	return max(min(v.outer.Min.X-r.Min.X, (r.Size().X-s.Indent-needed)/2-titleSize), 0)
}

// placeLegend returns what is left of r.
func (s *arranger) placeLegend(entries []Entry, r vg.Rectangle, below bool) vg.Rectangle {
	if len(entries) == 0 {
		return r
	}
	const gap = 7
	left := r.Min.X + s.Indent
	k := s.flow(entries, s.SmallSize, vg.Point{X: r.Max.X - left, Y: max(r.Size().Y/7, 24)}, false)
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

func (s *arranger) headingSize(depth int) vg.Length {
	if depth > 1 {
		return s.SmallSize
	}
	return s.LabelSize
}

// place lays a box out. A heading takes at least some room, so that the panels of a row line up.
func (s *arranger) place(b *Box, r vg.Rectangle, depth int, headRoom vg.Length) {
	if min(r.Size().X, r.Size().Y) < 22 {
		s.cramped = true
		return
	}
	size := s.headingSize(depth)
	layers, height := s.head(b.Heading, size, r)
	s.add(layers...)
	if height > 0 {
		r.Max.Y -= max(height, headRoom) + size/3
	}
	if !s.noLegends {
		r = s.placeLegend(b.Legend, r, false)
	}
	if b.Board != nil {
		r = s.placeBoard(b.Board, r)
	} else if b.Caption != nil {
		r = s.placeCaption(b.Caption, r)
	}
	if b.Axes != nil {
		s.placePanel(b.Axes, r)
	} else {
		s.placeChildren(b.abreastIn(r.Size()), r, depth)
	}
}

func (s *arranger) placeChildren(b *Box, r vg.Rectangle, depth int) {
	gap := vg.Point{X: 30, Y: 14}
	if first := b.Children[0].Axes; first != nil && first.Bare {
		gap = vg.Point{X: 10, Y: 8}
	}
	rows := slices.Collect(slices.Chunk(b.Children, b.Columns))
	height := (r.Size().Y+gap.Y)/vg.Length(len(rows)) - gap.Y
	if len(b.Children) > 1 {
		depth++
	}
	var total float64
	for _, row := range rows {
		total = max(total, rowWidth(row))
	}
	unit := (r.Size().X - gap.X*vg.Length(b.Columns-1)) / vg.Length(total)
	indents := s.indents(b, vg.Point{X: unit, Y: height})
	// On a slide, curves that have a whole row give some of it to the panels above, which have long headings.
	var given vg.Length
	if last := rows[len(rows)-1]; s.Least > 0 && b.stretch && len(rows) == 2 && b.Columns > 2 && len(last) == 1 && last[0].Axes == nil {
		given = height / 6
	}
	top := r.Max.Y
	for i, row := range rows {
		height := height + given*vg.Length(1-2*i)
		corner := vg.Point{X: r.Min.X, Y: top - height}
		top = corner.Y - gap.Y
		var headRoom vg.Length
		for k := 0; s.Least > 0 && k < len(row); k++ { // only there do headings break
			_, own := s.head(row[k].Heading, s.headingSize(depth), vg.Rectangle{Max: vg.Point{X: unit * vg.Length(row[k].relativeWidth())}})
			headRoom = max(headRoom, own)
		}
		for k, child := range row {
			cell := vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: unit * vg.Length(child.relativeWidth()), Y: height})}
			if b.stretch && k == len(row)-1 && child.Axes == nil {
				cell.Max.X = r.Max.X
			}
			cell.Min.X += indents[i]
			s.place(child, cell, depth, headRoom)
			corner.X = cell.Max.X + gap.X
		}
	}
}

// indents lines up the y axes of panels that stand on top of each other.
func (s *arranger) indents(b *Box, size vg.Point) []vg.Length {
	gutters := make([]vg.Length, len(b.Children))
	for i, child := range b.Children {
		if b.Columns == 1 && len(b.Children) > 1 && child.Axes != nil {
			if v := child.Axes.freeze(s.Style, vg.Rectangle{Max: size}, s.density); v != nil {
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

func (s *arranger) placePanel(p *Axes, cell vg.Rectangle) {
	s.oversized = s.oversized || p.Points != nil && max(-p.X.Min, p.X.Max, -p.Y.Min, p.Y.Max) > Largest
	v := p.freeze(s.Style, cell, s.density)
	var legend []Layer
	if v != nil && len(s.corner) > 0 {
		card, _ := s.cornerLegend(s.corner, s.cornerPlace, v)
		p = p.clearOf(card, s.cornerPlace <= LegendTopRight, v)
		if v = p.freeze(s.Style, cell, s.density); v != nil {
			v.Legend, legend = s.cornerLegend(s.corner, s.cornerPlace, v)
		}
		s.corner = nil
	}
	const leastLegible = 56 // the side of the smallest axes that are worth larger text
	if v == nil || s.trying {
		s.cramped = s.cramped || v == nil || min(v.Size().X, v.Size().Y) < leastLegible
		return
	}
	if p.Points != nil {
		s.scatters = append(s.scatters, v)
	}
	s.add(slices.Concat([]Layer{p.frameLayer(s.Style, v)}, p.Layers(v), legend)...)
}

func (s *arranger) err() error {
	if s.cramped {
		return &SettingError{"size", "leaves no room for the axes: make it larger, or show fewer panels"}
	}
	if s.oversized {
		return errors.New("values beyond ±2e307 cannot be drawn: give the data in larger units")
	}
	return s.Fonts.Err()
}
