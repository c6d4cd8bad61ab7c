package frames

import (
	"context"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/plaanim/plaanim/internal/raster"
)

// View is a part of a scene: a [BuiltIn] panel, or a [Panel] of your own.
type View interface {
	boxes(ctx context.Context, s *story) ([]*box, error)
}

// BuiltIn is one of the panels that come with the package.
type BuiltIn int

// The built-in panels.
const (
	DataPanel    BuiltIn = iota // the rows, and what the model predicts
	LossPanel                   // the loss and the error rate against the step
	WeightsPanel                // the path through weight space, or each weight against the step
	ProofPanel                  // the perceptron's convergence theorem
	PartsPanel                  // each classifier of one-vs-all or one-vs-one
)

// PanelNamed returns the panel data, loss, weights, proof or parts.
func PanelNamed(name string) (View, error) {
	return named[BuiltIn]("panels", name, "data", "loss", "weights", "proof", "parts")
}

func (b BuiltIn) boxes(ctx context.Context, s *story) ([]*box, error) {
	var build func(context.Context, *run) (*box, error)
	switch b {
	case DataPanel:
		build = s.dataBox
	case LossPanel:
		one, err := s.lossBox(ctx)
		return []*box{one}, err
	case WeightsPanel:
		build = s.weightsBox
	case ProofPanel:
		build = s.proofBox
	case PartsPanel:
		build = s.partsBox
	default:
		return nil, optionError("panels", "holds an unknown panel")
	}
	boxes := make([]*box, len(s.runs))
	for i, r := range s.runs {
		var err error
		if boxes[i], err = build(ctx, r); err != nil {
			return nil, err
		}
		if s.compares() && b != DataPanel {
			boxes[i].heading.name = r.name + ": " + boxes[i].heading.name
		}
	}
	return boxes, nil
}

// Layer is a gonum plotter in a panel. Set one of its fields. Plotters are
// called from several goroutines at once, and must not change the plot.
type Layer struct {
	// Fixed is drawn once for all frames.
	Fixed plot.Plotter
	// Moving returns what to draw at a step, or nil.
	Moving func(step int) plot.Plotter
}

// Panel is a panel of your own.
type Panel struct {
	Title, XLabel, YLabel string
	// X and Y, where not set, hold every layer that is a plot.DataRanger.
	X, Y   Range
	Layers []Layer
}

func (own Panel) boxes(_ context.Context, s *story) ([]*box, error) {
	if !own.X.valid() || !own.Y.valid() {
		return nil, optionError("panels", "holds a panel whose range is not two finite numbers, the lower first")
	}
	x, y := emptyRange(), emptyRange()
	for _, l := range own.Layers {
		for _, p := range s.plotters(l) {
			if ranger, ok := p.(plot.DataRanger); ok {
				left, right, bottom, top := ranger.DataRange()
				x.add(left)
				x.add(right)
				y.add(bottom)
				y.add(top)
			}
		}
	}
	p := &panel{
		x: axis{Range: x}.overridden(own.X, own.XLabel), y: axis{Range: y}.overridden(own.Y, own.YLabel), grid: true,
		layers: func(v *viewport) []layer { return s.ownLayers(own.Layers, v) },
	}
	return []*box{{heading: heading{name: own.Title}, panel: p}}, nil
}

// plotters returns what a layer draws in up to a few hundred of the frames.
func (s *story) plotters(l Layer) (all []plot.Plotter) {
	if l.Fixed != nil {
		return []plot.Plotter{l.Fixed}
	}
	for _, i := range spread(len(s.moments), 256) {
		if l.Moving == nil {
			break
		}
		if p := l.Moving(s.moments[i].step); p != nil {
			all = append(all, p)
		}
	}
	return all
}

func (s *story) ownLayers(own []Layer, v *viewport) (layers []layer) {
	show := func(c vg.Canvas, p plot.Plotter) {
		if p != nil {
			c.Push()
			vg.Initialize(c)
			p.Plot(draw.Canvas{Canvas: c, Rectangle: v.Rectangle}, v.plot)
			c.Pop()
		}
	}
	for _, l := range own {
		s.noteAll(raster.Survey(func(c vg.Canvas) {
			for _, p := range s.plotters(l) {
				show(c, p)
			}
		}))
		if l.Fixed != nil {
			layers = append(layers, layer{fixed: func(c vg.Canvas) { show(c, l.Fixed) }})
		} else if l.Moving != nil {
			layers = append(layers, layer{moving: func(c vg.Canvas, f *frame) { show(c, l.Moving(f.step)) }})
		}
	}
	return layers
}

func (l *look) noteAll(inks []color.NRGBA) {
	for _, c := range inks {
		l.note(&l.inks, c)
	}
}
