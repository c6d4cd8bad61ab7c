package ordered_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/plaanim/plaanim/internal/ordered"
)

func TestResultsComeInOrderAndFewAtOnce(t *testing.T) {
	for _, n := range []int{0, 1, 100} {
		for _, workers := range []int{1, 2, 7} {
			synctest.Test(t, func(t *testing.T) {
				var consumed atomic.Int64
				busy := make([]atomic.Bool, workers)
				err := ordered.Run(t.Context(), n, workers,
					func(worker, i int) (int, error) {
						if ahead := i - int(consumed.Load()); ahead >= ordered.Window(workers) || busy[worker].Swap(true) {
							t.Errorf("worker %d began %d while busy or %d ahead", worker, i, ahead)
						}
						time.Sleep(time.Duration(i*i%17) * time.Second)
						busy[worker].Store(false)
						return -i, nil
					},
					func(i, result int) error {
						if want := int(consumed.Add(1) - 1); i != want || result != -want {
							t.Errorf("got %d, %d in place %d", i, result, want)
						}
						return nil
					})
				if err != nil || int(consumed.Load()) != n {
					t.Errorf("consumed %d of %d: %v", consumed.Load(), n, err)
				}
			})
		}
	}
}

func TestTheLowestFailureWinsEvenIfItComesLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		err := ordered.Run(t.Context(), 100, 4,
			func(_, i int) (int, error) {
				time.Sleep(time.Duration(100-i) * time.Second)
				return 0, fmt.Errorf("number %d", i)
			},
			func(int, int) error { return nil })
		if err == nil || err.Error() != "number 0" {
			t.Errorf("got %v", err)
		}
	})
}

func TestWorkStopsEarly(t *testing.T) {
	for _, want := range []error{errors.New("full"), context.Canceled} {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var produced atomic.Int64
		err := ordered.Run(ctx, 1000, 3,
			func(int, int) (int64, error) { return produced.Add(1), nil },
			func(int, int64) error {
				if errors.Is(want, context.Canceled) {
					cancel()
					return nil
				}
				return want
			})
		if !errors.Is(err, want) || int(produced.Load()) > 1+ordered.Window(3) {
			t.Errorf("got %v after %d results, want %v", err, produced.Load(), want)
		}
	}
}
