package typeset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	textfont "github.com/go-text/typesetting/font"
)

// fontGroup is font files among which style decides. Groups are tried
// in order, and one that is not reached is never read.
type fontGroup struct {
	paths   []string
	entries []*fontFile
	byStyle map[style][]*fontFile
}

// ranked returns the group's fonts, the nearest to a style first.
func (s *fontGroup) ranked(st style) []*fontFile {
	if s.byStyle == nil {
		s.byStyle = map[style][]*fontFile{}
		for _, path := range s.paths {
			entries, _ := describe(path) // a damaged installed font is just not a candidate
			s.entries = append(s.entries, entries...)
		}
	}
	if s.byStyle[st] == nil {
		s.byStyle[st] = slices.SortedStableFunc(slices.Values(s.entries), func(a, b *fontFile) int { return cmp.Compare(a.distance(st), b.distance(st)) })
	}
	return s.byStyle[st]
}

// search returns r from the first group that has it, in the nearest style.
func search(groups []*fontGroup, r rune, st style) (outline, face, bool) {
	for _, s := range groups {
		for _, e := range s.ranked(st) {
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
// sans, the region's letterforms, the slant, the width, the weight.
func (e *fontFile) distance(st style) float64 {
	words := strings.Fields(strings.ToLower(e.Family))
	named := func(names ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(names, w) })
	}
	d := 0.0
	for _, fault := range []bool{
		named("mono", "serif", "song", "songti", "simsun", "mincho", "ming", "kai", "kaiti"),
		!named("sans", "hei", "heiti", "yahei", "jhenghei", "gothic", "pingfang"),
		!st.forms.namedBy(words),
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

// givenGroups keeps the user's order, with a family's files in one group.
func givenGroups(files []string) ([]*fontGroup, error) {
	var groups []*fontGroup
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
		i := slices.IndexFunc(groups, func(s *fontGroup) bool { return s.entries[0].Family == entries[0].Family })
		if i < 0 {
			i, groups = len(groups), append(groups, &fontGroup{})
		}
		groups[i].entries = append(groups[i].entries, entries...)
	}
	return groups, nil
}
