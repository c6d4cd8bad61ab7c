package figure

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/safefile"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
	"github.com/plaanim/plaanim/learn/historyfile"
)

// The checks here keep an output from costing anyone a file. They come before
// the work; safefile makes sure again when it writes.

// checkClashes refuses an output that is an input, or is another output.
func (f *Figure) checkClashes() error {
	for i, out := range f.outputs {
		for _, earlier := range f.outputs[:i] {
			if f.covers(out, f.firstFile(earlier)) || f.covers(earlier, f.firstFile(out)) {
				if out.Path == earlier.Path {
					return usagef("output", "%s is given twice; name each output once", out.Path)
				}
				return usagef("output", "%s and %s are the same file; name each output once", earlier.Path, out.Path)
			}
		}
	}
	for _, input := range f.Inputs() {
		for _, out := range f.outputs {
			if !out.streamed() && f.covers(out, f.path(input)) {
				return usagef("output", "%s would replace the input %s; choose another name", out.Path, input)
			}
		}
	}
	return nil
}

// pattern returns the names of a series where they are on disk, or nil for one file.
func (f *Figure) pattern(out Output) (*safefile.Pattern, error) {
	if !out.Series {
		return nil, nil
	}
	return safefile.ParsePattern(f.path(out.Path))
}

func (f *Figure) firstFile(out Output) string {
	if pattern, _ := f.pattern(out); pattern != nil {
		return pattern.Name(0)
	}
	return f.path(out.Path)
}

// covers reports whether writing out could replace the file at path.
func (f *Figure) covers(out Output, path string) bool {
	pattern, _ := f.pattern(out)
	if pattern == nil {
		return sameFile(f.path(out.Path), path)
	}
	folder, _ := filepath.Split(pattern.Name(0))
	path = realPath(path)
	namesake := folder + filepath.Base(path)
	_, numbered := pattern.Frame(namesake)
	return numbered && sameFile(namesake, path)
}

// sameFile reports whether two names lead to one file, which need not exist yet.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil {
		return realPath(a) == realPath(b)
	}
	return os.SameFile(infoA, infoB)
}

// realPath makes path absolute, and follows the links in as much of it as exists.
func realPath(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		path = full
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// checkDestinations refuses outputs that cannot or must not be written now.
func (f *Figure) checkDestinations(stdin io.Reader) error {
	for _, out := range f.outputs {
		var err error
		switch {
		case out.Format == MP4:
			if err = gifout.CheckMP4(); err != nil {
				err = fmt.Errorf("%s: %w", out.Path, err)
			}
		case !out.guarded():
		case f.readsFrom(stdin, f.path(out.Path)):
			err = usagef("output", "%s would replace the file that standard input reads; choose another name", out.Path)
		case out.Format == HTML:
			err = f.checkOurs(out, gifout.IsPlayer)
		case f.command.Name != cmdData:
			err = f.checkOurs(out, func(old io.Reader) bool { return historyfile.Ours(tableFormat(out.Format), old) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkDataFiles does for the data command's CSV what checkDestinations cannot.
// Nothing tells such a file from the user's own, so it may replace only the same bytes.
func (f *Figure) checkDataFiles(d *learn.Data) error {
	unchanged := func(old io.Reader) bool {
		before, after := sha256.New(), sha256.New()
		_, err := io.Copy(before, old)
		return err == nil && datafile.WriteCSV(after, d) == nil && bytes.Equal(before.Sum(nil), after.Sum(nil))
	}
	for _, out := range f.outputs {
		if out.table() && out.guarded() {
			if err := f.checkOurs(out, unchanged); err != nil {
				return err
			}
		}
	}
	return nil
}

// readsFrom reports whether the figure reads standard input, and that is the file at path.
func (f *Figure) readsFrom(stdin io.Reader, path string) bool {
	redirected, ok := stdin.(*os.File)
	if !ok || !f.readsStream() {
		return false
	}
	in, inErr := redirected.Stat()
	out, outErr := os.Stat(path)
	return inErr == nil && outErr == nil && os.SameFile(in, out)
}

// checkOurs refuses to replace a text file unless ours finds nothing of anyone's in it.
func (f *Figure) checkOurs(out Output, ours func(io.Reader) bool) error {
	path := f.path(out.Path)
	if old, err := os.Stat(path); f.force || err != nil || !old.Mode().IsRegular() || old.Size() == 0 {
		return nil // There is nothing to lose, or nothing that safefile will write to.
	}
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("cannot tell whether plaanim wrote %s: %w; choose another name, or add --force", out.Path, errors.Unwrap(err))
	}
	defer func() { _ = file.Close() }()
	if !ours(file) {
		return fmt.Errorf("%s exists and may be your own work; choose another name, or add --force to replace it", out.Path)
	}
	return nil
}
