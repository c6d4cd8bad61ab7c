package gifout_test

import (
	"bytes"
	"errors"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/testenv"
)

func TestMP4HasTheRightColoursAndTiming(t *testing.T) {
	testenv.Program(t, "ffmpeg")
	const width, height = 65, 47
	var frames [][]byte
	for i := range 4 {
		frames = append(frames, bytes.Repeat([]byte{byte(2 * i)}, width*height))
	}
	src := recorded(image.Rect(0, 0, width, height), 8, frames...)
	for _, c := range []struct {
		name     string
		timing   gifout.Timing
		shown    []int // the frame in each of the video's
		duration string
	}{
		{"-y.mp4", gifout.Timing{Interval: 100 * time.Millisecond, Hold: 200 * time.Millisecond}, []int{0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3}, "0.600000"},
		{"pipe:1 $(x) 50%.mp4", gifout.Timing{Interval: 20 * time.Millisecond}, []int{0, 1, 2, 3}, "0.080000"},
	} {
		if runtime.GOOS == "windows" && strings.Contains(c.name, ":") {
			continue
		}
		t.Chdir(t.TempDir())
		must(t, gifout.Save(t.Context(), c.name, src, c.timing))
		wantFiles(t, ".", c.name)
		got := run(t, "ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries",
			"stream=codec_name,width,height,pix_fmt,color_space,duration", "file:"+c.name)
		if want := "h264,66,48,yuv420p,bt709," + c.duration; strings.TrimSpace(string(got)) != want {
			t.Errorf("ffprobe says %s, want %s", got, want)
		}
		pixels := run(t, "ffmpeg", "-v", "error", "-i", "file:"+c.name, "-f", "rawvideo", "-pix_fmt", "rgba", "-")
		const frameBytes = 66 * 48 * 4
		if len(pixels) != frameBytes*len(c.shown) {
			t.Fatalf("the video has %d frames, want %d", len(pixels)/frameBytes, len(c.shown))
		}
		for i, shown := range c.shown {
			want := painted(t, src, shown).Pix[:4]
			for at, got := range pixels[i*frameBytes:][:frameBytes] {
				if off := int(got) - int(want[at%4]); max(off, -off) > 4 {
					t.Fatalf("byte %d of frame %d is %d, in a picture of %v", at, i, got, want)
				}
			}
		}
	}
}

func TestMP4WithoutAWorkingFFmpeg(t *testing.T) {
	testenv.Program(t, "sh")
	programs := t.TempDir()
	t.Setenv("PATH", programs)
	t.Chdir(t.TempDir())
	untouched := failing(1, 0, func() error { return errors.New("painted") })
	if err := gifout.Save(t.Context(), "new/x.mp4", untouched, gifout.Timing{}); !errors.Is(err, gifout.ErrNoFFmpeg) {
		t.Errorf("got %v", err)
	}
	script := "#!/bin/sh\nfor last; do :; done\necho half > \"${last#file:}\"\necho Unknown encoder >&2\nexit 1\n"
	must(t, os.WriteFile(filepath.Join(programs, "ffmpeg"), []byte(script), 0o777))
	for _, frames := range []int{1, 500} {
		wantError(t, gifout.Save(t.Context(), "new/x.mp4", movingLine(frames, 100, 100), gifout.Timing{}), "ffmpeg", "Unknown encoder")
	}
	wantFiles(t, ".")
}
