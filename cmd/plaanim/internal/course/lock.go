package course

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/internal/safefile"
)

const (
	lockFormat = 1
	lockHeader = "# Written by 'plaanim build'. Commit it with the figures.\n\n"
)

// lock is what was built, and from what.
type lock struct {
	Format   int    `toml:"format"`
	Manifest string `toml:"manifest,omitempty"`
	// Leftovers are files that a figure once made and none makes now.
	Leftovers []string          `toml:"leftovers,omitempty,multiline"`
	Figures   map[string]record `toml:"figures"`
}

// record is one figure as it was last built. Nothing that is compared comes
// from drawing it again, so another processor or other fonts do not matter.
type record struct {
	// Note is the Markdown file that has the figure, unless the manifest does.
	Note     string `toml:"note,omitempty"`
	Drawing  string `toml:"drawing"`
	Settings string `toml:"settings"`
	// Unmet says how the run fell short of its expect key.
	Unmet string `toml:"unmet,omitempty"`
	// Unfit names the defaults that the data turned out not to fit. It and
	// Description are for the gallery, which must not take a command from a lock.
	Unfit       []string          `toml:"unfit,omitempty"`
	Description string            `toml:"description,omitempty"`
	Inputs      map[string]string `toml:"inputs,omitempty"`
	Outputs     map[string]string `toml:"outputs"`
}

func (c *Course) readLock() (lock, error) {
	fresh := lock{Format: lockFormat, Figures: map[string]record{}}
	if c.notes == nil {
		fresh.Manifest = filepath.Base(c.path)
	}
	path := c.file(lockName)
	text, err := readSmall(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fresh, nil
	} else if err != nil {
		return fresh, err
	}
	var old lock
	var version struct{ Format int }
	if err = toml.Unmarshal(text, &old); err == nil {
		version.Format = old.Format
	} else {
		_ = toml.Unmarshal(text, &version) // A later format may not fit the struct at all.
	}
	switch {
	case version.Format > lockFormat:
		return fresh, fmt.Errorf("%s has format %d, and this plaanim reads format %d; install a newer plaanim", path, version.Format, lockFormat)
	case err != nil || version.Format != lockFormat:
		if c.options.All {
			return fresh, nil
		}
		return fresh, fmt.Errorf("%s is damaged, perhaps by a merge; 'plaanim build --all' writes it anew", path)
	}
	if other, err := os.Stat(c.file(filepath.Base(old.Manifest))); err == nil && other.Mode().IsRegular() {
		if c.notes != nil {
			fresh.Manifest = old.Manifest
		} else if own, err := os.Stat(c.path); err == nil && !os.SameFile(own, other) {
			return fresh, fmt.Errorf("%s belongs to %s; give each manifest a folder of its own", path, old.Manifest)
		}
	}
	fresh.Leftovers = old.Leftovers
	maps.Copy(fresh.Figures, old.Figures)
	return fresh, nil
}

// retire moves files that no figure makes any more to the leftovers, where they stay until deleted.
func (c *Course) retire(l *lock) {
	living := map[string]*entry{}
	var made fileSet[*entry]
	for _, e := range slices.Concat(c.neighbours, c.entries) {
		living[e.name] = e
		for _, out := range e.figure.Outputs() {
			made.add(portable(out.Path), e)
		}
	}
	files := l.Leftovers
	for name, r := range l.Figures {
		if !c.answersFor(r, l.Manifest) {
			continue
		}
		files = slices.AppendSeq(files, maps.Keys(r.Outputs))
		if e := living[name]; e == nil {
			delete(l.Figures, name)
		} else {
			r.Note = e.noteName()
			l.Figures[name] = r
		}
	}
	files = slices.DeleteFunc(files, func(file string) bool {
		_, taken := made.holder(file)
		return taken || !safefile.Exists(c.file(file))
	})
	slices.Sort(files)
	l.Leftovers = slices.Compact(files)
}

// answersFor reports whether a record's figure stood in what is being built, or in a file that is gone.
func (c *Course) answersFor(r record, manifest string) bool {
	if r.Note == "" {
		return c.notes == nil || manifest == ""
	}
	return slices.Contains(c.notes, r.Note) || !safefile.Exists(c.file(filepath.Base(r.Note)))
}

func (c *Course) writeLock(l lock) error {
	text, err := toml.Marshal(l)
	if err != nil {
		return err
	}
	// What is there has been read as a lock, or --all has given it up.
	return replace(c.file(lockName), append([]byte(lockHeader), text...), true)
}

// replace writes a text file, unless it has that text already.
func replace(path string, text []byte, force bool) error {
	if old, err := readSmall(path); err == nil && bytes.Equal(unixLines(old), text) {
		return nil
	}
	batch := safefile.Batch{Overwrite: safefile.Overwrite{Force: force}}
	defer batch.Abort()
	if err := batch.WriteFile(path, text); err != nil {
		return err
	}
	_, err := batch.Commit()
	return err
}

// lastFile returns an output's file, the last frame of a series, or "".
func (r record) lastFile(out figure.Output) string {
	if files := r.files(out); len(files) > 0 {
		return files[len(files)-1]
	}
	return ""
}

// files returns the recorded files of one output, in order.
func (r record) files(out figure.Output) []string {
	made := madeBy(out)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.Outputs)), func(name string) bool { return !made(name) })
}
