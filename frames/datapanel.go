package frames

import (
	"context"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

func dataBox(ctx context.Context, s *Setup, r *Track) (*Box, error) {
	if err := s.needMarks(len(r.Data.Classes)); err != nil {
		return nil, err
	}
	if err := findMargin(ctx, s, r); err != nil {
		return nil, err
	}
	b := &Box{}
	var notes []string
	if r.twoPlots() {
		b = pocketBox(s, r)
	} else {
		p := newDataPlot(s, wholeRun(s, r))
		s.AddToLegend(p.legend...)
		b.Axes, notes = customized(s, r, p.axes), p.notes
	}
	b.OwnsLegend = !s.compares()
	if s.shows("equation", false) {
		b.Heading.Formula = equation(&dataPlot{Setup: s, subject: wholeRun(s, r)})
	}
	if s.Options.Explain && r.explainable() {
		b.Board = newArithmetic(s, r, notes).board
	}
	if !s.compares() {
		return b, nil
	}
	b.Heading.Status = runStatus(s, r)
	return b, r.measure(ctx, s.Steps())
}

// subject is what a data plot shows: rows, and a run's model or one part of it.
type subject struct {
	data  *learn.Data
	marks []chart.Mark // of the rows' classes
	// The rest is unset for rows alone.
	run     *Track
	model   learn.Model
	weights func(*Instant) []float64
	colors  []color.NRGBA // of the model's classes
	part    bool
	// overlaid is set where the plot is of all the runs, of which run is the first.
	overlaid bool
	// current is set where a pocket's picture is of the current weights, as an
	// explained update must be.
	current bool
}

func wholeRun(s *Setup, r *Track) subject {
	whole := subject{data: r.Data, marks: classMarks(s, r.Data), run: r, model: r.Model, weights: resultOf}
	if r.Pocket() && s.Options.Explain && r.explainable() {
		whole.weights, whole.current = weightsOf, true
	}
	for class := range r.Model.Classes {
		whole.colors = append(whole.colors, s.Color(class))
	}
	return whole
}

func resultOf(at *Instant) []float64  { return at.Result }
func weightsOf(at *Instant) []float64 { return at.Weights }

// dataPlot is a data panel while it is put together. A projection chooses the
// axes, places the rows and draws the model; annotations then add to it.
type dataPlot struct {
	*Setup
	subject
	axes *Axes
	rows *scatter
	// outline returns the boundary or the fitted curve of some weights. It is
	// nil where the projection draws none that moves.
	outline func(v *Viewport, w []float64) [][]vg.Point
	// locate returns where the rows are at an instant.
	locate func(v *Viewport, at *Instant) func(d *learn.Data, row int) vg.Point
	// sampled is the key of the remark for a projection that shows only some of many rows.
	sampled string
	tinted  bool
	// obstacles are what labels must keep off, in the viewport that was laid out last.
	obstacles   *chart.Obstacles
	obstaclesIn *Viewport

	strata []stratum
	legend []chart.Entry
	notes  []string // how to read the arrows of an explained update
}

// depth orders what a data plot draws, from the bottom up.
type depth int

const (
	ground depth = iota
	onGround
	underRows
	amongRows
	underModel
	onModel
	overModel
	onTop
)

type stratum struct {
	depth  depth
	layers func(v *Viewport) []chart.Layer
}

func newDataPlot(s *Setup, of subject) *dataPlot {
	p := &dataPlot{Setup: s, subject: of}
	p.locate = func(v *Viewport, _ *Instant) func(*learn.Data, int) vg.Point {
		return func(d *learn.Data, row int) vg.Point { return v.At(p.rows.place(d, row)) }
	}
	projectionFor(of)(p)
	annotate(p)
	p.axes.Layers = p.layers
	return p
}

// layers returns the strata from the bottom up.
func (p *dataPlot) layers(v *Viewport) []chart.Layer {
	// They are made from the bottom up, so that labels know what lies under them.
	var all []chart.Layer
	for _, one := range slices.SortedStableFunc(slices.Values(p.strata), func(a, b stratum) int { return int(a.depth - b.depth) }) {
		all = append(all, one.layers(v)...)
	}
	return all
}

// projectionFor chooses the view that suits the model and its number of features.
func projectionFor(of subject) func(*dataPlot) {
	switch m := of.model; {
	case of.run == nil:
		return plotRows
	case of.overlaid:
		return plotOverlaid
	case m.Rule == learn.Value && m.Inputs == 1:
		return plotFit
	case m.Rule == learn.Value:
		return plotParity
	case m.Inputs <= 2:
		return plotRegions
	default:
		return plotScores
	}
}

// add puts layers at a depth, over those already there. They are made once the axes are laid out.
func (p *dataPlot) add(d depth, layers func(v *Viewport) []chart.Layer) {
	p.strata = append(p.strata, stratum{d, layers})
}

// addFixed adds a layer that is the same in every image.
func (p *dataPlot) addFixed(d depth, prepare func(v *Viewport) func(vg.Canvas)) {
	p.add(d, func(v *Viewport) []chart.Layer { return []chart.Layer{{Fixed: prepare(v)}} })
}

// addMoving adds a layer that is handed the run's instant.
func (p *dataPlot) addMoving(d depth, prepare func(v *Viewport) func(vg.Canvas, *Instant)) {
	p.add(d, func(v *Viewport) []chart.Layer { return []chart.Layer{p.run.Layer(prepare(v))} })
}

// name adds entries to the legend.
func (p *dataPlot) name(entries ...chart.Entry) { p.legend = append(p.legend, entries...) }

// obstaclesOf returns a map of the rows and of the line at the end, which the plot's labels share so that they keep off each other.
func obstaclesOf(p *dataPlot, v *Viewport) *chart.Obstacles {
	if p.obstacles == nil || p.obstaclesIn != v {
		p.obstacles, p.obstaclesIn = chart.NewObstacles(v), v
		radius := p.rows.radius(v)
		for _, one := range p.rows.samples() {
			p.obstacles.Add(chart.SquareAt(v.At(one.x, one.y), radius), chart.CoversMarker)
		}
		if p.outline != nil {
			p.obstacles.AddLines(p.outline(v, p.run.Result(p.run.Steps()))...)
		}
	}
	return p.obstacles
}
