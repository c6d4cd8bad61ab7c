package learn

import "math"

// AdaGrad divides each gradient by the root of the sum of its squares so far.
type AdaGrad struct{}

// RMSProp divides each gradient by the root of a running mean of its squares.
type RMSProp struct{}

// Adam is RMSProp on a running mean of the gradients, with both means corrected
// for their start at 0.
type Adam struct{}

// PyTorch's defaults.
const (
	adaGradEpsilon = 1e-10
	rmsEpsilon     = 1e-8 // of RMSProp and Adam
	rmsAlpha       = 0.99
	adamBeta1      = 0.9
	adamBeta2      = 0.999
)

func epsilonSetting(v float64) []Setting {
	return []Setting{{Option: "epsilon", Symbol: `\epsilon`, Number: v, Implied: true}}
}

const overRootOfV = `\frac{\mathbf{g}}{\sqrt{\mathbf{v}} + \epsilon}`

// Describe implements Optimizer.
func (AdaGrad) Describe() OptimizerInfo {
	return OptimizerInfo{
		Name: "AdaGrad", Settings: epsilonSetting(adaGradEpsilon), Rate: 0.5, Direction: overRootOfV,
		State: []Term{{Symbol: `\mathbf{v}`, Formula: `\mathbf{v} + \mathbf{g}^2`}},
	}
}

// Direction implements Optimizer.
func (AdaGrad) Direction(g []float64, state [][]float64, _ int) {
	for i, v := range state[0] {
		state[0][i] = v + g[i]*g[i]
		g[i] /= math.Sqrt(state[0][i]) + adaGradEpsilon
	}
}

// Describe implements Optimizer.
func (RMSProp) Describe() OptimizerInfo {
	return OptimizerInfo{
		Name: "RMSProp", Settings: epsilonSetting(rmsEpsilon), Rate: 0.01, Direction: overRootOfV,
		State: []Term{{Symbol: `\mathbf{v}`, Formula: `0.99\,\mathbf{v} + 0.01\,\mathbf{g}^2`}},
	}
}

// Direction implements Optimizer.
func (RMSProp) Direction(g []float64, state [][]float64, _ int) {
	for i, v := range state[0] {
		state[0][i] = rmsAlpha*v + (1-rmsAlpha)*g[i]*g[i]
		g[i] /= math.Sqrt(state[0][i]) + rmsEpsilon
	}
}

// Describe implements Optimizer.
func (Adam) Describe() OptimizerInfo {
	return OptimizerInfo{
		Name: "Adam", Settings: epsilonSetting(rmsEpsilon), Rate: 0.1,
		State: []Term{
			{Symbol: `\mathbf{m}`, Formula: `0.9\,\mathbf{m} + 0.1\,\mathbf{g}`},
			{Symbol: `\mathbf{v}`, Formula: `0.999\,\mathbf{v} + 0.001\,\mathbf{g}^2`},
		},
		Direction: `\frac{\mathbf{m}/(1 - 0.9^t)}{\sqrt{\mathbf{v}/(1 - 0.999^t)} + \epsilon}`,
	}
}

// Direction implements Optimizer.
func (Adam) Direction(g []float64, state [][]float64, t int) {
	m, v := state[0], state[1]
	first, second := 1-math.Pow(adamBeta1, float64(t)), 1-math.Pow(adamBeta2, float64(t))
	for i := range g {
		m[i] = adamBeta1*m[i] + (1-adamBeta1)*g[i]
		v[i] = adamBeta2*v[i] + (1-adamBeta2)*g[i]*g[i]
		g[i] = m[i] / first / (math.Sqrt(v[i]/second) + rmsEpsilon)
	}
}
