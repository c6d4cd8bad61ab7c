package historyfile_test

import (
	"encoding/json"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
	"github.com/plaanim/plaanim/learn/historyfile"
)

func TestTestColumns(t *testing.T) {
	d, test := data(t, two, datafile.Options{}), data(t, "a,b,k\n5,5,1\n0,2,-1\n3,0,-1\n", datafile.Options{})
	for _, learner := range []learn.Learner{learn.Logistic{Steps: 3, L2: 5}, learn.Pocket{Steps: 9}} {
		h := train(t, d, learner, learn.Options{})
		var text strings.Builder
		must(t, historyfile.Write(t.Context(), &text, historyfile.CSV, h, historyfile.Options{Test: test}))
		rows := cells(t, text.String())
		errors, loss := slices.Index(rows[0], "test_errors"), slices.Index(rows[0], "test_loss")
		if errors < 0 || loss < 0 != h.Pocket() {
			t.Fatalf("the header is %q", rows[0])
		}
		for step, row := range rows[1:] {
			want := h.Evaluate(h.Result(step), test)
			if row[errors] != strconv.Itoa(want.Errors) || loss >= 0 && row[loss] != strconv.FormatFloat(want.Loss, 'f', -1, 64) {
				t.Errorf("step %d is %q, want %+v", step, row, want)
			}
		}
		if historyfile.Write(t.Context(), io.Discard, historyfile.CSV, h, historyfile.Options{Test: data(t, three, datafile.Options{})}) == nil {
			t.Error("test rows of other classes were scored")
		}
	}
}

func TestRunsShareColumns(t *testing.T) {
	d := data(t, two, datafile.Options{})
	runs := []historyfile.Run{
		{Name: "=pocket", History: train(t, d, learn.Pocket{Steps: 4}, learn.Options{})},
		{Name: "degree, 2", History: train(t, d, learn.Logistic{Steps: 2}, learn.Options{Degree: 2})},
	}
	var table, document strings.Builder
	must(t, historyfile.WriteRuns(t.Context(), &table, historyfile.CSV, runs, historyfile.Options{}))
	rows := cells(t, table.String())
	header, rows := rows[0], rows[1:]
	for i, name := range []string{"'=pocket", "degree, 2"} {
		alone := cells(t, write(t, historyfile.CSV, runs[i].History))
		for _, own := range alone[1:] {
			want := make([]string, len(header))
			want[0] = name
			for c, column := range alone[0] {
				want[slices.Index(header, column)] = own[c]
			}
			if !slices.Equal(rows[0], want) {
				t.Errorf("under %q: got %q, want %q", header, rows[0], want)
			}
			rows = rows[1:]
		}
	}

	must(t, historyfile.WriteRuns(t.Context(), &document, historyfile.JSON, runs, historyfile.Options{}))
	var file struct{ Runs []json.RawMessage }
	must(t, json.Unmarshal([]byte(document.String()), &file))
	h, err := datafile.ReadWeights(t.Context(), strings.NewReader(string(file.Runs[1])), "run", d, datafile.WeightOptions{})
	if must(t, err); !slices.Equal(h.Weights(2), runs[1].History.Weights(2)) {
		t.Errorf("the second run came back as %v", h.Weights(2))
	}
}

func TestWriteTable(t *testing.T) {
	table := historyfile.Table{Columns: []string{"λ", "test_loss"}, Rows: [][]float64{{1e-9, math.NaN()}, {1, 1.0 / 3}}}
	for f, want := range map[historyfile.Format]string{
		historyfile.CSV:      "\ufeffλ,test_loss\n1e-09,\n1,0.3333333333333333\n",
		historyfile.PipedCSV: "λ,test_loss\n1e-09,\n1,0.3333333333333333\n",
		historyfile.JSON:     `{"format":"plaanim-table","version":1,"rows":[` + "\n{\"λ\":1e-09},\n{\"λ\":1,\"test_loss\":0.3333333333333333}\n]}\n",
		historyfile.Markdown: "| λ | test_loss |\n| ---: | ---: |\n| 1e-09 |  |\n| 1 | 0.3333333 |\n",
	} {
		var got strings.Builder
		if must(t, historyfile.WriteTable(&got, f, table)); got.String() != want {
			t.Errorf("got %q, want %q", got.String(), want)
		}
	}
}

func TestByteOrderMarkOnlyWhereNeeded(t *testing.T) {
	for text, want := range map[string]bool{"1,猫\n2,狗\n3,鸟\n": true, three: false} {
		h := train(t, data(t, text, datafile.Options{}), learn.Perceptron{Steps: 1}, learn.Options{})
		if got := write(t, historyfile.CSV, h); strings.HasPrefix(got, "\ufeffstep,") != want {
			t.Errorf("got %q", got)
		}
	}
}
