package frames

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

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
		if s.Options.Predict != nil && inLanes(r) {
			return nil, optionError("overlay", "cannot mark new points among so many features: leave one of the two out")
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
	if inLanes(p.run) {
		plotRunLanes(p)
		return
	}
	plotRows(p)
	var fits []func(float64) float64
	for _, r := range p.Runs {
		if score := scorer(r.Model, r.Result(r.Steps())); !r.classifies() {
			fits = append(fits, func(x float64) float64 { return score([]float64{x})[0] })
		}
	}
	takeInCurves(p, 0.2, fits...)
	labels, entries := runLabels(p.Setup, p.habits.fitWidth)
	p.name(entries...)
	streets := p.model.Inputs == 2 && slices.ContainsFunc(p.Runs, func(r *Track) bool { return r.Margin > 0 }) && p.shows("margin", true)
	if streets {
		p.name(chart.LineEntry(p.Say("svm.margin"), p.Pen(chart.MutedInk, 1.2).Dashed()))
	}
	p.add(onModel, func(v *Viewport) (layers []chart.Layer) {
		ends := make([][][]vg.Point, len(p.Runs))
		for i, r := range p.Runs {
			ends[i] = runOutline(v, r, r.Result(r.Steps()))
		}
		labels := slices.Clone(labels)
		chart.PlaceLabels(obstaclesOf(p, v), labels, ends)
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
		absences := absenceNotes(p, v)
		return []chart.Layer{{Moving: func(c vg.Canvas, d *Drawing) {
			var shown []chart.Label
			var absent []*Track
			for i, r := range p.Runs {
				w := r.At(d.Moment).Result
				lines := runOutline(v, r, w)
				pens[i].Stroke(c, lines...)
				if streets && r.Margin > 0 && !undecided(w) {
					_, edges := withinScore(v, r.Model, w, r.Margin)
					chart.Pen{Color: pens[i].Color, Width: 1.2}.Dashed().Stroke(c, edges...)
				}
				if len(lines) == 0 && !undecided(w) {
					absent = append(absent, r)
				}
				if labels == nil {
					continue
				}
				if at, distance := chart.Nearest(labels[i].Anchor, lines...); !math.IsInf(float64(distance), 1) {
					shown = append(shown, labels[i].MovedTo(at))
				}
			}
			chart.DrawLabels(c, v, shown...)
			absences(c, absent)
		}}}
	})
}

// absenceNotes returns what lists, in the freest corner, the runs whose lines are out of view.
func absenceNotes(p *dataPlot, v *Viewport) func(c vg.Canvas, absent []*Track) {
	notes, widest := make([]chart.Label, len(p.Runs)), vg.Point{}
	for i, r := range p.Runs {
		notes[i] = p.Label(p.Say("overlay.absent", "run", r.Title), runPen(p.Setup, r, 1))
		widest = vg.Point{X: max(widest.X, notes[i].Box.Size().X), Y: max(widest.Y, notes[i].Box.Size().Y)}
	}
	cost := func(corner Legend) float64 { return obstaclesOf(p, v).Cost(v.Corner(corner, widest)) }
	corner := slices.MinFunc([]Legend{LegendTopLeft, LegendTopRight, LegendBottomLeft, LegendBottomRight}, func(a, b Legend) int { return cmp.Compare(cost(a), cost(b)) })
	return func(c vg.Canvas, absent []*Track) {
		for i, r := range absent {
			note := notes[r.Index]
			note.Box = v.Corner(corner, note.Box.Size()).Add(vg.Point{Y: widest.Y * vg.Length(i*(2*btoi(corner > LegendTopRight)-1))})
			note.Anchor = note.Box.Min
			chart.DrawLabels(c, v, note)
		}
	}
}

// runOutline returns the fit or the boundary of some weights.
func runOutline(v *Viewport, r *Track, w []float64) [][]vg.Point {
	if height := curveHeight(r); height != nil {
		return curveOf(v, r.Model, w, height)
	}
	return findRegions(v, r.Model, w, false).borders
}

// curveHeight returns how high a run's curve is at some scores, or nil if it has a boundary instead.
// Over one feature, two classes lie at 0 and 1, and a run with a loss has its curve between them.
func curveHeight(r *Track) func(scores []float64) float64 {
	switch m := r.Model; {
	case !r.classifies():
		return firstScore
	case m.Inputs > 1 || m.Rule != learn.Sign || !r.hasLoss():
		return nil
	case m.Probabilistic():
		return func(scores []float64) float64 { return m.Probability(scores, 1) }
	default:
		return func(scores []float64) float64 { return (scores[0] + 1) / 2 }
	}
}

// addOverlaidPredictions marks each new point: in the plane of two features, or else on each run's curve.
func addOverlaidPredictions(p *dataPlot) {
	if p.Options.Predict == nil {
		return
	}
	mark, guide := chart.Mark{Color: p.Ink, Strength: 1, Marker: Star}, p.Pen(chart.MutedInk, 1).Dashed()
	star := p.Symbol(mark, 8, false)
	p.name(chart.SymbolEntry(p.Say("predict.point"), p.Symbol(mark, legendRadius, false)))
	for _, r := range p.Runs {
		mark.Color = p.Color(firstCurve(p.Setup) + r.Index)
		own, height := p.Symbol(mark, 8, false), curveHeight(r)
		p.add(onTop, func(v *Viewport) []chart.Layer {
			return []chart.Layer{r.Layer(func(c vg.Canvas, at *Instant) {
				for _, x := range p.Options.Predict {
					if len(x) == 1 && r.Index == 0 {
						guide.Stroke(c, v.Clip(v.At(x[0], v.Y.Min), v.At(x[0], v.Y.Max))...)
					}
					if where := v.At(x[0], x[len(x)-1]); len(x) == 2 && v.Shows(where) {
						star.Draw(c, where)
					} else if height != nil {
						if where = v.At(x[0], height(scorer(r.Model, at.Result)(x))); v.Shows(where) {
							own.Draw(c, where)
						}
					}
				}
			})}
		})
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
