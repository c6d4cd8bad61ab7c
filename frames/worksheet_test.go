package frames

import (
	"bytes"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"

	"github.com/plaanim/plaanim/internal/tex"
	"github.com/plaanim/plaanim/learn"
)

func pdfOf(t *testing.T, s *Scene) []byte {
	t.Helper()
	var pdf bytes.Buffer
	if err := s.WritePDF(t.Context(), &pdf); err != nil {
		t.Fatal(err)
	}
	return pdf.Bytes()
}

func TestPaperHasItsTrueSizeAtAnyScale(t *testing.T) {
	h := trained(liHang(), learn.Perceptron{})
	for box, o := range map[string]Options{
		"[0 0 595.28 841.89]": {Paper: A4(), Explain: true},
		"[0 0 612 792]":       {Paper: Letter(), Scale: 3},
	} {
		scene := must(Animate(t.Context(), h, o))
		for _, s := range []*Scene{scene, scene.Last(), must(scene.Sheet())} {
			if got := bytes.Count(pdfOf(t, s), []byte("/MediaBox"+box)); got != s.Len() {
				t.Errorf("%d of %d pages are %s", got, s.Len(), box)
			}
		}
	}
}

func TestASheetOnPaperHasEveryStepOnce(t *testing.T) {
	h := trained(set("noisy"), learn.Perceptron{Steps: 40})
	var drawn []int
	layer := Layer{At: func(at *Instant) plot.Plotter {
		drawn = append(drawn, at.Step)
		return nil
	}}
	sheet := must(must(Animate(t.Context(), h, Options{Paper: A4(), Frames: AllFrames, Layers: []Layer{layer}})).Sheet())
	drawn = nil
	if pdfOf(t, sheet); sheet.Len() < 3 || !slices.Equal(drawn, spread(41, 41)) {
		t.Errorf("%d pages have the steps %v", sheet.Len(), drawn)
	}
}

// saying is a learner that states the perceptron's rule, and then moves as it is told.
type saying [][]float64

func (steps saying) Learn(_ context.Context, _ *learn.Problem, r *learn.Recorder) (learn.Status, error) {
	_, err := r.Start(learn.Plan{Name: "Perceptron", Batch: 1, Trigger: `y\,s \le 0`, Rule: []string{`\mathbf{w} \leftarrow \mathbf{w} + y\,\mathbf{x}`}})
	for i := 0; err == nil && i < len(steps); i++ {
		r.Record(steps[i], (i+len(steps))%3, math.NaN())
	}
	return learn.Converged, err
}

func TestAWorksheetIsTheSameWhateverTheAnswers(t *testing.T) {
	one, other := trained(liHang(), saying{{1, 3, 3}, {0, 2, 2}, {-1, 1, 1}}), trained(liHang(), saying{{-1, -1, -1}, {0, 3, 2}})
	for _, o := range []Options{{Paper: A4()}, {Paper: Letter(), Explain: true}, {Explain: true}} {
		o.Worksheet, o.XLim, o.YLim = true, Range{Min: -2, Max: 5}, Range{Min: -2, Max: 5}
		a, b := must(Animate(t.Context(), one, o)), must(Animate(t.Context(), other, o))
		if !bytes.Equal(pdfOf(t, a), pdfOf(t, b)) || a.Caption(0) != b.Caption(0) {
			t.Errorf("on %v, the question depends on the answer", o.Paper)
		}
	}
}

func TestAQuestionSaysWhatIsGiven(t *testing.T) {
	said := func(q *Question) (text string) {
		for _, line := range q.Given {
			text += tex.Plain(line[0]+" "+line[1]) + "\n"
		}
		return text + tex.Plain(q.Task)
	}
	open := must(NewQuestion(trained(liHang(), learn.Perceptron{Order: learn.Restart, Rate: 0.5}), Options{}))
	for _, want := range []string{"Start w = (0, 0, 0)", "y s ≤ 0", "η = 0.5", "start again from the first row", "until no row is a mistake"} {
		if !strings.Contains(said(open), want) {
			t.Errorf("%q is not in\n%s", want, said(open))
		}
	}
	if len(open.Steps) <= 7 || open.Rows != nil || !slices.Equal(open.Data[3], []string{"3", "1", "1", "−1"}) {
		t.Errorf("the question is %+v", open)
	}
	h := trained(liHang(), learn.Logistic{Solver: learn.SolverSGD, Rate: 1, Steps: 2})
	if q := must(NewQuestion(h, Options{})); !slices.Equal(q.Rows, []int{h.Row(1) + 1, h.Row(2) + 1}) || q.Task != "Make 2 updates." {
		t.Errorf("the rows that chance chose are not given: %+v", q)
	}
}

func TestAWorksheetRefusesWhatItCannotAsk(t *testing.T) {
	short := trained(liHang(), learn.Perceptron{})
	for _, c := range []struct {
		h      *learn.History
		o      Options
		option string
	}{
		{short, Options{Title: "{errors} errors"}, "title"},
		{short, Options{Panels: []View{DataPanel, WeightsPanel}}, "panels"},
		{short, Options{Show: []Element{"margin"}}, "show"},
		{trained(set("noisy"), learn.Perceptron{Steps: 3}), Options{}, "worksheet"},
		{trained(liHang(), learn.Logistic{Rate: 0.1, Steps: 51}), Options{}, "worksheet"},
		{trained(liHang(), learn.SVM{}), Options{}, "worksheet"},
		{trained(liHang(), learn.Logistic{Solver: learn.SolverNewton, Steps: 2}), Options{}, "worksheet"},
		{replayed(liHang(), 0, 0, 0, 1, 3, 3), Options{}, "worksheet"},
	} {
		c.o.Worksheet = true
		_, err := Animate(t.Context(), c.h, c.o)
		if refusal, ok := errors.AsType[*OptionError](err); !ok || refusal.Option != c.option {
			t.Errorf("got %v, want a refusal of %s", err, c.option)
		}
	}
}
