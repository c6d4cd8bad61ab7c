package main

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/internal/testenv"
)

// TestKnownAnswers compares the JSON summary with published and independently computed results.
func TestKnownAnswers(t *testing.T) {
	t.Parallel()
	path := testenv.Shared(t, "answers.json")
	var cases []struct {
		Group, Output string
		Args, Refuse  []string
		Want          map[string]any
		Tolerance     float64
	}
	if err := json.Unmarshal(readFile(t, path), &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%d cases: %v", len(cases), err)
	}
	// These refusals are of the flags; all others are of the data.
	refusalStatus := map[string]int{"experiments": 2}
	for _, c := range cases {
		t.Run(c.Group+"/"+strings.ReplaceAll(strings.Join(c.Args, " "), "data/", ""), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			args := slices.Concat(c.Args, []string{"--json", "-o", filepath.Join(dir, cmp.Or(c.Output, "history.csv"))})
			cmd := command(t, filepath.Dir(path), "plaanim", args...)
			end := finish(t, cmd)
			// Where a case has both a refusal and a result, either will do.
			if c.Refuse != nil && (c.Want == nil || end.status != 0) {
				unsaid := slices.ContainsFunc(c.Refuse, func(word string) bool { return !strings.Contains(end.stderr, word) })
				if left := listFiles(dir); end.status != cmp.Or(refusalStatus[c.Group], 1) || unsaid || left != nil {
					t.Fatalf("exit status %d, %q and the files %q; want a refusal, the words %q and no file", end.status, end.stderr, left, c.Refuse)
				}
				return
			}
			var got map[string]any
			if err := json.Unmarshal([]byte(end.stdout), &got); err != nil || end.status != 0 {
				t.Fatalf("exit status %d, %q: %v", end.status, end.stderr, err)
			}
			for key, want := range c.Want {
				if !sameValue(got[key], want, cmp.Or(c.Tolerance, 1e-7)) {
					t.Errorf("%s is %v, want %v", key, got[key], want)
				}
			}
		})
	}
}

// sameValue compares decoded JSON, with numbers to a tolerance.
func sameValue(got, want any, tolerance float64) bool {
	switch want := want.(type) {
	case map[string]any:
		got, ok := got.(map[string]any)
		for key, w := range want {
			ok = ok && sameValue(got[key], w, tolerance)
		}
		return ok
	case []any:
		got, ok := got.([]any)
		return ok && slices.EqualFunc(got, want, func(g, w any) bool { return sameValue(g, w, tolerance) })
	case float64:
		got, ok := got.(float64)
		return ok && near(got, want, tolerance)
	}
	return got == want
}

// near is relative, or absolute where 0 is wanted.
func near(got, want, tolerance float64) bool {
	if want == 0 {
		return math.Abs(got) <= 1e-9
	}
	return math.Abs(got-want) <= tolerance*max(math.Abs(got), math.Abs(want))
}

// TestCourseNotesFigure makes the figure of the course notes, whose table of weights they print.
func TestCourseNotesFigure(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for _, data := range []string{testenv.Shared(t, "data/notes-pla.csv"), "demo:notes"} {
		succeed(t, command(t, dir, "plaanim", "pla", data, "--init", "1,1,1", "--order", "restart", "--theme", "classic",
			"--xlim", "0,20", "--ylim", "0,15", "--title", "Picture{frame}", "--interval", "1s", "--hold", "0", "-o", "PLA.gif", "-o", "history.csv"))

		g := readGIF(t, dir, "PLA.gif")
		if g.Config.Width != 600 || g.Config.Height != 600 || !slices.Equal(g.Delay, slices.Repeat([]int{100}, 12)) {
			t.Errorf("%s: %dx%d with the delays %v; want 12 frames of 600x600, a second each", data, g.Config.Width, g.Config.Height, g.Delay)
		}
		got := readColumns(t, filepath.Join(dir, "history.csv"))
		for name, want := range readColumns(t, testenv.Shared(t, "data/notes-pla.history.csv")) {
			if !slices.EqualFunc(got[name], want, func(g, w float64) bool { return near(g, w, 1e-6) }) {
				t.Errorf("%s: the column %s is %v, want %v", data, name, got[name], want)
			}
		}
	}
}

// readColumns reads a CSV of numbers by the names in its header. Any other cell is NaN.
func readColumns(t *testing.T, path string) map[string][]float64 {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(readFile(t, path))).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%s has %d rows: %v", path, len(rows), err)
	}
	columns := map[string][]float64{}
	for _, row := range rows[1:] {
		for i, cell := range row {
			x, err := strconv.ParseFloat(cell, 64)
			if err != nil {
				x = math.NaN()
			}
			columns[rows[0][i]] = append(columns[rows[0][i]], x)
		}
	}
	return columns
}
