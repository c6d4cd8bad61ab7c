package datafile

import (
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Plain numbers are read exactly as strconv reads them.
func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"0", "-0", "+1.", ".5", "1e5", "1e", "1e+", "1E-400", "1e400", "9007199254740993", "0.1234567890123456789012", "18446744073709551617", "1,234.5", "1.234,5", "−１", "--1", "1_0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		want, err := strconv.ParseFloat(s, 64)
		decimal := err == nil && strings.Trim(s, "+-.0123456789eE") == ""
		if got, ok := plainNumber(s, '.'); ok != decimal || ok && math.Float64bits(got) != math.Float64bits(want) {
			t.Errorf("got %v, %t; strconv gives %v, %v", got, ok, want, err)
		}
		if got, ok := plainNumber(strings.ReplaceAll(s, ".", ","), ','); decimal && (!ok || got != want) {
			t.Errorf("with a decimal comma got %v, %t; want %v", got, ok, want)
		}
		for _, n := range []notation{{'.', false}, {'.', true}, {',', false}, {',', true}} {
			if got, ok := n.parse(s); ok && (math.IsNaN(got) || math.IsInf(got, 0)) {
				t.Errorf("%+v gives %v", n, got)
			}
		}
	})
}

// Whatever encoding/csv accepts is split into the same fields.
func FuzzScanner(f *testing.F) {
	f.Add("a,\"b,\"\"c\"\"\"\n\n1,\"2\n3\",\n")
	f.Fuzz(func(t *testing.T, text string) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.FieldsPerRecord = -1
		want, err := reader.ReadAll()
		if err != nil || strings.ContainsAny(text, "\r#%/`") {
			return
		}
		s := scanner{text: text, delimiter: ",", line: 1}
		var got record
		for _, fields := range want {
			for i := range fields {
				fields[i] = strings.TrimSpace(fields[i])
			}
			if strings.Join(fields, "") == "" {
				continue
			}
			if !s.next(&got) || !slices.Equal(got.fields, fields) || got.line != lineAt(text, got.start) {
				t.Fatalf("got %+v, want %q", got, fields)
			}
		}
		if s.next(&got) {
			t.Errorf("an extra record %+v", got)
		}
	})
}
