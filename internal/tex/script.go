package tex

import (
	"slices"
	"strings"
)

// Unicode's sub- and superscripts, each over its plain form.
const (
	subscripts       = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓₔᵦᵧᵨᵩᵪ"
	subscriptBases   = "0123456789+−=()aehijklmnoprstuvxəβγρφχ"
	superscripts     = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ"
	superscriptBases = "0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW"
)

// ScriptForm returns the plain form of one of Unicode's sub- or superscripts.
func ScriptForm(r rune) (base rune, raised, ok bool) {
	if r < '²' {
		return 0, false, false
	}
	if base, ok := translate(r, subscripts, subscriptBases); ok {
		return base, false, true
	}
	base, ok = translate(r, superscripts, superscriptBases)
	return base, ok, ok
}

func translate(r rune, from, to string) (rune, bool) {
	if !strings.ContainsRune(from, r) {
		return 0, false
	}
	return []rune(to)[slices.Index([]rune(from), r)], true
}
