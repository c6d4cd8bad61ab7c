// Package safefile writes files so that nothing is lost. Each is written under
// a temporary name beside its destination, takes its real name only when the
// whole batch is complete, and replaces only what plaanim wrote.
package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Batch is a set of files that appear together or not at all. The zero value is
// ready for use, from one goroutine at a time. Defer Abort, then Commit.
type Batch struct {
	Overwrite

	folders map[string]string // as named, to the same without links
	stages  map[string]*stage // by the folder that they serve
	made    []string          // new folders, parents first
	files   []*File
	planned map[string]*File        // by name: checked, and yet to be created
	targets map[string]bool         // of the files
	inputs  map[int64][]fs.FileInfo // by size, so that a long series compares with few
	series  []series
}

// Check refuses a name that Create would refuse for what is there. It writes nothing.
func (b *Batch) Check(name string) error {
	if b.planned == nil {
		b.folders, b.stages, b.planned, b.targets = map[string]string{}, map[string]*stage{}, map[string]*File{}, map[string]bool{}
	}
	if b.planned[name] != nil {
		return nil
	}
	target, err := b.resolve(name)
	if err != nil {
		return writeError(name, err)
	}
	f := &File{batch: b, name: name, target: target}
	if err := b.inspect(f); err != nil {
		return err
	}
	b.planned[name] = f
	return nil
}

// resolve is Resolve, with each folder resolved once.
func (b *Batch) resolve(name string) (_ string, err error) {
	named, base := filepath.Split(name)
	if base == "" {
		return "", errors.New("it has no file name; add one")
	}
	folder, known := b.folders[named]
	if !known {
		if folder, err = Resolve(named); err != nil {
			return "", err
		}
		if info, err := os.Stat(folder); err == nil && !info.IsDir() {
			return "", fmt.Errorf("%s is a file, not a folder", filepath.Clean(named))
		}
		b.folders[named] = folder
	}
	path := filepath.Join(folder, base)
	if _, err := os.Readlink(path); err == nil {
		return Resolve(path)
	}
	return path, nil
}

// Create adds a file to the batch, making any missing folders. It is a *File,
// which Commit closes if the caller has not.
func (b *Batch) Create(name string) (io.WriteCloser, error) {
	if err := b.Check(name); err != nil {
		return nil, err
	}
	f := b.planned[name]
	delete(b.planned, name)
	if b.targets[f.target] {
		return nil, writeError(name, errors.New("two outputs have this name; give each its own"))
	}
	s, err := b.stage(filepath.Dir(f.target))
	if err == nil {
		f.temporary = s.name(len(b.files))
		f.open, err = os.OpenFile(f.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	if err != nil {
		return nil, writeError(name, err)
	}
	b.files, b.targets[f.target] = append(b.files, f), true
	return f, nil
}

// WriteFile adds a file with the given content to the batch.
func (b *Batch) WriteFile(name string, content []byte) error {
	f, err := b.Create(name)
	if err != nil {
		return err
	}
	if _, err := f.Write(content); err != nil {
		return err
	}
	return f.Close()
}

func (b *Batch) stage(folder string) (*stage, error) {
	if s := b.stages[folder]; s != nil {
		return s, nil
	}
	if err := b.makeFolder(folder); err != nil {
		return nil, err
	}
	s, err := newStage(folder)
	if err == nil {
		b.stages[folder] = s
	}
	return s, err
}

// makeFolder is os.MkdirAll that remembers what it made.
func (b *Batch) makeFolder(folder string) error {
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) || folder == filepath.Dir(folder) {
		return err
	}
	if err := b.makeFolder(filepath.Dir(folder)); err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o777); err == nil {
		b.made = append(b.made, folder)
	} else if !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// Abort removes what the batch has written and the folders that it made, as far
// as it can; a later batch sweeps up the rest. After Commit it does nothing.
func (b *Batch) Abort() {
	for _, f := range b.files {
		if !f.complete {
			_ = f.open.Close()
		}
	}
	for _, s := range b.stages {
		s.remove()
	}
	for _, folder := range slices.Backward(b.made) {
		_ = os.Remove(folder) // fails, rightly, if another run has put files there
	}
	*b = Batch{Overwrite: b.Overwrite, inputs: b.inputs}
}
