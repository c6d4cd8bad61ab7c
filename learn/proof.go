package learn

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/scalar"
)

// Proof is the perceptron's convergence theorem on one run. It is in the
// trained units, and counts x0 in x unless the run has no bias.
type Proof struct {
	// Separable says whether a hyperplane has every row strictly on its own
	// side. If none does, the other fields are zero.
	Separable bool
	// Radius is R, the largest ‖x‖.
	Radius float64
	// Margin is ρ, the least y·w_f·x over the rows.
	Margin float64
	// Bound is the most updates that the run can need: the step at which the
	// two bounds of At meet. From zero weights it is R²/ρ².
	Bound float64
	// Updates is Bound as the whole number to show.
	Updates float64
	// Direction is w_f, the unit vector with the widest margin.
	Direction []float64

	history *History
}

// Bounds are the theorem's quantities at step t, each beside its bound. The
// rate is η, and w_0 the starting weights.
type Bounds struct {
	Dot, DotFloor       float64 // w_f·w_t ≥ w_f·w_0 + ηtρ
	Norm2, Norm2Ceiling float64 // ‖w_t‖² ≤ ‖w_0‖² + η²tR²
	// Cosine, of w_t and w_f, is 0 where w_t is. Its floor is DotFloor over the
	// root of Norm2Ceiling. While DotFloor is negative that quotient is no
	// bound, and the floor is -1.
	Cosine, CosineFloor float64
}

// Separable reports whether a hyperplane has every row of a two-class run
// strictly on its own side, with the run's degree and bias. Of more classes it
// reports whether one can be parted so from the rest, which leaves softmax without
// an optimum. It returns ErrUndecided if about a second's work does not tell.
func Separable(ctx context.Context, h *History) (bool, error) {
	if h.NoOptimum && h.Parts == nil {
		return true, nil
	}
	p, err := h.trainedOn()
	if err != nil {
		return false, err
	}
	return p.Separable(ctx)
}

// Separable is the function Separable, for a learner.
func (p *Problem) Separable(ctx context.Context) (bool, error) {
	if p.classes == 0 {
		return false, ErrNoClasses
	}
	return p.classIsSeparable(ctx, quickEffort)
}

// Provable reports whether the convergence theorem is about this run: there are
// two classes, and every update added rate·y·x for a row with y·s ≤ 0. That is
// checked on the steps themselves, whatever learner made them.
func (h *History) Provable() bool {
	if h.Model.Rule != Sign || h.rate <= 0 || h.Model.Loss != nil {
		return false
	}
	p, w := h.problem, h.ToTrained(h.Weights(0))
	var room []float64
	for step := 1; step <= h.Steps(); step++ {
		row := h.Row(step)
		if row < 0 || p.y[row]*score(h.Weights(step-1), p.raw.row(row)) > 0 {
			return false
		}
		p.Add(w, h.rate*p.y[row], row)
		if room = h.scale.toFile(room, w); !floats.EqualApprox(room, h.Weights(step), 1e-9) {
			return false
		}
	}
	return true
}

// Prove works out the convergence theorem for a Provable run, such as that of a
// two-class Perceptron or Pocket. Its error wraps ErrUndecided where the widest margin takes too long
// to find, or is too thin for floating-point numbers.
func Prove(ctx context.Context, h *History) (*Proof, error) {
	if !h.Provable() {
		return nil, errors.New("the convergence theorem is about a perceptron or pocket run on two classes")
	}
	p := h.problem
	separable, err := p.separable(ctx, p.y, fullEffort)
	if err != nil {
		return nil, err
	}
	if !separable {
		return &Proof{history: h}, nil
	}
	w, least, err := widestMargin(ctx, p.x, p.y, !h.NoBias, fullEffort)
	if err != nil && !errors.Is(err, ErrUndecided) {
		return nil, err
	}
	proof := &Proof{Separable: true, Direction: w, history: h}
	if w != nil {
		proof.measure(least)
	}
	// No margin is wider than 1/‖w‖, so 1 - least is the relative error.
	if !(least > 1-1e-5 && scalar.Finite(proof.Bound)) {
		return nil, fmt.Errorf("%w, though the data is separable: standardize the features", ErrUndecided)
	}
	if !scalar.Finite(proof.At(h.Steps()).Norm2Ceiling) {
		return nil, errors.New("the squares in the theorem overflow: lower the rate or the starting weights, or standardize the features")
	}
	return proof, nil
}

// measure fills in the numbers from a Direction of any length with that least y·w·x.
func (p *Proof) measure(least float64) {
	h, length := p.history, norm(p.Direction)
	floats.Scale(1/length, p.Direction)
	p.Margin = least / length
	for i := range h.problem.Len() {
		p.Radius = max(p.Radius, norm(h.problem.x.row(i)))
	}
	p.Radius = math.Hypot(p.Radius, float64(btoi(!h.NoBias)))

	// The larger root of (a + ηtρ)² = ‖w_0‖² + η²tR², in units of ηρ.
	start, unit := p.weights(0), h.rate*p.Margin
	a, length := floats.Dot(p.Direction, start)/unit, norm(start)/unit
	half := p.Radius/p.Margin*p.Radius/p.Margin/2 - a
	p.Bound = half + math.Hypot(half, math.Sqrt(max((length-a)*(length+a), 0)))
	p.Updates = math.Floor(p.Bound * (1 + 1e-9)) // a bound of exactly 117 may come out just under it
}

func (p *Proof) weights(step int) []float64 {
	return p.history.problem.scale.toTrained(p.history.Weights(step))
}

// At returns the theorem's quantities at a step of the run. They are zero if
// the data is not separable.
func (p *Proof) At(step int) Bounds {
	if !p.Separable {
		return Bounds{}
	}
	start, w := p.weights(0), p.weights(step)
	rate, t := p.history.rate, float64(step)
	length, longest := norm(w), math.Hypot(norm(start), math.Sqrt(t)*rate*p.Radius)
	b := Bounds{
		Dot: floats.Dot(p.Direction, w), DotFloor: floats.Dot(p.Direction, start) + rate*t*p.Margin,
		Norm2: length * length, Norm2Ceiling: longest * longest,
	}
	if length > 1e-13*longest { // below that, w is a rounded zero with no direction
		b.Cosine = max(-1, min(1, b.Dot/length))
	}
	if b.DotFloor < 0 {
		b.CosineFloor = -1
	} else if longest > 0 {
		b.CosineFloor = min(1, b.DotFloor/longest)
	}
	return b
}
