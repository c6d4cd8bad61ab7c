package linalg

import "gonum.org/v1/gonum/floats"

// MulVec sets dst to a·x.
func MulVec(dst []float64, a Matrix, x []float64) {
	dst, x = dst[:a.Rows], x[:a.Cols]
	a.check()
	for i := mulVecFours(dst, a, x); i < a.Rows; i++ {
		dst[i] = floats.Dot(a.Row(i), x)
	}
}

// AddMulVecTrans adds aᵀ·x to dst.
func AddMulVecTrans(dst []float64, a Matrix, x []float64) {
	dst, x = dst[:a.Cols], x[:a.Rows]
	a.check()
	for i := addMulVecTransFours(dst, a, x); i < a.Rows; i++ {
		floats.AddScaled(dst, x[i], a.Row(i))
	}
}

// AddMul adds a·b to c.
func AddMul(c, a, b Matrix) {
	a.check()
	product{c: c, a: a.Data, across: a.Stride, along: 1, b: b.Slice(0, 0, a.Cols, c.Cols), rows: a.Rows, scale: 1}.add()
}

// AddUpper adds scale·aᵀb, which must be symmetric, to the upper triangle of c.
// What lies below the diagonal becomes meaningless.
func AddUpper(c Matrix, scale float64, a, b Matrix) {
	a.check()
	product{c: c, a: a.Data, across: 1, along: a.Stride, b: b.Slice(0, 0, a.Rows, c.Cols), rows: a.Cols, scale: scale, upper: true}.add()
}

// product is c += scale·a·b, where a's entry (i, k) is at i·across + k·along.
type product struct {
	c, b          Matrix
	a             []float64
	across, along int
	rows          int
	scale         float64
	upper         bool
}

// A tile is the part of a product that the processor's registers hold.
const tileRows, tileCols = 4, 8

func (p product) add() {
	const depth = 128 // keeps a strip of b in the nearest cache
	p.b.check()
	if !hasKernels || p.rows < tileRows || p.b.Cols < tileCols {
		p.addPlain()
		return
	}
	var tile [tileRows * tileCols]float64
	for k := 0; k < p.b.Rows; k += depth {
		for j := 0; j < p.b.Cols; j += tileCols {
			// At an edge the tile moves back to fit, and what it repeats is left out.
			left := min(j, p.b.Cols-tileCols)
			for i := 0; i < p.rows && (!p.upper || i < j+tileCols); i += tileRows {
				top := min(i, p.rows-tileRows)
				mulTile(&tile, &p.a[top*p.across+k*p.along], p.across, p.along, &p.b.Row(k)[left], p.b.Stride, min(depth, p.b.Rows-k))
				for row := i; row < top+tileRows; row++ {
					to := p.c.Row(row)[j : left+tileCols]
					for col, v := range tile[(row-top)*tileCols+j-left:][:len(to)] {
						to[col] += p.scale * v
					}
				}
			}
		}
	}
}

func (p product) addPlain() {
	for i := range p.rows {
		first := 0
		if p.upper {
			first = i
		}
		to := p.c.Row(i)[first:]
		for k := range p.b.Rows {
			floats.AddScaled(to, p.scale*p.a[i*p.across+k*p.along], p.b.Row(k)[first:])
		}
	}
}
