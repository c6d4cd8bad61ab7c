package frames

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/plaanim/plaanim/internal/chart"
)

// timeline says what each frame shows. It is worked out before anything is drawn.
type timeline struct {
	frames []Moment
	last   int // the last step of the clock
}

func newTimeline(runs []*Track, steps int, o *Options) (timeline, error) {
	for _, r := range runs {
		steps = max(steps, r.Steps())
	}
	frames, err := chooseFrames(runs, steps, o)
	return timeline{frames: frames, last: steps}, err
}

// end returns the timeline of the last frame alone.
func (t timeline) end() timeline { return timeline{frames: t.frames[len(t.frames)-1:], last: t.last} }

// chooseFrames decides what each frame shows.
func chooseFrames(runs []*Track, last int, o *Options) ([]Moment, error) {
	steps := slices.Clone(o.At)
	for i, step := range steps {
		if step == LastStep {
			steps[i] = last
		} else if step < 0 || step > last {
			return nil, optionError("at", fmt.Sprintf("cannot be %d: the last step is %d", step, last))
		}
	}
	beats := 1
	if o.Explain {
		beats = 2
	}
	if len(steps) == 0 {
		// An explained update brings the step before it along, so step 0 needs no place.
		first := min(beats-1, last)
		count := last - first + 1
		if o.Frames != AllFrames {
			count = min(count, max(cmp.Or(o.Frames, defaultFrames)/beats, 1))
		}
		if count*beats > MaxFrames {
			return nil, optionError("frames", fmt.Sprintf("would make %d frames; the limit is 100,000", count*beats))
		}
		steps = thin(runs, first, last, count)
	}
	moments := make([]Moment, 0, len(steps)*beats)
	add := func(step int, beat chart.Beat) {
		moments = append(moments, Moment{Frame: len(moments), Step: step, Next: step, Beat: beat})
	}
	for _, step := range steps {
		if o.Explain && step > 0 {
			add(step-1, chart.Before)
			add(step, chart.After)
		} else {
			add(step, chart.Plain)
		}
	}
	if len(moments) > MaxFrames {
		return nil, optionError("at", "lists more steps than the limit of 100,000 frames")
	}
	return moments, nil
}
