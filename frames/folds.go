package frames

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"time"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn/experiment"
)

// folds shows a validation split by split. At step 0 no row is held out yet, and
// after the last of several folds a step shows them all, with their mean.
type folds struct {
	*experimentSetup
	count int
	twins []experiment.Measure
	// shown is the measure of the bars.
	shown experiment.Measure
}

func newFolds(l *experimentSetup) folds {
	f := folds{experimentSetup: l, count: len(l.studies[0].Splits), twins: l.twins(), shown: l.measure}
	if at := slices.IndexFunc(f.twins, func(m experiment.Measure) bool { return rowsOf(m) == 1 }); at >= 0 {
		f.shown = f.twins[at]
	}
	return f
}

func (f folds) last() int { return f.count + btoi(f.count > 1) }

func (f folds) frames(o *Options) ([]int, error) {
	switch budget := f.frameBudget(o, 12); {
	case o.At != nil:
		return o.At, nil
	case f.forSheet:
		return evenSteps(1, f.count, budget), nil
	default:
		return evenSteps(0, f.last(), budget), nil
	}
}

func (f folds) pace(step, next int) (rest, move time.Duration) {
	switch {
	case step == next:
		return 2 * time.Second, 0
	case f.count <= 12 || step <= 3 || next == f.last():
		return 1200 * time.Millisecond, 600 * time.Millisecond
	}
	return 0, 120 * time.Millisecond
}

func (f folds) clock(step int) string {
	switch {
	case step == 0:
		return f.Count("experiment.all_rows", f.data.Len())
	case f.count == 1:
		return f.Count("experiment.holdout", len(f.studies[0].Splits[0].Held))
	case step > f.count:
		return f.Count("experiment.mean_of_folds", f.count)
	}
	return f.Say("experiment.fold", "fold", strconv.Itoa(step), "folds", strconv.Itoa(f.count))
}

func (f folds) subject() string {
	if f.count == 1 {
		return f.Say("experiment.of_holdout")
	}
	return f.Count("experiment.of_folds", f.count)
}

// mean returns a study's mean scores over its splits. They are NaN if any diverged.
func (f folds) mean(st *study) (mean experiment.Scores) {
	for _, split := range st.Splits {
		for m, score := range split.Scores {
			mean[m] += score / float64(f.count)
		}
	}
	return mean
}

func (f folds) scores(st *study, step int) experiment.Scores {
	if step < 1 || step > f.count {
		return f.mean(st)
	}
	return st.Splits[step-1].Scores
}

func (f folds) facts(st *study, m Moment) []string {
	if m.Step == 0 {
		return nil
	}
	if facts := f.scoreFacts(f.twins, f.scores(st, m.Step)); facts != nil {
		return facts
	}
	return []string{f.Say("heading.diverged")}
}

func (f folds) panel(st *study) (*trialPanel, error) {
	sample, err := st.Experiment.Rows(0)
	if err != nil {
		return nil, err
	}
	g := newTrialPanel(st, sample)
	g.pileName = f.Say("experiment.each_fold")
	for i := 0; i < min(f.count, experiment.KeptFits) && f.count > 1 && !f.forSheet; i++ {
		g.pile = append(g.pile, st.Splits[i].Fit)
	}
	if f.count > 1 {
		g.fitName, g.fitFrom = f.Say("experiment.fit_on_all"), slices.IndexFunc(f.Frames, func(m Moment) bool { return m.Step > f.count })
	}
	for _, step := range f.Steps() {
		at := &shot{rows: f.data, truth: sample.Truth, piled: min(max(step-1, 0), len(g.pile))}
		if h := st.History; step > f.count {
			at.fit = drawable(&experiment.Fit{Model: h.Model, Weights: h.Result(h.Steps()), Status: h.Status})
		} else if step > 0 {
			at.held, at.fit = st.Splits[step-1].Held, drawable(&st.Splits[step-1].Fit)
		}
		g.shots[step] = at
	}
	return g, nil
}

