package frames

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/plane"
	"github.com/plaanim/plaanim/learn"
)

// mostUnequal is the ratio of the axes' ranges beyond which equal scales would flatten the rows to a line.
const mostUnequal = 6

// addArrows draws the vectors of each explained update, where w is a direction in the plot's plane.
func addArrows(p *dataPlot) {
	if !explained(p) {
		return
	}
	if p.model.Rule == learn.Value || p.model.Inputs != 2 || p.model.Width() != 3 {
		addResidual(p)
		return
	}
	g := newWeightPlane(p)
	ratio := p.axes.X.Drawable().Span() / g.unit[0] / (p.axes.Y.Drawable().Span() / g.unit[1])
	if p.Options.Aspect == AspectAuto {
		p.axes.Equal, p.axes.Unit = max(ratio, 1/ratio) <= mostUnequal, g.unit[1]/g.unit[0]
	}
	p.axes.X.Widest, p.axes.Y.Widest = 0, 0
	square := p.axes.Equal && (p.axes.Unit != 0 || g.unit[0] == g.unit[1])
	if !p.run.NoBias {
		p.notes = append(p.notes, p.Say("explain.bias"))
	}
	if g.foot != g.zero {
		p.notes = append(p.notes, p.Say("explain.far"))
	}
	if g.scale != 1 {
		p.notes = append(p.notes, p.Say("explain.scale", "scale", chart.Number(g.scale, 3)))
	}
	if !square {
		p.notes = append(p.notes, p.Say("explain.unequal"))
	}
	pens := newArrowPens(p)
	if first := p.run.Explain(1); first != nil && first.FullChange != nil && p.model.Rule == learn.Sign {
		p.name(chart.LineEntry(p.Say("explain.full_gradient"), pens.full).Essential())
	}
	if p.run.OnZScores() && !p.run.NoBias {
		addMeans(p, g.zero)
	}
	// It goes first, as layers are made in order.
	p.strata = slices.Insert(p.strata, 0, stratum{ground, func(v *Viewport) []chart.Layer {
		keepClear(p, v, g)
		return nil
	}})
	p.addMoving(overModel, func(v *Viewport) func(vg.Canvas, *Instant) {
		a := &arrows{p: p, v: v, weightPlane: g, pens: pens.fitted(v), square: square, labels: newLabeller(p, v), glass: newMagnifier(p, v)}
		return a.draw
	})
}

// keepClear tells the labels that stand still, such as the rows' numbers, where the first rings and arrows will be.
func keepClear(p *dataPlot, v *Viewport, g weightPlane) {
	if !slices.Contains(p.Options.Show, "row-numbers") {
		return
	}
	obstacles, foot := obstaclesOf(p, v), v.At(g.foot[0], g.foot[1])
	for step := 1; step <= min(p.run.Steps(), shortRun); step++ {
		if row := p.run.Row(step); row >= 0 {
			obstacles.Add(chart.SquareAt(v.At(p.rows.place(p.data, row)), 11), chart.CoversMarker)
		}
		obstacles.AddLines(v.Clip(foot, foot.Add(g.vector(v, p.run.ToTrained(p.run.Weights(step)))))...)
	}
}

// addMeans crosses the plot where both z-scores are 0.
func addMeans(p *dataPlot, mean [2]float64) {
	pen := p.Pen(chart.FaintInk, 1)
	p.name(chart.LineEntry(p.Say("explain.means"), pen).Essential())
	p.addFixed(underRows, func(v *Viewport) func(vg.Canvas) {
		return func(c vg.Canvas) { pen.Stroke(c, crossAt(v, mean)...) }
	})
}

// crossAt returns the upright and the level line through a point.
func crossAt(v *Viewport, at [2]float64) [][]vg.Point {
	return slices.Concat(v.Clip(v.At(at[0], v.Y.Min), v.At(at[0], v.Y.Max)), v.Clip(v.At(v.X.Min, at[1]), v.At(v.X.Max, at[1])))
}

// arrowPens draw the weights that were, the change, the row, the change that all rows would make, and each current row of weights.
type arrowPens struct {
	former, change, row, full, guide chart.Pen
	current                          []chart.Pen
}

