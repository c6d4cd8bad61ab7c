package learn

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/floats"
)

// leastSquares returns the closed form in the trained units, a row for each
// class if there are more than two, and the dependent columns.
func (p *Problem) leastSquares(ctx context.Context, penalty penalty) (w []float64, dependent []int, err error) {
	if normal, err := p.normalEquations(ctx, penalty); err != nil {
		return nil, nil, err
	} else if normal != nil {
		w, err = p.solveNormal(ctx, normal, penalty)
		return w, nil, err
	}
	b, err := p.decorrelate(ctx, penalty, p.model().Rows())
	if err != nil {
		return nil, nil, err
	}
	return b.weights(nil, b.fit), b.dependent, nil
}

// solveNormal solves the normal equations, then again for what is left of the
// gradient, which wins back the digits that squaring the rows has cost.
func (p *Problem) solveNormal(ctx context.Context, normal *normalEquations, penalty penalty) (all []float64, err error) {
	f, gradient := newObjective(p, Model{Loss: Squared, Inputs: p.x.cols}, penalty), make([]float64, p.x.cols+1)
	for class := range p.model().Rows() {
		if p.classes > 2 {
			f.y = signs(make([]float64, p.Len()), p.y, float64(class))
		}
		w := make([]float64, len(gradient))
		for range 2 {
			if _, err = f.all(ctx, w, gradient); err != nil {
				return nil, err
			}
			normal.Solve(gradient[normal.skip:])
			floats.AddScaled(w, -float64(p.Len()), gradient)
		}
		all = append(all, w...)
	}
	return all, nil
}

// Optimum returns the least-squares weights for the run's data, degree, bias
// and penalty, which is where linear regression heads. It is for a regression
// or two classes under Sign.
func (h *History) Optimum() ([]float64, error) {
	if h.Model.Rule != Value && h.Model.Rule != Sign {
		return nil, ErrManyClasses
	}
	if h.L1 > 0 {
		return nil, errors.New("least squares with an l1 penalty has no closed form")
	}
	p, err := h.trainedOn()
	if err != nil {
		return nil, err
	}
	w, _, err := p.leastSquares(context.Background(), penalty{l2: h.L2, bias: h.PenalizeBias})
	if err != nil {
		return nil, err
	}
	if w = p.scale.toFile(nil, w); firstNotFinite(w) >= 0 {
		return nil, errors.New("the least-squares weights overflow: give the features in smaller units")
	}
	return w, nil
}

// trainedOn returns the run's problem, which a replay has to make.
func (h *History) trainedOn() (*Problem, error) {
	if h.problem != nil {
		return h.problem, nil
	}
	return centredProblem(h.Data, Options{Degree: h.Model.Degree, NoBias: h.NoBias}, h.Model.Centres)
}
