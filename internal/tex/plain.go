package tex

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Plain writes the formulas in s as one would in an e-mail, such as "λ = 10⁻³",
// for captions, alt text and messages.
func Plain(s string) string {
	return rewrite(s, func(text string) string { return text }, func(source string) string {
		list, err := Parse(source)
		if err != nil {
			return source
		}
		return norm.NFC.String(list.plain(true))
	})
}

// plain puts spaces round relations and operations if the list is spaced.
func (l List) plain(spaced bool) string {
	var all strings.Builder
	classes, last := l.Classes(), Glue
	for i, a := range l {
		class := classes[i]
		if class == Inner {
			class = Ordinary
		}
		if spaced && last != Glue && class != Glue && Spacing(last, class, TextStyle) > 0 {
			all.WriteByte(' ')
		}
		last = class
		all.WriteString(plainNode(a.Nucleus, spaced) + plainScript(a.Sub, "_", subscriptBases, subscripts) + plainScript(a.Sup, "^", superscriptBases+"⊤′∗∘", superscripts+"ᵀ′*°"))
	}
	return all.String()
}

func plainScript(l List, sign, bases, forms string) string {
	text, complete := l.plain(false), true
	small := strings.Map(func(r rune) rune {
		form, ok := translate(r, bases, forms)
		complete = complete && ok
		return form
	}, text)
	if complete {
		return small
	}
	return sign + bracketed(text)
}

// bracketed puts parentheses round all but a word or a number.
func bracketed(s string) string {
	if utf8.RuneCountInString(s) > 1 && strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mn) && r != '.' && r != '‖'
	}) {
		return "(" + s + ")"
	}
	return s
}

func plainNode(n Node, spaced bool) string {
	char := func(r rune) string { return strings.Trim(string(r), "\x00") }
	switch n := n.(type) {
	case List:
		return n.plain(spaced)
	case Symbol:
		return char(n.Char)
	case Delimiter:
		return char(n.Char)
	case Text:
		return n.Text
	case Space:
		if n.Width > 0 {
			return " "
		}
	case Fraction:
		if n.NoBar {
			return n.Over.plain(spaced) + "; " + n.Under.plain(spaced)
		}
		under := n.Under.plain(spaced)
		if len(n.Under) > 1 && strings.Trim(under, "0123456789.") != "" { // 1/2a would be in doubt
			under = "(" + under + ")"
		}
		return bracketed(n.Over.plain(spaced)) + "/" + under
	case Root:
		return plainScript(n.Index, "", superscriptBases, superscripts) + "√" + bracketed(n.Body.plain(spaced))
	case Accent:
		if n.Mark == Overbrace || n.Mark == Underbrace {
			return bracketed(n.Body.plain(spaced))
		}
		return bracketed(n.Body.plain(spaced)) + string(n.Mark)
	case Fence:
		return char(n.Left) + n.Body.plain(spaced) + char(n.Right)
	case Grid:
		rows := make([]string, len(n.Rows))
		for i, row := range n.Rows {
			cells := make([]string, len(row))
			for j, cell := range row {
				cells[j] = cell.plain(spaced)
			}
			rows[i] = strings.Join(cells, " ")
		}
		return strings.Join(rows, "; ")
	}
	return ""
}
