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

// plusLog1p adds ln(1 + e), for e from 0 to MaxClasses. The product has room
// for a block of rows.
func (l lossSum) plusLog1p(e float64) lossSum {
	return lossSum{l.plain, l.excess*(1+e) + e}
}

func (l lossSum) total() float64 { return l.plain + math.Log1p(l.excess) }

// slopes adds a block's losses to sum, and replaces each score by the loss's
// derivative in that score. With a score a row, y holds targets or ±1. With
// more, laid out as by table.scores, it holds classes and the loss is softmax's.
func (l Loss) slopes(scores, y []float64, sum *lossSum) {
	if sum.excess > 0 {
		*sum = lossSum{plain: sum.total()}
	}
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
	default:
		l.sigmoidSlopes(scores, y, sum)
	}
}

func (l Loss) sigmoidSlopes(scores, y []float64, total *lossSum) {
	sum, shortfall := *total, 0.0
	y = y[:len(scores)]
	for i, s := range scores {
		scores[i] = y[i] * s
		shortfall += math.Abs(s) - scores[i]
	}
	decay(scores)
	for i, signed := range scores {
		e := math.Abs(signed)
		share := 1 / (1 + e)
		miss := share * [2]float64{e, 1}[math.Float64bits(signed)>>63] // θ(−ys)
		if l == CrossEntropy {
			scores[i] = -y[i] * miss
			sum = sum.plusLog1p(e)
		} else {
			scores[i] = -y[i] * miss * e * share * share
			sum.plain += miss * miss / 2
		}
	}
	if l == CrossEntropy {
		sum.plain += shortfall / 2
	}
	*total = sum
}

func softmaxSlopes(scores, y []float64, total *lossSum) {
	sum, n := *total, len(y)
	for i, class := range y {
		most := scores[i]
		for at := i + n; at < len(scores); at += n {
			most = max(most, scores[at])
		}
		for at := i; at < len(scores); at += n {
			scores[at] = most - scores[at]
		}
		sum.plain += scores[int(class)*n+i]
	}
	decay(scores)
	for i, class := range y {
		// The other classes are summed apart, which spares a probability near 1.
		ownAt := int(class)*n + i
		own, others := scores[ownAt], 0.0
		scores[ownAt] = 0
		for at := i; at < len(scores); at += n {
			others += scores[at]
		}
		sum = sum.plusLog1p(own - 1 + others)
		share := 1 / (own + others)
		for at := i; at < len(scores); at += n {
			scores[at] *= share
		}
		scores[ownAt] = -others * share
	}
	*total = sum
}

// decay replaces each v by e^(−|v|), which cannot overflow, with the sign of v.
// Calls of math.Exp cannot overlap as the rounds of this loop do, and would take
// most of a descent's time.
func decay(values []float64) {
	const (
		ln2High  = 0x1.62e42feep-1 // short enough for its multiples to be exact
		ln2Low   = math.Ln2 - ln2High
		rounding = 0x1.8p52 // adding it leaves a whole number in the low bits
	)
	for i, v := range values {
		x := -math.Abs(v)
		if x < -708 {
			values[i] = math.Copysign(0, v)
			continue
		}
		// e^x is 2^k·e^r, where r is small enough for a short Taylor series.
		shifted := x*math.Log2E + rounding
		k := shifted - rounding
		r := x - k*ln2High - k*ln2Low
		r2 := r * r
		r4 := r2 * r2
		low := r + r2*(1./2+r*(1./6))
		middle := 1./24 + r*(1./120) + r2*(1./720+r*(1./5040))
		high := 1./40320 + r*(1./362880) + r2*(1./3628800+r*(1./39916800)) + r4*(1./479001600)
		power := math.Float64frombits((math.Float64bits(shifted)+1023)<<52 | math.Float64bits(v)&(1<<63))
		values[i] = (1 + (low + r4*(middle+r4*high))) * power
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
