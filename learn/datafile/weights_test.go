package datafile_test

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
)

const (
	twoClasses   = "a,b,k\n1,2,p\n2,1,q\nNA,1,q\n3,3,p\n4,1,q\n"
	threeClasses = "a,k\n1,p\n2,q\n3,r\n"
	curve        = "a,k\n1,1.5\n2,2.5\n3,4.5\n"
	rTable       = `     x0 x1   x2 slope intercept
[1,]  1  2  0.0  -Inf       NaN
[2,] -4  5  6.5 -0.77      0.62
`
)

type weightOptions = datafile.WeightOptions

func readWeights(text string, d *learn.Data, o weightOptions) (*learn.History, error) {
	return datafile.ReadWeights(context.Background(), strings.NewReader(text), "w.csv", d, o)
}

func allWeights(h *learn.History) []float64 {
	var all []float64
	for step := range h.Steps() + 1 {
		all = append(all, h.Weights(step)...)
	}
	return all
}

func TestWeightsFromOtherPrograms(t *testing.T) {
	d := mustRead(t, twoClasses, options{}).Data
	for name, text := range map[string]string{
		"bare":             "1,2,0\n-4,5,6.5\n",
		"numpy":            "# w\n1.0e+00 2.0e+00 0.0e+00\n-4.0e+00 5.0e+00 6.5e+00\n",
		"decimal commas":   "1;2;0\r\n-4;5;6,5\r\n",
		"R matrix":         rTable,
		"R data frame":     strings.NewReplacer("[1,]", "1", "[2,]", "2").Replace(rTable),
		"R rbind":          strings.NewReplacer("[1,]", "w", "[2,]", "w").Replace(rTable),
		"R without names":  "     [,1] [,2] [,3]\n[1,] 1 2 0\n[2,] -4 5 6.5\n",
		"R with a prompt":  "> print(W)\n" + rTable,
		"R write.csv":      "\"\",\"x0\",\"x1\",\"x2\"\n\"1\",1,2,0\n\"2\",-4,5,6.5\n",
		"knitr":            "## " + strings.ReplaceAll(strings.TrimSuffix(rTable, "\n"), "\n", "\n## "),
		"pandas":           ",0,1,2\n0,1,2,0\n1,-4,5,6.5\n",
		"a training log":   "epoch,w0,w1,w2,loss\n1,1,2,0,0.7\n2,-4,5,6.5,0.2\n",
		"intercept first":  "(Intercept),a,b\n1,2,0\n-4,5,6.5\n",
		"a bias last":      "w1,w2,b\n2,0,1\n5,6.5,-4\n",
		"a bias between":   "w1,b,w2\n2,1,0\n5,-4,6.5\n",
		"statsmodels":      "x1,x2,const\n2,0,1\n5,6.5,-4\n",
		"numbers backward": "x2,x1,bias\n0,2,1\n6.5,5,-4\n",
		"names backward":   "bias,b,a\n1,0,2\n-4,6.5,5\n",
		"printed arrays":   "[1. 2. 0.]\n[-4.   5.   6.5]\n",
		"a printed matrix": "[[ 1.   2.   0. ]\n [-4.   5.   6.5]]\n",
		"a printed list":   "[[1, 2, 0], [-4, 5, 6.5]]\n",
		"w0 to intercept":  "w0,w1,w2,slope,intercept\n1,2,0,,\n-4,5,6.5,-0.77,0.62\n",
		"our own, trimmed": "step,row,w0,w1,w2\n0,,1,2,0\n1,4,-4,5,6.5\n",
	} {
		h, err := readWeights(text, d, weightOptions{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := allWeights(h); !slices.Equal(got, []float64{1, 2, 0, -4, 5, 6.5}) || h.Model.Rule != learn.Sign {
			t.Errorf("%s: %v under %+v", name, got, h.Model)
		}
	}
}

func TestRuleOfWeights(t *testing.T) {
	const six = "1,2,3,4,5,6\n"
	inOrder := []float64{1, 2, 3, 4, 5, 6}
	for _, c := range []struct {
		data, text string
		options    weightOptions
		rule       learn.Rule
		weights    []float64
	}{
		{threeClasses, six, weightOptions{}, learn.Highest, inOrder},
		{threeClasses, six, weightOptions{Combine: "hard"}, learn.Hard, inOrder},
		{threeClasses, six, weightOptions{Combine: "vote"}, learn.Vote, inOrder},
		{threeClasses, "p-vs-q.w0,p-vs-q.w1,p-vs-r.w0,p-vs-r.w1,q-vs-r.w0,q-vs-r.w1\n" + six, weightOptions{}, learn.Vote, inOrder},
		{threeClasses, "r.w0,r.w1,q.w0,q.w1,p.w0,p.w1\n" + six, weightOptions{}, learn.Highest, []float64{5, 6, 3, 4, 1, 2}},
		{twoClasses, six, weightOptions{Combine: "soft"}, learn.Highest, inOrder},
		{twoClasses, six, weightOptions{Degree: 2}, learn.Sign, inOrder},
		{twoClasses, "0,1,2\n", weightOptions{}, learn.Sign, []float64{0, 1, 2}},
		{curve, "intercept,slope\n1,2\n", weightOptions{}, learn.Value, []float64{1, 2}},
		{curve, "slope,intercept\n2,1\n", weightOptions{}, learn.Value, []float64{1, 2}},
	} {
		h, err := readWeights(c.text, mustRead(t, c.data, options{Task: datafile.Either}).Data, c.options)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if h.Model.Rule != c.rule || !slices.Equal(allWeights(h), c.weights) {
			t.Errorf("%q with %+v: %v under %+v", c.text, c.options, allWeights(h), h.Model)
		}
	}
}

func TestWeightsRefused(t *testing.T) {
	const head = `{"format":"plaanim-history","version":1,"features":["a","b"],"classes":["p","q"],"rule":"sign","zero":"mistake","loss":"none","degree":1,` + "\n"
	const history = head + `"history":[{"step":0,"weights":[[1,2,3]]}]}`
	for _, c := range []struct {
		data, text string
		options    weightOptions
		words      []string
	}{
		{twoClasses, "1,2\n3,4\n", weightOptions{}, []string{"w.csv, line 1", "2 weights", `3: the bias, then "a", "b"`}},
		{twoClasses, "1,2,3,4,5,6,7,8,9,10\n", weightOptions{}, []string{"--degree 3"}},
		{threeClasses, "1,2\n", weightOptions{}, []string{"each of 3 classes", "--positive"}},
		{twoClasses, "1,2,3\n4,5\n", weightOptions{}, []string{"line 2"}},
		{twoClasses, "1,2,3\n4,NaN,6\n", weightOptions{}, []string{"line 2, column 2", "diverged"}},
		{twoClasses, "1,2,3\n1,2,3\n4,5,Inf\n", weightOptions{}, []string{"line 3, column 3"}},
		{threeClasses, "0,1\n0.5,1.5\n", weightOptions{}, []string{"line 1", "0.0,1.0"}},
		{twoClasses, "w0,w1,w2\n", weightOptions{}, []string{"no rows"}},
		{twoClasses, "1,2,3\n", weightOptions{Combine: "hard"}, []string{"combine", "no effect"}},
		{threeClasses, "x.w0,x.w1,y.w0,y.w1,z.w0,z.w1\n1,2,3,4,5,6\n", weightOptions{}, []string{`"x", "y", "z"`, `"p", "q", "r"`}},
		{threeClasses, "p.w0,p.w1,q.w0,q.w1,r.w0,r.w1\n1,2,3,4,5,6\n", weightOptions{Combine: "vote"}, []string{"combine", "soft or hard"}},
		{twoClasses, strings.Replace(history, `"version":1`, `"version":3`, 1), weightOptions{}, []string{"version 3", "update"}},
		{twoClasses, strings.Replace(history, `"a","b"`, `"b","a"`, 1), weightOptions{}, []string{"--features"}},
		{twoClasses, strings.Replace(history, `"p"`, `"not q"`, 1), weightOptions{}, []string{`--positive "q"`}},
		{twoClasses, history, weightOptions{Degree: 2}, []string{"--degree"}},
		{twoClasses, history[:len(history)-9], weightOptions{}, []string{"line 2"}},
		{twoClasses, `{"weights":[[1,2,3]]}`, weightOptions{}, []string{"not a history"}},
	} {
		_, err := readWeights(c.text, mustRead(t, c.data, options{}).Data, c.options)
		wantError(t, err, c.words...)
	}
}

// These files are as the first release wrote them. Every release must open them: do not write them again.
func TestStoredHistories(t *testing.T) {
	table, err := datafile.ReadFile(t.Context(), sample("leaves.csv"), options{Positive: "oak"})
	must(t, err)
	for _, name := range []string{"leaves-history-1.csv", "leaves-history-1.json"} {
		text, err := os.ReadFile(sample(name))
		must(t, err)
		h, err := readWeights(string(text), table.Data, weightOptions{})
		must(t, err)
		// From zero, the first row (4.02, -0.67; not oak) is a mistake, and is taken from the weights.
		if h.Steps() != 6 || !h.Pocket() || h.Model.Zero != learn.ZeroMistake || h.Row(1) != 0 || !slices.Equal(h.Weights(1), []float64{-1, -4.02, 0.67}) {
			t.Errorf("%s: %d steps under %+v; step 1 is %v, from row %d", name, h.Steps(), h.Model, h.Weights(1), h.Row(1))
		}
		if !slices.Equal(h.Result(2), h.Weights(1)) || slices.Equal(h.Weights(2), h.Weights(1)) {
			t.Errorf("%s: the pocket at step 2 is %v", name, h.Result(2))
		}
	}
}
