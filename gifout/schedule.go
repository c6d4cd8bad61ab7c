package gifout

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"time"
)

// shot is one image of an animation: a frame, or an in-between.
type shot struct {
	frame int
	phase float64 // 0 for the frame itself
	end   float64 // in nanoseconds from the start
}

func (s shot) isFrame() bool { return s.phase == 0 }

// schedule is the images of an animation, in order.
type schedule []shot

// newSchedule gives each frame of src its time and, if wanted, its in-betweens.
func newSchedule(src Source, t Timing, inBetweens bool) (schedule, error) {
	if err := t.Check(src.Len()); err != nil {
		return nil, err
	}
	ends, err := t.frameEnds(src)
	if err != nil {
		return nil, err
	}
	gliding, glides := src.(Gliding)
	s, begin := make(schedule, 0, len(ends)), 0.0
	for frame, end := range ends {
		if glides && inBetweens {
			s = s.divide(frame, begin, end, gliding.InBetweens(frame, time.Duration(math.Round(end-begin))))
		} else {
			s = append(s, shot{frame: frame, end: end})
		}
		if len(s) > MaxImages {
			return nil, fmt.Errorf("the animation has over %d images, in-betweens included; shorten it", MaxImages)
		}
		begin = end
	}
	s[len(s)-1].end += float64(t.Hold)
	return s, nil
}

// divide appends a frame and as many of its in-betweens as fit in its time.
func (s schedule) divide(frame int, begin, end float64, inBetweens iter.Seq2[float64, time.Duration]) schedule {
	first, key, rest := len(s), len(s), math.Round(end-begin)
	if inBetweens != nil {
		for phase, delay := range inBetweens {
			delay := float64(max(delay, MinInterval))
			if rest-delay < float64(MinInterval) {
				break
			}
			if phase == 0 {
				continue
			}
			if s, rest = append(s, shot{frame, phase, delay}), rest-delay; phase < 0 {
				key = len(s)
			}
		}
	}
	s = slices.Insert(s, key, shot{frame, 0, rest})
	for i := first; i < len(s); i++ {
		begin += s[i].end // its delay, so far
		s[i].end = begin
	}
	s[len(s)-1].end = end
	return s
}

// begin returns the moment at which image i appears, in units. Rounding these
// moments, rather than each delay, keeps the errors from adding up.
func (s schedule) begin(i int, unit float64) int64 {
	if i == 0 {
		return 0
	}
	return int64(math.Round(s[i-1].end / unit))
}

// ticks returns the delay of image i in a GIF.
func (s schedule) ticks(i int) uint16 {
	return uint16(min(s.begin(i+1, float64(tick))-s.begin(i, float64(tick)), math.MaxUint16))
}
