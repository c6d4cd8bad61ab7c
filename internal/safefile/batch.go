// Package safefile writes files so that a failure loses nothing. Each is
// written under a temporary name beside its destination, and takes its real
// name only when the whole batch is complete.
package safefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// Batch is a set of files that appear together or not at all. The zero value is
// ready for use, from several goroutines if need be. Defer Abort, then Commit.
type Batch struct {
	mu      sync.Mutex
	folders map[string]string // as named, to the same without links
	stages  map[string]*stage // by the folder that they serve
	made    []string          // new folders, parents first
	files   []pending
	targets map[string]bool
	open    []*os.File
	inputs  map[int64][]fs.FileInfo // by size, so that a long series compares with few
	series  []series
}

// pending is a file that waits under a temporary name.
type pending struct {
	name, temporary, target string
	keepMode                fs.FileMode // of the file that it replaces; 0 if there is none
}

// Protect names files that the run reads. The batch refuses to replace them,
// under any name, and never removes them. Names of no file are ignored.
func (b *Batch) Protect(inputs ...string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.inputs == nil {
		b.inputs = map[int64][]fs.FileInfo{}
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil {
			b.inputs[info.Size()] = append(b.inputs[info.Size()], info)
		}
	}
}

func (b *Batch) isInput(info fs.FileInfo) bool {
	return slices.ContainsFunc(b.inputs[info.Size()], func(input fs.FileInfo) bool { return os.SameFile(input, info) })
}

// Reserve adds path to the batch, making any missing folders, and returns the
// temporary name under which the caller must create the file.
func (b *Batch) Reserve(path string) (string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.targets == nil {
		b.folders, b.stages, b.targets = map[string]string{}, map[string]*stage{}, map[string]bool{}
	}
	file, err := b.plan(path)
	if err != nil {
		return "", writeError(path, err)
	}
	b.files = append(b.files, file)
	b.targets[file.target] = true
	return file.temporary, nil
}

func (b *Batch) plan(path string) (pending, error) {
	target, old, err := b.resolve(path)
	file := pending{name: path, target: target}
	switch {
	case err != nil:
		return file, err
	case b.targets[target]:
		return file, errors.New("two outputs have this name; give each its own")
	case old == nil:
	case old.IsDir():
		return file, errors.New("it is a folder; name a file")
	case !old.Mode().IsRegular():
		return file, errors.New("it is not a regular file; choose another name")
	case b.isInput(old):
		return file, errors.New("it is also an input; choose another name")
	case old.Mode()&0o222 == 0:
		return file, errors.New("it is read-only; make it writable or choose another name")
	default:
		file.keepMode = old.Mode().Perm()
	}
	folder := filepath.Dir(target)
	if b.stages[folder] == nil {
		fresh, err := newStage(folder)
		if err != nil {
			return file, err
		}
		b.stages[folder] = fresh
	}
	file.temporary = b.stages[folder].name(len(b.files))
	return file, nil
}

// Create adds path to the batch and returns an unbuffered writer for it, which
// stays open until Commit or Abort. For many files use Write or WriteFile.
func (b *Batch) Create(path string) (io.Writer, error) {
	w, err := b.create(path)
	if err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.open = append(b.open, w.file)
	return w, nil
}

func (b *Batch) create(path string) (namedWriter, error) {
	temporary, err := b.Reserve(path)
	if err != nil {
		return namedWriter{}, err
	}
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return namedWriter{file, path}, writeError(path, err)
}

// Write adds path to the batch with what fill writes, which is buffered.
func (b *Batch) Write(path string, fill func(io.Writer) error) error {
	return b.write(path, func(w io.Writer) error {
		buffered := bufio.NewWriterSize(w, 32<<10)
		if err := fill(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

// WriteFile adds path to the batch with the given content.
func (b *Batch) WriteFile(path string, content []byte) error {
	return b.write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func (b *Batch) write(path string, fill func(io.Writer) error) error {
	w, err := b.create(path)
	if err != nil {
		return err
	}
	if err := fill(w); err != nil {
		_ = w.file.Close()
		return err
	}
	return writeError(path, w.file.Close())
}

// Commit gives every file its real name, then removes the surplus frames of any
// series. It leaves the batch empty, whether or not it fails.
func (b *Batch) Commit() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	defer b.discard()
	// Whatever can fail comes before the first rename. Some file systems report
	// a full disk only on closing.
	for _, open := range b.open {
		if err := open.Close(); err != nil {
			at := slices.IndexFunc(b.files, func(f pending) bool { return f.temporary == open.Name() })
			return writeError(b.files[at].name, err)
		}
	}
	for _, file := range b.files {
		if file.keepMode != 0 {
			// FAT and some network shares have no modes to keep, and say so by failing.
			_ = os.Chmod(file.temporary, file.keepMode)
		}
	}
	for _, file := range b.files {
		if err := os.Rename(file.temporary, file.target); err != nil {
			return writeError(file.name, err)
		}
	}
	b.made = nil
	for _, s := range b.series {
		if err := b.removeSurplus(s); err != nil {
			return err
		}
	}
	return nil
}

// Abort removes what the batch has written and the folders that it made. After
// Commit it does nothing.
func (b *Batch) Abort() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.discard()
}

// discard tidies up as far as it can; a later batch sweeps up the rest.
func (b *Batch) discard() {
	for _, open := range b.open {
		_ = open.Close()
	}
	for _, s := range b.stages {
		s.remove()
	}
	for _, folder := range slices.Backward(b.made) {
		_ = os.Remove(folder) // fails, rightly, if another run has put files there
	}
	b.folders, b.stages, b.targets = nil, nil, nil
	b.made, b.files, b.open, b.series = nil, nil, nil, nil
}

// namedWriter reports errors under the file's real name.
type namedWriter struct {
	file *os.File
	name string
}

func (w namedWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	return n, writeError(w.name, err)
}

// writeError puts the name that the user gave in place of a temporary one.
func writeError(name string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}
