package demo

import (
	"math"
	"math/rand/v2"
)

// Most sets lie away from the origin, as measurements do. There a boundary has
// some way to travel from zero weights.
func recipes() []recipe {
	unit, noise := [2]float64{-1, 1}, []string{"noise"}
	return []recipe{
		{name: "notes", about: "the 20 points of the course notes' perceptron example", sorted: true, truth: "x2 - x1 - 1.5", fixed: []float64{
			1, 4.921711804, 1, 2, 5.87, 1, 3, 6.448736143, 1, 4, 7.61, 1, 5, 8.24, 1,
			6, 9.78, 1, 7, 10.35, 1, 8, 11.52, 1, 9, 12.16, 1, 10, 13.69, 1,
			1, 0.504528884, 0, 2, 1.988475986, 0, 3, 2.41, 0, 4, 3.27, 0, 5, 4.123284828, 0,
			6, 5.64, 0, 7, 6.19, 0, 8, 7.83, 0, 9, 8.46, 0, 10, 9.32, 0,
		}},
		{name: "notes-sgd", about: "the 15 points of the course notes' SGD example", fixed: []float64{
			-0.4, 0.3, 0, -0.3, -0.1, 0, -0.2, 0.4, 0, -0.1, 0.1, 0, 0.9, -0.5, 1,
			0.7, -0.9, 1, 0.8, 0.2, 1, 0.4, -0.6, 1, 0.2, 0.6, 0, -0.5, -0.5, 0,
			0.7, 0.3, 1, 0.9, -0.6, 1, -0.1, 0.2, 0, 0.3, -0.6, 1, 0.5, 0.1, 0,
		}},
		{
			name: "generator", about: "the notes' recipe: two rising bands, x1 from 1 to 10",
			shape: shape{rows: 20}, point: generator, sorted: true, truth: "x2 - x1 - 1.5",
		},
		{
			name: "separable", about: "two classes that a line parts with a chosen margin",
			shape: shape{rows: 60, margin: 0.3}, takes: []string{"margin"}, point: separable, placed: 4, truth: "0.6*x1 + 0.8*x2 - 1.5",
		},
		{
			name: "noisy", about: "two classes that overlap, so that no line parts them",
			shape: shape{rows: 100, noise: 1}, takes: noise, point: noisy, truth: "x1 + 0.8*x2 - 3.6",
		},
		{
			name: "outliers", about: "two classes, and far rows that are too right: least squares leans to them, and logistic regression does not",
			shape: shape{rows: 80}, point: outliers, truth: "x2 - x1",
		},
		{
			name: "offset", about: "separable, but by no line through the origin: it needs the bias",
			shape: shape{rows: 40}, point: offset, placed: 2, truth: "x1 + x2 - 5",
		},
		{
			name: "xor", about: "four clusters in a checkerboard: no line will do, but degree 2 does",
			shape: shape{rows: 80, noise: 0.25}, takes: noise, point: xor, truth: "-x1*x2",
		},
		{
			name: "circles", about: "a ring around a ring: no line will do, but degree 2 does",
			shape: shape{rows: 120, noise: 0.15}, takes: noise, point: circles, truth: "1.45^2 - x1^2 - x2^2",
		},
		{
			name: "blobs", about: "a round cluster for each of several classes",
			shape: shape{rows: 120, classes: 4, noise: 0.6}, takes: []string{"noise", "classes"}, point: blobs, truth: "0.904*(x1 - 2.7) - 0.427*(x2 - 2.7)",
		},
		{name: "middle", about: "a small class between two large ones, to which one-vs-all always says no", shape: shape{rows: 105}, point: middle},
		{
			name: "random-line", about: "uniform on [−1, 1]², labelled by the line through two random points",
			shape: shape{rows: 100, domain: unit}, point: besideLine, target: randomLine, uniform: true,
		},
		{
			name: "line", about: "a noisy line, y = 2 + 0.8x, for regression",
			shape: shape{rows: 30, noise: 0.8, regression: true, domain: [2]float64{0, 10}}, takes: noise, point: line, sorted: true, truth: "2 + 0.8*x",
		},
		{
			name: "sine", about: "y = sin πx with noise, x uniform on [−1, 1], for overfitting, bias and variance",
			shape: shape{rows: 15, noise: 0.2, regression: true, domain: unit}, takes: noise, point: sine, uniform: true, truth: "sin(pi*x)",
		},
		{
			name: "valley", about: "a line whose loss is a narrow valley, where optimizers differ at a rate of 0.1",
			shape: shape{rows: 40, noise: 1, regression: true, domain: [2]float64{-1, 6.5}}, takes: noise, point: valley, sorted: true, truth: "2.5*x - 4",
		},
		{
			name: "formula", about: "uniform rows, labelled by your own curve in x or boundary in x1 and x2",
			shape: shape{rows: 100, domain: unit}, takes: []string{"noise", "domain", "truth"}, point: byFormula, uniform: true,
		},
	}
}

