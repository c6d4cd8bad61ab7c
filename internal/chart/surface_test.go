package chart

import (
	"bytes"
	"image/color"
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// ridge runs along y, at x = ½, and reaches the top of the box.
func ridge() *Surface {
	red, blue := color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}
	return &Surface{
		Value: func(p vg.Point) float64 { return max(1-8*math.Abs(float64(p.X)-0.5), 0.01) }, Cells: 8,
		Levels: []float64{0, 0.1, 1.1}, Upper: []color.Color{blue, red}, Lower: []color.Color{blue, red}, Contours: make([]Pen, 3),
	}
}

func TestARidgeHidesOnlyItsFarSide(t *testing.T) {
	low, high := r3.Vec{X: 0.25, Y: 0.5, Z: 0.01}, r3.Vec{X: 0.75, Y: 0.5, Z: 0.01}
	for _, c := range []struct {
		camera    Camera
		far, near r3.Vec
	}{{Camera{10, 30}, low, high}, {Camera{170, 30}, high, low}} {
		if s := ridge(); !s.Hides(c.camera, c.far, 0.01) || s.Hides(c.camera, c.near, 0.01) || s.Hides(Camera{0, 90}, c.far, 0.01) {
			t.Errorf("from %v the ridge does not hide exactly its far side", c.camera)
		}
		canvas := vgimg.NewWith(vgimg.UseWH(200, 200), vgimg.UseDPI(72))
		p := c.camera.fitted(vg.Rectangle{Max: vg.Point{X: 200, Y: 200}})
		ridge().Draw(canvas, p)
		for v, want := range map[r3.Vec][]byte{c.far: {255, 0, 0}, c.near: {0, 0, 255}} {
			got := color.NRGBAModel.Convert(canvas.Image().At(int(p.At(v).X), 200-int(p.At(v).Y))).(color.NRGBA)
			if !bytes.Equal([]byte{got.R, got.G, got.B}, want) {
				t.Errorf("from %v the floor at %v is painted %v, want %v", c.camera, v, got, want)
			}
		}
	}
}

func TestTheCameraFromAboveGivesTheUsualPlane(t *testing.T) {
	p := Camera{-90, 90}.fitted(vg.Rectangle{Max: vg.Point{X: 100, Y: 100}})
	if got := p.At(r3.Vec{X: 1, Y: 0.25, Z: 1}); math.Abs(float64(got.X-100))+math.Abs(float64(got.Y-25)) > 1e-9 {
		t.Errorf("got %v, want (100, 25)", got)
	}
}
