package learn

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Order returns the degree as users give it: 0 for BiasOnly, and else from 1.
func (m Model) Order() int { return max(cmp.Or(m.Degree, 1), 0) }

// DegreeOf returns the Degree of which that is the Order.
func DegreeOf(order int) int { return cmp.Or(order, BiasOnly) }

// Width returns the number of weights in a row, the bias included.
func (m Model) Width() int {
	if m.Degree == BiasOnly {
		return 1
	} else if m.Degree <= 1 {
		return m.Inputs + 1
	}
	// The binomial coefficient, which stops growing before it could overflow.
	width, larger := 1.0, float64(max(m.Inputs, m.Degree))
	for i := 1; i <= min(m.Inputs, m.Degree) && width < math.MaxInt32; i++ {
		width = width * (larger + float64(i)) / float64(i)
	}
	return int(min(width, math.MaxInt32))
}

// Expand returns what the weights multiply at the point x: 1, a, b, a², ab, b²
// and so on, up to the model's degree. It reuses dst where that has room.
func (m Model) Expand(dst, x []float64) []float64 {
	return m.appendProducts(append(dst[:0], 1), x)
}

// appendProducts appends the products of x of degree 1 and up. Those of one
// degree that start with x[i] are x[i] times a tail of the degree before.
func (m Model) appendProducts(dst, x []float64) []float64 {
	if m.Degree == BiasOnly {
		return dst
	}
	dst = append(dst, x...)
	x = dst[len(dst)-len(x):]
	for i, centre := range m.Centres {
		x[i] -= centre
	}
	size := len(x)
	for n := 2; n <= m.Degree; n++ {
		end, tail := len(dst), size
		for i, v := range x {
			for _, lower := range dst[end-tail : end] {
				dst = append(dst, v*lower)
			}
			tail = nextTail(tail, len(x)-i-1, n)
		}
		size = len(dst) - end
	}
	return dst
}

// nextTail returns how many products of degree n-1 there are of the last left
// inputs, given how many there are with one input more.
func nextTail(tail, left, n int) int {
	if left <= 1 {
		return left
	}
	return tail * left / (left + n - 1)
}

// Centres returns the Model.Centres that Train takes. They are nil unless a
// feature lies so far from 0, for its range, that weights on its powers would
// cancel in nearly all their digits, as those on the sixth power of a year do.
// Then it is centred on a round number near its middle. Without a bias, or with
// Weights in the file's units, nothing is centred.
func Centres(d *Data, o Options) []float64 {
	const mostCancellation = 1e11
	if o.Degree < 2 || o.NoBias || o.Weights != nil {
		return nil
	}
	var centres []float64
	for j := range d.Features {
		lo, hi := math.Inf(1), math.Inf(-1)
		for at := j; at < len(d.X); at += len(d.Features) {
			lo, hi = min(lo, d.X[at]), max(hi, d.X[at])
		}
		middle, half := lo/2+hi/2, hi/2-lo/2
		if math.Abs(middle) > 2*half && half > 0 && math.Pow(2*math.Abs(middle)/half, float64(o.Degree)) > mostCancellation {
			if centres == nil {
				centres = make([]float64, len(d.Features))
			}
			digits := int(math.Log10(math.Abs(middle))+1000) - int(math.Log10(half)+1000)
			centres[j], _ = strconv.ParseFloat(strconv.FormatFloat(middle, 'e', digits+1, 64), 64)
		}
	}
	return centres
}

// Terms names the values of Expand: "1", "a", "b", "a²", "a·b", "b²" and so on.
func (m Model) Terms(features []string) []string {
	terms, features := []string{"1"}, slices.Clone(features)
	for i, centre := range m.Centres {
		if centre != 0 {
			sign := [...]string{" − ", " + "}[btoi(centre < 0)]
			features[i] = "(" + features[i] + sign + strconv.FormatFloat(math.Abs(centre), 'f', -1, 64) + ")"
		}
	}
	// extend adds the terms that multiply factors by n more of the features from first on.
	var extend func(factors []string, first, n int)
	extend = func(factors []string, first, n int) {
		if n == 0 {
			terms = append(terms, strings.Join(factors, "·"))
			return
		}
		for i := first; i < len(features); i++ {
			for power := n; power > 0; power-- {
				extend(append(slices.Clip(factors), features[i]+superscript(power)), i+1, n-power)
			}
		}
	}
	for n := 1; n <= m.Order(); n++ {
		extend(nil, 0, n)
	}
	return terms
}

func superscript(power int) string {
	if power == 1 {
		return ""
	}
	digits := []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")
	return strings.Map(func(r rune) rune { return digits[r-'0'] }, strconv.Itoa(power))
}
