package figure

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/plaanim/plaanim/internal/prose"
)

// Nearest returns the candidate that word is most likely a slip for, or "" if none is close.
func Nearest(word string, candidates []string) string {
	word = strings.ToLower(word)
	best, least := "", 2+len(word)/4
	for _, c := range candidates {
		d := levenshtein.ComputeDistance(word, c)
		if len(word) >= 3 && strings.HasPrefix(c, word) {
			d = min(d, 1)
		}
		if d < least {
			best, least = c, d
		}
	}
	return best
}

// suggest ends an error about a word that is not among the choices.
func suggest(word string, choices []string) string {
	if near := Nearest(word, choices); near != "" {
		return fmt.Sprintf("did you mean %s? The choices are %s", near, series(choices, "and"))
	}
	return "use " + series(choices, "or")
}

// Printable returns s with control codes, line breaks included, and invalid
// bytes written as escapes, so that a terminal shows them and does not obey them.
func Printable(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 || unsafeRune(r) {
			b.WriteString(strings.Trim(strconv.QuoteToASCII(s[:size]), `"`))
		} else {
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

func unsafeRune(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// series joins items as prose does: "a, b and c".
func series(items []string, conjunction string) string {
	n := len(items)
	if n < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:n-1], ", ") + " " + conjunction + " " + items[n-1]
}

// abridge lists items, leaving out the middle of a long list.
func abridge(items []string) string {
	const most = 12
	if n := len(items); n > most {
		return strings.Join(items[:most-2], ", ") + ", ..., " + items[n-1]
	}
	return strings.Join(items, ", ")
}

// byteSize writes the size of a file in the units of --max-size.
func byteSize(n int64) string {
	switch {
	case n >= 1e6:
		return fmt.Sprintf("%.2f MB", float64(n)/1e6)
	case n >= 1e3:
		return fmt.Sprintf("%.1f KB", float64(n)/1e3)
	}
	return prose.Count(int(n), "byte")
}
