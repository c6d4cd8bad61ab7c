package datafile_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
	"github.com/plaanim/plaanim/learn/historyfile"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// randomRun returns data with a column that the run leaves out, and the run.
func randomRun(t *testing.T, r *rand.Rand) (file string, reading options, h *learn.History) {
	classes, whole := pick(r, 0, 2, 2, 3, 4), r.IntN(2) == 0
	file = "a,b,c,label\n"
	for i := range 24 {
		x := [3]float64{r.NormFloat64(), 3 + 2*r.NormFloat64(), r.NormFloat64()}
		if whole {
			x = [3]float64{math.Round(x[0]), math.Round(x[1]), math.Round(x[2])}
		}
		label := r.IntN(5)
		if classes > 0 {
			label = i % classes
		}
		file += fmt.Sprintf("%v,%v,%v,%d\n", x[0]+float64(label), x[1], x[2], label)
	}
	reading = options{Features: pick(r, []string{"a", "b"}, []string{"c", "a"}, []string{"a"})}
	o := learn.Options{Degree: pick(r, 1, 1, 2, 3), Standardize: r.IntN(3) == 0, NoBias: r.IntN(5) == 0, Seed: r.Uint64(), Init: pick(r, learn.InitZero, learn.InitOnes)}
	steps, l2 := 3+r.IntN(20), pick(r, 0, 0, 10, 0.003, 1.0/3)
	bias := l2 > 0 && !o.NoBias && r.IntN(2) == 0
	l1 := pick(r, 0, 0, 0, 0, 0.5)
	var l learn.Learner = learn.Linear{Steps: steps, L1: l1, L2: l2, PenalizeBias: bias}
	wrappers := []func(learn.Learner) learn.Learner{
		func(l learn.Learner) learn.Learner { return learn.OneVsAll{Base: l, Hard: r.IntN(2) == 0} },
		func(l learn.Learner) learn.Learner { return learn.OneVsOne{Base: l} },
	}
	perceptron := learn.Perceptron{Steps: steps, Zero: new(learn.Zero(r.IntN(3)))}
	switch logistic := (learn.Logistic{Steps: steps, L1: l1, L2: l2, PenalizeBias: bias, Solver: pick(r, learn.SolverGD, learn.SolverSGD)}); {
	case classes == 0:
		reading.Task = datafile.Regress
	case classes > 2 && r.IntN(3) == 0:
		l = pick[learn.Learner](r, logistic, learn.Perceptron{Steps: steps}, learn.Pocket{Steps: steps})
	default:
		logistic.Loss = pick(r, learn.CrossEntropy, learn.SquaredSigmoid, learn.Hinge)
		if l = pick[learn.Learner](r, l, logistic, perceptron, learn.Pocket(perceptron)); classes > 2 || r.IntN(4) == 0 {
			l = pick(r, wrappers...)(l)
		}
	}
	h, err := learn.Train(t.Context(), mustRead(t, file, reading).Data, l, o)
	must(t, err)
	return file, reading, h
}

func historyText(t *testing.T, f historyfile.Format, h *learn.History, steps []int) string {
	var text strings.Builder
	must(t, historyfile.Write(t.Context(), &text, f, h, historyfile.Options{Steps: steps}))
	return text.String()
}

func replayOn(t *testing.T, weights string, w weightOptions, file string, o options) (*learn.History, error) {
	parsed, err := datafile.ParseWeights(t.Context(), strings.NewReader(weights), "history", w)
	if err != nil {
		return nil, err
	}
	o.Task = datafile.Either
	_, h, err := parsed.ReplayOn(t.Context(), o, func(o options) (*datafile.Table, error) {
		return datafile.Read(t.Context(), strings.NewReader(file), "data", o)
	})
	return h, err
}

