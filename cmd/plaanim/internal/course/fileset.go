package course

import (
	"path/filepath"

	"github.com/plaanim/plaanim/internal/safefile"
)

// fileSet says who holds each of some files and series, without a search of them all.
type fileSet[T any] struct {
	folders map[string]*folderSet[T]
}

type folderSet[T any] struct {
	files  map[string]T // a series is among them as its first file
	series []heldSeries[T]
}

type heldSeries[T any] struct {
	pattern *safefile.Pattern
	holder  T
}

// add takes the name of a file or the pattern of a series.
func (s *fileSet[T]) add(name string, holder T) {
	if s.folders == nil {
		s.folders = map[string]*folderSet[T]{}
	}
	dir, name := filepath.Split(name)
	folder := s.folders[dir]
	if folder == nil {
		folder = &folderSet[T]{files: map[string]T{}}
		s.folders[dir] = folder
	}
	if pattern, _ := safefile.ParsePattern(name); pattern != nil {
		name, folder.series = pattern.Name(0), append(folder.series, heldSeries[T]{pattern, holder})
	}
	folder.files[name] = holder
}

// holder returns who holds the file, or any file of the series, with this name.
func (s *fileSet[T]) holder(name string) (holder T, ok bool) {
	dir, name := filepath.Split(name)
	folder := s.folders[dir]
	if folder == nil {
		return holder, false
	}
	if pattern, _ := safefile.ParsePattern(name); pattern != nil {
		for file, holder := range folder.files {
			if _, numbered := pattern.Frame(file); numbered {
				return holder, true
			}
		}
		name = pattern.Name(0)
	}
	for _, series := range folder.series {
		if _, numbered := series.pattern.Frame(name); numbered {
			return series.holder, true
		}
	}
	holder, ok = folder.files[name]
	return holder, ok
}
