package learn

import (
	"math"

	"github.com/plaanim/plaanim/internal/linalg"
)

// The losses of logistic regression, where θ is the sigmoid.
var (
	// CrossEntropy is ln(1 + e^(−ys)) and, in a Joint model, −ln p(true class) under softmax.
	CrossEntropy Loss = crossEntropy{}
	// SquaredSigmoid is ½(t − θ(s))², where t is 0 or 1.
	SquaredSigmoid Loss = squaredSigmoid{}
)

type crossEntropy struct{}

func (crossEntropy) Describe() LossInfo {
	return LossInfo{
		Name: "cross-entropy", Formula: `\ln(1 + e^{-ys})`, Slope: `-y\,\theta(-ys)`,
		Curvature: 0.25, Probabilistic: true, Unattained: true, Joint: softmax{},
	}
}

func (crossEntropy) Slopes(scores, y []float64) float64 {
	shortfall, logs := decayMargins(scores, y), logSum(0)
	for i, signed := range scores {
		e := math.Abs(signed)
		scores[i] = -y[i] * miss(signed, 1/(1+e))
		logs = logs.plus(e)
	}
	return shortfall + logs.total()
}

// Slope implements RowLoss.
func (crossEntropy) Slope(s, y float64) float64 { return -y / (1 + math.Exp(y*s)) }

type squaredSigmoid struct{}

func (squaredSigmoid) Describe() LossInfo {
	return LossInfo{
		Name: "squared-sigmoid", Formula: `\frac{1}{2}\theta(-ys)^2`, Slope: `-y\,\theta(-ys)^2\,\theta(ys)`,
		Curvature: 0.078, Probabilistic: true, Unattained: true, Ceiling: 0.5,
	}
}

func (squaredSigmoid) Slopes(scores, y []float64) (sum float64) {
	decayMargins(scores, y)
	for i, signed := range scores {
		e := math.Abs(signed)
		share := 1 / (1 + e)
		wrong := miss(signed, share)
		scores[i] = -y[i] * wrong * e * share * share
		sum += wrong * wrong / 2
	}
	return sum
}

// decayMargins replaces each score by the linalg.Decay of ys, and returns the sum of max(0, −ys).
func decayMargins(scores, y []float64) (shortfall float64) {
	y = y[:len(scores)]
	for i, s := range scores {
		scores[i] = y[i] * s
		shortfall += math.Abs(s) - scores[i]
	}
	linalg.Decay(scores)
	return shortfall / 2
}

// miss returns θ(−ys) from the decay of ys, and 1/(1 + its size), without a branch.
func miss(signed, share float64) float64 {
	return share * [2]float64{math.Abs(signed), 1}[math.Float64bits(signed)>>63]
}

type softmax struct{}

func (softmax) Describe() LossInfo {
	return LossInfo{
		Name: "cross-entropy", Formula: `-\ln p_y`, Slope: `(p_k - \delta_{ky})`,
		Curvature: 0.5, Probabilistic: true, Unattained: true,
	}
}

func (softmax) Slopes(scores, y []float64) (sum float64) {
	logs, n := logSum(0), len(y)
	for i, class := range y {
		most := scores[i]
		for at := i + n; at < len(scores); at += n {
			most = max(most, scores[at])
		}
		for at := i; at < len(scores); at += n {
			scores[at] = most - scores[at]
		}
		sum += scores[int(class)*n+i]
	}
	linalg.Decay(scores)
	for i, class := range y {
		// The other classes are summed apart, which spares a probability near 1.
		ownAt := int(class)*n + i
		own, others := scores[ownAt], 0.0
		scores[ownAt] = 0
		for at := i; at < len(scores); at += n {
			others += scores[at]
		}
		logs = logs.plus(own - 1 + others)
		share := 1 / (own + others)
		for at := i; at < len(scores); at += n {
			scores[at] *= share
		}
		scores[ownAt] = -others * share
	}
	return sum + logs.total()
}

// logSum adds up logarithms by multiplying their arguments, so that a block of
// rows needs one. It is the product less 1, which spares small losses.
type logSum float64

// plus adds ln(1 + e), for e from 0 to MaxClasses. The product has room for a block of rows.
func (l logSum) plus(e float64) logSum { return l*logSum(1+e) + logSum(e) }

func (l logSum) total() float64 { return math.Log1p(float64(l)) }
