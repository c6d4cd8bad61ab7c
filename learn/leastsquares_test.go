package learn_test

import (
	"fmt"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/plaanim/plaanim/learn"
)

// shortest solves least squares with gonum's SVD, the penalty being further rows.
func shortest(d *learn.Data, l2 float64, noBias bool) []float64 {
	width := len(d.Features) + 1
	x, y := mat.NewDense(d.Len()+width, width, nil), mat.NewVecDense(d.Len()+width, nil)
	for i := range d.Len() {
		x.SetRow(i, append([]float64{map[bool]float64{false: 1}[noBias]}, d.Row(i)...))
		y.SetVec(i, d.Y[i])
	}
	for j := 1; j < width; j++ {
		x.Set(d.Len()+j, j, l2/2) // its root, for the 0 and 4 below
	}
	var svd mat.SVD
	var w mat.VecDense
	svd.Factorize(x, mat.SVDThin)
	svd.SolveVecTo(&w, y, svd.Rank(1e-12))
	return w.RawVector().Data
}

// Large tall data takes the normal equations, unless columns depend on each other; wide data its rows' span.
func TestEveryWayToLeastSquaresAgreesWithTheSVD(t *testing.T) {
	offset, twice := gaussian(800, 40, 0), gaussian(800, 40, 0)
	floats.AddConst(300, offset.X)
	for i := range twice.Len() {
		twice.Row(i)[7] = 2 * twice.Row(i)[3]
	}
	for name, d := range map[string]*learn.Data{"tall": gaussian(800, 40, 0), "offset": offset, "dependent": twice, "wide": gaussian(20, 70, 0)} {
		for _, l2 := range []float64{0, 4} {
			for _, noBias := range []bool{false, true} {
				h := train(t, d, learn.Linear{Solver: learn.SolverExact, L2: l2}, learn.Options{NoBias: noBias})
				near(t, fmt.Sprint(name, l2, noBias), last(h), shortest(d, l2, noBias), 1e-8)
				if want := l2 == 0 && (name == "dependent" || name == "wide"); want != (h.Dependent != nil) {
					t.Errorf("%s, l2 %v: the dependent columns are %v", name, l2, h.Dependent)
				}
			}
		}
	}
}

func TestNewtonOnLargeDataEndsWhereTheGradientVanishes(t *testing.T) {
	d, twice := gaussian(3000, 20, 2), gaussian(3000, 20, 2)
	for i := range d.Len() {
		d.Y[i/3], twice.Y[i/3], twice.Row(i)[1] = 1, 1, twice.Row(i)[0]
	}
	for _, c := range []struct {
		d *learn.Data
		o learn.Options
	}{{d, learn.Options{}}, {d, learn.Options{NoBias: true}}, {d, learn.Options{Init: learn.InitOnes, Standardize: true}}, {twice, learn.Options{}}, {gaussian(20, 70, 2), learn.Options{}}} {
		for _, l2 := range []float64{0, 3} {
			h := train(t, c.d, learn.Logistic{Solver: learn.SolverNewton, L2: l2}, c.o)
			if left := floats.Norm(h.FullGradient(last(h)), 2); h.Status != learn.Converged || h.Steps() > 30 || left > 1e-6 {
				t.Errorf("%+v, l2 %v: %v after %d steps, with a gradient of %v", c.o, l2, h.Status, h.Steps(), left)
			}
		}
	}
}
