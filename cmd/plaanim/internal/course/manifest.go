package course

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
)

const (
	keyDefaults = "defaults"
	keyFigures  = "figures"
	keyForce    = "force"
	keyOutput   = "output"
)

// keyTypes returns what each key of a figure may hold.
func keyTypes() map[string]figure.Type {
	types := map[string]figure.Type{
		figure.KeyCommand: figure.Text, figure.KeyData: figure.Text,
		figure.KeyRuns: figure.Repeated, figure.KeyImages: figure.Repeated,
	}
	for _, flag := range figure.Flags() {
		types[flag.Name] = flag.Type
	}
	return types
}

func parseManifest(path string, text []byte, found *faults) []*entry {
	root, ok := parseTOML(path, text, found)
	if !ok {
		return nil
	}
	for _, key := range root.keys() {
		if key != keyDefaults && key != keyFigures {
			found.add(root, key, "unknown key; %s", hint(key, []string{keyDefaults, keyFigures}, "settings go under [defaults] or [figures.NAME]"))
		} else if _, ok := root.sub(key); !ok {
			found.add(root, key, "must be a table: write [defaults] or [figures.NAME]")
		}
	}
	types := keyTypes()
	defaults, _ := root.sub(keyDefaults)
	figures, _ := root.sub(keyFigures)
	common := readSpec(defaults, types, found)
	var entries []*entry
	for _, name := range figures.keys() {
		own, ok := figures.sub(name)
		if !ok {
			found.add(figures, name, "must be a table: write each figure as [figures.NAME]")
			continue
		}
		before := len(*found)
		e := &entry{name: name, spec: readSpec(own, types, found), table: own, defaults: defaults}
		e.spec.Dir = filepath.Dir(path)
		if len(*found) == before {
			e.resolve(common, found)
		}
		entries = append(entries, e)
	}
	if len(*found) > 0 {
		return nil
	}
	if len(entries) == 0 {
		found.add(root, keyFigures, `there is no figure; add one: [figures.NAME], then command = "pla"`)
	}
	for _, key := range defaults.keys() {
		if !slices.ContainsFunc(entries, func(e *entry) bool { return e.takes(key) }) {
			found.add(defaults, key, "fits none of the figures; take it out")
		}
	}
	return entries
}

// readSpec turns a table into what would be typed on a command line.
func readSpec(t table, types map[string]figure.Type, found *faults) figure.Spec {
	var spec figure.Spec
	for _, key := range t.keys() {
		kind, known := types[key]
		if !known {
			found.add(t, key, "unknown key; %s", hint(key, slices.Sorted(maps.Keys(types)), "the keys are command, data, runs, images and the flags' names"))
			continue
		}
		words, ok := typed(t.values[key], kind)
		switch {
		case key == keyForce:
			found.add(t, key, "a manifest cannot choose to replace other people's files; take it out, and run 'plaanim build --force'")
		case !ok:
			found.add(t, key, "must be %s", describeType(kind))
		case key == figure.KeyCommand:
			spec.Command = words[0]
		case key == figure.KeyData:
			if spec.Data = words[0]; spec.Data == "" {
				found.add(t, key, "is empty; give a file or demo:NAME")
			}
		case key == figure.KeyRuns:
			spec.Runs = words
		case key == figure.KeyImages:
			spec.Images = words
		default:
			for _, word := range words {
				spec.Settings = append(spec.Settings, figure.Setting{Key: key, Value: word})
			}
		}
	}
	return spec
}

// typed returns a value as it would be typed, once for each use of its flag.
func typed(value any, kind figure.Type) (words []string, ok bool) {
	is := func(kinds ...figure.Type) bool { return slices.Contains(kinds, kind) }
	switch v := value.(type) {
	case bool:
		return []string{strconv.FormatBool(v)}, is(figure.Switch)
	case int64:
		return []string{strconv.FormatInt(v, 10)}, is(figure.Integer, figure.Number, figure.Word, figure.List)
	case float64:
		return []string{strconv.FormatFloat(v, 'g', -1, 64)}, is(figure.Number, figure.Word, figure.List)
	case string:
		return []string{v}, is(figure.Text, figure.Word, figure.List, figure.Repeated)
	case []any:
		itemKind := figure.Text
		if is(figure.List) {
			itemKind = figure.Word
		}
		for _, item := range v {
			word, ok := typed(item, itemKind)
			if !ok {
				return nil, false
			}
			words = append(words, word...)
		}
		if is(figure.List) {
			words = []string{figure.JoinList(words)}
		}
		return words, len(v) > 0 && is(figure.List, figure.Repeated)
	}
	return nil, false
}

func describeType(kind figure.Type) string {
	return map[figure.Type]string{
		figure.Switch:   "true or false, without quotes",
		figure.Integer:  "a whole number, without quotes",
		figure.Number:   "a number, without quotes",
		figure.Text:     "a string in quotes",
		figure.Word:     "a string or a number",
		figure.List:     `a list of strings or numbers, as ["a", "b"] or "a,b"`,
		figure.Repeated: `a string, or a list of strings as ["a", "b"]`,
	}[kind]
}

// resolve applies the defaults that fit, and checks the figure.
func (e *entry) resolve(common figure.Spec, found *faults) {
	spec := &e.spec
	if !e.table.has(figure.KeyCommand) {
		if spec.Command = common.Command; !e.defaults.has(figure.KeyCommand) {
			found.add(e.table, "", `has no command; add one, such as command = "pla"`)
			return
		}
	}
	command, err := figure.Lookup(spec.Command)
	if err == nil {
		if spec.Data == "" && command.TakesData() {
			spec.Data = common.Data
		}
		if spec.Runs == nil && command.TakesRuns() {
			spec.Runs = common.Runs
		}
		if spec.Images == nil && command.Name == "gif" {
			spec.Images = common.Images
		}
		spec.Defaults = common.Settings
		e.figure, err = figure.New(*spec)
	}
	if usage, ok := errors.AsType[*figure.UsageError](err); ok {
		e.blame(found, usage.Flag, "%s", usage.Reason)
	} else if err != nil {
		e.blame(found, "", "%v", err)
	} else if len(e.figure.Outputs()) == 0 {
		e.blame(found, "", "makes no file; give it data")
	}
}

// blame puts a fault on the line that gives the figure its key.
func (e *entry) blame(found *faults, key, format string, args ...any) {
	switch {
	case e.note != "":
		*found = append(*found, fault{e.note, e.line, fmt.Sprintf(format, args...)})
	case !e.table.has(key) && e.defaults.has(key):
		found.add(e.defaults, key, format, args...)
	default:
		found.add(e.table, key, format, args...)
	}
}

// takes reports whether a default fits the figure, even if it is overridden.
func (e *entry) takes(key string) bool {
	switch key {
	case figure.KeyCommand:
		return true
	case figure.KeyData:
		return e.spec.Data != ""
	case figure.KeyRuns:
		return e.spec.Runs != nil
	case figure.KeyImages:
		return e.spec.Images != nil
	}
	return slices.ContainsFunc(e.figure.Settings(), func(s figure.Setting) bool { return s.Key == key })
}

// printsReport reports whether the figure asks for --json or --markdown.
func (e *entry) printsReport() bool {
	return slices.ContainsFunc(e.figure.Settings(), func(s figure.Setting) bool {
		return (s.Key == "json" || s.Key == "markdown") && s.Value == "true"
	})
}
