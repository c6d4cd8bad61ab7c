package safefile_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/plaanim/plaanim/internal/safefile"
	"github.com/plaanim/plaanim/internal/vector"
)

func TestPatterns(t *testing.T) {
	for path, want := range map[string]string{
		"f/%03d.png": "f/007.png", "%d.png": "7.png", "50%/a%s%02d.svg": "50%/a%s07.svg", "1%02d1.png": "1071.png",
	} {
		p, err := safefile.ParsePattern(path)
		must(t, err)
		if i, ok := p.Frame(want); p.Name(6) != want || !ok || i != 6 {
			t.Errorf("%s gives %s, and reads it as %d, %v", path, p.Name(6), i, ok)
		}
	}
	for _, path := range []string{"x.png", "100%.png", "a%20b.png"} {
		if p, err := safefile.ParsePattern(path); p != nil || err != nil {
			t.Errorf("%s gives %v, %v", path, p, err)
		}
	}
	for _, path := range []string{"%d/x.png", "%d-%d.png", "%3d.png", "%00d.png", "%0999999999999999999999d.png"} {
		_, err := safefile.ParsePattern(path)
		expectError(t, err, "%03d")
	}
	p, err := safefile.ParsePattern("f/%02d.png")
	must(t, err)
	must(t, p.Check(99))
	expectError(t, p.Check(100), "use f/%03d.png")
}

func TestAShorterSeriesRemovesOnlyOurSurplus(t *testing.T) {
	document := vector.Document{Width: 10, Height: 10}
	written := func(write func(io.Writer) error) string {
		var file bytes.Buffer
		must(t, write(&file))
		return file.String()
	}
	still := written(func(w io.Writer) error { return png.Encode(w, image.NewGray(image.Rect(0, 0, 1, 1))) })
	svg := written(func(w io.Writer) error { return document.SVG(w, func(vg.Canvas) error { return nil }) })
	pdf := written(func(w io.Writer) error {
		return document.PDF(t.Context(), w, 1, func(int, vg.Canvas) error { return nil })
	})
	// frame returns a picture as it is written for that number of a series.
	frame := func(picture string, number int) string {
		p, err := safefile.ParsePattern(filepath.Join(t.TempDir(), "%d"))
		must(t, err)
		var b safefile.Batch
		must(t, b.WriteFrame(p, number-1, []byte(picture)))
		must(t, b.Commit())
		marked, err := os.ReadFile(p.Name(number - 1))
		must(t, err)
		return string(marked)
	}
	seventh := frame(still, 7)
	if _, err := png.Decode(strings.NewReader(seventh)); err != nil {
		t.Errorf("a marked PNG: %v", err)
	}
	kept := tree{
		"f/": "", "f/a00.x": seventh, "f/a007.x": seventh, "f/a7.x": seventh, "f/a107.x": frame(still, 107), "f/b07.x": seventh, "f/a07.x.bak": seventh,
		"f/a04.x": still, "f/a05.x": svg, "f/a06.x": pdf, "f/a70.x": seventh, "f/a10.x/": "", "f/a11.x": frame(still, 11),
	}
	before := tree{"f/a01.x": frame(still, 1), "f/a02.x": frame(still, 2), "f/a03.x": frame(svg, 3), "f/a99.x": frame(pdf, 99)}
	maps.Copy(before, kept)
	plant(t, before)

	p, err := safefile.ParsePattern("f/a%02d.x")
	must(t, err)
	var b safefile.Batch
	write := func() {
		b.Protect("f/a11.x")
		must(t, b.Series(p, 1))
		must(t, b.WriteFile(p.Name(0), []byte("new")))
		must(t, b.WriteFile("f/a12.x", []byte(frame(still, 12))))
	}
	write()
	b.Abort()
	expect(t, before)
	write()
	must(t, b.Commit())
	kept["f/a01.x"], kept["f/a12.x"] = "new", frame(still, 12)
	expect(t, kept)
}
