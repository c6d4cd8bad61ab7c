package gifout

// differences is plainDifferences in SSE2, which every amd64 has.
//
//go:noescape
func differences(a, b *[64]byte) uint64
