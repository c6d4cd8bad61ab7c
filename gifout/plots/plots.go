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
)

// Source draws n plots at the given size in pixels, 96 to the inch, under one
// palette. As with [gifout.Images], frame is called more than once for each i and
// from several goroutines, so it must return a new plot each time. Give the axes
// fixed limits, or they will move with the data.
func Source(ctx context.Context, n, width, height int, frame func(i int) (*plot.Plot, error)) (gifout.Source, error) {
	if min(width, height) < 1 || max(width, height) > gifout.MaxSide {
		return nil, fmt.Errorf("cannot draw plots of %dx%d pixels; a side must be from 1 to %d", width, height, gifout.MaxSide)
	}
	return gifout.Images(ctx, n, func(i int) (image.Image, error) {
		p, err := frame(i)
		if err != nil {
			return nil, err
		}
		if p == nil {
			return nil, errors.New("there is no plot")
		}
		// gonum's search for ticks never ends on such a range. An axis without
		// data runs from +Inf down to -Inf, which it does handle.
		for _, axis := range []*plot.Axis{&p.X, &p.Y} {
			if span := axis.Max - axis.Min; math.IsNaN(span) || math.IsInf(span, 1) {
				return nil, fmt.Errorf("an axis runs from %g to %g; give it finite limits", axis.Min, axis.Max)
			}
		}
		const pixel = vg.Inch / vgimg.DefaultDPI
		canvas := vgimg.New(vg.Length(width)*pixel, vg.Length(height)*pixel)
		p.Draw(draw.New(canvas))
		return canvas.Image(), nil
	})
}
