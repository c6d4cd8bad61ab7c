// Package course builds the figures of a manifest, and keeps the lock that
// says which of them are current. A manifest may come from a stranger, so it
// chooses neither what is overwritten nor anything outside its folder.
package course

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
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
	// Force lets text outputs replace files that plaanim did not write.
	Force bool
	// AllowOutside lets outputs leave the manifest's folder.
	AllowOutside bool
	// Progress, if set, is called from any goroutine as figures are finished.
	Progress func(done, total int)
}

// Course is a manifest that has been checked.
type Course struct {
	options   Options
	path, dir string
	entries   []*entry // in the manifest's order
}

// entry is one figure of a manifest.
type entry struct {
	name   string
	spec   figure.Spec
	figure *figure.Figure
	table  table
	// defaults is where the keys that table lacks come from.
	defaults table
}

// Load reads and checks a manifest, and writes nothing. Faults in the manifest
// or the options come back as one *figure.UsageError with a line for each.
func Load(path string, o Options) (*Course, error) {
	c := &Course{options: o, path: path, dir: filepath.Dir(path)}
	text, err := readSmall(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the manifest: %w", err)
	}
	var found faults
	if c.entries = parseManifest(text, c.dir, &found); len(found) == 0 {
		if err := c.checkPlaces(&found); err != nil {
			return nil, err
		}
	}
	if len(found) > 0 {
		return nil, found.in(path)
	}
	return c, c.checkOnly()
}

func (c *Course) checkOnly() error {
	names := make([]string, len(c.entries))
	for i, e := range c.entries {
		names[i] = e.name
	}
	for _, name := range c.options.Only {
		if !slices.Contains(names, name) {
			return &figure.UsageError{Flag: "only", Reason: fmt.Sprintf("%s has no figure %q; %s", c.path, name, hint(name, names, "give the NAME of a [figures.NAME]"))}
		}
	}
	return nil
}

// chosen returns the figures that --only leaves.
func (c *Course) chosen() []*entry {
	return slices.DeleteFunc(slices.Clone(c.entries), func(e *entry) bool {
		return len(c.options.Only) > 0 && !slices.Contains(c.options.Only, e.name)
	})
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
