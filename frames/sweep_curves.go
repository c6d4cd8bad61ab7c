package frames

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn/experiment"
)

// trace is a curve against the swept value. It has a gap where a value is NaN.
type trace struct {
	name   string
	pen    chart.Pen
	mark   chart.Mark
	values []float64
	// least and most, if set, are the ends of a bar at each value.
	least, most []float64
	// decides marks a curve of held-out rows, whose low point the axis must show well.
	decides bool
	// bare leaves out the markers, and unnamed marks one of many that share a name.
	bare, unnamed bool
}

func (w *sweep) newTrace(st *study, name string, color int, value func(*experiment.Point) float64) trace {
	return trace{name: name, pen: w.CurvePen(color), mark: chart.Mark{Color: w.Color(color), Strength: 1, Marker: Circle}, values: w.along(st, value)}
}

// along returns a number of each point, in the order in which they are shown.
func (w *sweep) along(st *study, value func(*experiment.Point) float64) (values []float64) {
	for _, i := range w.order {
		values = append(values, value(&st.Points[i]))
	}
	return values
}

// scoreTraces returns a study's curves. Alone, colour tells them apart; compared, dashes do.
func (w *sweep) scoreTraces(st *study) (traces []trace) {
	add := func(kind int, name string, value func(*experiment.Point) float64) *trace {
		t := w.newTrace(st, name, w.curveColor(kind), value)
		if w.several() {
			t = w.newTrace(st, name, w.curveColor(st.index), value)
		}
		t.mark.Marker, t.decides = [...]Marker{Circle, Square, Triangle}[kind], kind > 0
		traces = append(traces, t)
		return &traces[len(traces)-1]
	}
	if w.measure == experiment.TruthError {
		part := func(of func(*experiment.Decomposition) float64) func(*experiment.Point) float64 {
			return func(p *experiment.Point) float64 {
				if p.Decomposition == nil {
					return math.NaN()
				}
				return of(p.Decomposition)
			}
		}
		add(0, w.Say("experiment.bias2"), part(func(d *experiment.Decomposition) float64 { return d.Bias2 }))
		add(1, w.Say("experiment.variance"), part(func(d *experiment.Decomposition) float64 { return d.Variance })).decides = false
		add(2, w.Say("experiment.sum"), part(func(d *experiment.Decomposition) float64 { return d.Bias2 + d.Variance }))
		return traces
	}
	for _, m := range w.twins {
		t := add(rowsOf(m), w.shortName(m), func(p *experiment.Point) float64 { return plotted(m, p.Mean[m]) })
		// Many small folds differ by chance far more than values do.
		if v := st.Experiment.Validation; rowsOf(m) == 1 && v.Folds > 0 && w.data.Len() >= 2*v.Folds && v.Folds <= 20 && !w.several() && st.Experiment.Repeat <= 1 {
			t.least = w.along(st, func(p *experiment.Point) float64 { return plotted(m, p.Min[m]) })
			t.most = w.along(st, func(p *experiment.Point) float64 { return plotted(m, p.Max[m]) })
			t.name = w.Say("experiment.validation_spread")
		}
	}
	return traces
}

func (w *sweep) scoreBox() (*Box, error) {
	var traces []trace
	var legend, kinds []chart.Entry
	for _, st := range w.studies {
		own := w.scoreTraces(st)
		for i := range own {
			t := &own[i]
			if !w.several() {
				legend = append(legend, w.traceEntry(*t))
				continue
			}
			// The curve that matters most is the solid one.
			solid := max(slices.IndexFunc(own, func(t trace) bool { return t.decides }), 0)
			if i == solid {
				legend = append(legend, chart.LineEntry(st.name, t.pen).Essential())
			} else {
				t.pen.Width, t.pen.Dashes = 1.6, [][]vg.Length{{2.5, 3}, {8, 5}}[min(i, 1)]
			}
			if key := *t; len(own) > 1 && st.index == 0 {
				key.pen.Color, key.mark.Color = w.Foreground(w.Ink, 1), w.Ink
				kinds = append(kinds, w.traceEntry(key))
			}
		}
		traces = append(traces, own...)
	}
	label := w.Say("experiment." + w.measure.String())
	if len(w.twins) > 1 {
		label = w.Say([...]string{"curves.loss", "curves.error_rate"}[btoi(w.measure.IsRate())])
	}
	b := w.traceBox(w.studies, scoreAxis(label, traces, w.measure), traces)
	b.Legend = slices.Concat(legend, kinds, b.Legend)
	return b, nil
}

func (w *sweep) traceEntry(t trace) chart.Entry {
	e, symbol := chart.LineEntry(t.name, t.pen).Essential(), w.Symbol(t.mark, 4.2, false)
	if line := e.Swatch; len(w.order) <= mostDotted {
		e.Swatch = func(c vg.Canvas, at vg.Point) {
			line(c, at)
			symbol.Draw(c, at)
		}
	}
	return e
}

