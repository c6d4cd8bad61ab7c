package frames

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/learn"
)

func TestAnUpdatedImageIsThePaintedOne(t *testing.T) {
	scenes := views(Light())
	delete(scenes, "sheet")
	scenes["picture"] = must(Animate(t.Context(), trained(set("notes"), learn.Perceptron{}), Options{Layers: []Layer{{Moving: func(step int) plot.Plotter {
		if step%2 == 0 {
			return nil
		}
		return plotter.NewImage(image.NewGray(image.Rect(0, 0, 2, 2)), 5, 5, 6+float64(step), 8)
	}}}}))
	for name, scene := range scenes {
		img, all := image.NewPaletted(scene.Bounds(), scene.Palette()), moments(scene)
		update := scene.Updater(scene, img)
		for _, i := range spread(len(all), 5) {
			for _, m := range all[max(i-1, 0) : i+1] {
				before := bytes.Clone(img.Pix)
				for y, row := range must(update(m.Frame, m.Phase)) {
					if at := y * img.Stride; row[0] < row[1] {
						copy(before[at+int(row[0]):at+int(row[1])], img.Pix[at+int(row[0]):])
					}
				}
				if !bytes.Equal(img.Pix, imageOf(scene, m).Pix) || !bytes.Equal(before, img.Pix) {
					t.Errorf("%s: %+v differs from its painting, or outside what is said to have changed", name, m)
				}
			}
		}
	}
}

func TestALargeGIFIsTheSameWithoutUpdates(t *testing.T) {
	scene := must(Animate(t.Context(), trained(set("notes"), learn.Perceptron{}), Options{Width: 1000, Height: 600, FPS: 10}))
	var updated, painted bytes.Buffer
	err := errors.Join(gifout.Encode(t.Context(), scene, gifout.Timing{}, gifout.GIF(&updated)),
		gifout.Encode(t.Context(), struct{ *Scene }{scene}, gifout.Timing{}, gifout.GIF(&painted)))
	if err != nil || !bytes.Equal(updated.Bytes(), painted.Bytes()) {
		t.Errorf("the files differ: %v", err)
	}
}

// blanked embeds a scene, and paints otherwise.
type blanked struct{ *Scene }

func (blanked) Paint(_ int, dst *image.Paletted) error {
	clear(dst.Pix)
	return nil
}

func TestATypeThatEmbedsASceneKeepsItsOwnPaint(t *testing.T) {
	var file bytes.Buffer
	scene := must(Animate(t.Context(), trained(set("noisy"), learn.Perceptron{}), Options{Theme: Classic(), Frames: 3, Scale: 1.5}))
	if err := gifout.Encode(t.Context(), blanked{scene}, gifout.Timing{}, gifout.GIF(&file)); err != nil {
		t.Fatal(err)
	}
	if first := must(gif.Decode(&file)).(*image.Paletted); bytes.Count(first.Pix, first.Pix[:1]) != len(first.Pix) {
		t.Error("the scene was drawn")
	}
}
