package datafile

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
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

func TestNumbersAsStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		v := random.NormFloat64() * math.Pow(10, float64(random.IntN(40)-20))
		// Halfway between two floats is where rounding goes wrong.
		odd := uint64(1)<<53 | random.Uint64()>>11 | 1
		for _, s := range []string{
			strconv.FormatFloat(v, 'f', -1, 64), strconv.FormatFloat(v, 'e', 18, 64), strconv.FormatFloat(v, 'g', random.IntN(22), 64),
			fmt.Sprintf("%de-1", odd*5), fmt.Sprintf("%de-3", odd*125+uint64(random.IntN(3))-1),
		} {
			want, _ := strconv.ParseFloat(s, 64)
			if got, ok := plainNumber(s, '.'); !ok || got != want {
				t.Fatalf("%s gives %v, want %v", s, got, want)
			}
		}
	}
}

// The rows that the fast path accepts are those that the scanner gives.
func FuzzPlainRows(f *testing.F) {
	f.Add("1,cat,\"2\"\r\n, \"cat\",NA,,\n,,\n3+,#a,1e3", uint8(0))
	f.Add(" 1\t2  cat \n1,5 ? 3\r4 5\n", uint8(3))
	f.Fuzz(func(t *testing.T, text string, mode uint8) {
		s := scanner{text: text, delimiter: [...]string{",", ";", "\t", blanks}[mode%4], line: 1}
		g := newGrid(origin{}, 3, forTraining)
		if s.delimiter != "," && mode&4 != 0 {
			g.mark = ','
		}
		var r record
		for words := s; words.next(&r); {
			g.add(r.fields, r.line)
		}
		p := &plainReader{delimiter: s.delimiter[0], mark: g.mark, width: 3}
		p.learn(g)
		made := p.read(nil, text, 0)
		for row := range len(made.cells) / 3 {
			if !s.next(&r) || r.comment || r.unclosed > 0 || r.line != row+1 || len(r.fields) < 3 || r.filled() > 3 {
				t.Fatalf("row %d is %+v to the scanner", row, r)
			}
			for c, cell := range made.cells[3*row:][:3] {
				if math.Float64bits(cell) != math.Float64bits(g.at(row, c)) {
					t.Fatalf("%q was read as %q", r.fields[c], g.text(cell))
				}
			}
		}
		if s.pos != made.end {
			t.Errorf("stopped at %d, and the scanner at %d", made.end, s.pos)
		}
	})
}
