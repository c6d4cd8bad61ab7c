package formula_test

import (
	"fmt"
	"log"
	"math"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn/formula"
)

func ExampleParse() {
	circle, err := formula.Parse("x1^2 + x2^2 = 0.5")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(circle.Inputs(), circle.At(1, 0), circle.At(0, 0))
	// Output: 2 0.5 -0.5
}

func TestValues(t *testing.T) {
	for _, c := range []struct {
		text   string
		inputs int
		want   float64 // at 3, 5
	}{
		{"-x^2", 1, -9}, {"2^-x", 1, 0.125}, {"2^3^2", 1, 512}, {"1/2", 1, 0.5}, {"x**2 - +1", 1, 8},
		{"y = sin(pi*x/2)", 1, -1}, {"ln(e)*abs(-x)", 1, 3}, {"max(x, 4) + min(x, .5e1)", 1, 7}, {"sign(-x) + sigmoid(0)", 1, -0.5},
		{"x2 = 2*x1", 2, -1}, {"x₁² − 2·x₂", 2, -1}, {"x2", 2, 5}, {"8/2/2 - 1 - 1", 1, 0}, {"2*-x^2*09", 1, -162}, {"4611686018427387904*4", 1, 0x1p64},
	} {
		f, err := formula.Parse(c.text)
		if err != nil {
			t.Errorf("%s: %v", c.text, err)
		} else if got := f.At(3, 5); math.Abs(got-c.want) > 1e-12 || f.Inputs() != c.inputs || f.String() != c.text {
			t.Errorf("%s is %v in %d inputs, want %v in %d", f, got, f.Inputs(), c.want, c.inputs)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"": "empty", "x1 =": "empty", "2x": "2*x", "sin(x": "bracket", "x // 2": `end of "x //"`, "x /* 2 */": `end of "x /*"`,
		"x + x1": "not both", "y = x1": "not both", "x = 1": "y = ", "x1 = x2 = 0": "'='", "x1 > 0": "'>'",
		"age": `"age" is not known`, "x(2)": "no function", "len(x)": "no function", "sin(x, 2)": "one number", "max(x)": "two numbers",
		"1..9": `end of "1..9"`, "x.y": `end of "x."`, "not x": "not known", "true": "not known", "x +": "cannot be read", "x)": "bracket", "1e999": "cannot be read",
		strings.Repeat("(", formula.MaxLength) + "x": "limit",
	} {
		if _, err := formula.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"y = sin(pi*x)", "x1^2 + x2² = 0.6", "max(-x, 1e3)/(2", "map(1..9, 2)", "let a = 1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := formula.Parse(text)
		if err != nil {
			return
		}
		if a, b := parsed.At(0.5, 1), parsed.At(0.5, 2); parsed.Inputs() == 1 && math.Float64bits(a) != math.Float64bits(b) {
			t.Errorf("the curve %q depends on x2", text)
		}
	})
}
