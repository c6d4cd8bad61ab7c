package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/plaanim/plaanim/internal/seal"
)

// File is a file of a batch, which waits under a temporary name. It is not buffered.
type File struct {
	batch *Batch
	// The name is as the caller gave it, and the target is where that leads.
	name, target, temporary string
	old                     fs.FileInfo // what it replaces; nil for nothing
	open                    *os.File
	size                    int64
	complete                bool
	sum                     seal.Checksum // once complete, if it has no room for a seal
}

// Name returns the temporary name. Scratch files may be put beside it.
func (f *File) Name() string { return f.temporary }

func (f *File) Write(p []byte) (int, error) {
	n, err := f.open.Write(p)
	f.size += int64(n)
	return n, writeError(f.name, err)
}

// Close completes the file. Some file systems report a full disk only now.
func (f *File) Close() error {
	if f.complete {
		return nil
	}
	err := f.open.Close()
	if err == nil && !seal.Fits(f.name) {
		f.sum, err = textSum(f.temporary)
	}
	if err != nil {
		return writeError(f.name, err)
	}
	f.complete, f.open = true, nil
	if seal.Fits(f.name) {
		return nil
	}
	f.old = nil // to be judged again, now that there is something to compare with
	return f.batch.inspect(f)
}

// repeatsOld reports whether the file has the very bytes of the one that it replaces.
func (f *File) repeatsOld() bool {
	if f.old == nil || f.old.Size() != f.size {
		return false
	}
	var files [2]*os.File
	for i, path := range []string{f.target, f.temporary} {
		file, err := os.Open(path)
		if err != nil {
			return false
		}
		defer func() { _ = file.Close() }()
		files[i] = file
	}
	const block = 64 << 10
	a, b := make([]byte, min(f.size, block)), make([]byte, min(f.size, block))
	for left := f.size; left > 0; left -= block {
		a, b = a[:min(left, block)], b[:min(left, block)]
		_, errA := io.ReadFull(files[0], a)
		_, errB := io.ReadFull(files[1], b)
		if errA != nil || errB != nil || !bytes.Equal(a, b) {
			return false
		}
	}
	return true
}

// backup returns the name under which the old file is kept until all are renamed.
func (f *File) backup() string { return f.temporary + ".old" }

// sync gives the file the permissions of the old one, and flushes it.
func (f *File) sync(flush func(*os.File) error) error {
	file, err := os.OpenFile(f.temporary, os.O_WRONLY, 0)
	if err != nil {
		return writeError(f.name, err)
	}
	defer func() { _ = file.Close() }()
	// FAT and some network shares have no modes or cannot sync, and say so by failing.
	_ = file.Chmod(f.old.Mode().Perm())
	if err := flush(file); !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
		return writeError(f.name, err)
	}
	return nil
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
