package historyfile

import (
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// latexName returns name so that it shows as typed without any package. LaTeX
// itself has no glyphs for Chinese and most other scripts: such a name shows
// where the document has a font for it, and standIn where it has none.
func latexName(name, standIn string) string {
	text, beyond := escapeLaTeX(name)
	if beyond == 0 {
		return text
	}
	macro := `\plaanimname{`
	if unicode.In(beyond, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) {
		macro = `\plaanimcjk{`
	}
	return macro + text + "}{" + standIn + "}{" + strconv.Itoa(int(beyond)) + "}"
}

// latexMacros defines what latexName uses, if text does use it. The arguments
// are the name, its stand-in and the code of a character that needs a font.
func latexMacros(text string) string {
	if !strings.Contains(text, `\plaanim`) {
		return ""
	}
	return `\providecommand\plaanimname[3]{\ifnum0\ifdefined\Umathcode\iffontchar\font#3 1\fi\fi>0 #1\else#2\PackageWarning{plaanim}{No font here has the name of #2}\fi}%
\providecommand\plaanimcjk[3]{\ifnum0\ifdefined\xeCJKsetup1\fi\ifdefined\ltjsetparameter1\fi\ifcsname CJK@enc\endcsname1\fi>0 #1\else\plaanimname{#1}{#2}{#3}\fi}%
`
}

// escapeLaTeX also returns a character of s that it has no command for, a
// letter if there is one, or 0.
func escapeLaTeX(s string) (text string, beyond rune) {
	var out strings.Builder
	var previous rune
	for _, r := range norm.NFC.String(s) {
		switch command := latexCommand(r); {
		case unicode.IsControl(r) || unicode.IsSpace(r):
			out.WriteByte(' ')
		case command != "":
			out.WriteString(command)
		case strings.ContainsRune("#$%&_{}", r):
			out.WriteString(`\` + string(r))
		case r == previous && (r == '-' || r == ','):
			// These pairs are ligatures.
			out.WriteString(`\kern0pt` + string(r))
		case previous == 0 && (r == '[' || r == '*'):
			// The \\ that ends the row above would take these for its own.
			out.WriteString("{" + string(r) + "}")
		default:
			if out.WriteRune(r); r > unicode.MaxASCII && !unicode.IsLetter(beyond) {
				beyond = r
			}
		}
		previous = r
	}
	return out.String(), beyond
}

// latexCommand returns what draws r in LaTeX's default fonts, or "".
func latexCommand(r rune) string {
	if command, ok := latexSymbols()[r]; ok {
		return command
	}
	const marks, accents = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc"
	parts := []rune(norm.NFD.String(string(r)))
	for i, mark := range []rune(marks) {
		if len(parts) == 2 && parts[0] <= unicode.MaxASCII && unicode.IsLetter(parts[0]) && parts[1] == mark {
			return `\` + accents[i:i+1] + "{" + strings.Replace(string(parts[0]), "i", `\i`, 1) + "}"
		}
	}
	return ""
}

var latexSymbols = sync.OnceValue(func() map[rune]string {
	symbols := map[rune]string{
		// The default font encoding has a straight double quote only in typewriter type.
		'"': `\texttt{\char34}`,
	}
	// Each entry is a character, then what draws it.
	add := func(before, after, entries string) {
		for entry := range strings.FieldsSeq(entries) {
			runes := []rune(entry)
			symbols[runes[0]] = before + string(runes[1:]) + after
		}
	}
	add(`\`, "{}", "\\textbackslash ^textasciicircum ~textasciitilde <textless >textgreater |textbar `textasciigrave 'textquotesingle "+
		"ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi –textendash —textemdash ‘textquoteleft ’textquoteright “textquotedblleft ”textquotedblright …dots £pounds €texteuro")
	add(`\ensuremath{`, "}", `−- ±\pm ×\times ÷\div ·\cdot ≤\leq ≥\geq ≠\neq ≈\approx ∞\infty →\rightarrow ←\leftarrow √\surd ‖\Vert °^\circ µ\mu
		⁰^0 ¹^1 ²^2 ³^3 ⁴^4 ⁵^5 ⁶^6 ⁷^7 ⁸^8 ⁹^9 ⁺^+ ⁻^- ₀_0 ₁_1 ₂_2 ₃_3 ₄_4 ₅_5 ₆_6 ₇_7 ₈_8 ₉_9
		α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu ξ\xi οo π\pi ρ\rho ς\varsigma σ\sigma
		τ\tau υ\upsilon φ\varphi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega
		ά\acute\alpha έ\acute\varepsilon ή\acute\eta ί\acute\iota ό\acute{o} ύ\acute\upsilon ώ\acute\omega`)
	// These Greek capitals are drawn as the Latin ones that they look like.
	add("", "", "ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX")
	return symbols
})
