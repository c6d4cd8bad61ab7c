package safefile

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/plaanim/plaanim/internal/seal"
)

// Overwrite says which files a batch may replace, besides those that are empty,
// have an intact seal, or say the same as what replaces them.
type Overwrite struct {
	// Force allows any.
	Force bool
	// Vouch, if set, reports whether the file of that name is known to be as plaanim wrote it.
	Vouch func(name string) bool
	// Record knows the files that have no room for a seal.
	Record Record
}

// ForeignError is the refusal to replace a file that may hold somebody's work.
type ForeignError struct {
	Name string
	// Changed says that plaanim did write it once.
	Changed bool
}

func (e *ForeignError) Error() string {
	if e.Changed {
		return e.Name + " has been changed since plaanim wrote it"
	}
	return e.Name + " exists and may be your own work"
}

// Unwrap returns fs.ErrExist.
func (*ForeignError) Unwrap() error { return fs.ErrExist }

func (o Overwrite) vouches(name string) bool { return o.Vouch != nil && o.Vouch(name) }

// check refuses to replace f.old, unless nothing would be lost. Of a format
// without seals it can tell only once f is complete.
func (o Overwrite) check(f *File) error {
	if f.old == nil || f.old.Size() == 0 || o.Force {
		return nil
	}
	var found seal.Seal
	if seal.Fits(f.name) {
		found = readSeal(f.target, f.name)
	} else if !f.complete {
		return nil
	} else if old, err := textSum(f.target); err == nil && (old == f.sum || o.Record.has(old)) {
		return nil
	}
	if found.Intact || o.vouches(f.name) {
		return nil
	}
	return &ForeignError{f.name, found.Present}
}

func readSeal(path, name string) seal.Seal {
	file, err := os.Open(path)
	if err != nil {
		return seal.Seal{}
	}
	defer func() { _ = file.Close() }()
	return seal.Read(file, name)
}

func textSum(path string) (seal.Checksum, error) {
	file, err := os.Open(path)
	if err != nil {
		return seal.Checksum{}, err
	}
	defer func() { _ = file.Close() }()
	return seal.OfText(file)
}

// Protect names files that the run reads. The batch refuses to replace them,
// under any name, and never removes them. Names of no file are ignored.
func (b *Batch) Protect(inputs ...string) {
	if b.inputs == nil {
		b.inputs = map[int64][]fs.FileInfo{}
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil {
			b.inputs[info.Size()] = append(b.inputs[info.Size()], info)
		}
	}
}

// untouchable returns the reason, if any, for which not even Force may replace a file.
func (b *Batch) untouchable(info fs.FileInfo) error {
	switch {
	case info.IsDir():
		return errors.New("it is a folder; name a file")
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file; choose another name")
	case slices.ContainsFunc(b.inputs[info.Size()], func(input fs.FileInfo) bool { return os.SameFile(input, info) }):
		return errors.New("it is also an input; choose another name")
	case info.Mode()&0o222 == 0:
		return errors.New("it is read-only; make it writable or choose another name")
	}
	return nil
}

// inspect looks at what f would replace, and judges it unless it is the same as last time.
func (b *Batch) inspect(f *File) error {
	old, err := os.Lstat(f.target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.old = nil
		return nil
	case err != nil:
		return writeError(f.name, err)
	case f.old != nil && os.SameFile(old, f.old) && old.Size() == f.old.Size() && old.ModTime().Equal(f.old.ModTime()):
		return nil
	}
	if err := b.untouchable(old); err != nil {
		return writeError(f.name, err)
	}
	f.old = old
	return b.check(f)
}
