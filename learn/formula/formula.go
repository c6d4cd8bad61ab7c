// Package formula evaluates the targets that users type: a curve in x, such as
// sin(pi*x), or a score in x1 and x2, such as x1^2 + x2^2 - 0.6, whose zero set
// parts two classes.
//
// A formula has numbers, pi, e, parentheses, + - * / and ^, and the functions
// abs, sign, sqrt, exp, ln or log, log2, log10, sin, cos, tan, asin, acos, atan,
// sinh, cosh, tanh, sigmoid, floor, ceil, min and max. A curve may start with
// "y =". A score may be an equation, which is positive where its left side is
// the larger.
package formula

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// MaxLength is the most characters that a formula may have.
const MaxLength = 1000

// Formula is a function of one or two features. It is safe for concurrent use.
type Formula struct {
	text   string
	inputs int
	value  term
}

// Parse reads a formula.
func Parse(text string) (*Formula, error) {
	if utf8.RuneCountInString(text) > MaxLength {
		return nil, fmt.Errorf("the formula is longer than the limit of %d characters", MaxLength)
	}
	plain := strings.NewReplacer("−", "-", "×", "*", "·", "*", "π", "pi", "²", "^2", "³", "^3", "₁", "1", "₂", "2").Replace(text)
	left, right, equation := strings.Cut(plain, "=")
	curve := equation && strings.TrimSpace(left) == "y"
	if curve {
		left, equation = right, false
	}
	var p parser
	value, err := p.parse(left)
	if err == nil && equation {
		var other term
		other, err = p.parse(right)
		value = operate("-", value, other)
	}
	switch {
	case err != nil:
		return nil, err
	case p.plane && (p.line || curve):
		return nil, errors.New("a formula is either a curve in x or a boundary in x1 and x2, not both")
	case equation && !p.plane:
		return nil, errors.New("an equation is a boundary in x1 and x2; write a curve as y = sin(x)")
	case p.plane:
		return &Formula{text, 2, value}, nil
	}
	return &Formula{text, 1, value}, nil
}

const example = "write a curve such as sin(pi*x), or a boundary such as x1^2 + x2^2 - 0.6"

// Inputs returns 1 for a curve in x, and 2 for a score in x1 and x2.
func (f *Formula) Inputs() int { return f.inputs }

// At returns the value at a point. A curve takes x1 for x and ignores x2. Where
// the formula is not defined, the value is NaN or infinite.
func (f *Formula) At(x1, x2 float64) float64 { return f.value(x1, x2) }

// String returns the formula as it was typed.
func (f *Formula) String() string { return f.text }
