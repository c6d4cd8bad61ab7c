package learn

import (
	"math"
	"slices"
)

// Rule says how scores become a prediction.
type Rule int

// The rules.
const (
	Value   Rule = iota // a regression: the score is the prediction
	Sign                // two classes and one row of weights: a positive score is the second class
	Highest             // a row a class: the highest score, ties to the earliest class
	Hard                // a row a class: the one class with a positive score
	Vote                // a row a pair of classes: the class that wins most pairs
)

// Zero says what a score of exactly 0 means.
type Zero int

// The meanings of a score of 0.
const (
	ZeroNegative Zero = iota // it predicts -1
	ZeroMistake              // it predicts -1, but is an error for either class
	ZeroPositive             // it predicts +1
)

// Doubt says whether a prediction was clear.
type Doubt int

// The kinds of doubt.
const (
	Sure      Doubt = iota
	Unclaimed       // Hard: no class has a positive score
	Contested       // Hard: several have
	Tied            // Vote: several have the most votes, and the scores chose among them
)

// Prediction is a model's answer at one point.
type Prediction struct {
	Class int // index into the classes; -1 where Unclaimed or Contested, and for a regression
	Doubt Doubt
}

// Model says how weights are laid out and what they predict. Weights are flat:
// Rows rows of Width numbers, each starting with its bias.
type Model struct {
	Rule    Rule
	Zero    Zero
	Loss    Loss // nil for none
	Inputs  int  // features before any products are added
	Degree  int  // highest degree of the products; 0 counts as 1, and BiasOnly has none
	Classes int  // 0 for a regression
	// Centres, unless nil, has a number for each input that is taken from it
	// before the products are formed. See the function Centres.
	Centres []float64
	Joint   bool // the rows were trained as one: softmax, or the multiclass perceptron
}

// Rows returns the number of weight rows.
func (m Model) Rows() int {
	switch m.Rule {
	case Highest, Hard:
		return m.Classes
	case Vote:
		return m.Classes * (m.Classes - 1) / 2
	default:
		return 1
	}
}

// Scores returns a score for each row of w at a point given by Expand. It
// reuses dst where that has room.
func (m Model) Scores(dst, w, expanded []float64) []float64 {
	dst = dst[:0]
	// Four sums at a time hide the latency of each one's additions.
	for n, x := len(expanded), expanded[1:]; len(w) >= 4*n; w = w[4*n:] {
		a, b, c, d := w[1:][:len(x)], w[n+1:][:len(x)], w[2*n+1:][:len(x)], w[3*n+1:][:len(x)]
		sa, sb, sc, sd := w[0], w[n], w[2*n], w[3*n]
		for j, v := range x {
			sa += a[j] * v
			sb += b[j] * v
			sc += c[j] * v
			sd += d[j] * v
		}
		dst = append(dst, sa, sb, sc, sd)
	}
	for n := len(expanded); len(w) >= n; w = w[n:] {
		dst = append(dst, score(w[:n], expanded[1:]))
	}
	return dst
}

// Decide returns the prediction that the scores make.
func (m Model) Decide(scores []float64) Prediction {
	switch m.Rule {
	case Sign:
		return Prediction{Class: btoi(m.Zero.positive(scores[0]))}
	case Highest:
		return Prediction{Class: highest(scores)}
	case Hard:
		return m.claim(scores)
	case Vote:
		return m.vote(scores)
	default:
		return Prediction{Class: -1}
	}
}

// Wrong reports whether the scores count as an error on a row of that class.
func (m Model) Wrong(scores []float64, class int) bool {
	switch m.Rule {
	case Value:
		return false
	case Sign:
		return m.Zero.wrong(scores[0], float64(2*class-1))
	default:
		return m.Decide(scores).Class != class
	}
}

func (z Zero) positive(s float64) bool { return s > 0 || s == 0 && z == ZeroPositive }

