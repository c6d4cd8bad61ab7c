//go:build !amd64.v3 && !purego

package mistakes

import "golang.org/x/sys/cpu"

// Fast reports whether Count has vector instructions to work with. From
// GOAMD64=v3 on it has none, as plain loops there fuse what these round apart.
func Fast() bool { return cpu.X86.HasAVX && cpu.X86.HasPOPCNT }

func count(blocks, w []float64, enough int) int {
	if !Fast() {
		return countPlain(blocks, w, enough)
	}
	return countAVX(blocks, w, enough)
}

//go:noescape
func countAVX(blocks, w []float64, enough int) int
