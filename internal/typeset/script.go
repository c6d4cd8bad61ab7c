package typeset

import (
	"strings"

	"github.com/plaanim/plaanim/internal/tex"
)

// The size and the baselines of sub- and superscripts, in ems.
const (
	scriptScale     = 0.7
	subscriptRise   = -0.15
	superscriptRise = 0.35
)

// Unicode lacks some subscript letters, so all are coded from U+FDD1 on:
// noncharacters, which Unicode keeps for a program's own use.
const ownSubscriptA = '\ufdd1'

// Subscript lowers the digits, the small Latin letters and + - = ( ) of s.
// The result is for drawing: not all of it is text that others can show.
func Subscript(s string) string {
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune("0123456789+-=()", r); i >= 0 {
			return '₀' + rune(i)
		}
		if 'a' <= r && r <= 'z' {
			return ownSubscriptA + r - 'a'
		}
		return r
	}, s)
}

// script returns the plain form and the baseline of a sub- or superscript.
func script(r rune) (base rune, rise float64, ok bool) {
	if ownSubscriptA <= r && r <= ownSubscriptA+'z'-'a' {
		return 'a' + r - ownSubscriptA, subscriptRise, true
	}
	base, raised, ok := tex.ScriptForm(r)
	if raised {
		return base, superscriptRise, ok
	}
	return base, subscriptRise, ok
}
