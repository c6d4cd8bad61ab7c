package frames

import (
	"context"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/learn"
)

// figure is a data panel with what its legend has to say.
type figure struct {
	*panel
	entries []entry
}

func (s *story) dataBox(ctx context.Context, r *run) (*box, error) {
	var f figure
	switch {
	case r.classifies():
		f = s.classes(s.whole(r), s.marks(r.Data))
	case r.Model.Inputs == 1:
		f = s.fit(r)
	default:
		f = s.parity(r)
	}
	b := &box{panel: s.finish(f), ownsLegend: !s.compares()}
	if s.options.Explain {
		b.notes = r.arithmetic
		if err := r.prepareGradients(ctx, s.moments); err != nil {
			return nil, err
		}
	}
	if !s.compares() {
		return b, nil
	}
	b.heading = heading{name: r.name, status: func(m moment) string {
		if m.step > r.Steps() {
			return r.standing(m.step) + separator + "after " + counted(r.Steps(), "step")
		}
		return r.standing(m.step)
	}}
	return b, r.measure(ctx, s.steps())
}

// finish gives a data panel the user's limits, labels and layers.
func (s *story) finish(f figure) *panel {
	o, own := s.options, f.layers
	s.legend = merged(s.legend, f.entries...)
	f.x, f.y = f.x.overridden(o.XLim, o.XLabel), f.y.overridden(o.YLim, o.YLabel)
	f.layers = func(v *viewport) []layer { return append(own(v), s.ownLayers(o.Layers, v)...) }
	return f.panel
}

// classes chooses the view of a classifier that suits its number of features.
func (s *story) classes(c classifier, marks []mark) figure {
	switch {
	case c.model.Inputs <= 2:
		return s.regions(c, marks)
	case c.model.Rule == learn.Sign:
		return s.distances(c, marks)
	default:
		return s.mistakes(c)
	}
}

// rowsAlone shows data without a model.
func (s *story) rowsAlone(d *learn.Data) figure {
	cl, p := s.scatter(d, classLevels(d))
	p.layers = func(v *viewport) []layer { return []layer{cl.layer(v)} }
	return figure{p, cl.entries()}
}

// levels are the heights of the classes where there is only one feature.
type levels struct {
	axis
	first, step float64
}

func classLevels(d *learn.Data) levels {
	return levels{axis{Range: Range{-0.4, float64(len(d.Classes)) - 0.6}, label: d.Label, names: classNames(d)}, 0, 1}
}

// scatter places the rows by their own values, or by principal directions where those are too many.
func (s *story) scatter(d *learn.Data, heights levels) (*cloud, *panel) {
	switch inputs := len(d.Features); {
	case d.Classes == nil && inputs == 1:
		cl := s.newCloud(d, func(d *learn.Data, row int) (x, y float64) { return d.X[row], d.Y[row] })
		return cl, cl.panel(d.Features[0], targetName(d))
	case d.Classes == nil:
		along := principal(d, 1)[0]
		cl := s.newCloud(d, func(d *learn.Data, row int) (x, y float64) { return along(d.Row(row)), d.Y[row] })
		return cl, cl.panel(firstDirection, targetName(d))
	case inputs == 1:
		cl := s.newCloud(d, func(d *learn.Data, row int) (x, y float64) { return d.X[row], heights.first + heights.step*d.Y[row] })
		p := cl.panel(d.Features[0], "")
		p.y = heights.axis
		return cl, p
	case inputs == 2:
		cl := s.newCloud(d, func(d *learn.Data, row int) (x, y float64) { return d.X[2*row], d.X[2*row+1] })
		return cl, cl.panel(d.Features[0], d.Features[1])
	default:
		along := principal(d, 2)
		cl := s.newCloud(d, func(d *learn.Data, row int) (x, y float64) { return along[0](d.Row(row)), along[1](d.Row(row)) })
		return cl, cl.panel(firstDirection, secondDirection)
	}
}

// regions shows a classifier of one or two features.
func (s *story) regions(c classifier, marks []mark) figure {
	heights, curve := c.overLabels()
	cl, p := s.scatter(c.Data, heights)
	cl.marks = marks
	explains := s.options.Explain && c.explainable() && !c.part
	p.equal = explains && c.hasArrows()
	p.layers = func(v *viewport) []layer {
		under, over := s.mapLayers(c, cl, v)
		if curve != nil {
			line := s.boundaryPen(c)
			over = []layer{{moving: func(canvas vg.Canvas, f *frame) {
				line.stroke(canvas, curveOf(v, c.model, c.weights(c.stepAt(f.moment)), curve)...)
			}}}
		}
		if explains && curve == nil {
			over = slices.Concat([]layer{s.formerBoundary(c, v)}, over)
		}
		over = append(over, s.ring(c.run, cl, v, nil)...)
		if p.equal {
			over = append(over, s.arrows(c.run, v))
		}
		return slices.Concat(under, []layer{cl.layer(v)}, over)
	}
	entries := slices.Concat(cl.entries(), s.mapEntries(c), s.ringEntry(c.run))
	if explains && curve == nil {
		entries = append(entries, formerEntry(s.formerPen()))
	}
	if p.equal {
		entries = append(entries, s.arrowEntries(c.run)...)
	}
	return figure{p, entries}
}

// overLabels returns the heights of the classes over one feature and, for a
// model that fits a curve to them, the curve's height at some scores.
func (c classifier) overLabels() (levels, func(scores []float64) float64) {
	m, names := c.model, classNames(c.Data)
	switch {
	case m.Inputs != 1 || m.Rule != learn.Sign || c.part || m.Loss == learn.NoLoss:
		return classLevels(c.Data), nil
	case m.Probabilistic():
		return levels{axis{Range: Range{0, 1}, label: "probability of " + names[1]}, 0, 1},
			func(scores []float64) float64 { return m.Probability(scores, 1) }
	default:
		return levels{axis{Range: Range{-1.5, 1.5}, label: "score"}, -1, 2}, firstScore
	}
}

func firstScore(scores []float64) float64 { return scores[0] }

// curveOf returns a function of the scores, drawn against the only feature.
func curveOf(v *viewport, m learn.Model, w []float64, height func(scores []float64) float64) [][]vg.Point {
	score := scorer(m, w)
	spacing := vg.Length(2)
	if m.Degree <= 1 && !m.Probabilistic() {
		spacing = 50
	}
	return v.graph(spacing, func(x float64) float64 { return height(score([]float64{x})) })
}

// scorer returns a function whose result is valid until its next call.
func scorer(m learn.Model, w []float64) func(x []float64) []float64 {
	var expanded, scores []float64
	return func(x []float64) []float64 {
		expanded = m.Expand(expanded, x)
		scores = m.Scores(scores, w, expanded)
		return scores
	}
}
