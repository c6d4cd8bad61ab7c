package learn

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// penalty is l1·‖w‖₁ + l2/2·‖w‖² on the trained weights. The bias counts only
// in the second term, and only if bias is set.
type penalty struct {
	l1, l2 float64
	bias   bool
}

// of returns the penalty of rows of weights whose free biases have been set to 0.
func (p penalty) of(w []float64, width int) (sum float64) {
	if p.l2 > 0 {
		sum = p.l2 / 2 * floats.Dot(w, w)
	}
	for ; len(w) > 0 && p.l1 > 0; w = w[width:] {
		sum += p.l1 * floats.Norm(w[1:width], 1)
	}
	return sum
}

// addPenalty returns the penalty at a position, and adds the gradient of its L2
// term unless gradient is nil.
func (f *objective) addPenalty(at, gradient []float64) float64 {
	if f.penalty.l1 == 0 && f.penalty.l2 == 0 {
		return 0
	}
	f.pull = append(f.pull[:0], f.weights(at)...)
	width := len(f.pull) / f.model.Rows()
	for i := 0; i < len(f.pull) && !f.penalty.bias; i += width {
		f.pull[i] = 0
	}
	sum := f.penalty.of(f.pull, width)
	if gradient != nil && f.coordinates != nil {
		f.coordinates.addGradient(gradient, f.penalty.l2, f.pull)
	} else if gradient != nil {
		floats.AddScaled(gradient, f.penalty.l2, f.pull)
	}
	return sum
}

// threshold returns the L1 term's slope along the ith entry of a position. That
// needs coordinates that keep the weights apart, as z-scores do.
func (f *objective) threshold(i int) float64 {
	j := i % (f.x.cols + 1)
	if j == 0 {
		return 0
	}
	if s, ok := f.coordinates.(scaling); ok && s.deviation != nil {
		return f.penalty.l1 / s.deviation[j-1]
	}
	return f.penalty.l1
}

// shrink is the proximal step of the L1 term, which sets small weights to exactly 0.
func (f *objective) shrink(at []float64, rate float64) {
	for i := 0; i < len(at) && f.penalty.l1 > 0; i++ {
		at[i] = softThreshold(at[i], rate*f.threshold(i))
	}
}

func softThreshold(v, by float64) float64 {
	if math.Abs(v) <= by {
		return 0
	}
	return v - math.Copysign(by, v)
}

// subgradient returns the shortest subgradient of the whole objective, which is
// 0 at the optimum. It is good until the next use of the objective.
func (f *objective) subgradient(p *point) []float64 {
	if f.penalty.l1 == 0 {
		return p.gradient
	}
	f.pull = append(f.pull[:0], p.gradient...)
	for i, w := range p.at {
		if w == 0 {
			f.pull[i] = softThreshold(f.pull[i], f.threshold(i))
		} else {
			f.pull[i] += math.Copysign(f.threshold(i), w)
		}
	}
	return f.pull
}
