package frames

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"sync"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/raster"
	"github.com/plaanim/plaanim/internal/vector"
)

// moment is what a frame shows.
type moment struct {
	index int // of the frame, from 0
	step  int
	beat  beat
}

// beat is a frame's part in an explained update.
type beat int

const (
	plain  beat = iota
	before      // the update out of this step is about to be made
	after       // the update into this step has been made
)

// frame is a moment while it is being drawn. Layers keep in it what they share.
type frame struct {
	moment
	territories map[*classMap]*territory
}

// Scene is an animation that has been laid out. It is a gifout.Source, and safe
// for concurrent use. Its frames are numbered from 0.
type Scene struct {
	plan    *plan
	paper   paper
	moments []moment
	fixed   []*paint.Fixed
	draw    func(vg.Canvas, moment)
	palette func() *raster.Palette
	painter func() *raster.Painter
}

func newScene(p *plan, size paper, fixed []*paint.Fixed, draw func(vg.Canvas, moment)) *Scene {
	s := &Scene{plan: p, paper: size, moments: p.moments, fixed: fixed, draw: draw, palette: sync.OnceValue(p.look.palette)}
	s.painter = sync.OnceValue(func() *raster.Painter {
		painter := raster.NewPainter(s.palette(), size.pixels, size.density, len(s.moments) > 1)
		painter.Prepare(fixed)
		return painter
	})
	return s
}

// Len returns the number of frames.
func (s *Scene) Len() int { return len(s.moments) }

// Bounds returns the rectangle of every frame, in pixels.
func (s *Scene) Bounds() image.Rectangle { return image.Rectangle{Max: s.paper.pixels} }

// Palette returns the colours of every frame.
func (s *Scene) Palette() color.Palette { return s.palette().Colors() }

// Paint draws a frame into dst, which must have the scene's bounds and palette.
func (s *Scene) Paint(frame int, dst *image.Paletted) (err error) {
	if dst.Rect != s.Bounds() || dst.Stride != dst.Rect.Dx() {
		return errors.New("the image to paint must have the scene's bounds, and rows without padding")
	}
	s.painter().Paint(dst.Pix, func(c vg.Canvas) { err = s.drawFrame(c, frame) })
	return err
}

// Image returns a frame as a new image.
func (s *Scene) Image(frame int) (*image.Paletted, error) {
	img := image.NewPaletted(s.Bounds(), s.Palette())
	return img, s.Paint(frame, img)
}

func (s *Scene) drawFrame(c vg.Canvas, frame int) error {
	if frame < 0 || frame >= s.Len() {
		return fmt.Errorf("no frame %d in a scene of %d", frame, s.Len())
	}
	s.draw(c, s.moments[frame])
	return s.plan.look.fonts.Err()
}

// Step returns the step of the history that a frame shows.
func (s *Scene) Step(frame int) int { return s.moments[frame].step }

// Caption returns a frame's weights, errors and loss as text.
func (s *Scene) Caption(frame int) string { return s.plan.caption(s.moments[frame]) }

// Description says what the scene shows, for someone who cannot see it.
func (s *Scene) Description() string { return s.plan.describe() }

// Last returns the scene's last frame as a scene of its own.
func (s *Scene) Last() *Scene {
	last := *s.plan
	last.moments, last.shown = s.moments[s.Len()-1:], s.moments[s.Len()-1:]
	return newScene(&last, s.paper, s.fixed, s.draw)
}

// Sheet returns a scene whose one frame has this scene's side by side, under one legend.
func (s *Scene) Sheet() (*Scene, error) { return s.plan.sheet() }

func (s *Scene) document() vector.Document {
	return vector.Document{Width: s.paper.size.X, Height: s.paper.size.Y, Scale: s.paper.density, Title: s.Description()}
}

// WriteSVG writes a frame in vectors, with its text as outlines.
func (s *Scene) WriteSVG(w io.Writer, frame int) error {
	return s.document().SVG(w, func(c vg.Canvas) error { return s.drawFrame(c, frame) })
}

// WritePDF writes the given frames, or else all, a page each.
func (s *Scene) WritePDF(ctx context.Context, w io.Writer, frames ...int) error {
	if len(frames) == 0 {
		return s.document().PDF(ctx, w, s.Len(), func(page int, c vg.Canvas) error { return s.drawFrame(c, page) })
	}
	return s.document().PDF(ctx, w, len(frames), func(page int, c vg.Canvas) error { return s.drawFrame(c, frames[page]) })
}
