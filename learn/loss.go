package learn

import "math"

// Loss is what a learner minimises, given here for one row with the score s.
type Loss int

// The losses.
const (
	NoLoss         Loss = iota
	Squared             // ½(y − s)²
	CrossEntropy        // ln(1 + e^(−ys)); in a Joint model, −ln p(true class) under softmax
	SquaredSigmoid      // ½(t − θ(s))², where t is 0 or 1 and θ is the sigmoid
)

// lossSum adds up losses. It multiplies the arguments of logarithms, so that a
// whole block of rows needs one; keeping the product less 1 spares small losses.
type lossSum struct{ plain, excess float64 }

// addLog1p adds ln(1 + e), for e from 0 to MaxClasses.
func (l *lossSum) addLog1p(e float64) {
	l.excess += e * (1 + l.excess)
	if l.excess > 1e300 {
		*l = lossSum{plain: l.total()}
	}
}

func (l *lossSum) total() float64 { return l.plain + math.Log1p(l.excess) }

// slopes adds the rows' losses to sum, and replaces each score by the loss's
// derivative in that score. With a score a row, y holds targets or ±1. With
// more, laid out as by table.scores, it holds classes and the loss is softmax's.
func (l Loss) slopes(scores, y []float64, sum *lossSum) {
	switch {
	case len(scores) > len(y):
		softmaxSlopes(scores, y, sum)
	case l == Squared:
		squares := 0.0
		for i, s := range scores {
			scores[i] = s - y[i]
			squares += scores[i] * scores[i]
		}
		sum.plain += squares / 2
	case l == CrossEntropy:
		for i, s := range scores {
			miss, e := missed(y[i] * s)
			scores[i] = -y[i] * miss
			sum.plain += (math.Abs(s) - y[i]*s) / 2
			sum.addLog1p(e)
		}
	case l == SquaredSigmoid:
		for i, s := range scores {
			miss, e := missed(y[i] * s)
			scores[i] = -y[i] * miss * e / ((1 + e) * (1 + e))
			sum.plain += miss * miss / 2
		}
	}
}

// missed returns θ(−margin), the probability given to the wrong class, and
// e^(−|margin|), which cannot overflow.
func missed(margin float64) (miss, e float64) {
	e = math.Exp(-math.Abs(margin))
	return [2]float64{e, 1}[count(margin < 0)] / (1 + e), e
}

func softmaxSlopes(scores, y []float64, sum *lossSum) {
	n := len(y)
	for i, class := range y {
		top := i
		for at := i + n; at < len(scores); at += n {
			if scores[at] > scores[top] {
				top = at
			}
		}
		own, most := int(class)*n+i, scores[top]
		sum.plain += most - scores[own]
		others := 0.0
		for at := i; at < len(scores); at += n {
			if at != top {
				scores[at] = math.Exp(scores[at] - most)
				others += scores[at]
			}
		}
		scores[top] = 1
		sum.addLog1p(others)
		share := 1 / (1 + others)
		for at := i; at < len(scores); at += n {
			scores[at] *= share
		}
		scores[own]--
	}
}

// curvature bounds the second derivative of the model's loss in its scores.
func (m Model) curvature() float64 {
	switch {
	case m.softmax():
		return 0.5
	case m.Loss == CrossEntropy:
		return 0.25
	case m.Loss == SquaredSigmoid:
		return 0.078
	default:
		return 1
	}
}
