package frames

import (
	"context"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/chart"
)

// Layer is a gonum plotter in a panel. Set one of its plotters. They are called
// from several goroutines at once, and must not change the plot.
type Layer struct {
	// Fixed is drawn once for all frames.
	Fixed plot.Plotter
	// Moving returns what to draw at a step, or nil.
	Moving func(step int) plot.Plotter
	// At is Moving for a layer that needs to know its run, or that glides with it.
	At func(*Instant) plot.Plotter
	// Label, if set, is the layer's entry in the legend, beside its plot.Thumbnailer.
	Label string
}

// Panel is a panel of gonum plotters. Where a layer has At, each run that is
// compared gets a copy.
type Panel struct {
	Title, XLabel, YLabel string
	// X and Y, where not set, hold every layer that is a plot.DataRanger.
	X, Y   Range
	Layers []Layer
}

// Boxes implements [View].
func (p Panel) Boxes(ctx context.Context, s *Setup) ([]*Box, error) {
	if !p.X.Valid() || !p.Y.Valid() {
		return nil, optionError("panels", "holds a panel whose range is not two finite numbers, the lower first")
	}
	if len(s.Runs) == 0 || !slices.ContainsFunc(p.Layers, func(l Layer) bool { return l.At != nil }) {
		return []*Box{p.box(s, nil)}, nil
	}
	return EachRun(func(_ context.Context, s *Setup, r *Track) (*Box, error) { return p.box(s, r), nil }).Boxes(ctx, s)
}

func (p Panel) box(s *Setup, r *Track) *Box {
	x, y := chart.EmptyRange(), chart.EmptyRange()
	for _, l := range p.Layers {
		for _, plotter := range l.sample(s, r) {
			if ranger, ok := plotter.(plot.DataRanger); ok {
				left, right, bottom, top := ranger.DataRange()
				x.Add(left)
				x.Add(right)
				y.Add(bottom)
				y.Add(top)
			}
		}
	}
	return &Box{Heading: Heading{Name: p.Title}, Legend: plotterEntries(s, r, p.Layers), Axes: &Axes{
		X: Axis{Range: x}.Overridden(p.X, p.XLabel), Y: Axis{Range: y}.Overridden(p.Y, p.YLabel), Grid: true,
		Layers: func(v *Viewport) []CanvasLayer { return plotterLayers(s, r, p.Layers, v) },
	}}
}

// plotter returns what a layer draws at a moment, or nil.
func (l Layer) plotter(r *Track, m Moment) plot.Plotter {
	switch {
	case l.Fixed == nil && l.Moving != nil:
		return l.Moving(m.Step)
	case l.Fixed == nil && l.At != nil:
		return l.At(r.At(m))
	default:
		return l.Fixed
	}
}

// sample returns what a layer draws in up to a few hundred of the frames.
func (l Layer) sample(s *Setup, r *Track) (all []plot.Plotter) {
	for _, i := range spread(len(s.Frames), 256) {
		if p := l.plotter(r, s.Frames[i]); p != nil && (l.Fixed == nil || i == 0) {
			all = append(all, p)
		}
	}
	return all
}

func plotterLayers(s *Setup, r *Track, own []Layer, v *Viewport) (layers []CanvasLayer) {
	show := func(c vg.Canvas, plotters ...plot.Plotter) {
		for _, p := range plotters {
			if p != nil {
				afresh(c, v.Rectangle, func(c draw.Canvas) { p.Plot(c, v.Plot) })
			}
		}
	}
	for _, l := range own {
		s.NoteColors(func(c vg.Canvas) { show(c, l.sample(s, r)...) })
		if l.Fixed != nil {
			layers = append(layers, CanvasLayer{Fixed: func(c vg.Canvas) { show(c, l.Fixed) }})
		} else {
			layers = append(layers, CanvasLayer{Moving: func(c vg.Canvas, d *Drawing) { show(c, l.plotter(r, d.Moment)) }})
		}
	}
	return layers
}

func plotterEntries(s *Setup, r *Track, own []Layer) (entries []LegendEntry) {
	for _, l := range own {
		if l.Label == "" {
			continue
		}
		e := chart.Remark(l.Label)
		for _, p := range l.sample(s, r) {
			if thumb, ok := p.(plot.Thumbnailer); ok {
				e = chart.AreaEntry(l.Label, 22, func(c vg.Canvas, area vg.Rectangle) {
					afresh(c, area, func(c draw.Canvas) { thumb.Thumbnail(&c) })
				})
			}
		}
		entries = append(entries, e.Essential())
	}
	return entries
}

// afresh draws in a rectangle with the canvas as gonum/plot expects to find it.
func afresh(c vg.Canvas, r vg.Rectangle, show func(draw.Canvas)) {
	c.Push()
	vg.Initialize(c)
	show(draw.Canvas{Canvas: c, Rectangle: r})
	c.Pop()
}
