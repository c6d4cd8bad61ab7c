package frames

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn/experiment"
)

// bins divide an axis evenly. Values beyond them go in the first or the last.
type bins struct {
	start, width float64
	count        int
	log          bool
	// beyond counts the values that are past the last edge.
	beyond int
}

func (b bins) position(v float64) float64 {
	if b.log {
		return math.Log10(v)
	}
	return v
}

func (b bins) edge(i int) float64 { return b.start + float64(i)*b.width }

func (b bins) index(v float64) int {
	return int(min(max(math.Floor((b.position(v)-b.start)/b.width), 0), float64(b.count-1)))
}

// newBins suits bins to sorted values. If those are multiples of a unit, each
// bin holds as many multiples, or the bars would have a ripple that is not in the data.
func newBins(sorted []float64, unit float64, each int) bins {
	if len(sorted) == 0 {
		return bins{width: 1, count: 1}
	}
	quantile := func(q float64) float64 { return sorted[int(q*float64(len(sorted)-1))] }
	lo, hi, wanted := sorted[0], sorted[len(sorted)-1], min(max(math.Round(2*math.Cbrt(float64(each))), 8), 36)
	var b bins
	switch far := quantile(0.99); {
	case lo > 0 && far > 8*quantile(0.5) && far > 100*quantile(0.01) && quantile(0.01) > 1e-12*quantile(0.5):
		b.log, unit, lo, hi = true, 0, math.Log10(max(lo, quantile(0.01)/10)), math.Log10(hi)
	case far > lo && hi-lo > 2*(far-lo): // A few far runs would squeeze the rest into one bar.
		hi = far + (far-lo)/4
	}
	switch {
	case unit > 0:
		b.start, b.width = lo-unit/2, unit*math.Max(math.Round((hi-lo)/unit/wanted), 1)
	case hi-lo <= 1e-9*math.Abs(hi):
		b.width = cmp.Or(math.Abs(hi)/100, 0.01)
		b.start = lo - b.width/2
	default:
		b.start, b.width = lo, (hi-lo)/wanted*(1+1e-9)
	}
	b.count = int((hi-b.start)/b.width) + 1
	for _, v := range slices.Backward(sorted) {
		if b.position(v) < b.edge(b.count) {
			break
		}
		b.beyond++
	}
	return b
}

// unit returns what the shown measure of a run is a multiple of, or 0.
func (r *repeat) unit() float64 {
	first := r.studies[0]
	sample, _ := first.Experiment.Rows(0) // It has been drawn before.
	switch v := first.Experiment.Validation; {
	case r.measure == experiment.Steps:
		return 1
	case r.measure == experiment.ErrorRate:
		return 100 / float64(sample.Data.Len())
	case r.measure == experiment.TestErrorRate:
		return 100 / float64(sample.Test.Len())
	case r.measure == experiment.ValidationErrorRate && v.Folds > 0:
		return 100 / float64(sample.Data.Len())
	case r.measure == experiment.ValidationErrorRate:
		return 100 / float64(len(first.Splits[0].Held))
	}
	return 0
}

// histogram is one study's bars at each of the scene's steps.
type histogram struct {
	*study
	counts     map[int][]float64
	line, mean chart.Pen
	tint       color.Color
	dot        chart.Symbol
	label      ruleLabel
}

func (r *repeat) scoreBox() (*Box, error) {
	var values []float64
	for _, st := range r.studies {
		for _, run := range st.Runs {
			if run.Scores.Has(r.measure) {
				values = append(values, plotted(r.measure, run.Scores[r.measure]))
			}
		}
	}
	slices.Sort(values)
	b, box, tallest := newBins(values, r.unit(), r.last()), new(Box), 1.0
	all := make([]histogram, len(r.studies))
	for i, st := range r.studies {
		all[i] = r.newHistogram(st, b)
		tallest = max(tallest, slices.Max(all[i].counts[slices.Max(r.Steps())]))
		if r.several() {
			box.Legend = append(box.Legend, chart.LineEntry(st.name, all[i].line).Essential())
		}
	}
	if b.beyond > 0 {
		box.Legend = append(box.Legend, chart.Remark(r.Count("experiment.beyond", b.beyond, "most", chart.Number(values[len(values)-1], 3))).Essential())
	}
	x := Axis{Range: Range{Min: b.start - b.width/2, Max: b.edge(b.count) + b.width/2}, Label: r.Say("experiment." + r.measure.String()), Log: b.log, Exact: true}
	if b.count < 5 { // One bar as wide as the panel would not look like one.
		x.Range = Range{Min: b.start - 3*b.width, Max: b.edge(b.count) + 3*b.width}
	}
	if x.Whole = r.measure == experiment.Steps && !b.log; !b.log {
		x.Min = max(x.Min, min(b.start, 0))
	}
	// The means are named above the bars.
	y := Axis{Range: Range{Max: tallest / (0.95 - 0.065*float64(min(len(all), 6)))}, Label: r.Say("experiment.runs"), Whole: true, Exact: true}
	box.Axes = &Axes{X: x, Y: y, Grid: true, Layers: func(v *Viewport) []chart.Layer {
		return []chart.Layer{{Moving: func(c vg.Canvas, d *Drawing) {
			drawBars(c, v, b, all, d.Moment)
			for _, h := range all {
				r.drawLatest(c, v, b, h, d.Moment)
			}
			for _, h := range all {
				if x, text := r.meanAt(b, h, d.Moment); text != "" {
					rule(c, v, h.mean, x)
				}
			}
			for _, h := range all {
				if x, text := r.meanAt(b, h, d.Moment); text != "" {
					h.label.draw(c, v, x, text)
				}
			}
		}}}
	}}
	return box, nil
}

