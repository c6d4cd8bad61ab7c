package datafile_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn/datafile"
)

func BenchmarkReadFile(b *testing.B) {
	for _, c := range []struct {
		name, row string
		rows      int
	}{
		{"small", "%.5f,%.5f,%d\n", 20},
		{"numbers", "%.5f,%.5f,%d\n", 100_000},
		{"every digit", "%v,%v,%d\n", 100_000},
		{"text labels", "%.5f,%.5f,class %d\n", 100_000},
	} {
		b.Run(c.name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 1))
			var text strings.Builder
			text.WriteString("x1,x2,label\n")
			for range c.rows {
				fmt.Fprintf(&text, c.row, random.NormFloat64(), random.NormFloat64(), 2*random.IntN(2)-1)
			}
			path := filepath.Join(b.TempDir(), "points.csv")
			must(b, os.WriteFile(path, []byte(text.String()), 0o600))
			b.SetBytes(int64(text.Len()))
			b.ReportAllocs()
			for b.Loop() {
				_, err := datafile.ReadFile(b.Context(), path, options{})
				must(b, err)
			}
		})
	}
}
