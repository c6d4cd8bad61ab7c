package typeset

import (
	"slices"
	"strings"
	"unicode"
)

// Letterforms is a region's way of drawing the Han characters that Unicode has unified.
type Letterforms uint8

// The regions.
const (
	Simplified Letterforms = iota
	Traditional
	Japanese
	Korean
)

// For returns Japanese if s has kana, Korean if it has hangul, and otherwise l.
func (l Letterforms) For(s string) Letterforms {
	for _, r := range s {
		switch {
		case r < 'ᄀ':
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			return Japanese
		case unicode.Is(unicode.Hangul, r):
			return Korean
		}
	}
	return l
}

// namedBy reports whether a family's name, in lower-case words, says that it has these forms.
func (l Letterforms) namedBy(family []string) bool {
	names := [...]string{
		Simplified:  "sc cn gb yahei simhei",
		Traditional: "tc tw big5 jhenghei",
		Japanese:    "jp kaku yu meiryo ipagothic ipaexgothic",
		Korean:      "kr k malgun neo",
	}[l]
	return slices.ContainsFunc(strings.Fields(names), func(name string) bool { return slices.Contains(family, name) })
}

// eastAsian reports whether r is one that fonts for European languages lack.
func eastAsian(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo) ||
		'\u3000' <= r && r <= '\u30ff' || '\uff00' <= r && r <= '\uffef'
}
