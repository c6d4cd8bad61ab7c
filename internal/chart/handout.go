package chart

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Handout is what a sheet that is handed out has besides its frames.
type Handout struct {
	// Heading is the first page's. Label, if set, replaces that of each frame.
	Heading Heading
	Label   Text
	// Preface stands before the frames, and Answer under each that has no board.
	Preface []Table
	Answer  Board
	// Open is set where further steps, which only have to be blank, may fill the last page.
	Open bool
}

// The measures of a handout, in points of layout. On paper, one of them is 9/16 of a printer's.
const (
	paperDensity = 0.75
	paperMargin  = 72
	prefaceSize  = 19
	tileGap      = 14
	maxPages     = 200
)

// handoutPage is the frames of one page, and where the first of them has its top left corner.
type handoutPage struct {
	frames []Moment
	corner vg.Point
}

// HandOut lays frames out under their preface: on as many pages as they need if the page is
// paper, and else on one. The layout's moments are its pages, by their Frame.
func (p Page) HandOut(h Handout) (*Layout, error) {
	tile, footnotes := p.handoutTile(h)
	// A step's second frame has all that the first has.
	p.Frames = slices.DeleteFunc(slices.Clone(p.Frames), func(m Moment) bool { return m.Beat == Before })
	first := p.arranger(vg.Point{}, 1)
	first.moments = p.Frames[:1]
	preface := Board(func(Moment) []Table { return append(slices.Clip(h.Preface), footnotes...) })
	grids := first.grids(preface)

	sheet, columns, cell, err := p.handoutSize(&tile, func(width vg.Length) vg.Length { return first.fitPreface(grids, width).size.Y + 130 })
	if err != nil {
		return nil, err
	}
	margin := vg.Length(24)
	if p.Paper {
		margin = paperMargin
	}
	whole := Inset(vg.Rectangle{Max: sheet.Size}, margin)
	first, room := p.arranger(sheet.Size, sheet.Density), whole
	first.moments = p.Frames[:1]
	layers, height := first.head(h.Heading, first.TitleSize+4, room)
	first.add(layers...)
	room.Max.Y -= height + 14
	if l := first.fitPreface(grids, room.Size().X); l.size.Y > 0 {
		first.add(first.boardLayer(preface, grids, l, vg.Point{X: room.Min.X, Y: room.Max.Y}))
		room.Max.Y -= l.size.Y + 14
	}
	if entries, place := p.legend(); place != LegendNone {
		room = first.placeLegend(entries, room, false)
	}
	cell.X = room.Size().X / vg.Length(columns)
	if !p.Paper {
		cell.Y = room.Size().Y / vg.Length((len(p.Frames)+columns-1)/columns)
	}
	pages := paginate(p.Frames, h.Open, columns, &cell, room, whole)
	if len(pages) > maxPages {
		return nil, &SettingError{"side-by-side", fmt.Sprintf("would take %d pages, and the limit is %d: choose the steps", len(pages), maxPages)}
	}

	each := p.arranger(vg.Point{}, sheet.Density)
	each.phases, each.moments = nil, nil
	for _, page := range pages {
		each.moments = append(each.moments, page.frames...)
	}
	metrics := each.Metrics
	each.placePage(&tile, vg.Rectangle{Min: metrics.BottomLeft.Scale(-1).Add(vg.Point{Y: tileGap / 4}), Max: cell.Add(metrics.TopRight).Sub(vg.Point{X: tileGap * vg.Length(min(columns-1, 1)), Y: 0.75 * tileGap})}, LegendNone, each.LabelSize)
	if err := each.err(); err != nil {
		return nil, err
	}
	drawFirst, _ := first.drawing()
	drawBlank, _ := p.arranger(sheet.Size, sheet.Density).drawing()
	drawTile, _ := each.drawing()
	rule, number := first.Pen(FaintInk, 0.8), first.Text(first.SmallSize, MutedInk)
	number.XAlign = draw.XCenter
	sheet.Pages, sheet.Draw = len(pages), func(c vg.Canvas, m Moment) {
		page := pages[m.Frame]
		if m.Tile = true; m.Frame == 0 {
			drawFirst(c, m)
		} else {
			drawBlank(c, m)
		}
		if len(pages) > 1 {
			Write(c, number, vg.Point{X: sheet.Size.X / 2, Y: margin / 2}, fmt.Sprintf("%d / %d", m.Frame+1, len(pages)))
		}
		for i, m := range page.frames {
			at := page.corner.Add(vg.Point{X: cell.X * vg.Length(i%columns), Y: -cell.Y * vg.Length(i/columns+1)})
			if i%columns == 0 {
				rule.Stroke(c, []vg.Point{{X: whole.Min.X, Y: at.Y + cell.Y}, {X: whole.Max.X, Y: at.Y + cell.Y}})
			}
			c.Push()
			c.Translate(vg.Point{X: vg.Length(math.Round(float64(at.X))), Y: vg.Length(math.Round(float64(at.Y)))})
			drawTile(c, m)
			c.Pop()
		}
	}
	return sheet, nil
}

