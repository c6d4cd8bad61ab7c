package chart

import (
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/tex"
)

// Board is written working: tables under each other. Each cell has the room that
// it needs in any frame, so that nothing shifts as the numbers change.
type Board func(m Moment) []Table

// Table is rows of text in columns. A row's cells share a baseline.
type Table struct {
	Rows [][]string
	// Centered cells stand in the middle of their columns. A Footnote is small and muted.
	Centered, Footnote, Bold bool
	// Ruled draws a line under the first row. A table that goes Across stands under both of two columns.
	Ruled, Across bool
}

// Text returns a moment's working as plain text, a line a row.
func (b Board) Text(m Moment) string {
	var lines []string
	for _, t := range b(m) {
		for _, row := range t.Rows {
			if line := strings.Join(strings.Fields(tex.Plain(strings.Join(row, " "))), " "); line != "" {
				lines = append(lines, line)
			}
		}
	}
	return strings.Join(lines, "\n")
}

// The gaps of a board, in ems.
const (
	columnGap = 0.45
	rowGap    = 0.22
	tableGap  = 0.7
)

// grid is the room of a table, in ems.
type grid struct {
	widths, heights, depths []vg.Length
	footnote, across        bool
}

// size is the table's, where the gaps between rows are so many times the least.
func (g grid) size(air vg.Length) (size vg.Point) {
	for _, width := range g.widths {
		size.X += width + columnGap
	}
	for i := range g.heights {
		size.Y += g.heights[i] + g.depths[i] + air*rowGap
	}
	return vg.Point{X: max(size.X-columnGap, 0), Y: max(size.Y-air*rowGap, 0)}
}

func atLeast(lengths []vg.Length, i int, length vg.Length) []vg.Length {
	lengths = append(lengths, make([]vg.Length, max(i+1-len(lengths), 0))...)
	lengths[i] = max(lengths[i], length)
	return lengths
}

// grids measures a board in all frames or, of very many, in some hundreds.
func (s *arranger) grids(b Board) (grids []grid) {
	const em = 20
	for n := len(s.moments) - 1; n >= 0; n -= 1 + 2*(len(s.moments)/1000) {
		for k, t := range b(s.moments[n]) {
			if k == len(grids) {
				grids = append(grids, grid{footnote: t.Footnote, across: t.Across || t.Footnote})
			}
			g, face := &grids[k], s.Text(em, 1).Font
			if t.Bold {
				face = s.Bold(em).Font
			}
			face.Size = em
			for i, row := range t.Rows {
				for j, cell := range row {
					width, height, depth := s.Fonts.Box(cell, face)
					g.widths, g.heights, g.depths = atLeast(g.widths, j, width/em), atLeast(g.heights, i, height/em), atLeast(g.depths, i, depth/em)
				}
			}
		}
	}
	for _, c := range s.Fonts.Colors() {
		s.Foreground(c, 1)
	}
	return grids
}

// boardLayout is where a board's tables are, from its top left corner, and how large their text is.
type boardLayout struct {
	corners        []vg.Point
	size           vg.Point
	text, footnote vg.Length
	air            vg.Length // multiplies the gaps
	split          int
}

// stacked puts the tables before split in one column, the others in a second, and footnotes under both.
func stacked(grids []grid, split int, size, footnote, air vg.Length) boardLayout {
	l, gap := boardLayout{text: size, footnote: footnote, air: air, split: split}, air*tableGap*size
	var at vg.Point
	for k, g := range grids {
		own := g.size(air).Scale(size)
		if g.footnote {
			own = g.size(air).Scale(footnote)
		}
		if g.across {
			at = vg.Point{Y: -l.size.Y - gap}
		} else if k == split {
			at = vg.Point{X: l.size.X + 1.5*size}
		}
		if l.corners = append(l.corners, at); own.Y > 0 {
			l.size = vg.Point{X: max(l.size.X, at.X+own.X), Y: max(l.size.Y, own.Y-at.Y)}
			at.Y -= own.Y + gap
		}
	}
	return l
}

// fitBoard returns the layout with the largest text, up to a size, that fits a room.
func (s *arranger) fitBoard(grids []grid, room vg.Point, size vg.Length) boardLayout {
	for ; ; size *= 0.97 {
		for split := range max(len(grids), 1) { // one column is preferred
			l := stacked(grids, len(grids)-split, size, min(size, max(0.62*size, s.SmallSize-1.5, s.Least)), 1)
			if l.size.X <= room.X && l.size.Y <= room.Y || size < 3 {
				return l.aired(grids, room.Y)
			}
		}
	}
}

