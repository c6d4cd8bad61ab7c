//go:build !amd64

package gifout

func differences(a, b *[64]byte) uint64 { return plainDifferences(a, b) }
