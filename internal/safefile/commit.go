package safefile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/plaanim/plaanim/internal/seal"
)

// Commit gives every file its real name, or none. Then it removes the surplus
// frames of any series. It leaves the batch empty, whether or not it fails.
func (b *Batch) Commit() (Surplus, error) {
	defer b.Abort()
	var changed, repeated []*File
	for _, f := range b.files {
		if err := f.Close(); err != nil {
			return Surplus{}, err
		}
		// Somebody may have saved a file there during the work.
		if err := b.inspect(f); err != nil {
			return Surplus{}, err
		}
		if !seal.Fits(f.name) {
			b.Record.add(f.sum)
		}
		if f.repeatsOld() {
			repeated = append(repeated, f)
		} else {
			changed = append(changed, f)
		}
	}
	if err := secure(changed); err != nil {
		return Surplus{}, err
	}
	for i, f := range changed {
		if err := os.Rename(f.temporary, f.target); err != nil {
			return Surplus{}, errors.Join(writeError(f.name, err), restore(changed[:i]))
		}
	}
	// Leaving these in place saves waiting for the disk. The time is for make.
	for _, f := range repeated {
		_ = os.Chtimes(f.target, time.Time{}, time.Now())
	}
	b.made = nil
	return b.removeSurplus(), nil
}

// secure prepares the files that replace others, so that neither a power cut
// nor a failed rename can lose anything.
func secure(files []*File) error {
	// A file system serves the syncs that wait together with one write of its journal.
	const together = 32
	var group errgroup.Group
	group.SetLimit(together)
	var last *File
	for i, f := range files {
		if f.old == nil {
			continue
		}
		if earlier := last; earlier != nil {
			group.Go(func() error { return earlier.sync(syncToDrive) })
		}
		if last = f; i < len(files)-1 { // nothing can fail after the last rename
			group.Go(func() error { return writeError(f.name, linkOrCopy(f.target, f.backup())) })
		}
	}
	if err := group.Wait(); err != nil || last == nil {
		return err
	}
	return last.sync((*os.File).Sync)
}

func linkOrCopy(from, to string) error {
	if os.Link(from, to) == nil {
		return nil
	}
	// FAT has no hard links, and Linux allows none to another user's file.
	old, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = old.Close() }()
	info, err := old.Stat()
	if err != nil {
		return err
	}
	backup, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(backup, old)
	return errors.Join(err, backup.Close())
}

// restore undoes the renaming of files.
func restore(files []*File) error {
	var failures []error
	for _, f := range slices.Backward(files) {
		var err error
		if f.old == nil {
			err = os.Remove(f.target)
		} else {
			err = os.Rename(f.backup(), f.target)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s is new, and cannot be put back: %w", f.name, errors.Unwrap(err)))
		}
	}
	return errors.Join(failures...)
}