func (r *repeat) newHistogram(st *study, b bins) histogram {
	which := r.curveColor(st.index)
	h := histogram{study: st, counts: map[int][]float64{}, line: r.CurvePen(which), mean: r.Pen(1, 2).Dashed(), tint: r.Background(r.Color(which), 0.45)}
	if h.line.Width = 2; r.several() {
		h.mean, h.tint = r.ColorPen(r.Color(which), 1, 2).Dashed(), r.Background(r.Color(which), 0.2)
	} else {
		h.line = r.ColorPen(r.Color(which), 1, 1.2)
	}
	h.label = newRuleLabel(r.Style, h.mean, st.index)
	h.dot = r.Symbol(chart.Mark{Color: r.Color(which), Strength: 1, Marker: Down}, 7, false)
	counts, done := make([]float64, b.count), 0
	for _, step := range r.Steps() {
		for _, run := range st.Runs[done:step] {
			if run.Scores.Has(r.measure) {
				counts[b.index(plotted(r.measure, run.Scores[r.measure]))]++
			}
		}
		h.counts[step], done = slices.Clone(counts), step
	}
	return h
}

// top returns the height on the page of a bar. One that holds anything can be seen.
func (h histogram) top(v *Viewport, m Moment, bin int) vg.Length {
	count := h.counts[m.Step][bin]
	if m.Fraction > 0 {
		count = lerp(count, h.counts[m.Next][bin], m.Fraction)
	}
	return min(max(v.At(0, count).Y, v.At(0, 0).Y+vg.Length(min(count, 1))*3), v.Max.Y)
}

// drawBars fills the shorter bar of a bin over the taller, and outlines them all.
func drawBars(c vg.Canvas, v *Viewport, b bins, all []histogram, m Moment) {
	floor, order := max(v.At(0, 0).Y, v.Min.Y), slices.Clone(all)
	edge := func(bin int) vg.Length { return v.Pinned(v.At(b.edge(bin), 0)).X }
	for bin := range b.count {
		slices.SortStableFunc(order, func(a, b histogram) int { return cmp.Compare(b.top(v, m, bin), a.top(v, m, bin)) })
		for _, h := range order {
			if top := h.top(v, m, bin); top > floor {
				chart.Fill(c, h.tint, plane.Rectangle(vg.Rectangle{Min: vg.Point{X: edge(bin), Y: floor}, Max: vg.Point{X: edge(bin + 1), Y: top}}))
			}
		}
	}
	for _, h := range all {
		var lines [][]vg.Point
		for bin := range b.count {
			top := h.top(v, m, bin)
			if top <= floor {
				continue
			}
			left, right := edge(bin), edge(bin+1)
			// Outlines that overlap are told apart best without the lines between bars.
			if last := len(lines) - 1; len(all) > 1 && last >= 0 && lines[last][len(lines[last])-1].X == left {
				lines[last] = lines[last][:len(lines[last])-1]
			} else {
				lines = append(lines, []vg.Point{{X: left, Y: floor}})
			}
			lines[len(lines)-1] = append(lines[len(lines)-1], vg.Point{X: left, Y: top}, vg.Point{X: right, Y: top}, vg.Point{X: right, Y: floor})
		}
		h.line.Stroke(c, lines...)
	}
}

// drawLatest points at the bar of a run that is shown alone, and drops the next onto its own.
func (r *repeat) drawLatest(c vg.Canvas, v *Viewport, b bins, h histogram, m Moment) {
	run, fall := m.Step, 0.0
	if m.Fraction > 0 {
		run, fall = m.Next, 1-m.Fraction
	}
	if run < 1 || !r.single(run) || !h.Runs[run-1].Scores.Has(r.measure) {
		return
	}
	bin := b.index(plotted(r.measure, h.Runs[run-1].Scores[r.measure]))
	at := vg.Point{X: v.At(b.edge(bin)+b.width/2, 0).X, Y: h.top(v, m, bin) + 13}
	if at.Y += vg.Length(fall) * (v.Max.Y - at.Y) / 2; v.Shows(at) {
		h.dot.Draw(c, at)
	}
}

// meanAt returns the place of the mean so far, and its label or "".
func (r *repeat) meanAt(b bins, h histogram, m Moment) (x float64, label string) {
	now := r.tallies[h.index][m.Step]
	if now.counted == 0 {
		return 0, ""
	}
	mean := now.means[r.measure]
	if m.Fraction > 0 {
		mean = lerp(mean, r.tallies[h.index][m.Next].means[r.measure], m.Fraction)
	}
	return b.position(plotted(r.measure, mean)), r.Say("experiment.mean", "value", scoreText(r.measure, now.means[r.measure]))
}
