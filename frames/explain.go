package frames

import (
	"image/color"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// explained reports whether the plot shows its run's updates one by one.
func explained(p *dataPlot) bool { return p.Options.Explain && p.run.explainable() && !p.part }

// replaced reports whether the weights have left where an explained update found them.
func replaced(at *Instant) bool {
	return at.Update != nil && (at.Beat == chart.After || at.Fraction > 0)
}

// updateInks are the colours that an update's arrows share with its numbers.
type updateInks struct {
	// former is for weights that have been replaced, and current has a colour for each row of weights.
	former, change color.NRGBA
	current        []color.NRGBA
}

func newUpdateInks(s *Setup, r *Track) updateInks {
	// Text needs more contrast than a marker does.
	deepened := func(c color.NRGBA) color.NRGBA { return (&chart.Style{Paper: s.Ink}).Thinned(c, 0.82) }
	inks := updateInks{former: s.Thinned(s.Ink, 0.6), change: deepened(s.Color(2)), current: []color.NRGBA{s.Accent}}
	if r.Model.Rows() > 1 {
		inks.change, inks.current = s.Accent, nil
		for class := range r.Model.Rows() {
			inks.current = append(inks.current, deepened(s.Color(class)))
		}
	}
	for _, c := range append([]color.NRGBA{inks.former, inks.change}, inks.current...) {
		s.Foreground(c, 1)
	}
	return inks
}

func (i updateInks) weights(index int) color.NRGBA { return i.current[index] }

// before is the colour of the weights that an update starts from.
func (i updateInks) before(index int, replaced bool) color.NRGBA {
	if replaced {
		return i.former
	}
	return i.current[index]
}

// gesture is how far the arrow of one change has come: x is turned round if it
// is subtracted, and then slides to the tip of w. A change that is no multiple of x grows there instead.
type gesture struct {
	// factor is the multiple of x that the change is, or 0.
	factor      float64
	flip, slide float64
}

// gestures shares the time before the weights move among the motions of an update, one after another.
func gestures(at *Instant, moves []learn.Move) []gesture {
	all, motions := make([]gesture, len(moves)), len(moves)
	for i, m := range moves {
		all[i].factor = multiple(m.Change, at.Update.X)
		motions += btoi(all[i].factor < 0)
	}
	clock := max(at.Phase, 0) / turning * float64(motions)
	if at.Beat == chart.After {
		clock = float64(motions)
	}
	next := func() float64 {
		clock--
		return eased((clock + 1) / 0.85) // the rest is a pause
	}
	for i := range all {
		if all[i].factor < 0 {
			all[i].flip = next()
		}
		all[i].slide = next()
	}
	return all
}

func eased(t float64) float64 {
	t = min(max(t, 0), 1)
	return t * t * (3 - 2*t)
}

// multiple returns the c for which v is c·x, or 0 if there is none.
func multiple(v, x []float64) float64 {
	if x == nil {
		return 0
	}
	c := floats.Dot(v, x) / floats.Dot(x, x)
	if rest := floats.AddScaledTo(make([]float64, len(v)), v, -c, x); !(largest(rest) <= 1e-6*largest(v)) || math.IsInf(c, 0) {
		return 0
	}
	return c
}

// addFormerOutline shows, once the boundary or the fit moves, where it was.
func addFormerOutline(p *dataPlot) {
	if !explained(p) || p.outline == nil {
		return
	}
	faded := p.Pen(0.45, 2)
	faded.Dashes = []vg.Length{7, 5}
	p.name(chart.LineEntry(p.Say("explain.before"), faded).Essential())
	p.addMoving(underModel, func(v *Viewport) func(vg.Canvas, *Instant) {
		return func(c vg.Canvas, at *Instant) {
			if replaced(at) {
				faded.Stroke(c, p.outline(v, at.From)...)
			}
		}
	})
}

// addResidual draws, for a fit to one feature, the s − y by which the chosen row pulls.
func addResidual(p *dataPlot) {
	if p.model.Rule != learn.Value || p.model.Inputs != 1 {
		return
	}
	pen := p.ColorPen(newUpdateInks(p.Setup, p.run).change, 1, 3.2)
	p.addMoving(overModel, func(v *Viewport) func(vg.Canvas, *Instant) {
		labels := newLabeller(p, v)
		return func(c vg.Canvas, at *Instant) {
			if e := at.Update; e != nil && e.Row >= 0 {
				x := p.data.Row(e.Row)[0]
				fit := v.Pinned(v.At(x, e.Scores[0]))
				pull := arrow{tail: fit, by: v.At(x, e.Y).Sub(fit), pen: pen, name: "y - s"}
				labels.place([]*arrow{&pull}, at, p.outline(v, at.From), p.outline(v, at.To))
				labels.draw(c, pull.grown(at.Phase))
			}
		}
	})
}
