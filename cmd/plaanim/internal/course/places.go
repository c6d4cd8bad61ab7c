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

// place is where a name really leads: a path from the manifest's folder with
// no link in it. It is in lower case, as macOS and Windows ignore case.
type place struct {
	path   string
	series *safefile.Pattern // path is then its first file
	owner  string            // what is there, for messages
}

func (p place) covers(other place) bool {
	if p.series == nil {
		return p.path == other.path
	}
	_, numbered := p.series.Frame(other.path)
	return numbered
}

func (p place) overlaps(other place) bool { return p.covers(other) || other.covers(p) }

// surveyor finds places.
type surveyor struct {
	*Course
	here, root string // the working folder and the manifest's, without links
}

// checkPlaces refuses outputs that leave the folder or land on something of value.
func (c *Course) checkPlaces(found *faults) error {
	s := surveyor{Course: c}
	here, err := os.Getwd()
	if err == nil {
		s.here, err = filepath.EvalSymlinks(here)
	}
	if err == nil {
		s.root, err = s.follow(c.dir)
	}
	if err != nil {
		return fmt.Errorf("cannot find the manifest's folder: %w", err)
	}
	taken, err := s.reserved()
	if err != nil {
		return err
	}
	for _, e := range c.entries {
		for _, out := range e.figure.Outputs() {
			p, err := s.destination(out)
			if err != nil {
				e.blame(found, keyOutput, "%v", err)
				continue
			}
			if i := slices.IndexFunc(taken, p.overlaps); i >= 0 {
				e.blame(found, keyOutput, "%s is also %s; choose another name", out.Path, taken[i].owner)
			} else if reader := s.globber(p); reader != nil {
				e.blame(found, keyOutput, "%s would be among the images of the figure %s; choose another name", out.Path, reader.name)
			}
			p.owner = "an output of the figure " + e.name
			taken = append(taken, p)
		}
	}
	return nil
}

// reserved returns the places of the manifest, of all inputs, and of what the build itself writes.
func (s surveyor) reserved() ([]place, error) {
	var taken []place
	reserve := func(name, owner string) {
		// A name that leads nowhere holds nothing to lose; reading it will fail.
		if path, err := s.locate(name); err == nil {
			taken = append(taken, place{path: strings.ToLower(path), owner: owner})
		}
	}
	reserve(filepath.Base(s.path), "the manifest")
	for _, e := range s.entries {
		for _, input := range e.figure.Inputs() {
			reserve(input, "an input of the figure "+e.name)
		}
	}
	for _, own := range []struct {
		name, owner string
		written     bool
	}{{lockName, "the lock", true}, {indexName, "the gallery that --index writes", s.options.Index}} {
		if !own.written {
			continue
		}
		p, err := s.destination(figure.Output{Path: own.name})
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(taken, p.overlaps); i >= 0 {
			return nil, fmt.Errorf("%s is both %s and %s; rename it", own.name, own.owner, taken[i].owner)
		}
		p.owner = own.owner
		taken = append(taken, p)
	}
	return taken, nil
}

// globber returns a figure whose pattern of images would match p once p is written.
func (s surveyor) globber(p place) *entry {
	for _, e := range s.entries {
		for _, pattern := range e.spec.Images {
			path, _ := s.locate(pattern)
			if matched, _ := filepath.Match(strings.ToLower(path), p.path); matched {
				return e
			}
		}
	}
	return nil
}

// destination returns an output's place, if the build may write there.
func (s surveyor) destination(out figure.Output) (place, error) {
	const fix = "or run 'plaanim build --allow-outside'"
	path, err := s.locate(out.Path)
	if err != nil {
		return place{}, fmt.Errorf("%s: %w", out.Path, err)
	}
	p := place{path: strings.ToLower(path)}
	inGit := func(part string) bool { return strings.TrimRight(part, ". ") == ".git" }
	if slices.ContainsFunc(strings.Split(p.path, string(filepath.Separator)), inGit) {
		return p, fmt.Errorf("%s is inside .git; choose another folder", out.Path)
	}
	if !s.options.AllowOutside && (filepath.IsAbs(out.Path) || !filepath.IsLocal(path)) {
		return p, fmt.Errorf("%s is not a path within the manifest's folder; move it there, %s", out.Path, fix)
	}
	if !out.Series {
		// A link named x.gif could lead to any kind of file.
		if info, err := os.Lstat(s.file(out.Path)); err == nil && info.Mode()&fs.ModeSymlink != 0 && !s.options.AllowOutside {
			return p, fmt.Errorf("%s is a symbolic link; remove it, %s", out.Path, fix)
		}
		return p, nil
	}
	if p.series, err = safefile.ParsePattern(p.path); p.series == nil {
		return p, errors.Join(fmt.Errorf("%s does not lead to a series of files", out.Path), err)
	}
	p.path = p.series.Name(0)
	siblings, _ := os.ReadDir(filepath.Dir(s.file(out.Path))) // the folder may be yet to make
	for _, sibling := range siblings {
		if sibling.Type()&fs.ModeSymlink != 0 && p.covers(place{path: filepath.Join(filepath.Dir(p.path), strings.ToLower(sibling.Name()))}) {
			return p, fmt.Errorf("%s, a frame of %s, is a symbolic link; remove it", sibling.Name(), out.Path)
		}
	}
	return p, nil
}

// locate returns where a name of the manifest leads, from the manifest's folder.
func (s surveyor) locate(name string) (string, error) {
	path, err := s.follow(s.file(name))
	if relative, err := filepath.Rel(s.root, path); err == nil {
		path = relative
	}
	return path, err
}

// follow makes path absolute and follows the links in as much of it as exists.
func (s surveyor) follow(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if err == nil {
		return from(s.here, target), nil
	}
	if _, linkErr := os.Readlink(path); linkErr == nil {
		return "", fmt.Errorf("the symbolic link %s leads nowhere; remove it", path)
	}
	// Not filepath.Dir, which would cancel a link against a ".." after it.
	parent, base := filepath.Split(path)
	if base == "" {
		return "", err
	}
	separator := func(r rune) bool { return r == '/' || r == filepath.Separator }
	if trimmed := strings.TrimRightFunc(parent, separator); trimmed != filepath.VolumeName(parent) {
		parent = trimmed
	} else if parent == "" {
		parent = "."
	}
	if target, err = s.follow(parent); err != nil {
		return "", err
	}
	return filepath.Join(target, base), nil
}
