package figure

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/internal/safefile"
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
		return safefile.Same(f.path(out.Path), path)
	}
	folder, _ := filepath.Split(pattern.Name(0))
	path, _ = safefile.Resolve(path) // a name that leads nowhere is no frame
	namesake := folder + filepath.Base(path)
	_, numbered := pattern.Frame(namesake)
	return numbered && safefile.Same(namesake, path)
}

func (f *Figure) newBatch(env Env) *safefile.Batch {
	batch := &safefile.Batch{Overwrite: env.Overwrite}
	batch.Force = batch.Force || f.force
	batch.Protect(f.paths(f.Inputs())...)
	return batch
}

// checkDestinations refuses outputs that cannot or must not be written now.
func (f *Figure) checkDestinations(env Env) error {
	for _, out := range f.outputs {
		if out.Format == MP4 {
			if err := gifout.CheckMP4(); err != nil {
				return fmt.Errorf("%s: %w", out.Path, err)
			}
		}
	}
	batch := f.newBatch(env)
	for _, out := range f.outputs {
		var err error
		switch {
		case out.streamed() || env.InMemory:
		case f.readsFrom(env.Stdin, f.path(out.Path)):
			err = usagef("output", "%s would replace the file that standard input reads; choose another name", out.Path)
		case !batch.Force && f.mayBeAnImage(out):
			err = fmt.Errorf("%s looks like one of the pictures to join; give -o the name of the animation, or add --force to replace it", out.Path)
		default:
			err = batch.Check(f.firstFile(out))
		}
		if err != nil {
			return adviseForce(err)
		}
	}
	return nil
}

// mayBeAnImage reports whether out may be the first match of gif -o frames/*.png,
// in which the output's name was forgotten. plaanim may well have written that file.
func (f *Figure) mayBeAnImage(out Output) bool {
	return f.command.Name == cmdGIF && f.spec.Streams && out.page() && safefile.Exists(f.path(out.Path)) &&
		filepath.Dir(out.Path) == filepath.Dir(f.spec.Images[0])
}

// adviseForce adds the ways out to a refusal to replace a file.
func adviseForce(err error) error {
	if _, foreign := errors.AsType[*safefile.ForeignError](err); foreign {
		return fmt.Errorf("%w; choose another name, or add --force to replace it", err)
	}
	return err
}

// surplusNotes says what became of the files beyond the end of a series.
func surplusNotes(s safefile.Surplus) (notes []string) {
	span := func(names []string) string {
		if len(names) <= 3 {
			return series(names, "and")
		}
		return fmt.Sprintf("%s files from %s to %s", prose.Thousands(len(names)), names[0], names[len(names)-1])
	}
	if len(s.Removed) > 0 {
		notes = append(notes, "removed "+span(s.Removed)+", left from a longer run")
	}
	if len(s.Kept) > 0 {
		notes = append(notes, "kept "+span(s.Kept)+", beyond the end of the series, as possibly your own work")
	}
	return notes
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
