package safefile

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

const (
	maxLinks  = 40
	separator = string(filepath.Separator)
)

// Resolve returns the absolute name, without links, of the file that writing to
// path would change. Neither it nor its folders need exist, and a symbolic link
// leads to its target even if that is missing.
func Resolve(path string) (string, error) {
	if !filepath.IsAbs(path) {
		// Abs cancels "link/.." without following the link, as only Windows does.
		here, err := os.Getwd()
		if runtime.GOOS == "windows" {
			path, err = filepath.Abs(path)
		} else {
			path = here + separator + path
		}
		if err != nil {
			return "", err
		}
	}
	links := 0
	return follow(path, &links)
}

func follow(path string, links *int) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	parent, base := filepath.Split(strings.TrimRight(filepath.FromSlash(path), separator))
	if err == nil || base == "" {
		return target, err
	}
	folder, err := follow(parent, links)
	if err != nil {
		return "", err
	}
	path = filepath.Join(folder, base)
	if target, _ = os.Readlink(path); target == "" {
		return path, nil
	}
	if *links++; *links > maxLinks {
		return "", errors.New("its symbolic links form a loop")
	}
	if !filepath.IsAbs(target) {
		target = folder + separator + target
	}
	return follow(target, links)
}

// Same reports whether two names lead to one file, which need not exist yet.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	a, errA = Resolve(a)
	b, errB = Resolve(b)
	return errA == nil && errB == nil && a == b
}

// Exists reports whether anything is at path, even a link that leads nowhere.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
