package frames

import (
	"github.com/plaanim/plaanim/internal/chart"
)

// What a [View] builds its boxes from.
type (
	// Box is a part of the page: a Heading and a Legend over Axes, or over Children in Columns.
	Box = chart.Box
	// Board is tables of working beside a panel, as a function of the Moment.
	Board = chart.Board
	// Table is the rows of text on a Board.
	Table = chart.Table
	// Heading has a fixed Name, and a Status that is a function of the Moment.
	Heading = chart.Heading
	// Axes are an X and a Y Axis, and a function that gives their Layers once they are laid out.
	Axes = chart.Axes
	// Axis is a Range with a Label.
	Axis = chart.Axis
	// Range is the extent of an axis, from Min to Max. The zero value leaves it to the data.
	Range = chart.Range
	// Viewport is axes that have been laid out. At(x, y) is where a point is on the canvas.
	Viewport = chart.Viewport
	// CanvasLayer draws on the canvas itself. [Track.Layer] makes one that moves with a run.
	CanvasLayer = chart.Layer
	// Drawing is what a moving CanvasLayer is given: the Moment that is being drawn.
	Drawing = chart.Drawing
	// LegendEntry has a Label, and a Swatch of some Width.
	LegendEntry = chart.Entry
	// Moment is what an image shows: a Frame, its Step and, for an in-between,
	// the Fraction of the way to the step Next.
	Moment = chart.Moment
)

// Legend is where the legend goes.
type Legend = chart.Legend

// The places of a legend. Top and bottom are outside the axes, the corners inside.
const (
	LegendAuto        = chart.LegendAuto // on top, or none in the classic theme
	LegendNone        = chart.LegendNone
	LegendTop         = chart.LegendTop
	LegendBottom      = chart.LegendBottom
	LegendTopLeft     = chart.LegendTopLeft
	LegendTopRight    = chart.LegendTopRight
	LegendBottomLeft  = chart.LegendBottomLeft
	LegendBottomRight = chart.LegendBottomRight
)

// ParseLegend reads a place's name, such as "none" or "topleft".
func ParseLegend(name string) (Legend, error) {
	return named[Legend]("legend", name, "auto", "none", "top", "bottom", "topleft", "topright", "bottomleft", "bottomright")
}

// Marker is the shape of a class's points.
type Marker = chart.Marker

// The markers. Down, Left and Right are triangles.
const (
	Circle   = chart.Circle
	Triangle = chart.Triangle
	Square   = chart.Square
	Diamond  = chart.Diamond
	Cross    = chart.Cross
	Plus     = chart.Plus
	Down     = chart.Down
	Star     = chart.Star
	Pentagon = chart.Pentagon
	Hexagon  = chart.Hexagon
	Left     = chart.Left
	Right    = chart.Right
)

// ParseMarker reads a marker's name, such as "circle".
func ParseMarker(name string) (Marker, error) {
	return named[Marker]("markers", name,
		"circle", "triangle", "square", "diamond", "cross", "plus", "down", "star", "pentagon", "hexagon", "left", "right")
}
