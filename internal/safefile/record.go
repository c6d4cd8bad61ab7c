package safefile

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/plaanim/plaanim/internal/seal"
)

// recordBytes holds the newest 2,000 checksums at least.
const recordBytes = 64 << 10

// Record is the path of a list of the checksums of files written lately, or ""
// for none. It holds no names. Losing it only makes a batch refuse more, so its
// errors are ignored.
type Record string

// UserRecord returns the record in $PLAANIM_CACHE, or else in the user's cache folder.
func UserRecord() Record {
	folder := os.Getenv("PLAANIM_CACHE")
	if folder == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		folder = filepath.Join(cache, "plaanim")
	}
	return Record(filepath.Join(folder, "written"))
}

func recordLine(sum seal.Checksum) []byte { return fmt.Appendf(nil, "%08x %d\n", sum.CRC, sum.Length) }

func (r Record) has(sum seal.Checksum) bool {
	lines, _ := os.ReadFile(string(r))
	return bytes.Contains(lines, recordLine(sum))
}

func (r Record) add(sum seal.Checksum) {
	if r == "" || os.MkdirAll(filepath.Dir(string(r)), 0o700) != nil {
		return
	}
	lock := flock.New(string(r) + ".lock")
	_ = lock.Lock()
	defer func() { _ = lock.Unlock() }()
	file, err := os.OpenFile(string(r), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	_, _ = file.Write(recordLine(sum))
	info, err := file.Stat()
	_ = file.Close()
	if err != nil || info.Size() < 2*recordBytes {
		return
	}
	if lines, _ := os.ReadFile(string(r)); len(lines) > recordBytes {
		_, newest, _ := bytes.Cut(lines[len(lines)-recordBytes:], []byte("\n"))
		if os.WriteFile(string(r)+".new", newest, 0o600) == nil {
			_ = os.Rename(string(r)+".new", string(r))
		}
	}
}
