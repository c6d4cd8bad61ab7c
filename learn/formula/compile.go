package formula

import (
	"errors"
	"fmt"
	"math"

	"github.com/expr-lang/expr/ast"
)

// term is a compiled part of a formula.
type term func(x1, x2 float64) float64

// compiler turns a syntax tree into closures. Unlike expr's own machine they
// have no integer arithmetic and do not allocate, which counts on a fine grid.
type compiler struct {
	line, plane bool // x was seen; x1 or x2 was
}

var errNotArithmetic = errors.New("a formula has only numbers, names, functions and + - * / ^; " + example)

func (c *compiler) compile(node ast.Node) (term, error) {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return constant(float64(n.Value)), nil
	case *ast.FloatNode:
		return constant(n.Value), nil
	case *ast.IdentifierNode:
		return c.variable(n.Value)
	case *ast.UnaryNode:
		return c.operation(n.Operator, &ast.IntegerNode{}, n.Node)
	case *ast.BinaryNode:
		return c.operation(n.Operator, n.Left, n.Right)
	case *ast.BuiltinNode:
		return c.call(n.Name, n.Arguments)
	case *ast.CallNode:
		if name, ok := n.Callee.(*ast.IdentifierNode); ok {
			return c.call(name.Value, n.Arguments)
		}
	}
	return nil, errNotArithmetic
}

func constant(v float64) term { return func(_, _ float64) float64 { return v } }

func (c *compiler) variable(name string) (term, error) {
	c.line, c.plane = c.line || name == "x", c.plane || name == "x1" || name == "x2"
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

func (c *compiler) operation(operator string, left, right ast.Node) (term, error) {
	a, err := c.compile(left)
	if err != nil {
		return nil, err
	}
	b, err := c.compile(right)
	if err != nil {
		return nil, err
	}
	if result := operate(operator, a, b); result != nil {
		return result, nil
	}
	return nil, errNotArithmetic
}

// operate returns nil for an operator that is not arithmetic.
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
	case "^", "**":
		return func(x1, x2 float64) float64 { return math.Pow(a(x1, x2), b(x1, x2)) }
	case "min":
		return func(x1, x2 float64) float64 { return min(a(x1, x2), b(x1, x2)) }
	case "max":
		return func(x1, x2 float64) float64 { return max(a(x1, x2), b(x1, x2)) }
	}
	return nil
}

func (c *compiler) call(name string, arguments []ast.Node) (term, error) {
	if name == "min" || name == "max" {
		if len(arguments) != 2 {
			return nil, fmt.Errorf("%s takes two numbers, not %d", name, len(arguments))
		}
		return c.operation(name, arguments[0], arguments[1])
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
	a, err := c.compile(arguments[0])
	return func(x1, x2 float64) float64 { return f(a(x1, x2)) }, err
}

func sign(v float64) float64 {
	if v == 0 || math.IsNaN(v) {
		return v
	}
	return math.Copysign(1, v)
}

func sigmoid(v float64) float64 { return 1 / (1 + math.Exp(-v)) }
