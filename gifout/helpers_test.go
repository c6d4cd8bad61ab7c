package gifout_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/internal/testenv"
)

// film is a Source whose frames come from a function.
type film struct {
	frames  int
	bounds  image.Rectangle
	palette color.Palette
	paint   func(i int, dst *image.Paletted) error
}

func (f film) Len() int                               { return f.frames }
func (f film) Bounds() image.Rectangle                { return f.bounds }
func (f film) Palette() color.Palette                 { return f.palette }
func (f film) Paint(i int, dst *image.Paletted) error { return f.paint(i, dst) }

// distinctColors returns n different colours, white first.
func distinctColors(n int) color.Palette {
	palette := make(color.Palette, n)
	for i := range palette {
		palette[i] = color.RGBA{uint8(255 - 37*i), uint8(255 - 91*i), uint8(255 - 53*i), 255}
	}
	return palette
}

// movingLine is a line with soft edges that swings over a few squares, under a
// block that changes like a title.
func movingLine(frames, width, height int) film {
	background := image.NewPaletted(image.Rect(0, 0, width, height), distinctColors(40))
	for i := range 15 {
		for p := range 64 {
			background.SetColorIndex(i*97%width+p%8, i*61%height+p/8, uint8(1+i%2))
		}
	}
	return film{frames, background.Rect, background.Palette, func(i int, dst *image.Paletted) error {
		copy(dst.Pix, background.Pix)
		slope := 0.8 * math.Sin(float64(i)/9)
		for y := height / 10; y < height*9/10; y++ {
			x, part := math.Modf(float64(width)/2 + slope*float64(y-height/2))
			dst.SetColorIndex(int(x)-1, y, uint8(10-part*8))
			dst.SetColorIndex(int(x), y, 11)
			dst.SetColorIndex(int(x)+1, y, uint8(3+part*8))
		}
		for p := range 120 {
			dst.SetColorIndex(width/2+p%10, 1+p/10, uint8((i+1)*p*p/7%12))
		}
		return nil
	}}
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func rgba(picture image.Image) *image.RGBA {
	out := image.NewRGBA(image.Rectangle{Max: picture.Bounds().Size()})
	draw.Draw(out, out.Rect, picture, picture.Bounds().Min, draw.Src)
	return out
}

func painted(t rapid.TB, src gifout.Source, i int) *image.RGBA {
	t.Helper()
	picture := image.NewPaletted(src.Bounds(), src.Palette())
	must(t, src.Paint(i, picture))
	return rgba(picture)
}

// checkGIF plays a GIF with the standard decoder and compares it with src.
func checkGIF(t rapid.TB, file []byte, src gifout.Source) *gif.GIF {
	t.Helper()
	decoded, err := gif.DecodeAll(bytes.NewReader(file))
	must(t, err)
	if len(decoded.Image) != src.Len() {
		t.Fatalf("the GIF has %d frames, want %d", len(decoded.Image), src.Len())
	}
	screen := image.NewRGBA(image.Rect(0, 0, decoded.Config.Width, decoded.Config.Height))
	for i, patch := range decoded.Image {
		draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Over)
		if decoded.Disposal[i] != gif.DisposalNone || !bytes.Equal(screen.Pix, painted(t, src, i).Pix) {
			t.Fatalf("frame %d of the GIF is not what was painted", i)
		}
	}
	return decoded
}

func TestMain(m *testing.M) {
	testenv.SeedProperties()
	m.Run()
}
