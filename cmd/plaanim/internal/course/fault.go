package course

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
)

// fault is something wrong at a line of a manifest or a note.
type fault struct {
	file string
	line int
	text string
}

type faults []fault

// add blames a key of t, or t itself if it has no such key.
func (f *faults) add(t table, key, format string, args ...any) {
	path := t.path
	if t.has(key) {
		path = append(slices.Clip(path), key)
	}
	text := fmt.Sprintf(format, args...)
	if len(path) > 0 {
		text = strings.Join(path, ".") + ": " + text
	}
	*f = append(*f, fault{t.file, max(1, t.lines[lineKey(path)]), text})
}

// err returns the faults as one *figure.UsageError with a line for each, or nil.
func (f faults) err() error {
	if len(f) == 0 {
		return nil
	}
	slices.SortFunc(f, func(a, b fault) int {
		return cmp.Or(strings.Compare(a.file, b.file), a.line-b.line, strings.Compare(a.text, b.text))
	})
	var lines []string
	for _, fault := range slices.Compact(f) { // A bad default is met once for each figure.
		lines = append(lines, figure.Printable(fmt.Sprintf("%s:%d: %s", fault.file, fault.line, fault.text)))
	}
	return &figure.UsageError{Reason: strings.Join(lines, "\n")}
}

// hint names the candidate that word is a typo of, or else gives the advice.
func hint(word string, candidates []string, advice string) string {
	if near := figure.Nearest(word, candidates); near != "" {
		return "did you mean " + near + "?"
	}
	return advice
}

// lineIndex holds the offset at which each line of a text starts.
type lineIndex []int

func newLineIndex(text []byte) lineIndex {
	index := lineIndex{0}
	for line := range bytes.Lines(text) {
		index = append(index, index[len(index)-1]+len(line))
	}
	return index
}

// at returns the line, from 1, of the byte at offset.
func (l lineIndex) at(offset int) int {
	line, _ := slices.BinarySearch(l, offset+1)
	return line
}
