package course

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/plaanim/plaanim/internal/safefile"
)

// settle is how long files must be quiet, as one save can be several writes and renames.
const settle = 60 * time.Millisecond

// Watch builds paths, and again whenever one of them or a figure's input is
// saved, until ctx ends. It passes on each build's result, faults included.
func Watch(ctx context.Context, paths []string, o Options, built func(Report, error)) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer func() { _ = watcher.Close() }()
	for {
		// Each file is stamped before it is read, so that no save is missed.
		seen := stamps{}
		seen.addSources(paths)
		p, err := Open(paths, o)
		seen.addInputs(p)
		if err := watchFolders(watcher, paths, seen); err != nil {
			return err
		}
		var report Report
		if err == nil {
			report, err = p.Build(ctx)
			o.All, o.Force = false, false // They are for the files as they were at the start.
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		built(report, err)

		// Events only wake the loop: the build's own files cause some too.
		for {
			now := stamps{}
			now.addSources(paths)
			now.addInputs(p)
			if !maps.Equal(now, seen) {
				break
			}
			if !awaitQuiet(ctx, watcher) {
				return nil
			}
			if err := watchFolders(watcher, paths, seen); err != nil {
				return err
			}
		}
	}
}

// stamps says of each file when it was changed; one that is missing has the zero stamp.
type stamps map[string]stamp

type stamp struct{ changed, size int64 }

func (s stamps) add(path string) {
	s[path] = stamp{}
	if info, err := os.Stat(path); err == nil {
		s[path] = stamp{info.ModTime().UnixNano(), info.Size()}
	}
}

// addSources adds the manifest, or the notes that have figures.
func (s stamps) addSources(paths []string) {
	files, _, _ := findNotes(paths) // Open reports what cannot be read.
	for _, path := range files {
		s.add(path)
		if !isNote(path) {
			continue
		}
		if text, err := readNote(path); text == nil && err == nil {
			delete(s, path) // It may be a figure's own table.
		}
	}
}

func (s stamps) addInputs(p Project) {
	for _, c := range p {
		for _, e := range c.entries {
			for _, name := range e.figure.Inputs() {
				s.add(c.file(name))
			}
		}
	}
}

// watchFolders watches folders rather than files, because editors save by renaming.
func watchFolders(watcher *fsnotify.Watcher, paths []string, files stamps) error {
	sources, searched, _ := findNotes(paths)
	folders := map[string]bool{}
	for _, folder := range searched {
		folders[folder] = true
	}
	for _, file := range slices.AppendSeq(sources, maps.Keys(files)) {
		if target, err := filepath.EvalSymlinks(file); err == nil {
			folders[filepath.Dir(target)] = true
		}
		folder := filepath.Dir(file)
		for !safefile.Exists(folder) && folder != filepath.Dir(folder) {
			folder = filepath.Dir(folder)
		}
		folders[folder] = true
	}
	for folder := range folders {
		if err := watcher.Add(folder); err != nil && safefile.Exists(folder) {
			return fmt.Errorf("cannot watch %s: %w", folder, err)
		}
	}
	return nil
}

// awaitQuiet waits for an event and then for a pause. It returns false if ctx ends first.
func awaitQuiet(ctx context.Context, watcher *fsnotify.Watcher) bool {
	var quiet, overdue <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return false
		case <-quiet:
			return true
		case <-overdue: // Some other file, such as a log, is never quiet.
			return true
		case <-watcher.Events:
		case <-watcher.Errors: //nolint:errcheck // Events were lost, and the stamps will tell which.
		}
		if quiet = time.After(settle); overdue == nil {
			overdue = time.After(time.Second)
		}
	}
}
