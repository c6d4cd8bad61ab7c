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
)

const (
	maxManifest = 2 << 20 // bytes
	maxDepth    = 8       // of keys and arrays within each other
)

// table is a TOML table that knows on which line each of its keys stands.
type table struct {
	file   string
	path   []string
	values map[string]any
	lines  map[string]int // of the whole document, by lineKey
}

func lineKey(path []string) string { return strings.Join(path, "\x00") }

func parseTOML(file string, text []byte, found *faults) (table, bool) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	root := table{file: file}
	if len(text) > maxManifest {
		found.add(root, "", "the manifest is over the limit of %d MB; split the course into folders", maxManifest>>20)
		return root, false
	}
	// First, as decoding takes time and memory by the square of the depth.
	var tooDeep int
	if root.lines, tooDeep = keyLines(text); tooDeep > 0 {
		*found = append(*found, fault{file, tooDeep, fmt.Sprintf("keys and lists lie more than the limit of %d deep; a figure's key is figures.NAME.KEY", maxDepth)})
		return root, false
	}
	if err := toml.Unmarshal(text, &root.values); err != nil {
		line := 1
		if at, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = at.Position()
		}
		reason := strings.TrimPrefix(err.Error(), "toml: ")
		if strings.Contains(reason, "invalid character") && strings.Contains(reason, "key") {
			reason = `a name with other characters than A-Z, 0-9, - and _ needs quotes, as in [figures."西瓜"]`
		}
		*found = append(*found, fault{file, line, "not valid TOML: " + reason})
		return root, false
	}
	return root, true
}

// keyLines returns the line of each key up to any syntax error, or the first line that is deeper than maxDepth.
func keyLines(text []byte) (lines map[string]int, tooDeep int) {
	lines, index := map[string]int{}, newLineIndex(text)
	line := 1
	var visit func(path []string, node *unstable.Node) []string
	visit = func(path []string, node *unstable.Node) []string {
		path = slices.Clip(path)
		children := node.Children()
		switch node.Kind {
		case unstable.KeyValue, unstable.Table, unstable.ArrayTable:
			for part := node.Key(); len(path) <= maxDepth && part.Next(); {
				path, line = append(path, string(part.Node().Data)), index.at(int(part.Node().Raw.Offset))
				lines[lineKey(path)] = cmp.Or(lines[lineKey(path)], line)
			}
		case unstable.Array:
			path = append(path, "")
		case unstable.InlineTable:
		default:
			return path
		}
		if len(path) > maxDepth {
			tooDeep = line
		}
		for tooDeep == 0 && children.Next() {
			visit(path, children.Node())
		}
		return path
	}
	var parser unstable.Parser
	var header []string
	for parser.Reset(text); tooDeep == 0 && parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			visit(header, node)
		} else {
			header = visit(nil, node)
		}
	}
	return lines, tooDeep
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
	return table{t.file, append(slices.Clip(t.path), key), values, t.lines}, ok || !t.has(key)
}
