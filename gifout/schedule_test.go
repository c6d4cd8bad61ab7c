package gifout_test

import (
	"bytes"
	"image"
	"image/gif"
	"iter"
	"slices"
	"testing"
	"time"

	"github.com/plaanim/plaanim/gifout"
)

const ms = time.Millisecond

// glider paints frame i in colour 10i+5, and an in-between in that plus its phase.
type glider struct {
	film
	times  []time.Duration
	phases []float64
}

func newGlider(times []time.Duration, phases ...float64) glider {
	g := glider{film{frames: len(times), bounds: image.Rect(0, 0, 16, 16), palette: distinctColors(60)}, times, phases}
	g.paint = func(i int, dst *image.Paletted) error { return g.PaintBetween(i, 0, dst) }
	return g
}

func (g glider) FrameTime(frame int) time.Duration { return g.times[frame] }

func (g glider) InBetweens(int, time.Duration) iter.Seq2[float64, time.Duration] {
	return func(yield func(float64, time.Duration) bool) {
		for _, phase := range g.phases {
			if !yield(phase, 40*ms) {
				return
			}
		}
	}
}

func (g glider) PaintBetween(frame int, phase float64, dst *image.Paletted) error {
	copy(dst.Pix, bytes.Repeat([]byte{byte(10*frame + 5 + int(phase))}, len(dst.Pix)))
	return nil
}

func TestInBetweensLieInsideEachFramesTime(t *testing.T) {
	src := newGlider([]time.Duration{500 * ms, 70 * ms, 30 * ms}, -1, 1, 2)
	for name, c := range map[string]struct {
		timing         gifout.Timing
		colors, delays []int
	}{
		"own times": {gifout.Timing{Hold: time.Second}, []int{4, 5, 6, 7, 14, 15, 25}, []int{4, 38, 4, 4, 4, 3, 103}},
		"interval":  {gifout.Timing{Interval: 100 * ms}, []int{4, 5, 6, 14, 15, 16, 24, 25, 26}, []int{4, 2, 4, 4, 2, 4, 4, 2, 4}},
		"longer":    {gifout.Timing{Duration: 1200 * ms}, []int{4, 5, 6, 7, 14, 15, 16, 17, 24, 25}, []int{4, 88, 4, 4, 4, 2, 4, 4, 4, 2}},
		"shorter":   {gifout.Timing{Duration: 100 * ms}, []int{4, 5, 15, 25}, []int{4, 2, 2, 2}},
	} {
		var file bytes.Buffer
		var pngs []int
		must(t, gifout.Encode(t.Context(), src, c.timing, gifout.GIF(&file), gifout.PNGs(func(i int, _ []byte) error {
			pngs = append(pngs, i)
			return nil
		})))
		decoded, err := gif.DecodeAll(&file)
		must(t, err)
		var colors []int
		var total time.Duration
		for i, picture := range decoded.Image {
			colors, total = append(colors, src.palette.Index(picture.At(0, 0))), total+time.Duration(decoded.Delay[i])*10*ms
		}
		if !slices.Equal(colors, c.colors) || !slices.Equal(decoded.Delay, c.delays) || !slices.Equal(pngs, []int{0, 1, 2}) {
			t.Errorf("%s: images %v for %v, and PNGs %v", name, colors, decoded.Delay, pngs)
		}
		if length, err := c.timing.Length(src); length != total || err != nil {
			t.Errorf("%s: Length says %v (%v) of a GIF of %v", name, length, err, total)
		}
	}
}

func TestASeriesAlonePaintsNoInBetween(t *testing.T) {
	var painted int
	must(t, gifout.Encode(t.Context(), newGlider([]time.Duration{time.Second, time.Second}, 1, 2), gifout.Timing{},
		gifout.PNGs(func(int, []byte) error { return nil }), gifout.Progress(func(_, total int) { painted = total })))
	if painted != 2 {
		t.Errorf("%d images were painted for two frames", painted)
	}
}

func TestAFrameThatIsTooLongIsRefused(t *testing.T) {
	_, err := gifout.Timing{}.Length(newGlider([]time.Duration{time.Hour, time.Second}))
	wantError(t, err, "at most")
}
