package gifout

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/plaanim/plaanim/internal/scalar"
)

// videoClock is the number of a video's ticks in a second.
const videoClock = 90_000

// timeline says when the video shows each image: from the first of its moments,
// and again at the others.
type timeline struct {
	moments [][]int64
	end     int64
	unit    int64 // divides them all
}

// newTimeline repeats an image that rests, since some players stumble over long
// gaps, but only a few times, since a repeat costs as much as a new picture.
func newTimeline(images schedule) timeline {
	const gap, mostPieces = videoClock / 4, 8
	at := func(i int) int64 { return images.begin(i, float64(time.Second)/videoClock) }
	t := timeline{moments: make([][]int64, len(images))}
	for i := range images {
		t.unit = scalar.GCD(t.unit, at(i+1))
	}
	if t.unit > gap {
		t.unit = scalar.GCD(t.unit, gap)
	}
	// Editors take the unit for the frame rate, so it is no finer than a GIF's.
	if finest := int64(videoClock * tick / time.Second); t.unit < finest {
		t.unit, at = finest, func(i int) int64 { return images.begin(i, float64(tick)) * finest }
	}
	t.end = at(len(images))
	for i := range images {
		begin, end := at(i), at(i+1)
		pieces := min((end-begin+gap-1)/gap, mostPieces)
		for piece := range pieces {
			t.moments[i] = append(t.moments[i], begin+(end-begin)/t.unit*piece/pieces*t.unit)
		}
	}
	// A timestamp gives no length, so the very last picture lasts one unit.
	if last := &t.moments[len(images)-1]; (*last)[len(*last)-1] < t.end-t.unit {
		*last = append(*last, t.end-t.unit)
	}
	return t
}

// length returns the time of image i.
func (t timeline) length(i int) int64 {
	if i == len(t.moments)-1 {
		return t.end - t.moments[i][0]
	}
	return t.moments[i+1][0] - t.moments[i][0]
}

// x264Parameters suits the encoder to plots. Nearly all of a picture is
// unchanged, and the rest is edges that move far, so a wide search pays and
// looking ahead does not. Images that rest are the ones that people read, and
// get a finer quantizer.
func (t timeline) x264Parameters() string {
	const (
		moving, resting = 25, 18
		rest            = videoClock / 5
		mostZones       = 1000 // a command line has its limit
	)
	var zones [][2]int // of pictures, inclusive
	picture, shortest := 0, int64(math.MaxInt64)
	for i, moments := range t.moments {
		next, n := picture+len(moments), len(zones)
		switch {
		case t.length(i) < rest:
		case n > 0 && (zones[n-1][1] == picture-1 || n == mostZones):
			zones[n-1][1] = next - 1
		default:
			zones = append(zones, [2]int{picture, next - 1})
		}
		picture, shortest = next, min(shortest, t.length(i))
	}
	// The rate settles the stream's level, and ipratio lets the quantizer go as low as resting.
	parameters := fmt.Sprintf("qp=%d:ipratio=2.25:chroma-qp-offset=-4:fps=%d:keyint=250"+
		":cabac=1:deblock=0,0:8x8dct=1:partitions=i8x8,i4x4,p8x8:psy=0:subme=2:me=umh:merange=64",
		moving, (videoClock+shortest-1)/shortest)
	var spelled []string
	for _, zone := range zones {
		spelled = append(spelled, fmt.Sprintf("%d,%d,q=%d", zone[0], zone[1], resting))
	}
	if spelled != nil {
		parameters += ":zones=" + strings.Join(spelled, "/")
	}
	return parameters
}
