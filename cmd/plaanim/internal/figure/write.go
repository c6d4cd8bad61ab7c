package figure

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/ordered"
	"github.com/plaanim/plaanim/internal/prose"
	"github.com/plaanim/plaanim/internal/seal"
)

// writer writes all the outputs of one run, together or not at all.
type writer struct {
	*Figure
	env   Env
	store store
	files map[string]*countedFile // by path
}

// write commits every output of the content, and says in r what they were.
func (f *Figure) write(ctx context.Context, env Env, c *content, r *Result) error {
	w := &writer{Figure: f, env: env, store: memory{}, files: map[string]*countedFile{}}
	if !env.InMemory {
		w.store = f.newBatch(env)
	}
	defer w.store.Abort()

	shown, err := w.all(ctx, c, r)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	surplus, err := w.store.Commit()
	if err != nil {
		return err
	}
	w.describe(shown, r)
	r.Notes = append(r.Notes, surplusNotes(surplus)...)
	if kept, ok := w.store.(memory); ok {
		r.Contents = map[string][]byte{}
		for _, name := range r.Files {
			r.Contents[name] = kept[f.path(name)].Bytes()
		}
	}

	// Last, so that a reader who stops or stalls holds up no file.
	if f.writes(Output.streamed) {
		env.report("", 0, 0)
		return interruptible(ctx, func() error {
			return buffered(func(to io.Writer) error { return c.table(ctx, to, pipedCSV) })(env.Stdout)
		})
	}
	return nil
}

// all writes every file, and returns the picture if one was drawn.
func (w *writer) all(ctx context.Context, c *content, r *Result) (*picture, error) {
	// A CSV can be refused only once it is written, so the tables come first
	// unless --max-size may begin again.
	tablesFirst := w.maxSize == 0 || !w.writes(Output.drawn)
	if tablesFirst {
		if err := w.tables(ctx, c); err != nil || !w.writes(Output.drawn) {
			return nil, err
		}
	}
	shown, err := w.fit(ctx, c, r)
	if err == nil {
		err = w.pages(ctx, shown)
	}
	if err == nil && !tablesFirst {
		err = w.tables(ctx, c)
	}
	return shown, err
}

func (w *writer) create(path string) (io.WriteCloser, error) {
	file, err := w.store.Create(path)
	w.files[path] = &countedFile{WriteCloser: file}
	return w.files[path], err
}

// sealed writes one file with its checksum. The frame is its number in a series, or 0.
func (w *writer) sealed(path string, frame int, fill func(io.Writer) error) error {
	file, err := w.create(path)
	if err != nil {
		return err
	}
	to := seal.NewWriter(file, path, frame)
	if err := fill(to); err != nil {
		return err
	}
	if err := to.Close(); err != nil {
		return err
	}
	return file.Close()
}

func (w *writer) tables(ctx context.Context, c *content) error {
	for _, out := range w.outputs {
		if !out.table() || out.streamed() {
			continue
		}
		w.env.report("writing "+out.Path, 0, 0)
		if err := w.sealed(w.path(out.Path), 0, buffered(func(to io.Writer) error { return c.table(ctx, to, out.Format) })); err != nil {
			return err
		}
	}
	return nil
}

func buffered(fill func(io.Writer) error) func(io.Writer) error {
	return func(to io.Writer) error {
		buffer := bufio.NewWriterSize(to, 32<<10)
		if err := fill(buffer); err != nil {
			return err
		}
		return buffer.Flush()
	}
}

// fit draws the content and writes its animations and PNG series, again with fewer
// in-betweens, and then fewer frames, for as long as an animation is over --max-size.
func (w *writer) fit(ctx context.Context, c *content, r *Result) (*picture, error) {
	const (
		fewest  = 2 // the first step and the last
		slowest = 6 // images a second that still pass for motion
	)
	w.env.report("laying out", 0, 0)
	p, err := c.draw(ctx, w.frames)
	if err != nil {
		return nil, err
	}
	limit, wanted, wantedFPS := w.frames, 0, p.fps()
	for {
		largest, size, err := w.animations(ctx, p)
		if err != nil {
			return nil, err
		}
		if fps := w.fpsForGoal(p); fps < p.fps() {
			w.store.Abort()
			p, wantedFPS = p.withFPS(fps), fps
			continue
		}
		n := p.Len()
		if w.maxSize == 0 || size <= w.maxSize {
			if fps := p.fps(); fps < wantedFPS && fps > 0 {
				r.Notes = append(r.Notes, fmt.Sprintf("moves at %d images a second, not %d, to fit --max-size", fps, wantedFPS))
			} else if fps < wantedFPS {
				r.Notes = append(r.Notes, "left out the in-betweens to fit --max-size")
			}
			if n < wanted {
				r.Notes = append(r.Notes, fmt.Sprintf("kept %s of %s frames to fit --max-size", prose.Thousands(n), prose.Thousands(wanted)))
			}
			return p, nil
		}
		w.store.Abort()
		if fps := p.fps(); fps > 0 {
			if fps = int(0.9 * float64(fps) * float64(w.maxSize) / float64(size)); fps < slowest {
				fps = 0
			}
			p = p.withFPS(fps)
			continue
		}
		if wanted > 0 {
			n = min(n, limit)
		}
		if n <= fewest || !c.thins {
			return nil, fmt.Errorf("--max-size: %s takes %s with %s, over the %s allowed; raise --max-size, or make the picture smaller",
				largest.Path, byteSize(size), prose.Count(p.Len(), "frame"), byteSize(w.maxSize))
		}
		// A little under the proportion, as frames that lie further apart differ more.
		wanted, limit = max(wanted, n), max(fewest, int(0.95*float64(n)*float64(w.maxSize)/float64(size)))
		if p, err = c.draw(ctx, limit); err != nil {
			return nil, err
		}
		p = p.withFPS(0)
	}
}

