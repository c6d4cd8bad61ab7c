package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// maxTiles is the most frames on a sheet that can still be read.
const maxTiles = 36

// Sheet lays all frames out on one page, under one heading and one legend.
func (p Page) Sheet() (*Layout, error) {
	n := len(p.Frames)
	if n > maxTiles {
		return nil, &SettingError{"side-by-side", fmt.Sprintf("holds at most %d frames, not %d: choose the steps", maxTiles, n)}
	}
	tile := *p.Root
	tile.Footer = nil
	tile.Columns, tile.stretch = cmp.Or(tile.Columns, min(gridColumns(len(tile.Children)), 4)), true
	natural, columns := naturalSize(&tile, tile.Columns).Scale(0.75), gridColumns(n)
	if n > 1 && slices.ContainsFunc(p.Frames, func(m Moment) bool { return m.Beat != Plain }) {
		columns = 2 * ((n + 11) / 12) // a step's two frames stay together
	}
	if len(tile.Children) > 1 {
		natural, columns = natural.Scale(1.2), (n+5)/6
	}
	rows := (n + columns - 1) / columns
	entries, place := p.legend()
	top := vg.Length(0)
	if tile.Heading.Name != "" || len(entries) > 0 && place != LegendNone {
		top = 70
	}
	name := Heading{Name: tile.Heading.Name, Detail: tile.Heading.Detail}
	tile.Heading.Name = ""
	// arrange lays out what the tiles share and one tile, and returns their room and a tile's size.
	arrange := func(shared, each *arranger, page vg.Point) (room vg.Rectangle, size vg.Point) {
		room = Inset(vg.Rectangle{Max: page}, 16)
		if tile.Heading.Title == nil {
			layers, height := shared.head(name, shared.TitleSize, room)
			shared.add(layers...)
			room.Max.Y -= height + 6
		}
		if place != LegendNone {
			room = shared.placeLegend(entries, room, place == LegendBottom)
		}
		room = Inset(room, -14)
		size = vg.Point{X: room.Size().X / vg.Length(columns), Y: room.Size().Y / vg.Length(rows)}
		each.placePage(&tile, vg.Rectangle{Max: size}, LegendNone, max(each.LabelSize, 14.4))
		return room, size
	}
	sheet, err := p.legible(vg.Point{X: natural.X * vg.Length(columns), Y: natural.Y*vg.Length(rows) + top},
		func(s *arranger, page vg.Point) { arrange(s, s, page) })
	if err != nil {
		return nil, err
	}
	shared, each := p.arranger(sheet.Size, sheet.Density), p.arranger(vg.Point{}, sheet.Density)
	each.phases = nil
	room, size := arrange(shared, each, sheet.Size)
	if err := each.err(); err != nil {
		return nil, err
	}
	drawShared, _ := shared.drawing()
	drawTile, _ := each.drawing()
	sheet.Draw = func(c vg.Canvas, last Moment) {
		last.Tile = true
		drawShared(c, last)
		for i, m := range p.Frames {
			c.Push()
			c.Translate(vg.Point{
				X: vg.Length(math.Round(float64(room.Min.X + size.X*vg.Length(i%columns)))),
				Y: vg.Length(math.Round(float64(room.Max.Y - size.Y*vg.Length(i/columns+1)))),
			})
			m.Tile = true
			drawTile(c, m)
			c.Pop()
		}
	}
	return sheet, nil
}
