package course

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/internal/safefile"
)

// Each figure already uses every core, so a few at once are enough to fill
// the gaps. One with large inputs takes the room of several, or runs alone.
const (
	mostAtOnce   = 4
	bytesPerSlot = 8 << 20
)

// Build makes the figures that are not current. One that fails does not stop
// the others, and the lock keeps those that were finished even if ctx ends.
func (c *Course) Build(ctx context.Context) (Report, error) {
	l, err := c.readLock()
	if err == nil && c.options.Index {
		err = c.checkIndex()
	}
	if err != nil {
		return Report{}, err
	}
	jobs := c.survey(ctx, l)
	var due []*job
	for _, j := range jobs {
		if j.State == Current && !c.options.All {
			j.State, j.Detail = Skipped, "it is current"
		} else if j.State != Failed {
			due = append(due, j)
		}
	}
	c.makeAll(ctx, due, c.overwrite(ctx, l))

	c.retire(&l)
	report := Report{Leftovers: l.Leftovers}
	for _, j := range jobs {
		report.Outcomes = append(report.Outcomes, j.Outcome)
		if j.record.Outputs != nil {
			l.Figures[j.Name] = j.record
		}
	}
	if err := errors.Join(c.writeLock(l), ctx.Err()); err != nil {
		return report, err
	}
	written, err := c.writeGallery(ctx, l, report.Outcomes)
	if written && err == nil {
		report.Indexes = []string{c.file(indexName)}
	}
	return report, err
}

func (c *Course) makeAll(ctx context.Context, due []*job, overwrite safefile.Overwrite) {
	slots := int64(min(runtime.GOMAXPROCS(0), mostAtOnce))
	room := semaphore.NewWeighted(slots)
	var group sync.WaitGroup
	var done atomic.Int64
	progress := func(finished int64) {
		if c.options.Progress != nil {
			c.options.Progress(int(done.Add(finished)), len(due))
		}
	}
	progress(0)
	for _, j := range due {
		weight := min(slots, 1+j.inputSize/bytesPerSlot)
		if err := room.Acquire(ctx, weight); err != nil {
			j.State, j.Detail = Failed, err.Error()
			continue
		}
		group.Go(func() {
			defer room.Release(weight)
			if err := c.make(ctx, j, overwrite); err != nil {
				j.State, j.Detail = Failed, err.Error()
			}
			progress(1)
		})
	}
	group.Wait()
}

// make runs one figure, and completes its record if files were written.
func (c *Course) make(ctx context.Context, j *job, overwrite safefile.Overwrite) error {
	f := j.entry.figure
	result, runErr := f.Run(ctx, figure.Env{Overwrite: overwrite})
	if result == nil {
		return runErr
	}
	outputs := map[string]string{}
	for _, name := range result.Files {
		// The files are in place, so they are recorded even after an interrupt.
		sum, _, err := hashFile(context.WithoutCancel(ctx), c.file(name))
		if err != nil {
			return err
		}
		outputs[portable(name)] = sum
	}
	j.record.Outputs, j.record.Description = outputs, result.Description
	asked := f.CommandLine()
	for _, key := range j.entry.defaults.keys() {
		if flag := " --" + key + " "; strings.Count(result.CommandLine+" ", flag) < strings.Count(asked+" ", flag) {
			j.record.Unfit = append(j.record.Unfit, key)
		}
	}
	if !f.Quiet() {
		j.Notes = result.Notes
	}
	if runErr != nil {
		j.record.Unmet = runErr.Error()
		return runErr
	}
	var paths []string
	for _, out := range f.Outputs() {
		paths = append(paths, out.Path)
	}
	j.State, j.Detail = Made, strings.Join(paths, ", ")
	if !j.entry.printsReport() {
		return nil
	}
	var printed strings.Builder
	err := f.Report(&printed, result)
	j.Printed = printed.String()
	return err
}

// overwrite lets the lock vouch for its files, whichever figure made them. That
// covers a CSV, and what was built before files had a checksum.
func (c *Course) overwrite(ctx context.Context, l lock) safefile.Overwrite {
	built := sync.OnceValue(func() map[[2]string]bool {
		files := map[[2]string]bool{}
		for _, r := range l.Figures {
			for name, sum := range r.Outputs {
				files[[2]string{filepath.Clean(c.file(name)), sum}] = true
			}
		}
		return files
	})
	return safefile.Overwrite{Force: c.options.Force, Record: c.options.Record, Vouch: func(path string) bool {
		sum, _, err := hashFile(ctx, path)
		return err == nil && built()[[2]string{filepath.Clean(path), sum}]
	}}
}
