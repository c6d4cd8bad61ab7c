package gifout_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/gif"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/gifout"
)

func encodeGIF(t rapid.TB, src gifout.Source, timing gifout.Timing) []byte {
	t.Helper()
	var file bytes.Buffer
	must(t, gifout.Encode(context.Background(), src, timing, gifout.GIF(&file)))
	return file.Bytes()
}

// recorded is a Source of stored frames.
func recorded(bounds image.Rectangle, colors int, frames ...[]byte) film {
	return film{len(frames), bounds, distinctColors(colors), func(i int, dst *image.Paletted) error {
		copy(dst.Pix, frames[i])
		return nil
	}}
}

// randomFilm edits each frame into the next with flat, speckled and noisy boxes.
func randomFilm(t *rapid.T) film {
	width, height := rapid.IntRange(1, 200).Draw(t, "width"), rapid.IntRange(1, 90).Draw(t, "height")
	colors := rapid.SampledFrom([]int{1, 2, 3, 4, 7, 8, 16, 31, 100, 255}).Draw(t, "colors")
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	pixels := make([]byte, width*height)
	frames := make([][]byte, rapid.IntRange(1, 10).Draw(t, "frames"))
	for i := range frames {
		for range rapid.IntRange(0, 4).Draw(t, "edits") {
			box := image.Rect(random.IntN(width+1), random.IntN(height+1), random.IntN(width+1), random.IntN(height+1))
			if random.IntN(4) == 0 {
				box = image.Rect(0, 0, width, height)
			}
			first, spread := random.IntN(colors), []int{1, 2, colors}[random.IntN(3)]
			oneIn := []int{1, 1, 2, 40}[random.IntN(4)]
			for y := box.Min.Y; y < box.Max.Y; y++ {
				for x := box.Min.X; x < box.Max.X; x++ {
					if random.IntN(oneIn) == 0 {
						pixels[y*width+x] = byte((first + random.IntN(spread)) % colors)
					}
				}
			}
		}
		frames[i] = slices.Clone(pixels)
	}
	origin := image.Pt(rapid.IntRange(-2, 2).Draw(t, "x"), rapid.IntRange(-2, 2).Draw(t, "y"))
	return recorded(image.Rect(0, 0, width, height).Add(origin), colors, frames...)
}

func TestGIFShowsWhatWasPainted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src := randomFilm(t)
		checkGIF(t, encodeGIF(t, src, gifout.Timing{}), src)
	})
}

// Every length of noise ends the data at another point of the growth of the
// codes, and of the filling and clearing of the dictionary.
func TestGIFEndsAtAnyCodeWidth(t *testing.T) {
	noise := make([]byte, 4400)
	random := rand.New(rand.NewPCG(1, 2))
	for _, colors := range []int{3, 100, 255} {
		for i := range noise {
			noise[i] = byte(random.IntN(colors))
		}
		for length := 1; length <= len(noise); length++ {
			if length < 300 || colors == 255 && length > 3900 && length < 4000 {
				src := recorded(image.Rect(0, 0, length, 1), colors, noise)
				checkGIF(t, encodeGIF(t, src, gifout.Timing{}), src)
			}
		}
	}
}

func TestGIFOfARunLongerThanTheDictionary(t *testing.T) {
	const side = 2900 // more pixels than 1 + 2 + ... + 4096
	flat, corners := make([]byte, side*side), make([]byte, side*side)
	corners[0], corners[len(corners)-1] = 1, 1
	file := encodeGIF(t, recorded(image.Rect(0, 0, side, side), 2, flat, corners), gifout.Timing{})
	decoded, err := gif.DecodeAll(bytes.NewReader(file))
	must(t, err)
	for i, want := range []int{0, 2} {
		picture := decoded.Image[i]
		ink := byte(picture.Palette.Index(distinctColors(2)[1]))
		if got := bytes.Count(picture.Pix, []byte{ink}); got != want || picture.Rect.Dx() != side {
			t.Errorf("frame %d has %d inked pixels in %v, want %d", i, got, picture.Rect, want)
		}
	}
}

func TestGIFHoldsOnlyTheChangedRectangle(t *testing.T) {
	blank, marked := make([]byte, 150*20), make([]byte, 150*20)
	marked[3*150+140], marked[11*150+63] = 1, 1
	src := recorded(image.Rect(0, 0, 150, 20), 2, blank, marked, marked)
	decoded := checkGIF(t, encodeGIF(t, src, gifout.Timing{}), src)
	for i, want := range []image.Rectangle{src.bounds, image.Rect(63, 3, 141, 12), image.Rect(0, 0, 1, 1)} {
		if got := decoded.Image[i].Rect; got != want {
			t.Errorf("frame %d covers %v, want %v", i, got, want)
		}
	}
}

func BenchmarkGIF(b *testing.B) {
	for _, frames := range []int{12, 1002} {
		b.Run(fmt.Sprint(frames), func(b *testing.B) {
			src := movingLine(frames, 600, 600)
			b.ReportAllocs()
			for b.Loop() {
				must(b, gifout.Encode(b.Context(), src, gifout.Timing{}, gifout.GIF(io.Discard)))
			}
			b.ReportMetric(float64(len(encodeGIF(b, src, gifout.Timing{}))), "file-bytes")
		})
	}
}

// Transparency would mark each dot twice: where it is and where it was.
func TestAFrameInWhichEverythingMovesCostsNoMoreThanTheFirst(t *testing.T) {
	dots := func(seed uint64) []byte {
		pixels, random := make([]byte, 300*300), rand.New(rand.NewPCG(seed, 0))
		for range 1500 {
			pixels[random.IntN(len(pixels))] = 1
		}
		return pixels
	}
	bounds := image.Rect(0, 0, 300, 300)
	both := recorded(bounds, 2, dots(1), dots(2))
	file, alone := encodeGIF(t, both, gifout.Timing{}), encodeGIF(t, recorded(bounds, 2, dots(1)), gifout.Timing{})
	if checkGIF(t, file, both); len(file) > len(alone)*21/10 {
		t.Errorf("one frame takes %d bytes and two take %d", len(alone), len(file))
	}
}
