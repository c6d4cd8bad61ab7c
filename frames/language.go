package frames

import (
	"io"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/internal/typeset"
	"github.com/plaanim/plaanim/internal/words"
	"github.com/plaanim/plaanim/learn"
)

// Catalog is the words of a scene, in its language.
type Catalog = words.Catalog

// ReadWords reads a TOML file for [Options].Words, such as [WriteWords] writes or any part of one.
func ReadWords(r io.Reader) (map[string]string, error) { return words.Read(r) }

// WriteWords writes all the words of the language en, zh or zh-Hant.
func WriteWords(w io.Writer, lang string) error {
	lang, err := words.ParseLanguage(lang)
	if err != nil {
		return optionError("lang", err.Error())
	}
	return words.Write(w, lang)
}

// Catalog returns the words of a script's scene, for the tables and pages that go with it.
func (o Options) Catalog(script Script) (*Catalog, error) {
	lang := o.Lang
	if lang == "" {
		lang = words.LanguageOf(o.ownText(script)...)
	} else if _, err := words.ParseLanguage(lang); err != nil {
		return nil, optionError("lang", err.Error())
	}
	c, err := words.New(lang, o.Words)
	if err != nil {
		return nil, optionError("words", err.Error())
	}
	return c, nil
}

// longestText is the most bytes of a title, a label or a name, each of which is set again for every image.
const longestText = 8 << 10

// ownText returns the title, the labels, and the names of the runs and of their columns.
func (o *Options) ownText(script Script) []string {
	texts := []string{o.Title, o.XLabel, o.YLabel}
	for _, view := range o.Panels {
		if p, ok := view.(Panel); ok {
			texts = append(texts, p.Title, p.XLabel, p.YLabel)
		}
	}
	for _, r := range script.Runs {
		texts = append(texts, r.Name)
	}
	if d := script.data(); d != nil {
		texts = append(append(texts, d.Label), d.Features...)
	}
	return texts
}

func (s *Script) data() *learn.Data {
	if len(s.Runs) > 0 {
		return s.Runs[0].History.Data
	}
	return s.Data
}

// language returns the words for a scene, and marks the mathematics that the
// user typed in the options and in the runs' names. It leaves the caller's slices alone.
func language(script *Script, o *Options) (*Catalog, error) {
	c, err := o.Catalog(*script)
	mark := func(option string, typed *string) {
		if len(*typed) > longestText && err == nil {
			err = optionError(option, "is longer than the limit of 8 KB")
		}
		marked, refusal := tex.Typed(*typed)
		if *typed = marked; refusal != nil && err == nil {
			err = optionError(option, refusal.Error())
		}
	}
	mark("title", &o.Title)
	mark("xlabel", &o.XLabel)
	mark("ylabel", &o.YLabel)
	script.Runs, o.Panels = slices.Clone(script.Runs), slices.Clone(o.Panels)
	for i := range script.Runs {
		mark("name", &script.Runs[i].Name)
	}
	for i, view := range o.Panels {
		if p, ok := view.(Panel); ok {
			for _, typed := range []*string{&p.Title, &p.XLabel, &p.YLabel} {
				mark("panels", typed)
			}
			o.Panels[i] = p
		}
	}
	return c, err
}

// letterforms returns those of the scene's language. Kana or hangul in its text decide where no Chinese was asked for.
func letterforms(s *Setup) typeset.Letterforms {
	switch tag := strings.ToLower(s.Tag()); {
	case strings.HasPrefix(tag, "ja"):
		return typeset.Japanese
	case tag == "ko" || strings.HasPrefix(tag, "ko-"):
		return typeset.Korean
	case slices.Contains([]string{"zh-hant", "zh-tw", "zh-hk"}, tag):
		return typeset.Traditional
	case s.Options.Lang != "" && strings.HasPrefix(tag, "zh"):
		return typeset.Simplified
	}
	texts := s.Options.ownText(s.Script)
	if d := s.Script.data(); d != nil {
		texts = append(texts, d.Classes...)
	}
	return typeset.Simplified.For(strings.Join(texts, ""))
}
