package gifout

import (
	"context"
	"errors"
	"image"
	"image/color"
	"slices"
)

// Output is a destination for Encode: see [GIF], [PNGs], [MP4] and [HTML].
type Output interface {
	// open begins the output, and notes in a which forms of a frame it needs.
	open(ctx context.Context, a *animation) (sink, error)
}

// still is an Output that has no use for in-betweens.
type still interface{ still() }

// sink takes the images of one output in order.
type sink interface {
	write(i int, f frame) error
	finish() error
	// release frees what the sink holds, whether or not it has finished.
	release()
}

// sinkFunc is a sink that holds nothing.
type sinkFunc func(i int, f frame) error

func (s sinkFunc) write(i int, f frame) error { return s(i, f) }
func (sinkFunc) finish() error                { return nil }
func (sinkFunc) release()                     {}

// animation is a checked Source and what is to be made of it.
type animation struct {
	source Source
	frames int
	images schedule // the frames, and their in-betweens if an output shows them
	bounds image.Rectangle
	colors []color.RGBA
	timing Timing
	report func(done, total int) // for an output that draws by itself; may be nil

	// The forms in which frames are needed; nil for those that are not.
	gif   *gifFormat
	png   *pngFormat
	video *videoFormat
}

// frame is one image in each of the forms needed.
type frame struct{ gif, png, video []byte }

func newAnimation(src Source, t Timing, inBetweens bool) (*animation, error) {
	a := &animation{source: src, frames: src.Len(), bounds: src.Bounds(), timing: t}
	err := checkLen(a.frames)
	if err == nil {
		err = checkSize(a.bounds.Size())
	}
	if err == nil {
		a.images, err = newSchedule(src, t, inBetweens)
	}
	if err == nil {
		a.colors, err = opaqueColors(src.Palette())
	}
	return a, err
}

// paint paints image i.
func (a *animation) paint(i int, dst *image.Paletted) error {
	s := a.images[i]
	if gliding, ok := a.source.(Gliding); ok && !s.isFrame() {
		return gliding.PaintBetween(s.frame, s.phase, dst)
	}
	return a.source.Paint(s.frame, dst)
}

// Encode writes src to all the outputs, painting each image once for them all;
// only a long GIF first looks at four frames, to order its colours, and a player
// paints its last frame again.
// Writers and callbacks are called on the caller's goroutine. The bytes do not
// depend on the number of processors, except in an MP4.
func Encode(ctx context.Context, src Source, t Timing, outputs ...Output) error {
	if len(outputs) == 0 {
		return errors.New("there is no output to write to")
	}
	a, err := newAnimation(src, t, slices.ContainsFunc(outputs, func(o Output) bool {
		_, ok := o.(still)
		return !ok
	}))
	if err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	sinks := make([]sink, len(outputs))
	for i, output := range outputs {
		if sinks[i], err = output.open(ctx, a); err != nil {
			return err
		}
		defer sinks[i].release()
	}
	err = a.stream(ctx, func(i int, f frame) error {
		for _, s := range sinks {
			if err := s.write(i, f); err != nil {
				return err
			}
		}
		return nil
	})
	for _, s := range sinks {
		if err == nil {
			err = s.finish()
		}
	}
	return err
}
