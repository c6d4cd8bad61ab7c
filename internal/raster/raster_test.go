package raster

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/testenv"
)

func TestMain(m *testing.M) {
	testenv.SeedProperties()
	m.Run()
}

const side = 80

var (
	white = color.NRGBA{255, 255, 255, 255}
	black = color.NRGBA{A: 255}
	inks  = []color.NRGBA{black, {200, 30, 30, 255}, {0, 0, 255, 100}}
)

func blankPage(c vg.Canvas) {
	c.SetColor(white)
	c.Fill(vg.Rectangle{Max: vg.Point{X: side, Y: side}}.Path())
	c.SetColor(black)
}

func render(p *Palette, cached bool, draw func(vg.Canvas)) *image.Paletted {
	img := image.NewPaletted(image.Rect(0, 0, side, side), p.Colors())
	NewPainter(p, img.Rect.Max, 1, cached).Paint(img.Pix, func(c vg.Canvas) {
		blankPage(c)
		draw(c)
	})
	return img
}

func greys() *Palette { return NewPalette([]color.NRGBA{white}, inks[:1]) }

func darkness(img image.Image, x, y int) float64 {
	r, _, _, _ := img.At(x, y).RGBA()
	return 1 - float64(r)/0xffff
}

func inked(img image.Image) (sum float64) {
	for i := range side * side {
		sum += darkness(img, i%side, i/side)
	}
	return sum
}

func chain(points ...vg.Point) (p vg.Path) {
	p.Move(points[0])
	for _, to := range points[1:] {
		p.Line(to)
	}
	return p
}

// somewhere reaches beyond the picture on every side.
func somewhere(t *rapid.T) vg.Point {
	coordinate := func() vg.Length { return vg.Length(rapid.IntRange(-400, 1200).Draw(t, "tenths")) / 10 }
	return vg.Point{X: coordinate(), Y: coordinate()}
}

func TestFillsMatchGonumsRasteriser(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		path := chain(somewhere(t), somewhere(t), somewhere(t))
		if rapid.Bool().Draw(t, "round") {
			path = nil
			path.Arc(somewhere(t), vg.Length(rapid.IntRange(2, 30).Draw(t, "radius")), 0, 2*math.Pi)
		}
		path.Close()
		// gonum's is coarse at its borders and on arcs, so it draws four times as large, further in.
		const zoom, margin = 4, 80
		theirs := vgimg.NewWith(vgimg.UseWH(side+2*margin, side+2*margin), vgimg.UseDPI(72*zoom))
		theirs.Translate(vg.Point{X: margin, Y: margin})
		theirs.Fill(path)
		ours := render(greys(), false, func(c vg.Canvas) { c.Fill(path) })
		for i := range side * side {
			x, y, want := i%side, i/side, 0.0
			for k := range zoom * zoom {
				want += darkness(theirs.Image(), (margin+x)*zoom+k%zoom, (margin+y)*zoom+k/zoom) / (zoom * zoom)
			}
			if got := darkness(ours, x, y); math.Abs(got-want) > 0.2 {
				t.Fatalf("pixel %d,%d is covered %.2f, want %.2f", x, y, got, want)
			}
		}
	})
}

