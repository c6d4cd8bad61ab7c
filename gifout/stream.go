package gifout

import (
	"cmp"
	"context"
	"image"
	"runtime"

	"github.com/plaanim/plaanim/internal/ordered"
)

const (
	maxWorkers   = 8
	workerPixels = 128 << 20 // in one frame of every worker together
	// cachedPixels is the size up to which a frame stays in a core's cache, where
	// painting and comparing all of it costs less than finding what changed.
	cachedPixels = 1 << 19
	windowBytes  = 128 << 20 // of the frames of all unwritten stretches, before compression
)

// workersFor returns how many goroutines should work on frames of that size.
func workersFor(size image.Point) int {
	return max(1, min(runtime.GOMAXPROCS(0), maxWorkers, workerPixels/(size.X*size.Y)))
}

// pipeline deals the frames out in stretches, so that a worker mostly compares
// a frame with one that is still in its own cache. A stretch paints its last
// frame first and hands a copy to the next stretch, which needs it to begin.
type pipeline struct {
	*animation
	stretch   int
	handovers []chan *image.Paletted // a ring; nil is sent where painting failed
	workers   []worker
}

// worker is the scratch space of one goroutine.
type worker struct {
	spare []*image.Paletted
	gif   *gifCompressor
	png   pngCompressor
	// With an Updating source, update redraws current, and previous is a step behind it.
	update            func(frame int, phase float64) ([][2]int32, error)
	previous, current *image.Paletted
}

// stream passes every frame, in order, to consume.
func (a *animation) stream(ctx context.Context, consume func(i int, f frame) error) error {
	if a.gif == nil && a.png == nil && a.video == nil {
		return nil
	}
	size := a.bounds.Size()
	workers := workersFor(size)
	p := pipeline{
		animation: a,
		stretch:   max(1, min(windowBytes/ordered.Window(workers)/(size.X*size.Y), len(a.images)/(4*workers), 32)),
		handovers: make([]chan *image.Paletted, ordered.Window(workers)+1),
		workers:   make([]worker, workers),
	}
	if a.video != nil {
		p.stretch = min(p.stretch, 2) // their changes wait uncompressed
	}
	if a.gif != nil {
		for i, canvas := range a.gif.canvases {
			w := &p.workers[i%workers]
			w.spare = append(w.spare, canvas)
		}
	}
	for i := range p.handovers {
		p.handovers[i] = make(chan *image.Paletted, 1)
	}
	work := p.compressStretch
	if src, ok := a.source.(Updating); ok && size.X*size.Y > cachedPixels && src.Updater(a.source, &image.Paletted{}) != nil {
		work = p.updateStretch
	}
	return ordered.Run(ctx, (len(a.images)+p.stretch-1)/p.stretch, workers,
		func(worker, stretch int) ([]frame, error) { return work(ctx, &p.workers[worker], stretch) },
		func(stretch int, frames []frame) error {
			for i, f := range frames {
				if err := consume(stretch*p.stretch+i, f); err != nil {
					return err
				}
			}
			return nil
		})
}

func (p *pipeline) compressStretch(ctx context.Context, w *worker, stretch int) ([]frame, error) {
	from := stretch * p.stretch
	to := min(from+p.stretch, len(p.images))

	last := p.canvas(w)
	lastErr := p.paint(to-1, last)
	var previous *image.Paletted
	if p.gif != nil || p.video != nil {
		var handover *image.Paletted
		if lastErr == nil && to < len(p.images) {
			handover = p.canvas(w)
			copy(handover.Pix, last.Pix)
		}
		p.handovers[stretch%len(p.handovers)] <- handover
		if stretch > 0 {
			previous = <-p.handovers[(stretch-1)%len(p.handovers)]
		}
	}

	frames := make([]frame, to-from)
	for i := from; i < to; i++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		current, err := last, lastErr
		if i < to-1 {
			current = p.canvas(w)
			err = p.paint(i, current)
		}
		if err == nil {
			frames[i-from], err = p.compress(w, i, previous, current, nil)
		}
		if err != nil {
			return nil, err
		}
		if previous != nil {
			w.spare = append(w.spare, previous)
		}
		previous = current
	}
	w.spare = append(w.spare, last)
	return frames, nil
}

// updateStretch is compressStretch for an [Updating] source. It needs no handover,
// as the image before the stretch is one more update.
func (p *pipeline) updateStretch(ctx context.Context, w *worker, stretch int) (frames []frame, err error) {
	if w.update == nil {
		w.previous, w.current = p.canvas(w), p.canvas(w)
		w.update = p.source.(Updating).Updater(p.source, w.current)
	}
	from := stretch * p.stretch
	for i := max(from-1, 0); i < min(from+p.stretch, len(p.images)); i++ {
		changed, err := w.update(p.images[i].frame, p.images[i].phase)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if i >= from {
			previous := w.previous
			if i == 0 {
				previous = nil
			}
			f, err := p.compress(w, i, previous, w.current, changed)
			if err != nil {
				return nil, err
			}
			frames = append(frames, f)
		}
		for y, row := range changed {
			if at := y * w.current.Stride; row[0] < row[1] {
				copy(w.previous.Pix[at+int(row[0]):at+int(row[1])], w.current.Pix[at+int(row[0]):])
			}
		}
	}
	return frames, nil
}

// canvas returns a frame's worth of pixels, with whatever they last held.
func (p *pipeline) canvas(w *worker) *image.Paletted {
	n := len(w.spare)
	if n == 0 {
		return image.NewPaletted(p.bounds, p.source.Palette())
	}
	spare := w.spare[n-1]
	w.spare = w.spare[:n-1]
	return spare
}

func (a *animation) compress(w *worker, i int, previous, current *image.Paletted, changed [][2]int32) (f frame, err error) {
	if a.gif != nil {
		if w.gif == nil {
			w.gif = &gifCompressor{format: a.gif}
		}
		if f.gif, err = w.gif.compress(a.images.ticks(i), previous, current, changed); err != nil {
			return f, err
		}
	}
	if a.png != nil && a.images[i].isFrame() {
		if f.png, err = w.png.compress(a.png, current); err != nil {
			return f, err
		}
	}
	if a.video != nil {
		f.video = a.video.changes(previous, current)
	}
	return f, nil
}
