package course

import (
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
)

// ManifestEntry returns the table by which a manifest makes a figure. Its name is the command's.
func ManifestEntry(spec figure.Spec, f *figure.Figure) string {
	keys, values := []string{figure.KeyCommand}, map[string][]string{figure.KeyCommand: {spec.Command}}
	add := func(key, value string) {
		if values[key] == nil {
			keys = append(keys, key)
		}
		values[key] = append(values[key], value)
	}
	if spec.Data != "" {
		add(figure.KeyData, spec.Data)
	}
	for _, run := range spec.Runs {
		add(figure.KeyRuns, run)
	}
	for _, s := range f.Settings() {
		add(s.Key, s.Value)
	}
	var text strings.Builder
	text.WriteString("[figures." + spec.Command + "]\n")
	types, lines := keyTypes(), toml.NewEncoder(&text)
	for _, key := range keys {
		_ = lines.Encode(map[string]any{key: untyped(values[key], types[key])}) // Each of these types can be encoded.
	}
	return text.String()
}

// untyped is the inverse of typed, for values that their flag has accepted.
func untyped(words []string, kind figure.Type) any {
	if len(words) > 1 {
		return words
	}
	word := words[0]
	switch kind {
	case figure.Switch:
		on, _ := strconv.ParseBool(word)
		return on
	case figure.Integer, figure.Number:
		word = strings.ReplaceAll(word, "−", "-")
		if n, err := strconv.ParseInt(word, 10, 64); err == nil {
			return n
		}
		if x, err := strconv.ParseFloat(word, 64); err == nil {
			return x
		}
	}
	return word
}
