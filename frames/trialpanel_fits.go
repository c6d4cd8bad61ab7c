package frames

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/experiment"
	"github.com/plaanim/plaanim/learn/formula"
)

// addFits draws the fit of the moment over the pile.
func (g *trialPanel) addFits(p *dataPlot, pen chart.Pen, outline func(*Viewport, experiment.Fit) [][]vg.Point) {
	if piled := g.firstFrame(p.Setup, func(at *shot) bool { return at.piled > 0 }); piled >= 0 {
		faint := p.Pen(0.42, 1.2)
		nameFrom(p, piled, chart.LineEntry(g.pileName, faint))
		addMoving(p, underRows, func(v *Viewport) func(vg.Canvas, *Drawing) {
			lines := make([][][]vg.Point, len(g.pile))
			for i, f := range g.pile {
				if f.Status != learn.Diverged {
					lines[i] = outline(v, f)
				}
			}
			return func(c vg.Canvas, d *Drawing) {
				from, to := g.between(d.Moment)
				piled := math.Ceil(lerp(float64(from.piled), float64(to.piled), d.Fraction))
				// Lines thin as they multiply, so that the pile shows where they are dense.
				thinned := faint
				thinned.Width *= vg.Length(min(max(4/math.Sqrt(piled), 0.38), 1))
				for _, line := range lines[:min(int(piled), len(lines))] {
					thinned.Stroke(c, line...)
				}
			}
		})
	}
	if last := g.shots[p.Frames[len(p.Frames)-1].Step]; g.fitName != "" && last.fit != nil {
		nameFrom(p, g.fitFrom, chart.LineEntry(g.fitName, pen))
	}
	addMoving(p, onModel, func(v *Viewport) func(vg.Canvas, *Drawing) {
		return func(c vg.Canvas, d *Drawing) {
			if f := g.fitAt(d); f != nil {
				pen.Stroke(c, outline(v, *f)...)
			}
		}
	})
}

// addTints colours the regions, unless fits pile up: the colours would sweep to and fro under them.
func (g *trialPanel) addTints(p *dataPlot) {
	if !p.shows("tint", g.pile == nil && !g.truthByDefault && (p.habits.tintTwoClasses || p.model.Rule != learn.Sign)) {
		return
	}
	classes := len(p.data.Classes)
	shades := make([]color.Color, classes)
	for class := range shades {
		shades[class] = shade(p, class, 0, false)
	}
	addMoving(p, ground, func(v *Viewport) func(vg.Canvas, *Drawing) {
		return func(c vg.Canvas, d *Drawing) {
			// Where every row is a mistake, no class has the plane.
			if f := g.fitAt(d); f != nil && (f.Model.Zero != learn.ZeroMistake || floats.Norm(f.Weights, 1) > 0) {
				zones := regionsOf(v, *f).zones
				for class, with := range shades {
					chart.Fill(c, with, slices.Concat(zones[class][0], zones[classes+class][0])...)
				}
			}
		}
	})
}

// addStreet draws an SVM's street, and rings the training rows on it or beyond.
func (g *trialPanel) addStreet(p *dataPlot) {
	margin := g.history.Margin
	if margin == 0 || p.model.Rule != learn.Sign || !p.shows("margin", len(g.pile) <= 20) {
		return
	}
	edge, road := streetPen(p.Style), p.Background(p.Paper, 1)
	p.name(chart.LineEntry(p.Say("svm.margin"), edge).Essential())
	addMoving(p, ground, func(v *Viewport) func(vg.Canvas, *Drawing) {
		return func(c vg.Canvas, d *Drawing) {
			if f := g.fitAt(d); f != nil && !undecided(f.Weights) {
				wide := padded(*f, 1)
				areas, edges := withinScore(v, wide.Model, wide.Weights, margin)
				chart.Fill(c, road, areas...)
				edge.Stroke(c, edges...)
			}
		}
	})
	if p.data.Len() > mostMarked {
		return
	}
	p.name(chart.SymbolEntry(p.Say("svm.support"), supportRing(p.Style, legendRadius-2)).Essential())
	addMoving(p, underRows, func(v *Viewport) func(vg.Canvas, *Drawing) {
		ring := supportRing(p.Style, max(p.Radius(g.mostRows, v), 2))
		return func(c vg.Canvas, d *Drawing) {
			at := g.nearer(d.Moment)
			if at.fit == nil || at.rows == nil {
				return
			}
			score := scorer(at.fit.Model, at.fit.Weights)
			for row, class := range at.rows.Y {
				where := v.At(p.rows.place(at.rows, row))
				if (2*class-1)*score(at.rows.Row(row))[0] <= margin*(1+1e-5) && at.role(at.rows, int32(row)) == trainedOn && v.Shows(where) {
					ring.Draw(c, where)
				}
			}
		}
	})
}

