package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// Box is a part of the page: a heading and a legend over a panel or over a grid of boxes.
type Box struct {
	Heading Heading
	Legend  []Entry
	// Board is working beside the panel, or under it on an upright page. Caption is a short one under it.
	Board, Caption Board
	Axes           *Axes
	// Footer is a line at the foot of the page. Only the root has one, and a sheet none.
	Footer Text
	// OwnsLegend is set where the page's legend speaks of this box alone.
	OwnsLegend bool

	Children []*Box
	Columns  int
	beside   bool    // the children's widths have room for their boards
	upright  bool    // the page is too narrow for a board beside its panel
	stretch  bool    // charts at the end of a short row take the rest of it
	Width    float64 // relative to a plain panel; 0 counts as 1
}

func (b *Box) relativeWidth() float64 {
	if b.Width == 0 {
		return 1
	}
	return b.Width
}

// abreastIn returns a column of charts as a row, where that gives them a better shape in a room.
func (b *Box) abreastIn(room vg.Point) *Box {
	const shape = 1.6 // of a good chart
	if b.Columns != 1 || b.stretch || room.X <= shape*room.Y || slices.ContainsFunc(b.Children, func(chart *Box) bool { return chart.Axes == nil }) {
		return b
	}
	row := &Box{Columns: len(b.Children)}
	for _, chart := range b.Children {
		own, axes := *chart, *chart.Axes
		axes.X.Label, own.Axes = cmp.Or(axes.X.Label, b.Children[len(b.Children)-1].Axes.X.Label), &axes
		row.Children = append(row.Children, &own)
	}
	return row
}

func rowWidth(row []*Box) (total float64) {
	for _, b := range row {
		total += b.relativeWidth()
	}
	return total
}

// boardWidth is that of a board beside a panel, which makes the two 16:9.
const boardWidth = 0.94

// withBoardsPlaced returns a page on which a panel with a board, beside one without, has room for the board at its side.
func (b Box) withBoardsPlaced(upright bool) Box {
	i := slices.IndexFunc(b.Children, func(child *Box) bool { return child.Board != nil })
	if b.upright = upright; upright || len(b.Children) != 2 || i < 0 || b.Children[1-i].Board != nil {
		return b
	}
	wide := *b.Children[i]
	wide.Width = wide.relativeWidth() + 1.4*boardWidth
	b.Children = slices.Clone(b.Children)
	b.Children[i], b.Columns, b.beside = &wide, 2, true
	return b
}

// naturalSize is the size at which a page's text has its intended size, with
// its boxes in that many columns.
func naturalSize(page *Box, columns int) vg.Point {
	var widest, rows float64
	for row := range slices.Chunk(page.Children, columns) {
		widest, rows = max(widest, rowWidth(row)), rows+1
	}
	switch worked := slices.ContainsFunc(page.Children, func(b *Box) bool { return b.Board != nil }); {
	case page.beside:
	case worked && len(page.Children) == 1 && !page.upright:
		widest += boardWidth
	case worked:
		rows *= 1.5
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
