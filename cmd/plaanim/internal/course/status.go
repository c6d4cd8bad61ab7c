package course

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/internal/safefile"
)

// State is how a figure stands, as a word for the report.
type State string

// A check finds one of the first four states or Failed; a build, one of the last three.
const (
	Current State = "current"
	Stale   State = "stale"
	Missing State = "missing"
	Edited  State = "edited"
	Made    State = "made"
	Skipped State = "skipped"
	Failed  State = "failed"
)

// Outcome is what became of one figure.
type Outcome struct {
	Name  string
	State State
	// Source is the file and line of a figure in notes.
	Source string
	// Detail says why, or what was made.
	Detail string
	// Notes are for standard error, and Printed for standard output.
	Notes   []string
	Printed string
}

// Report is the result of a build or a check.
type Report struct {
	Outcomes []Outcome // in the manifest's order
	// Leftovers are files of removed figures and outputs.
	Leftovers []string
	// Indexes are the galleries that were written.
	Indexes []string
}

// LeftoverNames lists the leftovers for people, with the frames of a series as one item.
func (r Report) LeftoverNames() []string {
	stem := func(name string) string {
		return strings.TrimRight(strings.TrimSuffix(name, path.Ext(name)), "0123456789") + path.Ext(name)
	}
	var names []string
	for rest := r.Leftovers; len(rest) > 0; {
		n := 1
		for n < len(rest) && stem(rest[n]) == stem(rest[0]) {
			n++
		}
		if n == 1 {
			names = append(names, rest[0])
		} else {
			names = append(names, fmt.Sprintf("%s to %s (%d files)", rest[0], rest[n-1], n))
		}
		rest = rest[n:]
	}
	return names
}

// Check compares the figures with the lock, and writes nothing.
func (c *Course) Check(ctx context.Context) (Report, error) {
	l, err := c.readLock()
	if err != nil {
		return Report{}, err
	}
	var report Report
	for _, j := range c.survey(ctx, l) {
		report.Outcomes = append(report.Outcomes, j.Outcome)
	}
	c.retire(&l)
	report.Leftovers = l.Leftovers
	return report, ctx.Err()
}

// job is a figure, how it stands, and the record that a build of it would start from.
type job struct {
	Outcome
	entry     *entry
	record    record
	inputSize int64
}

type hashed struct {
	sum  string
	size int64
	err  error
}

// survey finds how each chosen figure stands.
func (c *Course) survey(ctx context.Context, l lock) []*job {
	var jobs []*job
	inputs := map[string]hashed{} // many figures read one file
	for _, e := range c.chosen() {
		j := &job{Outcome: Outcome{Name: e.name}, entry: e, record: record{Note: e.noteName(), Drawing: frames.Version, Settings: e.hashSettings(), Inputs: map[string]string{}}}
		for _, name := range e.figure.Inputs() {
			h, known := inputs[name]
			if !known {
				// The files of /proc claim to be empty too, and are no one's data.
				if h.sum, h.size, h.err = hashFile(ctx, c.file(name)); h.err == nil && h.size == 0 {
					h.err = fmt.Errorf("%s is empty", name)
				}
				inputs[name] = h
			}
			if h.err != nil && j.State != Failed {
				j.State, j.Detail = Failed, "cannot read an input: "+h.err.Error()
			}
			j.record.Inputs[portable(name)] = h.sum
			j.inputSize += h.size
		}
		if j.State != Failed {
			j.State, j.Detail = c.compare(ctx, j, l.Figures[e.name])
		}
		jobs = append(jobs, j)
	}
	return jobs
}

// hashSettings covers what the figure means, not how the manifest spells it:
// the order of keys, comments and defaults that do not fit make no difference.
func (e *entry) hashSettings() string {
	command, _ := figure.Lookup(e.spec.Command) // it was checked
	text := fmt.Appendf(nil, "%q %q %q %q", command.Name, e.spec.Data, e.spec.Runs, e.spec.Images)
	settings := e.figure.Settings()
	slices.SortStableFunc(settings, func(a, b figure.Setting) int { return strings.Compare(a.Key, b.Key) })
	for _, s := range settings {
		text = fmt.Appendf(text, " %s=%q", s.Key, s.Value)
	}
	sum := sha256.Sum256(text)
	return digest(sum[:])
}

func (c *Course) compare(ctx context.Context, j *job, built record) (State, string) {
	now := j.record
	switch {
	case built.Settings == "":
		return Missing, "it is not in " + lockName
	case built.Settings != now.Settings:
		return Stale, "its settings changed"
	case built.Drawing != now.Drawing:
		return Stale, fmt.Sprintf("it was made by version %s of the drawing code, and this is version %s", built.Drawing, now.Drawing)
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(now.Inputs)), slices.Sorted(maps.Keys(built.Inputs))) {
		if now.Inputs[name] != built.Inputs[name] {
			return Stale, "its input " + name + " changed"
		}
	}
	for _, out := range j.entry.figure.Outputs() {
		files := built.files(out)
		if len(files) == 0 {
			return Missing, out.Path + " is not in " + lockName
		}
		for _, name := range files {
			switch sum, _, err := hashFile(ctx, c.file(name)); {
			case errors.Is(err, fs.ErrNotExist):
				return Missing, name + " does not exist"
			case err != nil:
				return Failed, err.Error()
			case sum != built.Outputs[name]:
				return Edited, name + " changed after it was built"
			}
		}
	}
	if built.Unmet != "" {
		return Stale, built.Unmet
	}
	return Current, ""
}

// madeBy returns a test of whether a name in the lock is a file of out.
func madeBy(out figure.Output) func(string) bool {
	file := portable(out.Path)
	pattern, _ := safefile.ParsePattern(file) // it was checked
	return func(name string) bool {
		if pattern == nil {
			return name == file
		}
		_, numbered := pattern.Frame(name)
		return numbered
	}
}