// generator lists the +1 rows first, as the notes do.
func generator(s shape, random *rand.Rand, i int) (a, b float64, class int) {
	half := (s.rows + 1) / 2
	a = round(1 + 9*float64(i%half)/float64(max(half-1, 1)))
	if i < half {
		return a, a + 3 + random.Float64(), 1
	}
	return a, a - random.Float64(), 0
}

// separable keeps the margin clear on both sides of 0.6·x1 + 0.8·x2 = 1.5. Its
// first rows lie on the margin's edges, so that no other line has a wider one.
func separable(s shape, random *rand.Rand, i int) (a, b float64, class int) {
	const slack = 0.001 // more than rounding moves a point
	class = i % 2
	side := float64(2*class - 1)
	if i < 4 {
		along, across := []float64{-2.5, 1, 2, -0.5}[i], 1.5+side*(s.margin+slack)
		return 0.6*across + 0.8*along, 0.8*across - 0.6*along, class
	}
	for {
		a, b = 10*random.Float64()-4, 10*random.Float64()-4
		if side*(0.6*a+0.8*b-1.5) >= s.margin+slack {
			return a, b, class
		}
	}
}

func noisy(s shape, random *rand.Rand, i int) (a, b float64, class int) {
	class = i % 2
	a, b = scatter(random, 1+2*float64(class), 1.2+1.6*float64(class), s.noise)
	return a, b, class
}

// outliers has two long clusters beside x2 = x1. Every fourth row of the lower lies far out on its own side.
func outliers(_ shape, random *rand.Rand, i int) (a, b float64, class int) {
	if class = i % 2; i%8 == 6 {
		a, b = scatter(random, 8, -5, 0.55)
		return a, b, class
	}
	along, across := 1.3*random.NormFloat64(), float64(2*class-1)*(0.85+0.45*random.NormFloat64())
	if i < 2 { // so that no line parts the classes, and logistic regression has an optimum
		along, across = 0, 0.15*float64(1-2*class)
	}
	return along - across, along + across, class
}

// offset has one disc behind the other, as seen from the origin. The first two
// rows lie on one ray, so that the bias is needed however few rows there are.
func offset(_ shape, random *rand.Rand, i int) (a, b float64, class int) {
	class = i % 2
	centre := 1.5 + 2*float64(class)
	if i < 2 {
		return centre, centre, class
	}
	a, b = polar(random, 1.1*math.Sqrt(random.Float64()))
	return centre + a, centre + b, class
}

func xor(s shape, random *rand.Rand, i int) (a, b float64, class int) {
	class = i % 2
	right := i / 2 % 2
	a, b = scatter(random, float64(2*right-1), float64(2*(right^class)-1), s.noise)
	return a, b, class
}

func circles(s shape, random *rand.Rand, i int) (a, b float64, class int) {
	class = i % 2
	a, b = polar(random, 2-1.1*float64(class))
	a, b = scatter(random, a, b, s.noise)
	return a, b, class
}

