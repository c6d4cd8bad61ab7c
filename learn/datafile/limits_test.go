package datafile_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
)

// endless repeats its text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

// refusedCheaply checks that read fails with these words before it has allocated much.
func refusedCheaply(t *testing.T, read func() (*datafile.Table, error), words ...string) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := read()
	runtime.ReadMemStats(&after)
	wantError(t, err, words...)
	if taken := (after.TotalAlloc - before.TotalAlloc) >> 20; taken > 16 {
		t.Errorf("allocated %d MB before refusing", taken)
	}
}

func TestTooManyRows(t *testing.T) {
	path := filepath.Join(t.TempDir(), "long.csv")
	if err := os.WriteFile(path, []byte(strings.Repeat("1,0\n2,1\n", learn.MaxRows/2+1000)), 0o600); err != nil {
		t.Fatal(err)
	}
	refusedCheaply(t, func() (*datafile.Table, error) { return datafile.ReadFile(t.Context(), path, options{}) }, "5,000,000 rows")
}

func TestTooManyCells(t *testing.T) {
	libsvm := strings.Repeat("1 1000:1\n", 50_001)
	refusedCheaply(t, func() (*datafile.Table, error) { return read(libsvm, options{}) }, "50,000,000 cells")
	arff := "@relation r\n" + strings.Repeat("@attribute a real\n", 1001) + "@data\n" + strings.Repeat("{0 1}\n", 50_001)
	refusedCheaply(t, func() (*datafile.Table, error) { return read(arff, options{}) }, "50,000,000 cells")
}

func TestTooManyClasses(t *testing.T) {
	var text strings.Builder
	for i := range 2 * (learn.MaxClasses + 1) {
		fmt.Fprintf(&text, "1.5,c%d\n", i/2)
	}
	_, err := read(text.String(), options{})
	wantError(t, err, "101", "limit is 100")
	if got := mustRead(t, text.String(), options{Positive: "c7"}); len(got.Classes) != 2 {
		t.Errorf("classes %q", got.Classes)
	}
}

func TestEndlessInput(t *testing.T) {
	for text, word := range map[string]string{"1,0\n": "5,000,000 rows", "\x00": "binary"} {
		_, err := datafile.Read(t.Context(), &endless{text: strings.Repeat(text, 1024)}, "standard input", options{})
		wantError(t, err, word)
	}
}

type cancelling struct{ cancel func() }

func (c cancelling) Read([]byte) (int, error) {
	c.cancel()
	return 0, io.EOF
}

func TestCancelled(t *testing.T) {
	for _, rest := range []io.Reader{&endless{text: "\n"}, strings.NewReader("")} {
		ctx, cancel := context.WithCancel(t.Context())
		r := io.MultiReader(strings.NewReader("1,0\n2,1\n"), cancelling{cancel}, rest)
		if _, err := datafile.Read(ctx, r, "f", options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

// Faults far below the rows that decide the layout keep their line numbers.
func TestLongFile(t *testing.T) {
	top := "a,b,k\r\n" + strings.Repeat("1.5,2,0\r\n3,4e1,1\r\n\r\n", 5000)
	_, err := read(top+"1,x,0\r\n", options{})
	wantError(t, err, "line 15002, column 2")
	got := mustRead(t, top+"1,,0\r\n5,6,1", options{})
	if wantWords(t, got.Notes[0], "line 15002"); got.Len() != 10_001 || got.Number(10_000) != 10_002 || got.Row(9999)[1] != 40 {
		t.Errorf("%d rows, the last numbered %d", got.Len(), got.Number(got.Len()-1))
	}
}

// Pieces of a file are read in parallel, and a field that spans lines may span two of them.
func TestPiecesJoinUp(t *testing.T) {
	const rows = 60_000
	var text strings.Builder
	for i := range rows {
		remark := "none"
		if i > rows/2 && i < rows/2+2000 {
			remark = `"` + strings.Repeat("7,none,c0\n", 20) + `"`
		}
		fmt.Fprintf(&text, "%d.5,%s,c%d\n", i, remark, 3*i/rows)
	}
	got := mustRead(t, "a,remark,k\n"+text.String(), options{})
	if got.Len() != rows {
		t.Fatalf("%d rows", got.Len())
	}
	for i := range rows {
		if got.X[i] != float64(i)+0.5 || got.Class(i) != 3*i/rows {
			t.Fatalf("row %d is %v of class %d", i, got.X[i], got.Class(i))
		}
	}
}
