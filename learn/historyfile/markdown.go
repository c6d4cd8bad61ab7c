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
	runes := []rune(s)
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		switch {
		case unicode.IsControl(r):
			out.WriteByte(' ')
		case r == '_' && inWord(i-1) && inWord(i+1):
			out.WriteRune(r)
		case r == '<':
			out.WriteString("&lt;")
		case r == '>':
			out.WriteString("&gt;")
		case r == '&':
			out.WriteString("&amp;")
		case strings.ContainsRune("\\`*_[]{}|~$^@", r), r == '-' && i > 0 && runes[i-1] == '-':
			// Every converter knows entities. A backslash starts mathematics in
			// some, as in \[, and stays visible in others, as in \$.
			out.WriteString("&#" + strconv.Itoa(int(r)) + ";")
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
