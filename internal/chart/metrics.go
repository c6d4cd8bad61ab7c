package chart

import "gonum.org/v1/plot/vg"

// Metrics are the measures and habits of a style, apart from its colours.
type Metrics struct {
	// The sizes of text.
	TitleSize, LabelSize, SmallSize vg.Length
	// BlackText gives all text the full ink.
	BlackText bool

	// BottomLeft and TopRight are the page's margins.
	BottomLeft, TopRight vg.Point
	// HeadingGap is under the page's heading, and Indent before it and the legends.
	HeadingGap, Indent vg.Length
	// CenteredHeadings are one centred line each, of the name and the status.
	CenteredHeadings bool
	// SparseLegend leaves out the entries that are not needed, unless a place is asked for.
	SparseLegend bool
	// BorderInk is that of a legend's card, and AxisInk that of the axes.
	BorderInk, AxisInk float64

	TickLength, TickGap, LabelGap vg.Length
	// TickSpacing returns how far apart the ticks of axes of a size are, under text of a size.
	TickSpacing func(axes vg.Point, text vg.Length) vg.Point
	// SmallAxes is the side under which axes have smaller text.
	SmallAxes vg.Length
	// Padding, if set, is the share of its range that every axis gains at each end.
	Padding float64
	// Boxed axes have four sides, TurnedTicks are written along the y axis, and GridLines cross from it.
	Boxed, TurnedTicks, GridLines bool

	// MarkerScale multiplies a marker's radius, up to MaxRadius. Halo gives it a rim of paper.
	MarkerScale, MaxRadius float64
	Halo                   bool
	// CurveDashes go to curves in turn, where colour alone cannot tell them apart.
	CurveDashes [][]vg.Length
}

// Modern returns the metrics of a chart for a screen.
func Modern() Metrics {
	return Metrics{
		TitleSize: 22, LabelSize: 18, SmallSize: 16,
		BottomLeft: vg.Point{X: 16, Y: 12}, TopRight: vg.Point{X: 20, Y: 16}, HeadingGap: 8,
		BorderInk: FaintInk, AxisInk: 0.55, TickLength: 5, TickGap: 3, LabelGap: 5, SmallAxes: 260, GridLines: true,
		TickSpacing: func(axes vg.Point, text vg.Length) vg.Point { return vg.Point{X: 5.4 * text, Y: 3.2*text + axes.Y/18} },
		MarkerScale: 1, MaxRadius: 6.5, Halo: true,
	}
}

// BaseR returns the metrics of R's base graphics.
func BaseR() Metrics {
	return Metrics{
		TitleSize: 14.4, LabelSize: 12, SmallSize: 12, BlackText: true,
		BottomLeft: vg.Point{X: 2, Y: 16}, TopRight: vg.Point{X: 31, Y: 22}, HeadingGap: 21, Indent: 57,
		CenteredHeadings: true, SparseLegend: true,
		BorderInk: 1, AxisInk: 1, TickLength: 7, TickGap: 7, LabelGap: 15, Padding: 0.04, Boxed: true, TurnedTicks: true,
		TickSpacing: func(axes vg.Point, _ vg.Length) vg.Point {
			return vg.Point{X: max(axes.X/5.5, 60), Y: max(axes.Y/4.8, 45)}
		},
		MarkerScale: 0.8, MaxRadius: 3.2,
	}
}
