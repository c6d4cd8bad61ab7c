package frames

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/learn"
)

// mostResiduals is as many as can be told apart.
const mostResiduals = 200

// fit shows a regression on one feature.
func (s *story) fit(r *run) figure {
	cl, p := s.scatter(r.Data, levels{})
	line, residual, goalPen := s.fitPen(), s.pen(faintInk, 1), s.pen(1, 1.6).dashed()
	entries := slices.Concat(cl.entries(), []entry{lineEntry("fit", line), lineEntry("residuals", residual)})
	former := pen{color: s.ink(s.color(1), 0.4), width: line.width}
	if s.options.Explain {
		entries = append(entries, formerEntry(former))
	}
	goal := r.closedForm()
	if goal != nil {
		entries = append(entries, lineEntry("closed form", goalPen))
	}
	p.layers = func(v *viewport) []layer {
		rows := shuffled(r.Data.Len(), mostResiduals)
		layers := []layer{{moving: func(c vg.Canvas, f *frame) {
			score := scorer(r.Model, r.Result(r.stepAt(f.moment)))
			lines := make([][]vg.Point, 0, len(rows))
			for _, row := range rows {
				x, y := cl.place(r.Data, int(row))
				if at := v.at(x, y); v.shows(at) {
					lines = append(lines, []vg.Point{at, v.pinned(v.at(x, score(r.Data.Row(int(row)))[0]))})
				}
			}
			residual.stroke(c, lines...)
		}}, cl.layer(v)}
		if goal != nil {
			layers = append(layers, layer{fixed: func(c vg.Canvas) { goalPen.stroke(c, curveOf(v, r.Model, goal, firstScore)...) }})
		}
		hint := cl.hint(v, "the fit is out of view")
		layers = append(layers, layer{moving: func(c vg.Canvas, f *frame) {
			if r.explains(f.moment) && f.beat == after {
				former.stroke(c, curveOf(v, r.Model, r.Result(f.step-1), firstScore)...)
			}
			curve := curveOf(v, r.Model, r.Result(r.stepAt(f.moment)), firstScore)
			if line.stroke(c, curve...); len(curve) == 0 {
				hint(c)
			}
		}})
		return append(layers, s.ring(r, cl, v, nil)...)
	}
	return figure{p, append(entries, s.ringEntry(r)...)}
}

// closedForm returns where least squares heads, or nil for other learners and
// where those weights overflow.
func (r *run) closedForm() []float64 {
	if r.classifies() && r.Model.Loss != learn.Squared {
		return nil
	}
	goal, _ := r.Optimum()
	return goal
}

func (l *look) fitPen() pen {
	if l.classic {
		return pen{color: l.ink(l.color(1), 1), width: 2}
	}
	return pen{color: l.ink(l.color(1), 1), width: 3}
}

// parity shows a regression on several features, as predicted against actual.
func (s *story) parity(r *run) figure {
	cl := s.newCloud(r.Data, func(d *learn.Data, row int) (x, y float64) { return d.Y[row], d.Y[row] })
	p := cl.panel("actual "+targetName(r.Data), "predicted "+targetName(r.Data))
	height := func(step int) func(x []float64) float64 {
		score := scorer(r.Model, r.Result(step))
		return func(x []float64) float64 { return score(x)[0] }
	}
	// The axis makes room for the final predictions, but not for a run that went astray.
	limits, final := p.y.drawable().padded(0.5), height(r.Steps())
	for _, row := range shuffled(r.Data.Len(), mostMoving) {
		p.y.add(min(max(final(r.Data.Row(int(row))), limits.Min), limits.Max))
	}
	p.points = nil
	perfect := s.pen(1, 1.6).dashed()
	p.layers = func(v *viewport) []layer {
		diagonal := v.graph(50, func(x float64) float64 { return x })
		return append([]layer{{fixed: func(c vg.Canvas) { perfect.stroke(c, diagonal...) }}}, s.drift(r, cl, v, height, true)...)
	}
	return figure{p, slices.Concat(cl.entries(), []entry{lineEntry("perfect fit", perfect)}, s.ringEntry(r), cl.sampleEntry("drawn"))}
}
