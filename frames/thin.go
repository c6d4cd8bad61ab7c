package frames

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/chart"
)

// thin picks count steps, both ends among them, with about as much change in
// the picture between each and the next.
func thin(runs []*Track, first, last, count int) []int {
	return newThinner(runs, first, last, max(1000, 4*count)).pick(count)
}

// thinner picks any number of steps from some candidates.
type thinner struct {
	candidates []int
	// change returns how much the picture has changed at each since the one before.
	change func() []float64
}

func newThinner(runs []*Track, first, last, most int) thinner {
	// Candidates are closest at the start, where a learner moves most.
	candidates := make([]int, min(last-first+1, most))
	for i := range candidates {
		part := float64(i) / float64(max(len(candidates)-1, 1))
		candidates[i] = first + max(i, int(float64(last-first)*part*part))
	}
	return thinner{candidates, sync.OnceValue(func() []float64 {
		change := make([]float64, len(candidates))
		for _, r := range runs {
			addChange(r, change, candidates)
		}
		// A share for time itself keeps curves against the step moving to the end.
		perStep := cmp.Or(floats.Sum(change), 1) / 4 / float64(last-first)
		for i := range change[1:] {
			change[i+1] += perStep * float64(candidates[i+1]-candidates[i])
		}
		return change
	})}
}

func (t thinner) pick(count int) []int {
	candidates := t.candidates
	first, last := candidates[0], candidates[len(candidates)-1]
	if count == 1 {
		return []int{last}
	}
	if count == len(candidates) {
		return candidates
	}
	change := slices.Clone(t.change())
	// One jump can take only one frame, so what it has over a frame's share is dropped.
	share := math.Inf(1)
	for range 20 {
		for i := range change {
			change[i] = min(change[i], share)
		}
		share = floats.Sum(change) / float64(count-1)
	}
	floats.CumSum(change, change)
	steps, at := []int{first}, 0
	for frame := 1; frame < count-1; frame++ {
		reached, _ := slices.BinarySearch(change, share*(float64(frame)-1e-6))
		at = min(max(reached, at+1), len(candidates)-count+frame)
		steps = append(steps, candidates[at])
	}
	return append(steps, last)
}

// addChange adds how different each step looks from the one listed before it,
// judged by the scores of a few rows.
func addChange(r *Track, change []float64, steps []int) {
	var probes [][]float64
	targets := chart.EmptyRange()
	for _, i := range spread(r.Data.Len(), 16) {
		probes = append(probes, r.Model.Expand(nil, r.Data.Row(i)))
		targets.Add(r.Data.Y[i])
	}
	targets = targets.Drawable()
	probabilistic := r.Model.Probabilistic()
	var scores, now, previous []float64
	for i, step := range steps {
		now = now[:0]
		w := r.Weights(min(step, r.Steps()))
		for _, x := range probes {
			scores = r.Model.Scores(scores, w, x)
			now = append(now, scores...)
		}
		size := cmp.Or(floats.Norm(now, 2), 1) / math.Sqrt(float64(len(now)))
		for k, s := range now {
			switch {
			case !r.classifies(): // what is far out of view changes nothing
				now[k] = math.Tanh((s - targets.Middle()) / targets.Span())
			case probabilistic:
				now[k] = s/size + s/(3+math.Abs(s))
			default:
				now[k] = s / size
			}
		}
		if i > 0 {
			if d := floats.Distance(now, previous, 2) / math.Sqrt(float64(len(now))); d > 0 {
				change[i] += d
			}
		}
		now, previous = previous, now
	}
}

// spread returns at most count numbers from 0 to n-1, evenly apart and with both ends.
func spread(n, count int) []int {
	all := make([]int, min(n, count))
	for i := range all {
		all[i] = int(int64(i) * int64(n-1) / int64(max(len(all)-1, 1)))
	}
	return all
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}
