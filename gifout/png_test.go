package gifout_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/plaanim/plaanim/gifout"
)

type dense struct{ film }

func (dense) Scale() float64 { return 2 }

func TestAPNGStatesItsDensity(t *testing.T) {
	const at192dpi = "pHYs\x00\x00\x1d\x87\x00\x00\x1d\x87\x01"
	path := filepath.Join(t.TempDir(), "x.png")
	for _, src := range []gifout.Source{dense{movingLine(2, 20, 20)}, movingLine(2, 20, 20)} {
		must(t, gifout.Save(t.Context(), path, src, gifout.Timing{}))
		file, err := os.ReadFile(path)
		must(t, err)
		if _, want := src.(dense); bytes.Contains(file, []byte(at192dpi)) != want || bytes.Contains(file, []byte("pHYs")) != want {
			t.Errorf("a %T begins %q", src, file[:250])
		}
	}
}
