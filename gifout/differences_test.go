package gifout

import (
	"math/rand/v2"
	"testing"
)

func TestDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var a, b [64]byte
		want := random.Uint64() & random.Uint64() >> random.IntN(65)
		for i := range a {
			a[i] = byte(random.Uint32())
			b[i] = a[i] ^ byte(want>>i&1)<<random.IntN(8)
		}
		if fast, plain := differences(&a, &b), plainDifferences(&a, &b); fast != want || plain != want {
			t.Fatalf("got %x and %x, want %x", fast, plain, want)
		}
	}
}