func TestStrokesHaveTheirArea(t *testing.T) {
	var ring vg.Path
	ring.Arc(vg.Point{X: 40, Y: 40}, 25, 0, 2*math.Pi)
	ring.Close()
	slant := chain(vg.Point{X: 10, Y: 10}, vg.Point{X: 70, Y: 55})
	for name, c := range map[string]struct {
		path   vg.Path
		dashes []vg.Length
		want   float64
	}{
		"slant":    {slant, nil, 75 * 3},
		"dashed":   {slant, []vg.Length{10, 5}, 50 * 3},
		"ring":     {ring, nil, 50 * math.Pi * 3},
		"corner":   {chain(vg.Point{X: 10, Y: 10}, vg.Point{X: 40, Y: 50}, vg.Point{X: 72, Y: 26}), nil, 90 * 3},
		"far away": {chain(vg.Point{X: -4e9, Y: -3e9 + 10}, vg.Point{X: 4e9, Y: 3e9 + 10}), nil, 100 * 3},
		"NaN":      {chain(vg.Point{X: 10, Y: 10}, vg.Point{X: vg.Length(math.NaN())}), []vg.Length{1}, 0},
	} {
		got := inked(render(greys(), false, func(canvas vg.Canvas) {
			canvas.SetLineWidth(3)
			canvas.SetLineDash(c.dashes, 0)
			canvas.Stroke(c.path)
		}))
		if math.Abs(got-c.want) > 0.04*c.want {
			t.Errorf("%s covers %.1f pixels, want %.1f", name, got, c.want)
		}
	}
}

func TestRulesAreSharp(t *testing.T) {
	img := render(greys(), false, func(c vg.Canvas) { c.Stroke(chain(vg.Point{X: 5, Y: 20.3}, vg.Point{X: 75, Y: 20.3})) })
	if above, on, below := darkness(img, 40, 58), darkness(img, 40, 59), darkness(img, 40, 60); above+below != 0 || on != 1 {
		t.Errorf("the rule's rows are covered %v, %v and %v", above, on, below)
	}
}

func TestAReplayedOverlayEqualsItsDrawing(t *testing.T) {
	palette := NewPalette([]color.NRGBA{white}, inks)
	blob := &paint.Shape{Path: chain(vg.Point{X: -5, Y: -3}, vg.Point{X: 6, Y: -2}, vg.Point{Y: 7})}
	scribble := func(t *rapid.T) func(vg.Canvas) {
		var strokes []func(vg.Canvas)
		for range 12 {
			ink, kind := rapid.SampledFrom(inks).Draw(t, "ink"), rapid.IntRange(0, 2).Draw(t, "kind")
			path := chain(somewhere(t), somewhere(t), somewhere(t))
			strokes = append(strokes, func(c vg.Canvas) {
				c.SetColor(ink)
				[]func(){func() { c.Fill(path) }, func() { c.Stroke(path) }, func() { paint.Stamp(c, blob, path[0].Pos) }}[kind]()
			})
		}
		return func(c vg.Canvas) {
			for _, stroke := range strokes {
				stroke(c)
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		under, over := scribble(t), &paint.Fixed{Draw: scribble(t)}
		draw := func(c vg.Canvas) {
			under(c)
			paint.DrawFixed(c, over)
		}
		if !bytes.Equal(render(palette, true, draw).Pix, render(palette, false, draw).Pix) {
			t.Fatal("the pictures differ")
		}
	})
}

func TestPaletteKeepsItsColoursExact(t *testing.T) {
	var many []color.NRGBA
	for i := range 100 {
		many = append(many, color.NRGBA{uint8(37 * i), uint8(91 * i), uint8(i), 255})
	}
	p := NewPalette(append([]color.NRGBA{white}, many[:40]...), many[40:])
	if len(p.colors) != maxColors {
		t.Errorf("%d colours, want all %d in use", len(p.colors), maxColors)
	}
	for _, c := range many {
		if !slices.Contains(p.colors, c) {
			t.Errorf("%v is missing", c)
		}
	}
}

func TestSurveyedImageKeepsItsColoursAndPlace(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	img.Set(0, 0, inks[1])
	draw := func(c vg.Canvas) { c.DrawImage(vg.Rectangle{Max: vg.Point{X: side, Y: side}}, img) }
	got := render(NewPalette([]color.NRGBA{white}, Survey(draw)), false, draw)
	if got.At(10, 10) != color.RGBA(inks[1]) || got.At(10, 70) != color.RGBA(white) || got.At(70, 10) != color.RGBA(white) {
		t.Errorf("top left is %v, bottom left %v, top right %v", got.At(10, 10), got.At(10, 70), got.At(70, 10))
	}
}
