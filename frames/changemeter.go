package frames

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// changeMeter measures how much a run's picture differs between two sets of weights,
// without drawing it. It looks at the model in a few places, its probes.
type changeMeter struct {
	model  learn.Model
	probes []float64 // expanded, one after another
	// regions is set where the picture is a map of classes. Else things move up and
	// down in it: a fit within heights, or rows by their scores.
	regions bool
	heights Range
	margin  float64 // of a street between two classes, or 0
	// Rows that are placed by their scores have these classes, and this scale.
	classes []int
	leads   leadScale
	// faint is set for a line whose change counts for less.
	faint bool
}

// newChangeMeter spreads at most count probes over a view, or takes rows where there
// are too many features for one. A range that is not set is that of the rows.
func newChangeMeter(r *Track, x, y Range, count int) changeMeter {
	m, d := r.Model, r.Data
	g := changeMeter{model: m, margin: r.Margin, regions: r.classifies() && m.Inputs <= 2}
	count = min(count, max(32*count/(m.Width()*m.Rows()), 32))
	rows := shuffled(d.Len(), 500)
	extent := func(given Range, value func(row int) float64) Range {
		if given != (Range{}) {
			return given
		}
		all := chart.EmptyRange()
		for _, row := range rows {
			all.Add(value(int(row)))
		}
		return all.Drawable().Padded(0.2)
	}
	x = extent(x, func(row int) float64 { return d.Row(row)[0] })
	y = extent(y, func(row int) float64 {
		if g.regions {
			return d.Row(row)[m.Inputs-1]
		}
		return d.Y[row]
	})
	g.heights = y
	if !g.regions {
		count = min(count, 64)
	}
	if r.classifies() && !g.regions {
		var weights [][]float64
		for _, step := range milestones(r) {
			weights = append(weights, r.Weights(step))
		}
		g.classes, g.leads = make([]int, count), newLeadScale(m, d, weights)
	}
	var expanded []float64
	for i := range count {
		// Multiples of these two numbers fill a square evenly, and fall on no line.
		across, up := math.Mod(0.5+0.7548776662*float64(i), 1), math.Mod(0.5+0.5698402910*float64(i), 1)
		point := d.Row(int(rows[i%len(rows)]))
		if g.regions || m.Inputs == 1 {
			point = []float64{x.Min + across*x.Span(), y.Min + up*y.Span()}[:m.Inputs]
		}
		if g.classes != nil {
			g.classes[i] = d.Class(int(rows[i%len(rows)]))
		}
		expanded = m.Expand(expanded, point)
		g.probes = append(g.probes, expanded...)
	}
	return g
}

// scores returns those of each probe in turn. They are linear in the weights, so
// a blend of two sets of scores is that of the blended weights.
func (g changeMeter) scores(w []float64) []float64 {
	width := g.model.Width()
	all := make([]float64, 0, len(g.probes)/width*g.model.Rows())
	for x := range slices.Chunk(g.probes, width) {
		all = append(all, g.model.Scores(all[len(all):], w, x)...)
	}
	return all
}

// look returns what is seen at each probe: a height as a share of the panel's
// or, in a map, a number for each shade. It is nil for a map that is blank.
func (g changeMeter) look(scores []float64) []float64 {
	m, size := g.model, floats.Norm(scores, 1)/float64(len(scores))
	if !g.regions {
		seen := make([]float64, len(scores)/m.Rows())
		for i := range seen {
			height := (scores[i] - g.heights.Min) / g.heights.Span()
			if g.classes != nil {
				height = 0.5 + g.leads.share(lead(m, scores[i*m.Rows():][:m.Rows()], g.classes[i]))
			}
			if !math.IsNaN(height) {
				seen[i] = min(max(height, 0), 1)
			}
		}
		return seen
	}
	if size == 0 {
		return nil
	}
	seen, banded := make([]float64, 0, len(scores)/m.Rows()), m.Probabilistic()
	for own := range slices.Chunk(scores, m.Rows()) {
		shade, lead := btoi(own[0] > 0), math.Abs(own[0])
		if len(own) == 1 && lead < g.margin {
			shade += 2 // the street has a shade of its own
		} else if len(own) > 1 {
			p := m.Decide(own)
			shade, lead = verdict(p, m.Classes), math.Inf(1)
			for other := 0; banded && other < len(own); other++ {
				if other != p.Class {
					lead = min(lead, own[p.Class]-own[other])
				}
			}
		}
		// These are the log odds at which the bands start.
		seen = append(seen, float64(shade*bands+btoi(banded && lead > 0.85)+btoi(banded && lead > 2.2)))
	}
	return seen
}

// emergence is the change that a blank map's fading in counts for.
const emergence = 0.15

// between returns the share of the panel that differs between two looks.
func (g changeMeter) between(a, b []float64) (share float64) {
	if a == nil || b == nil {
		return emergence * float64(btoi(a != nil || b != nil))
	}
	if !g.regions {
		return floats.Distance(a, b, 1) / float64(len(a))
	}
	for i := range a {
		share += float64(btoi(a[i] != b[i]))
	}
	return share / float64(len(a))
}
