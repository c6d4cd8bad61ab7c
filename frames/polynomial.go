package frames

import "github.com/plaanim/plaanim/learn"

// polynomial scores points under a model of two features and a degree above 1.
// Along a horizontal line each score is a polynomial in x alone, so a row of a
// grid costs a few products a point where the model's own terms cost dozens.
type polynomial struct {
	degree  int
	centre  [2]float64
	weights []float64
	y       float64
	along   []float64 // each score's coefficients at y, from the highest power of x down
}

func newPolynomial(m learn.Model, w []float64) *polynomial {
	p := &polynomial{degree: m.Degree, weights: w}
	copy(p.centre[:], m.Centres)
	return p
}

func (p *polynomial) scores(dst []float64, x, y float64) []float64 {
	if p.along == nil || y != p.y {
		p.moveTo(y)
	}
	dst, x = dst[:0], x-p.centre[0]
	for rest := p.along; len(rest) > 0; rest = rest[p.degree+1:] {
		score := rest[0]
		for _, c := range rest[1 : p.degree+1] {
			score = score*x + c
		}
		dst = append(dst, score)
	}
	return dst
}

func (p *polynomial) moveTo(y float64) {
	// The terms go by degree, and within one by the power of y.
	term := func(i, j int) int { return (i+j)*(i+j+1)/2 + j }
	p.y, p.along, y = y, p.along[:0], y-p.centre[1]
	for w := p.weights; len(w) > 0; w = w[term(p.degree+1, 0):] {
		for i := p.degree; i >= 0; i-- {
			c := 0.0
			for j := p.degree - i; j >= 0; j-- {
				c = c*y + w[term(i, j)]
			}
			p.along = append(p.along, c)
		}
	}
}
