package gifout

import (
	"context"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"

	"github.com/plaanim/plaanim/internal/safefile"
)

// Named returns the output that a name asks for, as [Save] reads it. Each of its
// files is written to what create returns for it, and then closed.
// Only an .html file uses p.
func Named(name string, p Player, create func(name string) (io.WriteCloser, error)) (Output, error) {
	pattern, err := safefile.ParsePattern(name)
	if err != nil {
		return nil, err
	}
	writeFile := func(name string, content []byte) error {
		w, err := create(name)
		if err != nil {
			return err
		}
		if _, err := w.Write(content); err != nil {
			_ = w.Close()
			return err
		}
		return w.Close()
	}
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case pattern != nil && extension != ".png":
		return nil, fmt.Errorf("%s: a series of pictures must end in .png", name)
	case pattern != nil:
		return PNGs(func(i int, png []byte) error { return writeFile(pattern.Name(i), png) }), nil
	case extension == ".png":
		return lastOutput{PNGs(func(_ int, png []byte) error { return writeFile(name, png) })}, nil
	case extension == ".gif":
		return fileOutput{name, create, GIF}, nil
	case extension == ".html":
		return fileOutput{name, create, func(w io.Writer) Output { return HTML(w, p) }}, nil
	case extension == ".mp4":
		return fileOutput{name, create, func(w io.Writer) Output { return videoOutput{w} }}, nil
	}
	return nil, fmt.Errorf("%s: the name must end in .gif, .png, .mp4 or .html", name)
}

// fileOutput creates its file only when Encode has accepted the animation.
type fileOutput struct {
	name   string
	create func(name string) (io.WriteCloser, error)
	output func(io.Writer) Output
}

func (o fileOutput) open(ctx context.Context, a *animation) (sink, error) {
	file, err := o.create(o.name)
	if err != nil {
		return nil, err
	}
	s, err := o.output(file).open(ctx, a)
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	return &fileSink{sink: s, file: file}, nil
}

type fileSink struct {
	sink
	file   io.Closer
	closed bool
}

func (s *fileSink) finish() error {
	if err := s.sink.finish(); err != nil {
		return err
	}
	s.closed = true
	return s.file.Close()
}

func (s *fileSink) release() {
	if s.sink.release(); !s.closed {
		_ = s.file.Close()
	}
}

// lastOutput gives an output the last frame alone, and has no other painted for it.
type lastOutput struct{ Output }

func (lastOutput) still() {}

func (o lastOutput) open(ctx context.Context, a *animation) (sink, error) {
	return sinkFunc(func(int, frame) error { return nil }), Encode(ctx, lastFrame{a.source}, Timing{}, o.Output)
}

// lastFrame is the last frame of a Source, alone.
type lastFrame struct{ Source }

func (lastFrame) Len() int { return 1 }

func (l lastFrame) Scale() float64 { return scaleOf(l.Source) }

func (l lastFrame) Paint(_ int, dst *image.Paletted) error {
	return l.Source.Paint(l.Source.Len()-1, dst)
}