// scoreAxis is logarithmic where a linear one would flatten the curves. It leaves
// out what is so small or so large that nothing else could be read.
func scoreAxis(label string, traces []trace, m experiment.Measure) Axis {
	all, positive, deciding := chart.EmptyRange(), chart.EmptyRange(), chart.EmptyRange()
	linear := Axis{Label: label, Whole: m == experiment.Steps}
	for _, t := range traces {
		for i, v := range t.values {
			all.Add(v)
			linear.Add(v)
			if v > 0 {
				positive.Add(v)
			}
			if v > 0 && t.decides {
				deciding.Add(v)
			}
			if t.most != nil {
				linear.Add(t.most[i])
			}
		}
	}
	low := positive.Min
	if deciding.Min <= deciding.Max {
		low = deciding.Min
	}
	if m.IsRate() || !(all.Max > 25*low) {
		if linear.Max == 0 {
			linear.Max = 1
		} else if all.Span() > 0 && all.Min > 2*all.Span() && !slices.ContainsFunc(traces, func(t trace) bool { return t.most != nil }) {
			linear.Min = all.Min // so far from 0 the curves would be flat
		}
		return linear
	}
	bottom, top := max(positive.Min, low/300), min(all.Max, low*1e4)
	if deciding.Min > deciding.Max { // Training alone may truly fall by many powers of ten.
		for _, t := range traces {
			known := slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(t.values), math.IsNaN)))
			if len(known) > 0 {
				top = max(top, min(all.Max, 1e3*known[(len(known)-1)/2]))
			}
		}
	}
	return Axis{Range: Range{Min: math.Log10(bottom), Max: math.Log10(top)}, Label: label, Log: true}
}

// valueAxis returns the axis of the swept setting, and each point's place on it.
func (w *sweep) valueAxis() (x Axis, places []float64) {
	x = Axis{Range: chart.EmptyRange(), Label: w.axisLabel(), Whole: true}
	for _, i := range w.order {
		v := w.studies[0].Points[i].Value
		places, x.Whole = append(places, v), x.Whole && v == math.Trunc(v)
	}
	sorted := slices.Sorted(slices.Values(places))
	least := sorted[min(btoi(sorted[0] == 0), len(sorted)-1)]
	// Values that grow by factors crowd into the start of a linear axis.
	n, most := len(sorted), sorted[len(sorted)-1]
	byFactors := least > 0 && most >= 20*least && sorted[(n-1)/2] < most/4 && (w.name != experiment.Rows || most > 100*least)
	switch {
	case byFactors && sorted[0] == 0 && n <= 9: // No logarithm has a place for 0.
		for i, v := range sorted {
			x.Names, places[slices.Index(w.order, w.pointOf(v))] = append(x.Names, valueText(v)), float64(i)
		}
	case byFactors && sorted[0] > 0:
		x.Log, x.Whole = true, false
		for i, v := range places {
			places[i] = math.Log10(v)
		}
	}
	for _, place := range places {
		x.Add(place)
	}
	return x, places
}

func (w *sweep) pointOf(value float64) int {
	return slices.IndexFunc(w.studies[0].Points, func(p experiment.Point) bool { return p.Value == value })
}

// mostDotted is the most values whose markers and error bars can be told apart.
const mostDotted = 32

// traceBox shows curves that grow with the sweep, under a line at the value of the moment.
func (w *sweep) traceBox(studies []*study, y Axis, traces []trace) *Box {
	x, places := w.valueAxis()
	b, cross := new(Box), w.Symbol(chart.Mark{Color: w.Ink, Strength: 1, Marker: Cross}, 5, false)
	diverged := func(at int) bool {
		return slices.ContainsFunc(studies, func(st *study) bool { return st.Points[w.order[at]].Diverged > 0 })
	}
	if slices.ContainsFunc(evenSteps(0, len(places)-1, 0), diverged) {
		b.Legend = append(b.Legend, chart.SymbolEntry(w.Say("heading.diverged"), cross).Essential())
	}
	// What is said of the values stands above the curves.
	lines := btoi(b.Legend != nil)
	for _, st := range studies {
		lines += btoi(st.ending.marked)
	}
	y.Range = y.Drawable()
	y.Max += y.Span() * 0.05 * float64(min(lines, 4))
	b.Axes = &Axes{X: x, Y: y, Grid: true, Layers: func(v *Viewport) []chart.Layer {
		cursor := w.Pen(chart.FaintInk, 1.2)
		layers := []chart.Layer{{Moving: func(c vg.Canvas, d *Drawing) {
			if at := w.progress(d.Moment); d.Step < len(places) && (d.Fraction == 0 || d.Next < len(places)) {
				whole, part := math.Modf(at)
				rule(c, v, cursor, lerp(places[int(whole)], places[min(int(whole)+1, len(places)-1)], part))
			}
		}}}
		for _, t := range traces {
			layers = append(layers, w.traceLayer(v, y, places, t))
		}
		layers = append(layers, chart.Layer{Moving: func(c vg.Canvas, d *Drawing) {
			for i, place := range places[:int(w.progress(d.Moment))+1] {
				if at := (vg.Point{X: v.At(place, 0).X, Y: v.Max.Y - 8}); diverged(i) && v.Shows(at) {
					cross.Draw(c, at)
				}
			}
		}})
		for _, st := range studies {
			if w.concludes {
				layers = append(layers, w.endingLayer(v, places, st, len(studies) > 1))
			}
		}
		return layers
	}}
	return b
}

