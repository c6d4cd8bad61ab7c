package frames

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"iter"
	"strings"
	"sync"
	"time"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/chart"
	"github.com/plaanim/plaanim/internal/raster"
	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/internal/vector"
)

// Scene is an animation that has been laid out. It is a gifout.Source that is Paced and Gliding, and safe
// for concurrent use. Its frames are numbered from 0.
type Scene struct {
	page     chart.Page
	layout   *chart.Layout
	timeline timeline
	script   Script
	// shown are the frames that the description speaks of, which on a sheet are more than the scene's one.
	shown   []Moment
	limits  [2]Range
	paper   Paper
	handout func() chart.Handout // what its sheet has on paper
	palette func() *raster.Palette
	painter func() *raster.Painter
}

// newScene lays a page out in one of its ways.
func newScene(page chart.Page, arrange func(chart.Page) (*chart.Layout, error), t timeline, script Script) (*Scene, error) {
	layout, err := arrange(page)
	if refusal, ok := errors.AsType[*chart.SettingError](err); ok {
		return nil, optionError(refusal.Setting, refusal.Reason)
	} else if err != nil {
		return nil, err
	}
	s := &Scene{page: page, layout: layout, timeline: t, script: script, shown: page.Frames, palette: sync.OnceValue(page.Style.Palette)}
	s.painter = sync.OnceValue(func() *raster.Painter {
		painter := raster.NewPainter(s.palette(), layout.Pixels, layout.Density, s.Len() > 1)
		painter.Prepare(layout.Fixed)
		return painter
	})
	return s, nil
}

// Len returns the number of frames.
func (s *Scene) Len() int { return len(s.timeline.frames) }

// Bounds returns the rectangle of every frame, in pixels.
func (s *Scene) Bounds() image.Rectangle { return image.Rectangle{Max: s.layout.Pixels} }

// Scale returns how many of the scene's pixels go to one of the page that shows it.
// Vectors have no pixels, and keep their size at any scale.
func (s *Scene) Scale() float64 { return cmp.Or(s.page.Scale, 1) }

// Palette returns the colours of every frame.
func (s *Scene) Palette() color.Palette { return s.palette().Colors() }

// Paint draws a frame into dst, which must have the scene's bounds and palette.
func (s *Scene) Paint(frame int, dst *image.Paletted) error { return s.PaintBetween(frame, 0, dst) }

// FrameTime returns how long a frame should last, with its in-betweens.
func (s *Scene) FrameTime(frame int) time.Duration { return s.timeline.frameTime(frame) }

// InBetweens yields the phase and the delay of each in-between of a frame that lasts so long.
func (s *Scene) InBetweens(frame int, length time.Duration) iter.Seq2[float64, time.Duration] {
	if !s.timeline.glides {
		return func(func(float64, time.Duration) bool) {}
	}
	return s.timeline.paces()[frame].inBetweens(length, s.timeline.fps)
}

// WithFPS returns the scene with so many images a second while something moves, or for 0 with no in-betweens.
func (s *Scene) WithFPS(fps int) *Scene {
	other := *s
	other.timeline.fps, other.timeline.glides = min(fps, MaxFPS), s.timeline.glides && fps > 0
	return &other
}

// FPS returns the images a second while something moves, which is 0 for a scene without in-betweens.
func (s *Scene) FPS() int { return s.timeline.fps * btoi(s.timeline.glides) }

// SizeGoal returns the bytes that a GIF of one panel, with the default frames and size, is planned
// to stay under. That is an estimate, which [Scene.WithFPS] can make good. It is 0 for any other scene.
func (s *Scene) SizeGoal() int64 { return s.timeline.goal }

// Limits returns the ranges of the first data panel's axes, which are zero if there is none.
func (s *Scene) Limits() (x, y Range) { return s.limits[0], s.limits[1] }

// PaintBetween is [Scene.Paint] for an in-between.
func (s *Scene) PaintBetween(frame int, phase float64, dst *image.Paletted) (err error) {
	if dst.Rect != s.Bounds() || dst.Stride != dst.Rect.Dx() {
		return errors.New("the image to paint must have the scene's bounds, and rows without padding")
	}
	s.painter().Paint(dst.Pix, func(c vg.Canvas) { err = s.drawAt(c, frame, phase) })
	return err
}

