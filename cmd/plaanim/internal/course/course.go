// Package course builds the figures of a manifest or of Markdown notes, and keeps
// the lock that says which of them are current. Either may come from a stranger, so it
// chooses neither what is overwritten nor anything outside its folder.
package course

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/internal/safefile"
)

const (
	// DefaultManifest is the manifest's usual name.
	DefaultManifest = "figures.toml"

	lockName  = "figures.lock"
	indexName = "index.html"
)

// Options are the choices of the person who runs the build.
type Options struct {
	// Only names the figures to build or check; none means all.
	Only []string
	// All builds current figures too.
	All bool
	// Index also writes a gallery page.
	Index bool
	// Force lets outputs replace files that plaanim did not write, or that were changed.
	Force bool
	// Record knows the CSV files that were written outside a build.
	Record safefile.Record
	// AllowOutside lets outputs leave the manifest's folder.
	AllowOutside bool
	// Progress, if set, is called from any goroutine as figures are finished.
	Progress func(done, total int)
}

// Course is the checked figures of one folder: those of its manifest, or of some of its notes.
type Course struct {
	options Options
	// path is the manifest or the first note, and dir its folder.
	path, dir string
	// notes names the notes within their folder, whose full path is absolute.
	notes    []string
	absolute string
	entries  []*entry // in the order in which they are written
	// neighbours are the folder's other figures, which share its lock and are left alone.
	neighbours []*entry
}

// entry is one figure.
type entry struct {
	name   string
	spec   figure.Spec
	figure *figure.Figure
	// table is a manifest's figure, and defaults is where the keys that it lacks come from.
	table, defaults table
	// note and line place the comment of a figure in notes.
	note string
	line int
}

// addNote adds a note's figures. Notes may show the same figure, as a translation does.
func (c *Course) addNote(path string, entries []*entry) {
	c.notes = append(c.notes, filepath.Base(path))
	c.entries = append(c.entries, unseen(entries, c.entries)...)
}

// readNeighbours finds the folder's other figures. Their faults are for their own build to report.
func (c *Course) readNeighbours() {
	var ignored faults
	files, _ := os.ReadDir(c.dir)
	for _, file := range files {
		path := c.file(file.Name())
		switch {
		case isNote(path) && !slices.Contains(c.notes, file.Name()):
			if text, _ := readNote(path); text != nil {
				c.neighbours = append(c.neighbours, unseen(parseNote(path, text, &ignored), c.entries)...)
			}
		case file.Name() == DefaultManifest && c.notes != nil:
			if text, err := readSmall(path); err == nil {
				c.neighbours = append(c.neighbours, parseManifest(path, text, new(faults))...)
			}
		}
	}
}

// unseen returns the entries that do not repeat an earlier one, or one of known.
func unseen(entries, known []*entry) []*entry {
	first := map[string]*entry{}
	for _, e := range known {
		first[e.name] = e
	}
	return slices.DeleteFunc(entries, func(e *entry) bool {
		other := first[e.name]
		if other == nil {
			first[e.name] = e
		}
		return other != nil && other.hashSettings() == e.hashSettings()
	})
}

// chosen returns the figures that --only leaves.
func (c *Course) chosen() []*entry {
	only := c.options.Only
	return slices.DeleteFunc(slices.Clone(c.entries), func(e *entry) bool {
		return len(only) > 0 && !slices.Contains(only, e.name) && !slices.Contains(only, c.shown(e.name))
	})
}

// shown returns the name of a figure or a file for people. In notes it is a path from the working folder.
func (c *Course) shown(name string) string {
	if c.notes == nil {
		return name
	}
	return portable(c.file(name))
}

// title names the figure in a message about another.
func (e *entry) title() string {
	if e.note == "" {
		return "the figure " + e.name
	}
	return fmt.Sprintf("the figure at %s:%d", e.note, e.line)
}

// file returns the path of a file that the manifest or the lock names.
func (c *Course) file(name string) string { return from(c.dir, filepath.FromSlash(name)) }

// from returns a path that, unless it is absolute, starts at dir.
func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// portable returns a file's name as the lock spells it on every system.
func portable(name string) string { return filepath.ToSlash(filepath.Clean(name)) }
