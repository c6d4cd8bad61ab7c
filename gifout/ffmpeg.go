package gifout

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// ErrNoFFmpeg is the error for an MP4 where ffmpeg is not installed.
var ErrNoFFmpeg = errors.New("an MP4 needs the program ffmpeg, which is not on the PATH; install it, or write a .gif or .html instead")

// CheckMP4 reports whether an MP4 can be written, so that a caller can tell
// before it does any work. Without ffmpeg it returns ErrNoFFmpeg.
func CheckMP4() error {
	_, err := findFFmpeg(context.Background())
	return err
}

// ffmpeg is a program that has libx264.
type ffmpeg struct {
	path string
	// timingOption is the option that says how to treat timestamps, which 5.1 renamed.
	timingOption string
}

// usableFFmpegs holds the ffmpeg of each path that has been found fit, as asking takes a while.
var usableFFmpegs sync.Map

func findFFmpeg(ctx context.Context) (ffmpeg, error) {
	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		return ffmpeg{}, ErrNoFFmpeg
	}
	if known, ok := usableFFmpegs.Load(path); ok {
		return known.(ffmpeg), nil
	}
	f := ffmpeg{path, "-fps_mode"}
	said, err := f.command(ctx, "-encoders").CombinedOutput()
	if err != nil {
		return f, failure(ctx, "ffmpeg does not run", string(said), err)
	}
	if !bytes.Contains(said, []byte(" libx264 ")) {
		return f, fmt.Errorf("an MP4 needs an ffmpeg with the encoder libx264, and %s has none; install a full build, or write a .gif or .html instead", path)
	}
	if version := regexp.MustCompile(`libavformat +(\d+)\. *(\d+)`).FindSubmatch(said); version != nil {
		major, _ := strconv.Atoi(string(version[1]))
		minor, _ := strconv.Atoi(string(version[2]))
		if major < 59 || major == 59 && minor < 27 {
			f.timingOption = "-vsync"
		}
	}
	usableFFmpegs.Store(path, f)
	return f, nil
}

func (f ffmpeg) command(ctx context.Context, arguments ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, f.path, arguments...)
	cmd.WaitDelay = time.Second // ffmpeg may be a script whose child outlives it
	return cmd
}

// failure returns the most telling reason for which ffmpeg failed.
func failure(ctx context.Context, what, log string, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	// A loader's warning may come first, and a general remark last.
	if lines := strings.FieldsFunc(log, func(r rune) bool { return r == '\n' || r == '\r' }); len(lines) > 0 {
		return fmt.Errorf("%s: %s", what, strings.Join(lines[max(len(lines)-3, 0):], "; "))
	}
	return fmt.Errorf("%s: %w", what, err)
}

// encoder is a running ffmpeg.
type encoder struct {
	ctx   context.Context
	stop  context.CancelFunc
	cmd   *exec.Cmd
	input io.WriteCloser
	log   bytes.Buffer
	path  string // of the MP4
}

func (f ffmpeg) start(ctx context.Context, arguments []string, path string) (*encoder, error) {
	reader, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = reader.Close() }()
	widen(input)
	e := &encoder{input: input, path: path}
	e.ctx, e.stop = context.WithCancel(ctx)
	// The prefix keeps a name from being read as an option or a protocol.
	e.cmd = f.command(e.ctx, append(arguments, "file:"+path)...)
	e.cmd.Stdin, e.cmd.Stderr = reader, &e.log
	context.AfterFunc(e.ctx, func() { _ = input.Close() })
	if err := e.cmd.Start(); err != nil {
		e.stop()
		return nil, fmt.Errorf("cannot start ffmpeg: %w", err)
	}
	return e, nil
}

func (e *encoder) write(p []byte) error {
	if _, err := e.input.Write(p); err != nil {
		return e.wait(err)
	}
	return nil
}

// wait lets ffmpeg end. It is judged by its file, not by its log: a loader may
// warn there, and some versions exit with 0 after a failed write.
func (e *encoder) wait(pipeErr error) error {
	_ = e.input.Close()
	err := cmp.Or(e.cmd.Wait(), pipeErr)
	if err == nil && !isWholeMP4(e.path) {
		err = errors.New("it left no whole file")
	}
	if err != nil {
		return failure(e.ctx, "ffmpeg could not write the MP4", strings.ReplaceAll(e.log.String(), "file:"+e.path, "the file"), err)
	}
	return nil
}

// kill ends ffmpeg if it still runs.
func (e *encoder) kill() {
	if e.stop(); e.cmd.ProcessState == nil {
		_ = e.cmd.Wait()
	}
}

// isWholeMP4 reports whether a file's boxes fill it exactly, with the index
// before the pictures, which is ffmpeg's last step (ISO/IEC 14496-12, section 4.2).
func isWholeMP4(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	end, _ := file.Seek(0, io.SeekEnd)
	for at, indexed := int64(0), false; ; {
		var header [16]byte
		if _, err := file.ReadAt(header[:], at); err != nil {
			return false
		}
		size, kind := int64(binary.BigEndian.Uint32(header[:])), string(header[4:8])
		if size == 1 {
			size = int64(binary.BigEndian.Uint64(header[8:]))
		}
		if size < 8 || kind == "mdat" {
			return indexed && at+size == end
		}
		at, indexed = at+size, indexed || kind == "moov"
	}
}
