package frames

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// storyboard chooses the frames of a default animation by what happens in its
// runs. A short run has a frame for every step. A long one has its first updates,
// a fast-forward, and its end. It shows fewer updates rather than move faster.
type storyboard struct {
	pacer
	last    int
	explain bool
	images  float64 // how many there may be
}

// cost is what some frames take, as shares of what an animation may.
type cost struct {
	bytes, time float64
	sweep       float64 // of the fast-forward, over its panel
}

const (
	// mostSweep is how many times a fast-forward may sweep its panel, and still be calm.
	mostSweep = 2.0
	// mostImages keeps a long run's animation short where its images are small.
	mostImages = 360
)

func (c cost) share() float64 { return max(c.bytes, c.time, c.sweep/mostSweep) }

// planFrames also returns the images a second. Those are lowered only where even the fewest frames would be too large a file.
func planFrames(runs []*Track, last int, o *Options) (frames []Moment, fps int) {
	pr := newPacer(runs, o, 0.3, func(r *Track) changeMeter { return newChangeMeter(r, o.XLim, o.YLim, 192) })
	b := storyboard{pr, last, o.Explain, math.Inf(1)}
	for _, r := range runs {
		b.images = min(b.images, fittingImages(r))
	}
	if last < defaultFrames && b.fitting(0, last, 0.97) == last {
		return numbered(b.full(0, last, true)), DefaultFPS
	}
	b.images = min(b.images, mostImages)
	head, tail := 5, 0
	if slices.ContainsFunc(runs, func(r *Track) bool { return r.ringed }) {
		head = 12
	}
	// The last updates show whether the line has settled or still swings. A pocket's answer does not swing.
	if slices.ContainsFunc(runs, func(r *Track) bool {
		return r.ringed && r.Steps() == last && (r.Status == learn.Converged || !r.Pocket())
	}) {
		tail = min(2-btoi(o.Explain), last/4)
	}
	head = max(b.fitting(0, min(head, last-tail-2), 0.45+0.1*float64(btoi(o.Explain))), 1)
	if last-tail-head < 2 {
		return numbered(b.full(0, last, true)), DefaultFPS
	}
	start, end := b.full(0, head, false), b.full(last-tail, last, true)
	plan := func(steps []int) ([]Moment, cost) {
		frames := numbered(slices.Concat(start, b.fast(steps, len(steps)/6), end))
		return frames, b.cost(frames)
	}
	stretch := newThinner(runs, head, last-tail, 400)
	for count := min(60, last-tail-head+1); ; count = count * 3 / 4 {
		steps := stretch.pick(count)
		frames, spent := plan(steps)
		if spent.share() > 1 {
			frames, spent = plan(b.typical(steps))
		} else if enough := max(int(spent.sweep/0.008), 16); enough < count && b.unseen == 0 {
			// So little is left to happen that more frames would only be waited through.
			frames, spent = plan(stretch.pick(enough))
		}
		if count < 4 || spent.share() <= 1 {
			return frames, max(int(DefaultFPS/max(spent.bytes, 1)), 15)
		}
	}
}

// full returns a frame, or two beats, for each update from one step to another.
// The step that they lead to has a frame only at the end.
func (b storyboard) full(from, to int, end bool) (frames []Moment) {
	for step := from; step < to; step++ {
		if b.explain {
			frames = append(frames, frameAt(step, chart.Before), frameAt(step+1, chart.After))
		} else {
			frames = append(frames, frameAt(step, chart.Plain))
		}
	}
	if end && (!b.explain || from == to) {
		frames = append(frames, frameAt(to, chart.Plain))
	}
	return frames
}

// fitting returns the last step up to which updates can be shown in full for a share of the whole.
func (b storyboard) fitting(from, to int, share float64) int {
	var sum cost
	for step := from; step < to; step++ {
		frames := append(b.full(step, step+1, false), frameAt(step+1, chart.Plain))
		for i := range frames[1:] {
			frames[i].Frame = step + i
			b.spend(&sum, frames[i], frames[i+1])
		}
		if sum.share() > share {
			return step
		}
	}
	return to
}

