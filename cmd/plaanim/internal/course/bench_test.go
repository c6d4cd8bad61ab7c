package course

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkCheck should take ten times as long for ten times the figures.
func BenchmarkCheck(b *testing.B) {
	for _, figures := range []int{300, 3000} {
		b.Run(fmt.Sprint(figures), func(b *testing.B) {
			var text []byte
			for i := range figures {
				text = fmt.Appendf(text, "[figures.f%d]\ncommand = 'pla'\noutput = 'h/%[1]d.json'\n", i)
			}
			path := filepath.Join(b.TempDir(), DefaultManifest)
			must(b, os.WriteFile(path, text, 0o666))
			p, err := load(path, Options{})
			must(b, err)
			_, err = p.Build(b.Context())
			must(b, err)
			for b.Loop() {
				p, err := load(path, Options{})
				must(b, err)
				_, err = p.Check(b.Context())
				must(b, err)
			}
		})
	}
}
