package typeset

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	textfont "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
)

// shelf is a group of font files among which style decides. Shelves are tried
// in order, and one that is not reached is never read.
type shelf struct {
	unread  []string
	entries []*entry
}

// search returns r from the first shelf that has it, in the nearest style.
func search(shelves []*shelf, r rune, st style) (outline, face, bool) {
	for _, s := range shelves {
		for _, path := range s.unread {
			entries, _ := describe(path) // a damaged installed font is just not a candidate
			s.entries = append(s.entries, entries...)
		}
		s.unread = nil
		ranked := slices.SortedStableFunc(slices.Values(s.entries), func(a, b *entry) int {
			return cmp.Compare(a.distance(st), b.distance(st))
		})
		for _, e := range ranked {
			if f := e.faceFor(r, st.bold); f != nil {
				if o, ok := f.outline(r); ok {
					return o, f, true
				}
			}
		}
	}
	return outline{}, nil, false
}

func (st style) weight() textfont.Weight {
	if st.bold {
		return textfont.WeightBold
	}
	return textfont.WeightNormal
}

// distance says how badly a font fits. What matters, in order: a proportional
// sans, Simplified Chinese forms, the slant, the width, the weight.
func (e *entry) distance(st style) float64 {
	words := strings.Fields(strings.ToLower(e.Family))
	named := func(names ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(names, w) })
	}
	d := 0.0
	for _, fault := range []bool{
		named("mono", "serif", "song", "songti", "simsun", "mincho", "ming", "kai", "kaiti"),
		!named("sans", "hei", "heiti", "yahei", "gothic", "pingfang"),
		!named("sc", "cn", "gb"),
		(e.Aspect.Style == textfont.StyleItalic) != st.italic,
		e.Aspect.Stretch != textfont.StretchNormal || named("condensed"),
	} {
		d *= 2
		if fault {
			d++
		}
	}
	if e.variable {
		return d
	}
	return d + math.Abs(float64(e.Aspect.Weight-st.weight()))/1000
}

// givenShelves keeps the user's order, with a family's files on one shelf.
func givenShelves(files []string) ([]*shelf, error) {
	var shelves []*shelf
	for _, path := range files {
		entries, err := describe(path)
		if err == nil {
			err = entries[0].withLoader(checkTables)
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			return nil, fmt.Errorf("cannot read the font: %w", err)
		} else if err != nil {
			return nil, fmt.Errorf("%s is not a usable font (%w): give a .ttf, .otf or .ttc file", path, err)
		}
		i := slices.IndexFunc(shelves, func(s *shelf) bool { return s.entries[0].Family == entries[0].Family })
		if i < 0 {
			i, shelves = len(shelves), append(shelves, &shelf{})
		}
		shelves[i].entries = append(shelves[i].entries, entries...)
	}
	return shelves, nil
}

func installedShelves() []*shelf {
	// The only error is that there is no font folder.
	folders, _ := fontscan.DefaultFontDirectories(log.New(io.Discard, "", 0))
	return shelve(folders)
}

// shelve puts the well-known fonts of each system first, by the start of their
// file names. That way a machine with thousands of fonts reads only a few.
func shelve(folders []string) []*shelf {
	known := []string{
		"dejavusans", "segoeui", "seguisym",
		"notosanscjk", "notosanssc", "sourcehansans", "pingfang", "hiragino sans gb", "stheiti", "msyh", "simhei", "wqy-",
		"", // all others
	}
	shelves := make([]*shelf, len(known))
	for i := range shelves {
		shelves[i] = &shelf{}
	}
	seen := map[string]bool{}
	for _, folder := range folders {
		// The walk is in name order and passes over what it cannot read.
		_ = fs.WalkDir(os.DirFS(folder), ".", func(relative string, _ fs.DirEntry, _ error) error {
			path := filepath.Join(folder, relative)
			name := strings.ToLower(filepath.Base(path))
			// Last Resort has a box for every character.
			if seen[path] || strings.HasPrefix(name, "lastresort") || !slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, filepath.Ext(name)) {
				return nil
			}
			seen[path] = true
			s := shelves[slices.IndexFunc(known, func(start string) bool { return strings.HasPrefix(name, start) })]
			s.unread = append(s.unread, path)
			return nil
		})
	}
	return shelves
}
