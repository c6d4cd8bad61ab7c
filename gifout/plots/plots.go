// Package plots animates any gonum plots, as R's saveGIF does any R plots.
package plots

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/typeset"
)

// Source draws n plots at the given size in pixels, 96 to the inch, under one
// palette. As with [gifout.Images], frame is called more than once for each i and
// from several goroutines, so it must return a new plot each time. Give the axes
// fixed limits, or they will move with the data. Text that a plot's font lacks,
// such as Chinese, is drawn in an installed font, or else is an error.
func Source(ctx context.Context, n, width, height int, frame func(i int) (*plot.Plot, error)) (gifout.Source, error) {
	if min(width, height) < 1 || max(width, height) > gifout.MaxSide {
		return nil, fmt.Errorf("cannot draw plots of %dx%d pixels; a side must be from 1 to %d", width, height, gifout.MaxSide)
	}
	fonts, err := typeset.Open()
	if err != nil {
		return nil, err
	}
	return gifout.Images(ctx, n, func(i int) (image.Image, error) {
		p, err := frame(i)
		if err != nil {
			return nil, err
		}
		if p == nil {
			return nil, errors.New("there is no plot")
		}
		if err := errors.Join(makeDrawable(&p.X), makeDrawable(&p.Y)); err != nil {
			return nil, err
		}
		const pixel = vg.Inch / vgimg.DefaultDPI
		pixels := vgimg.New(vg.Length(width)*pixel, vg.Length(height)*pixel)
		canvas := &fallbackCanvas{Canvas: pixels, fonts: fonts}
		canvas.adopt(p)
		p.Draw(draw.Canvas{Canvas: canvas, Rectangle: draw.New(pixels).Rectangle})
		return pixels.Image(), fonts.Err()
	})
}

// makeDrawable widens or refuses a range on which gonum's search for ticks
// panics or never ends. An axis without data runs from +Inf down to -Inf, which it does handle.
func makeDrawable(a *plot.Axis) error {
	span, size := math.Abs(a.Max-a.Min), max(math.Abs(a.Min), math.Abs(a.Max))
	switch {
	case math.IsInf(a.Min, 1) && math.IsInf(a.Max, -1):
	case !(span <= 1e300 && size <= 1e300):
		return fmt.Errorf("an axis runs from %g to %g; give it finite limits, within 1e300", a.Min, a.Max)
	case span == 0 && size < 1e9: // gonum adds 1 on each side
	case span < max(size*1e-9, 1e-300):
		room := max(size*1e-9, 1e-300)
		a.Min, a.Max = min(a.Min, a.Max)-room, max(a.Min, a.Max)+room
	}
	return nil
}
