package readback_test

import (
	"context"
	"testing"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/internal/readback"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
)

func compared(o frames.Options, d *learn.Data, learners ...learn.Learner) *frames.Scene {
	var runs []frames.Run
	for _, l := range learners {
		runs = append(runs, frames.Run{History: trained(d, l)})
	}
	return must(frames.Compare(context.Background(), runs, o))
}

func TestSlidesHaveNoTextUnder24Pixels(t *testing.T) {
	slide, noisy := frames.Options{Width: 1920, Height: 1080, At: []int{0, 1, 2, frames.LastStep}}, set("noisy")
	tested, classic, narrow, titled, numbered := slide, slide, slide, slide, slide
	tested.Test = must(demo.Make("noisy", demo.Options{Seed: 2}))
	classic.Theme, narrow.Width = frames.Classic(), 1440
	titled.Title = "A title that goes on for much longer than any one line of a slide could hold at the size of a title, and then goes on for as long again, at step {step}"
	titled.YLabel, titled.XLabel = "a label that is far longer than its axis, as the names of columns often are", "a label that is far longer than its axis, as the names of columns often are"
	numbered.Show = []frames.Element{"row-numbers", "origin", "margin"}
	four := []learn.Learner{learn.Perceptron{Steps: 20}, learn.Logistic{Steps: 30, Solver: learn.SolverSGD, Batch: 10}, learn.Logistic{Steps: 40}, learn.Linear{Steps: 10}}
	logistic := trained(noisy, learn.Logistic{Steps: 40})
	for name, scene := range map[string]*frames.Scene{
		"one panel":              animated(trained(set("notes"), learn.Perceptron{}), numbered),
		"three panels":           animated(logistic, tested, frames.DataPanel, frames.LossPanel, frames.WeightsPanel),
		"long words":             animated(logistic, titled, frames.DataPanel, frames.LossPanel, frames.WeightsPanel),
		"the proof":              animated(trained(set("notes"), learn.Perceptron{}), slide, frames.DataPanel, frames.ProofPanel),
		"parts":                  animated(trained(set("blobs"), learn.OneVsOne{Base: learn.Logistic{Steps: 5}}), slide, frames.DataPanel, frames.PartsPanel),
		"a sheet":                must(animated(logistic, slide).Sheet()),
		"four runs":              compared(slide, noisy, four...),
		"four runs with a test":  compared(tested, noisy, four...),
		"four runs at 4:3":       compared(narrow, noisy, four...),
		"four runs in R's style": compared(classic, noisy, four...),
	} {
		p := lastPicture(t, scene)
		if len(p.Texts) < 10 {
			t.Errorf("%s: only %d texts were read", name, len(p.Texts))
		}
		for _, text := range p.Texts {
			if pixels := text.Size * p.Zoom; !(pixels >= 23.7) { // outlines are rounded to a hundredth of a point
				t.Errorf("%s: %q is %.1f pixels high", name, text.Text, pixels)
			}
			if text.Left < 0 || text.Right*p.Zoom > float64(scene.Bounds().Dx()) {
				t.Errorf("%s: %q runs off the page", name, text.Text)
			}
		}
		wantApart(t, name, p.Texts)
	}
}

// wantApart fails where two texts overprint.
func wantApart(t *testing.T, name string, texts []readback.Text) {
	t.Helper()
	for i, a := range texts {
		for _, b := range texts[:i] {
			if a.Left+1 < b.Right && b.Left+1 < a.Right && a.Baseline-0.7*a.Size < b.Baseline && b.Baseline-0.7*b.Size < a.Baseline {
				t.Errorf("%s: %q and %q overprint", name, a.Text, b.Text)
			}
		}
	}
}
