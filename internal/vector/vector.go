// Package vector writes what is drawn on a vg.Canvas as SVG or PDF. Text is
// filled outlines, what repeats is stored once, and nothing in a file depends
// on the time or the machine. Strokes have round joins and butt caps, and
// fills follow the non-zero rule.
package vector

import (
	"cmp"
	"fmt"

	"gonum.org/v1/plot/vg"
)

// Document describes a picture, or each page of one.
type Document struct {
	Width, Height vg.Length
	Scale         float64 // SVG pixels or PDF points to a vg point; zero means 1
	Title         string  // for screen readers
}

func (d Document) scale() float64 { return cmp.Or(d.Scale, 1) }

func (d Document) check() error {
	for _, side := range []float64{float64(d.Width), float64(d.Height), d.scale()} {
		if !(side > 0 && side < maxCoordinate) {
			return fmt.Errorf("a picture cannot be %g by %g at scale %g", d.Width, d.Height, d.scale())
		}
	}
	return nil
}

// firstError lets a writer go on after a failure and report it at the end.
type firstError struct{ err error }

func (f *firstError) note(err error) {
	if f.err == nil {
		f.err = err
	}
}
