// Package chart lays out and draws animated charts: boxes on a page, axes,
// legends, headings and the styles that they are drawn in. It knows nothing of
// what they show.
//
// A [Page] is a tree of [Box] values. It is laid out once, and gives a [Layout]
// that draws any [Moment] on a vg.Canvas, so the same code serves pixels and vectors.
package chart

import "gonum.org/v1/plot/vg"

// Moment is what one image shows: a frame, or an in-between beside it.
type Moment struct {
	// Frame counts the frames from 0, and Step is the one whose numbers are shown.
	Frame, Step int
	Beat        Beat
	// An in-between is Fraction of the way from Step to the step Next. For a
	// frame itself, Next is Step and Fraction is 0.
	Next     int
	Fraction float64
	// Phase is an in-between's place in the time of its motion: from -1 to 0 as
	// it leads up to its frame, and from 0 to 1 as it leaves for the next.
	Phase float64
	// Fast is set during a fast-forward, and Tile where a frame is one of a sheet's.
	Fast, Tile bool
	// Alone is set where a frame is a picture by itself, whose text has nothing to keep still for.
	Alone bool
}

// Beat is a frame's part in a step that is shown in two.
type Beat int

// The beats.
const (
	Plain  Beat = iota
	Before      // the move out of this step is about to be made
	After       // the move into this step has been made
)

// Layer is one thing that is drawn. One of its fields is set. Both are called
// from several goroutines at once.
type Layer struct {
	// Fixed is the same in every image, so it is drawn once and replayed.
	Fixed  func(c vg.Canvas)
	Moving func(c vg.Canvas, d *Drawing)
}

// Drawing is a moment while it is being drawn.
type Drawing struct {
	Moment
	shared map[any]any
}

// Shared returns what compute does, and calls it once for each key in a
// drawing. It lets layers share costly work.
func Shared[K comparable, T any](d *Drawing, key K, compute func() T) T {
	if value, ok := d.shared[key]; ok {
		return value.(T)
	}
	if d.shared == nil {
		d.shared = map[any]any{}
	}
	value := compute()
	d.shared[key] = value
	return value
}
