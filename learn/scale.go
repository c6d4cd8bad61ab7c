package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// scaling turns features into z-scores, and weights back into the file's
// units. The zero value leaves both alone.
type scaling struct{ mean, deviation []float64 }

// zScores measures t's columns. A constant column is not divided.
func zScores(t table, centre bool) scaling {
	s := scaling{make([]float64, t.cols), make([]float64, t.cols)}
	// Sums are taken in a power of two near each column's reach, lest they
	// overflow, and from the first row, so that a constant deviates by exactly 0.
	unit, first := t.reach(), slices.Clone(t.row(0))
	for j := range unit {
		unit[j] = powerOfTwo(unit[j])
		first[j] /= unit[j]
	}
	n := float64(t.rows)
	for i := range t.rows {
		for j, v := range t.row(i) {
			s.mean[j] += v/unit[j] - first[j]
		}
	}
	for j := range s.mean {
		s.mean[j] /= n
	}
	for i := range t.rows {
		for j, v := range t.row(i) {
			off := v/unit[j] - first[j] - s.mean[j]
			s.deviation[j] += off * off
		}
	}
	for j := range unit {
		s.mean[j] = (s.mean[j] + first[j]) * unit[j]
		if s.deviation[j] = math.Sqrt(s.deviation[j]/n) * unit[j]; s.deviation[j] == 0 {
			s.deviation[j] = 1
		}
	}
	if !centre {
		clear(s.mean)
	}
	return s
}

// powerOfTwo returns a power of two near v, by which one can divide exactly.
func powerOfTwo(v float64) float64 {
	_, exponent := math.Frexp(v)
	return math.Ldexp(1, exponent-1)
}

func (s scaling) apply(t table) table {
	z := newTable(t.rows, t.cols)
	for i := range t.rows {
		row := z.row(i)
		for j, v := range t.row(i) {
			row[j] = (v/2 - s.mean[j]/2) / s.deviation[j] * 2 // halves cannot overflow
		}
	}
	return z
}

// toFile returns trained weights in the file's units, in room or as w itself.
func (s scaling) toFile(room, w []float64) []float64 {
	if s.mean == nil {
		return w
	}
	room = append(room[:0], w...)
	for row := range slices.Chunk(room, len(s.mean)+1) {
		for j, mean := range s.mean {
			row[j+1] /= s.deviation[j]
			row[0] -= row[j+1] * mean
		}
	}
	return room
}

// toTrained returns a copy of w, which is in the file's units, in the trained ones.
func (s scaling) toTrained(w []float64) []float64 {
	w = slices.Clone(w)
	for row := range slices.Chunk(w, len(s.mean)+1) {
		for j, mean := range s.mean {
			row[0] += row[j+1] * mean
			row[j+1] *= s.deviation[j]
		}
	}
	return w
}

// gradientToFile turns the gradient in a row of trained weights into that in
// the file's.
func (s scaling) gradientToFile(g []float64) {
	for j, mean := range s.mean {
		g[j+1] = g[j+1]*s.deviation[j] + g[0]*mean
	}
}

// gradientToTrained undoes gradientToFile for every row of g, and returns g.
func (s scaling) gradientToTrained(g []float64) []float64 {
	for row := range slices.Chunk(g, len(s.mean)+1) {
		for j, mean := range s.mean {
			row[j+1] = (row[j+1] - row[0]*mean) / s.deviation[j]
		}
	}
	return g
}

func (s scaling) weights(room, at []float64) []float64 { return s.toFile(room, at) }

func (s scaling) addGradient(g []float64, multiple float64, trained []float64) {
	floats.AddScaled(g, multiple, s.gradientToTrained(trained))
}