// fast returns the frames of a fast-forward over all but the last of some steps,
// with up to so many of a pocket's new bests, the latest among them.
func (b storyboard) fast(steps []int, bests int) (frames []Moment) {
	from, to := steps[0], steps[len(steps)-1]
	steps = slices.Clone(steps[:len(steps)-1])
	for _, r := range b.runs {
		if r.Pocket() && !undecided(r.Result(min(to, r.Steps()))) { // a pocket with no boundary yet would be a blink
			steps = slices.DeleteFunc(steps, func(step int) bool { return undecided(r.Result(min(step, r.Steps()))) })
		}
		all := r.bests(from, min(to-1, r.Steps()))
		for _, i := range spread(len(all), max(bests/len(b.runs), 1)) {
			steps = append(steps, all[len(all)-1-i])
		}
	}
	slices.Sort(steps)
	for _, step := range slices.Compact(steps) {
		m := frameAt(step, chart.Plain)
		m.Fast = true
		frames = append(frames, m)
	}
	return frames
}

// typical replaces each step but the ends by one near it that looks like the mean
// of its stretch, and like the step chosen before it. A run that swings to and fro then shows how it drifts.
func (b storyboard) typical(steps []int) []int {
	chosen := slices.Clone(steps)
	for i := 1; i+1 < len(steps); i++ {
		first := (steps[i-1]+steps[i])/2 + 1
		near := spread((steps[i]+steps[i+1])/2-first+1, 16)
		distances := make([]float64, len(near))
		for k, r := range b.runs {
			g, scores := b.meters[k], make([][]float64, len(near))
			for j, offset := range near {
				scores[j] = g.scores(r.Weights(min(first+offset, r.Steps())))
			}
			mean := make([]float64, len(scores[0]))
			for _, own := range scores {
				floats.AddScaled(mean, 1/float64(len(scores)), own)
			}
			usual, before := g.look(mean), g.look(g.scores(r.Weights(min(chosen[i-1], r.Steps()))))
			for j, own := range scores {
				look := g.look(own)
				distances[j] += g.between(usual, look) + g.between(before, look)
				if look == nil || slices.Min(look) == slices.Max(look) { // no boundary is in view
					distances[j] += 0.5
				}
			}
		}
		chosen[i] = first + near[floats.MinIdx(distances)]
	}
	return chosen
}

func (b storyboard) cost(frames []Moment) (sum cost) {
	for i, m := range frames {
		b.spend(&sum, m, frames[min(i+1, len(frames)-1)])
	}
	return sum
}

func (b storyboard) spend(sum *cost, m, next Moment) {
	p := b.pace(m, next)
	images := float64(p.images())
	if m.Beat == chart.Before { // until the boundary turns, only an arrow moves
		images *= 0.75
	}
	sum.bytes += images / b.images
	sum.sweep += p.easing.change() * float64(btoi(m.Fast))
	sum.time += p.total().Seconds() / longestPlay.Seconds()
}

// sizeGoal is the bytes that a default GIF of a run's data panel stays under: more where its rows move.
func sizeGoal(r *Track) float64 {
	if r.Model.Inputs > 1+btoi(r.classifies()) {
		return 4e6
	}
	return 1e6
}

// fittingImages is about how many meet that goal. The sizes of an image are a little over measured ones.
func fittingImages(r *Track) float64 {
	m, rows := r.Model, float64(min(r.Data.Len(), mostMoving))
	size := 3000 + 200*math.Sqrt(rows)
	if sizeGoal(r) == 1e6 {
		edges := float64(max(m.Classes-1, 1)) * (1 + 0.8*float64(btoi(m.Probabilistic()))) * (1 + 0.5*float64(btoi(m.Degree > 1)))
		size = (1400 + 100*math.Sqrt(min(rows, 400))) * math.Pow(edges, 0.55)
	}
	return 0.95 * sizeGoal(r) / size / (1 + 0.7*float64(btoi(r.Margin > 0)))
}