func TestAnyHistoryReplaysAsItsRun(t *testing.T) {
	const runs = 300
	asked := 0
	for seed := range uint64(runs) {
		r := rand.New(rand.NewPCG(seed, 1))
		file, reading, h := randomRun(t, r)
		var steps []int
		if last := h.Steps(); last > 2 {
			steps = pick(r, nil, nil, []int{0, 2, last}, []int{last})
		}
		for _, f := range []historyfile.Format{historyfile.CSV, historyfile.JSON} {
			text, given := historyText(t, f, h, steps), reading
			if f == historyfile.JSON {
				given = options{}
			}
			got, err := replayOn(t, text, weightOptions{}, file, given)
			if err != nil && f == historyfile.CSV {
				// It may lack a flag, which it must name.
				var flags weightOptions
				if strings.Contains(err.Error(), "--l2") || strings.Contains(err.Error(), "--l1") {
					flags.L1, flags.L2 = h.L1, h.L2
				}
				if strings.Contains(err.Error(), "--zero") {
					flags.Zero = &h.Model.Zero
				}
				if h.Model.Rule == learn.Highest || h.Model.Rule == learn.Hard {
					if _, again := replayOn(t, text, flags, file, given); again != nil && strings.Contains(again.Error(), "--combine") {
						flags.Combine = map[learn.Rule]string{learn.Highest: "soft", learn.Hard: "hard"}[h.Model.Rule]
					}
				}
				asked++
				got, err = replayOn(t, text, flags, file, given)
			}
			if err != nil {
				t.Fatalf("seed %d, %s: %v", seed, h.Name, err)
			}
			if got.Model.Rule != h.Model.Rule || got.Model.Degree != h.Model.Degree || got.Model.Loss != h.Model.Loss || got.Pocket() != h.Pocket() {
				t.Fatalf("seed %d: got %+v, want %+v", seed, got.Model, h.Model)
			}
			for step := range got.Steps() + 1 {
				a, b := got.Evaluate(got.Result(step), got.Data), h.Evaluate(h.Result(got.StepNumber(step)), h.Data)
				if a.Errors != b.Errors || math.Abs(a.Loss-b.Loss) > 1e-9*b.Loss || steps != nil && got.StepNumber(step) != steps[step] {
					t.Fatalf("seed %d, step %d: got %+v, want %+v", seed, got.StepNumber(step), a, b)
				}
			}
			// A few error counts, with no loss beside them, may agree by chance.
			telling := f == historyfile.JSON || h.Model.Loss != nil || h.Errors(h.Weights(h.Steps()), h.Data) < h.Data.Len() && steps == nil
			if _, err := replayOn(t, text, weightOptions{}, file, options{Features: []string{"b", "c"}}); telling && (err == nil || !strings.Contains(err.Error(), "--features")) {
				t.Fatalf("seed %d: on other features: %v, from\n%s", seed, err, text)
			}
		}
	}
	if asked > runs/5 {
		t.Errorf("%d of %d CSV histories needed a flag", asked, runs)
	}
}

func TestHistoryNamesTheFlagThatItLacks(t *testing.T) {
	d := mustRead(t, rows(func(u, v int) int { return u*u + 7*v }), options{Task: datafile.Regress}).Data
	h, err := learn.Train(t.Context(), d, learn.Linear{Solver: learn.SolverExact, L2: 10}, learn.Options{})
	must(t, err)
	table, document := historyText(t, historyfile.CSV, h, nil), historyText(t, historyfile.JSON, h, nil)
	for _, c := range []struct {
		text    string
		options weightOptions
		want    string
	}{
		{table, weightOptions{}, "--l2 10 "},
		{table, weightOptions{L2: 3}, "leave out --l2"},
		{table, weightOptions{Degree: 2}, "leave out --degree"},
		{table, weightOptions{Standardized: true}, "standardized-weights is not for"},
		{document, weightOptions{Standardized: true}, "standardized-weights is not for"},
		{document, weightOptions{Loss: "ce"}, "leave out --loss"},
		{strings.Replace(document, `"l2":10`, `"l2":1`, 1), weightOptions{}, "the history has the loss"},
		{"run," + strings.NewReplacer("\n0,", "\na,0,", "\n1,", "\nb,1,").Replace(table), weightOptions{}, "several runs"},
	} {
		_, err := readWeights(c.text, d, c.options)
		wantError(t, err, c.want)
	}
}

