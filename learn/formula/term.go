package formula

import (
	"fmt"
	"math"
)

// term is a compiled part of a formula.
type term func(x1, x2 float64) float64

func constant(v float64) term { return func(_, _ float64) float64 { return v } }

func variable(name string) (term, error) {
	switch name {
	case "x", "x1":
		return func(x1, _ float64) float64 { return x1 }, nil
	case "x2":
		return func(_, x2 float64) float64 { return x2 }, nil
	case "pi":
		return constant(math.Pi), nil
	case "e":
		return constant(math.E), nil
	}
	return nil, fmt.Errorf("%q is not known; a formula is in x, or in x1 and x2, whatever the columns are called", name)
}

// operate applies + - * / ^, min or max.
func operate(operator string, a, b term) term {
	switch operator {
	case "+":
		return func(x1, x2 float64) float64 { return a(x1, x2) + b(x1, x2) }
	case "-":
		return func(x1, x2 float64) float64 { return a(x1, x2) - b(x1, x2) }
	case "*":
		return func(x1, x2 float64) float64 { return a(x1, x2) * b(x1, x2) }
	case "/":
		return func(x1, x2 float64) float64 { return a(x1, x2) / b(x1, x2) }
	case "^":
		return func(x1, x2 float64) float64 { return math.Pow(a(x1, x2), b(x1, x2)) }
	case "min":
		return func(x1, x2 float64) float64 { return min(a(x1, x2), b(x1, x2)) }
	}
	return func(x1, x2 float64) float64 { return max(a(x1, x2), b(x1, x2)) }
}

func call(name string, arguments []term) (term, error) {
	if name == "min" || name == "max" {
		if len(arguments) != 2 {
			return nil, fmt.Errorf("%s takes two numbers, not %d", name, len(arguments))
		}
		return operate(name, arguments[0], arguments[1]), nil
	}
	f := map[string]func(float64) float64{
		"abs": math.Abs, "sign": sign, "sqrt": math.Sqrt, "floor": math.Floor, "ceil": math.Ceil,
		"exp": math.Exp, "ln": math.Log, "log": math.Log, "log2": math.Log2, "log10": math.Log10,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "sigmoid": sigmoid,
	}[name]
	switch {
	case f == nil:
		return nil, fmt.Errorf("there is no function %q; write each product with *, and use such functions as sin, exp, log, sqrt and abs", name)
	case len(arguments) != 1:
		return nil, fmt.Errorf("%s takes one number, not %d", name, len(arguments))
	}
	a := arguments[0]
	return func(x1, x2 float64) float64 { return f(a(x1, x2)) }, nil
}

func sign(v float64) float64 {
	if v == 0 || math.IsNaN(v) {
		return v
	}
	return math.Copysign(1, v)
}

func sigmoid(v float64) float64 { return 1 / (1 + math.Exp(-v)) }
