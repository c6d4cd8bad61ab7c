package gifout

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/plaanim/plaanim/internal/safefile"
)

// Save writes src to a .gif, .mp4 or .html file, to a series such as
// frames/%03d.png, or its last frame to one .png. Missing folders are made. If
// it fails, what was there before is untouched. A series removes the frames left
// from a longer one, and a player replaces only a player.
func Save(ctx context.Context, path string, src Source, t Timing) error {
	pattern, err := safefile.ParsePattern(path)
	if err != nil {
		return err
	}
	var batch safefile.Batch
	defer batch.Abort()
	if files, ok := src.(*pictures); ok {
		batch.Protect(files.paths...)
	}

	var output Output
	var w io.Writer
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case pattern != nil && extension != ".png":
		err = fmt.Errorf("%s: a series of pictures must end in .png", path)
	case pattern != nil:
		err = batch.Series(pattern, src.Len())
		output = PNGs(func(i int, png []byte) error { return batch.WriteFrame(pattern, i, png) })
	case extension == ".png":
		src = lastFrame{src}
		output = PNGs(func(_ int, png []byte) error { return batch.WriteFile(path, png) })
	case extension == ".gif":
		w, err = batch.Create(path)
		output = GIF(w)
	case extension == ".html":
		if w, err = batch.Create(path); err == nil {
			err = checkReplaceable(path)
		}
		output = HTML(w, playerFor(src, path))
	case extension == ".mp4":
		output = MP4(path)
	default:
		err = fmt.Errorf("%s: the name must end in .gif, .png, .mp4 or .html", path)
	}
	if err == nil {
		err = Encode(ctx, src, t, output)
	}
	if err != nil {
		return err
	}
	return batch.Commit()
}

// lastFrame is the last frame of a Source, alone.
type lastFrame struct{ Source }

func (l lastFrame) Len() int { return min(l.Source.Len(), 1) }

func (l lastFrame) Paint(_ int, dst *image.Paletted) error {
	return l.Source.Paint(l.Source.Len()-1, dst)
}

// checkReplaceable refuses to replace a page that is somebody's own.
func checkReplaceable(path string) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if !IsPlayer(file) {
		return fmt.Errorf("%s is not a player as plaanim wrote it; remove it or choose another name", path)
	}
	return nil
}

// playerFor names a player after its file, and takes what else src can tell.
func playerFor(src Source, path string) Player {
	player := Player{Title: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))}
	if s, ok := src.(interface{ Description() string }); ok {
		player.Description = s.Description()
	}
	if s, ok := src.(interface{ Step(i int) int }); ok {
		player.Step = s.Step
	}
	if s, ok := src.(interface{ Caption(i int) string }); ok {
		player.Caption = s.Caption
	}
	return player
}
