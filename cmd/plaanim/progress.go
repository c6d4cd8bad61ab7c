package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	progressDelay = 500 * time.Millisecond
	progressTick  = 100 * time.Millisecond
)

// progress shows work that takes a while on a terminal, without colours. A nil
// progress shows nothing. Its methods are safe from several goroutines.
type progress struct {
	mu   sync.Mutex
	now  progressState
	quit chan struct{}
	done sync.WaitGroup
}

// progressState is how far a task has come. A total of 0 means that it is not known.
type progressState struct {
	task        string
	done, total int
}

// newProgress returns nil unless w is a terminal and progress is wanted.
func newProgress(w io.Writer, quiet bool) *progress {
	file, ok := w.(*os.File)
	if quiet || !ok || !term.IsTerminal(int(file.Fd())) {
		return nil
	}
	return startProgress(file)
}

func startProgress(w io.Writer) *progress {
	p := &progress{quit: make(chan struct{})}
	p.done.Go(func() { p.show(w) })
	return p
}

func (p *progress) report(task string, done, total int) {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.now = progressState{task, done, total}
	}
}

// stop clears the line. It must be called once.
func (p *progress) stop() {
	if p != nil {
		close(p.quit)
		p.done.Wait()
	}
}

// show draws until stop. A bar that cannot be drawn is no reason to stop the work, so its errors are dropped.
func (p *progress) show(w io.Writer) {
	var bar *progressbar.ProgressBar
	var shown progressState
	wipe := func() {
		if bar != nil {
			_ = bar.Clear()
		}
	}
	defer wipe()

	for wait := progressDelay; ; wait = progressTick {
		select {
		case <-p.quit:
			return
		case <-time.After(wait):
		}
		p.mu.Lock()
		now := p.now
		p.mu.Unlock()
		if now.task != shown.task || now.total != shown.total || now.done < shown.done {
			wipe()
			bar = newBar(w, now)
		}
		switch shown = now; {
		case bar == nil:
		case now.total == 0:
			_ = bar.Add(1) // turns the spinner
		default:
			_ = bar.Set(now.done)
		}
	}
}

// newBar returns the bar for a task, or nil for none.
func newBar(w io.Writer, s progressState) *progressbar.ProgressBar {
	if s.task == "" {
		return nil
	}
	total := s.total
	if total == 0 {
		total = -1 // a spinner
	}
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription(s.task),
		progressbar.OptionSetWidth(30),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish(),
	)
}
