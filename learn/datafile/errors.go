package datafile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/learn"
)

// Error is a fault in a file's contents.
type Error struct {
	// File is the input's name, empty for [Select], and Sheet the workbook's sheet, if any.
	File, Sheet string
	// Line and Column count from 1, and are 0 where the fault has no one
	// place. A column is a column of the table, not a character.
	Line, Column int
	// Reason gives the cause and the fix.
	Reason string
	// Err is the error from reading, if that is the cause.
	Err error
}

// Error names the place, the cause and the fix.
func (e *Error) Error() string {
	if e.File == "" && e.Line == 0 {
		return e.Reason
	}
	at := origin{e.File, e.Sheet}
	place := at.String()
	if e.Line > 0 {
		place += ", " + at.line(e.Line)
	}
	if e.Column > 0 {
		place += ", column " + strconv.Itoa(e.Column)
	}
	return place + ": " + e.Reason
}

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

// refuse reports an option that is wrong in itself, or has no effect on this kind of file.
func refuse(option, format string, args ...any) error {
	return &learn.OptionError{Option: option, Reason: fmt.Sprintf(format, args...)}
}

// refuseUnused reports the first of the named options that is set.
func (o Options) refuseUnused(input string, names ...string) error {
	set := map[string]bool{
		"encoding": o.Encoding != "", "delimiter": o.Delimiter != "", "sheet": o.Sheet != "", "decimal": o.Decimal != DecimalAuto,
		"header": o.Header == HeaderPresent, "no-header": o.Header == HeaderAbsent,
	}
	if i := slices.IndexFunc(names, func(name string) bool { return set[name] }); i >= 0 {
		return refuse(names[i], "has no effect on %s; leave it out", input)
	}
	return nil
}

// origin is where cells come from.
type origin struct{ name, sheet string }

func (o origin) String() string {
	if o.sheet != "" {
		return o.name + ", sheet " + quote(o.sheet)
	}
	return o.name
}

func (o origin) lineWord() string {
	if o.sheet != "" {
		return "row"
	}
	return "line"
}

func (o origin) line(n int) string { return o.lineWord() + " " + strconv.Itoa(n) }

// lines names n lines, of which the first few are given.
func (o origin) lines(first []int, n int) string {
	if n == 1 {
		return o.line(first[0])
	}
	numbers := make([]string, len(first))
	for i, line := range first {
		numbers[i] = strconv.Itoa(line)
	}
	return o.lineWord() + "s " + joinSome(numbers, n)
}

func (o origin) errorf(format string, args ...any) *Error { return o.errorAt(0, 0, format, args...) }

func (o origin) errorAt(line, column int, format string, args ...any) *Error {
	return &Error{File: o.name, Sheet: o.sheet, Line: line, Column: column, Reason: fmt.Sprintf(format, args...)}
}

// unreadable explains a failure to open or read.
func (o origin) unreadable(err error) error {
	if _, ours := errors.AsType[*Error](err); ours || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	reason := err.Error()
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		reason = path.Err.Error()
	}
	if errors.Is(err, fs.ErrNotExist) {
		reason = "no such file; check the path"
	}
	return &Error{File: o.name, Reason: reason, Err: err}
}

// quote shows a user's text in a message: short, and harmless to a terminal.
func quote(s string) string {
	const most = 40
	n := 0
	for i := range s {
		if n++; n > most {
			return strconv.Quote(s[:i] + "…")
		}
	}
	return strconv.Quote(s)
}

// list quotes as many names as fit a line or two.
func list(names []string) string {
	const most = 20
	quoted := make([]string, min(len(names), most))
	for i := range quoted {
		quoted[i] = quote(names[i])
	}
	return joinSome(quoted, len(names))
}

func joinSome(first []string, total int) string {
	if total > len(first) {
		return fmt.Sprintf("%s and %s more", strings.Join(first, ", "), prose.Thousands(total-len(first)))
	}
	return strings.Join(first, ", ")
}

// tally counts lines for a note, and remembers the first few.
type tally struct {
	first []int
	n     int
}

const tallyShown = 5

func (t *tally) add(line int) {
	if t.n++; t.n <= tallyShown {
		t.first = append(t.first, line)
	}
}
