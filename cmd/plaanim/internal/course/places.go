package course

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/internal/safefile"
)

// surveyor finds where a course's names really lead.
type surveyor struct {
	*Course
	root string // the course's folder, without links
	// taken says what lies at each place of the whole project, for messages.
	taken *fileSet[string]
}

// checkPlaces refuses outputs that leave their folder or land on something of value.
func (p Project) checkPlaces(found *faults) error {
	surveyors, taken := make([]surveyor, len(p)), new(fileSet[string])
	for i, c := range p {
		root, err := safefile.Resolve(c.dir)
		s := surveyor{Course: c, root: root, taken: taken}
		if err != nil {
			return fmt.Errorf("cannot find the folder of %s: %w", c.path, err)
		}
		if err := s.reserve(); err != nil {
			return err
		}
		surveyors[i] = s
	}
	for _, s := range surveyors {
		s.takeOutputs(found)
	}
	return nil
}

// place returns a located name's key in taken. It is in lower case, as macOS and Windows ignore case.
func (s surveyor) place(located string) string { return strings.ToLower(from(s.root, located)) }

// reserve takes the places of the manifest or notes, of all inputs, and of what the build itself writes.
func (s surveyor) reserve() error {
	seen := map[string]bool{} // many figures read one file
	reserve := func(name, owner string) {
		if seen[name] {
			return
		}
		// A name that leads nowhere holds nothing to lose; reading it will fail.
		if path, err := s.locate(name); err == nil {
			s.taken.add(s.place(path), owner)
		}
		seen[name] = true
	}
	if s.notes == nil {
		reserve(filepath.Base(s.path), "the manifest")
	}
	for _, e := range slices.Concat(s.entries, s.neighbours) {
		if e.note != "" {
			reserve(e.noteName(), "a note")
		}
		for _, input := range e.figure.Inputs() {
			reserve(input, "an input of "+e.title())
		}
	}
	for _, own := range []struct {
		name, owner string
		written     bool
	}{{lockName, "the lock", true}, {indexName, "the gallery that --index writes", s.options.Index}} {
		if !own.written {
			continue
		}
		path, err := s.destination(figure.Output{Path: own.name})
		if err != nil {
			return err
		}
		if other, taken := s.taken.holder(s.place(path)); taken {
			return fmt.Errorf("%s is both %s and %s; rename it", own.name, own.owner, other)
		}
		s.taken.add(s.place(path), own.owner)
	}
	return nil
}

func (s surveyor) takeOutputs(found *faults) {
	all := slices.Concat(s.neighbours, s.entries)
	joiners := slices.DeleteFunc(slices.Clone(all), func(e *entry) bool { return e.spec.Images == nil })
	for i, e := range all {
		report := found
		if i < len(s.neighbours) {
			report = new(faults)
		}
		for _, out := range e.figure.Outputs() {
			path, err := s.destination(out)
			if err != nil {
				e.blame(report, keyOutput, "%v", err)
				continue
			}
			if other, taken := s.taken.holder(s.place(path)); taken {
				e.blame(report, keyOutput, "%s is also %s; choose another name", out.Path, other)
			} else if reader := s.globber(joiners, path); reader != nil {
				e.blame(report, keyOutput, "%s would be among the images of %s; choose another name", out.Path, reader.title())
			}
			s.taken.add(s.place(path), "an output of "+e.title())
		}
	}
}

// globber returns a figure whose pattern of images would match an output once it is written.
func (s surveyor) globber(joiners []*entry, output string) *entry {
	if series, _ := safefile.ParsePattern(output); series != nil {
		output = series.Name(0)
	}
	for _, e := range joiners {
		for _, pattern := range e.spec.Images {
			path, _ := s.locate(pattern)
			if matched, _ := filepath.Match(strings.ToLower(path), strings.ToLower(output)); matched {
				return e
			}
		}
	}
	return nil
}

// destination locates an output, if the build may write there.
func (s surveyor) destination(out figure.Output) (string, error) {
	const fix = "or run 'plaanim build --allow-outside'"
	path, err := s.locate(out.Path)
	if err != nil {
		return "", fmt.Errorf("%s: %w", out.Path, err)
	}
	inGit := func(part string) bool { return strings.EqualFold(strings.TrimRight(part, ". "), ".git") }
	if slices.ContainsFunc(strings.Split(path, string(filepath.Separator)), inGit) {
		return "", fmt.Errorf("%s is inside .git; choose another folder", out.Path)
	}
	if !s.options.AllowOutside && (filepath.IsAbs(out.Path) || !filepath.IsLocal(path)) {
		return "", fmt.Errorf("%s is not a path within the folder of %s; move it there, %s", out.Path, filepath.Base(s.path), fix)
	}
	if !out.Series {
		// A link named x.gif could lead to any kind of file.
		if info, err := os.Lstat(s.file(out.Path)); err == nil && info.Mode()&fs.ModeSymlink != 0 && !s.options.AllowOutside {
			return "", fmt.Errorf("%s is a symbolic link; remove it, %s", out.Path, fix)
		}
		return path, nil
	}
	series, err := safefile.ParsePattern(strings.ToLower(filepath.Base(path)))
	if series == nil {
		return "", errors.Join(fmt.Errorf("%s does not lead to a series of files", out.Path), err)
	}
	siblings, _ := os.ReadDir(filepath.Dir(s.file(out.Path))) // the folder may be yet to make
	for _, sibling := range siblings {
		if _, numbered := series.Frame(strings.ToLower(sibling.Name())); numbered && sibling.Type()&fs.ModeSymlink != 0 {
			return "", fmt.Errorf("%s, a frame of %s, is a symbolic link; remove it", sibling.Name(), out.Path)
		}
	}
	return path, nil
}

// locate returns where a name of the manifest leads, from the manifest's folder.
func (s surveyor) locate(name string) (string, error) {
	path, err := safefile.Resolve(s.file(name))
	if relative, err := filepath.Rel(s.root, path); err == nil {
		path = relative
	}
	return path, err
}
