package figure

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/ordered"
	"github.com/plaanim/plaanim/internal/safefile"
)

// writer writes all the outputs of one run, together or not at all.
type writer struct {
	*Figure
	env   Env
	batch safefile.Batch
}

// write commits every output of the content, and says in r what they were.
func (f *Figure) write(ctx context.Context, env Env, c *content, r *Result) error {
	w := &writer{Figure: f, env: env}
	w.batch.Protect(f.paths(f.Inputs())...)
	defer w.batch.Abort()

	var shown *picture
	if f.writes(Output.drawn) {
		var err error
		if shown, err = w.fit(ctx, c, r); err != nil {
			return err
		}
		if err := w.pages(ctx, shown); err != nil {
			return err
		}
	}
	for _, out := range f.outputs {
		if out.table() && !out.streamed() {
			env.report("writing "+out.Path, 0, 0)
			if err := w.batch.Write(f.path(out.Path), func(to io.Writer) error { return c.table(ctx, to, out.Format) }); err != nil {
				return err
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := w.batch.Commit(); err != nil {
		return err
	}
	f.describe(shown, r)

	// Last, so that a reader who stops or stalls holds up no file.
	if f.writes(Output.streamed) {
		env.report("", 0, 0)
		return interruptible(ctx, func() error {
			to := bufio.NewWriter(env.Stdout)
			if err := c.table(ctx, to, pipedCSV); err != nil {
				return err
			}
			return to.Flush()
		})
	}
	return nil
}

// fit draws the content and writes its animations and PNG series, again with
// fewer frames for as long as an animation is over --max-size.
func (w *writer) fit(ctx context.Context, c *content, r *Result) (*picture, error) {
	const fewest = 2 // the first step and the last
	limit, wanted := w.frames, 0
	for {
		w.env.report("laying out", 0, 0)
		p, err := c.draw(ctx, limit)
		if err != nil {
			return nil, err
		}
		largest, size, err := w.animations(ctx, p)
		if err != nil {
			return nil, err
		}
		n := p.Len()
		if w.maxSize == 0 || size <= w.maxSize {
			if n < wanted {
				r.Notes = append(r.Notes, fmt.Sprintf("kept %s of %s frames to fit --max-size", thousands(n), thousands(wanted)))
			}
			return p, nil
		}
		w.batch.Abort()
		if wanted > 0 {
			n = min(n, limit)
		}
		if n <= fewest || !c.thins {
			return nil, fmt.Errorf("--max-size: %s takes %s with %s, over the %s allowed; raise --max-size, or make the picture smaller",
				largest.Path, byteSize(size), count(p.Len(), "frame"), byteSize(w.maxSize))
		}
		// A little under the proportion, as frames that lie further apart differ more.
		wanted, limit = max(wanted, n), max(fewest, int(0.95*float64(n)*float64(w.maxSize)/float64(size)))
	}
}

// animations paints each frame once for all animations and PNG series. It
// returns the largest animation and its size.
func (w *writer) animations(ctx context.Context, p *picture) (largest Output, size int64, err error) {
	var targets []gifout.Output
	sizes := make([]func() int64, len(w.outputs))
	for i, out := range w.outputs {
		var target gifout.Output
		switch {
		case out.Series:
			target, err = w.startSeries(out, p.Len())
		case out.animated():
			target, sizes[i], err = w.startAnimation(out, p)
		}
		if err != nil {
			return largest, 0, err
		}
		if target != nil {
			targets = append(targets, target)
		}
	}
	if len(targets) == 0 {
		return largest, 0, nil
	}
	targets = append(targets, gifout.Progress(func(done, total int) { w.env.report("drawing", done, total) }))
	if err := gifout.Encode(ctx, p.Source, w.timing(), targets...); err != nil {
		return largest, 0, err
	}
	for i, measure := range sizes {
		if measure != nil && measure() > size {
			largest, size = w.outputs[i], measure()
		}
	}
	return largest, size, nil
}

// startSeries adds a series to the batch. For PNGs it returns where Encode is to put them.
func (w *writer) startSeries(out Output, frames int) (gifout.Output, error) {
	pattern, err := w.pattern(out)
	if err == nil {
		err = w.batch.Series(pattern, frames)
	}
	if err != nil {
		return nil, usagef("output", "%s: %v", out.Path, err)
	}
	if out.Format != PNG {
		return nil, nil
	}
	return gifout.PNGs(func(i int, png []byte) error { return w.batch.WriteFrame(pattern, i, png) }), nil
}

// startAnimation adds an animation to the batch, and returns a way to learn its size once written.
func (w *writer) startAnimation(out Output, p *picture) (gifout.Output, func() int64, error) {
	if err := w.checkTimingOf(p.Len()); err != nil {
		return nil, nil, err
	}
	if out.Format == MP4 {
		temporary, err := w.batch.Reserve(w.path(out.Path))
		return gifout.MP4(temporary), func() int64 { return fileSize(temporary) }, err
	}
	file, err := w.batch.Create(w.path(out.Path))
	counted := &countingWriter{Writer: file}
	size := func() int64 { return counted.n }
	if out.Format == HTML {
		return gifout.HTML(counted, p.player), size, err
	}
	return gifout.GIF(counted), size, err
}

// pages writes what animations does not: stills, sheets, and everything in vectors.
func (w *writer) pages(ctx context.Context, p *picture) error {
	var still *picture
	for _, out := range w.outputs {
		var err error
		switch {
		case out.Series && out.Format != PNG:
			err = w.vectorSeries(ctx, out, p.scene)
		case !out.page():
		case out.Format == PDF && !w.sideBySide:
			err = w.page(ctx, out, p)
		default:
			if still == nil {
				if still, err = p.still(w.sideBySide); err != nil {
					return err
				}
			}
			err = w.page(ctx, out, still)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) page(ctx context.Context, out Output, p *picture) error {
	w.env.report("writing "+out.Path, 0, 0)
	return w.batch.Write(w.path(out.Path), func(to io.Writer) error {
		switch out.Format {
		case PDF:
			return p.scene.WritePDF(ctx, to)
		case SVG:
			return p.scene.WriteSVG(to, 0)
		}
		return gifout.Encode(ctx, p.Source, gifout.Timing{}, gifout.PNGs(func(_ int, png []byte) error {
			_, err := to.Write(png)
			return err
		}))
	})
}

func (w *writer) vectorSeries(ctx context.Context, out Output, scene *frames.Scene) error {
	pattern, err := w.pattern(out)
	if err != nil {
		return err
	}
	return ordered.Run(ctx, scene.Len(), runtime.GOMAXPROCS(0), func(_, i int) ([]byte, error) {
		var page bytes.Buffer
		err := writeVector(ctx, &page, out.Format, scene, i)
		return page.Bytes(), err
	}, func(i int, page []byte) error {
		w.env.report("writing "+out.Path, i, scene.Len())
		return w.batch.WriteFrame(pattern, i, page)
	})
}

func writeVector(ctx context.Context, to io.Writer, format Format, scene *frames.Scene, frame int) error {
	if format == SVG {
		return scene.WriteSVG(to, frame)
	}
	return scene.WritePDF(ctx, to, frame)
}

type countingWriter struct {
	io.Writer
	n int64
}

func (c *countingWriter) Write(p []byte) (int, error) {
	n, err := c.Writer.Write(p)
	c.n += int64(n)
	return n, err
}

// fileSize returns 0 for a file that is not there, which Commit will report.
func fileSize(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
