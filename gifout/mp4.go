package gifout

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/plaanim/plaanim/internal/safefile"
	"github.com/plaanim/plaanim/internal/seal"
)

// ErrNoFFmpeg is the error for an MP4 where ffmpeg is not installed.
var ErrNoFFmpeg = errors.New("an MP4 needs the program ffmpeg, which is not on the PATH; install it, or write a .gif or .html instead")

// CheckMP4 returns ErrNoFFmpeg if an MP4 cannot be written, so that a caller can
// tell before it does any work.
func CheckMP4() error {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		return ErrNoFFmpeg
	}
	return nil
}

// MP4 writes an H.264 video to path through ffmpeg. The file appears only once
// it is whole, and replaces only what [Save] would. An odd side grows by a
// pixel, and the video plays once.
func MP4(path string) Output { return mp4Output(path) }

type mp4Output string

func (o mp4Output) open(ctx context.Context, a *animation) (sink, error) {
	batch := new(safefile.Batch)
	s, err := fileOutput{string(o), batch.Create, func(w io.Writer) Output { return videoOutput{w} }}.open(ctx, a)
	if err != nil {
		batch.Abort()
	}
	return batchSink{s, batch}, err
}

// batchSink commits the batch that its sink writes to.
type batchSink struct {
	sink
	batch *safefile.Batch
}

func (s batchSink) finish() error {
	err := s.sink.finish()
	if err == nil {
		_, err = s.batch.Commit()
	}
	return err
}

func (s batchSink) release() {
	s.sink.release()
	s.batch.Abort()
}

// videoOutput has ffmpeg write a scratch file, since it must seek, and copies that to w.
type videoOutput struct{ w io.Writer }

type mp4Sink struct {
	ctx     context.Context
	stop    context.CancelFunc
	w       io.Writer
	scratch string // a folder
	ffmpeg  *exec.Cmd
	input   io.WriteCloser
	log     bytes.Buffer
	images  schedule
	period  float64 // of the video's pictures, in nanoseconds
}

func (o videoOutput) open(ctx context.Context, a *animation) (sink, error) {
	if err := CheckMP4(); err != nil {
		return nil, err
	}
	a.video = newVideoFormat(a)
	s := &mp4Sink{w: o.w, images: a.images, period: float64(MinInterval)}
	if _, paced := a.source.(Paced); !paced && len(a.images) == a.frames {
		// Players stumble over a few frames a second, so a slow frame is repeated:
		// a whole number of times, which keeps the rate constant and the timing exact.
		const leastRate, mostRepeats = 25, 250
		interval := a.timing.interval(a.frames)
		s.period = interval / min(math.Ceil(interval/float64(time.Second)*leastRate), mostRepeats)
	}
	s.ctx, s.stop = context.WithCancel(ctx)
	if err := s.start(a); err != nil {
		s.release()
		return nil, err
	}
	return s, nil
}

func (s *mp4Sink) start(a *animation) (err error) {
	// Beside a batch's file it is swept up after a kill, and a sandboxed ffmpeg can reach it.
	folder := ""
	if file, ok := s.w.(interface{ Name() string }); ok && file.Name() != "" {
		folder = filepath.Dir(file.Name())
	}
	if s.scratch, err = os.MkdirTemp(folder, "plaanim-"); err != nil {
		return err
	}
	temporary := filepath.Join(s.scratch, "video.mp4")
	s.ffmpeg = exec.CommandContext(s.ctx, "ffmpeg", ffmpegArguments(a, s.period, temporary)...)
	s.ffmpeg.Stderr = &s.log
	s.ffmpeg.WaitDelay = time.Second // ffmpeg may be a script whose child outlives it
	if s.input, err = s.ffmpeg.StdinPipe(); err != nil {
		return err
	}
	if err := s.ffmpeg.Start(); err != nil {
		return fmt.Errorf("cannot start ffmpeg: %w", err)
	}
	return nil
}

func ffmpegArguments(a *animation, period float64, path string) []string {
	const colors = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"
	arguments := strings.Fields(fmt.Sprintf("-v error -xerror -y"+
		" -f rawvideo -pix_fmt yuv420p %s -video_size %dx%d -framerate %.17f -i pipe:0"+
		" -c:v libx264 -preset veryfast -tune animation -crf 16 -pix_fmt yuv420p %[1]s"+
		" -video_track_timescale 90000 -movflags +faststart -f mp4",
		colors, a.video.size.X, a.video.size.Y, float64(time.Second)/period))
	// The prefix keeps a name from being read as an option or a protocol.
	return append(arguments, "file:"+path)
}

func (s *mp4Sink) write(i int, f frame) error {
	for range s.images.begin(i+1, s.period) - s.images.begin(i, s.period) {
		if _, err := s.input.Write(f.video); err != nil {
			return s.wait(err)
		}
	}
	return nil
}

func (s *mp4Sink) finish() error {
	if err := s.wait(nil); err != nil {
		return err
	}
	video, err := os.Open(filepath.Join(s.scratch, "video.mp4"))
	if err != nil {
		return fmt.Errorf("ffmpeg wrote no MP4: %w", errors.Unwrap(err))
	}
	defer func() { _ = video.Close() }()
	sealed := seal.NewWriter(s.w, ".mp4", 0)
	if _, err := io.Copy(sealed, video); err != nil {
		return err
	}
	return sealed.Close()
}

// wait lets ffmpeg end, and returns the most telling reason for any failure.
func (s *mp4Sink) wait(pipeErr error) error {
	_ = s.input.Close()
	err := s.ffmpeg.Wait()
	if s.ctx.Err() != nil {
		return s.ctx.Err()
	}
	// Only errors are logged, and some versions exit with 0 after a failed write.
	if complaint, _, _ := strings.Cut(strings.TrimSpace(s.log.String()), "\n"); complaint != "" {
		temporary := s.ffmpeg.Args[len(s.ffmpeg.Args)-1]
		return fmt.Errorf("ffmpeg could not write the MP4: %s", strings.ReplaceAll(strings.TrimSpace(complaint), temporary, "the file"))
	}
	if err == nil {
		err = pipeErr
	}
	if err != nil {
		return fmt.Errorf("ffmpeg could not write the MP4: %w", err)
	}
	return nil
}

func (s *mp4Sink) release() {
	s.stop()
	if s.ffmpeg != nil && s.ffmpeg.Process != nil && s.ffmpeg.ProcessState == nil {
		_ = s.wait(nil)
	}
	_ = os.RemoveAll(s.scratch)
}
