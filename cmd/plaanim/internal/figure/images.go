package figure

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/player"
	"github.com/plaanim/plaanim/internal/safefile"
	"github.com/plaanim/plaanim/internal/tex"
)

// joinImages is the content of the gif command.
func (f *Figure) joinImages(ctx context.Context, env Env, r *Result) (*content, error) {
	env.report("reading", 0, 0)
	options := []gifout.ImageOption{gifout.OnPadding(func(size image.Point) {
		r.Notes = append(r.Notes, fmt.Sprintf("the pictures differ in size; the smaller are padded to %dx%d at the right and the bottom", size.X, size.Y))
	})}
	if f.has("background") {
		options = append(options, gifout.Background(f.background))
	}
	all, err := gifout.Files(ctx, f.paths(f.images()), options...)
	return &content{thins: true, draw: func(_ context.Context, limit int) (*picture, error) {
		source := all
		if limit > 0 {
			source = thinned{all, limit}
		}
		c, err := f.catalog(nil)
		if err != nil {
			return nil, err
		}
		return &picture{Source: source, player: gifout.Player{Words: player.Words(c), Description: tex.Plain(c.Count("describe.animation", source.Len()))}}, nil
	}}, err
}

// images returns gif's files in natural order. It expands patterns, which not
// every shell does; one that matches nothing stays, to be reported as missing.
func (f *Figure) images() []string {
	var files []string
	for _, name := range f.spec.Images {
		matches := f.glob(name)
		if len(matches) == 0 {
			matches = []string{name}
		}
		files = append(files, matches...)
	}
	slices.SortFunc(files, naturalOrder)
	return files
}

// glob returns the files that a pattern matches, or none if it is the name of a file itself.
func (f *Figure) glob(pattern string) []string {
	if !strings.ContainsAny(pattern, "*?[") || safefile.Exists(f.path(pattern)) {
		return nil
	}
	// The folder's own name is no pattern.
	dir := strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]").Replace(f.spec.Dir)
	matches, _ := filepath.Glob(inDir(dir, pattern))

	// As in a shell, * does not match a hidden file, such as those that macOS leaves beside pictures.
	hidden := func(name string) bool { return strings.HasPrefix(filepath.Base(name), ".") }
	if !hidden(pattern) {
		matches = slices.DeleteFunc(matches, hidden)
	}
	if f.spec.Dir != "" && !filepath.IsAbs(pattern) {
		for i, match := range matches {
			if relative, err := filepath.Rel(f.spec.Dir, match); err == nil {
				matches[i] = filepath.ToSlash(relative)
			}
		}
	}
	return matches
}

// naturalOrder compares names with their runs of digits taken as numbers: 2 before 10.
func naturalOrder(a, b string) int {
	const digits = "0123456789"
	for x, y := a, b; x != "" || y != ""; {
		afterX, afterY := strings.TrimLeft(x, digits), strings.TrimLeft(y, digits)
		if afterX == x || afterY == y {
			if x == "" || y == "" || x[0] != y[0] {
				return strings.Compare(x, y)
			}
			x, y = x[1:], y[1:]
			continue
		}
		m, n := strings.TrimLeft(x[:len(x)-len(afterX)], "0"), strings.TrimLeft(y[:len(y)-len(afterY)], "0")
		if order := cmp.Or(len(m)-len(n), strings.Compare(m, n)); order != 0 {
			return order
		}
		x, y = afterX, afterY
	}
	return strings.Compare(a, b)
}