// Updater lets package gifout redraw only what changes from one image to the next.
func (s *Scene) Updater(src interface{ Len() int }, dst *image.Paletted) func(frame int, phase float64) ([][2]int32, error) {
	if own, _ := src.(*Scene); own != s {
		return nil
	}
	surface := s.painter().NewSurface(dst.Pix)
	return func(frame int, phase float64) (changed [][2]int32, err error) {
		changed = surface.Update(func(c vg.Canvas) { err = s.drawAt(c, frame, phase) })
		return changed, err
	}
}

// Image returns a frame as a new image.
func (s *Scene) Image(frame int) (*image.Paletted, error) {
	img := image.NewPaletted(s.Bounds(), s.Palette())
	return img, s.Paint(frame, img)
}

func (s *Scene) drawFrame(c vg.Canvas, frame int) error { return s.drawAt(c, frame, 0) }

func (s *Scene) drawAt(c vg.Canvas, frame int, phase float64) error {
	if frame < 0 || frame >= s.Len() {
		return fmt.Errorf("no frame %d in a scene of %d", frame, s.Len())
	}
	s.layout.Draw(c, s.timeline.at(frame, phase))
	return s.page.Style.Fonts.Err()
}

// Step returns the step of the history that a frame shows.
func (s *Scene) Step(frame int) int { return s.timeline.frames[frame].Step }

// Caption returns a frame's weights, errors and loss as text.
func (s *Scene) Caption(frame int) string {
	return tex.Plain(s.script.Caption(s.timeline.frames[frame]))
}

// Description says what the scene shows, for someone who cannot see it.
func (s *Scene) Description() string {
	text := tex.Plain(s.script.Description(s.shown))
	if title := s.page.Root.Heading.Title; title != nil { // it may be all that is in the reader's language
		return strings.Join(strings.Fields(tex.Plain(title(s.shown[len(s.shown)-1]))), " ") + " — " + text
	}
	return text
}

// Last returns the scene's last frame as a scene of its own.
func (s *Scene) Last() *Scene {
	page := s.page
	page.Frames = s.timeline.end().frames
	last, _ := newScene(page, func(chart.Page) (*chart.Layout, error) { return s.layout, nil }, s.timeline.end(), s.script)
	last.paper, last.handout = s.paper, s.handout
	return last
}

// Sheet returns a scene whose one frame has this scene's side by side, under one legend.
// On [Options.Paper] its frames are pages, as many as it takes.
func (s *Scene) Sheet() (*Scene, error) {
	switch {
	case s.layout.Pages > 0:
		return s, nil
	case s.page.Paper:
		return handOut(s.page, s.handout(), s.script, s.paper)
	}
	return newScene(s.page, chart.Page.Sheet, s.timeline.end(), s.script)
}

func (s *Scene) document() vector.Document {
	return vector.Document{Width: s.layout.Size.X, Height: s.layout.Size.Y, Scale: s.layout.Density / s.Scale(), Title: s.Description()}
}

// WriteSVG writes a frame in vectors, with its text as outlines.
func (s *Scene) WriteSVG(w io.Writer, frame int) error {
	return s.document().SVG(w, func(c vg.Canvas) error { return s.drawFrame(c, frame) })
}

// WritePDF writes the given frames, or else all, a page each.
func (s *Scene) WritePDF(ctx context.Context, w io.Writer, frames ...int) error {
	document := s.paper.sized(s.document())
	if len(frames) == 0 {
		return document.PDF(ctx, w, s.Len(), func(page int, c vg.Canvas) error { return s.drawFrame(c, page) })
	}
	return document.PDF(ctx, w, len(frames), func(page int, c vg.Canvas) error { return s.drawFrame(c, frames[page]) })
}

// Still is [Scene.Last] for a picture that is shown by itself. Its numbers lack
// the room that keeps an animation's headings still.
func (s *Scene) Still() *Scene {
	still := s.Last()
	alone := still.timeline.frames[0]
	alone.Alone = true
	still.timeline.frames = []Moment{alone}
	return still
}
