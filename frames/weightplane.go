package frames

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
)

// shortRun is the most steps of a run whose arrows have one scale whichever of them are shown.
const shortRun = 20

// weightPlane lays the plane of the weights, without their bias, over that of two
// features. It is the same through a run, so that arrows can be compared between updates.
type weightPlane struct {
	// zero is where the learner's x is 0, and unit how long its 1 is on each axis:
	// the mean and the deviations if it worked on z-scores.
	zero, unit [2]float64
	// w stands at foot, which is zero unless that is far from the rows. It is drawn scale times as long as an x of its size.
	foot  [2]float64
	scale float64
}

// newWeightPlane chooses a foot and a scale, and widens the plot's axes to hold the arrows.
func newWeightPlane(p *dataPlot) weightPlane {
	r, axes := p.run, [2]*Axis{&p.axes.X, &p.axes.Y}
	var g weightPlane
	far, reach := false, 0.0
	for j, axis := range axes {
		w := make([]float64, 3)
		w[j+1] = 1
		w = r.ToTrained(w)
		g.zero[j], g.unit[j] = w[0], w[j+1]
		held := cmp.Or([...]Range{p.Options.XLim, p.Options.YLim}[j], axis.Drawable())
		g.foot[j], far = held.Middle(), far || g.zero[j] < held.Min || g.zero[j] > held.Max
	}
	if !far {
		g.foot = g.zero
	}
	for x, y := range p.rows.points {
		reach = max(reach, math.Hypot((x-g.foot[0])/g.unit[0], (y-g.foot[1])/g.unit[1]))
	}
	if o := p.Options; far && o.XLim != (Range{}) && o.YLim != (Range{}) { // the axes will not give way
		reach = min(reach, 0.4*o.XLim.Span()/g.unit[0], 0.4*o.YLim.Span()/g.unit[1])
	}
	// A long run is scaled for the updates that are explained, and its later w may reach out of the view.
	var steps []int
	for _, m := range p.Frames {
		if m.Beat != chart.Plain {
			steps = append(steps, m.Step)
		}
	}
	if steps == nil || r.Steps() <= shortRun {
		steps = spread(r.Steps()+1, shortRun+1)
	}
	slices.Sort(steps)
	var tips [][]float64
	longest := 0.0
	for _, step := range r.beforeBlowUp(slices.Compact(steps)) {
		for w := range slices.Chunk(r.ToTrained(r.Weights(min(step, r.Steps()))), 3) {
			if length := math.Hypot(w[1], w[2]); length < math.Inf(1) {
				tips, longest = append(tips, w), max(longest, length)
			}
		}
	}
	if len(p.Options.At) == 0 && r.Steps() > shortRun {
		longest *= 1.3 // room to be seen growing
	}
	rate, _ := r.Setting("rate")
	g.scale = arrowScale(longest, reach, rate.Number)
	for j, axis := range axes {
		for _, w := range tips {
			axis.Add(g.foot[j] + 1.08*g.scale*g.unit[j]*w[j+1]) // with room for a label
		}
	}
	return g
}

// arrowScale makes the longest w about as long as the rows reach. It prefers the
// true size, and then that at which an x times the rate is as long as x.
func arrowScale(longest, reach, rate float64) float64 {
	best := reach / longest
	if !(best > 0 && best < math.Inf(1)) {
		return 1
	}
	for _, scale := range [...]float64{1, 1 / rate} {
		if scale >= 0.25*best && scale <= 1.7*best {
			return scale
		}
	}
	return roundBelow(1.05 * best)
}

// roundBelow returns the largest round number that is at most v.
func roundBelow(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, first := range [...]float64{5, 3, 2} {
		if first*power <= v {
			return first * power
		}
	}
	return power
}

// vector returns the arrow of some weights, which start with their bias.
func (g weightPlane) vector(v *Viewport, w []float64) vg.Point {
	return vg.Point{
		X: vg.Length(g.scale*w[1]*g.unit[0]/v.X.Span()) * v.Size().X,
		Y: vg.Length(g.scale*w[2]*g.unit[1]/v.Y.Span()) * v.Size().Y,
	}
}
