package tex

import (
	"strings"
	"unicode"
)

// Error is why a formula cannot be set, and where.
type Error struct {
	Source string
	Offset int // in bytes
	Reason string
}

// Error gives the reason, then the source with a pointer at the place, in one line.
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
	return e.Reason + ", at ► in: " + string(before) + "►" + string(after)
}
