package tex

import (
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/plaanim/plaanim/internal/paint"
)

// call is a command whose name has been read.
type call struct {
	*parser
	start int
	name  string // with its backslash
}

func (c call) arg() List { return c.argument(c.start, c.name) }

func (c call) one(n Node, class Class) List { return List{{Nucleus: n, Class: class, Color: c.color}} }

// commands holds those that take arguments. It is a function because they call the parser, which calls them.
func commands() map[string]func(call) List {
	all := map[string]func(call) List{
		"sqrt": call.root, "left": call.fence, "begin": call.environment, "operatorname": call.operatorName,
		"frac":  func(c call) List { return c.one(c.fraction(), Ordinary) },
		"dfrac": func(c call) List { return c.styled(DisplayStyle, c.fraction()) },
		"tfrac": func(c call) List { return c.styled(TextStyle, c.fraction()) },
		"binom": func(c call) List {
			return c.one(Fence{'(', ')', c.one(Fraction{c.arg(), c.arg(), true}, Ordinary)}, Ordinary)
		},
		"phantom":   func(c call) List { return c.one(Phantom{c.arg()}, Ordinary) },
		"middle":    func(c call) List { return c.one(Delimiter{Char: c.delimiter()}, Ordinary) },
		"color":     func(c call) List { c.color = c.colorName(); return nil },
		"textcolor": func(c call) List { defer c.enter()(); c.color = c.colorName(); return c.arg() },
		"not":       func(c call) List { return c.one(Accent{Mark: Slash, Body: c.arg()}, Relation) },
		"overset":   call.stack, "stackrel": call.stack, "underset": call.stack,
		"text": call.text, "textrm": call.text, "textnormal": call.text, "mbox": call.text, "textbf": call.text, "textit": call.text,
	}
	for name, a := range map[string]Alphabet{
		"mathrm": Roman, "mathit": Italic, "mathbf": Bold, "boldsymbol": BoldItalic, "bm": BoldItalic,
		"mathcal": Calligraphic, "mathscr": Calligraphic, "mathbb": Blackboard, "mathsf": Sans, "mathtt": Typewriter,
	} {
		all[name] = func(c call) List { return List{c.grouped(c.argIn(a), Ordinary)} }
	}
	for name, a := range map[string]Alphabet{"rm": Roman, "it": Italic, "bf": Bold, "cal": Calligraphic} {
		all[name] = func(c call) List { c.alphabet = a; return nil }
	}
	for name, mark := range map[string]rune{
		"hat": '\u0302', "widehat": '\u0302', "tilde": '\u0303', "widetilde": '\u0303', "bar": '\u0304', "dot": '\u0307', "ddot": '\u0308', "check": '\u030c',
		"vec": '\u20d7', "overrightarrow": '\u20d7', "overline": Overline, "underline": Underline, "overbrace": Overbrace, "underbrace": Underbrace,
	} {
		all[name] = func(c call) List {
			list := c.one(Accent{mark, len(name) > len("tilde"), c.arg()}, Ordinary)
			if mark == Overbrace || mark == Underbrace {
				list[0].Limits = AlwaysLimits
			}
			return list
		}
	}
	for class, name := range [...]string{"mathord", "mathop", "mathbin", "mathrel", "mathopen", "mathclose", "mathpunct"} {
		all[name] = func(c call) List {
			a := c.grouped(c.arg(), Class(class))
			if a.Class == Operator {
				a.Limits = DisplayLimits
			}
			return List{a}
		}
	}
	for i, size := range [...]string{"big", "Big", "bigg", "Bigg"} {
		for suffix, class := range map[string]Class{"": Ordinary, "l": Opening, "r": Closing, "m": Relation} {
			all[size+suffix] = func(c call) List { return c.one(Delimiter{c.delimiter(), 1.19 + 0.6*float64(i)}, class) }
		}
	}
	return all
}

var (
	commandsOnce  sync.Once
	commandsNamed map[string]func(call) List
)

// command reads the arguments of the command at start.
func (p *parser) command(start int, name string) List {
	if a, ok := symbols().named[name[1:]]; ok {
		if s, ok := a.Nucleus.(Symbol); ok {
			class := a.Class
			a = p.symbol(s.Char)
			a.Class = class
		}
		a.Color = p.color
		return List{a}
	}
	commandsOnce.Do(func() { commandsNamed = commands() })
	if read := commandsNamed[name[1:]]; read != nil {
		return read(call{p, start, name})
	}
	known := slices.AppendSeq(slices.Collect(maps.Keys(commandsNamed)), maps.Keys(symbols().named))
	slices.Sort(known)
	distance := func(to string) int { return levenshtein.ComputeDistance(name[1:], to) }
	hint := ""
	if nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) }); distance(nearest) <= min(len(name)/3, 2) && len(name) > 3 {
		hint = fmt.Sprintf(` (did you mean \%s?)`, nearest)
	}
	p.fail(start, "unknown command %s%s", name, hint)
	return nil
}

func (c call) argIn(a Alphabet) List {
	outer := c.alphabet
	defer func() { c.alphabet = outer }()
	c.alphabet = a
	return c.arg()
}

func (c call) fraction() Fraction { return Fraction{Over: c.arg(), Under: c.arg()} }

func (c call) styled(s Style, n Node) List {
	return c.one(append(c.one(s, Glue), c.one(n, Ordinary)...), Ordinary)
}

func (c call) root() List {
	var index List
	if c.accept("[") {
		open := c.at - 1
		index = c.listUntil("]")
		c.expect("]", open, "[")
	}
	return c.one(Root{index, c.arg()}, Ordinary)
}

