package learn

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/plaanim/plaanim/internal/linalg"
)

// normalEquations are the factorized XᵀX + λI of a problem, without its first skip columns.
type normalEquations struct {
	linalg.Cholesky
	skip int
}

// leastIndependence is the least linalg.Cholesky.Independence at which products
// of the columns keep ten digits.
const leastIndependence = 1e-6

// isLarge reports whether factorizing the rows takes long enough to matter.
func (t table) isLarge() bool { return t.rows*t.cols*t.cols >= 1<<20 }

// normalEquations returns those of a large problem whose columns are clearly
// independent, where they are as good as QR and many times as fast. Else it returns nil.
func (p *Problem) normalEquations(ctx context.Context, key penalty) (*normalEquations, error) {
	if !p.x.isLarge() || p.Len() <= p.x.cols {
		return nil, nil
	}
	return p.derived.normal.get(key, func() (*normalEquations, error) {
		width, skip := p.x.cols+1, btoi(p.options.NoBias)
		gram, err := p.shiftedGram(ctx, skip == 0 && !key.bias)
		if err != nil {
			return nil, err
		}
		sum, shift := gram.sum, gram.shift
		sum.Data = slices.Clone(sum.Data)
		for j := btoi(!key.bias); j < width; j++ {
			if sum.Row(j)[j] += key.l2; !squaresFit(sum.Row(j)[j]) {
				return nil, nil
			}
		}
		factor, ok := linalg.Factorize(sum.Slice(skip, skip, width-skip, width-skip))
		if !ok || !(factor.Independence() > leastIndependence) {
			return nil, nil
		}
		floats.AddScaled(factor.Row(0), factor.Row(0)[0], shift[skip:])
		if !(factor.Independence() > leastIndependence*leastIndependence) {
			return nil, nil
		}
		return &normalEquations{factor, skip}, nil
	})
}

// shiftedGram is the upper half of XᵀX, after shift is taken from each row.
type shiftedGram struct {
	sum   linalg.Matrix
	shift []float64
}

// shiftedGram is made once for all the values of a sweep over λ.
func (p *Problem) shiftedGram(ctx context.Context, centred bool) (shiftedGram, error) {
	return p.derived.gram.get(penalty{bias: !centred}, func() (shiftedGram, error) {
		// Columns far from 0 look alike only because of x0, so they are centred roughly.
		width := p.x.cols + 1
		shift := make([]float64, width)
		for i := 0; i < blockRows && centred; i++ {
			floats.AddScaled(shift[1:], 1.0/blockRows, p.x.row(i*p.Len()/blockRows))
		}
		sum, err := sumSquares(ctx, p.Len(), width, func() func(linalg.Matrix, int, int) {
			room := newTable(blockRows, width)
			return func(sum linalg.Matrix, lo, hi int) {
				block := room.slice(0, hi-lo)
				for i := range block.rows {
					block.row(i)[0] = 1
					floats.SubTo(block.row(i)[1:], p.x.row(lo+i), shift[1:])
				}
				linalg.AddUpper(sum, 1, block.matrix(), block.matrix())
			}
		})
		return shiftedGram{sum, shift}, err
	})
}

// basis returns the directions that are the columns of R⁻¹, for so many rows.
func (n *normalEquations) basis(rows int) *basis {
	if n == nil {
		return nil
	}
	b, root := &basis{directions: newTable(n.Rows, n.skip+n.Cols), duals: newTable(n.Rows, n.skip+n.Cols)}, math.Sqrt(float64(rows))
	for k := range n.Rows {
		direction := b.directions.row(k)[n.skip:][:k+1]
		direction[k] = root
		n.SolveUpper(direction)
		floats.ScaleTo(b.duals.row(k)[n.skip:], 1/root, n.Row(k))
	}
	return b
}
