package historyfile_test

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/internal/testenv"
	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
	"github.com/plaanim/plaanim/learn/historyfile"
)

// Row 2 of each set is left out, so that row numbers and indexes differ.
const (
	two   = "a,b,k\n1,2,-1\nNA,1,1\n2,1,1\n3,3,-1\n4,1,1\n1,0,-1\n0,0,1\n"
	three = "a,b,k\n1,2,-1\nNA,1,1\n2,1,=1+1\n3,3,pocket\n4,1,-1\n1,0,=1+1\n0,5,pocket\n"
	few   = "a,b,k\n1,2,1\nNA,1,1\n2,1,2\n3,3,3\n4,1,5\n"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func data(t testing.TB, text string, o datafile.Options) *learn.Data {
	t.Helper()
	table, err := datafile.Read(t.Context(), strings.NewReader(text), "data", o)
	must(t, err)
	return table.Data
}

func train(t testing.TB, d *learn.Data, l learn.Learner, o learn.Options) *learn.History {
	t.Helper()
	h, err := learn.Train(t.Context(), d, l, o)
	must(t, err)
	return h
}

func write(t testing.TB, f historyfile.Format, h *learn.History, steps ...int) string {
	t.Helper()
	var text strings.Builder
	must(t, historyfile.Write(t.Context(), &text, f, h, historyfile.Options{Steps: steps}))
	return text.String()
}

func cells(t *testing.T, text string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	must(t, err)
	return rows
}

func formats() []historyfile.Format {
	return []historyfile.Format{historyfile.CSV, historyfile.JSON, historyfile.Markdown, historyfile.LaTeX}
}

func TestFormats(t *testing.T) {
	h, err := learn.Replay(data(t, two, datafile.Options{}), learn.Model{Rule: learn.Sign}, []float64{0, 1, 0, 1e-9, -1.0 / 3, 2}, learn.Trace{Rows: []int32{-1, 1}})
	must(t, err)
	for f, want := range map[historyfile.Format]string{
		historyfile.CSV: `step,row,w0,w1,w2,slope,intercept,errors
0,,0,1,0,,,4
1,3,1e-09,-0.3333333333333333,2,0.16666666666666666,-5e-10,2
`,
		historyfile.JSON: `{"format":"plaanim-history","version":1,"status":"replayed","rows":6,"features":["a","b"],"label":"k","classes":["-1","1"],"rule":"sign","zero":"negative","loss":"none","degree":1,
"history":[
{"step":0,"weights":[[0,1,0]],"errors":4},
{"step":1,"row":3,"weights":[[1e-09,-0.3333333333333333,2]],"slope":0.16666666666666666,"intercept":-5e-10,"errors":2}
]}
`,
		historyfile.Markdown: `| step | row | w0 | w1 | w2 | slope | intercept | errors |
| ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
| 0 |  | 0 | 1 | 0 |  |  | 4 |
| 1 | 3 | 1e-09 | -0.3333333 | 2 | 0.1666667 | -5e-10 | 2 |
`,
		historyfile.LaTeX: `\begin{tabular}{rrrrrrrr}
\hline
step & row & w0 & w1 & w2 & slope & intercept & errors \\
\hline
0 &  & 0 & 1 & 0 &  &  & 4 \\
1 & 3 & $1\times10^{-9}$ & $-0.3333333$ & 2 & 0.1666667 & $-5\times10^{-10}$ & 2 \\
\hline
\end{tabular}
`,
	} {
		if got := write(t, f, h); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestEveryLearnerReplays(t *testing.T) {
	const steps = 9
	const line, classes = "w0,w1,w2,slope,intercept,errors", "'-1.w0,'-1.w1,'-1.w2,'=1+1.w0,'=1+1.w1,'=1+1.w2,pocket.w0,pocket.w1,pocket.w2,"
	for _, c := range []struct {
		name, data string
		learner    learn.Learner
		degree     int
		combine    string
		columns    string
	}{
		{name: "pla", data: two, learner: learn.Perceptron{Steps: steps}, columns: line},
		{name: "zero negative", data: two, learner: learn.Perceptron{Steps: steps, Zero: new(learn.ZeroNegative)}},
		{name: "zero positive", data: two, learner: learn.Perceptron{Steps: steps, Zero: new(learn.ZeroPositive)}},
		{name: "pocket", data: two, learner: learn.Pocket{Steps: steps}, columns: "w0,w1,w2,pocket.w0,pocket.w1,pocket.w2,slope,intercept,errors"},
		{name: "degree", data: two, learner: learn.Perceptron{Steps: steps}, degree: 2, columns: "w0,w1,w2,w3,w4,w5,errors"},
		{name: "sgd", data: two, learner: learn.Logistic{Solver: learn.SolverSGD, Steps: steps}, columns: line + ",loss,gradient"},
		{name: "squared sigmoid", data: two, learner: learn.Logistic{Loss: learn.SquaredSigmoid, Steps: steps}},
		{name: "least squares", data: two, learner: learn.Linear{Solver: learn.SolverExact}},
		{name: "regression", data: few, learner: learn.Linear{Steps: steps}, columns: "w0,w1,w2,loss,gradient"},
		{name: "multiclass pla", data: three, learner: learn.Perceptron{Steps: steps}, columns: classes + "errors"},
		{name: "multiclass pocket", data: three, learner: learn.Pocket{Steps: steps}},
		{name: "softmax", data: three, learner: learn.Logistic{Steps: steps}, columns: classes + "errors,loss,gradient"},
		{name: "ova", data: three, learner: learn.OneVsAll{Base: learn.Logistic{Steps: steps}}},
		{name: "ova of two", data: two, learner: learn.OneVsAll{Base: learn.Logistic{Steps: steps}}},
		{name: "hard ova", data: three, learner: learn.OneVsAll{Base: learn.Pocket{Steps: steps}, Hard: true}, combine: "hard"},
		{name: "ovo", data: three, learner: learn.OneVsOne{Base: learn.Linear{Steps: steps}}},
		{name: "ovo of two", data: two, learner: learn.OneVsOne{Base: learn.Perceptron{Steps: steps}}, columns: "'-1-vs-1.w0,'-1-vs-1.w1,'-1-vs-1.w2,errors"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var o datafile.Options
			if c.data == few {
				o.Task = datafile.Regress
			}
			h := train(t, data(t, c.data, o), c.learner, learn.Options{Degree: c.degree, Seed: 1})
			table, document := write(t, historyfile.CSV, h), write(t, historyfile.JSON, h)
			if header, _, _ := strings.Cut(table, "\n"); c.columns != "" && header != "step,row,"+c.columns {
				t.Errorf("the header is %s", header)
			}
			if !json.Valid([]byte(document)) {
				t.Errorf("not JSON: %s", document)
			}
			d := data(t, c.data, datafile.Options{Task: datafile.Either})
			for text, o := range map[string]datafile.WeightOptions{table: {Degree: c.degree, Combine: c.combine}, document: {}} {
				replayed, err := datafile.ReadWeights(t.Context(), strings.NewReader(text), "history", d, o)
				must(t, err)
				// The table has every weight, row, pocket and error count.
				if again := write(t, historyfile.CSV, replayed); again != table {
					t.Errorf("from\n%s\ngot\n%s\nwant\n%s", text, again, table)
				}
				if text == document && !reflect.DeepEqual(replayed.Model, h.Model) || replayed.Model.Rule != h.Model.Rule || replayed.Model.Joint != h.Model.Joint {
					t.Errorf("got %+v, want %+v", replayed.Model, h.Model)
				}
			}
		})
	}
}

func TestHistoryIsUTF8BesideDataThatIsNot(t *testing.T) {
	d := data(t, "1,猫\n2,狗\n3,鸟\n", datafile.Options{})
	h := train(t, d, learn.Perceptron{Steps: 2}, learn.Options{})
	for _, f := range formats()[:2] {
		_, err := datafile.ReadWeights(t.Context(), strings.NewReader(write(t, f, h)), "history", d, datafile.WeightOptions{Encoding: "gbk"})
		must(t, err)
	}
}

func TestNotesTable(t *testing.T) {
	table, err := datafile.ReadFile(t.Context(), testenv.Shared(t, "data/notes-pla.csv"), datafile.Options{})
	must(t, err)
	published, err := os.ReadFile(testenv.Shared(t, "data/notes-pla.history.csv"))
	must(t, err)
	h := train(t, table.Data, learn.Perceptron{Order: learn.Restart}, learn.Options{Init: learn.InitOnes})
	got, want := cells(t, write(t, historyfile.CSV, h)), cells(t, string(published))
	if len(got) != len(want) || !slices.Equal(got[0][2:7], want[0]) {
		t.Fatalf("%d lines under %q", len(got), got[0])
	}
	for i := 1; i < len(want); i++ {
		for c := range want[i] {
			ours, err1 := strconv.ParseFloat(got[i][c+2], 64)
			theirs, err2 := strconv.ParseFloat(want[i][c], 64)
			if must(t, errors.Join(err1, err2)); math.Abs(ours-theirs) > 1e-6*math.Abs(theirs) {
				t.Errorf("step %d, %s: %v, and the notes have %v", i-1, want[0][c], ours, theirs)
			}
		}
	}
}

func TestChosenSteps(t *testing.T) {
	h := train(t, data(t, two, datafile.Options{}), learn.Perceptron{Steps: 9}, learn.Options{})
	all, some := cells(t, write(t, historyfile.CSV, h)), write(t, historyfile.CSV, h, 0, 4, 5)
	if got := cells(t, some); !slices.EqualFunc(got, [][]string{all[0], all[1], all[5], all[6]}, slices.Equal) {
		t.Errorf("got %q", got)
	}
	replayed, err := datafile.ReadWeights(t.Context(), strings.NewReader(some), "history", h.Data, datafile.WeightOptions{})
	if must(t, err); replayed.Row(1) != -1 || replayed.Row(2) != h.Row(5) {
		t.Errorf("a jump has the cause %d, and a single step %d", replayed.Row(1), replayed.Row(2))
	}
	if err := historyfile.Write(t.Context(), io.Discard, historyfile.CSV, h, historyfile.Options{Steps: []int{10}}); err == nil {
		t.Error("a step beyond the run was written")
	}
}

func long(t testing.TB, rows, steps int) *learn.History {
	d := &learn.Data{Features: []string{"a", "b"}, Label: "k", Classes: []string{"p", "q"}, X: make([]float64, 2*rows), Y: make([]float64, rows)}
	weights := make([]float64, 3*(steps+1))
	for i := range weights {
		weights[i] = math.Sin(float64(i))
	}
	h, err := learn.Replay(d, learn.Model{Rule: learn.Sign}, weights)
	must(t, err)
	return h
}

func TestLongRunIsScoredAtEvenSteps(t *testing.T) {
	const steps = 100_003
	rows := cells(t, write(t, historyfile.CSV, long(t, 10_000, steps)))[1:]
	if len(rows) != steps+1 {
		t.Fatalf("%d lines", len(rows))
	}
	for step, row := range rows {
		if scored := step%100 == 0 || step == steps; row[0] != strconv.Itoa(step) || (row[7] != "") != scored {
			t.Fatalf("step %d is %q", step, row)
		}
	}
}

func TestSameBytesOnAnyCores(t *testing.T) {
	h := long(t, 100, 20_000)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := write(t, historyfile.JSON, h)
	if runtime.GOMAXPROCS(4); write(t, historyfile.JSON, h) != one || !json.Valid([]byte(one)) {
		t.Error("the files differ, or are not JSON")
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := historyfile.Write(ctx, io.Discard, historyfile.CSV, long(t, 2, 2), historyfile.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTextStaysText(t *testing.T) {
	d := data(t, "1,</script><b>\n2,a|b\n3,50% & $x_1$\n4,=1+1\n5,\"\\n{{[*]}}--\nz\"\n", datafile.Options{})
	h := train(t, d, learn.Perceptron{Steps: 1}, learn.Options{})
	for f, wanted := range map[historyfile.Format][]string{
		historyfile.CSV:      {",'=1+1.w0,", ",a|b.w0,"},
		historyfile.Markdown: {`| &lt;/script&gt;&lt;b&gt;.w0 |`, `| a&#124;b.w0 |`, `| 50% &amp; &#36;x_1&#36;.w0 |`, `| =1+1.w0 |`, `| &#92;n&#123;&#123;&#91;&#42;&#93;&#125;&#125;-&#45; z.w0 |`},
		historyfile.LaTeX:    {`\textless{}/script\textgreater{}`, `a\textbar{}b.w0`, `& 50\% \& \$x\_1\$.w0 &`, `\textbackslash{}n\{\{[*]\}\}-\kern0pt- z.w0`},
	} {
		got := write(t, f, h)
		for _, want := range wanted {
			if !strings.Contains(got, want) {
				t.Errorf("%s is not in\n%s", want, got)
			}
		}
	}
}

// Whatever the classes are called, a history is read back.
func FuzzNames(f *testing.F) {
	f.Add("=1+1", "a | b", 1.5)
	f.Add("pocket", "'-1\n& x", -12345678.9)
	f.Fuzz(func(t *testing.T, a, b string, w float64) {
		quote := func(s string) string { return `"` + strings.ReplaceAll(s, `"`, `""`) + `"` }
		table, err := datafile.Read(t.Context(), strings.NewReader("x,k\n1,"+quote(a)+"\n2,"+quote(b)+"\n"), "data", datafile.Options{Delimiter: ","})
		if err != nil {
			return
		}
		h, err := learn.Replay(table.Data, learn.Model{Rule: learn.Highest}, []float64{w, 1, 2, 3})
		if err != nil {
			return
		}
		for _, f := range formats() {
			text := write(t, f, h)
			if f > historyfile.JSON {
				continue
			}
			replayed, err := datafile.ReadWeights(t.Context(), strings.NewReader(text), "history", table.Data, datafile.WeightOptions{Combine: "soft"})
			if must(t, err); !slices.Equal(replayed.Weights(0), h.Weights(0)) {
				t.Errorf("%v came back from\n%s", replayed.Weights(0), text)
			}
		}
	})
}

func BenchmarkMillionSteps(b *testing.B) {
	h := long(b, 100_000, 1_000_000)
	for f, name := range []string{"CSV", "JSON", "Markdown", "LaTeX"} {
		b.Run("write "+name, func(b *testing.B) {
			for b.Loop() {
				must(b, historyfile.Write(b.Context(), io.Discard, historyfile.Format(f), h, historyfile.Options{}))
			}
		})
		if historyfile.Format(f) > historyfile.JSON {
			continue
		}
		b.Run("read "+name, func(b *testing.B) {
			text := write(b, historyfile.Format(f), h)
			for b.Loop() {
				_, err := datafile.ReadWeights(b.Context(), strings.NewReader(text), "history", h.Data, datafile.WeightOptions{})
				must(b, err)
			}
		})
	}
}
