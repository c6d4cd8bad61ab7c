package gifout

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Glob expands * and ? as a shell would, in those names that are not themselves
// files, and returns all the names in natural order: 2.png before 10.png.
func Glob(names ...string) ([]string, error) {
	var paths []string
	for _, name := range names {
		if _, err := os.Lstat(name); err == nil || !strings.ContainsAny(name, "*?") {
			paths = append(paths, name)
			continue
		}
		// Brackets are commoner in the names of folders than as patterns.
		matches, err := filepath.Glob(strings.ReplaceAll(name, "[", "[[]"))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		matches = slices.DeleteFunc(matches, func(match string) bool { return isHidden(match) && !isHidden(name) })
		if len(matches) == 0 {
			return nil, fmt.Errorf("no file matches %s", name)
		}
		paths = append(paths, matches...)
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(compareNaturally(a, b), cmp.Compare(a, b)) })
	return paths, nil
}

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }

// compareNaturally compares runs of digits, however long, by their value.
func compareNaturally(a, b string) int {
	for a != "" && b != "" {
		afterA, afterB := strings.TrimLeft(a, "0123456789"), strings.TrimLeft(b, "0123456789")
		order := cmp.Compare(a[0], b[0])
		if len(afterA) == len(a) || len(afterB) == len(b) {
			afterA, afterB = a[1:], b[1:]
		} else {
			m, n := strings.TrimLeft(a[:len(a)-len(afterA)], "0"), strings.TrimLeft(b[:len(b)-len(afterB)], "0")
			order = cmp.Or(len(m)-len(n), cmp.Compare(m, n))
		}
		if order != 0 {
			return order
		}
		a, b = afterA, afterB
	}
	return len(a) - len(b)
}
