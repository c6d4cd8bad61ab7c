package frames

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// overlays reports whether the runs share each panel's axes.
func (s *Setup) overlays() bool { return s.Options.Overlay && s.compares() }

// orTogether returns a view with a box for each run or, under [Options.Overlay], one for all.
func orTogether(each func(context.Context, *Setup, *Track) (*Box, error), all func(context.Context, *Setup) (*Box, error)) View {
	return ViewFunc(func(ctx context.Context, s *Setup) ([]*Box, error) {
		if !s.overlays() {
			return EachRun(each).Boxes(ctx, s)
		}
		b, err := all(ctx, s)
		return []*Box{b}, err
	})
}

func neverOverlaid(panel string) func(context.Context, *Setup) (*Box, error) {
	return func(context.Context, *Setup) (*Box, error) {
		return nil, optionError("overlay", "cannot be used with the panel "+panel+", which shows one run: leave one of the two out")
	}
}

// runPen draws a run wherever it shares axes with others.
func runPen(s *Setup, r *Track, width vg.Length) chart.Pen {
	pen := s.CurvePen(firstCurve(s) + r.Index)
	pen.Width = width
	return pen
}

// runLabels returns the runs' names as labels for their lines or, where those would
// be too many or too long or the user has placed a legend, as its entries.
func runLabels(s *Setup, width vg.Length) (labels []chart.Label, entries []chart.Entry) {
	const mostLabels, widest = 6, 250
	fit := len(s.Runs) <= mostLabels && (s.Options.Legend == LegendAuto || s.Options.Legend == LegendNone)
	for _, r := range s.Runs {
		label := s.Label(r.Title, runPen(s, r, width))
		labels, entries = append(labels, label), append(entries, chart.LineEntry(r.Title, runPen(s, r, width)).Essential())
		fit = fit && label.Box.Size().X <= widest
	}
	switch {
	case !fit:
		return nil, entries
	case s.habits.greys: // no colour ties a label to its line
		return labels, entries
	default:
		return labels, nil
	}
}

// overlaidDataBox shows what all the runs predict over one copy of the rows.
func overlaidDataBox(ctx context.Context, s *Setup) (*Box, error) {
	first := s.Runs[0]
	for _, r := range s.Runs {
		if r.classifies() != first.classifies() {
			return nil, optionError("overlay", "cannot put a regression and a classifier on the same axes: leave it out, or show only the loss")
		}
		if !slices.Equal(r.Data.X, first.Data.X) || !slices.Equal(r.Data.Y, first.Data.Y) {
			return nil, optionError("overlay", "needs runs on the same rows")
		}
		if err := findMargin(ctx, s, r); err != nil {
			return nil, err
		}
	}
	if err := s.needMarks(len(first.Data.Classes)); err != nil {
		return nil, err
	}
	of := wholeRun(s, first)
	of.overlaid = true
	// Colours are the runs'. Only two classes have their own beside them.
	for class := 0; len(of.marks) != 2 && s.Options.Colors == nil && class < len(of.marks); class++ {
		of.marks[class].Color, of.marks[class].Strength = s.Ink, 0.7
	}
	p := newDataPlot(s, of)
	s.AddToLegend(p.legend...)
	return &Box{Axes: customized(s, first, p.axes), OwnsLegend: true}, nil
}

// plotOverlaid draws each run's fit or boundary in its colour.
func plotOverlaid(p *dataPlot) {
	if p.model.Inputs > 1+btoi(p.run.classifies()) {
		plotRunLanes(p)
		return
	}
	plotRows(p)
	labels, entries := runLabels(p.Setup, p.habits.fitWidth)
	p.name(entries...)
	p.add(onModel, func(v *Viewport) (layers []chart.Layer) {
		ends := make([][][]vg.Point, len(p.Runs))
		for i, r := range p.Runs {
			ends[i] = runOutline(v, r, r.Result(r.Steps()))
		}
		labels := slices.Clone(labels)
		chart.PlaceLabels(crowdOf(p, v), labels, ends)
		pens := make([]chart.Pen, len(p.Runs))
		for i, r := range slices.Backward(p.Runs) {
			pens[i] = runPen(p.Setup, r, p.habits.fitWidth)
			// A line that ends under a later one is wider, so that it shows on both sides.
			for k := i + 1; k < len(pens); k++ {
				if coincide(ends[i], ends[k]) {
					pens[i].Width = max(pens[i].Width, min(pens[k].Width+3, 9))
				}
			}
		}
		return []chart.Layer{{Moving: func(c vg.Canvas, d *Drawing) {
			var shown []chart.Label
			for i, r := range p.Runs {
				lines := runOutline(v, r, r.At(d.Moment).Result)
				pens[i].Stroke(c, lines...)
				if labels == nil {
					continue
				}
				if at, distance := chart.Nearest(labels[i].Anchor, lines...); !math.IsInf(float64(distance), 1) {
					shown = append(shown, labels[i].MovedTo(at))
				}
			}
			chart.DrawLabels(c, v, shown...)
		}}}
	})
}

// runOutline returns the fit or the boundary of some weights. Over one feature,
// two classes lie at 0 and 1, and a run with a loss has its curve between them.
func runOutline(v *Viewport, r *Track, w []float64) [][]vg.Point {
	switch m := r.Model; {
	case !r.classifies():
		return curveOf(v, m, w, firstScore)
	case m.Inputs > 1 || m.Rule != learn.Sign || !r.hasLoss():
		return findRegions(v, m, w, false).borders
	case m.Probabilistic():
		return curveOf(v, m, w, func(scores []float64) float64 { return m.Probability(scores, 1) })
	default:
		return curveOf(v, m, w, func(scores []float64) float64 { return (scores[0] + 1) / 2 })
	}
}

// coincide reports whether most of some lines is hidden under others.
func coincide(lines, others [][]vg.Point) bool {
	hidden := 0
	for at := range chart.Along(20, lines...) {
		_, distance := chart.Nearest(at, others...)
		hidden += 4*btoi(distance < 2) - 3
	}
	return hidden > 0
}
