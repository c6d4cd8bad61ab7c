package formula

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/scanner"
	"unicode"
)

// parser reads arithmetic by recursive descent, and compiles it to closures.
// The expression libraries call methods by reflection, which stops Go's linker
// from dropping any unused method of a program that imports this package.
type parser struct {
	line, plane bool // x was seen; x1 or x2 was

	text    string
	scanner scanner.Scanner
	token   string // empty at the end, and after an error
	err     error  // the first
}

func (p *parser) parse(text string) (term, error) {
	for _, r := range text {
		if !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.,+-*/^() ", r) {
			return nil, fmt.Errorf("%q has no meaning in a formula; %s", r, example)
		}
	}
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the formula, or a side of it, is empty; " + example)
	}
	p.text = text
	p.scanner.Init(strings.NewReader(text))
	p.scanner.Mode = scanner.ScanIdents | scanner.ScanFloats
	p.scanner.Error = func(*scanner.Scanner, string) {} // ParseFloat judges the numbers
	p.next()
	value := p.sum()
	p.expect("")
	return value, p.err
}

// next returns the token, and moves on to the one after it.
func (p *parser) next() string {
	token := p.token
	if p.err == nil {
		p.scanner.Scan()
		if p.token = p.scanner.TokenText(); p.token == "*" && p.scanner.Peek() == '*' {
			p.scanner.Next()
			p.token = "^"
		}
	}
	return token
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err, p.token = err, ""
	}
}

func (p *parser) unexpected() {
	read := strings.TrimSpace(p.text[:p.scanner.Pos().Offset])
	p.fail(fmt.Errorf("the formula cannot be read at the end of %q; close each bracket, and write each product with *, as in 2*x", read))
}

func (p *parser) expect(token string) {
	if p.token != token {
		p.unexpected()
	}
	p.next()
}

func (p *parser) sum() term     { return p.chain(p.product, "+", "-") }
func (p *parser) product() term { return p.chain(p.factor, "*", "/") }

// chain reads operands between operators that group from the left.
func (p *parser) chain(operand func() term, operators ...string) term {
	value := operand()
	for slices.Contains(operators, p.token) {
		value = operate(p.next(), value, operand())
	}
	return value
}

// factor reads a signed power: -x^2 is -(x^2), and 2^3^2 is 2^(3^2).
func (p *parser) factor() term {
	if p.token == "+" || p.token == "-" {
		return operate(p.next(), constant(0), p.factor())
	}
	base := p.operand()
	if p.token == "^" {
		return operate(p.next(), base, p.factor())
	}
	return base
}

func (p *parser) operand() term {
	if p.token == "(" {
		p.next()
		value := p.sum()
		p.expect(")")
		return value
	}
	if p.token != "" && unicode.IsLetter(rune(p.token[0])) {
		return p.named(p.next())
	}
	number, err := strconv.ParseFloat(p.token, 64)
	if err != nil {
		p.unexpected()
	}
	p.next()
	return constant(number)
}

// named reads what follows a name: a function's arguments, or nothing.
func (p *parser) named(name string) (value term) {
	var err error
	if p.token == "(" {
		var arguments []term
		for len(arguments) == 0 || p.token == "," {
			p.next()
			arguments = append(arguments, p.sum())
		}
		p.expect(")")
		value, err = call(name, arguments)
	} else {
		p.line, p.plane = p.line || name == "x", p.plane || name == "x1" || name == "x2"
		value, err = variable(name)
	}
	if err != nil {
		p.fail(err)
	}
	return value
}