func newArrowPens(p *dataPlot) arrowPens {
	inks := newUpdateInks(p.Setup, p.run)
	pens := arrowPens{
		former: p.ColorPen(inks.former, 1, 2.6), change: p.ColorPen(inks.change, 1, 3.4), row: p.ColorPen(inks.change, 1, 1.5),
		full: p.Pen(chart.MutedInk, 1.8), guide: p.Pen(0.6, 1.1),
	}
	pens.full.Dashes = []vg.Length{2, 2.5}
	if c := inks.change; c.R == c.G && c.G == c.B { // among greys, only its line can set it apart
		pens.change.Dashes = []vg.Length{7, 3}
	}
	for _, c := range inks.current {
		pens.current = append(pens.current, p.ColorPen(c, 1, 4))
	}
	return pens
}

// fitted returns the pens, thinner in a small panel.
func (pens arrowPens) fitted(v *Viewport) arrowPens {
	by := min(max(min(v.Size().X, v.Size().Y)/340, 0.65), 1)
	pens.current = slices.Clone(pens.current)
	pens.former.Width, pens.change.Width = by*pens.former.Width, by*pens.change.Width
	for i := range pens.current {
		pens.current[i].Width *= by
	}
	return pens
}

// arrows draws a run's vectors on axes that have been laid out.
type arrows struct {
	weightPlane
	p      *dataPlot
	v      *Viewport
	pens   arrowPens
	square bool // right angles are true
	labels labeller
	glass  magnifier
}

// triangle is the arrows of one row of weights, where they are once its update is made.
type triangle struct {
	from, change, to, full arrow
	// aside parts arrows that lie along one line. The change is that far to one side of it, and the former weights to the other.
	aside vg.Point
}

func (a *arrows) weights(index int, w []float64) arrow {
	return arrow{tail: a.v.At(a.foot[0], a.foot[1]), by: a.vector(a.v, w), pen: a.pens.current[index], name: weightsName(a.p.run, index)}
}

func (a *arrows) triangle(e *learn.Explanation, m learn.Move) triangle {
	t := triangle{from: a.weights(m.Index, m.Before), to: a.weights(m.Index, m.After)}
	t.to.name = newWeightsName(a.p.Setup, a.p.run, m.Index)
	t.change = arrow{tail: t.from.tip(), by: a.vector(a.v, m.Change), pen: a.pens.change, name: changeName(m)}
	t.from.inward, t.change.inward, t.to.inward = t.change.by, t.from.by.Scale(-1), t.change.by.Scale(-1)
	if len(e.FullChange) == 3 {
		t.full = arrow{tail: t.from.tip(), by: a.vector(a.v, a.p.run.ToTrained(e.FullChange)), pen: a.pens.full}
	}
	if from, change := t.from.by, t.change.by; !t.tiny() && plane.Length(change) > 0 {
		// Twice the triangle's area, over its longest side, is its height.
		if area := from.X*change.Y - from.Y*change.X; max(area, -area) < 5*max(plane.Length(from), plane.Length(change), plane.Length(t.to.by)) {
			t.aside = vg.Point{X: change.Y, Y: -change.X}.Scale(vg.Length(math.Copysign(9, float64(change.Y))) / plane.Length(change))
			t.from.inward, t.change.inward, t.to.inward = t.aside, t.aside.Scale(-1), t.aside
			t.change.tail, t.from.tail = t.change.tail.Add(t.aside), t.from.tail.Sub(t.aside)
		}
	}
	return t
}

// row returns the part of x that is in view, which ends at the chosen row.
func (a *arrows) row(e *learn.Explanation) (x arrow) {
	if e.Row >= 0 {
		if shown := a.v.Clip(a.v.At(a.zero[0], a.zero[1]), a.v.At(a.p.rows.place(a.p.data, e.Row))); len(shown) > 0 {
			x = arrow{tail: shown[0][0], by: shown[0][1].Sub(shown[0][0]), pen: a.pens.change, name: `\mathbf{x}`}
		}
	}
	return x
}

