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

	"github.com/plaanim/plaanim/internal/safefile"
)

const (
	lockFormat = 1
	lockHeader = "# Written by 'plaanim build'. Commit it with the figures.\n\n"
)

// lock is what was built, and from what.
type lock struct {
	Format   int    `toml:"format"`
	Manifest string `toml:"manifest"`
	// Leftovers are files that a figure once made and none makes now.
	Leftovers []string          `toml:"leftovers,omitempty,multiline"`
	Figures   map[string]record `toml:"figures"`
}

// record is one figure as it was last built. Nothing that is compared comes
// from drawing it again, so another processor or other fonts do not matter.
type record struct {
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
	fresh := lock{Format: lockFormat, Manifest: filepath.Base(c.path), Figures: map[string]record{}}
	path := c.file(lockName)
	text, err := readSmall(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fresh, nil
	} else if err != nil {
		return fresh, err
	}
	// A later format may not fit the struct at all, so its number is read alone.
	var version struct{ Format int }
	var old lock
	err = toml.Unmarshal(text, &version)
	switch {
	case version.Format > lockFormat:
		return fresh, fmt.Errorf("%s has format %d, and this plaanim reads format %d; install a newer plaanim", path, version.Format, lockFormat)
	case err != nil || version.Format != lockFormat || toml.Unmarshal(text, &old) != nil:
		if c.options.All {
			return fresh, nil
		}
		return fresh, fmt.Errorf("%s is damaged, perhaps by a merge; 'plaanim build --all' writes it anew", path)
	}
	if other, err := os.Stat(c.file(filepath.Base(old.Manifest))); err == nil && other.Mode().IsRegular() {
		if own, err := os.Stat(c.path); err == nil && !os.SameFile(own, other) {
			return fresh, fmt.Errorf("%s belongs to %s; give each manifest a folder of its own", path, old.Manifest)
		}
	}
	fresh.Leftovers = old.Leftovers
	maps.Copy(fresh.Figures, old.Figures)
	return fresh, nil
}

// retire moves files that no figure makes any more to the leftovers, where they stay until deleted.
func (c *Course) retire(l *lock) {
	files := l.Leftovers
	for name, r := range l.Figures {
		files = slices.AppendSeq(files, maps.Keys(r.Outputs))
		if !slices.ContainsFunc(c.entries, func(e *entry) bool { return e.name == name }) {
			delete(l.Figures, name)
		}
	}
	for _, e := range c.entries {
		for _, out := range e.figure.Outputs() {
			files = slices.DeleteFunc(files, madeBy(out))
		}
	}
	files = slices.DeleteFunc(files, func(file string) bool {
		_, err := os.Lstat(c.file(file))
		return err != nil
	})
	slices.Sort(files)
	l.Leftovers = slices.Compact(files)
}

func (c *Course) writeLock(l lock) error {
	text, err := toml.Marshal(l)
	if err != nil {
		return err
	}
	return replace(c.file(lockName), append([]byte(lockHeader), text...))
}

// replace writes a text file, unless it has that text already.
func replace(path string, text []byte) error {
	if old, err := readSmall(path); err == nil && bytes.Equal(unixLines(old), text) {
		return nil
	}
	var batch safefile.Batch
	defer batch.Abort()
	if err := batch.WriteFile(path, text); err != nil {
		return err
	}
	return batch.Commit()
}