// aired widens the gaps of a layout as far as a height lets it.
func (l boardLayout) aired(grids []grid, height vg.Length) boardLayout {
	for air := vg.Length(2.2); air > 1; air -= 0.2 {
		if wider := stacked(grids, l.split, l.text, l.footnote, air); wider.size.Y <= 0.94*height {
			return wider
		}
	}
	return l
}

// placeBoard puts a board beside its panel or, where that gives smaller text, under it. It returns the panel's room.
func (s *arranger) placeBoard(b Board, r vg.Rectangle) vg.Rectangle {
	const gap = 26
	grids, whole := s.grids(b), r.Size()
	largest := max(whole.Y/17, s.TitleSize)
	panel := min(1.14*whole.Y, 0.52*whole.X)
	beside := s.fitBoard(grids, vg.Point{X: whole.X - panel - gap, Y: whole.Y}, largest)
	if beside.text < max(s.LabelSize, s.Least) { // much working takes room from the panel
		panel = min(panel, 0.45*whole.X)
		beside = s.fitBoard(grids, vg.Point{X: whole.X - panel - gap, Y: whole.Y}, largest)
	}
	under := s.fitBoard(grids, vg.Point{X: whole.X, Y: 0.46 * whole.Y}, s.TitleSize)
	if under.text < s.Least {
		under = s.fitBoard(grids, vg.Point{X: whole.X, Y: 0.6 * whole.Y}, s.Least)
	}
	under = stacked(grids, under.split, under.text, under.footnote, 1) // spare height is the panel's
	if whole.X < 1.2*whole.Y || under.text > 1.3*beside.text {
		s.add(s.boardLayer(b, grids, under, vg.Point{X: r.Min.X + (whole.X-under.size.X)/2, Y: r.Min.Y + under.size.Y}))
		r.Min.Y += under.size.Y + gap/2
		return r
	}
	// The panel takes some of what the board leaves.
	spare := whole.X - panel - gap - beside.size.X
	r.Max.X = r.Min.X + max(panel, min(panel+spare, 1.3*whole.Y))
	spare -= r.Size().X - panel
	s.add(s.boardLayer(b, grids, beside, vg.Point{X: r.Max.X + gap + spare/3, Y: r.Max.Y - (whole.Y-beside.size.Y)/3}))
	return r
}

// placeCaption puts a board under its panel, in the size of a label, and returns the panel's room.
func (s *arranger) placeCaption(b Board, r vg.Rectangle) vg.Rectangle {
	grids := s.grids(b)
	l := s.fitBoard(grids, vg.Point{X: r.Size().X, Y: 0.4 * r.Size().Y}, s.LabelSize)
	l = stacked(grids, l.split, l.text, l.footnote, 1)
	s.add(s.boardLayer(b, grids, l, vg.Point{X: r.Min.X, Y: r.Min.Y + l.size.Y}))
	r.Min.Y += l.size.Y + 4
	return r
}

func (s *arranger) boardLayer(b Board, grids []grid, l boardLayout, corner vg.Point) Layer {
	plain, small, rule := s.Text(l.text, 1), s.Text(l.footnote, MutedInk), s.Pen(FaintInk, 0.8)
	bold := s.Bold(l.text)
	plain.Font.Size, bold.Font.Size, small.Font.Size = l.text, l.text, l.footnote // as they were fitted
	return Layer{Moving: func(c vg.Canvas, d *Drawing) {
		tables := b(d.Moment)
		for k, t := range tables[:min(len(tables), len(grids))] {
			style := plain
			if t.Footnote {
				style = small
			} else if t.Bold {
				style = bold
			}
			at, g := corner.Add(l.corners[k]), grids[k]
			g.write(c, t, style, at, l.air)
			if t.Ruled {
				at.Y -= (g.heights[0] + g.depths[0] + l.air*rowGap/2) * l.text
				rule.Stroke(c, []vg.Point{at, at.Add(vg.Point{X: g.size(1).X * l.text})})
			}
		}
	}}
}

func (g grid) write(c vg.Canvas, t Table, style text.Style, corner vg.Point, air vg.Length) {
	em := style.Font.Size
	for i, row := range t.Rows[:min(len(t.Rows), len(g.heights))] {
		x, baseline := corner.X, corner.Y-g.heights[i]*em
		for j, cell := range row[:min(len(row), len(g.widths))] {
			width, _, depth := style.Handler.Box(cell, style.Font)
			at := vg.Point{X: x, Y: baseline - depth}
			if t.Centered {
				at.X += (g.widths[j]*em - width) / 2
			}
			Write(c, style, at, cell)
			x += (g.widths[j] + columnGap) * em
		}
		corner.Y -= (g.heights[i] + g.depths[i] + air*rowGap) * em
	}
}
