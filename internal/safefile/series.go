package safefile

import (
	"os"
	"path/filepath"
	"slices"
)

type series struct {
	*Pattern
	frames int
}

// Series checks the names of that many frames, and has Commit remove the frames
// beyond them that plaanim wrote earlier. The caller creates each, with a seal
// that gives its number.
func (b *Batch) Series(p *Pattern, frames int) error {
	if err := p.Check(frames); err != nil {
		return err
	}
	for i := range frames {
		if err := b.Check(p.Name(i)); err != nil {
			return err
		}
	}
	b.series = append(b.series, series{p, frames})
	return nil
}

// Surplus names the files whose numbers lie beyond the end of a series, in order.
type Surplus struct{ Removed, Kept []string }

func (b *Batch) removeSurplus() (surplus Surplus) {
	for _, s := range b.series {
		named, _ := filepath.Split(s.before)
		folder := b.folders[named]
		for _, base := range slices.Sorted(slices.Values(list(folder))) {
			name, path := named+base, filepath.Join(folder, base)
			i, ok := s.Frame(name)
			if !ok || i < s.frames || len(name) != len(s.Name(0)) || b.targets[path] {
				continue
			}
			if b.isFrame(path, name, i) && os.Remove(path) == nil {
				surplus.Removed = append(surplus.Removed, name)
			} else {
				surplus.Kept = append(surplus.Kept, name)
			}
		}
	}
	return surplus
}

// isFrame reports whether plaanim wrote a file as frame i, and it may be removed.
func (b *Batch) isFrame(path, name string, i int) bool {
	if info, err := os.Lstat(path); err != nil || b.untouchable(info) != nil {
		return false
	}
	found := readSeal(path, name)
	return found.Frame == i+1 && (found.Intact || b.Force) || b.vouches(name)
}
