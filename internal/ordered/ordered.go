// Package ordered makes numbered results in parallel and hands them over in
// order, with only a few in memory at once.
package ordered

import (
	"context"
	"sync"
	"sync/atomic"
)

// Window returns how many results Run holds at most: result i+Window is not
// begun until result i has been consumed.
func Window(workers int) int { return 2 * max(workers, 1) }

// Run calls produce for 0 to n-1 on up to workers goroutines, and consume for
// each result in order on the caller's goroutine. A worker's number, from 0,
// lets it keep scratch space of its own.
//
// Run returns the error of the lowest number that failed, or the context's,
// once every worker has stopped. If produce is called for a number it is called
// for all lower ones, so it may wait for something that they do.
func Run[T any](ctx context.Context, n, workers int, produce func(worker, i int) (T, error), consume func(i int, result T) error) error {
	type outcome struct {
		result T
		err    error
	}
	slots := make([]chan outcome, Window(workers))
	permits := make(chan struct{}, len(slots))
	for i := range slots {
		slots[i] = make(chan outcome, 1)
		permits <- struct{}{}
	}

	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	var begun atomic.Int64
	for worker := range min(max(workers, 1), n) {
		running.Go(func() {
			for ctx.Err() == nil {
				select {
				case <-ctx.Done():
					return
				case <-permits:
				}
				i := int(begun.Add(1) - 1)
				if i >= n {
					return
				}
				result, err := produce(worker, i)
				slots[i%len(slots)] <- outcome{result, err}
			}
		})
	}

	for i := 0; i < n && ctx.Err() == nil; i++ {
		select {
		case <-ctx.Done():
		case made := <-slots[i%len(slots)]:
			if made.err != nil {
				return made.err
			}
			if err := consume(i, made.result); err != nil {
				return err
			}
			permits <- struct{}{}
		}
	}
	return ctx.Err()
}
