package gifout

import (
	"context"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/plaanim/plaanim/internal/safefile"
	"github.com/plaanim/plaanim/internal/seal"
)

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

// mp4Sink sends ffmpeg raw pictures in IVF, the simplest container that has timestamps.
type mp4Sink struct {
	w        io.Writer
	format   *videoFormat
	timeline timeline
	scratch  string // a folder
	encoder  *encoder
	packet   []byte // a header and the present picture
}

const ivfPacketHeader = 12

func (o videoOutput) open(ctx context.Context, a *animation) (sink, error) {
	program, err := findFFmpeg(ctx)
	if err != nil {
		return nil, err
	}
	a.video = newVideoFormat(a)
	s := &mp4Sink{w: o.w, format: a.video, timeline: newTimeline(a.images)}
	s.packet = make([]byte, ivfPacketHeader+a.video.size.X*a.video.size.Y*3/2)
	binary.LittleEndian.PutUint32(s.packet, uint32(len(s.packet)-ivfPacketHeader))

	// Beside a batch's file it is swept up after a kill, and a sandboxed ffmpeg can reach it.
	folder := ""
	if file, ok := o.w.(interface{ Name() string }); ok && file.Name() != "" {
		folder = filepath.Dir(file.Name())
	}
	if s.scratch, err = os.MkdirTemp(folder, "plaanim-"); err != nil {
		return nil, err
	}
	const colors = " -color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
	arguments := strings.Fields("-v error -xerror -y -fpsprobesize 0 -f ivf" + colors + "-i pipe:0 " + program.timingOption + " passthrough -enc_time_base 1/90000" +
		" -c:v libx264 -preset ultrafast -x264-params " + s.timeline.x264Parameters() + " -pix_fmt yuv420p" + colors +
		"-video_track_timescale 90000 -movflags +faststart -f mp4")
	if s.encoder, err = program.start(ctx, arguments, filepath.Join(s.scratch, "video.mp4")); err == nil {
		err = s.encoder.write(s.ivfHeader())
	}
	if err != nil {
		s.release()
		return nil, err
	}
	return s, nil
}

func (s *mp4Sink) ivfHeader() []byte {
	header := appendPoint([]byte("DKIF\x00\x00\x20\x00I420"), s.format.size)
	for _, field := range []uint32{videoClock, uint32(s.timeline.unit), 0, 0} { // the time base; no count of pictures
		header = binary.LittleEndian.AppendUint32(header, field)
	}
	return header
}

func (s *mp4Sink) write(i int, f frame) error {
	s.format.apply(s.packet[ivfPacketHeader:], f.video)
	for _, moment := range s.timeline.moments[i] {
		binary.LittleEndian.PutUint64(s.packet[4:], uint64(moment/s.timeline.unit))
		if err := s.encoder.write(s.packet); err != nil {
			return err
		}
	}
	return nil
}

func (s *mp4Sink) finish() error {
	if err := s.encoder.wait(nil); err != nil {
		return err
	}
	video, err := os.Open(s.encoder.path)
	if err != nil {
		return err
	}
	defer func() { _ = video.Close() }()
	sealed := seal.NewWriter(s.w, ".mp4", 0)
	if _, err := io.Copy(sealed, video); err != nil {
		return err
	}
	return sealed.Close()
}

func (s *mp4Sink) release() {
	if s.encoder != nil {
		s.encoder.kill()
	}
	_ = os.RemoveAll(s.scratch)
}
