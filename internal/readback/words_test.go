package readback_test

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/internal/readback"
	"github.com/plaanim/plaanim/internal/testenv"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/demo"
)

func pictures(t *testing.T, s *frames.Scene, every int) (all []*readback.Picture) {
	t.Helper()
	for frame := s.Len() - 1; frame >= 0; frame -= every {
		var svg bytes.Buffer
		if err := s.WriteSVG(&svg, frame); err != nil {
			t.Fatal(err)
		}
		all = append(all, must(readback.Read(&svg)))
	}
	return all
}

func TestTitlesKeepStillWhileTheyCount(t *testing.T) {
	h := trained(set("separable"), learn.Logistic{Rate: 0.05, Steps: 1000})
	for _, o := range []frames.Options{
		{},
		{Theme: frames.Classic()},
		{Title: "{step}: {errors} wrong, {error_rate}, w = {w}, loss {loss}", Width: 1000, Height: 600},
		{Title: "at step {step} of a title that is far too long for one line, {errors} rows are wrong and the loss {loss}"},
	} {
		o.At = []int{0, 1, 9, 10, 99, 1000}
		var ends []float64
		for _, p := range pictures(t, animated(h, o), 1) {
			// The loss is last, and has as many digits before its point in every frame.
			i := slices.IndexFunc(p.Texts, func(text readback.Text) bool { return regexp.MustCompile(`loss 0\.\d+$`).MatchString(text.Text) })
			if i < 0 {
				t.Fatalf("no loss in\n%s", p.Words())
			}
			_, decimals, _ := strings.Cut(p.Texts[i].Text, "loss 0.")
			ends = append(ends, p.Texts[i].Right-0.556*p.Texts[i].Size*float64(len(decimals)))
		}
		if slices.Max(ends)-slices.Min(ends) > 0.3 {
			t.Errorf("under the title %q the loss's point is at %.1f", o.Title, ends)
		}
	}
}

func TestComparedRunsAreTitledInTheirCurvesColours(t *testing.T) {
	d := set("noisy")
	runs := []frames.Run{
		{History: trained(d, learn.Logistic{Rate: 0.1, Steps: 12})},
		{History: trained(d, learn.Logistic{Rate: 0.1, Steps: 12, Solver: learn.SolverSGD})},
	}
	p := lastPicture(t, must(frames.Compare(context.Background(), runs, frames.Options{})))
	for i, title := range []string{"GD", "SGD"} { // The first text of each is its panel's title.
		wantCurve(t, p, "the loss", title, overSteps(12, func(step int) float64 { return runs[i].History.Evaluate(runs[i].History.Weights(step), d).Loss }))
	}
}

func TestNamesFromTheDataAreNeverMathematics(t *testing.T) {
	d := set("notes")
	d.Features, d.Classes = []string{"$a_{1}$", "b"}, []string{"$c$", "${d$"}
	words := lastPicture(t, animated(trained(d, learn.Perceptron{}), frames.Options{Title: "$e_{1}$", Show: []frames.Element{"equation"}})).Words()
	if strings.Count(words, "$a_{1}$") != 2 || !strings.Contains(words, "$c$") || !strings.Contains(words, "${d$") || strings.Contains(words, "e_") {
		t.Errorf("the picture says\n%s", words)
	}
}

func TestChinesePicturesHaveNoEnglish(t *testing.T) {
	testenv.CJK(t)
	english := regexp.MustCompile(`\b[a-z]{3,}`)
	pla, test := trained(set("notes"), learn.Perceptron{}), must(demo.Make("noisy", demo.Options{Seed: 2}))
	sgd := trained(set("noisy"), learn.Logistic{Solver: learn.SolverSGD, Rate: 0.1, Steps: 300})
	for _, lang := range []string{"zh", "zh-Hant"} {
		o := frames.Options{Lang: lang}
		explained, tested := frames.Options{Lang: lang, Explain: true}, frames.Options{Lang: lang, Test: test}
		for _, s := range []*frames.Scene{
			animated(pla, explained), animated(sgd, explained), animated(pla, o, frames.ProofPanel, frames.WeightsPanel),
			animated(trained(set("noisy"), learn.Pocket{}), tested, frames.DataPanel, frames.LossPanel),
			animated(trained(set("line"), learn.Linear{}), o, frames.DataPanel, frames.WeightsPanel),
			animated(trained(set("blobs"), learn.OneVsOne{Base: learn.Perceptron{}}), o, frames.PartsPanel, frames.WeightsPanel),
			must(frames.Compare(context.Background(), []frames.Run{{History: sgd}, {History: trained(set("noisy"), learn.SVM{})}}, tested)),
			must(frames.Losses(nil, false, o)),
		} {
			text := s.Caption(0) + s.Description()
			for _, p := range pictures(t, s, s.Len()/3+1) {
				text += p.Words()
			}
			// Outside a picture, the functions of formulas are letters too.
			if word := english.FindString(strings.NewReplacer("log", "", "max", "").Replace(text)); word != "" {
				t.Errorf("%s: %q is in %s", lang, word, s.Description())
			}
		}
	}
}

func TestALongEquationBreaksRatherThanShrinks(t *testing.T) {
	d := set("line")
	d.Features = []string{"temperature"}
	h := must(learn.Train(context.Background(), d, learn.Linear{Solver: learn.SolverExact}, learn.Options{Degree: 7}))
	baselines := map[float64]bool{}
	for _, text := range lastPicture(t, animated(h, frames.Options{Show: []frames.Element{"equation"}})).Texts {
		if text.Text == "temperature" {
			if baselines[text.Baseline] = true; text.Size < 15 || text.Right > 600 {
				t.Errorf("a term is %+v", text)
			}
		}
	}
	if len(baselines) < 3 { // the axis has one
		t.Errorf("the terms are on the baselines %v", baselines)
	}
}

func TestALonePictureHasNoHolesAndNoIdleStep(t *testing.T) {
	h := must(learn.Replay(set("notes"), learn.Model{Rule: learn.Sign}, []float64{-100, -200, -300.5, 4, 8, 6}))
	if words := lastPicture(t, animated(h, frames.Options{Title: "w = {w}"}).Still()).Words(); !strings.Contains(words, "w = (4, 8, 6)\n") {
		t.Errorf("the picture says\n%s", words)
	}
	words := lastPicture(t, animated(trained(set("line"), learn.Linear{Solver: learn.SolverExact}), frames.Options{}).Still()).Words()
	if strings.Contains(words, "of 1") || !strings.Contains(words, "loss ") {
		t.Errorf("the picture says\n%s", words)
	}
}
