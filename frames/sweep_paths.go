package frames

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/experiment"
)

// pathBoxes shows each weight but the bias against the value: the coefficient paths.
func (w *sweep) pathBoxes() (boxes []*Box) {
	for _, st := range w.studies {
		traces, label := w.pathTraces(st)
		y := Axis{Label: label}
		for _, t := range traces {
			for _, value := range t.values {
				y.Add(value)
			}
		}
		b := w.traceBox([]*study{st}, y, traces)
		labelled := standingOut(traces, y.Span())
		for i, t := range slices.Backward(traces) {
			if !slices.Contains(labelled, i) {
				b.Legend = chart.Merged(b.Legend, chart.LineEntry(t.name, t.pen).Essential())
			}
		}
		curves := b.Axes.Layers
		b.Axes.Layers = func(v *Viewport) []chart.Layer {
			zero := w.Pen(0.55, 1)
			axis := chart.Layer{Fixed: func(c vg.Canvas) { zero.Stroke(c, v.Clip(v.At(v.X.Min, 0), v.At(v.X.Max, 0))...) }}
			return slices.Concat([]chart.Layer{axis}, curves(v), []chart.Layer{w.pathLabels(v, st, traces, labelled)})
		}
		if w.several() {
			b.Heading.Name = w.Say("heading.run_panel", "run", st.name, "panel", w.Say("curves.weights"))
		}
		boxes = append(boxes, b)
	}
	return boxes
}

// standingOut returns the indexes of the few named paths that somewhere keep well clear of all the others.
func standingOut(traces []trace, span float64) (indexes []int) {
	const most, gap = 6, 0.05
	for i, t := range slices.Backward(traces) {
		apart := func(at int) bool {
			return !math.IsNaN(t.values[at]) && !slices.ContainsFunc(evenSteps(0, len(traces)-1, 0), func(other int) bool {
				return other != i && math.Abs(traces[other].values[at]-t.values[at]) < gap*span
			})
		}
		if len(indexes) < most && !t.unnamed && slices.ContainsFunc(spread(len(t.values), 40), apart) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// pathLabels names some paths beside their lines, once those have grown so far.
func (w *sweep) pathLabels(v *Viewport, st *study, traces []trace, labelled []int) chart.Layer {
	_, places := w.valueAxis()
	lines := make([][][]vg.Point, len(traces))
	for i, t := range traces {
		var line []vg.Point
		for _, at := range spread(len(places), 60) {
			if !math.IsNaN(t.values[at]) {
				line = append(line, v.At(places[at], t.values[at]))
			}
		}
		lines[i] = v.Clip(line...)
	}
	obstacles, labels, own := chart.NewObstacles(v), []chart.Label{}, [][][]vg.Point{}
	for _, i := range labelled {
		labels, own = append(labels, w.Label(traces[i].name, traces[i].pen)), append(own, lines[i])
	}
	if end := v.At(places[st.ending.place], 0).X; st.ending.marked {
		obstacles.AddLines([]vg.Point{{X: end, Y: v.Min.Y}, {X: end, Y: v.Max.Y}})
		obstacles.Add(vg.Rectangle{Min: vg.Point{X: end - 100, Y: v.Max.Y - 26}, Max: vg.Point{X: end + 100, Y: v.Max.Y}}, chart.CoversText)
	}
	chart.PlaceLabels(obstacles, labels, slices.Concat(own, [][][]vg.Point{others(lines, labelled)}))
	start := v.At(places[0], 0).X
	return chart.Layer{Moving: func(c vg.Canvas, d *Drawing) {
		reach := math.Abs(float64(v.At(places[int(w.progress(d.Moment))], 0).X - start))
		chart.DrawLabels(c, v, slices.DeleteFunc(slices.Clone(labels), func(l chart.Label) bool { return math.Abs(float64(l.Anchor.X-start)) > reach+1 })...)
	}}
}

// others joins the lines that are not listed.
func others(lines [][][]vg.Point, listed []int) (rest [][]vg.Point) {
	for i, own := range lines {
		if !slices.Contains(listed, i) {
			rest = append(rest, own...)
		}
	}
	return rest
}

// pathTraces returns the paths of the largest weights, of which the very largest
// have colours and names. They come in the order in which they are drawn.
func (w *sweep) pathTraces(st *study) (traces []trace, label string) {
	widest := slices.MaxFunc(st.Points, func(a, b experiment.Point) int { return len(a.Fit.Weights) - len(b.Fit.Weights) }).Fit
	m, label := widest.Model, w.Say("curves.weight")
	if widest.Standardized != nil {
		label = w.Say("experiment.standardized_weight")
	}
	named := &Track{History: &learn.History{Data: w.data, Model: m}}
	terms, rows := termNames(w.Setup, named), rowNames(w.Setup, named)
	type path struct {
		row, term int
		size      float64
	}
	weight := func(p *experiment.Point, row, term int) float64 {
		weights, width := p.Fit.Weights, p.Fit.Model.Width()
		switch {
		case drawable(&p.Fit) == nil, !slices.Equal(p.Fit.Model.Centres, m.Centres): // Those are weights of other terms.
			return math.NaN()
		case term >= width:
			return 0
		case p.Fit.Standardized != nil:
			weights = p.Fit.Standardized
		}
		return weights[row*width+term]
	}
	var paths []path
	for row := range rows {
		for term := min(1, len(terms)-1); term < len(terms); term++ {
			// Their sum over the sweep favours the weights that a penalty removes last.
			one := path{row: row, term: term}
			for i := range st.Points {
				if size := math.Abs(weight(&st.Points[i], row, term)); size > 0 {
					one.size += size
				}
			}
			paths = append(paths, one)
		}
	}
	slices.SortStableFunc(paths, func(a, b path) int { return cmp.Compare(b.size, a.size) })
	if len(paths) > mostWeights {
		label = w.Say("experiment.largest_weights", "weight", label, "shown", strconv.Itoa(mostWeights), "all", strconv.Itoa(len(paths)))
		paths = paths[:mostWeights]
	}
	colored := min(len(paths), len(w.Colors), 10)
	slices.SortFunc(paths[:colored], func(a, b path) int { return cmp.Or(a.row-b.row, a.term-b.term) })
	for i, one := range slices.Backward(paths) {
		t := w.newTrace(st, terms[one.term], i, func(p *experiment.Point) float64 { return weight(p, one.row, one.term) })
		if t.bare = true; len(rows) > 1 {
			t.name = w.Say("heading.run_panel", "run", rows[one.row], "panel", t.name)
		}
		if i >= colored {
			t.unnamed = true
			t.name, t.pen = w.Count("experiment.other_weights", len(paths)-colored), w.Pen(chart.FaintInk, 1.2)
		}
		traces = append(traces, t)
	}
	return traces, label
}