func TestHistorySavedAgainByASpreadsheet(t *testing.T) {
	d := mustRead(t, rows(func(u, v int) int { return (u*v + u) % 2 }), options{}).Data
	h, err := learn.Train(t.Context(), d, learn.Logistic{Steps: 5, L2: 10}, learn.Options{Degree: 2})
	must(t, err)
	text := "\ufeff;step;row;w0;w1;w2;w3;w4;w5;loss;errors;remark\r\n"
	for step := range 6 {
		text += fmt.Sprintf("%d;%[1]d;", step)
		for _, w := range h.Weights(step) {
			text += fmt.Sprintf(";%.9g", w)
		}
		score := h.Evaluate(h.Weights(step), d)
		text += fmt.Sprintf(";%.9g;%d;fine\r\n", score.Loss, score.Errors)
	}
	got, err := readWeights(text, d, weightOptions{})
	if must(t, err); got.L2 != 10 || got.Model.Degree != 2 || got.Model.Loss != learn.CrossEntropy {
		t.Errorf("got %+v with the penalty %v", got.Model, got.L2)
	}
}

func TestCentredTermsAreStored(t *testing.T) {
	file := "year,level\n"
	for i := range 15 {
		file += fmt.Sprintf("%d,%v\n", 2000+i, math.Sin(float64(i)))
	}
	h, err := learn.Train(t.Context(), mustRead(t, file, options{Task: datafile.Regress}).Data, learn.Linear{Solver: learn.SolverExact}, learn.Options{Degree: 6})
	must(t, err)
	for f, says := range map[historyfile.Format]string{historyfile.CSV: ",w6,year.centre,loss", historyfile.JSON: `"version":2,`} {
		text := historyText(t, f, h, nil)
		got, err := replayOn(t, text, weightOptions{}, file, options{})
		if must(t, err); !strings.Contains(text, says) || len(got.Model.Centres) != 1 || got.Model.Centres[0] != 2007 {
			t.Errorf("got %+v from\n%s", got.Model, text)
		}
	}
}

// These files are as the first release with centres wrote them: do not write them again.
func TestStoredCentredHistories(t *testing.T) {
	table, err := datafile.ReadFile(t.Context(), sample("years.csv"), options{Task: datafile.Regress})
	must(t, err)
	for _, name := range []string{"years-history-2.csv", "years-history-2.json"} {
		text, err := os.ReadFile(sample(name))
		must(t, err)
		h, err := readWeights(string(text), table.Data, weightOptions{})
		if must(t, err); h.Model.Degree != 6 || h.Evaluate(h.Weights(1), h.Data).Loss > 1e-3 {
			t.Errorf("%s: %v under %+v", name, h.Weights(1), h.Model)
		}
	}
}

func TestJSONHistoryChoosesFeaturesWithoutAHeader(t *testing.T) {
	const file = "1.5,2,7,p\n2.5,1,3,q\n3.5,3,1,p\n4.5,1,2,q\n0.5,0,0,r\n"
	h, err := learn.Train(t.Context(), mustRead(t, file, options{Features: []string{"3", "1"}, Classes: []string{"p", "q"}}).Data, learn.Perceptron{Steps: 5}, learn.Options{})
	must(t, err)
	got, err := replayOn(t, historyText(t, historyfile.JSON, h, nil), weightOptions{}, file, options{})
	if must(t, err); strings.Join(got.Data.Features, ",") != "x3,x1" || got.Data.Len() != 4 {
		t.Errorf("on %d rows of %q", got.Data.Len(), got.Data.Features)
	}
}

func TestColumnOfOnesStaysIfTheWeightsHaveIt(t *testing.T) {
	const file = "1 1 5.5\n1 2 7.5\n1 3 9.5\n"
	for text, features := range map[string]int{"3.5 2\n": 1, "1.75 1.75 2\n": 2} {
		h, err := replayOn(t, text, weightOptions{}, file, options{})
		if must(t, err); len(h.Data.Features) != features || h.Evaluate(h.Weights(0), h.Data).Loss != 0 {
			t.Errorf("%q: on %q", text, h.Data.Features)
		}
	}
}
