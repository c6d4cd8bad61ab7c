package gifout_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/testenv"
)

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

// run returns the output of another program, which must not complain.
func run(t *testing.T, program string, arguments ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), testenv.Program(t, program), arguments...)
	var complaints bytes.Buffer
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v\n%s%s", program, err, output, &complaints)
	}
	return output
}

func TestPNGsShowWhatWasPainted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, next := randomFilm(t), 0
		must(t, gifout.Encode(t.Context(), src, gifout.Timing{}, gifout.PNGs(func(i int, file []byte) error {
			picture, err := png.Decode(bytes.NewReader(file))
			if err == nil && (i != next || !bytes.Equal(rgba(picture).Pix, painted(t, src, i).Pix)) {
				t.Errorf("PNG %d is not frame %d", i, next)
			}
			next++
			return err
		})))
		if next != src.Len() {
			t.Errorf("got %d PNGs of %d", next, src.Len())
		}
	})
}

func TestSameBytesForAnyNumberOfProcessors(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	line := movingLine(70, 130, 40)
	var want []byte
	for _, processors := range []int{1, 2, 5, 16} {
		runtime.GOMAXPROCS(processors)
		var paints atomic.Int64
		src := line
		src.paint = func(i int, dst *image.Paletted) error {
			paints.Add(1)
			return line.paint(i, dst)
		}
		var animation, page, series bytes.Buffer
		must(t, gifout.Encode(t.Context(), src, gifout.Timing{}, gifout.GIF(&animation), gifout.HTML(&page, gifout.Player{}),
			gifout.PNGs(func(_ int, file []byte) error {
				series.Write(file)
				return nil
			})))
		got := slices.Concat(animation.Bytes(), page.Bytes(), series.Bytes())
		if want == nil {
			want = got
			checkGIF(t, animation.Bytes(), line)
		}
		if !bytes.Equal(got, want) {
			t.Errorf("%d processors give other bytes", processors)
		}
		// Four order the GIF's colours, and one is for a player whose scripts are off.
		if paints.Load() != int64(src.frames)+4+1 {
			t.Errorf("%d frames were painted %d times", src.frames, paints.Load())
		}
	}
}

func TestDelays(t *testing.T) {
	for _, c := range []struct {
		timing      gifout.Timing
		frames      int
		first, last int
		total       int
	}{
		{gifout.Timing{}, 3, 100, 100, 300},
		{gifout.Timing{Hold: 2 * time.Second}, 100, 10, 210, 1200},
		{gifout.Timing{}, 1000, 2, 2, 2000},
		{gifout.Timing{Interval: time.Millisecond}, 5, 2, 2, 10},
		{gifout.Timing{Interval: time.Second / 30}, 300, 3, 3, 1000},
		{gifout.Timing{Duration: 7 * time.Second}, 300, 2, 2, 700},
		{gifout.Timing{Interval: time.Second, Hold: gifout.MaxInterval - time.Second}, 2, 100, 65535, 65635},
	} {
		src := movingLine(c.frames, 4, 4)
		delays := checkGIF(t, encodeGIF(t, src, c.timing), src).Delay
		total := 0
		for _, delay := range delays {
			total += delay
		}
		if delays[0] != c.first || delays[c.frames-1] != c.last || total != c.total || slices.Min(delays) < 2 {
			t.Errorf("%+v: got %v", c, delays)
		}
	}
}

func TestPlays(t *testing.T) {
	src := movingLine(2, 4, 4)
	for plays, want := range map[int]int{0: 0, 1: -1, 2: 1, gifout.MaxPlays: 65535} {
		if got := checkGIF(t, encodeGIF(t, src, gifout.Timing{Plays: plays}), src).LoopCount; got != want {
			t.Errorf("%d plays give the loop count %d, want %d", plays, got, want)
		}
	}
}

func TestBadSourcesAndTimings(t *testing.T) {
	for want, spoil := range map[string]func(*film, *gifout.Timing){
		"no frames":          func(f *film, _ *gifout.Timing) { f.frames = 0 },
		"too many":           func(f *film, _ *gifout.Timing) { f.frames = gifout.MaxFrames + 1 },
		"8193x1":             func(f *film, _ *gifout.Timing) { f.bounds = image.Rect(0, 0, 8193, 1) },
		"0x0":                func(f *film, _ *gifout.Timing) { f.bounds = image.Rectangle{} },
		"256 colours":        func(f *film, _ *gifout.Timing) { f.palette = distinctColors(256) },
		"not opaque":         func(f *film, _ *gifout.Timing) { f.palette[3] = color.Transparent },
		"not in the palette": func(f *film, _ *gifout.Timing) { f.palette = f.palette[:2] },
		"negative":           func(_ *film, t *gifout.Timing) { t.Hold = -1 },
		"not both":           func(_ *film, t *gifout.Timing) { t.Interval, t.Duration = 1, 1 },
		"plays":              func(_ *film, t *gifout.Timing) { t.Plays = gifout.MaxPlays + 1 },
		"at most 10m55.35s":  func(_ *film, t *gifout.Timing) { t.Hold = gifout.MaxInterval },
	} {
		src, timing := movingLine(3, 20, 20), gifout.Timing{}
		spoil(&src, &timing)
		wantError(t, gifout.Encode(t.Context(), src, timing, gifout.GIF(io.Discard)), want)
	}
}

