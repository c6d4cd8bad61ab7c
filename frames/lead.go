package frames

import (
	"math"
	"slices"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// lead is by how much some scores favour a class: above 0 the model predicts it, and below 0 it does not.
func lead(m learn.Model, scores []float64, class int) float64 {
	switch m.Rule {
	case learn.Sign:
		return scores[0] * float64(2*class-1)
	case learn.Vote:
		return closestDuel(m, scores, class)
	}
	rival := math.Inf(-1)
	for other, score := range scores {
		if other != class {
			rival = max(rival, score)
		}
	}
	if m.Rule == learn.Hard {
		return min(scores[class], -rival)
	}
	return scores[class] - rival
}

// closestDuel is a class's least score among its pairs, or 0 where it loses one and still wins the vote.
func closestDuel(m learn.Model, scores []float64, class int) float64 {
	least, row := math.Inf(1), 0
	for a := range m.Classes {
		for b := a + 1; b < m.Classes; b, row = b+1, row+1 {
			if a == class {
				least = min(least, scores[row])
			} else if b == class {
				least = min(least, -scores[row])
			}
		}
	}
	if least < 0 && m.Decide(scores).Class == class {
		return 0
	}
	return least
}

// milestones returns steps of a run, each about twice the one before, and the last.
func milestones(r *Track) []int {
	var steps []int
	for step := 1; step < r.Steps(); step += max(step*2/3, 1) {
		steps = append(steps, step)
	}
	return append(steps, r.Steps())
}

// leadScale is one scale for the leads of a whole run, which may grow a thousandfold.
type leadScale struct {
	knee chart.Knee
	// reach is about the largest lead.
	reach float64
}

// newLeadScale is linear up to the leads of the run's middle. It is given the weights at each of the milestones.
func newLeadScale(m learn.Model, d *learn.Data, weights [][]float64) (s leadScale) {
	rows := shuffled(d.Len(), 64)
	var usual []float64
	for _, w := range weights {
		score, leads := scorer(m, w), make([]float64, len(rows))
		for i, row := range rows {
			leads[i] = math.Abs(lead(m, score(d.Row(int(row))), d.Class(int(row))))
		}
		slices.Sort(leads)
		if middle, most := leads[len(leads)/2], leads[len(leads)-1]; middle > 0 && most < chart.Largest {
			usual, s.reach = append(usual, middle), max(s.reach, most)
		}
	}
	if slices.Sort(usual); usual == nil {
		return leadScale{reach: 1}
	}
	if knee := usual[len(usual)/3] / 2; s.reach > 12*knee {
		s.knee = chart.Knee(knee)
	}
	return s
}

// share returns how far a lead is from 0, as a share of a panel that has 0 in its middle.
func (s leadScale) share(lead float64) float64 {
	return s.knee.Compress(lead) / s.knee.Compress(s.reach) / 2
}
