package gifout

import (
	"errors"
	"fmt"
	"math"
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

// Timing says how an animation plays. With neither Interval nor Duration it
// takes about 10 s, at most 1 s a frame. A frame is never shown for less than
// MinInterval, whatever is asked.
type Timing struct {
	// Interval is the time of one frame.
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
		return fmt.Errorf("a frame can last at most %v, hold included; shorten the interval, duration or hold", MaxInterval)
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

// ticks returns frame i's delay. Rounding the moments at which frames begin,
// rather than each delay, keeps the errors from adding up.
func (t Timing) ticks(i, frames int) uint16 {
	interval := t.interval(frames)
	// The conversions forbid a fused multiply-add, which only some processors have.
	begin, end := float64(float64(i)*interval), float64(float64(i+1)*interval)
	if i == frames-1 {
		end += float64(t.Hold)
	}
	return uint16(min(math.Round(end/float64(tick))-math.Round(begin/float64(tick)), math.MaxUint16))
}
