package frames

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/experiment"
	"github.com/plaanim/plaanim/learn/formula"
)

// trialPanel is the data panel of an experiment, in which rows and fits come and go.
type trialPanel struct {
	history *learn.History
	// shots has what each of the scene's steps shows.
	shots map[int]*shot
	// pile holds the fits that stay behind, faintly. pileName and fitName are for the legend.
	pile              []experiment.Fit
	pileName, fitName string
	// remark, if set, joins the legend. It is about the rows.
	remark string
	// fitFrom is the first frame at which fitName holds.
	fitFrom int
	// domain, if set, is what the x axis of a regression must hold.
	domain [2]float64
	// truthByDefault draws the shots' truth unasked.
	truthByDefault bool
	// drawn lists, for each sample, the rows that can be, and mostRows is the most at once.
	mostRows int
	drawn    map[*learn.Data][]int32
}

// shot is the data panel at one step. All of it is optional.
type shot struct {
	rows *learn.Data
	// held lists the rows that are held out. If used is set, only those and the held ones are drawn.
	held, used []int32
	fit        *experiment.Fit
	truth      *formula.Formula
	// piled is how many of the pile are drawn.
	piled  int
	spread *experiment.Decomposition
}

// newTrialPanel returns an empty panel. A regression that knows its domain shows the
// whole of it, with the truth: what a fit does between the rows is the point.
func newTrialPanel(st *study, first experiment.Sample) *trialPanel {
	g := &trialPanel{history: st.History, shots: map[int]*shot{}}
	if first.Data.Classes == nil && first.Truth != nil {
		g.domain, g.truthByDefault = first.Domain, first.Domain != [2]float64{}
	}
	return g
}

// drawable returns the fit, or nil if it diverged.
func drawable(f *experiment.Fit) *experiment.Fit {
	if f.Status == learn.Diverged {
		return nil
	}
	return f
}

// between returns the shots on either side of a moment.
func (g *trialPanel) between(m Moment) (from, to *shot) {
	if m.Fraction == 0 {
		return g.shots[m.Step], g.shots[m.Step]
	}
	return g.shots[m.Step], g.shots[m.Next]
}

// nearer returns the shot that a moment is closer to.
func (g *trialPanel) nearer(m Moment) *shot {
	if m.Fraction > 0.5 {
		return g.shots[m.Next]
	}
	return g.shots[m.Step]
}

// firstFrame returns the first frame whose shot has something, or -1.
func (g *trialPanel) firstFrame(s *Setup, has func(*shot) bool) int {
	return slices.IndexFunc(s.Frames, func(m Moment) bool { return has(g.shots[m.Step]) })
}

// fitAt returns the fit of a moment, or nil.
func (g *trialPanel) fitAt(d *Drawing) *experiment.Fit {
	return chart.Shared(d, g, func() *experiment.Fit {
		from, to := g.between(d.Moment)
		if from == to || from.fit == nil || to.fit == nil || !slices.Equal(from.fit.Model.Centres, to.fit.Model.Centres) {
			return g.nearer(d.Moment).fit
		}
		m := from.fit.Model
		m.Degree = max(m.Degree, to.fit.Model.Degree)
		a, b := padded(*from.fit, m.Degree).Weights, padded(*to.fit, m.Degree).Weights
		if m.Loss == nil { // The length of a perceptron's weights means nothing, and would make the turn uneven.
			for _, w := range [...][]float64{a, b} {
				floats.Scale(1/max(floats.Norm(w, 2), 1e-300), w)
			}
		}
		return &experiment.Fit{Model: m, Weights: blend(a, b, d.Fraction)}
	})
}

// padded returns a copy of a fit with zeros for the terms up to a higher degree.
func padded(f experiment.Fit, degree int) experiment.Fit {
	wide := experiment.Fit{Model: f.Model}
	wide.Model.Degree = max(f.Model.Degree, degree)
	for row := range slices.Chunk(f.Weights, f.Model.Width()) {
		wide.Weights = append(append(wide.Weights, row...), make([]float64, wide.Model.Width()-len(row))...)
	}
	return wide
}

