package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
)

// table is a file of normal features round a centre for each class. Without
// classes, its target is the sum of the features, with noise.
type table struct {
	name                    string
	rows, features, classes int
}

func (t table) csv(random *rand.Rand) []byte {
	// The centres are as far apart in any number of features, so the classes overlap.
	centres := make([]float64, max(t.classes, 1)*t.features)
	for i := range centres {
		centres[i] = random.NormFloat64() * 2.5 / math.Sqrt(float64(t.features))
	}
	var text []byte
	for row := range t.rows {
		class, sum := row%max(t.classes, 1), random.NormFloat64()
		for _, centre := range centres[class*t.features:][:t.features] {
			x := centre + random.NormFloat64()
			text = append(strconv.AppendFloat(text, x, 'f', 4, 64), ',')
			sum += x
		}
		if t.classes == 0 {
			text = fmt.Appendf(text, "%.4f\n", sum)
		} else {
			text = fmt.Appendf(text, "c%d\n", class)
		}
	}
	return text
}
