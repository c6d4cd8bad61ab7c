package learn

// Loss is what a learner minimises, as a function of a row's score s and its
// target y. It must be safe to use from several goroutines.
type Loss interface {
	Describe() LossInfo
	// Slopes returns the summed loss of a block of up to 128 rows, and replaces
	// each score by the loss's derivative in it. y holds targets or, for two
	// classes, ±1.
	Slopes(scores, y []float64) float64
}

// RowLoss is a Loss that has a quicker way to one row's derivative, which SGD takes.
type RowLoss interface {
	Slope(s, y float64) float64
}

// LossInfo describes a Loss. Its formulas are as in Description.
type LossInfo struct {
	// Name is the loss's in history files, in lower case with hyphens. Losses
	// of one name are comparable.
	Name string
	// Formula is a row's loss. Slope is its derivative in s, as a factor that can stand before x.
	Formula, Slope string
	// Curvature bounds the second derivative in s, from which a safe rate
	// follows. It is 0 where there is no bound, as at a kink.
	Curvature float64
	// Ceiling is the value at which the loss levels off on a wrong row, or 0 if it does not.
	Ceiling float64
	// Regression is set if y may be any number.
	Regression bool
	// Probabilistic is set if the sigmoid of s, or the softmax of the scores, is a probability.
	Probabilistic bool
	// Unattained is set if the loss falls for ever as ys grows, so that separable data has no optimum.
	Unattained bool
	// Joint is the loss's form for more than two classes, or nil. Its Slopes
	// gets class indexes as y, and a whole block of scores for each class in turn.
	Joint Loss
}

// Squared is ½(y − s)², the loss of linear regression.
var Squared Loss = squared{}

type squared struct{}

func (squared) Describe() LossInfo {
	return LossInfo{Name: "squared", Formula: `\frac{1}{2}(y - s)^2`, Slope: `(s - y)`, Curvature: 1, Regression: true}
}

func (squared) Slopes(scores, y []float64) (sum float64) {
	for i, s := range scores {
		scores[i] = s - y[i]
		sum += scores[i] * scores[i]
	}
	return sum / 2
}

// Losses returns the built-in losses.
func Losses() []Loss {
	return []Loss{CrossEntropy, Squared, SquaredSigmoid, Hinge, PerceptronLoss, Exponential}
}

// LossNamed returns the built-in loss with that name, or nil.
func LossNamed(name string) Loss {
	for _, l := range Losses() {
		if l.Describe().Name == name {
			return l
		}
	}
	return nil
}
