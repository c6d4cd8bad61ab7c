// Package vectortest holds the drawings by which other programs' reading of
// the vector formats is tested, here and in the browser tests.
package vectortest

import (
	"image"
	"image/color"
	"math"
	"testing"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/plaanim/plaanim/internal/paint"
	"github.com/plaanim/plaanim/internal/testenv"
	"github.com/plaanim/plaanim/internal/typeset"
)

// The size of a drawing in points, and the pixels to a point at which it is read.
const (
	Width  = 400
	Height = 300
	Scale  = 2
)

// Polygon returns the open path through pairs of coordinates.
func Polygon(xy ...vg.Length) vg.Path {
	var p vg.Path
	p.Move(vg.Point{X: xy[0], Y: xy[1]})
	for i := 2; i < len(xy); i += 2 {
		p.Line(vg.Point{X: xy[i], Y: xy[i+1]})
	}
	return p
}

// Disc returns a round marker.
func Disc(radius vg.Length) *paint.Shape {
	var p vg.Path
	p.Arc(vg.Point{}, radius, 0, 2*math.Pi)
	p.Close()
	return &paint.Shape{Path: p}
}

// Sampler returns a drawing of 400 by 300 that uses all that a canvas can do.
func Sampler(t testing.TB, title string) func(vg.Canvas) {
	t.Helper()
	fonts, err := typeset.Open()
	if err == nil {
		err = fonts.Check(title)
	}
	if err != nil {
		t.Fatal(err)
	}
	red, glass := color.NRGBA{R: 220, G: 30, A: 255}, color.NRGBA{G: 90, B: 250, A: 110}
	sty := text.Style{Font: font.Font{Size: 22}, Color: color.Black, Handler: fonts}
	serif := fonts.Cache().Lookup(font.Font{Typeface: "Liberation", Variant: "Serif"}, 24)
	marker := Disc(7)
	axes := &paint.Fixed{Draw: func(c vg.Canvas) {
		c.SetColor(color.Black)
		c.SetLineWidth(2)
		c.SetLineDash(nil, 0)
		c.Stroke(Polygon(40, 260, 40, 20, 380, 20))
		turned := sty
		turned.Rotation = math.Pi / 2
		fonts.Draw(c, "Label", turned, vg.Point{X: 34, Y: 100})
	}}
	tile := image.NewNRGBA(image.Rect(0, 0, 60, 40))
	for i := range 60 * 40 {
		tile.SetNRGBA(i%60, i/60, color.NRGBA{R: uint8(i % 60 * 4), G: uint8(i / 60 * 6), A: uint8(255 - i/60*3)})
	}
	return func(c vg.Canvas) {
		c.SetColor(glass)
		c.Fill(Polygon(50, 30, 150, 30, 100, 120))
		paint.DrawFixed(c, axes)
		c.SetColor(glass)
		c.Fill(Polygon(50, 100, 150, 100, 100, 40))
		for i := range 6 {
			c.SetColor([]color.Color{red, glass, color.RGBA{G: 100, A: 128}}[i%3])
			paint.Stamp(c, marker, vg.Point{X: vg.Length(60 + 10*i), Y: 140})
		}
		var curves, wedge vg.Path
		curves.Move(vg.Point{X: 60, Y: 170})
		curves.QuadTo(vg.Point{X: 90, Y: 260}, vg.Point{X: 120, Y: 170})
		curves.CubeTo(vg.Point{X: 140, Y: 120}, vg.Point{X: 160, Y: 270}, vg.Point{X: 200, Y: 200})
		wedge.Move(vg.Point{X: 220, Y: 80})
		wedge.Arc(vg.Point{X: 220, Y: 80}, 40, 1, -4)
		wedge.Close()
		c.SetColor(red)
		c.SetLineWidth(4)
		c.Stroke(curves)
		c.Fill(wedge)
		c.Push()
		c.Translate(vg.Point{X: 290, Y: 40})
		c.Rotate(0.5)
		c.SetColor(color.Gray{Y: 60})
		c.SetLineDash([]vg.Length{12, 6}, 0)
		c.Stroke(Polygon(0, 0, 90, 0))
		c.Scale(2, 1)
		paint.Stamp(c, marker, vg.Point{X: 20, Y: 30})
		c.Pop()
		c.Stroke(Polygon(220, 140, 260, 150, 220, 160)) // solid and red again
		c.FillString(serif, vg.Point{X: 280, Y: 130}, "Wave")
		c.DrawImage(vg.Rectangle{Min: vg.Point{X: 250, Y: 180}, Max: vg.Point{X: 370, Y: 240}}, tile)
		fonts.Draw(c, title, sty, vg.Point{X: 40, Y: 268})
	}
}

