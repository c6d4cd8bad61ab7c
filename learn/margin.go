package learn

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/scalar"
)

// Efforts of the search for a margin, in multiplications. The quick one is
// about a second's work.
const (
	quickEffort = 2e9
	fullEffort  = 2e10
)

// marginSearch looks for the shortest w with y·w·x ≥ 1 on every row, whose
// direction has the widest margin, by the dual active-set method of Goldfarb
// and Idnani. It adds the worst row to a set of rows that are held at exactly
// 1, lets go of those that no longer push, and ends in finitely many steps.
type marginSearch struct {
	x      table
	y      []float64
	x0     float64
	w      []float64
	held   span
	pushes []float64 // the Lagrange multipliers of the held rows
	effort float64   // what is left
}

// widestMargin returns the weights and the least y·w·x that they reach, which
// is close to 1. The weights are nil if no hyperplane separates the rows, as far
// as rounding lets one tell.
func widestMargin(ctx context.Context, x table, y []float64, bias bool, effort float64) ([]float64, float64, error) {
	s := marginSearch{x: x, y: y, x0: float64(btoi(bias)), w: make([]float64, x.cols+1), effort: effort}
	// Rounding could make the search circle; honest work needs far fewer rounds.
	for range 200 * (x.cols + 10) {
		rows, least, err := s.worstRows(ctx)
		if err != nil {
			return nil, 0, err
		}
		progress := false
		for _, row := range rows {
			if a := s.signed(row); s.short(a) {
				if progress = true; !s.hold(a) {
					return nil, 0, nil
				}
			}
			if s.effort < 0 || ctx.Err() != nil {
				return nil, 0, cmp.Or(ctx.Err(), ErrUndecided)
			}
		}
		if !progress {
			if least > 0 {
				return s.w, least, nil
			}
			break
		}
	}
	return nil, 0, ErrUndecided
}

// signed returns y·x for a row, with x0.
func (s *marginSearch) signed(row int) []float64 {
	a := append([]float64{s.x0}, s.x.row(row)...)
	floats.Scale(s.y[row], a)
	return a
}

// short reports whether w·a is below 1 by more than rounding explains.
func (s *marginSearch) short(a []float64) bool {
	size := 0.0
	for j, v := range a {
		size += math.Abs(v * s.w[j])
	}
	return floats.Dot(s.w, a) < 1-max(1e-10, 16*epsilon*size)
}

// worstRows returns the row with the least y·w·x in each share of the data, the
// worst first, and that least value. Several rows a pass save most passes.
func (s *marginSearch) worstRows(ctx context.Context) ([]int, float64, error) {
	type candidate struct {
		row    int
		margin float64
	}
	shares := divide(s.x.rows, len(s.w))
	worst := make([]candidate, shares.len())
	err := shares.run(ctx, func(share, lo, hi int) {
		var room [blockRows]float64
		best := candidate{lo, math.Inf(1)}
		for ; lo < hi; lo += blockRows {
			for i, score := range s.x.slice(lo, min(lo+blockRows, hi)).scores(room[:], s.w) {
				if margin := score * s.y[lo+i]; margin < best.margin {
					best = candidate{lo + i, margin}
				}
			}
		}
		worst[share] = best
	})
	s.effort -= float64(s.x.rows * len(s.w))
	slices.SortStableFunc(worst, func(a, b candidate) int { return cmp.Compare(a.margin, b.margin) })
	rows := make([]int, len(worst))
	for i, c := range worst {
		rows[i] = c.row
	}
	return rows, worst[0].margin, err
}

// hold moves w until w·a is 1 too. It returns false if that cannot be, because
// -a is a sum of held rows: then no w has them all on its positive side.
func (s *marginSearch) hold(a []float64) bool {
	const dependent = 1e-12
	for push := 0.0; ; {
		s.effort -= float64(6 * len(a) * (len(s.pushes) + 1))
		rest, inside := s.held.split(a)
		relief := s.held.multiples(inside)
		// The step that reaches the row, and the one at which a held row stops pushing.
		reach, release, first := math.Inf(1), math.Inf(1), -1
		if length := norm(rest); length > dependent*norm(a) {
			reach = max(1-floats.Dot(s.w, a), 0) / length / length
		} else {
			clear(rest)
		}
		for k, r := range relief {
			if r > 0 && s.pushes[k]/r < release {
				release, first = max(s.pushes[k]/r, 0), k
			}
		}
		step := min(reach, release)
		if !scalar.Finite(step) {
			return false
		}
		push += step
		floats.AddScaled(s.pushes, -step, relief)
		if reach <= release {
			s.held.extend(rest, inside)
			s.pushes = append(s.pushes, push)
			s.held.level(s.w) // afresh, so that rounding does not pile up
			return true
		}
		floats.AddScaled(s.w, step, rest)
		s.held.remove(first)
		s.pushes = slices.Delete(s.pushes, first, first+1)
	}
}

// separable reports whether a hyperplane has the +1 rows of y strictly on one
// side and the others on the other. That does not depend on the features'
// units, so it is decided on z-scores, where rounding does least harm.
func (p *Problem) separable(ctx context.Context, y []float64, effort float64) (bool, error) {
	bias, z := !p.options.NoBias, p.x
	if bias {
		_, z = p.zScores()
	} else {
		scale := scaling{make([]float64, z.cols), z.reach()}
		for j, reach := range scale.deviation {
			scale.deviation[j] = powerOfTwo(reach)
		}
		z = scale.apply(z)
	}
	w, _, err := widestMargin(ctx, z, y, bias, effort)
	return w != nil, err
}

// classIsSeparable reports whether a hyperplane parts some class from all the others.
func (p *Problem) classIsSeparable(ctx context.Context, effort float64) (separable bool, undecided error) {
	if p.classes == 2 {
		return p.separable(ctx, p.y, effort)
	}
	y := make([]float64, p.Len())
	for class := range p.classes {
		separable, err := p.separable(ctx, signs(y, p.y, float64(class)), effort/float64(p.classes))
		if separable && slices.Contains(y, 1) {
			return true, nil
		}
		undecided = cmp.Or(undecided, err)
	}
	return false, undecided
}

// separatesAClass reports whether w, in the file's units, makes no error, or
// leads to a class that a hyperplane parts from all the others.
func (p *Problem) separatesAClass(ctx context.Context, m Model, w []float64) bool {
	confused, left := make([]bool, p.classes), p.classes
	var expanded, scores []float64
	m.Degree, m.Centres, m.Zero = 1, nil, ZeroMistake
	for i := 0; i < p.Len() && left > 0 && ctx.Err() == nil; i++ {
		expanded = m.Expand(expanded, p.raw.row(i))
		if scores = m.Scores(scores, w, expanded); !m.Wrong(scores, p.class(i)) {
			continue
		}
		if p.classes == 2 {
			return false
		}
		for _, class := range [2]int{p.class(i), highest(scores)} {
			left -= btoi(!confused[class])
			confused[class] = true
		}
	}
	if left == p.classes {
		return true
	}
	class := slices.Index(confused, false)
	if class < 0 {
		return false
	}
	// An undecided search leaves the claim unmade.
	separable, _ := p.separable(ctx, signs(make([]float64, p.Len()), p.y, float64(class)), quickEffort/10)
	return separable
}