// wrong reports whether the score s is an error where the label y is -1 or +1.
func (z Zero) wrong(s, y float64) bool {
	if s != 0 {
		return y*s < 0
	}
	return z == ZeroMistake || (z == ZeroPositive) != (y > 0)
}

func highest(scores []float64) int {
	best := 0
	for k, s := range scores {
		if s > scores[best] {
			best = k
		}
	}
	return best
}

func (m Model) claim(scores []float64) Prediction {
	p := Prediction{Class: -1, Doubt: Unclaimed}
	for k, s := range scores {
		if !m.Zero.positive(s) {
			continue
		}
		if p.Class >= 0 {
			return Prediction{Class: -1, Doubt: Contested}
		}
		p = Prediction{Class: k}
	}
	return p
}

func (m Model) vote(scores []float64) Prediction {
	var tally [MaxClasses]uint8
	votes := tally[:m.Classes]
	row := 0
	for a := range votes {
		for b := a + 1; b < len(votes); b++ {
			won := uint8(btoi(m.Zero.positive(scores[row])))
			votes[a] += won
			votes[b] += 1 - won
			row++
		}
	}
	most := slices.Max(votes)
	p := Prediction{Class: slices.Index(votes, most)}
	for k := p.Class + 1; k < len(votes); k++ {
		if votes[k] != most {
			continue
		}
		p.Doubt = Tied
		if m.support(scores, k) > m.support(scores, p.Class) {
			p.Class = k
		}
	}
	return p
}

// support sums the scores of a class's pairs, each signed in its favour.
func (m Model) support(scores []float64, class int) float64 {
	sum := 0.0
	for other := range m.Classes {
		if other < class {
			sum -= scores[m.pairRow(other, class)]
		} else if other > class {
			sum += scores[m.pairRow(class, other)]
		}
	}
	return sum
}

// pairRow returns the weight row of the classes a < b.
func (m Model) pairRow(a, b int) int { return a*(2*m.Classes-a-1)/2 + b - a - 1 }

// Probabilistic reports whether the model gives probabilities, as two-class
// logistic regression and softmax do.
func (m Model) Probabilistic() bool {
	return (m.Rule == Sign || m.Joint) && m.DescribeLoss().Probabilistic
}

// DescribeLoss describes the loss of a row under the model: in a Joint model,
// the loss's joint form. It is the zero value for a model without a loss.
func (m Model) DescribeLoss() LossInfo {
	if m.Loss == nil {
		return LossInfo{}
	}
	return m.rowLoss().Describe()
}

// rowLoss returns the loss that takes the model's scores.
func (m Model) rowLoss() Loss {
	if m.Joint && m.Loss != nil {
		if joint := m.Loss.Describe().Joint; joint != nil {
			return joint
		}
	}
	return m.Loss
}

// Probability returns the probability of a class under a Probabilistic model.
func (m Model) Probability(scores []float64, class int) float64 {
	if m.Rule == Sign {
		return 1 / (1 + math.Exp(float64(1-2*class)*scores[0]))
	}
	sum := 1.0
	for k, s := range scores {
		if k != class {
			sum += math.Exp(s - scores[class])
		}
	}
	return 1 / sum
}

// Pairs returns the +1 and the -1 class of each weight row under Vote, and nil
// under any other rule.
func (m Model) Pairs() [][2]int {
	if m.Rule != Vote {
		return nil
	}
	pairs := make([][2]int, 0, m.Rows())
	for a := range m.Classes {
		for b := a + 1; b < m.Classes; b++ {
			pairs = append(pairs, [2]int{a, b})
		}
	}
	return pairs
}

// RowNames names the weight rows: "" for the only row, "A" for a class's and
// "A-vs-B" for a pair's.
func (m Model) RowNames(classes []string) []string {
	switch m.Rule {
	case Highest, Hard:
		return slices.Clone(classes)
	case Vote:
		names := make([]string, 0, m.Rows())
		for _, pair := range m.Pairs() {
			names = append(names, classes[pair[0]]+"-vs-"+classes[pair[1]])
		}
		return names
	default:
		return []string{""}
	}
}
