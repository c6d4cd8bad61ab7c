package frames

import (
	"cmp"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
)

// lossBars sets runs that are solved in one step side by side. They have no
// curve, so each gets a bar for the training rows and one for the test rows.
func lossBars(s *Setup) *Box {
	b := &Box{Columns: 1}
	colors := []color.Color{s.Foreground(s.Color(firstCurve(s)), 1), s.Foreground(s.Color(firstCurve(s)+1), 0.75)}
	for set, key := range []string{"curves.training", "curves.test"}[:1+btoi(s.Options.Test != nil)] {
		b.Legend = append(b.Legend, chart.AreaEntry(s.Say(key), 16, func(c vg.Canvas, r vg.Rectangle) { chart.Fill(c, colors[set], plane.Rectangle(r)) }))
	}
	for _, kind := range likeLosses(s) {
		b.Children = append(b.Children, barChart(s, kind.label, kind.runs, colors, func(_ *Track, at Scores) []float64 {
			return []float64{kind.training(at), at.Test.Loss}
		}))
	}
	if runs := slices.DeleteFunc(slices.Clone(s.Runs), func(r *Track) bool { return !r.classifies() }); len(runs) > 0 {
		b.Children = append(b.Children, barChart(s, s.Say("curves.error_rate"), runs, colors, func(r *Track, at Scores) []float64 {
			return []float64{100 * float64(at.Train.Errors) / float64(r.Data.Len()), 100 * float64(at.Test.Errors) / float64(cmp.Or(r.Test, r.Data).Len())}
		}))
	}
	customizeLone(s, b.Children[0])
	return b
}

// barChart has a group of bars for each run, under its name. They grow as the runs are solved.
func barChart(s *Setup, label string, runs []*Track, colors []color.Color, valuesOf func(*Track, Scores) []float64) *Box {
	values := make([][]float64, len(runs))
	for i, r := range runs {
		values[i] = valuesOf(r, r.Score(r.Steps()))[:1+btoi(r.Test != nil)]
	}
	// A bar that dwarfs the rest runs off the axis, and its number says how far.
	all, reach := slices.Sorted(slices.Values(slices.Concat(values...))), Range{}
	for i, value := range all {
		if i < (len(all)+1)/2 || len(all) <= 2 || value <= 8*reach.Max || reach.Max < 1e-12 {
			reach.Add(value)
		}
	}
	axes := &Axes{
		X: Axis{Range: Range{Max: 1.3 * cmp.Or(reach.Max, 1)}, Label: label, Exact: true},
		Y: Axis{Range: Range{Min: -float64(len(runs))}, Names: []string{}, Exact: true},
	}
	axes.Layers = func(v *Viewport) (layers []chart.Layer) {
		zero, pitch := v.Pinned(v.At(0, 0)).X, v.At(0, 0).Y-v.At(0, -1).Y
		text := s.Text(min(s.SmallSize, pitch/3.4), 1)
		text.YAlign = draw.YCenter
		thick := min((pitch-1.9*text.Font.Size)/vg.Length(len(values[0])), 34)
		for i, r := range runs {
			top := v.At(0, -float64(i)).Y - 0.4*(pitch-thick*vg.Length(len(values[0]))-text.Font.Size)
			layers = append(layers, r.Layer(func(c vg.Canvas, at *Instant) {
				if s.compares() {
					chart.Write(c, chart.Fitted(text, r.Title, v.Size().X-6), vg.Point{X: v.Min.X + 6, Y: top - 0.4*text.Font.Size}, r.Title)
				}
				grown := min(float64(at.Step)+at.Fraction, 1)
				for set, value := range values[i] {
					upper, number := top-1.2*text.Font.Size-thick*vg.Length(set), chart.Number(value, 3)
					end, middle := v.Pinned(v.At(grown*min(value, v.X.Max), 0)).X, upper-thick/2+1
					var tip vg.Length
					if value > v.X.Max {
						end, tip = v.Min.X+(end-v.Min.X)*(1-(text.Width(number)+thick/2+8)/v.Size().X), thick/2*vg.Length(grown)
					}
					chart.Fill(c, colors[set], plane.Polygon{{X: zero, Y: upper}, {X: zero, Y: upper - thick + 2}, {X: end, Y: upper - thick + 2}, {X: end + tip, Y: middle}, {X: end, Y: upper}})
					if grown == 1 {
						chart.Write(c, text, vg.Point{X: min(end+tip+5, v.Max.X-text.Width(number)), Y: middle}, number)
					}
				}
			}))
		}
		return layers
	}
	return &Box{Axes: axes}
}
