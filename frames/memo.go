package frames

import "sync"

// memo keeps values that the goroutines of a scene share. Two that ask at once may both compute one.
type memo[K comparable, V any] struct{ known sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	value, ok := m.known.Load(key)
	if !ok {
		value, _ = m.known.LoadOrStore(key, compute())
	}
	return value.(V)
}
