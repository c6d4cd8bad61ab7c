package chart

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/plane"
)

// What it costs a label to cover things.
const (
	CoversLine   = 2.0
	CoversMarker = 5.0
	CoversText   = 40.0
)

// obstacleCell is the side of the squares by which the map keeps count.
const obstacleCell = 2.5

// Obstacles is a map of what a panel holds, in which labels find free places.
type Obstacles struct {
	view   vg.Rectangle
	across int
	cells  []float32
}

// NewObstacles returns the map of a panel that has only its legend.
func NewObstacles(v *Viewport) *Obstacles {
	o := &Obstacles{view: v.Rectangle, across: int(v.Size().X/obstacleCell) + 1}
	o.cells = make([]float32, o.across*(int(v.Size().Y/obstacleCell)+1))
	o.Add(v.Legend, CoversText)
	return o
}

// rows yields the cells that a rectangle touches, a row at a time.
func (o *Obstacles) rows(r vg.Rectangle) func(yield func([]float32) bool) {
	return func(yield func([]float32) bool) {
		if !Overlap(r, o.view) {
			return
		}
		view := Viewport{Rectangle: o.view}
		low, high := view.Pinned(r.Min).Sub(view.Min).Scale(1/obstacleCell), view.Pinned(r.Max).Sub(view.Min).Scale(1/obstacleCell)
		for y := int(low.Y); y <= int(high.Y) && (y+1)*o.across <= len(o.cells); y++ {
			if !yield(o.cells[y*o.across+int(low.X) : y*o.across+min(int(high.X)+1, o.across)]) {
				return
			}
		}
	}
}

// Add notes a thing, with the cost of covering it.
func (o *Obstacles) Add(r vg.Rectangle, cost float32) {
	for row := range o.rows(r) {
		for i := range row {
			row[i] = max(row[i], cost)
		}
	}
}

// AddLines notes lines, which must have been clipped.
func (o *Obstacles) AddLines(lines ...[]vg.Point) {
	for at := range Along(obstacleCell, lines...) {
		o.Add(SquareAt(at, 1.5), CoversLine)
	}
}

// Cost adds up what a rectangle covers. It is infinite for one that leaves the panel.
func (o *Obstacles) Cost(r vg.Rectangle) (sum float64) {
	if !plane.Contains(o.view, r.Min) || !plane.Contains(o.view, r.Max) {
		return math.Inf(1)
	}
	for row := range o.rows(r) {
		for _, cost := range row {
			sum += float64(cost)
		}
	}
	return sum
}

// Beside finds the cheapest place of a size round a point, at one of some gaps.
// A wider gap has to earn its distance, and up and right go first.
func (o *Obstacles) Beside(at, size vg.Point, gaps ...vg.Length) (best vg.Rectangle, least float64) {
	best, least = Toward(at, Polar(1, 45), gaps[0], size), math.Inf(1)
	for _, gap := range gaps {
		for i, degrees := range [...]float64{45, 135, 315, 225, 0, 90, 180, 270, 22, 68, 112, 158, 202, 248, 292, 338} {
			r, penalty := Toward(at, Polar(1, degrees), gap, size), float64(gap-gaps[0])+float64(i)/16
			if penalty >= least {
				return best, least
			}
			if cost := o.Cost(r) + penalty; cost < least {
				best, least = r, cost
			}
		}
	}
	return best, least
}

// Toward returns the rectangle of a size that lies a gap from a point, in a direction of length 1.
func Toward(at, direction vg.Point, gap vg.Length, size vg.Point) vg.Rectangle {
	// On a diagonal a corner faces the point, and else a side.
	slide := func(part vg.Length) vg.Length { return (min(max(part*math.Sqrt2, -1), 1) - 1) / 2 }
	corner := at.Add(direction.Scale(gap)).Add(vg.Point{X: slide(direction.X) * size.X, Y: slide(direction.Y) * size.Y})
	return vg.Rectangle{Min: corner, Max: corner.Add(size)}
}

// Overlap reports whether two rectangles share some area.
func Overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// Along yields points that are evenly apart along lines.
func Along(spacing vg.Length, lines ...[]vg.Point) func(yield func(vg.Point) bool) {
	return func(yield func(vg.Point) bool) {
		for _, line := range lines {
			var next vg.Length
			for i := 1; i < len(line); i++ {
				length := plane.Length(line[i].Sub(line[i-1]))
				for ; next < length; next += spacing {
					if !yield(plane.Between(line[i-1], line[i], float64(next/length))) {
						return
					}
				}
				next -= length
			}
		}
	}
}

// Nearest returns the point of some lines that is nearest to another, and how far that is.
func Nearest(to vg.Point, lines ...[]vg.Point) (nearest vg.Point, distance vg.Length) {
	least := vg.Length(math.Inf(1))
	for _, line := range lines {
		for i := 1; i < len(line); i++ {
			along, at := line[i].Sub(line[i-1]), line[i]
			if length := along.Dot(along); length > 0 {
				at = plane.Between(line[i-1], line[i], min(max(float64(to.Sub(line[i-1]).Dot(along)/length), 0), 1))
			}
			if square := at.Sub(to).Dot(at.Sub(to)); square < least {
				nearest, least = at, square
			}
		}
	}
	return nearest, vg.Length(math.Sqrt(float64(least)))
}