func (c call) operatorName() List {
	limits := NoLimits
	if c.accept("*") {
		limits = DisplayLimits
	}
	return List{{Nucleus: c.argIn(Roman), Class: Operator, Limits: limits, Color: c.color}}
}

// stack reads \overset and its kin, which keep the class of their base.
func (c call) stack() List {
	script, base := c.arg(), c.arg()
	a := Atom{Nucleus: base, Sup: script, Limits: AlwaysLimits}
	if c.name == `\underset` {
		a.Sub, a.Sup = script, nil
	}
	if len(base) > 0 && base[0].Class <= Relation {
		a.Class = base[0].Class
	}
	return List{a}
}

func (c call) delimiter() rune {
	next := c.peek()
	r, _ := utf8.DecodeRuneInString(next)
	if r == '\\' {
		s, _ := symbols().named[next[1:]].Nucleus.(Symbol)
		r = s.Char
	}
	if same, ok := map[rune]rune{'<': '⟨', '>': '⟩', '∣': '|', '∥': '‖'}[r]; ok {
		r = same
	}
	if next == "{" || next == "}" || r != '.' && !strings.ContainsRune(delimiters, r) {
		c.fail(c.at, `%s needs a delimiter, such as ( [ \{ | \| or a full stop for none`, c.name)
		return 0
	}
	if c.at += len(next); r == '.' {
		return 0
	}
	return r
}

func (c call) fence() List {
	f := Fence{Left: c.delimiter(), Body: c.list()}
	c.expect(`\right`, c.start, c.name)
	f.Right = call{c.parser, c.at, `\right`}.delimiter()
	return c.one(f, Inner)
}

// colorName reads a CSS name or #rrggbb. xcolor's [HTML]{rrggbb} is the same.
func (c call) colorName() color.NRGBA {
	if c.peek() == "[" && strings.HasPrefix(c.source[c.at:], "[HTML]") {
		c.at += len("[HTML]")
	}
	at := c.at
	named, ok := paint.ParseColor(c.verbatim(c.start, c.name))
	if !ok {
		c.fail(at, "unknown colour: use a name such as steelblue, or #rrggbb")
	}
	return named
}

// text reads \text and its kin, within which dollar signs start mathematics again.
func (c call) text() List {
	inside := c.verbatim(c.start, c.name)
	if c.err != nil {
		return nil
	}
	end := c.at - 1
	var list List
	var text strings.Builder
	flush := func() {
		list = append(list, c.one(Text{text.String(), c.name == `\textbf`, c.name == `\textit`}, Ordinary)...)
		text.Reset()
	}
	for c.at = end - len(inside); c.at < end; {
		at, next := c.at, token(c.source[c.at:])
		switch c.at += len(next); {
		case next == "$":
			flush()
			list = append(list, c.one(c.listUntil("$"), Ordinary)...)
			c.expect("$", at, "$")
		case next == "{" || next == "}":
		case next == `\textbackslash`:
			text.WriteByte('\\')
		case next == "~" || next == `\ ` || next == `\,` || next == "\n":
			text.WriteByte(' ')
		case next[0] != '\\' || strings.Contains("{}$%&#_~", next[1:]):
			text.WriteString(strings.TrimPrefix(next, `\`))
		default:
			c.fail(at, "%s cannot stand in %s: put it outside the braces", next, c.name)
		}
	}
	flush()
	c.at = max(c.at, end+1)
	if len(list) > 1 {
		return c.one(list, Ordinary)
	}
	return list
}

func (c call) environment() List {
	name := c.verbatim(c.start, c.name)
	grid, fence := Grid{Columns: "c", Style: TextStyle}, Fence{}
	switch base := strings.TrimSuffix(name, "*"); base {
	case "matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "Vmatrix", "smallmatrix":
		fence = map[byte]Fence{'p': {'(', ')', nil}, 'b': {'[', ']', nil}, 'B': {'{', '}', nil}, 'v': {'|', '|', nil}, 'V': {'‖', '‖', nil}}[name[0]]
		if base == "smallmatrix" {
			grid.Style = ScriptStyle
		}
		for _, side := range [...]string{"[l]", "[c]", "[r]"} {
			if base != name && strings.HasPrefix(c.source[c.at:], side) {
				grid.Columns, c.at = side[1:2], c.at+len(side)
			}
		}
	case "array":
		at := c.at
		if grid.Columns = strings.ReplaceAll(c.verbatim(c.start, `\begin{array}`), " ", ""); grid.Columns == "" || strings.Trim(grid.Columns, "lcr") != "" {
			c.fail(at, "the columns of an array are l, c and r")
		}
	case "cases":
		grid.Columns, fence.Left = "l", '{'
	case "aligned", "align", "split":
		grid = Grid{Columns: "rl", Equations: true, Style: DisplayStyle}
	case "gathered", "gather":
		grid.Style = DisplayStyle
	default:
		c.fail(c.start, "unknown environment: use aligned, gathered, cases, array, matrix, pmatrix, bmatrix or vmatrix")
	}
	for more := true; more && c.peek() != `\end`; more = c.accept(`\\`) {
		if c.rows++; c.rows > MaxRows {
			c.fail(c.at, "a formula can have at most %d rows", MaxRows)
		}
		row := []List{c.list()}
		for c.accept("&") {
			row = append(row, c.list())
		}
		grid.Rows = append(grid.Rows, row)
	}
	end := c.at
	if c.expect(`\end`, c.start, c.name); c.verbatim(end, `\end`) != name {
		c.fail(end, `this should be \end{%s}`, name)
	}
	if fence.Body = c.one(grid, Ordinary); fence.Left == 0 {
		return fence.Body
	}
	return c.one(fence, Inner)
}
