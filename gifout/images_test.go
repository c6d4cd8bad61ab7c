package gifout_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/gifout"
)

func TestFewColoursAreKeptExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, paletted := randomFilm(t), rapid.Bool().Draw(t, "paletted")
		src, err := gifout.Images(t.Context(), want.Len(), func(i int) (image.Image, error) {
			picture := image.NewPaletted(want.bounds, want.palette)
			if err := want.Paint(i, picture); paletted {
				return picture, err
			}
			return rgba(picture), nil
		})
		must(t, err)
		checkGIF(t, encodeGIF(t, src, gifout.Timing{}), want)
	})
}

// patchwork has flat tiles, some a shade apart, above a gradient of many colours.
func patchwork(i int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 256, 288))
	for y := range 288 {
		for x := range 256 {
			c := color.RGBA{uint8(x), uint8(y - 32), uint8(x/2 + 20*i), 255}
			if tile := x/8 + 32*i; y < 32 {
				c = color.RGBA{uint8(tile / 2 * 5), 200, uint8(tile % 2), 255}
			}
			picture.SetRGBA(x, y, c)
		}
	}
	return picture
}

func TestFlatColoursStayExactAmongMany(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var palette color.Palette
	for _, processors := range []int{1, 4} {
		runtime.GOMAXPROCS(processors)
		src, err := gifout.Images(t.Context(), 3, func(i int) (image.Image, error) { return patchwork(i), nil })
		must(t, err)
		if palette != nil && !slices.Equal(palette, src.Palette()) {
			t.Error("the palette differs between runs")
		}
		palette = src.Palette()
		for i := range 3 {
			got, want := painted(t, src, i), patchwork(i)
			if tiles := want.PixOffset(0, 32); !bytes.Equal(got.Pix[:tiles], want.Pix[:tiles]) {
				t.Errorf("the flat colours of frame %d changed", i)
			}
			off := 0
			for at := range want.Pix {
				d := int(got.Pix[at]) - int(want.Pix[at])
				off += max(d, -d)
			}
			// 159 equal cubes over the gradient's colours would be about 25 wide.
			if mean := float64(off) / (3 * 256 * 256); mean > 8 {
				t.Errorf("the gradient of frame %d is off by %.1f on average", i, mean)
			}
		}
	}
}

func TestTransparencyIsShownOnWhite(t *testing.T) {
	colors := color.Palette{color.NRGBA{9, 9, 9, 0}, color.NRGBA{255, 0, 0, 128}}
	bounds := image.Rect(5, 5, 7, 6)
	for _, picture := range []draw.Image{image.NewNRGBA(bounds), image.NewNRGBA64(bounds), image.NewPaletted(bounds, colors)} {
		picture.Set(5, 5, colors[0])
		picture.Set(6, 5, colors[1])
		src, err := gifout.Images(t.Context(), 1, func(int) (image.Image, error) { return picture, nil })
		must(t, err)
		if got := painted(t, src, 0).Pix; !bytes.Equal(got, []byte{255, 255, 255, 255, 255, 127, 127, 255}) {
			t.Errorf("%T gives %v", picture, got)
		}
	}
}

func TestImagesNameTheFrameAtFault(t *testing.T) {
	for want, third := range map[string]func() (image.Image, error){
		"frame 2: no ink":              func() (image.Image, error) { return nil, errors.New("no ink") },
		"frame 2: there is no picture": func() (image.Image, error) { return nil, nil },
		"frame 2: the picture is":      func() (image.Image, error) { return image.Black, nil },
		"frame 2 is 3x4":               func() (image.Image, error) { return image.NewGray(image.Rect(0, 0, 3, 4)), nil },
	} {
		_, err := gifout.Images(t.Context(), 5, func(i int) (image.Image, error) {
			if i == 2 {
				return third()
			}
			return image.NewGray(image.Rect(0, 0, 4, 4)), nil
		})
		wantError(t, err, want)
	}
}

func TestFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	grey := func(side int) image.Image {
		picture := image.NewGray(image.Rect(0, 0, side, side))
		draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{128}), image.Point{}, draw.Src)
		return picture
	}
	var lossless, lossy, small bytes.Buffer
	must(t, errors.Join(png.Encode(&lossless, grey(16)), jpeg.Encode(&lossy, grey(16), nil), png.Encode(&small, grey(8))))
	huge := slices.Clone(lossless.Bytes())
	binary.BigEndian.PutUint32(huge[16:], 900_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for name, content := range map[string][]byte{
		"1.png": lossless.Bytes(), "misnamed.png": lossy.Bytes(), "small.png": small.Bytes(),
		"huge.png": huge, "cut.png": lossless.Bytes()[:50], "empty.png": nil,
	} {
		must(t, os.WriteFile(name, content, 0o666))
	}

	src, err := gifout.Files(t.Context(), []string{"1.png", "misnamed.png"})
	must(t, err)
	if !bytes.Equal(painted(t, src, 1).Pix, rgba(grey(16)).Pix) {
		t.Error("the JPEG is not grey")
	}
	wantError(t, gifout.Save(t.Context(), "%d.png", src, gifout.Timing{}), "1.png", "also an input")

	for name, want := range map[string]string{
		"small.png": "small.png is 8x8 pixels, but 1.png is 16x16", "huge.png": "huge.png: the picture is 900000x16",
		"cut.png": "cut.png: cannot decode", "empty.png": "empty.png: not a PNG or JPEG", "gone.png": "gone.png: ", ".": "not a file",
	} {
		_, err := gifout.Files(t.Context(), []string{"1.png", name})
		wantError(t, err, want)
	}
}

func TestBackgroundAndPadding(t *testing.T) {
	navy, black := color.RGBA{0, 0, 128, 255}, color.RGBA{0, 0, 0, 255}
	// Each has one white pixel, one half white, and a black corner, on nothing.
	picture := func(i int) (image.Image, error) {
		p := image.NewNRGBA(image.Rect(0, 0, 60+3*i, 42-2*i))
		p.Set(0, 0, color.White)
		p.Set(1, 0, color.NRGBA{255, 255, 255, 128})
		p.Set(p.Rect.Max.X-1, p.Rect.Max.Y-1, black)
		return p, nil
	}
	var padded image.Point
	src, err := gifout.Images(t.Context(), 2, picture, gifout.Background(navy), gifout.OnPadding(func(size image.Point) { padded = size }))
	if must(t, err); padded != image.Pt(63, 42) || src.Bounds().Size() != padded {
		t.Fatalf("the size is %v, reported as %v", src.Bounds(), padded)
	}
	for at, want := range map[image.Point]color.RGBA{{0, 0}: {255, 255, 255, 255}, {1, 0}: {128, 128, 192, 255}, {9, 9}: navy, {59, 41}: black, {62, 9}: navy} {
		if got := painted(t, src, 0).RGBAAt(at.X, at.Y); got != want {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
	src, err = gifout.Images(t.Context(), 2, picture)
	if must(t, err); painted(t, src, 1).RGBAAt(9, 41) != black || painted(t, src, 1).RGBAAt(9, 39).R != 255 {
		t.Error("by default the background is white, and the padding has the corner's colour")
	}
}

func TestSoftEdgesGetFewShadesAndThinLinesTheirOwn(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 1100, 9))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	thin := color.RGBA{31, 119, 180, 255}
	for x := range 1100 {
		picture.SetRGBA(x, 7, thin)
	}
	for shade := range uint8(255) {
		for y, c := range []color.RGBA{{A: 255}, {shade, shade, shade, 255}, {A: 255}, {255, shade, shade, 255}, {A: 255}} {
			picture.SetRGBA(4*int(shade), y, c)
		}
	}
	src, err := gifout.Images(t.Context(), 1, func(int) (image.Image, error) { return picture, nil })
	must(t, err)
	got := painted(t, src, 0)
	if len(src.Palette()) > 50 || got.RGBAAt(500, 7) != thin {
		t.Errorf("there are %d colours, and the line is %v", len(src.Palette()), got.RGBAAt(500, 7))
	}
	for at, want := range picture.Pix {
		if d := int(got.Pix[at]) - int(want); max(d, -d) > 12 {
			t.Fatalf("byte %d is off by %d", at, d)
		}
	}
}
