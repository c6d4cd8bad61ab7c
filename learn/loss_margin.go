package learn

import "math"

// Losses of the margin ys, for two classes.
var (
	// Hinge is max(0, 1 − ys), the loss of the support vector machine.
	Hinge Loss = hinge{margin: 1}
	// PerceptronLoss is max(0, −ys). SGD on it makes the perceptron's updates.
	PerceptronLoss Loss = hinge{}
	// Exponential is e^(−ys), the loss of AdaBoost.
	Exponential Loss = exponential{}
)

type hinge struct{ margin float64 }

func (l hinge) Describe() LossInfo {
	if l.margin == 0 {
		return LossInfo{Name: "perceptron", Formula: `\max(0, -ys)`, Slope: `-[ys \le 0]\,y`}
	}
	return LossInfo{Name: "hinge", Formula: `\max(0, 1 - ys)`, Slope: `-[ys \le 1]\,y`}
}

// Slopes takes the steep side at the kink, or zero weights would never move.
func (l hinge) Slopes(scores, y []float64) (sum float64) {
	for i, s := range scores {
		slack := l.margin - y[i]*s
		sum += max(slack, 0)
		scores[i] = -y[i] * float64(btoi(slack >= 0))
	}
	return sum
}

type exponential struct{}

func (exponential) Describe() LossInfo {
	return LossInfo{Name: "exponential", Formula: `e^{-ys}`, Slope: `-y\,e^{-ys}`, Unattained: true}
}

func (exponential) Slopes(scores, y []float64) (sum float64) {
	for i, s := range scores {
		loss := math.Exp(-y[i] * s)
		sum += loss
		scores[i] = -y[i] * loss
	}
	return sum
}
