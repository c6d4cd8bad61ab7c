package gifout_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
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
		{"-y.mp4", gifout.Timing{Interval: 100 * time.Millisecond, Hold: 200 * time.Millisecond}, []int{0, 1, 2, 3, 3, 3}, "0.600000"},
		{"pipe:1 $(x) 50%.mp4", gifout.Timing{Interval: 20 * time.Millisecond}, []int{0, 1, 2, 3}, "0.080000"},
		{"hold.mp4", gifout.Timing{Duration: 1300 * time.Millisecond / 7, Hold: 600 * time.Second}, []int{0, 1, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3}, "600.190000"},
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
		pixels := run(t, "ffmpeg", "-v", "error", "-i", "file:"+c.name, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-")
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
	t.Setenv("PATH", t.TempDir())
	t.Chdir(t.TempDir())
	untouched := failing(1, 0, func() error { return errors.New("painted") })
	if err := gifout.Save(t.Context(), "new/x.mp4", untouched, gifout.Timing{}); !errors.Is(err, gifout.ErrNoFFmpeg) {
		t.Errorf("got %v", err)
	}
	for _, c := range []struct{ script, want string }{
		{"echo ' V..... mpeg4 '", "the encoder libx264"},
		{"echo 'cannot load libav' >&2; exit 127", "cannot load libav"},
		{lists + "echo half > \"${last#file:}\"; echo Invalid size >&2; exit 1", "Invalid size"},
		{lists + "while read -r _; do :; done; echo half > \"${last#file:}\"; echo No space left >&2", "No space left"},
	} {
		fakeFFmpeg(t, c.script)
		for _, frames := range []int{1, 30} {
			wantError(t, gifout.Save(t.Context(), "new/x.mp4", movingLine(frames, 100, 100), gifout.Timing{}), "ffmpeg", c.want)
		}
		if early := !strings.HasPrefix(c.script, lists); early != (gifout.CheckMP4() != nil) {
			t.Errorf("%s: CheckMP4 says %v", c.want, gifout.CheckMP4())
		}
	}
	wantFiles(t, ".")
}

// lists begins a script that claims to have libx264.
const lists = "for last; do :; done; [ \"$last\" = -encoders ] && echo ' V..... libx264 H.264' && exit\n"

func fakeFFmpeg(t *testing.T, script string) {
	programs := t.TempDir()
	t.Setenv("PATH", programs)
	must(t, os.WriteFile(filepath.Join(programs, "ffmpeg"), []byte("#!/bin/sh\n"+script+"\n"), 0o777))
}

func TestAWarningFromFFmpegIsNoFailure(t *testing.T) {
	testenv.Program(t, "sh")
	fakeFFmpeg(t, "echo 'libncursesw.so.6: no version information available' >&2; exec '"+testenv.Program(t, "ffmpeg")+"' \"$@\"")
	must(t, gifout.Save(t.Context(), filepath.Join(t.TempDir(), "x.mp4"), movingLine(3, 32, 32), gifout.Timing{}))
}

func TestMP4FollowsWhatMoves(t *testing.T) {
	testenv.Program(t, "ffmpeg")
	const width, height = 151, 101
	src := movingLine(20, width, height)
	for i := range src.palette {
		src.palette[i] = color.Gray{uint8(255 - 6*i)}
	}
	path := filepath.Join(t.TempDir(), "x.mp4")
	must(t, gifout.Save(t.Context(), path, src, gifout.Timing{Interval: 250 * time.Millisecond}))
	pixels := run(t, "ffmpeg", "-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", "gray", "-")
	for i := range src.Len() {
		want := painted(t, src, i)
		for at := range width * height {
			x, y := at%width, at/width
			if off := int(pixels[(i*(height+1)+y)*(width+1)+x]) - int(want.RGBAAt(x, y).R); max(off, -off) > 25 {
				t.Fatalf("pixel %d,%d of frame %d is off by %d", x, y, i, off)
			}
		}
	}
}

func TestMP4ShowsInBetweensAtTheirTimes(t *testing.T) {
	testenv.Program(t, "ffmpeg")
	path := filepath.Join(t.TempDir(), "x.mp4")
	must(t, gifout.Save(t.Context(), path, newGlider([]time.Duration{200 * ms, 100 * ms}, 1), gifout.Timing{}))
	got := strings.Fields(string(run(t, "ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries", "packet=pts_time:format=duration", path)))
	if want := "0.000000 0.160000 0.200000 0.260000 0.280000 0.300000"; strings.Join(got, " ") != want {
		t.Errorf("the times are %v, want %s", got, want)
	}
}

func TestMP4ReplacesOnlyItsOwnVideo(t *testing.T) {
	testenv.Program(t, "ffmpeg")
	t.Chdir(t.TempDir())
	src := recorded(image.Rect(0, 0, 2, 2), 2, []byte{0, 0, 0, 0}, []byte{1, 1, 1, 1})
	for range 2 {
		must(t, gifout.Encode(t.Context(), src, gifout.Timing{}, gifout.MP4("own.mp4")))
	}
	if got := run(t, "ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries", "stream=codec_name,width", "own.mp4"); !strings.HasPrefix(string(got), "h264,2") {
		t.Errorf("ffprobe says %q", got)
	}
	must(t, os.WriteFile("lecture.mp4", []byte("a lecture"), 0o600))
	err := gifout.Encode(t.Context(), src, gifout.Timing{}, gifout.MP4("lecture.mp4"))
	if kept, _ := os.ReadFile("lecture.mp4"); err == nil || string(kept) != "a lecture" {
		t.Errorf("another's video has %d bytes, and the error is %v", len(kept), err)
	}
	wantFiles(t, ".", "lecture.mp4", "own.mp4")
}
