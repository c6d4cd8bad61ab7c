// Package csvcell spells the cells of the CSV files that plaanim writes, so
// that numbers keep every digit and text starts no formula in a spreadsheet.
package csvcell

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// AppendNumber appends the shortest spelling of v that reads back as v.
// For a finite v it is also a JSON number.
func AppendNumber(dst []byte, v float64) []byte {
	size := math.Abs(v)
	switch {
	case size < 1e15 && v == math.Trunc(v):
		return strconv.AppendInt(dst, int64(v), 10)
	case size >= 1e-5 && size < 1e15:
		return strconv.AppendFloat(dst, v, 'f', -1, 64)
	}
	return strconv.AppendFloat(dst, v, 'e', -1, 64)
}

// Number returns the spelling that AppendNumber appends.
func Number(v float64) string { return string(AppendNumber(nil, v)) }

// Text returns s as a cell: behind an apostrophe if a spreadsheet would take
// it for a formula, and in quotes if some reader would split it or skip it.
func Text(s string) string {
	if needsGuard(s) {
		s = "'" + s
	}
	if strings.ContainsAny(s, "\",;\t\r\n") || strings.IndexAny(s, "#%/") == 0 {
		return `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
	}
	return s
}

// ByteOrderMark returns what a CSV file with this text must start with. Without
// the mark, Excel on Windows reads UTF-8 in the system's own encoding.
func ByteOrderMark(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return "\ufeff"
	}
	return ""
}

// Unguard removes the apostrophe that Text put before a formula.
func Unguard(s string) string {
	if rest, ok := strings.CutPrefix(s, "'"); ok && needsGuard(rest) {
		return rest
	}
	return s
}

// needsGuard looks past apostrophes, so that text which only seems guarded
// survives Unguard too.
func needsGuard(s string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(s, "' "))
	if !strings.ContainsRune("=+-@\t\r\n＝＋－＠", first) {
		return false
	}
	_, err := strconv.ParseFloat(s, 64)
	return err != nil || strings.Trim(s, "+-.0123456789eE") != ""
}
