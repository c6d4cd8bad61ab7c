package frames

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/plaanim/plaanim/internal/chart"
)

// timeline says what each image shows, and for how long. It is worked out before anything is drawn.
type timeline struct {
	frames []Moment
	last   int // the last step of the clock
	// paced is set where time follows events, and glides where frames have in-betweens.
	paced, glides bool
	fps           int
	goal          int64 // see Scene.SizeGoal
	// paces are worked out when first needed, which for a still is never.
	paces func() []pace
}

func newTimeline(runs []*Track, script Script, o *Options, events bool) (t timeline, err error) {
	t = timeline{last: script.Steps, paced: events && len(runs) > 0 || script.Pace != nil, fps: cmp.Or(o.FPS, DefaultFPS)}
	t.glides = (len(runs) > 0 || script.Pace != nil) && (o.Motion == Glide || o.Motion == MotionAuto && events)
	if o.FPS != 0 && !t.glides {
		return t, optionError("fps", "has no effect without in-betweens: choose the motion glide")
	}
	for _, r := range runs {
		t.last = max(t.last, r.Steps())
	}
	if t.paced && script.Pace == nil && o.Frames == 0 && len(o.At) == 0 {
		t.frames, t.fps = planFrames(runs, t.last, o)
		t.fps = cmp.Or(o.FPS, t.fps)
		if len(runs) == 1 && len(o.Panels) == 1 && o.FPS == 0 && o.Width == 0 && o.Scale <= 1 {
			t.goal = int64(sizeGoal(runs[0]))
		}
	} else if t.frames, err = chooseFrames(runs, t.last, o); err != nil {
		return t, err
	}
	for _, r := range runs {
		r.frames = t.frames
	}
	t.paces = sync.OnceValue(func() []pace {
		if script.Pace != nil {
			return scriptedPaces(script.Pace, t.frames)
		}
		all := paces(runs, t.frames, o)
		if !o.Explain { // whose beats must be read, however many were asked for
			hurry(all)
		}
		return all
	})
	return t, nil
}

// frameTime is the time of a frame with its in-betweens.
func (t timeline) frameTime(frame int) time.Duration {
	if !t.paced {
		return min(10*time.Second/time.Duration(len(t.frames)), time.Second)
	}
	return t.paces()[frame].total()
}

// at returns the moment at a phase of a frame.
func (t timeline) at(frame int, phase float64) Moment {
	if phase == 0 || !t.glides {
		return t.frames[frame]
	}
	return t.paces()[frame].between(t.frames[frame], t.frames[min(frame+1, len(t.frames)-1)], phase)
}

func frameAt(step int, beat chart.Beat) Moment { return Moment{Step: step, Next: step, Beat: beat} }

func numbered(frames []Moment) []Moment {
	for i := range frames {
		frames[i].Frame = i
	}
	return frames
}

// end returns the timeline of the last frame alone.
func (t timeline) end() timeline { return timeline{frames: t.frames[len(t.frames)-1:], last: t.last} }

// chooseFrames takes the steps that are listed, or thins them to a number.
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
	for _, step := range steps {
		if o.Explain && step > 0 {
			moments = append(moments, frameAt(step-1, chart.Before), frameAt(step, chart.After))
		} else {
			moments = append(moments, frameAt(step, chart.Plain))
		}
	}
	if len(moments) > MaxFrames {
		return nil, optionError("at", "lists more steps than the limit of 100,000 frames")
	}
	return numbered(moments), nil
}