// progress returns how far the curves have grown, in points from the first.
func (w *sweep) progress(m Moment) float64 {
	last := len(w.order) - 1
	return min(lerp(float64(min(m.Step, last)), float64(min(m.Next, last)), m.Fraction), float64(last))
}

func (w *sweep) traceLayer(v *Viewport, y Axis, places []float64, t trace) chart.Layer {
	at := func(i int, value float64) vg.Point {
		if y.Log {
			value = math.Log10(max(value, 0))
		}
		p := v.At(places[i], value)
		// Far beyond the edge, a line would leave the point before it straight up.
		p.Y = min(max(p.Y, v.Min.Y-4*v.Size().Y), v.Max.Y+4*v.Size().Y)
		return p
	}
	points := make([]vg.Point, len(places))
	for i, value := range t.values {
		points[i] = at(i, value)
	}
	dot, head, bar := w.Symbol(t.mark, 4.2, false), w.Symbol(t.mark, 3.4, false), w.ColorPen(t.mark.Color, 0.7, 1.3)
	var arrows [2]chart.Symbol
	for i, tip := range [...]Marker{Down, Triangle} {
		arrows[i] = w.Symbol(chart.Mark{Color: t.mark.Color, Strength: 1, Marker: tip}, 4, true)
	}
	inside, stride := &Viewport{Rectangle: chart.Inset(v.Rectangle, 6)}, (len(places)+mostDotted-1)/mostDotted
	return chart.Layer{Moving: func(c vg.Canvas, d *Drawing) {
		whole, part := math.Modf(w.progress(d.Moment))
		last := int(whole)
		for i := 0; i <= last && t.most != nil; i += stride {
			if t.most[i] > t.least[i] {
				low, high, wing := at(i, t.least[i]), at(i, t.most[i]), vg.Point{X: 3.5}
				bar.Stroke(c, slices.Concat(v.Clip(low, high), v.Clip(low.Sub(wing), low.Add(wing)), v.Clip(high.Sub(wing), high.Add(wing)))...)
			}
		}
		var line []vg.Point
		for i := 0; i <= last; i++ {
			if line = append(line, points[i]); math.IsNaN(t.values[i]) {
				t.pen.Stroke(c, v.Clip(line[:len(line)-1]...)...)
				line = nil
			}
		}
		if part > 0 && line != nil && !math.IsNaN(t.values[last+1]) {
			line = append(line, points[last].Add(points[last+1].Sub(points[last]).Scale(vg.Length(part))))
		}
		t.pen.Stroke(c, v.Clip(line...)...)
		if t.bare {
			return
		}
		for i, p := range points[:last+1] {
			switch {
			case math.IsNaN(t.values[i]) || stride > 1 || p.X < v.Min.X || p.X > v.Max.X:
			case v.Shows(p):
				dot.Draw(c, p)
			default:
				arrows[btoi(p.Y > v.Max.Y)].Draw(c, vg.Point{X: p.X, Y: inside.Pinned(p).Y})
			}
		}
		if line != nil && stride > 1 && v.Shows(line[len(line)-1]) {
			head.Draw(c, line[len(line)-1])
		}
	}}
}

// endingLayer slides a line back to the value that a study ends on, and names it if it is the best.
func (w *sweep) endingLayer(v *Viewport, places []float64, st *study, colored bool) chart.Layer {
	n, pen := len(places), w.Pen(1, 2).Dashed()
	switch {
	case !st.ending.marked:
		pen = w.Pen(chart.FaintInk, 1.2)
	case colored:
		pen = w.ColorPen(w.Color(w.curveColor(st.index)), 1, 2).Dashed()
	}
	label, end := newRuleLabel(w.Style, pen, st.index*btoi(colored)), places[st.ending.place]
	return chart.Layer{Moving: func(c vg.Canvas, d *Drawing) {
		switch {
		case d.Step == n:
			if rule(c, v, pen, end); st.ending.marked && v.X.Min <= end && end <= v.X.Max {
				label.draw(c, v, end, w.setting(w.point(st, n).Value))
			}
		case d.Next == n && d.Fraction > 0:
			rule(c, v, pen, lerp(places[d.Step], end, d.Fraction))
		}
	}}
}
