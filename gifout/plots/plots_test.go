package plots_test

import (
	"bytes"
	"context"
	"fmt"
	"image/gif"
	"log"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/gifout/plots"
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
