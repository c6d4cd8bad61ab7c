package frames

import "gonum.org/v1/plot/vg"

// addGrid rules the plot at its ticks, so that positions can be read off.
func addGrid(p *dataPlot) {
	if p.part || !p.shows("grid", p.Options.Worksheet) {
		return
	}
	p.addFixed(ground, func(v *Viewport) func(vg.Canvas) {
		var lines [][]vg.Point
		for _, t := range v.Plot.X.Tick.Marker.Ticks(v.X.Min, v.X.Max) {
			lines = append(lines, []vg.Point{v.At(t.Value, v.Y.Min), v.At(t.Value, v.Y.Max)})
		}
		for _, t := range v.Plot.Y.Tick.Marker.Ticks(v.Y.Min, v.Y.Max) {
			lines = append(lines, []vg.Point{v.At(v.X.Min, t.Value), v.At(v.X.Max, t.Value)})
		}
		pen := p.Pen(0.3, 0.8)
		return func(c vg.Canvas) { pen.Stroke(c, lines...) }
	})
}
