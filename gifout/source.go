// Package gifout turns numbered frames into a GIF, a PNG series, an MP4 video
// or an HTML player. Frames stream through: they are painted and compressed in
// parallel, written in order, and only a few are in memory at once.
//
// A [Source] supplies the frames; [Images] and [Files] make one from
// any pictures. One that is also [Paced] or [Gliding] sets its own times and
// moves between its frames. [Save] writes a Source to a file, and [Encode] to
// several outputs at once.
package gifout

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"iter"
	"time"
)

const (
	// MaxFrames is the most frames that an animation may have.
	MaxFrames = 100_000
	// MaxImages is the most frames and in-betweens together.
	MaxImages = 1_000_000
	// MaxSide is the greatest width or height of a frame, in pixels.
	MaxSide = 8192
	// MaxColors is the longest palette; a GIF needs one more index for "unchanged".
	MaxColors = 255
)

// Source is an animation whose frames share one size and one palette.
type Source interface {
	// Len returns the number of frames.
	Len() int
	// Bounds returns the rectangle of every frame.
	Bounds() image.Rectangle
	// Palette returns at most MaxColors opaque colours.
	Palette() color.Palette
	// Paint writes every pixel of frame i, counted from 0, to dst, whose Stride
	// is its width. It is called from several goroutines and in any order, and
	// must not keep dst.
	Paint(i int, dst *image.Paletted) error
}

// Paced is a Source that knows how long each of its frames should last.
type Paced interface {
	Source
	// FrameTime returns the time of a frame, its in-betweens included, under a
	// Timing with neither Interval nor Duration. A Duration is shared out in
	// these proportions, and an Interval overrides them.
	FrameTime(frame int) time.Duration
}

// Gliding is a Source with in-betweens: further images that lie inside a
// frame's time. A GIF, an MP4 and a player show them, and PNGs do not.
type Gliding interface {
	Source
	// InBetweens yields the phase and the delay of each in-between of a frame
	// that lasts so long, in order. Those of negative phase lead up to the frame,
	// and those of positive phase follow it; otherwise the phase means what
	// PaintBetween takes it to mean. The frame itself is shown for the time that
	// they leave. No image is shown for less than MinInterval, and in-betweens
	// that do not fit are left out.
	InBetweens(frame int, length time.Duration) iter.Seq2[float64, time.Duration]
	// PaintBetween is Paint for an in-between.
	PaintBetween(frame int, phase float64, dst *image.Paletted) error
}

// Updating is a Source that can turn one of its images into another for less than it takes to paint one.
type Updating interface {
	Source
	// Updater returns a function, for one goroutine, that makes dst show a frame or
	// an in-between. That returns for each row the columns, from and to, outside
	// which dst has not changed since its last call. Updater returns nil if it does
	// not speak for src, which may be a type that embeds it and paints otherwise.
	Updater(src interface{ Len() int }, dst *image.Paletted) func(frame int, phase float64) (changed [][2]int32, err error)
}

func checkLen(frames int) error {
	if frames < 1 {
		return errors.New("there are no frames to write")
	}
	if frames > MaxFrames {
		return fmt.Errorf("%d frames are too many; the limit is %d", frames, MaxFrames)
	}
	return nil
}

func checkSize(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxSide {
		return fmt.Errorf("the picture is %dx%d pixels; a side must be from 1 to %d", size.X, size.Y, MaxSide)
	}
	return nil
}

// opaqueColors checks a Source's palette and returns it in eight bits a channel.
func opaqueColors(palette color.Palette) ([]color.RGBA, error) {
	if len(palette) < 1 || len(palette) > MaxColors {
		return nil, fmt.Errorf("the palette has %d colours; it must have from 1 to %d", len(palette), MaxColors)
	}
	colors := make([]color.RGBA, len(palette))
	for i, c := range palette {
		if c != nil {
			colors[i] = color.RGBAModel.Convert(c).(color.RGBA)
		}
		if colors[i].A != 0xff {
			return nil, fmt.Errorf("colour %d of the palette is not opaque; blend it with the background", i)
		}
	}
	return colors, nil
}
