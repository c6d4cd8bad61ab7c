package chart

import (
	"math"
	"strconv"
	"strings"
)

// Number writes v for people, to at most that many significant digits.
func Number(v float64, digits int) string {
	mantissa, exponent := scientific(v, digits)
	if strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	return mantissa + exponent
}

// SteadyNumber keeps trailing zeros, so that a title does not jump about.
func SteadyNumber(v float64) string {
	mantissa, exponent := scientific(v, 4)
	return mantissa + exponent
}

// TeXNumber is Number as the source of a formula, in which 1×10⁻⁵ is 10⁻⁵.
func TeXNumber(v float64, digits int) string { return strings.TrimPrefix(Number(v, digits), "1×") }

// Typographic gives a number that package fmt wrote a true minus sign and power of ten, and no sign on zero.
func Typographic(number string) string {
	mantissa, power, scientific := strings.Cut(number, "e")
	if strings.Trim(mantissa, " -0.%") == "" {
		mantissa = strings.Replace(mantissa, "-", "", 1)
	}
	if n, _ := strconv.Atoi(power); scientific {
		mantissa += "×" + powerOfTen(n)
	}
	return minus(mantissa)
}

func scientific(v float64, digits int) (mantissa, exponent string) {
	switch {
	case math.IsNaN(v):
		return "NaN", ""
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
