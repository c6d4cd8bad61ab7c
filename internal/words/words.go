// Package words is the catalogue of everything that plaanim says in a picture,
// a player, a gallery, a table or alt text.
//
// A key such as "heading.step" is a topic and a name: the entry step of
// en/heading.toml, zh/heading.toml and zh-Hant/heading.toml. An entry is a whole
// phrase or sentence with named slots, as "step {step} of {last}", so that a
// translation can put them in its own order. What stands between dollar signs is
// mathematics, in which nothing is filled in; see package tex.
package words

import (
	"cmp"
	"embed"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"github.com/plaanim/plaanim/internal/tex"
)

//go:embed */*.toml
var files embed.FS

// Catalog holds the words of one language. It reads a topic when that is first
// asked for. The zero value is English, and safe for concurrent use.
type Catalog struct {
	lang   string
	own    map[string]string // the user's, by key
	topics sync.Map          // of map[string]string
}

// builtIn returns the entries of one file, as they are written there.
func builtIn(lang, topic string) map[string]string {
	// The tests read every file, and find every key that the source uses.
	entries := map[string]string{}
	file, _ := files.ReadFile(lang + "/" + topic + ".toml")
	_ = toml.Unmarshal(file, &entries)
	return entries
}

// isSet reports whether a topic's words are typeset. Those of web pages are plain text.
func isSet(topic string) bool {
	return !slices.Contains([]string{"player", "gallery", "studio", "controls", "language"}, topic)
}

// Topic returns the entries of a topic by name. The caller must not change them.
func (c *Catalog) Topic(name string) map[string]string {
	if entries, ok := c.topics.Load(name); ok {
		return entries.(map[string]string)
	}
	entries, own := builtIn(c.Lang(), name), map[string]string{}
	for key, text := range c.own {
		if entry, ok := strings.CutPrefix(key, name+"."); ok {
			own[entry] = text
			delete(entries, entry+singular) // the built-in one would be in another language
		}
	}
	maps.Copy(entries, own)
	if isSet(name) {
		for entry, text := range entries {
			entries[entry] = tex.Mark(text)
		}
	}
	c.topics.Store(name, entries)
	return entries
}

// Lang returns the built-in language that the catalogue starts from.
func (c *Catalog) Lang() string { return cmp.Or(c.lang, English) }

// Tag returns the language as HTML's lang attribute names it.
func (c *Catalog) Tag() string { return c.Say("language.tag") }

// Say returns the entry of a key with its slots filled in. Slots are pairs of a
// name and its text, which is put in as it is. Other braces are left alone.
// The result may hold marked mathematics: outside a picture, use [tex.Plain].
func (c *Catalog) Say(key string, slots ...string) string {
	topic, name, _ := strings.Cut(key, ".")
	text, ok := c.Topic(topic)[name]
	if !ok {
		return key
	}
	return Fill(text, slots...)
}

const singular = "_one"

// Count is Say with the slot {count}. For 1 it takes the entry key_one, if the language has it.
func (c *Catalog) Count(key string, count int, slots ...string) string {
	if topic, name, _ := strings.Cut(key, "."); count == 1 && c.Topic(topic)[name+singular] != "" {
		key += singular
	}
	return c.Say(key, append([]string{"count", strconv.Itoa(count)}, slots...)...)
}

// Term translates what a learner calls itself or a setting, by the topic "terms".
// The words of a learner from elsewhere stay as they are.
func (c *Catalog) Term(english string) string {
	name := strings.ToLower(strings.Join(strings.FieldsFunc(english, func(r rune) bool { return r == ' ' || r == '-' }), "_"))
	return cmp.Or(c.Topic("terms")[name], english)
}

// Fill replaces each {name} in text, but not in its formulas, for pairs of a name and its text.
func Fill(text string, slots ...string) string {
	if len(slots) == 0 {
		return text
	}
	return tex.MapText(text, func(text string) string {
		var filled strings.Builder
		for {
			before, after, found := strings.Cut(text, "{")
			if !found {
				return filled.String() + text
			}
			value, rest := "{", after
			for i := 0; i+1 < len(slots); i += 2 {
				if tail, ok := strings.CutPrefix(after, slots[i]); ok && strings.HasPrefix(tail, "}") {
					value, rest = slots[i+1], tail[1:]
				}
			}
			filled.WriteString(before)
			filled.WriteString(value)
			text = rest
		}
	})
}
