package course

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
)

// fault is something wrong at a line of the manifest.
type fault struct {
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
	// A bad default is met once for each figure.
	if next := (fault{max(1, t.lines[lineKey(path)]), figure.Printable(text)}); !slices.Contains(*f, next) {
		*f = append(*f, next)
	}
}

func (f faults) in(file string) error {
	slices.SortStableFunc(f, func(a, b fault) int { return a.line - b.line })
	lines := make([]string, len(f))
	for i, fault := range f {
		lines[i] = fmt.Sprintf("%s:%d: %s", file, fault.line, fault.text)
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

// table is a TOML table that knows on which line each of its keys stands.
type table struct {
	path   []string
	values map[string]any
	lines  map[string]int // of the whole document, by lineKey
}

func lineKey(path []string) string { return strings.Join(path, "\x00") }

func parseTOML(text []byte, found *faults) (table, bool) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	root := table{lines: map[string]int{}}
	if err := toml.Unmarshal(text, &root.values); err != nil {
		line := 1
		if at, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = at.Position()
		}
		reason := strings.TrimPrefix(err.Error(), "toml: ")
		if strings.Contains(reason, "invalid character") && strings.Contains(reason, "key") {
			reason = `a name with other characters than A-Z, 0-9, - and _ needs quotes, as in [figures."西瓜"]`
		}
		*found = append(*found, fault{line, "not valid TOML: " + reason})
		return root, false
	}
	var parser unstable.Parser
	var note func(within []string, node *unstable.Node) []string
	note = func(within []string, node *unstable.Node) []string {
		path := slices.Clone(within)
		for part := node.Key(); part.Next(); {
			path = append(path, string(part.Node().Data))
			root.lines[lineKey(path)] = cmp.Or(root.lines[lineKey(path)], parser.Shape(part.Node().Raw).Start.Line)
		}
		if node.Kind == unstable.KeyValue && node.Value().Kind == unstable.InlineTable {
			for child := node.Value().Children(); child.Next(); {
				note(path, child.Node())
			}
		}
		return path
	}
	var header []string
	for parser.Reset(text); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			note(header, node)
		} else {
			header = note(nil, node)
		}
	}
	return root, true
}

func (t table) has(key string) bool { return t.values[key] != nil }

// keys returns the table's keys in the order in which they are written.
func (t table) keys() []string {
	line := func(key string) int { return t.lines[lineKey(append(slices.Clip(t.path), key))] }
	return slices.SortedFunc(maps.Keys(t.values), func(a, b string) int {
		return cmp.Or(line(a)-line(b), strings.Compare(a, b))
	})
}

// sub returns the table under key. It fails if key holds something else.
func (t table) sub(key string) (table, bool) {
	values, ok := t.values[key].(map[string]any)
	return table{append(slices.Clip(t.path), key), values, t.lines}, ok || !t.has(key)
}
