package plots_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/gif"
	"log"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/gifout/plots"
	"github.com/plaanim/plaanim/internal/testenv"
)

func ExampleSource() {
	ctx := context.Background()
	src, err := plots.Source(ctx, 6, 401, 299, func(i int) (*plot.Plot, error) {
		p := plot.New()
		p.Add(plotter.NewFunction(func(x float64) float64 { return math.Sin(x - float64(i)) }))
		p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 10, -1, 1
		return p, nil
	})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer // or gifout.Save(ctx, "wave.gif", src, gifout.Timing{})
	if err := gifout.Encode(ctx, src, gifout.Timing{}, gifout.GIF(&file)); err != nil {
		log.Fatal(err)
	}

	decoded, err := gif.DecodeAll(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(decoded.Image), "frames of", decoded.Image[0].Rect.Size())
	fmt.Println("the wave moves:", decoded.Image[1].Rect.Dx() > 300)
	// Output:
	// 6 frames of (401,299)
	// the wave moves: true
}

func TestAxesThatCannotBeDrawnAreRefused(t *testing.T) {
	for _, limit := range []float64{math.NaN(), math.Inf(1), 1e308} {
		_, err := plots.Source(t.Context(), 1, 50, 50, func(int) (*plot.Plot, error) {
			p := plot.New()
			p.Y.Min, p.Y.Max = -limit, limit
			return p, nil
		})
		if err == nil || !strings.Contains(err.Error(), "finite limits") {
			t.Errorf("%g: got %v", limit, err)
		}
	}
}

// painted returns one plot's frame.
func painted(t *testing.T, change func(*plot.Plot)) (*image.Paletted, error) {
	t.Helper()
	src, err := plots.Source(t.Context(), 1, 300, 200, func(int) (*plot.Plot, error) {
		p := plot.New()
		change(p)
		return p, nil
	})
	if err != nil {
		return nil, err
	}
	img := image.NewPaletted(src.Bounds(), src.Palette())
	return img, src.Paint(0, img)
}

// inked returns the box of the dark pixels in the top rows.
func inked(img *image.Paletted, rows int) (box image.Rectangle) {
	for i := range rows * img.Stride {
		if r, _, _, _ := img.Palette[img.Pix[i]].RGBA(); r < 0x8000 {
			box = box.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%img.Stride, i/img.Stride)))
		}
	}
	return box
}

func TestRangesTooNarrowForTheirSizeAreDrawn(t *testing.T) {
	for _, r := range [][2]float64{{1e16, 1e16}, {-1e299, -1e299}, {1e16, 1e16 + 2}, {1, 1 + 1e-15}, {1 + 1e-15, 1}, {0, 5e-324}, {3, 3}, {0, 1e300}} {
		if img, err := painted(t, func(p *plot.Plot) { p.X.Min, p.X.Max = r[0], r[1] }); err != nil || inked(img, 200).Empty() {
			t.Errorf("%g: %v", r, err)
		}
	}
}

func TestChineseIsDrawnInItsPlace(t *testing.T) {
	testenv.CJK(t)
	img, err := painted(t, func(p *plot.Plot) { p.Title.Text = "感知机学习算法"; p.HideAxes() })
	if err != nil {
		t.Fatal(err)
	}
	// Seven characters of 16 pixels, centred on 150.
	if box := inked(img, 40); max(box.Min.X-94, 94-box.Min.X, box.Max.X-206, 206-box.Max.X) > 3 || box.Min.Y == 0 || box.Dy() < 13 {
		t.Errorf("the title is at %v", box)
	}
}

func TestTextThatNoFontCanDrawIsAnError(t *testing.T) {
	if _, err := painted(t, func(p *plot.Plot) { p.X.Label.Text = "\U0010fffd" }); err == nil || !strings.Contains(err.Error(), "U+10FFFD") {
		t.Errorf("got %v", err)
	}
}