// revealed returns how much of a split has appeared, from 0 to 1.
func revealed(m Moment, split int) float64 {
	return min(max(lerp(float64(m.Step), float64(m.Next), m.Fraction)-float64(split), 0), 1)
}

// scoreBox shows which rows each split holds out, over how each does on them.
func (f folds) scoreBox() (*Box, error) {
	b := &Box{Columns: 1, Children: []*Box{{Axes: f.stripAxes()}, {Axes: f.barAxes()}}}
	for kind, name := range []string{f.Say("experiment.training"), f.Say("experiment.validation")} {
		with := f.stripColor(kind == 1)
		b.Legend = append(b.Legend, chart.AreaEntry(name, 16, func(c vg.Canvas, r vg.Rectangle) { chart.Fill(c, with, plane.Rectangle(r)) }).Essential())
	}
	for i := 0; i < len(f.studies) && f.several(); i++ {
		with := f.barColor(f.studies[i])
		b.Legend = append(b.Legend, chart.AreaEntry(f.studies[i].name, 16, func(c vg.Canvas, r vg.Rectangle) { chart.Fill(c, with, plane.Rectangle(r)) }).Essential())
	}
	if f.count > 1 {
		mean := chart.LineEntry(f.Say("experiment.mean_line"), f.Pen(1, 2).Dashed()).Essential()
		mean.While = func(m Moment) bool { return m.Step > f.count }
		b.Legend = append(b.Legend, mean)
	}
	return b, nil
}

func (f folds) stripColor(held bool) color.Color {
	switch {
	case !held:
		return f.Background(f.Ink, 0.14)
	case f.several():
		return f.Background(f.Ink, 0.8)
	}
	return f.Background(f.Color(f.curveColor(1)), 1)
}

func (f folds) barColor(st *study) color.Color {
	if !f.several() {
		return f.stripColor(true)
	}
	return f.Background(f.Color(f.curveColor(st.index)), 1)
}

// foldAxis has the splits at 0, 1, 2 and so on where it names each, and else from 1.
func (f folds) foldAxis() (a Axis, first float64) {
	a = Axis{Label: f.Say("experiment.fold_axis"), Whole: true, Exact: true}
	switch {
	case f.count == 1:
		a.Label, a.Names = "", []string{}
	case f.count <= 8:
		for split := range f.count {
			a.Names = append(a.Names, strconv.Itoa(split+1))
		}
	default:
		first = 1
	}
	a.Range = Range{Min: first - 0.6, Max: first + float64(f.count) - 0.4}
	return a, first
}

// stripAxes have a strip of all the rows for each split, with those that it holds out in colour.
func (f folds) stripAxes() *Axes {
	rows := f.data.Len()
	x := Axis{Range: Range{Min: 0.5, Max: float64(rows) + 0.5}, Label: f.Say("experiment.row_axis"), Whole: true, Exact: true}
	y, first := f.foldAxis()
	slices.Reverse(y.Names) // A few read best from the top down.
	height := func(split int) float64 {
		if y.Names != nil {
			split = f.count - 1 - split
		}
		return first + float64(split)
	}
	return &Axes{X: x, Y: y, Layers: func(v *Viewport) []chart.Layer {
		plain, held := f.stripColor(false), f.stripColor(true)
		// Of more rows or splits than there are pixels, evenly spaced ones stand for the rest.
		cells, splits := min(rows, int(v.Size().X)), spread(f.count, int(v.Size().Y))
		half := 0.38 * float64(f.count) / float64(len(splits))
		if f.count > 20 {
			half /= 0.76
		}
		block := func(split, from, to int) plane.Polygon {
			across := func(cell int) float64 { return 0.5 + float64(cell)*float64(rows)/float64(cells) }
			return plane.Rectangle(vg.Rectangle{Min: v.Pinned(v.At(across(from), height(split)-half)), Max: v.Pinned(v.At(across(to), height(split)+half))})
		}
		var strips []plane.Polygon
		marks := make([][]plane.Polygon, len(splits))
		for i, split := range splits {
			strips = append(strips, block(split, 0, cells))
			rowsHeld, start := f.studies[0].Splits[split].Held, -1
			for cell := range cells + 1 {
				at, isHeld := slices.BinarySearch(rowsHeld, int32(cell*rows/cells))
				if len(rowsHeld) < cells/8 { // Each of a few rows must show.
					isHeld = at < len(rowsHeld) && int(rowsHeld[at]) < (cell+1)*rows/cells
				}
				if isHeld && start < 0 {
					start = cell
				} else if !isHeld && start >= 0 {
					marks[i], start = append(marks[i], block(split, start, cell)), -1
				}
			}
		}
		return []chart.Layer{{Fixed: func(c vg.Canvas) { chart.Fill(c, plain, strips...) }}, {Moving: func(c vg.Canvas, d *Drawing) {
			for i, split := range splits {
				if revealed(d.Moment, split) > 0.5 {
					chart.Fill(c, held, marks[i]...)
				}
			}
		}}}
	}}
}

