package frames_test

import (
	"bytes"
	"context"
	"fmt"
	"image/color"
	"log"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
)

func perceptron() *learn.History {
	data, err := demo.Make("notes", demo.Options{})
	if err != nil {
		log.Fatal(err)
	}
	history, err := learn.Train(context.Background(), data, learn.Perceptron{}, learn.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return history
}

func ExampleAnimate() {
	ctx := context.Background()
	scene, err := frames.Animate(ctx, perceptron(), frames.Options{Theme: frames.Dark()})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := gifout.Encode(ctx, scene, gifout.Timing{}, gifout.GIF(&file)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(scene.Len(), "frames of", scene.Bounds().Size(), "in a", file.String()[:6])
	fmt.Println(scene.Description())
	// Output:
	// 8 frames of (600,600) in a GIF89a
	// Perceptron on 20 rows of x1 and x2 in the classes -1, 1, from step 0 to step 7, ending with 0 errors.
}

// A panel of your own is gonum plotters, each fixed or a function of the step.
func ExamplePanel() {
	history, purple := perceptron(), color.RGBA{R: 120, B: 160, A: 255}
	bias := frames.Layer{Moving: func(step int) plot.Plotter {
		line := &plotter.Line{LineStyle: plotter.DefaultLineStyle}
		line.Color, line.Width = purple, 3
		for t := range step + 1 {
			line.XYs = append(line.XYs, plotter.XY{X: float64(t), Y: history.Weights(t)[0]})
		}
		return line
	}}
	scene, err := frames.Animate(context.Background(), history, frames.Options{
		Panels: []frames.View{frames.DataPanel, frames.Panel{Title: "The bias", XLabel: "step", Layers: []frames.Layer{bias}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	last, err := scene.Image(scene.Len() - 1)
	if err != nil {
		log.Fatal(err)
	}
	index := last.Palette.Index(purple)
	fmt.Println(last.Rect.Size(), last.Palette[index] == purple && bytes.IndexByte(last.Pix, byte(index)) >= 0)
	// Output: (1100,600) true
}
