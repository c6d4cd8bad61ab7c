package tex

import "strings"

// Alphabet is the face of a letter or digit.
type Alphabet uint8

// The alphabets. Normal is italic but for digits and Greek capitals.
const (
	Normal Alphabet = iota
	Roman
	Italic
	Bold
	BoldItalic
	Calligraphic
	Blackboard
	Sans
	Typewriter
)

// Where each alphabet starts in Unicode's Mathematical Alphanumeric Symbols.
var (
	latinStart = [...]rune{Normal: 0x1d434, Italic: 0x1d434, Bold: 0x1d400, BoldItalic: 0x1d468, Calligraphic: 0x1d49c, Blackboard: 0x1d538, Sans: 0x1d5a0, Typewriter: 0x1d670}
	greekStart = [...]rune{Normal: 0x1d6e2, Italic: 0x1d6e2, Bold: 0x1d6a8, BoldItalic: 0x1d71c, Typewriter: 0}
	digitStart = [...]rune{Bold: 0x1d7ce, BoldItalic: 0x1d7ce, Blackboard: 0x1d7d8, Sans: 0x1d7e2, Typewriter: 0x1d7f6}
)

// Rune returns the character that Unicode has for the symbol in its alphabet.
func (s Symbol) Rune() rune {
	r, a := s.Char, s.Alphabet
	small := 'a' <= r && r <= 'z'
	if a == Calligraphic && small { // as in TeX, there are only capitals
		a = Normal
	}
	// These were in Unicode before the others, and stay where they were.
	older := [...][2]string{Normal: {"h", "ℎ"}, Italic: {"h", "ℎ"}, Calligraphic: {"BEFHILMR", "ℬℰℱℋℐℒℳℛ"}, Blackboard: {"CHNPQRZ", "ℂℍℕℙℚℝℤ"}, Typewriter: {}}[a]
	if i := strings.IndexRune(older[0], r); i >= 0 {
		return []rune(older[1])[i]
	}
	var start, offset rune
	switch variant := strings.IndexRune("∂ϵϑϰϕϱϖ", r); {
	case 'A' <= r && r <= 'Z':
		start, offset = latinStart[a], r-'A'
	case small:
		start, offset = latinStart[a], 26+r-'a'
	case '0' <= r && r <= '9':
		start, offset = digitStart[a], r-'0'
	case 'Α' <= r && r <= 'Ω' && a == BoldItalic:
		start, offset = greekStart[Bold], r-'Α'
	case 'Α' <= r && r <= 'Ω' && a != Normal:
		start, offset = greekStart[a], r-'Α'
	case 'α' <= r && r <= 'ω':
		start, offset = greekStart[a], 26+r-'α'
	case variant >= 0:
		start, offset = greekStart[a], 51+rune(variant/2) // ∂ is three bytes, and the others two
	}
	if start == 0 {
		return r
	}
	return start + offset
}