// plot lays the panel out, on axes made for the first run's rows.
func (g *trialPanel) plot(s *Setup, first *learn.Data) *dataPlot {
	p := &dataPlot{Setup: s, subject: subject{data: first, marks: classMarks(s, first), run: &Track{History: g.history}, model: g.history.Model}}
	heights, curve := overLabels(p)
	p.run = nil // Nothing follows its steps.
	regression, inputs := first.Classes == nil, len(first.Features)
	if regression && inputs > 1 {
		g.addParity(p)
	} else {
		projectRows(p, heights)
		g.widenAxes(p)
		g.addRows(p, nil)
	}
	takeInPoints(p, g.history, g.history.Result(g.history.Steps()))
	frameView(p)
	if regression && inputs == 1 || !regression && inputs == 2 {
		g.addTruth(p)
	}
	switch {
	case regression && inputs == 1:
		curve = firstScore
		fallthrough
	case curve != nil:
		pen := fitPen(p)
		if g.firstFrame(s, func(at *shot) bool { return at.spread != nil }) >= 0 {
			pen = p.Pen(1, p.habits.boundaryWidth) // The colour is the mean fit's.
		}
		g.addFits(p, pen, func(v *Viewport, f experiment.Fit) [][]vg.Point { return curveOf(v, f.Model, f.Weights, curve) })
	case !regression && inputs <= 2:
		g.addTints(p)
		g.addFits(p, p.Pen(1, p.habits.boundaryWidth), func(v *Viewport, f experiment.Fit) [][]vg.Point { return regionsOf(v, f).borders })
		g.addStreet(p)
	case !regression:
		g.addMistakes(p)
	}
	g.addSpread(p)
	g.addPredictions(p, curve)
	if g.remark != "" {
		p.name(chart.Remark(g.remark).Essential())
	}
	addGrid(p)
	p.axes.Layers = p.layers
	return p
}

func regionsOf(v *Viewport, f experiment.Fit) *regions {
	f = padded(f, 1)
	return findRegions(v, f.Model, f.Weights, false)
}

// widenAxes makes room for the rows of every shot, the truth and the band.
func (g *trialPanel) widenAxes(p *dataPlot) {
	x, y, seen := &p.axes.X, &p.axes.Y, []*learn.Data{p.data}
	var spreads []*experiment.Decomposition
	for _, step := range p.Steps() {
		at := g.shots[step]
		if at.rows != nil && !slices.Contains(seen, at.rows) {
			seen = append(seen, at.rows)
			for row := range at.rows.Len() {
				across, up := p.rows.place(at.rows, row)
				x.Add(across)
				y.Add(up)
			}
		}
		if at.spread != nil {
			spreads = append(spreads, at.spread)
		}
	}
	if p.data.Classes != nil {
		return
	}
	if g.domain != [2]float64{} {
		x.Range = Range{Min: g.domain[0], Max: g.domain[1]}
		x.Exact = g.shots[p.Frames[len(p.Frames)-1].Step].spread != nil
		// The truth's extremes are left out, as they may be poles.
		if truth := g.shots[p.Frames[0].Step].truth; truth != nil {
			var heights []float64
			for i := range 51 {
				heights = append(heights, truth.At(lerp(x.Min, x.Max, float64(i)/50), 0))
			}
			heights = slices.DeleteFunc(slices.Sorted(slices.Values(heights)), math.IsNaN)
			for i := 2; i < len(heights)-2; i++ {
				y.Add(heights[i])
			}
		}
	}
	// Fits swing beyond the rows, which is worth some room but not all.
	room := y.Drawable().Padded(0.5)
	y.Range = y.Drawable().Padded(0.08)
	if len(spreads) > 0 {
		d := spreads[len(spreads)-1]
		for i, mean := range d.Mean {
			y.Add(max(mean-d.SD[i], room.Min))
			y.Add(min(mean+d.SD[i], room.Max))
		}
	}
}

// addMoving adds a layer that needs no run.
func addMoving(p *dataPlot, at depth, prepare func(v *Viewport) func(vg.Canvas, *Drawing)) {
	p.add(at, func(v *Viewport) []chart.Layer { return []chart.Layer{{Moving: prepare(v)}} })
}

// nameFrom adds an entry to the legend from a frame on, unless that is -1.
func nameFrom(p *dataPlot, frame int, e chart.Entry) {
	if frame > 0 {
		e.While = func(m Moment) bool { return m.Frame >= frame }
	}
	if frame >= 0 {
		p.name(e)
	}
}

func (at *shot) role(d *learn.Data, row int32) role {
	if at.rows != d {
		return absent
	}
	if _, held := slices.BinarySearch(at.held, row); held {
		return heldOut
	}
	if _, used := slices.BinarySearch(at.used, row); used || at.used == nil {
		return trainedOn
	}
	return absent
}
