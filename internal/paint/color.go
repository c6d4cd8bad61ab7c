package paint

import (
	"encoding/hex"
	"image/color"
	"strings"

	"golang.org/x/image/colornames"
)

// ParseColor reads a CSS colour name, #rgb or #rrggbb. The # may be left out.
func ParseColor(s string) (c color.NRGBA, ok bool) {
	word := strings.ToLower(strings.TrimSpace(s))
	if c, ok := colornames.Map[word]; ok {
		return color.NRGBA(c), true
	}
	digits := strings.TrimPrefix(word, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if b, err := hex.DecodeString(digits); err == nil && len(b) == 3 {
		return color.NRGBA{b[0], b[1], b[2], 255}, true
	}
	return c, false
}
