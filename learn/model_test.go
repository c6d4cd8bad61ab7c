package learn_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/plaanim/plaanim/learn"
)

func TestExpansion(t *testing.T) {
	m := learn.Model{Inputs: 3, Degree: 3}
	near(t, "products", m.Expand(nil, []float64{2, 3, 5}), []float64{1, 2, 3, 5, 4, 6, 10, 9, 15, 25, 8, 12, 20, 18, 30, 50, 27, 45, 75, 125}, 0)
	const want = "1 a b c a² a·b a·c b² b·c c² a³ a²·b a²·c a·b² a·b·c a·c² b³ b²·c b·c² c³"
	if got := strings.Join(m.Terms([]string{"a", "b", "c"}), " "); got != want {
		t.Errorf("terms are %s", got)
	}
	for inputs := 1; inputs < 7; inputs++ {
		for degree := range 7 {
			m := learn.Model{Inputs: inputs, Degree: degree}
			if len(m.Expand(nil, make([]float64, inputs))) != m.Width() || len(m.Terms(make([]string, inputs))) != m.Width() {
				t.Errorf("%+v: Width, Expand and Terms disagree", m)
			}
		}
	}
}

func TestDecide(t *testing.T) {
	for _, c := range []struct {
		rule   learn.Rule
		scores []float64
		want   learn.Prediction
	}{
		{learn.Highest, []float64{1, 2, 2}, learn.Prediction{Class: 1}},
		{learn.Hard, []float64{0, -1, 2}, learn.Prediction{Class: 2}},
		{learn.Hard, []float64{0, -1, -2}, learn.Prediction{Class: -1, Doubt: learn.Unclaimed}},
		{learn.Hard, []float64{1, -1, 2}, learn.Prediction{Class: -1, Doubt: learn.Contested}},
		{learn.Vote, []float64{0, 9, 1}, learn.Prediction{Class: 1}},
		{learn.Vote, []float64{1, -3, 1}, learn.Prediction{Class: 2, Doubt: learn.Tied}},
		{learn.Vote, []float64{1, -1, 1}, learn.Prediction{Class: 0, Doubt: learn.Tied}},
	} {
		if got := (learn.Model{Rule: c.rule, Classes: 3}).Decide(c.scores); got != c.want {
			t.Errorf("rule %d on %v: got %+v, want %+v", c.rule, c.scores, got, c.want)
		}
	}
}

func TestPredictingDoesNotAllocate(t *testing.T) {
	m := learn.Model{Rule: learn.Vote, Inputs: 2, Degree: 3, Classes: 4}
	w, expanded, scores := make([]float64, m.Rows()*m.Width()), make([]float64, m.Width()), make([]float64, m.Rows())
	if n := testing.AllocsPerRun(10, func() { m.Decide(m.Scores(scores, w, m.Expand(expanded, []float64{1, 2}))) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

// Small whole numbers make many scores of 0 and many ties.
func TestErrorsAgreeWithWrong(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		small := func(n int) []float64 {
			return rapid.SliceOfN(rapid.SampledFrom([]float64{-1, 0, 1, 2}), n, n).Draw(t, "values")
		}
		m := learn.Model{
			Rule: learn.Rule(rapid.IntRange(1, 4).Draw(t, "rule")), Zero: learn.Zero(rapid.IntRange(0, 2).Draw(t, "zero")),
			Inputs: rapid.IntRange(1, 3).Draw(t, "inputs"), Degree: rapid.IntRange(1, 2).Draw(t, "degree"), Classes: 2,
		}
		if m.Rule != learn.Sign {
			m.Classes = rapid.IntRange(2, 14).Draw(t, "classes")
		}
		d := gaussian(rapid.IntRange(1, 300).Draw(t, "rows"), m.Inputs, m.Classes)
		d.X = small(len(d.X))
		w := small(m.Rows() * m.Width())
		h, want := must(learn.Replay(d, m, w)), 0
		for i := range d.Len() {
			if m.Wrong(scoresAt(h, w, i), d.Class(i)) {
				want++
			}
		}
		if got := h.Errors(w, d); got != want {
			t.Fatalf("%d errors, but %d rows are wrong", got, want)
		}
	})
}

func TestHugeScoresStayFinite(t *testing.T) {
	d := data(2, []float64{1000, 0}, []float64{-1000, 0}, []float64{1000, 1}, []float64{-1000, 1})
	for _, c := range []struct {
		model learn.Model
		w     []float64
		loss  float64
	}{
		{learn.Model{Rule: learn.Sign, Loss: learn.CrossEntropy}, []float64{0, 1}, 500},
		{learn.Model{Rule: learn.Sign, Loss: learn.SquaredSigmoid}, []float64{0, 1}, 0.25},
		{learn.Model{Rule: learn.Highest, Loss: learn.CrossEntropy, Joint: true}, []float64{0, -1, 0, 1}, 1000},
	} {
		h := must(learn.Replay(d, c.model, c.w))
		scores := scoresAt(h, c.w, 0)
		got := []float64{h.Evaluate(c.w, d).Loss, h.Model.Probability(scores, 0), h.Model.Probability(scores, 1)}
		near(t, "loss and probabilities", got, []float64{c.loss, 0, 1}, 1e-15)
		if slices.ContainsFunc(h.FullGradient(c.w), math.IsNaN) {
			t.Errorf("%+v: the gradient is %v", c.model, h.FullGradient(c.w))
		}
	}
}

func TestReplay(t *testing.T) {
	d, m := set("notes"), learn.Model{Rule: learn.Sign}
	weights := []float64{1, 2, 3, 4, 5, 6, 7, 8, 9}
	h := must(learn.Replay(d, m, weights, learn.Trace{Rows: []int32{-1, 4, 2}, Pocket: []float64{1, 2, 3, 4, 5, 6, 4, 5, 6}}))
	if h.Steps() != 2 || h.Row(1) != 4 || !h.Pocket() || h.Result(0)[0] != 1 || h.Result(2)[0] != 4 || h.Weights(2)[0] != 7 {
		t.Errorf("the replay differs from what it was given")
	}
	for name, try := range map[string]func() (*learn.History, error){
		"ragged":  func() (*learn.History, error) { return learn.Replay(d, m, weights[:4]) },
		"NaN":     func() (*learn.History, error) { return learn.Replay(d, m, []float64{0, math.NaN(), 0}) },
		"row":     func() (*learn.History, error) { return learn.Replay(d, m, weights[:3], learn.Trace{Rows: []int32{20}}) },
		"classes": func() (*learn.History, error) { return learn.Replay(set("blobs"), m, weights) },
	} {
		if _, err := try(); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
