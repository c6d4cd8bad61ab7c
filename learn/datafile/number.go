package datafile

import (
	"errors"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// leadingNumber reads the decimal number that starts at s[start], with mark as
// its decimal mark, and returns where it ends. Without one, end is start.
func leadingNumber(s string, start int, mark byte) (v float64, end int) {
	i := start
	// Signs come at random, so they are read without a branch that would be mispredicted.
	var negative uint64
	if i < len(s) {
		if s[i] == '-' {
			negative = 1
		}
		if s[i] == '+' {
			i++
		}
		i += int(negative)
	}
	var mantissa uint64
	unsigned := i
	for ; i < len(s) && isDigit(s[i]); i++ {
		mantissa = mantissa*10 + uint64(s[i]-'0')
	}
	digits, decimals := i-unsigned, 0
	if i < len(s) && s[i] == mark {
		i++
		first := i
		for ; i < len(s) && isDigit(s[i]); i++ {
			mantissa = mantissa*10 + uint64(s[i]-'0')
		}
		decimals = i - first
		digits += decimals
	}
	if digits == 0 {
		return 0, start
	}
	if digits > 15 || i < len(s) && s[i]|0x20 == 'e' {
		var ok bool
		if v, i, ok = longNumber(s, unsigned, i, mark, mantissa, digits, decimals); !ok {
			return 0, start
		}
	} else if v = float64(int64(mantissa)); decimals > 0 {
		// Both operands are exact, so the one division rounds correctly.
		v /= powersOfTen[decimals]
	}
	return math.Float64frombits(math.Float64bits(v) | negative<<63), i
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// longNumber finishes the unsigned number s[start:end], which has many digits
// or goes on with an exponent. The mantissa may have overflowed.
func longNumber(s string, start, end int, mark byte, mantissa uint64, digits, decimals int) (v float64, next int, ok bool) {
	for i := start; digits > 19 && (s[i] == '0' || s[i] == mark); i++ {
		if s[i] == '0' {
			digits--
		}
	}
	exponent := 0
	if end < len(s) && s[end]|0x20 == 'e' {
		i, sign := end+1, 1
		if i < len(s) && (s[i] == '-' || s[i] == '+') {
			if s[i] == '-' {
				sign = -1
			}
			i++
		}
		for ; i < len(s) && isDigit(s[i]); i++ {
			exponent, end = min(exponent*10+int(s[i]-'0'), 1e8), i+1
		}
		exponent *= sign
	}
	if n := decimals - exponent; digits <= 19 && mantissa != 0 && n >= 0 && n <= 27 {
		return divideByPowerOfTen(mantissa, n), end, true
	}
	text := s[start:end]
	if mark != '.' {
		text = strings.Replace(text, string(mark), ".", 1)
	}
	v, err := strconv.ParseFloat(text, 64)
	return v, end, err == nil
}

// divideByPowerOfTen returns m/10ⁿ correctly rounded, for m > 0 and n up to 27,
// where 5ⁿ still fits 64 bits. It spares strconv a second look at the digits,
// which would double the time for a file that has all seventeen.
func divideByPowerOfTen(m uint64, n int) float64 {
	const fiveToTheNinth = 1953125
	divisor := uint64(powersOfTen[n%9]) >> (n % 9)
	for range n / 9 {
		divisor *= fiveToTheNinth
	}
	up, down := bits.LeadingZeros64(m), bits.LeadingZeros64(divisor)
	m, divisor = m<<up, divisor<<down
	quotient, remainder := bits.Div64(m>>1, m<<63, divisor)
	// The quotient has ten bits to spare, and the last stands for the remainder in the rounding.
	if remainder != 0 {
		quotient |= 1
	}
	return math.Ldexp(float64(quotient), down-up-63-n)
}

func isDigit(b byte) bool { return b-'0' <= 9 }

func plainNumber(s string, mark byte) (float64, bool) {
	v, end := leadingNumber(s, 0, mark)
	return v, end == len(s) && end > 0
}

// A notation is how a file writes numbers.
type notation struct {
	// mark is the decimal mark.
	mark byte
	// thousands is set if the other mark is known to separate thousands.
	thousands bool
}

func (n notation) parse(s string) (float64, bool) {
	v, ok := parseNumber(s, n.mark)
	if !ok && n.thousands && isAmbiguous(s) {
		return plainNumber(s[:len(s)-4]+s[len(s)-3:], n.mark)
	}
	return v, ok
}

// parseNumber reads a whole cell as a finite number, in a file whose decimal
// mark is mark. It also takes the other spellings that can mean only one thing.
func parseNumber(s string, mark byte) (float64, bool) {
	if v, ok := plainNumber(s, mark); ok {
		return v, true
	}
	if first, _ := utf8.DecodeRuneInString(s); !unicode.IsDigit(first) && !strings.ContainsRune("+-.,−–＋－．", first) {
		return 0, false
	}
	if !isASCII(s) {
		s = strings.Map(plainSign, width.Fold.String(s))
		if v, ok := plainNumber(s, mark); ok {
			return v, true
		}
	}
	if mark == ',' && !isAmbiguous(s) {
		if v, ok := plainNumber(s, '.'); ok {
			return v, true
		}
	}
	return groupedNumber(s)
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII })
}

