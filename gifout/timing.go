package gifout

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

const (
	// MinInterval is the shortest time that a frame is shown. Browsers slow
	// shorter ones down to a tenth of a second.
	MinInterval = 20 * time.Millisecond
	// MaxInterval is the longest time that a GIF can show a frame, hold included.
	MaxInterval = math.MaxUint16 * tick
	// MaxPlays is the most plays that a GIF can count.
	MaxPlays = math.MaxUint16 + 1

	tick            = 10 * time.Millisecond // a GIF's unit of time
	defaultDuration = 10 * time.Second
	slowestDefault  = time.Second
)

var errLongFrame = fmt.Errorf("a frame can last at most %v, hold included; shorten the interval, duration or hold", MaxInterval)

// Timing says how an animation plays. With neither Interval nor Duration a
// [Paced] source keeps its own times, and any other takes about 10 s, at most
// 1 s a frame. A frame is never shown for less than MinInterval, whatever is asked.
type Timing struct {
	// Interval is the time of one frame, its in-betweens included.
	Interval time.Duration
	// Duration is the time of all the frames, without Hold.
	Duration time.Duration
	// Hold is extra time on the last frame.
	Hold time.Duration
	// Plays is how often a GIF or a player plays; 0 is for ever.
	Plays int
}

// Check reports whether t can time an animation of that many frames.
func (t Timing) Check(frames int) error {
	switch interval := t.interval(frames); {
	case t.Interval < 0 || t.Duration < 0 || t.Hold < 0:
		return errors.New("the interval, duration and hold cannot be negative")
	case t.Interval > 0 && t.Duration > 0:
		return errors.New("give an interval or a duration, not both")
	case t.Plays < 0 || t.Plays > MaxPlays:
		return fmt.Errorf("the number of plays must be from 0 (for ever) to %d", MaxPlays)
	case interval+float64(t.Hold) > float64(MaxInterval):
		return errLongFrame
	}
	return nil
}

// interval returns a frame's time in nanoseconds.
func (t Timing) interval(frames int) float64 {
	interval := float64(t.Interval)
	if t.Duration > 0 {
		interval = float64(t.Duration) / float64(frames)
	} else if t.Interval == 0 {
		interval = min(float64(defaultDuration)/float64(frames), float64(slowestDefault))
	}
	return max(interval, float64(MinInterval))
}

// Length returns the time of one play of src, Hold included.
func (t Timing) Length(src Source) (time.Duration, error) {
	if err := checkLen(src.Len()); err != nil {
		return 0, err
	}
	s, err := newSchedule(src, t, false)
	if err != nil {
		return 0, err
	}
	return time.Duration(s.begin(len(s), float64(tick))) * tick, nil
}

// frameEnds returns the moment at which each frame ends, in nanoseconds and without Hold.
func (t Timing) frameEnds(src Source) ([]float64, error) {
	ends := make([]float64, src.Len())
	paced, ok := src.(Paced)
	if !ok || t.Interval > 0 {
		interval := t.interval(len(ends))
		for i := range ends {
			ends[i] = float64(i+1) * interval
		}
		return ends, nil
	}
	times := make([]float64, len(ends))
	for i := range times {
		times[i] = float64(max(paced.FrameTime(i), MinInterval))
	}
	scale, end := 1.0, 0.0
	if t.Duration > 0 {
		scale = scaleTo(float64(t.Duration), times)
	}
	for i, natural := range times {
		// The conversion forbids a fused multiply-add, which only some processors have.
		length := max(math.Round(float64(scale*natural)), float64(MinInterval))
		if length > float64(MaxInterval) || i == len(times)-1 && length+float64(t.Hold) > float64(MaxInterval) {
			return nil, errLongFrame
		}
		end += length
		ends[i] = end
	}
	return ends, nil
}

// scaleTo returns the factor that makes times add up to total, given that none
// falls below MinInterval.
func scaleTo(total float64, times []float64) float64 {
	sum := 0.0
	for _, natural := range times {
		sum += natural
	}
	for _, shortest := range slices.Sorted(slices.Values(times)) {
		if scale := total / sum; scale*shortest >= float64(MinInterval) {
			return scale
		}
		total, sum = total-float64(MinInterval), sum-shortest
	}
	return 0
}
