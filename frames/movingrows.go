package frames

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// placement puts a row where its scores take it.
type placement func(one sample, scores []float64) (x, y float64)

// addMovingRows draws rows that move with the weights. One that is off the scale
// is a small arrowhead at the edge.
func addMovingRows(p *dataPlot, place placement) {
	p.axes.Points, p.sampled, p.rows.moving = nil, "data.rows_drawn", true
	p.name(rowEntries(p.Setup, p.data, p.marks)...)
	edge := func(v *Viewport, at vg.Point) vg.Point {
		return (&Viewport{Rectangle: chart.Inset(v.Rectangle, 4)}).Pinned(at)
	}
	p.locate = func(v *Viewport, at *Instant) func(*learn.Data, int) vg.Point {
		score := scorer(p.model, p.weights(at))
		return func(d *learn.Data, row int) vg.Point {
			one := sample{data: d, row: row}
			one.x, one.y = p.rows.place(d, row)
			where := v.At(place(one, score(d.Row(row))))
			if !v.Shows(where) {
				return edge(v, where)
			}
			return where
		}
	}
	samples := p.rows.samples()
	kept := &scoreCache{plot: p, samples: samples}
	p.addMoving(amongRows, func(v *Viewport) func(vg.Canvas, *Instant) {
		radius := p.rows.radius(v)
		symbols, arrowheads := p.rows.symbols(radius), make([][4]chart.Symbol, len(p.marks))
		for class, m := range p.marks {
			for i, tip := range [...]Marker{Down, Triangle, Left, Right} {
				arrowheads[class][i] = chart.Symbol{{Color: p.Foreground(m.Color, m.Strength), Shape: tip.Shape(max(radius/2, 1.5), 0)}}
			}
		}
		return func(c vg.Canvas, at *Instant) {
			scores, each := kept.at(at), p.model.Rows()
			rows := samples
			if undecided(p.weights(at)) { // rows that differ can then be at one place too
				rows = slices.Clone(samples)
				for i := range rows {
					rows[i].x, rows[i].y = place(rows[i], scores[:each])
				}
				rows = fanned(rows)
			}
			for i, one := range rows {
				switch where := v.At(place(one, scores[i*each:][:each])); {
				case v.Shows(where):
					symbols[one.set][one.class()].Draw(c, one.beside(where, radius))
				case where.X < v.Min.X || where.X > v.Max.X:
					arrowheads[one.class()][2+btoi(where.X > v.Max.X)].Draw(c, edge(v, where))
				default:
					arrowheads[one.class()][btoi(where.Y > v.Max.Y)].Draw(c, edge(v, where))
				}
			}
		}
	})
}

// scoreCache keeps the scores of the moving rows at the latest steps. Scores are
// linear in the weights, so an in-between blends two steps' and reads no features.
type scoreCache struct {
	plot    *dataPlot
	samples []sample

	mutex sync.Mutex
	steps map[int]func() []float64
}

func (c *scoreCache) at(at *Instant) []float64 {
	return blend(c.of(at.Step), c.of(at.Next), at.Fraction)
}

func (c *scoreCache) of(step int) []float64 {
	c.mutex.Lock()
	scores := c.steps[step]
	if scores == nil {
		if len(c.steps)%32 == 0 { // images are drawn nearly in order
			c.steps = map[int]func() []float64{}
		}
		scores = sync.OnceValue(func() []float64 {
			p := c.plot
			score, all := scorer(p.model, p.weights(p.run.At(frameAt(step, chart.Plain)))), make([]float64, 0, len(c.samples)*p.model.Rows())
			for _, one := range c.samples {
				all = append(all, score(one.data.Row(one.row))...)
			}
			return all
		})
		c.steps[step] = scores
	}
	c.mutex.Unlock()
	return scores()
}

// reachOf returns ranges that hold all moving rows under the last two of some weights, which are a pocket's
// current and kept ones, and most under the others.
func reachOf(p *dataPlot, place placement, weights [][]float64) (x, y Range) {
	samples := p.rows.samples()
	var sides [4][]float64
	for i, w := range weights {
		var across, up Range
		score, count := scorer(p.model, w), 200
		if i >= len(weights)-2 {
			count = len(samples)
		}
		for _, k := range spread(len(samples), count) {
			x, y := place(samples[k], score(samples[k].data.Row(samples[k].row)))
			across.Add(x)
			up.Add(y)
		}
		for side, far := range [...]float64{-across.Min, across.Max, -up.Min, up.Max} {
			sides[side] = append(sides[side], min(far, chart.Largest/4))
		}
	}
	usual := func(side int) float64 {
		all := sides[side]
		return max(slices.Max(all[max(len(all)-2, 0):]), slices.Sorted(slices.Values(all))[len(all)*9/10])
	}
	return Range{Min: -usual(0), Max: usual(1)}, Range{Min: -usual(2), Max: usual(3)}
}

// movingRadius keeps the ink of rows that all move at once to a share of the panel that the eye can take in.
func movingRadius(rows int, v *Viewport) vg.Length {
	const share = 0.05
	return vg.Length(max(math.Sqrt(share*float64(v.Size().X*v.Size().Y)/math.Pi/float64(rows)), 1.3))
}
