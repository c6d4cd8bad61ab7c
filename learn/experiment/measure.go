package experiment

import (
	"math"
	"slices"
)

// Measure is one of the numbers that a model is judged by.
type Measure int

// The measures. Rates are shares of 1, and losses are means without any penalty.
const (
	Steps Measure = iota
	ErrorRate
	Loss
	ValidationErrorRate
	ValidationLoss
	TestErrorRate
	TestLoss
	// TruthError is the squared error from the Sample's truth, averaged over its
	// domain and not halved. Its mean is bias² plus variance.
	TruthError

	measures
)

// String returns the measure's name in tables, such as "test_error_rate".
func (m Measure) String() string {
	return [...]string{"steps", "error_rate", "loss", "validation_error_rate", "validation_loss", "test_error_rate", "test_loss", "truth_error"}[m]
}

// Measures lists them all.
func Measures() []Measure {
	return []Measure{Steps, ErrorRate, Loss, ValidationErrorRate, ValidationLoss, TestErrorRate, TestLoss, TruthError}
}

// IsRate reports whether the measure is a share of the rows.
func (m Measure) IsRate() bool {
	return m == ErrorRate || m == ValidationErrorRate || m == TestErrorRate
}

// Scores holds a number for each Measure, or NaN where that does not apply.
type Scores [measures]float64

func noScores() (s Scores) {
	for m := range s {
		s[m] = math.NaN()
	}
	return s
}

// Has reports whether the measure applies.
func (s Scores) Has(m Measure) bool { return !math.IsNaN(s[m]) }

// Stats describe some numbers. SD is the sample standard deviation, and 0 for one number.
type Stats struct{ Mean, SD, Min, Median, Max float64 }

// describe sorts the values, of which there must be some.
func describe(values []float64) Stats {
	slices.Sort(values)
	var m moments
	for _, v := range values {
		m.add(v)
	}
	n := len(values)
	return Stats{Mean: m.mean(), SD: m.sd(), Min: values[0], Median: values[(n-1)/2]/2 + values[n/2]/2, Max: values[n-1]}
}

// moments is Welford's running mean and variance. It keeps the root of the sum
// of squares, as the losses of a run about to diverge cannot be squared.
type moments struct {
	n, sum, running, root float64
	least, most           float64
}

func (m *moments) add(v float64) {
	if m.n++; m.n == 1 {
		m.least, m.most = v, v
	}
	m.least, m.most = min(m.least, v), max(m.most, v)
	off := v - m.running
	m.sum += v
	m.running += off / m.n
	m.root = math.Hypot(m.root, off*math.Sqrt((m.n-1)/m.n))
}

// mean is NaN of no numbers. It divides the sum, so that a mean of counts is exact.
func (m moments) mean() float64 {
	if m.n > 0 && (m.root == 0 || math.IsInf(m.sum, 0)) {
		return m.running
	}
	return m.sum / m.n
}

func (m moments) sd() float64 { return m.root / math.Sqrt(max(m.n-1, 1)) }

// scoreMoments averages each measure over the models to which it applies.
type scoreMoments [measures]moments

func (s *scoreMoments) add(scores Scores) {
	for m, v := range scores {
		if !math.IsNaN(v) {
			s[m].add(v)
		}
	}
}

func (s *scoreMoments) describe(p *Point) {
	p.Mean, p.SD, p.Min, p.Max = noScores(), noScores(), noScores(), noScores()
	for m, one := range s {
		if one.n > 0 {
			p.Mean[m], p.SD[m], p.Min[m], p.Max[m] = one.mean(), one.sd(), one.least, one.most
		}
	}
}
