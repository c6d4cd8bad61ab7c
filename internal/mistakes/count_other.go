//go:build !amd64 || amd64.v3 || purego

package mistakes

// Fast reports whether Count has vector instructions to work with.
func Fast() bool { return false }

func count(blocks, w []float64, enough int) int { return countPlain(blocks, w, enough) }
