package csvcell

import (
	"math"
	"strconv"
	"testing"
)

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"cat": "cat", "-1": "-1", "-1e-09": "-1e-09", "-Inf": "'-Inf", "-1.w0": "'-1.w0", "=1+1": "'=1+1", "@a": "'@a", "＝1": "'＝1",
		"'=1": "''=1", "'tis": "'tis", "a;=1": `"a;=1"`, `say "hi"`: `"say ""hi"""`, "#1": `"#1"`,
	} {
		got := Text(text)
		if got != want || got[0] != '"' && Unguard(got) != text {
			t.Errorf("%q became %q, then %q; want %q", text, got, Unguard(got), want)
		}
	}
}

func TestNumber(t *testing.T) {
	for _, v := range []float64{0, -3, 0.1, 1.0 / 3, 1e-5, 9e-6, 1e15, 1e15 - 1, 1<<53 + 2, math.MaxFloat64, math.SmallestNonzeroFloat64} {
		if got, err := strconv.ParseFloat(Number(v), 64); err != nil || got != v {
			t.Errorf("%v is written %s", v, Number(v))
		}
	}
}
