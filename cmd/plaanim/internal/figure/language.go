package figure

import (
	"fmt"
	"io"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/learn"
)

// withWords returns a copy of the figure that holds the entries of --words.
func (f *Figure) withWords() (*Figure, error) {
	if f.wordsFile == "" {
		return f, nil
	}
	own, err := open(f, f.wordsFile, nil, func(r io.Reader, name string) (map[string]string, error) {
		own, err := frames.ReadWords(r)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return own, nil
	})
	worded := *f
	worded.ownWords = own
	return &worded, err
}

// Catalog returns the figure's words, as far as they can be known without reading its data.
func (f *Figure) Catalog() (*frames.Catalog, error) {
	f, err := f.withWords()
	if err != nil {
		return nil, err
	}
	return f.catalog(nil)
}

func (f *Figure) catalog(d *learn.Data) (*frames.Catalog, error) {
	// A run's name has the same say in the language as a title.
	o := frames.Options{Lang: f.lang, Words: f.ownWords, Title: f.title, XLabel: f.xlabel, YLabel: f.ylabel}
	for _, run := range f.runs {
		o.Title += run.runName
	}
	return o.Catalog(frames.Script{Data: d})
}

func frameRuns(outcomes []*outcome) []frames.Run {
	runs := make([]frames.Run, len(outcomes))
	for i, o := range outcomes {
		runs[i] = frames.Run{Name: o.runName, History: o.history}
	}
	return runs
}

// tableWords returns a table's words and the names of its runs. People read
// their titles. For programs, a run without a --name is as it was typed.
func (f *Figure) tableWords(outcomes []*outcome, format Format) (c *frames.Catalog, names []string, err error) {
	if c, err = f.catalog(outcomes[0].history.Data); err != nil || !f.command.TakesRuns() {
		return c, nil, err
	}
	names, err = frames.Titles(frameRuns(outcomes), frames.Options{Lang: c.Lang(), Words: f.ownWords})
	for i := range names {
		if outcomes[i].runName == "" && !format.forReading() {
			names[i] = outcomes[i].name
		}
	}
	return c, names, err
}
