package gifout

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"os"
	"slices"
)

// Files is [Images] for PNG and JPEG files, in the order given. It checks the
// size of every file before it decodes any.
func Files(ctx context.Context, paths []string, options ...ImageOption) (Source, error) {
	if err := checkLen(len(paths)); err != nil {
		return nil, err
	}
	p := &pictures{frames: len(paths), paths: slices.Clone(paths)}
	p.load = func(i int) (image.Image, error) { return decodeFile(p.paths[i], png.Decode, jpeg.Decode) }
	for i, path := range paths {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		config, err := decodeFile(path, png.DecodeConfig, jpeg.DecodeConfig)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if err := p.admit(i, image.Pt(config.Width, config.Height)); err != nil {
			return nil, err
		}
	}
	return p.survey(ctx, options)
}

// decodeFile chooses the decoder by a file's content, not its name.
func decodeFile[T any](path string, fromPNG, fromJPEG func(io.Reader) (T, error)) (decoded T, err error) {
	// A pipe could not be read a second time, and opening one may never return.
	info, err := os.Stat(path)
	if err != nil {
		return decoded, withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return decoded, errors.New("not a file; name PNG or JPEG files, as in frames/*.png")
	}
	file, err := os.Open(path)
	if err != nil {
		return decoded, withoutPath(err)
	}
	defer func() { _ = file.Close() }()

	r := bufio.NewReader(file)
	switch magic, _ := r.Peek(2); string(magic) {
	case "\x89P":
		decoded, err = fromPNG(r)
	case "\xff\xd8":
		decoded, err = fromJPEG(r)
	default:
		return decoded, errors.New("not a PNG or JPEG picture; convert it or leave it out")
	}
	if err != nil {
		err = fmt.Errorf("cannot decode the picture (%w); save it again or leave it out", err)
	}
	return decoded, err
}

func withoutPath(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return err
}
