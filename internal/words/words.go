// Package words is the catalogue of everything that plaanim says in a picture.
//
// A key such as "heading.step" is a topic and a name: the entry step of
// en/heading.toml. An entry is a whole phrase or sentence with named slots, as
// "step {step} of {last}", so that a translation can put them in its own order.
package words

import (
	"embed"
	"strconv"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

//go:embed */*.toml
var files embed.FS

// Catalog holds the words of one language. It reads a topic when that is first
// asked for. The zero value is English, and safe for concurrent use.
type Catalog struct {
	topics sync.Map // of map[string]string
}

// Topic returns the entries of a topic by name. The caller must not change them.
func (c *Catalog) Topic(name string) map[string]string {
	if entries, ok := c.topics.Load(name); ok {
		return entries.(map[string]string)
	}
	// The tests read every file, and find every key that the source uses.
	var entries map[string]string
	file, _ := files.ReadFile("en/" + name + ".toml")
	_ = toml.Unmarshal(file, &entries)
	c.topics.Store(name, entries)
	return entries
}

// Say returns the entry of a key with its slots filled in. Slots are pairs of a
// name and its text, which is put in as it is. Other braces are left alone.
func (c *Catalog) Say(key string, slots ...string) string {
	topic, name, _ := strings.Cut(key, ".")
	text, ok := c.Topic(topic)[name]
	if !ok {
		return key
	}
	return Fill(text, slots...)
}

// Count is Say with the slot {count}. For 1 it takes the entry key_one, if the language has it.
func (c *Catalog) Count(key string, count int, slots ...string) string {
	if topic, name, _ := strings.Cut(key, "."); count == 1 && c.Topic(topic)[name+"_one"] != "" {
		key += "_one"
	}
	return c.Say(key, append([]string{"count", strconv.Itoa(count)}, slots...)...)
}

// Fill replaces each {name} in text, for pairs of a name and its text.
func Fill(text string, slots ...string) string {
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
}
