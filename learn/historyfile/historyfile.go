// Package historyfile writes a run's history as CSV, JSON, Markdown or LaTeX,
// and recognises the files that it wrote.
package historyfile

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/plaanim/plaanim/internal/ordered"
	"github.com/plaanim/plaanim/learn"
)

// Format is a way of writing a history.
type Format int

// CSV and JSON keep every digit; Markdown and LaTeX are rounded for reading.
const (
	CSV Format = iota
	JSON
	Markdown
	LaTeX
)

// An encoder spells a history in one format. step must be safe for concurrent calls.
type encoder interface {
	head() ([]byte, error)
	step(dst []byte, e *entry, last bool) []byte
	foot() string
}

// Write writes the given steps of h, or all of them if steps is nil.
func Write(ctx context.Context, w io.Writer, f Format, h *learn.History, steps []int) error {
	for _, step := range steps {
		if step < 0 || step > h.Steps() {
			return fmt.Errorf("there is no step %d: the last is %d", step, h.Steps())
		}
	}
	p := newPlan(h, steps)
	var enc encoder = jsonEncoder{p}
	if f != JSON {
		enc = tableEncoder{p, styleOf(f)}
	}
	head, err := enc.head()
	if err != nil {
		return err
	}
	if _, err := w.Write(head); err != nil {
		return err
	}
	batch := p.batch()
	produce := func(_, n int) ([]byte, error) {
		var text []byte
		var e entry
		for i := n * batch; i < min((n+1)*batch, p.count); i++ {
			e = p.entry(i)
			if text = enc.step(text, &e, i == p.count-1); i == n*batch {
				// The first step shows about how much room the others need.
				text = slices.Grow(text, (len(text)+len(text)/4)*min(batch, p.count))
			}
		}
		return text, nil
	}
	consume := func(_ int, text []byte) error {
		_, err := w.Write(text)
		return err
	}
	if err := ordered.Run(ctx, (p.count+batch-1)/batch, runtime.GOMAXPROCS(0), produce, consume); err != nil {
		return err
	}
	_, err = io.WriteString(w, enc.foot())
	return err
}

// Ours reports whether r is a history as Write wrote it, with nothing added.
// A CSV of data is never ours: nothing in it tells it from anyone else's.
func Ours(f Format, r io.Reader) bool {
	if f == JSON {
		_, err := decodeJSON(r, true, func(*Step) error { return nil })
		return err == nil
	}
	return styleOf(f).wrote(r)
}
