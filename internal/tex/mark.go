package tex

import (
	"errors"
	"fmt"
	"image/color"
	"iter"
	"math/rand/v2"
	"strings"
	"unicode"
	"unicode/utf8"
)

// mark stands on both sides of a formula. It is a noncharacter and then
// variation selectors that each process draws anew, so no input can hold it.
var mark = func() string {
	runes := []rune{'\ufdd0'}
	for bits := rand.Uint64(); len(runes) <= 6; bits >>= 8 {
		runes = append(runes, 0xe0100+rune(bits&0x7f))
	}
	return string(runes)
}()

// Math marks a formula of the program's own.
func Math(source string) string {
	return mark + strings.ReplaceAll(Source(source), "\n", " ") + mark
}

// Mark marks the mathematics in s, which it finds by pandoc's rule: a formula
// starts at a dollar sign with no space after it, and ends at the next, which
// must have no space before it and no digit after it. So "$5 to $10" is text.
// Two dollar signs on each side give display style, and \$ is a dollar sign.
func Mark(s string) string {
	marked, _ := scan(s, func(string) error { return nil })
	return marked
}

// Typed is Mark for what a user typed: it fails if a formula cannot be set.
func Typed(s string) (string, error) {
	return scan(s, func(source string) error {
		_, err := Parse(source)
		return err
	})
}

func scan(s string, check func(source string) error) (string, error) {
	if !strings.Contains(s, "$") || Has(s) {
		return s, nil
	}
	var marked strings.Builder
	for i := 0; i < len(s); {
		switch source, signs := formulaAt(s[i:]); {
		case source != "":
			if e, ok := errors.AsType[*Error](check(source)); ok {
				return "", &Error{s, i + signs + e.Offset, e.Reason}
			}
			if i += len(source) + 2*signs; signs == 2 {
				source = `\displaystyle ` + source
			}
			marked.WriteString(Math(source))
		case strings.HasPrefix(s[i:], `\$`):
			marked.WriteByte('$')
			i += 2
		default:
			marked.WriteByte(s[i])
			i++
		}
	}
	return marked.String(), nil
}

// formulaAt returns the formula that s starts with, if any, and how many dollar signs are on each side.
func formulaAt(s string) (source string, signs int) {
	if rest, ok := strings.CutPrefix(s, "$$"); ok {
		if source, _, closed := strings.Cut(rest, "$$"); closed && strings.TrimSpace(source) != "" {
			return source, 2
		}
		return "", 0
	}
	if first, _ := utf8.DecodeRuneInString(s[1:]); s[0] != '$' || unicode.IsSpace(first) {
		return "", 0
	}
	spaced := false
	for i := 1; i < len(s); {
		next := token(s[i:])
		if next == "$" {
			if spaced || i+1 < len(s) && '0' <= s[i+1] && s[i+1] <= '9' {
				break
			}
			return s[1:i], 1
		}
		i, spaced = i+len(next), strings.TrimSpace(next) == ""
		// Dollar signs within \text are its own.
		if next == `\text` && strings.HasPrefix(s[i:], "{") {
			i = max(i, closingBrace(s[:min(i+MaxLength, len(s))], i+1))
		}
	}
	return "", 0
}

// Has reports whether s holds a formula.
func Has(s string) bool { return strings.Contains(s, mark) }

// Spans yields the parts of s in order, and whether each is a formula's source.
func Spans(s string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		formula := false
		for span := range strings.SplitSeq(s, mark) {
			if span != "" && !yield(span, formula) {
				return
			}
			formula = !formula
		}
	}
}

func rewrite(s string, text, formula func(string) string) string {
	if !Has(s) {
		return text(s)
	}
	var all strings.Builder
	for span, isFormula := range Spans(s) {
		if isFormula {
			all.WriteString(formula(span))
		} else {
			all.WriteString(text(span))
		}
	}
	return all.String()
}

// MapText changes the text of s and leaves its formulas alone.
func MapText(s string, change func(string) string) string { return rewrite(s, change, Math) }

// Source returns s without its marks, for building a larger formula from numbers and marked parts.
func Source(s string) string { return strings.ReplaceAll(s, mark, "") }

// Quote returns the source of a formula that shows s as it would be shown outside one.
// It is how a name from a data file gets into a formula.
func Quote(s string) string {
	return rewrite(s, func(text string) string {
		var quoted strings.Builder
		for _, r := range text {
			switch {
			case r == '\\':
				quoted.WriteString(`\textbackslash{}`)
			case strings.ContainsRune("{}$%&#_~", r):
				quoted.WriteString(`\` + string(r))
			default:
				quoted.WriteRune(r)
			}
		}
		return `\text{` + quoted.String() + `}`
	}, func(source string) string { return "{" + source + "}" })
}

// Colored returns the source of a formula in a colour.
func Colored(c color.Color, source string) string {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	return fmt.Sprintf(`\textcolor{#%02x%02x%02x}{%s}`, n.R, n.G, n.B, source)
}
