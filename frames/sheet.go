package frames

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"
)

// maxTiles is the most frames on a sheet that can still be read.
const maxTiles = 36

// sheet lays all moments out on one page, under one heading and one legend.
func (p *plan) sheet() (*Scene, error) {
	n := len(p.moments)
	if n > maxTiles {
		return nil, optionError("side-by-side", fmt.Sprintf("holds at most %d frames, not %d: choose the steps", maxTiles, n))
	}
	tile := *p.page
	tile.columns, tile.stretch = cmp.Or(tile.columns, min(gridColumns(len(tile.children)), 4)), true
	natural, columns := naturalSize(&tile, tile.columns).Scale(0.75), gridColumns(n)
	if p.options.Explain && n > 1 {
		columns = 2 * ((n + 11) / 12) // an update's two frames stay together
	}
	if len(tile.children) > 1 {
		natural, columns = natural.Scale(1.2), (n+5)/6
	}
	rows := (n + columns - 1) / columns
	entries, place := p.legend()
	top := vg.Length(0)
	if tile.heading.name != "" || len(entries) > 0 && place != LegendNone {
		top = 70
	}
	sheet, err := p.options.paper(vg.Point{X: natural.X * vg.Length(columns), Y: natural.Y*vg.Length(rows) + top})
	if err != nil {
		return nil, err
	}

	shared := p.stage(sheet.size, sheet.density)
	room := inset(vg.Rectangle{Max: sheet.size}, 16)
	if tile.heading.title == nil {
		layers, height := shared.head(heading{name: tile.heading.name}, shared.title, room)
		shared.add(layers...)
		room.Max.Y -= height + 6
	}
	if place != LegendNone {
		room = shared.placeLegend(entries, room, place == LegendBottom)
	}
	room = inset(room, -14)
	size := vg.Point{X: room.Size().X / vg.Length(columns), Y: room.Size().Y / vg.Length(rows)}

	each := p.stage(vg.Point{}, sheet.density)
	each.phases, tile.heading.name = nil, ""
	each.placePage(&tile, vg.Rectangle{Max: size}, LegendNone, max(each.label, 14.4))
	if err := each.err(); err != nil {
		return nil, err
	}
	drawShared, _ := shared.drawing()
	drawTile, _ := each.drawing()
	whole := *p
	whole.moments, whole.shown = p.moments[n-1:], p.moments
	return newScene(&whole, sheet, nil, func(c vg.Canvas, last moment) {
		drawShared(c, last)
		for i, m := range p.moments {
			c.Push()
			c.Translate(vg.Point{
				X: vg.Length(math.Round(float64(room.Min.X + size.X*vg.Length(i%columns)))),
				Y: vg.Length(math.Round(float64(room.Max.Y - size.Y*vg.Length(i/columns+1)))),
			})
			drawTile(c, m)
			c.Pop()
		}
	}), nil
}