// failing is a moving line that calls fail in place of painting one frame.
func failing(frames, bad int, fail func() error) film {
	line := movingLine(frames, 20, 20)
	src := line
	src.paint = func(i int, dst *image.Paletted) error {
		if i == bad {
			return fail()
		}
		return line.paint(i, dst)
	}
	return src
}

func TestAFailureOnAnyFrameEndsTheRun(t *testing.T) {
	failure := errors.New("no ink")
	for bad := range 50 {
		err := gifout.Encode(t.Context(), failing(50, bad, func() error { return failure }), gifout.Timing{}, gifout.GIF(io.Discard))
		if !errors.Is(err, failure) {
			t.Errorf("frame %d: got %v", bad, err)
		}
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	r, w := io.Pipe()
	must(t, r.Close())
	for _, frames := range []int{1, 2000} {
		for _, output := range []gifout.Output{gifout.GIF(w), gifout.HTML(w, gifout.Player{})} {
			if err := gifout.Encode(t.Context(), movingLine(frames, 20, 20), gifout.Timing{}, output); !errors.Is(err, io.ErrClosedPipe) {
				t.Errorf("got %v", err)
			}
		}
	}
}

func wantFiles(t *testing.T, folder string, want ...string) {
	t.Helper()
	got, err := fs.Glob(os.DirFS(folder), "*")
	if must(t, err); !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestCancellingASaveKeepsTheOldFile(t *testing.T) {
	for _, c := range []struct{ pattern, old string }{{"x.gif", "x.gif"}, {"x.html", "x.html"}, {"%04d.png", "0001.png"}, {"x.mp4", "x.mp4"}} {
		t.Run(c.old, func(t *testing.T) {
			if c.old == "x.mp4" {
				testenv.Program(t, "ffmpeg")
			}
			t.Chdir(t.TempDir())
			must(t, gifout.Save(t.Context(), c.pattern, movingLine(1, 16, 16), gifout.Timing{}))
			before, _ := os.ReadFile(c.old)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			src := failing(5000, 100, func() error {
				cancel()
				return nil
			})
			if err := gifout.Save(ctx, c.pattern, src, gifout.Timing{}); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
			if after, _ := os.ReadFile(c.old); !bytes.Equal(before, after) {
				t.Error("the old file changed")
			}
			wantFiles(t, ".", c.old)
		})
	}
}

func TestSave(t *testing.T) {
	t.Chdir(t.TempDir())
	save := func(path string, frames int) error {
		return gifout.Save(t.Context(), path, movingLine(frames, 40, 30), gifout.Timing{})
	}
	must(t, errors.Join(save("a/%02d.png", 12), save("a/%02d.png", 3), save("last.PNG", 3), save("x.html", 2), save("x.html", 3)))
	wantFiles(t, "a", "01.png", "02.png", "03.png")
	for _, name := range []string{"a/03.png", "last.PNG"} {
		file, err := os.ReadFile(name)
		must(t, err)
		picture, err := png.Decode(bytes.NewReader(file))
		if must(t, err); !bytes.Equal(rgba(picture).Pix, painted(t, movingLine(3, 40, 30), 2).Pix) {
			t.Errorf("%s is not the last frame", name)
		}
	}
	for _, name := range []string{"mine.html", "last.PNG"} {
		must(t, os.WriteFile(name, []byte("notes"), 0o666))
		if err := save(name, 2); !errors.Is(err, fs.ErrExist) {
			t.Errorf("%s: got %v", name, err)
		}
		must(t, gifout.Save(t.Context(), name, movingLine(2, 40, 30), gifout.Timing{}, gifout.Force))
		must(t, save(name, 3))
	}
	wantError(t, save("b/%d.png", 10), "b/%02d.png")
	wantError(t, save("b/%d.gif", 2), "must end in .png")
	wantError(t, save("b/x.webp", 2), "must end in .gif")
	wantError(t, save("b/x.png", 0), "no frames")
	wantFiles(t, ".", "a", "last.PNG", "mine.html", "x.html")
}

func TestOtherProgramsReadTheFiles(t *testing.T) {
	folder := t.TempDir()
	animation, still := filepath.Join(folder, "x.gif"), filepath.Join(folder, "x.png")
	src := movingLine(30, 300, 200)
	must(t, errors.Join(gifout.Save(t.Context(), animation, src, gifout.Timing{}), gifout.Save(t.Context(), still, src, gifout.Timing{})))
	if report := run(t, "pngcheck", "-t", still); !bytes.Contains(report, []byte("plaanim")) {
		t.Errorf("pngcheck finds no Software text:\n%s", report)
	}

	file, err := os.ReadFile(animation)
	must(t, err)
	optimised := run(t, "gifsicle", "-O3", animation)
	if len(optimised) < len(file)*85/100 {
		t.Errorf("gifsicle shrinks %d bytes to %d", len(file), len(optimised))
	}
	var want []byte
	for i := range src.Len() {
		want = append(want, painted(t, src, i).Pix...)
	}
	if !bytes.Equal(run(t, "ffmpeg", "-v", "error", "-i", animation, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-"), want) {
		t.Error("ffmpeg sees other frames in the GIF")
	}
}

func BenchmarkPNGSeries(b *testing.B) {
	src := movingLine(1002, 600, 600)
	for b.Loop() {
		must(b, gifout.Save(b.Context(), filepath.Join(b.TempDir(), "%04d.png"), src, gifout.Timing{}))
	}
}