// plainSign replaces a typographer's minus, or space between thousands.
func plainSign(r rune) rune {
	switch r {
	case '−', '–':
		return '-'
	case '\u00a0', '\u202f', '\u2009', '’':
		return '\''
	}
	return r
}

// groupedNumber reads 1,234.5 and 1.234,5 and 1'234, but not 1,234.
func groupedNumber(s string) (float64, bool) {
	unsigned := strings.TrimLeft(s, "+-")
	at := strings.IndexAny(unsigned, ",.'")
	if at < 1 || at > 3 || unsigned[0] == '0' || isAmbiguous(s) {
		return 0, false
	}
	separator, rest := unsigned[at], unsigned[at:]
	for len(rest) >= 4 && rest[0] == separator && allDigits(rest[1:4]) {
		rest = rest[4:]
	}
	mark := byte('.')
	if rest != "" {
		mark = rest[0]
	}
	if len(rest) == len(unsigned)-at || rest != "" && (mark == separator || mark != '.' && mark != ',') {
		return 0, false
	}
	whole := strings.ReplaceAll(s[:len(s)-len(rest)], string(separator), "")
	return plainNumber(whole+rest, mark)
}

// isAmbiguous reports whether the mark in s may be a decimal mark or a
// thousands separator, as in 1,234.
func isAmbiguous(s string) bool {
	s = strings.TrimLeft(s, "+-")
	at := len(s) - 4
	return at >= 1 && at <= 3 && s[0] != '0' && (s[at] == ',' || s[at] == '.') && allDigits(s[:at]) && allDigits(s[at+1:])
}

func allDigits(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return s != ""
}

// isNumber reports whether s is a number under either decimal mark.
func isNumber(s string) bool {
	if _, ok := parseNumber(s, '.'); ok || !strings.ContainsAny(s, ",，") {
		return ok
	}
	_, ok := parseNumber(s, ',')
	return ok
}

// isFraction reports whether s is a number that is written with decimals.
func isFraction(s string) bool { return strings.ContainsAny(s, ".,") && isNumber(s) }

func isMissing(s string) bool {
	switch s {
	case "", "NA", "?", "<NA>", "#N/A", "N/A", "n/a", "NULL":
		return true
	}
	return len(s) == 3 && strings.EqualFold(s, "nan")
}

func isWord(s string) bool { return !isMissing(s) && !isNumber(s) }

func isInfinite(s string) bool {
	s = strings.ToLower(strings.TrimLeft(s, "+-−"))
	_, err := strconv.ParseFloat(s, 64)
	return s == "inf" || s == "infinity" || s == "∞" || errors.Is(err, strconv.ErrRange)
}

// isDressedNumber reports whether a word is a quantity such as 12%, $5, (3.2)
// or 4.5 kg. A column of those is a feature that must not vanish as text.
func isDressedNumber(s string) bool {
	bare := strings.TrimFunc(s, func(r rune) bool { return unicode.Is(unicode.Sc, r) || strings.ContainsRune("()%％°- ", r) })
	if isNumber(bare) || isInfinite(s) {
		return true
	}
	const longestUnit = 3
	amount := strings.TrimRightFunc(s, unicode.IsLetter)
	spaced := strings.HasSuffix(amount, " ") && isNumber(strings.TrimSpace(amount))
	return utf8.RuneCountInString(s[len(amount):]) <= longestUnit && (spaced || isFraction(amount))
}