// fpsForGoal returns fewer images a second than p has, if a default GIF has turned out larger than planned.
func (w *writer) fpsForGoal(p *picture) int {
	const slowest = 12 // below which the eye would lose more than the file
	if p.scene == nil || p.scene.SizeGoal() == 0 || w.maxSize > 0 || w.interval > 0 || w.duration > 0 {
		return p.fps()
	}
	for _, out := range w.outputs {
		if out.Format != GIF {
			continue
		}
		if size, goal := w.files[w.path(out.Path)].size, p.scene.SizeGoal(); size >= goal {
			return max(int(0.95*float64(p.fps())*float64(goal)/float64(size)), slowest)
		}
	}
	return p.fps()
}

// animations paints each frame once for all animations and PNG series. It
// returns the largest animation and its size.
func (w *writer) animations(ctx context.Context, p *picture) (largest Output, size int64, err error) {
	var targets []gifout.Output
	for _, out := range w.outputs {
		if err := w.prepare(out, p); err != nil {
			return largest, 0, err
		}
		if out.animated() || out.Series && out.Format == PNG {
			target, err := gifout.Named(w.path(out.Path), p.player, w.create)
			if err != nil {
				return largest, 0, err
			}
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
	for _, out := range w.outputs {
		if file := w.files[w.path(out.Path)]; out.animated() && file.size > size {
			largest, size = out, file.size
		}
	}
	return largest, size, nil
}

// prepare makes the checks of an output that need the number of frames.
func (w *writer) prepare(out Output, p *picture) error {
	if out.animated() {
		return w.checkTimingOf(p.Len())
	}
	pattern, err := w.pattern(out)
	if pattern == nil {
		return err
	}
	if err := pattern.Check(p.Len()); err != nil {
		return usagef("output", "%s: %v", out.Path, err)
	}
	return w.store.Series(pattern, p.Len())
}

// pagePictures returns what tells the picture of a PNG, an SVG or a PDF. They share one still.
func (f *Figure) pagePictures(p *picture) func(Output) (*picture, error) {
	still := sync.OnceValues(func() (*picture, error) { return p.still(f.sideBySide || f.worksheet, !f.writes(Output.sequence)) })
	return func(out Output) (*picture, error) {
		if out.Format == PDF && !f.sideBySide {
			return p, nil
		}
		shown, err := still()
		if err == nil && shown.Len() > 1 && out.Format != PDF {
			return nil, tooManyPages(out, shown.Len())
		}
		return shown, err
	}
}

// pages writes what animations does not: stills, sheets, and everything in vectors.
func (w *writer) pages(ctx context.Context, p *picture) error {
	shownBy := w.pagePictures(p)
	for _, out := range w.outputs {
		var err error
		switch {
		case out.Series && out.Format != PNG:
			err = w.vectorSeries(ctx, out, p.scene)
		case out.page():
			var shown *picture
			if shown, err = shownBy(out); err == nil {
				err = w.page(ctx, out, shown)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) page(ctx context.Context, out Output, p *picture) error {
	w.env.report("writing "+out.Path, 0, 0)
	switch path := w.path(out.Path); out.Format {
	case PDF:
		return w.sealed(path, 0, func(to io.Writer) error { return p.scene.WritePDF(ctx, to) })
	case SVG:
		return w.sealed(path, 0, func(to io.Writer) error { return p.scene.WriteSVG(to, 0) })
	default:
		target, err := gifout.Named(path, p.player, w.create)
		if err != nil {
			return err
		}
		return gifout.Encode(ctx, p.Source, gifout.Timing{}, target)
	}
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
		return w.sealed(pattern.Name(i), i+1, func(to io.Writer) error {
			_, err := to.Write(page)
			return err
		})
	})
}

func writeVector(ctx context.Context, to io.Writer, format Format, scene *frames.Scene, frame int) error {
	if format == SVG {
		return scene.WriteSVG(to, frame)
	}
	return scene.WritePDF(ctx, to, frame)
}
