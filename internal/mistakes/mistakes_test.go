package mistakes

import (
	"math/rand/v2"
	"testing"
)

// Tenths make scores that are 0, or miss it by the rounding alone.
func TestCountIsThatOfAPlainLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tenths := func(n int) []float64 {
		values := make([]float64, n)
		for i := range values {
			values[i] = float64(random.IntN(7)-3) / 10
		}
		return values
	}
	for range 2000 {
		rows, cols, ties := 1+random.IntN(70), random.IntN(6), [2]bool{random.IntN(2) == 0, random.IntN(2) == 0}
		x, y, w, want := tenths(rows*cols), make([]float64, rows), tenths(cols+1), 0
		for i := range y {
			class, score := random.IntN(2), w[0]
			for j := range cols {
				score += w[j+1] * x[i*cols+j]
			}
			if y[i] = float64(2*class - 1); y[i]*score < 0 || score == 0 && ties[class] {
				want++
			}
		}
		table, enough := NewTable(x, y, ties), 1+random.IntN(rows+1)
		if got, plain := table.Count(w, enough), countPlain(table.blocks, w, enough); got != plain || min(got, enough) != min(want, enough) {
			t.Fatalf("%d rows of %d: counted %d, and plainly %d, of %d; %d are enough", rows, cols, got, plain, want, enough)
		}
	}
}