// handoutTile returns the box of one frame, and the footnotes that all of them share.
func (p Page) handoutTile(h Handout) (tile Box, footnotes []Table) {
	tile = *p.Root
	tile.Footer, tile.Heading.Name, tile.Heading.Detail, tile.Children = nil, "", "", slices.Clone(tile.Children)
	tile.Columns, tile.stretch = min(max(tile.Columns, gridColumns(len(tile.Children))), 4), true
	if h.Label != nil {
		tile.Heading = Heading{Title: h.Label}
	}
	for i, child := range tile.Children {
		own := *child
		if tile.Children[i] = &own; child.Board != nil {
			shared := slices.DeleteFunc(child.Board(p.Frames[0]), func(t Table) bool { return !t.Footnote })
			if i == 0 {
				footnotes = shared
			}
			own.Board = func(m Moment) []Table {
				return slices.DeleteFunc(child.Board(m), func(t Table) bool { return t.Footnote })
			}
		} else if i == 0 {
			own.Caption = h.Answer
		}
	}
	// Over the working, a label leaves the panel all the height.
	if only := tile.Children[0]; len(tile.Children) == 1 && only.Board != nil && h.Label != nil {
		working := only.Board
		tile.Heading, only.Board = Heading{}, func(m Moment) []Table {
			return append([]Table{{Rows: [][]string{{h.Label(m)}}, Bold: true}}, working(m)...)
		}
	}
	return tile, footnotes
}

// handoutSize returns a blank page, and the columns and the least size of its frames.
func (p Page) handoutSize(tile *Box, top func(width vg.Length) vg.Length) (sheet *Layout, columns int, cell vg.Point, err error) {
	natural, n := naturalSize(tile, tile.Columns), len(p.Frames)
	worked, width := tile.Children[0].Board != nil, vg.Length(915)
	switch {
	case worked && len(tile.Children) == 1:
		columns, cell = 1, vg.Point{X: width, Y: 255}
	case natural.X > natural.Y || n == 1:
		columns, cell = 1, natural.Scale(width/natural.X)
	default:
		columns = 2 + min(n/5, 1)
		cell = vg.Point{X: width / vg.Length(columns), Y: width/vg.Length(columns) + 12}
	}
	if p.Paper {
		sheet, err = p.blank(vg.Point{X: vg.Length(p.Width), Y: vg.Length(p.Height)})
		if err == nil {
			sheet.Size, sheet.Density = sheet.Size.Scale(1/paperDensity), sheet.Density*paperDensity
		}
		return sheet, columns, cell, err
	}
	size := func(columns int) vg.Point {
		across := max(cell.X*vg.Length(columns), width)
		return vg.Point{X: across + 48, Y: cell.Y*vg.Length((n+columns-1)/columns) + top(across)}
	}
	zoom := func(columns int) vg.Length {
		return min(vg.Length(p.Width)/size(columns).X, vg.Length(p.Height)/size(columns).Y)
	}
	for other := 1; other <= n; other++ {
		if zoom(other) > zoom(columns) {
			columns = other
		}
	}
	sheet, err = p.blank(size(columns))
	if err == nil && p.Width > 0 { // all of it must fit, however small that makes the text
		by := max(size(columns).X/sheet.Size.X, size(columns).Y/sheet.Size.Y)
		sheet.Size, sheet.Density = sheet.Size.Scale(by), sheet.Density/float64(by)
	}
	return sheet, columns, cell, err
}

// fitPreface returns the lowest layout that has a width.
func (s *arranger) fitPreface(grids []grid, width vg.Length) boardLayout {
	best := s.fitBoard(grids, vg.Point{X: width, Y: 900}, prefaceSize)
	best = stacked(grids, best.split, best.text, best.footnote, 1)
	for split := 1; split < len(grids); split++ {
		if l := stacked(grids, split, best.text, best.footnote, 1); l.size.X <= width && l.size.Y < best.size.Y {
			best = l
		}
	}
	return best
}

// paginate deals frames out to pages, the first of which has less room. The cells grow as far as every page lets them.
func paginate(frames []Moment, open bool, columns int, cell *vg.Point, room, whole vg.Rectangle) (pages []handoutPage) {
	frames, tallest := slices.Clone(frames), cell.Y+60
	cell.Y = min(cell.Y, whole.Size().Y)
	for ; len(frames) > 0; room = whole {
		rows := max(int(room.Size().Y/cell.Y+1e-6), 0)
		for open && len(frames) < rows*columns {
			next := frames[len(frames)-1]
			next.Step, next.Next = next.Step+1, next.Step+1
			frames = append(frames, next)
		}
		count := min(rows*columns, len(frames))
		for i := range count {
			frames[i].Tile = true
		}
		pages, frames = append(pages, handoutPage{frames[:count], vg.Point{X: room.Min.X, Y: room.Max.Y}}), frames[count:]
		if rows > 0 {
			tallest = min(tallest, room.Size().Y/vg.Length(rows))
		}
	}
	cell.Y = tallest
	return pages
}

// printable returns the room that a page of some size has for a figure.
func (p Page) printable(size, natural vg.Point) vg.Rectangle {
	room := vg.Rectangle{Max: size}
	if p.Paper {
		room = Inset(room, size.X/20)
		room.Min.Y = max(room.Min.Y, room.Max.Y-room.Size().X*natural.Y/natural.X)
	}
	return room
}
