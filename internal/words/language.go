package words

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// The built-in languages.
const (
	English     = "en"
	Simplified  = "zh"
	Traditional = "zh-Hant"
)

// Languages lists the built-in languages.
func Languages() []string { return []string{English, Simplified, Traditional} }

// ParseLanguage returns the built-in language of a tag, in any letter case. Empty is English.
func ParseLanguage(tag string) (string, error) {
	switch strings.ToLower(strings.ReplaceAll(strings.TrimSpace(tag), "_", "-")) {
	case "", "en":
		return English, nil
	case "zh", "zh-hans", "zh-cn":
		return Simplified, nil
	case "zh-hant", "zh-tw", "zh-hk":
		return Traditional, nil
	}
	return "", fmt.Errorf("%q is not built in: use en, zh or zh-Hant; for another language, translate what 'plaanim words' prints and give it as --words", tag)
}

// LanguageOf returns the language for a figure's own title, labels and names:
// Chinese if they have Chinese characters and no kana, and else English.
func LanguageOf(texts ...string) string {
	have := func(scripts ...*unicode.RangeTable) bool {
		return slices.ContainsFunc(texts, func(text string) bool {
			return strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 && unicode.In(r, scripts...) })
		})
	}
	if have(unicode.Han) && !have(unicode.Hiragana, unicode.Katakana) {
		return Simplified
	}
	return English
}
