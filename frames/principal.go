package frames

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/learn"
)

// principal returns the position of a row along each of the first principal
// directions of the z-scored features. Power iteration on a sample finds them in
// a time that grows with the features, where a full decomposition takes their cube.
func principal(d *learn.Data, count int) []func(x []float64) float64 {
	n, sample := len(d.Features), shuffled(d.Len(), 1000)
	// Dividing by a column's largest value first keeps its squares finite.
	mean, scale, column := make([]float64, n), make([]float64, n), make([]float64, len(sample))
	z := make([]float64, len(sample)*n)
	for j := range n {
		for i, row := range sample {
			column[i] = d.Row(int(row))[j]
		}
		size := max(floats.Norm(column, math.Inf(1)), chart.Narrowest)
		floats.Scale(1/size, column)
		center, deviation := stat.PopMeanStdDev(column, nil)
		if mean[j] = center * size; deviation > 1e-15 {
			scale[j] = min(1/deviation/size, math.MaxFloat64)
		}
		for i, row := range sample {
			z[i*n+j] = (d.Row(int(row))[j] - mean[j]) * scale[j]
		}
	}
	var directions [][]float64
	var positions []func(x []float64) float64
	for range count {
		direction := leading(z, n, directions)
		directions = append(directions, direction)
		weights := floats.MulTo(make([]float64, n), direction, scale)
		positions = append(positions, func(x []float64) (sum float64) {
			for j, w := range weights {
				sum += w * (x[j] - mean[j])
			}
			return sum
		})
	}
	return positions
}

// leading returns the direction, square to the others, in which rows of n numbers spread most.
func leading(rows []float64, n int, others [][]float64) []float64 {
	direction, next := make([]float64, n), make([]float64, n)
	for j := range direction {
		direction[j] = 1 + math.Sin(float64(j*(len(others)+1)+1))/2
	}
	for range 100 {
		clear(next)
		for row := range slices.Chunk(rows, n) {
			floats.AddScaled(next, floats.Dot(row, direction), row)
		}
		for _, other := range others {
			floats.AddScaled(next, -floats.Dot(next, other), other)
		}
		length := floats.Norm(next, 2)
		if length < 1e-9 {
			return make([]float64, n)
		}
		floats.Scale(1/length, next)
		if direction, next = next, direction; floats.Distance(direction, next, 2) < 1e-4 {
			break
		}
	}
	return direction
}
