package tex

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Error is why a formula cannot be set, and where.
type Error struct {
	Source string
	Offset int // in bytes
	Reason string
}

// Error gives the reason, then the source near the place, over a caret.
func (e *Error) Error() string {
	const context = 36
	printable := func(s string) []rune {
		return []rune(strings.Map(func(r rune) rune {
			if !unicode.IsGraphic(r) {
				return ' '
			}
			return r
		}, s))
	}
	before, after := printable(e.Source[:e.Offset]), printable(e.Source[e.Offset:])
	if len(before) > context {
		before = append([]rune("..."), before[len(before)-context:]...)
	}
	if len(after) > context {
		after = append(after[:context], []rune("...")...)
	}
	columns := len(before)
	for _, r := range before {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns++
		}
	}
	return e.Reason + "\n  " + string(before) + string(after) + "\n  " + strings.Repeat(" ", columns) + "^"
}
