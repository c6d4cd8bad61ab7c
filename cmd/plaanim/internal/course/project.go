package course

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/internal/safefile"
)

// Project is all that one build covers: a manifest, or the notes of several folders.
type Project []*Course

// Open reads and checks a manifest, or Markdown notes and folders of them, and
// writes nothing. Faults in them or in the options come back as one
// *figure.UsageError with a line for each.
func Open(paths []string, o Options) (Project, error) {
	var found faults
	p, err := read(paths, o, &found)
	if err == nil && len(found) == 0 {
		err = p.checkPlaces(&found)
	}
	if err = errors.Join(err, found.err()); err != nil {
		return nil, err
	}
	return p, p.checkOnly(o.Only, strings.Join(paths, ", "))
}

func read(paths []string, o Options, found *faults) (Project, error) {
	if at := slices.IndexFunc(paths, isManifest); at >= 0 {
		if len(paths) > 1 {
			return nil, &figure.UsageError{Reason: fmt.Sprintf("build takes one manifest, or Markdown notes; to choose a figure, write --only %s", paths[max(at, 1)])}
		}
		c := &Course{options: o, path: paths[0], dir: filepath.Dir(paths[0])}
		text, err := readSmall(c.path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the manifest: %w", err)
		}
		c.entries = parseManifest(c.path, text, found)
		c.readNeighbours()
		return Project{c}, nil
	}

	notes, _, err := findNotes(paths)
	if err != nil {
		return nil, err
	}
	var p Project
	for _, note := range notes {
		text, err := readNote(note)
		if err != nil {
			return nil, err
		}
		dir, _ := filepath.Abs(filepath.Dir(note)) // The note was read.
		at := slices.IndexFunc(p, func(c *Course) bool { return c.absolute == dir })
		if at < 0 {
			at, p = len(p), append(p, &Course{options: o, path: note, dir: filepath.Dir(note), absolute: dir})
		}
		p[at].addNote(note, parseNote(note, text, found))
	}
	// A folder that has no figure is of interest only if its lock says that it had one.
	p = slices.DeleteFunc(p, func(c *Course) bool { return len(c.entries) == 0 && !safefile.Exists(c.file(lockName)) })
	if len(*found) == 0 && !slices.ContainsFunc(p, func(c *Course) bool { return len(c.entries) > 0 }) {
		return nil, &figure.UsageError{Reason: strings.Join(paths, ", ") + " has no figure; put a comment such as <!-- plaanim pla --> before an image, or name a manifest"}
	}
	for _, c := range p {
		c.readNeighbours()
	}
	return p, nil
}

func isManifest(path string) bool {
	info, err := os.Stat(path)
	return !isNote(path) && (err != nil || !info.IsDir())
}

// findNotes returns the Markdown files among paths and below them, and the folders that it searched.
func findNotes(paths []string) (notes, folders []string, err error) {
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			notes = append(notes, root)
			continue
		}
		err = errors.Join(err, fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
			path := filepath.Join(root, name)
			switch {
			case err != nil:
				return fmt.Errorf("cannot search %s: %w", root, err)
			case name != "." && (strings.HasPrefix(d.Name(), ".") || d.Name() == "node_modules"):
				if d.IsDir() {
					return fs.SkipDir
				}
			case d.IsDir():
				folders = append(folders, path)
			case isNote(name) && d.Type().IsRegular():
				notes = append(notes, path)
			}
			return nil
		}))
	}
	return notes, folders, err
}

func (p Project) checkOnly(only []string, where string) error {
	var names []string
	for _, c := range p {
		for _, e := range c.entries {
			names = append(names, e.name, c.shown(e.name))
		}
	}
	for _, name := range only {
		if !slices.Contains(names, name) {
			return &figure.UsageError{Flag: "only", Reason: fmt.Sprintf("%s has no figure %q; %s", where, name, hint(name, names, "give the NAME of a [figures.NAME], or the image of a figure in notes"))}
		}
	}
	return nil
}

// Build makes the figures that are not current, a folder after another.
func (p Project) Build(ctx context.Context) (Report, error) { return p.each(ctx, (*Course).Build) }

// Check compares the figures with their locks, and writes nothing.
func (p Project) Check(ctx context.Context) (Report, error) { return p.each(ctx, (*Course).Check) }

func (p Project) each(ctx context.Context, do func(*Course, context.Context) (Report, error)) (all Report, err error) {
	for _, c := range p {
		report, courseErr := do(c, ctx)
		for i, e := range c.chosen()[:len(report.Outcomes)] {
			o := report.Outcomes[i]
			if o.Name = c.shown(o.Name); e.note != "" {
				o.Source = fmt.Sprintf("%s:%d", e.note, e.line)
			}
			all.Outcomes = append(all.Outcomes, o)
		}
		for _, name := range report.Leftovers {
			all.Leftovers = append(all.Leftovers, c.shown(name))
		}
		all.Indexes = append(all.Indexes, report.Indexes...)
		if err = errors.Join(err, courseErr); ctx.Err() != nil {
			break
		}
	}
	return all, err
}
