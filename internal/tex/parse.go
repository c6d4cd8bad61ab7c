package tex

import (
	"fmt"
	"image/color"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits of one formula.
const (
	MaxLength = 4096 // bytes
	MaxDepth  = 24   // of groups, arguments and scripts
	MaxRows   = 64   // of all its matrices together
)

// Parse reads what stands between dollar signs. Its error is an [*Error].
func Parse(source string) (List, error) {
	p := &parser{source: source}
	if len(source) > MaxLength {
		p.fail(0, "a formula can have at most %d bytes", MaxLength)
	}
	list := p.list()
	p.expect("", 0, "")
	if p.err != nil {
		return nil, p.err
	}
	return list, nil
}

// parser skips to the end at its first error, so that only Parse has to look for one.
type parser struct {
	source string
	at     int
	err    *Error
	depth  int
	rows   int
	scope
}

// scope is what lasts to the end of a group.
type scope struct {
	alphabet Alphabet
	color    color.NRGBA
}

func (p *parser) fail(at int, format string, args ...any) {
	if p.err == nil {
		p.err = &Error{p.source, at, fmt.Sprintf(format, args...)}
	}
	p.at = len(p.source)
}

// peek skips spaces and returns the next character or command, or "" at the end.
func (p *parser) peek() string {
	rest := strings.TrimLeft(p.source[p.at:], " \t\r\n")
	p.at = len(p.source) - len(rest)
	return token(rest)
}

func token(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	if !strings.HasPrefix(s, `\`) {
		return s[:size]
	}
	for size < len(s) && 'a' <= s[size]|0x20 && s[size]|0x20 <= 'z' {
		size++
	}
	if size == 1 {
		_, more := utf8.DecodeRuneInString(s[1:])
		size += more
	}
	return s[:size]
}

func (p *parser) accept(token string) bool {
	found := p.peek() == token
	if found {
		p.at += len(token)
	}
	return found
}

// expect takes the token that closes what was opened at start.
func (p *parser) expect(closer string, start int, opener string) {
	switch found := p.peek(); {
	case p.accept(closer):
	case found == "&" || found == `\\`:
		p.fail(p.at, `%s belongs directly in \begin{aligned} or a matrix`, found)
	case closer != "":
		p.fail(start, "%s has no %s", opener, closer)
	default:
		p.fail(p.at, "%s closes nothing", found)
	}
}

func closes(token string) bool {
	return token == "" || token == "}" || token == "&" || token == `\\` || token == `\right` || token == `\end`
}

// enter starts a group, and returns what ends it.
func (p *parser) enter() (leave func()) {
	if p.depth++; p.depth > MaxDepth {
		p.fail(p.at, "a formula can be nested at most %d deep", MaxDepth)
	}
	outer := p.scope
	return func() { p.scope, p.depth = outer, p.depth-1 }
}

// list reads up to whatever closes a group.
func (p *parser) list() List { return p.listUntil("") }

func (p *parser) listUntil(closer string) List {
	defer p.enter()()
	list := List{}
	for next := p.peek(); !closes(next) && next != closer; next = p.peek() {
		r, _ := utf8.DecodeRuneInString(next)
		_, _, small := ScriptForm(r)
		if small || r == '^' || r == '_' || r == '\'' || next == `\limits` || next == `\nolimits` {
			if len(list) == 0 || list[len(list)-1].Class == Glue {
				list = append(list, Atom{Nucleus: List{}})
			}
			p.script(&list[len(list)-1], next)
		} else {
			list = append(list, p.atoms()...)
		}
	}
	return list
}

// script attaches what starts with the token next to an atom.
func (p *parser) script(to *Atom, next string) {
	start, raised, script := p.at, next != "_", List(nil)
	switch next {
	case `\limits`, `\nolimits`:
		if p.at, to.Limits = p.at+len(next), NoLimits; next == `\limits` {
			to.Limits = AlwaysLimits
		}
		return
	case "^", "_":
		p.at++
		script = p.argument(start, next)
	case "'":
		for p.accept("'") {
			script = append(script, p.symbol('′'))
		}
		if p.accept("^") {
			script = append(script, p.argument(p.at-1, "^")...)
		}
	default: // Unicode's own, as in x₁₂
		for _, r := range p.source[start:] {
			base, up, ok := ScriptForm(r)
			if !ok || script != nil && up != raised {
				break
			}
			script, raised, p.at = append(script, p.symbol(base)), up, p.at+utf8.RuneLen(r)
		}
	}
	place, kind := &to.Sub, "subscript"
	if raised {
		place, kind = &to.Sup, "superscript"
	}
	if *place != nil {
		p.fail(start, "a second %s: put braces round what belongs together", kind)
	}
	*place = script
}

// argument reads a group or a single token for the command at start.
func (p *parser) argument(start int, command string) List {
	if next := p.peek(); closes(next) || next == "^" || next == "_" {
		p.fail(start, "%s lacks an argument", command)
		return List{}
	}
	if open := p.at; p.accept("{") {
		list := p.list()
		p.expect("}", open, "{")
		return list
	}
	defer p.enter()()
	return append(List{}, p.atoms()...)
}

// atoms reads a character, a group, or a command with its arguments.
func (p *parser) atoms() List {
	next := p.peek()
	r, _ := utf8.DecodeRuneInString(next)
	start := p.at
	if r == '{' {
		return List{p.grouped(p.argument(start, next), Ordinary)}
	}
	p.at += len(next)
	switch {
	case r == '\\':
		return p.command(start, next)
	case r == '~':
		return List{{Nucleus: Space{6}, Class: Glue}}
	case r == '$':
		p.fail(start, `a dollar sign in a formula is written \$`)
	case unicode.IsControl(r): // "\theta" in a TOML or Go string starts with a tab
		p.fail(start, "a formula cannot hold the control character %U: was a backslash taken for an escape?", r)
	case unicode.Is(unicode.Mn, r):
		p.fail(start, `write an accent as a command, such as \hat{y}`)
	}
	return List{p.symbol(r)}
}

// grouped makes one atom of a list. A lone symbol stays one, so that scripts tuck under its slant.
func (p *parser) grouped(list List, class Class) Atom {
	if _, ok := list.Symbol(); ok && list[0].Class != Operator && class != Operator {
		return Atom{Nucleus: list[0].Nucleus, Class: class, Color: list[0].Color}
	}
	return Atom{Nucleus: list, Class: class, Color: p.color}
}

// Symbol returns the list's symbol, if it has only that.
func (l List) Symbol() (Symbol, bool) {
	if len(l) != 1 || l[0].Sub != nil || l[0].Sup != nil {
		return Symbol{}, false
	}
	s, ok := l[0].Nucleus.(Symbol)
	return s, ok
}

func (p *parser) symbol(r rune) Atom {
	switch r {
	case '-':
		r = '−'
	case '*':
		r = '∗'
	case '·':
		r = '⋅'
	case 'µ':
		r = 'μ'
	}
	a := Atom{Nucleus: Symbol{r, p.alphabet}, Class: symbols().classes[r], Color: p.color}
	if a.Class == Operator && !strings.ContainsRune("∫∬∮", r) {
		a.Limits = DisplayLimits
	}
	return a
}

// verbatim returns what stands in the braces after the command at start.
func (p *parser) verbatim(start int, command string) string {
	if !p.accept("{") {
		p.fail(start, "%s needs its argument in braces", command)
	}
	end := closingBrace(p.source, p.at)
	if end < 0 {
		p.fail(p.at-1, "{ has no }")
		return ""
	}
	inside := p.source[p.at:end]
	p.at = end + 1
	return inside
}

// closingBrace returns the index of the brace that closes the group that from is in, or -1.
func closingBrace(s string, from int) int {
	for depth := 0; from < len(s); from++ {
		switch s[from] {
		case '\\':
			from++
		case '{':
			depth++
		case '}':
			if depth--; depth < 0 {
				return from
			}
		}
	}
	return -1
}
