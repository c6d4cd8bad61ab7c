package frames

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// Aspect says whether a unit is as long on both axes of the data panel.
type Aspect int

// The aspects.
const (
	AspectAuto  Aspect = iota // equal where both axes are features whose ranges are within a factor of 2
	AspectEqual               // angles and distances are true
	AspectFree                // each axis fills its side
)

// ParseAspect reads auto, equal or free.
func ParseAspect(name string) (Aspect, error) {
	return named[Aspect]("aspect", name, "auto", "equal", "free")
}

// frameView chooses the fixed axes of a plot that so far holds its rows: they
// take in the origin where it matters and the run's boundaries, and keep angles true.
func frameView(p *dataPlot) {
	o, x, y := p.Options, &p.axes.X, &p.axes.Y
	rows := [2]Range{x.Drawable(), y.Drawable()}
	inputs, still := len(p.data.Features), p.axes.Points != nil
	// These say whether an axis is one of the data's own columns.
	across := still && inputs <= 1+btoi(p.data.Classes != nil)
	up := across && (inputs == 2 || p.data.Classes == nil)
	geometric := still && inputs >= 2 && p.data.Classes != nil || !still && p.data.Classes == nil

	ratio := cmp.Or(o.XLim, rows[0]).Span() / cmp.Or(o.YLim, rows[1]).Span()
	alike := geometric && p.habits.framed && ratio >= 0.5 && ratio <= 2
	if x.Names == nil && y.Names == nil && y.Knee == 0 {
		p.axes.Equal, p.usedAspect = o.Aspect == AspectEqual || o.Aspect == AspectAuto && alike, true
	}
	if across {
		takeInOrigin(p, up)
	}
	if p.run != nil && !p.part && p.habits.framed && across && (up || y.Names != nil) {
		takeInBoundaries(p, rows, [2]bool{p.run.classifies() && o.XLim == Range{}, up && o.YLim == Range{}})
	}
	if alike && !p.part { // on a wide page the axes give way before the rows are lost in them
		x.Widest, y.Widest = max(2.2*rows[0].Span(), 1.5*y.Span()), max(2.2*rows[1].Span(), 1.5*x.Span())
	}
}

// takeInOrigin shows the origin where boundaries turn round it or arrows start from it.
func takeInOrigin(p *dataPlot, up bool) {
	x, y := p.axes.X.Drawable(), p.axes.Y.Drawable()
	// By default it may not shrink the rows to a speck.
	near := func(r Range) bool { return max(r.Max, -r.Min) <= 6*r.Span() }
	matters := p.Options.Explain && p.data.Classes != nil && !slices.ContainsFunc(p.Runs, (*Track).OnZScores) || p.habits.framed && slices.ContainsFunc(p.Runs, func(r *Track) bool { return r.NoBias })
	if !p.shows("origin", matters && near(x) && (!up || near(y))) {
		return
	}
	if p.axes.X.Add(0); up {
		p.axes.Y.Add(0)
	}
	p.addFixed(underRows, func(v *Viewport) func(vg.Canvas) {
		pen, lines := p.Pen(chart.FaintInk, 1), v.Clip(v.At(0, v.Y.Min), v.At(0, v.Y.Max))
		if up {
			lines = append(lines, v.Clip(v.At(v.X.Min, 0), v.At(v.X.Max, 0))...)
		}
		return func(c vg.Canvas) { pen.Stroke(c, lines...) }
	})
}

// cells is into how many parts the search for a view cuts the rows' range. It looks as far again on each side.
const cells = 8

// crossing says where a boundary passes, on a grid round the rows: a bit is set
// for each node that lies on another side than the middle one does.
type crossing [3*cells + 1]uint32

// window is a view of the grid, as the cells that it adds left, right, below and above.
type window [4]int

// within reports whether the boundary comes that many cells into a window.
func (c *crossing) within(w window, depth int) bool {
	columns := uint32(1)<<(2*cells+w[1]-depth+1) - uint32(1)<<(cells-w[0]+depth)
	return slices.ContainsFunc(c[cells-w[2]+depth:2*cells+w[3]-depth+1], func(nodes uint32) bool { return nodes&columns != 0 })
}