// barAxes have each split's score, and at the end the mean.
func (f folds) barAxes() *Axes {
	// Alone, a study's training score stands beside each bar.
	type series struct {
		*study
		measure experiment.Measure
		color   color.Color
	}
	var all []series
	if training := trainingTwin(f.shown); !f.several() && training != f.shown && f.count <= 20 {
		all = append(all, series{f.studies[0], training, f.stripColor(false)})
	}
	for _, st := range f.studies {
		all = append(all, series{st, f.shown, f.barColor(st)})
	}
	y := Axis{Label: f.Say("experiment." + f.shown.String()), Exact: true}
	if len(all) > len(f.studies) {
		y.Label = f.Say([...]string{"curves.loss", "curves.error_rate"}[btoi(f.shown.IsRate())])
	}
	for _, one := range all {
		for _, split := range one.Splits {
			y.Add(1.1 * plotted(one.measure, split.Scores[one.measure]))
		}
	}
	if y.Max == 0 {
		y.Max = 1
	}
	x, first := f.foldAxis()
	return &Axes{X: x, Y: y, Grid: true, Layers: func(v *Viewport) []chart.Layer {
		width := 0.76 / float64(len(all))
		layers := []chart.Layer{{Moving: func(c vg.Canvas, d *Drawing) {
			for i, one := range all {
				var bars []plane.Polygon
				for k, split := range one.Splits {
					if height := revealed(d.Moment, k) * plotted(one.measure, split.Scores[one.measure]); height > 0 {
						left := first + float64(k) - 0.38 + float64(i)*width
						bars = append(bars, plane.Rectangle(vg.Rectangle{Min: v.Pinned(v.At(left, 0)), Max: v.Pinned(v.At(left+width, height))}))
					}
				}
				chart.Fill(c, one.color, bars...)
			}
		}}}
		for _, st := range f.studies {
			if mean := f.mean(st)[f.shown]; f.count > 1 && !math.IsNaN(mean) {
				layers = append(layers, f.meanLayer(v, st, mean))
			}
		}
		return layers
	}}
}

func (f folds) meanLayer(v *Viewport, st *study, mean float64) chart.Layer {
	pen, height := f.Pen(1, 2).Dashed(), v.At(0, plotted(f.shown, mean)).Y
	if f.several() {
		pen = f.ColorPen(f.Color(f.curveColor(st.index)), 1, 2).Dashed()
	}
	return chart.Layer{Moving: func(c vg.Canvas, d *Drawing) {
		if share := revealed(d.Moment, f.count); share > 0 {
			pen.Stroke(c, v.Clip(vg.Point{X: v.Min.X, Y: height}, vg.Point{X: v.Min.X + vg.Length(share)*v.Size().X, Y: height})...)
		}
	}}
}
