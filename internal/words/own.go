package words

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"golang.org/x/text/transform"

	"github.com/plaanim/plaanim/internal/tex"
)

// Limits of a file of words, in bytes.
const (
	MaxFile = 256 << 10
	MaxLine = 2000
)

// New returns the catalogue of a built-in language, with the user's own entries, by key, in place of its.
func New(lang string, own map[string]string) (*Catalog, error) {
	lang, err := ParseLanguage(lang)
	if err != nil {
		return nil, err
	}
	return &Catalog{lang: lang, own: own}, check(own)
}

// Read returns the entries, by key, of a TOML file such as [Write] writes. It may leave any out.
func Read(r io.Reader) (map[string]string, error) {
	file, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxFile+1))
	if err != nil {
		return nil, err
	} else if len(file) > MaxFile {
		return nil, fmt.Errorf("it is larger than the limit of %d KB", MaxFile>>10)
	}
	for i, line := range bytes.Split(file, []byte("\n")) {
		if len(line) > MaxLine {
			return nil, fmt.Errorf("line %d is longer than the limit of %d bytes", i+1, MaxLine)
		}
	}
	var topics map[string]map[string]string
	err = toml.Unmarshal(file, &topics)
	if e, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := e.Position()
		return nil, fmt.Errorf(`line %d: %s; write name = "text" under a [topic], in UTF-8, with 'single quotes' round backslashes`, line, strings.TrimPrefix(e.Error(), "toml: "))
	} else if err != nil {
		return nil, err
	}
	own := map[string]string{}
	for topic, entries := range topics {
		for name, text := range entries {
			own[topic+"."+name] = text
		}
	}
	return own, check(own)
}

// Write writes all the entries of a built-in language as one TOML file.
func Write(w io.Writer, lang string) error {
	all := []byte(`# plaanim's words. Change any, delete the rest, and give the file as --words FILE.
# {slots} are filled in, and $...$ is mathematics. An entry NAME_one is for a count of 1.
`)
	for _, topic := range topics() {
		file, err := files.ReadFile(lang + "/" + topic + ".toml")
		if err != nil {
			return err
		}
		all = fmt.Appendf(all, "\n[%s]\n%s", topic, file)
	}
	_, err := w.Write(all)
	return err
}

func topics() []string {
	names, _ := fs.Glob(files, English+"/*.toml") // the pattern is well formed
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".toml")
	}
	return names
}

// everyEntry returns a built-in language's entries by key.
func everyEntry(lang string) map[string]string {
	all := map[string]string{}
	for _, topic := range topics() {
		for name, text := range builtIn(lang, topic) {
			all[topic+"."+name] = text
		}
	}
	return all
}

// check refuses entries that would have no effect, or show their markup.
func check(own map[string]string) error {
	if len(own) == 0 {
		return nil
	}
	english := everyEntry(English)
	for _, key := range slices.Sorted(maps.Keys(own)) {
		plural, isSingular := strings.CutSuffix(key, singular)
		model, known := english[key]
		if isSingular && strings.Contains(english[plural], "{count}") {
			model, known = english[plural], true
		}
		if !known {
			distance := func(to string) int { return levenshtein.ComputeDistance(key, to) }
			nearest := slices.MinFunc(slices.Sorted(maps.Keys(english)), func(a, b string) int { return distance(a) - distance(b) })
			return fmt.Errorf("there is no entry %q (the nearest is %s); 'plaanim words' lists them", key, nearest)
		}
		if topic, _, _ := strings.Cut(key, "."); isSet(topic) {
			if _, err := tex.Typed(own[key]); err != nil {
				return fmt.Errorf("%s: %w", key, err)
			}
		}
		for _, slot := range slotsOf(own[key]) {
			if offered := slotsOf(model); !slices.Contains(offered, slot) {
				return fmt.Errorf("%s has no slot %s; it has %s", key, slot, cmp.Or(strings.Join(offered, " "), "none"))
			}
		}
	}
	if tag, ok := own["language.tag"]; ok {
		if _, err := language.Parse(tag); err != nil {
			return fmt.Errorf("language.tag cannot be %q: use a tag such as de or pt-BR", tag)
		}
	}
	return nil
}

// slotsOf returns the slots of an entry, with their braces, sorted.
func slotsOf(entry string) (slots []string) {
	for span, isFormula := range tex.Spans(tex.Mark(entry)) {
		for _, rest := range strings.Split(span, "{")[1:] {
			name, _, closed := strings.Cut(rest, "}")
			if !isFormula && closed && name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_0123456789") == "" {
				slots = append(slots, "{"+name+"}")
			}
		}
	}
	slices.Sort(slots)
	return slices.Compact(slots)
}
