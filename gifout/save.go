package gifout

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/internal/safefile"
)

// SaveOption changes what [Save] does.
type SaveOption int

// Force lets Save replace a file that plaanim did not write, or that has been changed.
const Force SaveOption = 1

// Save writes src to a .gif, .mp4 or .html file, to a series such as
// frames/%03d.png, or its last frame to one .png. Missing folders are made. If
// it fails, what was there before is untouched. A series removes the frames left
// from a longer one.
//
// Without [Force] it replaces or removes only what plaanim wrote and nobody has
// changed since. For any other file its error is an fs.ErrExist.
func Save(ctx context.Context, path string, src Source, t Timing, options ...SaveOption) error {
	var batch safefile.Batch
	defer batch.Abort()
	batch.Force = slices.Contains(options, Force)
	if files, ok := src.(*pictures); ok {
		batch.Protect(files.paths...)
	}
	output, err := Named(path, PlayerOf(src, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))), batch.Create)
	if pattern, _ := safefile.ParsePattern(path); err == nil && pattern != nil {
		err = batch.Series(pattern, src.Len())
	}
	if err == nil {
		err = Encode(ctx, src, t, output)
	}
	if err == nil {
		_, err = batch.Commit()
	}
	if _, foreign := errors.AsType[*safefile.ForeignError](err); foreign {
		return fmt.Errorf("%w; choose another name, or pass gifout.Force to replace it", err)
	}
	return err
}
