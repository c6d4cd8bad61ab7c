package frames_test

import (
	"bytes"
	"context"
	"image/color"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
)

// squaredHinge is ½·max(0, 1 − ys)².
type squaredHinge struct{}

func (squaredHinge) Describe() learn.LossInfo {
	return learn.LossInfo{Name: "squared-hinge", Formula: `\frac{1}{2}\max(0, 1 - ys)^2`, Slope: `-y\max(0, 1 - ys)`, Curvature: 1}
}

func (squaredHinge) Slopes(scores, y []float64) (sum float64) {
	for i, s := range scores {
		gap := max(0, 1-y[i]*s)
		scores[i], sum = -y[i]*gap, sum+gap*gap/2
	}
	return sum
}

// signDescent moves each weight by the rate.
type signDescent struct{}

func (signDescent) Describe() learn.OptimizerInfo {
	return learn.OptimizerInfo{Name: "sign descent", Direction: `\mathrm{sign}(\mathbf{g})`, Rate: 0.1}
}

func (signDescent) Direction(g []float64, _ [][]float64, _ int) {
	for i, v := range g {
		if v != 0 {
			g[i] = math.Copysign(1, v)
		}
	}
}

// notesOf is a view that wraps the data panel, to read what it writes under the axes.
func notesOf(notes *[]string) frames.View {
	return frames.ViewFunc(func(ctx context.Context, s *frames.Setup) ([]*frames.Box, error) {
		boxes, err := frames.DataPanel.Boxes(ctx, s)
		for _, b := range boxes {
			*notes = append(*notes, b.Board.Text(s.Frames[len(s.Frames)-1]))
		}
		return boxes, err
	})
}

func train(t *testing.T, l learn.Learner) *learn.History {
	t.Helper()
	d := &learn.Data{Features: []string{"u", "v"}, Classes: []string{"a", "b"}, X: []float64{3, -2, 1, 1, -1, 2}, Y: []float64{1, 0, 0}}
	h, err := learn.Train(t.Context(), d, l, learn.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestOwnLossOptimizerAndPanel(t *testing.T) {
	own := learn.Logistic{Loss: squaredHinge{}, Optimizer: signDescent{}, Solver: learn.SolverSGD, Order: learn.Cyclic, Rate: 0.125, Steps: 1}
	runs := []frames.Run{{Name: "own", History: train(t, own)}, {Name: "pla", History: train(t, learn.Perceptron{Steps: 1})}}
	purple, biases := color.RGBA{R: 120, B: 160, A: 255}, sync.Map{}
	panel := frames.Panel{Title: "bias", Layers: []frames.Layer{{Label: "the bias", At: func(at *frames.Instant) plot.Plotter {
		if at.Step == 1 {
			biases.Store(at.Run.Title, at.Weights[0])
		}
		line := &plotter.Line{XYs: plotter.XYs{{}, {X: 1, Y: at.Weights[0]}}, LineStyle: plotter.DefaultLineStyle}
		line.Color, line.Width = purple, 3
		return line
	}}}}
	var notes, entries []string
	legends := frames.ViewFunc(func(ctx context.Context, s *frames.Setup) ([]*frames.Box, error) {
		boxes, err := panel.Boxes(ctx, s)
		for _, b := range boxes {
			entries = append(entries, b.Heading.Name+"/"+b.Legend[0].Label)
		}
		return boxes, err
	})
	scene, err := frames.Compare(t.Context(), runs, frames.Options{Explain: true, Panels: []frames.View{notesOf(&notes), legends}})
	if err != nil {
		t.Fatal(err)
	}
	// From zero weights, the row x = (1, 3, −2) of class +1 has the gradient −x.
	for _, want := range []string{"(−1, −3, 2)", "sign", "+ [0.125; 0.125; −0.125]"} {
		if !strings.Contains(notes[0], want) {
			t.Errorf("the arithmetic lacks %q:\n%s", want, notes[0])
		}
	}
	// The three rows then fall short of the margin by 0.25, 1.125 and 0.75.
	if caption := scene.Caption(1); !strings.Contains(caption, "loss 0.3151") {
		t.Errorf("the caption is %q", caption)
	}
	for name, want := range map[string]float64{"own": 0.125, "pla": 1} {
		if got, _ := biases.Load(name); got != want {
			t.Errorf("the layer was told of the bias %v for %s, want %v", got, name, want)
		}
	}
	if want := []string{"own: bias/the bias", "pla: bias/the bias"}; !slices.Equal(entries, want) {
		t.Errorf("the panels and their legends are %q, want %q", entries, want)
	}
	img, err := scene.Image(1)
	if index := img.Palette.Index(purple); err != nil || img.Palette[index] != purple || bytes.IndexByte(img.Pix, byte(index)) < 0 {
		t.Errorf("the layer is not drawn: %v", err)
	}
}

// scripted is a learner that adds 1 to the bias for each of some rows.
type scripted []int

func (rows scripted) Learn(_ context.Context, _ *learn.Problem, r *learn.Recorder) (learn.Status, error) {
	w, err := r.Start(learn.Plan{Trigger: `y\,s < 2`, Batch: 1})
	for i := 0; err == nil && i < len(rows); i++ {
		w[0]++
		r.Record(w, rows[i], math.NaN())
	}
	return learn.Converged, err
}

func TestOwnLearnersAreExplainedTruly(t *testing.T) {
	for _, rows := range []scripted{{0, -1}, {0, 0}} { // an update without a row, and one on a row that is right
		var notes []string
		scene, err := frames.Animate(t.Context(), train(t, rows), frames.Options{Explain: true, Panels: []frames.View{notesOf(&notes)}})
		for frame := 0; err == nil && frame < scene.Len(); frame++ {
			_, err = scene.Image(frame)
		}
		if err != nil || strings.Contains(notes[0], "mistake") || !strings.Contains(notes[0], "[2; 0; 0] =") {
			t.Errorf("rows %v: %v, %q", rows, err, notes)
		}
	}
}

func TestAThemeKeepsWhatItSets(t *testing.T) {
	theme := frames.Dark()
	theme.Markers = nil
	d, _ := demo.Make("xor", demo.Options{})
	scene, err := frames.Points(d, frames.Options{Theme: theme})
	if err != nil || scene.Palette()[0] != color.RGBA(theme.Paper) {
		t.Errorf("the paper is not the theme's: %v", err)
	}
}

func TestASceneNeedsNoHistory(t *testing.T) {
	bar := frames.Layer{Moving: func(step int) plot.Plotter {
		return &plotter.Line{XYs: plotter.XYs{{}, {X: float64(step), Y: 1}}, LineStyle: plotter.DefaultLineStyle}
	}}
	scene, err := frames.Compose(t.Context(), frames.Script{Name: "Growth", Steps: 500}, frames.Options{
		Frames: 11, Panels: []frames.View{frames.Panel{Layers: []frames.Layer{bar}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := scene.Image(10); err != nil || scene.Len() != 11 || scene.Step(5) != 250 || scene.Description() != "Growth" {
		t.Errorf("%d frames, with step %d in the middle, of %q: %v", scene.Len(), scene.Step(5), scene.Description(), err)
	}
}