func (a *arrows) draw(c vg.Canvas, at *Instant) {
	now := slices.Collect(slices.Chunk(a.p.run.ToTrained(at.Weights), 3))
	a.markRightAngle(c, at, now[0])
	e := at.Update
	if e == nil {
		for index, w := range now {
			a.labels.draw(c, a.weights(index, w).labelledAtTip(a.labels))
		}
		return
	}
	moves, x := shownMoves(e), a.row(e)
	for index, w := range now {
		if !slices.ContainsFunc(moves, func(m learn.Move) bool { return m.Index == index }) {
			other := a.weights(index, w)
			other.pen.Width, other.name = 1.8, ""
			a.labels.draw(c, other)
		}
	}
	// Labels are placed for the finished picture, so that none jumps while it is made.
	triangles, all := make([]triangle, len(moves)), []*arrow{}
	for i, m := range moves {
		t := &triangles[i]
		*t = a.triangle(e, m)
		all = append(all, &t.to, &t.change, &t.from, &t.full)
	}
	a.labels.place(append(all, &x), at, a.p.outline(a.v, at.From), a.p.outline(a.v, at.To), crossAt(a.v, a.zero))

	motions := gestures(at, moves)
	if motions[0].factor != 0 && motions[0].flip+motions[0].slide > 0 || motions[0].slide > 0 {
		thin := x
		if motions[len(motions)-1].slide < 1 {
			thin.name = "" // it would be taken for that of the arrow that moves
		}
		if thin.pen = a.pens.row; triangles[0].aside == (vg.Point{}) { // else it is one more on the same line
			a.labels.draw(c, thin)
		}
	} else {
		a.labels.draw(c, x.grown(at.Phase))
	}
	for i, t := range triangles {
		t.draw(c, a.labels, a.pens, at, x, motions[i])
	}
	if t := triangles[0]; t.tiny() && motions[0].slide == 1 && a.v.Shows(t.change.middle()) {
		a.glass.draw(c, t, a.pens, at, x.tip())
	}
}

// tiny reports whether the change is too short to be seen beside w.
func (t triangle) tiny() bool {
	length := plane.Length(t.change.by)
	return length > 1e-6 && length < shortestLabelled
}

// draw shows as much of the update as has happened.
func (t triangle) draw(c vg.Canvas, l labeller, pens arrowPens, at *Instant, x arrow, g gesture) {
	if replaced(at) {
		t.from.pen = pens.former
	}
	if at.Beat == chart.Before { // it steps aside as the new one leaves it
		t.from.tail = t.from.tail.Add(t.aside.Scale(vg.Length(1 - min(5*at.Fraction, 1))))
	}
	if t.tiny() && replaced(at) {
		t.from.name = "" // it lies under the new one
	}
	l.draw(c, t.from)
	if at.Beat == chart.After {
		l.draw(c, t.to)
	} else if replaced(at) {
		l.draw(c, arrow{tail: t.to.tail, by: t.from.by.Add(t.change.by.Scale(vg.Length(at.Fraction))), pen: t.to.pen})
	}
	if g.slide == 1 {
		l.draw(c, t.full)
	}
	switch {
	case g.flip+g.slide == 0:
	case g.factor == 0 || x.name == "":
		l.draw(c, t.change.grown(g.slide-1))
	case g.slide == 0:
		x = x.turned(math.Pi * g.flip)
		x.name = [...]string{"", `-\mathbf{x}`}[btoi(g.flip > 0.85)]
		l.draw(c, x)
	default:
		x = x.turned(math.Pi * g.flip)
		sliding := t.change
		sliding.tail, sliding.by = plane.Between(x.tail, t.change.tail, g.slide), plane.Between(x.by, t.change.by, g.slide)
		l.draw(c, sliding)
	}
}

// markRightAngle shows that w, or its line, meets the boundary squarely.
func (a *arrows) markRightAngle(c vg.Canvas, at *Instant, trained []float64) {
	w := a.weights(0, trained)
	if !a.square || a.p.model.Rule != learn.Sign || !(plane.Length(w.by) > shortestLabelled) {
		return
	}
	for _, line := range a.p.outline(a.v, at.Weights) {
		along := w.by.Scale(1 / plane.Length(w.by))
		offset := line[0].Sub(w.tail)
		distance := offset.X*along.X + offset.Y*along.Y
		meets, side := w.tail.Add(along.Scale(distance)), vg.Length(math.Copysign(10, float64(plane.Length(w.by)/2-distance)))
		if !a.v.Shows(meets) {
			return
		}
		up, across := along.Scale(side), vg.Point{X: along.Y, Y: -along.X}.Scale(10)
		a.pens.guide.Stroke(c, a.v.Clip(meets.Add(up), meets.Add(up).Add(across), meets.Add(across))...)
		a.pens.guide.Stroke(c, a.v.Clip(w.tail, meets)...)
	}
}