// addSpread draws the mean fit, and a band of one standard deviation on either side.
func (g *trialPanel) addSpread(p *dataPlot) {
	first := g.firstFrame(p.Setup, func(at *shot) bool { return at.spread != nil })
	if first < 0 {
		return
	}
	mean, edge, tint := fitPen(p), p.ColorPen(p.Color(1), 0.8, 1.2), p.Background(p.Color(1), p.Tint)
	nameFrom(p, first, chart.LineEntry(p.Say("experiment.mean_fit"), mean).Essential())
	nameFrom(p, first, chart.AreaEntry(p.Say("experiment.band"), 22, func(c vg.Canvas, r vg.Rectangle) {
		chart.Fill(c, tint, plane.Rectangle(r))
		edge.Stroke(c, []vg.Point{r.Min, {X: r.Max.X, Y: r.Min.Y}}, []vg.Point{{X: r.Min.X, Y: r.Max.Y}, r.Max})
	}).Essential())
	// curve is the mean plus so many standard deviations, or nil.
	curve := func(v *Viewport, m Moment, sds float64) (line []vg.Point) {
		from, to := g.between(m)
		if from.spread == nil || to.spread == nil {
			from, to = g.nearer(m), g.nearer(m)
		}
		for i := 0; from.spread != nil && i < len(from.spread.X); i++ {
			a, b := from.spread, to.spread
			line = append(line, v.At(a.X[i], lerp(a.Mean[i]+sds*a.SD[i], b.Mean[i]+sds*b.SD[i], m.Fraction)))
		}
		return line
	}
	addMoving(p, ground, func(v *Viewport) func(vg.Canvas, *Drawing) {
		return func(c vg.Canvas, d *Drawing) {
			lower := curve(v, d.Moment, -1)
			slices.Reverse(lower)
			band := plane.Polygon(append(curve(v, d.Moment, 1), lower...))
			for i, at := range band {
				band[i] = v.Pinned(at)
			}
			chart.Fill(c, tint, band)
		}
	})
	addMoving(p, underModel, func(v *Viewport) func(vg.Canvas, *Drawing) {
		return func(c vg.Canvas, d *Drawing) {
			edge.Stroke(c, slices.Concat(v.Clip(curve(v, d.Moment, -1)...), v.Clip(curve(v, d.Moment, 1)...))...)
			mean.Stroke(c, v.Clip(curve(v, d.Moment, 0)...)...)
		}
	})
}

func (g *trialPanel) addTruth(p *dataPlot) {
	known := p.Options.Truth != nil || g.firstFrame(p.Setup, func(at *shot) bool { return at.truth != nil }) >= 0
	if !known || !p.shows("truth", g.truthByDefault || p.Options.Truth != nil) {
		return
	}
	pen := nameTruth(p)
	if own := p.Options.Truth; own != nil {
		p.addFixed(overModel, func(v *Viewport) func(vg.Canvas) {
			return func(c vg.Canvas) { pen.Stroke(c, truthLines(v, own)...) }
		})
		return
	}
	addMoving(p, overModel, func(v *Viewport) func(vg.Canvas, *Drawing) {
		lines := map[*formula.Formula][][]vg.Point{nil: nil}
		for _, at := range g.shots {
			if _, traced := lines[at.truth]; !traced {
				lines[at.truth] = truthLines(v, at.truth)
			}
		}
		return func(c vg.Canvas, d *Drawing) { pen.Stroke(c, lines[g.nearer(d.Moment).truth]...) }
	})
}

// addPredictions marks the new points for the fit of the moment. curve, if set, is the height of a fit to one feature.
func (g *trialPanel) addPredictions(p *dataPlot, curve func(scores []float64) float64) {
	if len(p.Options.Predict) == 0 {
		return
	}
	p.name(starEntry(p.Setup))
	addMoving(p, onTop, func(v *Viewport) func(vg.Canvas, *Drawing) {
		// The numbers are those of a real fit, also while the drawn one glides to the next.
		of := func(drawn, trained *experiment.Fit) answers {
			return func(point []float64) (vg.Point, string) {
				if drawn == nil || trained == nil {
					if p.data.Classes == nil || len(point) == 1 { // its height would be an answer
						return v.At(point[0], math.Inf(1)), ""
					}
					return v.At(p.rows.place(&learn.Data{Features: p.data.Features, X: point, Y: []float64{0}}, 0)), ""
				}
				text := answerText(p.Setup, &learn.History{Data: p.data, Model: trained.Model}, trained.Weights, point)
				if curve != nil {
					return v.At(point[0], curve(scorer(drawn.Model, drawn.Weights)(point))), text
				}
				return v.At(p.rows.place(rowOfPoint(&learn.History{Data: p.data, Model: drawn.Model}, drawn.Weights, point), 0)), text
			}
		}
		last := g.shots[p.Frames[len(p.Frames)-1].Step].fit
		draw := stars(p.Setup, v, obstaclesOf(p, v), guidesOf(p), of(last, last))
		return func(c vg.Canvas, d *Drawing) { draw(c, of(g.fitAt(d), g.nearer(d.Moment).fit)) }
	})
}
