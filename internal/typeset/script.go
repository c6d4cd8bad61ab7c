package typeset

import "github.com/plaanim/plaanim/internal/tex"

// The size and the baselines of Unicode's sub- and superscripts, in ems.
const (
	scriptScale     = 0.7
	subscriptRise   = -0.15
	superscriptRise = 0.35
)

// script returns the plain form and the baseline of a sub- or superscript.
func script(r rune) (base rune, rise float64, ok bool) {
	base, raised, ok := tex.ScriptForm(r)
	if raised {
		return base, superscriptRise, ok
	}
	return base, subscriptRise, ok
}