// WorstBlock returns the greatest difference in one channel's mean over 8 by 8
// pixels: blind to how edges are smoothed, but not to a misplaced stroke.
func WorstBlock(a, b image.Image) (worst float64, where image.Point) {
	for y := 0; y+8 <= a.Bounds().Dy(); y += 8 {
		for x := 0; x+8 <= a.Bounds().Dx(); x += 8 {
			var sum [3]float64
			for i := range 64 {
				r1, g1, b1, _ := a.At(x+i%8, y+i/8).RGBA()
				r2, g2, b2, _ := b.At(x+i%8, y+i/8).RGBA()
				sum = [3]float64{sum[0] + float64(r1) - float64(r2), sum[1] + float64(g1) - float64(g2), sum[2] + float64(b1) - float64(b2)}
			}
			if d := max(math.Abs(sum[0]), math.Abs(sum[1]), math.Abs(sum[2])) / 64 / 0xffff; d > worst {
				worst, where = d, image.Pt(x, y)
			}
		}
	}
	return worst, where
}

// CheckReader compares what render makes of several drawings with gonum's own pixels.
func CheckReader(t *testing.T, render func(*testing.T, func(vg.Canvas)) image.Image) {
	for name, title := range map[string]string{"Latin": "Step 12: ‖wₜ‖² ≤ ρ", "Chinese": "猫, 狗, 鸟; 密度, 含糖率"} {
		t.Run(name, func(t *testing.T) {
			if name == "Chinese" {
				testenv.CJK(t)
			}
			draw := Sampler(t, title)
			want := vgimg.NewWith(vgimg.UseWH(Width, Height), vgimg.UseDPI(72*Scale))
			draw(want)
			got := render(t, draw)
			if got.Bounds() != want.Image().Bounds() {
				t.Fatalf("the picture is %v", got.Bounds())
			}
			if worst, where := WorstBlock(got, want.Image()); worst > 0.2 {
				t.Errorf("differs from vgimg by %.2f at %v", worst, where)
			}
			// Inside the overlap of two translucent triangles.
			r1, _, _, _ := got.At(200, 460).RGBA()
			r2, _, _, _ := want.Image().At(200, 460).RGBA()
			if math.Abs(float64(r1)-float64(r2)) > 3*0x101 {
				t.Errorf("translucent fills give red %d, want %d", r1>>8, r2>>8)
			}
		})
	}
	t.Run("flat fills leave no seam", func(t *testing.T) {
		got := render(t, func(c vg.Canvas) {
			c.SetColor(paint.Flat{NRGBA: color.NRGBA{R: 255, A: 255}})
			c.Fill(Polygon(0, 0, 400, 0, 400, 211.3, 0, 50.7))
			c.SetColor(paint.Flat{NRGBA: color.NRGBA{B: 255, A: 255}})
			c.Fill(Polygon(0, 300, 400, 300, 400, 211.3, 0, 50.7))
		})
		// Two plain fills let 64/255 of the paper through where they meet.
		for y := 4; y < 596; y++ {
			for x := 4; x < 796; x++ {
				if _, green, _, _ := got.At(x, y).RGBA(); green>>8 > 24 {
					t.Fatalf("%d/255 of the paper shows at %d, %d", green>>8, x, y)
				}
			}
		}
	})
	t.Run("an uneven scale stretches the pen and its dashes", func(t *testing.T) {
		got := render(t, func(c vg.Canvas) {
			c.Translate(vg.Point{X: 100, Y: 100})
			c.Scale(2, 10)
			c.SetLineWidth(4)
			c.SetLineDash([]vg.Length{20}, -30)
			c.Stroke(Polygon(0, 0, 80, 0))
		})
		want := vgimg.NewWith(vgimg.UseWH(Width, Height), vgimg.UseDPI(72*Scale))
		for _, x := range [][2]vg.Length{{100, 120}, {160, 200}, {240, 260}} {
			want.Fill(Polygon(x[0], 80, x[1], 80, x[1], 120, x[0], 120))
		}
		if worst, where := WorstBlock(got, want.Image()); worst > 0.2 {
			t.Errorf("differs by %.2f at %v", worst, where)
		}
	})
}
