package typeset

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The size and the baselines of sub- and superscripts, in ems.
const (
	scriptScale     = 0.7
	subscriptRise   = -0.15
	superscriptRise = 0.35
)

const (
	subscripts   = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓₔᵦᵧᵨᵩᵪ"
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ"

	// Unicode has no subscript b, c, d, f, g, q, w, y or z. They are coded from
	// U+FDD0 on: noncharacters, which Unicode keeps for a program's own use.
	ownSubscriptA = '\ufdd0'
)

// Subscript lowers the digits, the small Latin letters and + - = ( ) of s.
// The result is for drawing: not all of it is text that others can show.
func Subscript(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' {
			r = '−'
		}
		for _, lowered := range subscripts {
			if plainForm(lowered) == r {
				return lowered
			}
		}
		if 'a' <= r && r <= 'z' {
			return ownSubscriptA + r - 'a'
		}
		return r
	}, s)
}

// script returns the plain form and the baseline of a sub- or superscript.
func script(r rune) (base rune, rise float64, ok bool) {
	switch {
	case ownSubscriptA <= r && r <= ownSubscriptA+'z'-'a':
		return 'a' + r - ownSubscriptA, subscriptRise, true
	case strings.ContainsRune(subscripts, r):
		return plainForm(r), subscriptRise, true
	case strings.ContainsRune(superscripts, r):
		return plainForm(r), superscriptRise, true
	}
	return 0, 0, false
}

func plainForm(r rune) rune {
	plain, _ := utf8.DecodeRuneInString(norm.NFKD.String(string(r)))
	return plain
}
