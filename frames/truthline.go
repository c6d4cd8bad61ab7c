package frames

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn/formula"
)

// truthLines returns the graph of a curve, or the zero set of a score, where that is defined.
func truthLines(v *Viewport, truth *formula.Formula) (lines [][]vg.Point) {
	if truth.Inputs() == 2 {
		const positive, undefined = 1, 2
		_, borders := plane.NewGrid(v.Rectangle, gridSpacing, func(at vg.Point) int {
			score := truth.At(v.Values(at))
			if math.IsNaN(score) {
				return undefined
			}
			return btoi(score > 0)
		}).Trace(positive, positive)
		return borders
	}
	var line []vg.Point
	for across := v.Min.X; across < v.Max.X+1; across++ {
		x, _ := v.Values(vg.Point{X: min(across, v.Max.X)})
		y := truth.At(x, 0)
		at := v.At(x, y)
		// A leap across the whole view is a pole, not a slope.
		if undefined := math.IsNaN(y) || math.IsInf(y, 0); undefined || line != nil && math.Abs(float64(at.Y-line[len(line)-1].Y)) > float64(v.Size().Y) {
			if lines, line = append(lines, v.Clip(line...)...), nil; undefined {
				continue
			}
		}
		line = append(line, at)
	}
	return append(lines, v.Clip(line...)...)
}
