package studio

import (
	"bufio"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os/exec"
	"runtime/metrics"
	"sync"
	"time"
)

// Each figure is made in a process of its own. Only so can the studio outlive a
// panic on any goroutine, bound memory, and stop work that is past its time.

// result is a worker's answer: a refusal, or content with the name to save it under.
type result struct {
	Refusal, Name string
	Content       []byte
}

// Work reads one job, and writes its result. The end of the input cancels it.
// The caller must then exit, since the work may not have stopped.
func Work(ctx context.Context, in io.Reader, out io.Writer) error {
	return work(ctx, in, out, maxMemory)
}

func work(ctx context.Context, in io.Reader, out io.Writer, mostBytes int) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var j job
	if gob.NewDecoder(in).Decode(&j) != nil {
		return nil // The studio has ended.
	}
	go func() {
		_, _ = io.Copy(io.Discard, in)
		cancel()
	}()
	done := make(chan result, 1)
	go func() { done <- j.do(ctx) }()
	memory, tick := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}, time.Tick(20*time.Millisecond)
	for {
		select {
		case r := <-done:
			return gob.NewEncoder(out).Encode(r)
		case <-tick:
			if metrics.Read(memory); memory[0].Value.Uint64() <= uint64(mostBytes) {
				continue
			}
			_ = gob.NewEncoder(out).Encode(result{Refusal: tooLarge("the memory that this takes", mostBytes) + askForLess})
			cancel()
		case <-ctx.Done():
		}
		// This is time enough to stop ffmpeg and remove its file.
		select {
		case <-done:
		case <-time.After(500 * time.Millisecond):
		}
		return nil
	}
}

// pool runs a few workers at a time, and has the next one started before it is needed.
type pool struct {
	command []string
	room    chan struct{}
	running sync.WaitGroup
	mutex   sync.Mutex
	spare   *worker
	closed  bool
}

type worker struct {
	in  io.WriteCloser
	out io.Reader
	cmd *exec.Cmd
	err error // of starting it
}

func newPool(command []string) *pool {
	const atOnce = 3 // a download, a figure, and the one that it has cancelled
	return &pool{command: command, room: make(chan struct{}, atOnce)}
}

// start needs the mutex.
func (p *pool) start() *worker {
	w := &worker{cmd: exec.Command(p.command[0], p.command[1:]...)}
	if w.in, w.err = w.cmd.StdinPipe(); w.err == nil {
		w.out, w.err = w.cmd.StdoutPipe()
	}
	if w.err == nil {
		w.err = w.cmd.Start()
	}
	p.running.Add(1)
	return w
}

func (p *pool) end(w *worker) {
	if w.err == nil {
		_ = w.in.Close()
		_, _ = io.Copy(io.Discard, w.out)
		_ = w.cmd.Wait()
	}
	p.running.Done()
}

func (p *pool) prepare() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.spare == nil && !p.closed {
		p.spare = p.start()
	}
}

// take returns nil once the pool is closed.
func (p *pool) take() (w *worker) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if w, p.spare = p.spare, nil; w == nil && !p.closed {
		w = p.start()
	}
	return w
}

// close waits for the workers, whose contexts must have ended.
func (p *pool) close() {
	p.mutex.Lock()
	spare := p.spare
	p.spare, p.closed = nil, true
	p.mutex.Unlock()
	if spare != nil {
		p.end(spare)
	}
	p.running.Wait()
}

func (p *pool) run(ctx context.Context, j *job) (r result) {
	select {
	case p.room <- struct{}{}:
	case <-ctx.Done():
		return result{Refusal: context.Cause(ctx).Error()}
	}
	w := p.take()
	defer func() {
		go func() {
			if w != nil {
				p.end(w)
			}
			<-p.room
			p.prepare()
		}()
	}()
	switch {
	case w == nil:
		return result{Refusal: "the studio is ending"}
	case w.err != nil:
		return result{Refusal: fmt.Sprintf("cannot start plaanim: %v", w.err)}
	}
	defer context.AfterFunc(ctx, func() { _ = w.in.Close() })()
	err := gob.NewEncoder(w.in).Encode(j)
	if err == nil {
		err = gob.NewDecoder(bufio.NewReader(w.out)).Decode(&r)
	}
	switch {
	case ctx.Err() != nil:
		return result{Refusal: context.Cause(ctx).Error()}
	case err != nil:
		return result{Refusal: "plaanim failed on this figure; run its command in a terminal to see how"}
	}
	return r
}
