package learn

// Momentum keeps a velocity v = μv + g and steps along it or, by Nesterov's
// method, along g + μv.
type Momentum struct {
	Mu       *float64 // from 0 to under 1; nil means 0.9
	Nesterov bool
}

func (o Momentum) mu() float64 {
	if o.Mu == nil {
		return 0.9
	}
	return *o.Mu
}

// Check refuses a Mu that is out of range.
func (o Momentum) Check(Options) error {
	if mu := o.mu(); !(mu >= 0 && mu < 1) {
		return refuse("momentum", "must be at least 0 and under 1, not %v", mu)
	}
	return nil
}

// Describe implements Optimizer.
func (o Momentum) Describe() OptimizerInfo {
	info := OptimizerInfo{
		Name: "momentum", Settings: []Setting{{Option: "momentum", Symbol: `\mu`, Number: o.mu(), Implied: o.Mu == nil}},
		State: []Term{{Symbol: `\mathbf{v}`, Formula: `\mu\,\mathbf{v} + \mathbf{g}`}}, Direction: `\mathbf{v}`,
	}
	if o.Nesterov {
		info.Name, info.Direction = "Nesterov", `(\mathbf{g} + \mu\,\mathbf{v})`
	}
	return info
}

// Direction implements Optimizer.
func (o Momentum) Direction(g []float64, state [][]float64, _ int) {
	mu, v := o.mu(), state[0]
	for i := range g {
		if v[i] = mu*v[i] + g[i]; o.Nesterov {
			g[i] += mu * v[i]
		} else {
			g[i] = v[i]
		}
	}
}
