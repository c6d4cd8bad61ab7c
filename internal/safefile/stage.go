package safefile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gofrs/flock"
)

const (
	stagePrefix = ".plaanim-"
	stageSuffix = ".tmp"
	tokenLength = 12
	lockName    = "lock"
)

// stage is a hidden folder for the temporary files of one batch in one folder.
// Its owner holds a lock, which the system releases however the process ends:
// that tells a killed run's stage from a live one's.
type stage struct {
	path string
	lock *flock.Flock
}

func stageAt(path string, lockFlag int) *stage {
	return &stage{path, flock.New(filepath.Join(path, lockName), flock.SetFlag(os.O_RDWR|lockFlag))}
}

func newStage(folder string) (*stage, error) {
	sweep(folder)
	// Until it is locked, another run's sweep may take a stage for abandoned.
	for range 100 {
		s := stageAt(filepath.Join(folder, stagePrefix+rand.Text()[:tokenLength]+stageSuffix), os.O_CREATE)
		err := os.Mkdir(s.path, 0o700)
		if errors.Is(err, fs.ErrNotExist) {
			// Another run made the folder, failed, and took it away again.
			err = os.MkdirAll(s.path, 0o777)
		}
		if err != nil {
			return nil, err
		}
		locked, lockErr := s.lock.TryLock()
		_, err = os.Stat(s.lock.Path())
		// Where the file system has no locks, no sweep can take one either.
		if err == nil && (locked || lockErr != nil) {
			return s, nil
		}
		s.remove()
		if lockErr != nil && !errors.Is(lockErr, fs.ErrNotExist) {
			return nil, lockErr
		}
	}
	return nil, errors.New("another program keeps removing temporary files from its folder")
}

func (s *stage) name(number int) string { return filepath.Join(s.path, strconv.Itoa(number)) }

// remove deletes the lock last, so that a later sweep can finish the job.
func (s *stage) remove() {
	for _, name := range list(s.path) {
		if name != lockName {
			_ = os.RemoveAll(filepath.Join(s.path, name))
		}
	}
	err := os.Remove(s.lock.Path())
	_ = s.lock.Unlock()
	if err != nil {
		_ = os.Remove(s.lock.Path()) // Windows deletes no open file
	}
	_ = os.Remove(s.path)
}

// sweep removes the stages that killed runs left in a folder.
func sweep(folder string) {
	for _, name := range list(folder) {
		if len(name) != len(stagePrefix)+tokenLength+len(stageSuffix) ||
			!strings.HasPrefix(name, stagePrefix) || !strings.HasSuffix(name, stageSuffix) {
			continue
		}
		s := stageAt(filepath.Join(folder, name), 0)
		if info, err := os.Lstat(s.path); err != nil || !info.IsDir() {
			continue
		}
		if locked, err := s.lock.TryLock(); locked {
			s.remove()
		} else if errors.Is(err, fs.ErrNotExist) {
			_ = os.Remove(s.path) // only if empty
		}
	}
}

// list returns the names in a folder, unsorted, as far as it can be read.
func list(folder string) []string {
	dir, err := os.Open(folder)
	if err != nil {
		return nil
	}
	names, _ := dir.Readdirnames(0)
	_ = dir.Close()
	return names
}
