package historyfile

import (
	"strconv"
	"strings"
	"unicode"
)

// EscapeMarkdown returns s so that it shows as typed in a line of Markdown, in
// a table's cell or in a picture's alt text. Line ends become spaces.
func EscapeMarkdown(s string) string {
	var out strings.Builder
	for _, r := range s {
		switch {
		case unicode.IsControl(r):
			out.WriteByte(' ')
		case r == '<':
			// Some converters pass \< through as the start of a tag; all know entities.
			out.WriteString("&lt;")
		case r == '>':
			out.WriteString("&gt;")
		case r == '&':
			out.WriteString("&amp;")
		case r == '{' || r == '}':
			// Site generators read {{ and {% before the Markdown.
			out.WriteString("&#" + strconv.Itoa(int(r)) + ";")
		case strings.ContainsRune("\\`*_[]|~$^@", r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// escapeLaTeX returns s so that it shows as typed, without any package.
func escapeLaTeX(s string) string {
	commands := map[rune]string{
		'\\': `\textbackslash{}`, '^': `\textasciicircum{}`, '~': `\textasciitilde{}`,
		'<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
		'`': `\textasciigrave{}`, '\'': `\textquotesingle{}`,
		// The default font encoding has a straight double quote only in typewriter type.
		'"': `\texttt{\char34}`,
	}
	var out strings.Builder
	var previous rune
	for _, r := range s {
		switch {
		case unicode.IsControl(r):
			out.WriteByte(' ')
		case commands[r] != "":
			out.WriteString(commands[r])
		case strings.ContainsRune("#$%&_{}", r):
			out.WriteString(`\` + string(r))
		case r == previous && (r == '-' || r == ','):
			// These pairs are ligatures.
			out.WriteString(`\kern0pt` + string(r))
		default:
			out.WriteRune(r)
		}
		previous = r
	}
	return out.String()
}
