package figure

import (
	"errors"

	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/internal/words"
)

// wordsOptions holds the flags that choose the language and the names.
type wordsOptions struct {
	lang, wordsFile string
	// runName is --name, within a run of compare.
	runName string
}

func (o *options) wordsFlags(on commandSets) []Flag {
	return []Flag{
		{
			Name: "lang", Type: Text, Value: "LANG", Default: "zh if the title, labels or column names are Chinese, else en", Commands: on.all,
			Choices: words.Languages(),
			Help:    "the language of pictures, players, tables and alt text: en, zh (Simplified Chinese) or zh-Hant (Traditional)",
			set:     func(s string) (err error) { o.lang, err = words.ParseLanguage(s); return err }, idle: o.unlessWorded,
		},
		{
			Name: "words", Type: Text, Value: "FILE", Commands: on.all, Path: InputPath,
			Help: "a TOML file of words to use in place of the language's own, which 'plaanim words' prints",
			set:  o.setWords, idle: o.unlessWorded,
		},
		{
			Name: "name", Type: Text, Value: "TEXT", Default: "what sets the run apart", Commands: on.trainers, perRun: true,
			Help: "the name of a run, inside its quotes under compare; $...$ is mathematics",
			set:  typed(o.setName), idle: o.unlessInRun,
		},
	}
}

func (o *options) setWords(s string) error {
	if s == stream {
		return errors.New("name a file in place of -")
	}
	return nonEmpty(&o.wordsFile)(s)
}

func (o *options) setName(s string) error {
	if o.command.TakesRuns() {
		return errors.New(`it names one run, so give it inside that run's quotes: 'pla --name "no bias" --no-bias'`)
	}
	return nonEmpty(&o.runName)(s)
}

func (o *options) unlessInRun() string {
	return unless(o.data == "", "names a run of compare; a figure's own name is its --title")
}

// typed makes a setter refuse text whose mathematics cannot be set.
func typed(set func(string) error) func(string) error {
	return func(s string) error {
		if _, err := tex.Typed(s); err != nil {
			return err
		}
		return set(s)
	}
}

func (o *options) unlessWorded() string {
	if o.command.Name == cmdGIF {
		return unless(o.writes(func(out Output) bool { return out.Format == HTML }), "has no effect, as only a player has words of its own; add a .html")
	}
	return unless(o.writes(func(out Output) bool { return out.drawn() || out.Format.forReading() }),
		"has no effect, as CSV and JSON are the same in every language; add a picture, or a .md or .tex table")
}
