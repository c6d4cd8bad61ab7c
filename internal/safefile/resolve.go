package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const maxLinks = 40

// resolve returns the absolute name of the file that writing to path would
// change, and that file if it exists. A symbolic link leads to its target, even
// to a missing one.
func (b *Batch) resolve(path string) (string, fs.FileInfo, error) {
	for range maxLinks {
		named, base := filepath.Split(path)
		if base == "" {
			return "", nil, errors.New("it has no file name; add one")
		}
		folder, err := b.folder(named)
		if err != nil {
			return "", nil, err
		}
		path = filepath.Join(folder, base)
		info, err := os.Lstat(path)
		if errors.Is(err, fs.ErrNotExist) {
			return path, nil, nil
		}
		if err != nil || info.Mode()&fs.ModeSymlink == 0 {
			return path, info, err
		}
		if path, err = os.Readlink(path); err != nil {
			return "", nil, err
		}
		if !filepath.IsAbs(path) {
			// Join would cancel "link/.." without following the link.
			path = folder + string(filepath.Separator) + path
		}
	}
	return "", nil, errors.New("its symbolic links form a loop")
}

// folder makes the named folder if need be, and returns its absolute name
// without links.
func (b *Batch) folder(named string) (string, error) {
	if known, ok := b.folders[named]; ok {
		return known, nil
	}
	if err := b.makeFolder(named + "."); err != nil {
		return "", err
	}
	folder, err := filepath.EvalSymlinks(named + ".")
	if err != nil {
		return "", err
	}
	if !filepath.IsAbs(folder) {
		if folder, err = absolute(folder); err != nil {
			return "", err
		}
	}
	b.folders[named] = folder
	return folder, nil
}

// absolute is filepath.Abs for a working directory that may have been reached
// through a link, where ".." is not what its name suggests.
func absolute(relative string) (string, error) {
	if !strings.HasPrefix(relative, "..") {
		full, err := filepath.Abs(relative)
		if err != nil {
			return "", err
		}
		return filepath.EvalSymlinks(full)
	}
	here, err := absolute(".")
	return filepath.Join(here, relative), err
}

// makeFolder is os.MkdirAll that remembers what it made.
func (b *Batch) makeFolder(folder string) error {
	info, err := os.Stat(folder)
	if err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, not a folder", folder)
	}
	if err == nil {
		return nil
	}
	// Dir would cancel "link/.." without following the link.
	parent, _ := filepath.Split(filepath.FromSlash(folder))
	if parent = strings.TrimRight(parent, string(filepath.Separator)); parent != "" && len(parent) < len(folder) {
		if err := b.makeFolder(parent); err != nil {
			return err
		}
	}
	if err = os.Mkdir(folder, 0o777); err == nil {
		b.made = append(b.made, folder)
	} else if !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