// blobs puts its centres evenly on a circle, where a line parts each from the rest.
func blobs(s shape, random *rand.Rand, i int) (a, b float64, class int) {
	const apart = 3.4
	class = i % s.classes
	turn := math.Pi / float64(s.classes)
	radius := apart / 2 / math.Sin(turn)
	sin, cos := math.Sincos(2.7 - 2*turn*float64(class))
	a, b = scatter(random, 1+radius*(1+cos), 1+radius*(1+sin), s.noise)
	return a, b, class
}

// middle gives one row in seven to the middle class. Any half-plane that holds
// some of it holds more of a neighbour, so its classifier does best to say no.
func middle(_ shape, random *rand.Rand, i int) (a, b float64, class int) {
	class = []int{0, 1, 2, 0, 2, 0, 2}[i%7]
	radius := []float64{1.5, 0.6, 1.5}[class]
	a, b = polar(random, radius*math.Sqrt(random.Float64()))
	return 2 + 2.6*float64(class) + a, 2.5 + 1.3*float64(class) + 1.2*b, class
}

func line(s shape, random *rand.Rand, i int) (x, y float64, _ int) {
	x = s.spaced(random, i)
	return x, 2 + 0.8*x + s.noise*random.NormFloat64(), 0
}

// valley's loss curves 35 times as much across as along, by 12.9 at most. At a
// rate of 0.1 plain descent then overshoots and crawls, and Nesterov's is stable.
func valley(s shape, random *rand.Rand, i int) (x, y float64, _ int) {
	x = s.spaced(random, i)
	return x, 2.5*x - 4 + s.noise*random.NormFloat64(), 0
}

// spaced draws from the i-th of the domain's equal parts, of which each row has one.
func (s shape) spaced(random *rand.Rand, i int) float64 {
	return round(s.domain[0] + (s.domain[1]-s.domain[0])*(float64(i)+random.Float64())/float64(s.rows))
}

// anywhere draws from the whole domain.
func (s shape) anywhere(random *rand.Rand) float64 {
	width := s.domain[1] - s.domain[0]
	return roundBeside(s.domain[0]+width*random.Float64(), width, 4)
}

// measured adds the noise to a target's value.
func (s shape) measured(random *rand.Rand, y float64) float64 {
	y += s.noise * random.NormFloat64()
	return roundBeside(y, math.Abs(y), 9)
}

func sine(s shape, random *rand.Rand, _ int) (x, y float64, _ int) {
	x = s.anywhere(random)
	return x, s.measured(random, math.Sin(math.Pi*x)), 0
}

// randomLine returns the weights of the line through two points of [−1, 1]².
func randomLine(random *rand.Rand) [3]float64 {
	var p [4]float64
	for i := range p {
		p[i] = 2*random.Float64() - 1
	}
	return [3]float64{p[0]*p[3] - p[1]*p[2], p[1] - p[3], p[2] - p[0]}
}

func besideLine(s shape, random *rand.Rand, _ int) (a, b float64, class int) {
	if a, b = s.anywhere(random), s.anywhere(random); s.line[0]+s.line[1]*a+s.line[2]*b > 0 {
		class = 1
	}
	return a, b, class
}

// byFormula draws until the truth gives a label, and returns NaN if it will not.
func byFormula(s shape, random *rand.Rand, _ int) (a, b float64, class int) {
	const tries = 1000
	for range tries {
		a, b = s.anywhere(random), s.anywhere(random)
		switch v := s.truth.At(a, b); {
		case s.regression && math.Abs(v) <= math.MaxFloat64/2:
			return a, s.measured(random, v), 0
		case !s.regression && v > 0:
			return a, b, 1
		case !s.regression && v < 0:
			return a, b, 0
		}
	}
	return math.NaN(), 0, 0
}

func scatter(random *rand.Rand, a, b, noise float64) (float64, float64) {
	return a + noise*random.NormFloat64(), b + noise*random.NormFloat64()
}

// polar returns a point at that distance from the origin, in a random direction.
func polar(random *rand.Rand, distance float64) (a, b float64) {
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	return distance * cos, distance * sin
}
