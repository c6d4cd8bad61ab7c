package frames

import (
	"cmp"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// addGrid rules the plot at its ticks, so that positions can be read off.
func addGrid(p *dataPlot) {
	if p.part || !p.shows("grid", p.Options.Worksheet) {
		return
	}
	p.addFixed(onGround, func(v *Viewport) func(vg.Canvas) {
		var lines [][]vg.Point
		across, up := v.Plot.X.Tick.Marker.Ticks(v.X.Min, v.X.Max), v.Plot.Y.Tick.Marker.Ticks(v.Y.Min, v.Y.Max)
		if p.axes.Equal && cmp.Or(p.axes.Unit, 1) == 1 && len(across) > 1 && len(up) > 1 {
			across, up = refined(across, up, v.X), refined(up, across, v.Y)
		}
		for _, t := range across {
			lines = append(lines, []vg.Point{v.At(t.Value, v.Y.Min), v.At(t.Value, v.Y.Max)})
		}
		for _, t := range up {
			lines = append(lines, []vg.Point{v.At(v.X.Min, t.Value), v.At(v.X.Max, t.Value)})
		}
		pen := p.Pen(0.3, 0.8)
		return func(c vg.Canvas) { pen.Stroke(c, lines...) }
	})
}

// refined returns ticks with more between them where that makes them as close as the others, so that the grid is of squares.
func refined(ticks, others []plot.Tick, r Range) (all []plot.Tick) {
	step := others[1].Value - others[0].Value
	if parts := (ticks[1].Value - ticks[0].Value) / step; !(parts > 1.5 && parts < 11) || math.Abs(parts-math.Round(parts)) > 1e-6 {
		return ticks
	}
	for i := math.Ceil((r.Min - ticks[0].Value) / step); i <= (r.Max-ticks[0].Value)/step; i++ {
		all = append(all, plot.Tick{Value: ticks[0].Value + i*step})
	}
	return all
}
