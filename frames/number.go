package frames

import (
	"math"
	"strconv"
	"strings"
)

// shownEntries is how many numbers of a vector fit in a line of a picture.
const shownEntries = 5

// number writes v for people, to at most that many significant digits.
func number(v float64, digits int) string {
	mantissa, exponent := scientific(v, digits)
	if strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	return mantissa + exponent
}

// steadyNumber keeps trailing zeros, so that a title does not jump about.
func steadyNumber(v float64) string {
	mantissa, exponent := scientific(v, 4)
	return mantissa + exponent
}

func scientific(v float64, digits int) (mantissa, exponent string) {
	switch {
	case math.IsNaN(v):
		return "undefined", ""
	case math.IsInf(v, 1):
		return "∞", ""
	case math.IsInf(v, -1):
		return "−∞", ""
	case v == 0:
		return "0", ""
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(v, 'e', digits-1, 64), "e")
	n, _ := strconv.Atoi(power)
	if n < -4 || n > 5 {
		return minus(mantissa), "×" + powerOfTen(n)
	}
	return minus(strconv.FormatFloat(v, 'f', max(digits-1-n, 0), 64)), ""
}

func minus(s string) string { return strings.Replace(s, "-", "−", 1) }

func powerOfTen(n int) string {
	return "10" + strings.Map(func(r rune) rune {
		return []rune("⁻  ⁰¹²³⁴⁵⁶⁷⁸⁹")[r-'-']
	}, strconv.Itoa(n))
}

// tuple writes at most limit entries of v in brackets.
func tuple(v []float64, digits, limit int) string {
	entries := make([]string, 0, min(len(v), limit+1))
	for i, x := range v {
		if i == limit {
			entries = append(entries, "…")
			break
		}
		entries = append(entries, number(x, digits))
	}
	return "(" + strings.Join(entries, ", ") + ")"
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