// crossingOf returns nil for a boundary that is well among the rows, as most are.
func crossingOf(m learn.Model, w []float64, rows [2]Range) *crossing {
	score := scorer(m, w)
	side := func(i, j int) int {
		at := [2]float64{rows[0].Min + rows[0].Span()*float64(i-cells)/cells, rows[1].Min + rows[1].Span()*float64(j-cells)/cells}
		scores := score(at[:m.Inputs])
		if m.Rule == learn.Value {
			return btoi(at[1] > scores[0])
		}
		return verdict(m.Decide(scores), m.Classes)
	}
	middle := side(3*cells/2, 3*cells/2)
	for _, i := range [...]int{cells + 1, 3 * cells / 2, 2*cells - 1} {
		for _, j := range [...]int{cells + 1, 3 * cells / 2, 2*cells - 1} {
			if side(i, j) != middle {
				return nil
			}
		}
	}
	c := new(crossing)
	for j := range c {
		for i := range c {
			c[j] |= uint32(btoi(side(i, j) != middle)) << i
		}
	}
	return c
}

// crossings returns the boundaries that are not among the rows, and of how many in all. They are
// those of the whole runs, so that the axes do not depend on which steps are shown.
func crossings(p *dataPlot, rows [2]Range) (outside []*crossing, all int) {
	for _, r := range p.Runs {
		if r.classifies() != p.run.classifies() {
			continue
		}
		last := r.Steps()
		steps := slices.Concat(spread(min(last+1, 13), 13), milestones(r), spread(last+1, 60))
		slices.Sort(steps)
		add := func(w []float64, times int) {
			if undecided(w) {
				return
			}
			if c := crossingOf(r.Model, w, rows); c != nil {
				outside = append(outside, slices.Repeat([]*crossing{c}, times)...)
			}
			all += times
		}
		steps = slices.Compact(steps)
		for _, step := range steps {
			add(r.Weights(step), 1)
		}
		add(r.Result(last), 1+len(steps)/8)
	}
	return outside, all
}

// takeInBoundaries widens the axes that may grow, up to twice the rows' range, by as little as shows the most boundaries.
func takeInBoundaries(p *dataPlot, rows [2]Range, grows [2]bool) {
	outside, all := crossings(p, rows)
	if len(outside) == 0 {
		return
	}
	held := [2]Range{p.axes.X.Drawable(), p.axes.Y.Drawable()}
	view := func(w window) (both [2]Range) {
		for i, r := range rows {
			both[i] = held[i]
			both[i].Add(r.Min - r.Span()*float64(w[2*i])/cells)
			both[i].Add(r.Max + r.Span()*float64(w[2*i+1])/cells)
		}
		return both
	}
	best, least := window{}, math.Inf(1)
	for w := range windows(cells*btoi(grows[0]), cells*btoi(grows[1])) {
		// Doubling the view is worth it for one boundary in twenty.
		v := view(w)
		cost := 0.025 * (v[0].Span()/rows[0].Span() + v[1].Span()/rows[1].Span())
		if p.axes.Equal {
			cost = cost/10 + 0.045*max(v[0].Span(), v[1].Span())/max(rows[0].Span(), rows[1].Span())
		}
		if !p.run.classifies() { // a fit only passes through on its way to the rows
			cost *= 10
		}
		for _, c := range outside {
			if cost >= least {
				break
			}
			if !c.within(w, 1) { // a sliver in a corner is only half as good
				cost += (1 - 0.5*float64(btoi(c.within(w, 0)))) / float64(all)
			}
		}
		if cost < least {
			best, least = w, cost
		}
	}
	chosen := view(best)
	p.axes.X.Range, p.axes.Y.Range = chosen[0], chosen[1]
}

// windows yields all that add at most so many cells across and up.
func windows(across, up int) func(yield func(window) bool) {
	return func(yield func(window) bool) {
		for i := range (across + 1) * (across + 1) * (up + 1) * (up + 1) {
			rest := i / (across + 1) / (across + 1)
			w := window{i % (across + 1), i / (across + 1) % (across + 1), rest % (up + 1), rest / (up + 1)}
			if w[0]+w[1] <= across && w[2]+w[3] <= up && !yield(w) {
				return
			}
		}
	}
}
