package datafile_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
)

func wantOneLineFault(t *testing.T, err error) {
	t.Helper()
	_, inFile := errors.AsType[*datafile.Error](err)
	_, inOption := errors.AsType[*learn.OptionError](err)
	if !inFile && !inOption || strings.ContainsAny(err.Error(), "\n\x1b") {
		t.Errorf("not a one-line message of ours: %q", err)
	}
}

// checkRead holds for any input: a refusal, or sound data that reads alike as its own test file.
func checkRead(t *testing.T, text string, mode uint8) {
	o := options{Task: datafile.Task(mode % 3), Header: datafile.Header(mode / 3 % 3)}
	switch mode / 9 % 4 {
	case 1:
		o.Label, o.Features = "1", []string{"3", "2"}
	case 2:
		o.Positive = "1"
	case 3:
		o.Classes = []string{"0", "1"}
	}
	if mode/36%2 == 1 && o.Features == nil {
		o.Features = all
	}
	table, err := read(text, o)
	if err != nil {
		wantOneLineFault(t, err)
		return
	}
	must(t, table.Check())
	again, err := table.ReadTest(t.Context(), strings.NewReader(text), "t.csv")
	if err != nil || !sameExamples(again.Data, table.Data) || !slices.Equal(again.Rows, table.Rows) {
		t.Errorf("as data %+v\nas a test file %+v, %v", table.Data, again, err)
	}
}

func FuzzDelimited(f *testing.F) {
	for _, c := range spellings() {
		f.Add(c.text, uint8(0))
	}
	for i, c := range refusals() {
		if len(c.text) < 200 {
			f.Add(c.text, uint8(i))
		}
	}
	f.Fuzz(checkRead)
}

func FuzzARFF(f *testing.F) {
	f.Add("@attribute 'a\\'' real\n@attribute b real % note\n@attribute k {0,\"1\"}\n@data\n1,2,0\n{0 3,2 1}\n?,2,'1'\n", uint8(0))
	f.Fuzz(func(t *testing.T, text string, mode uint8) { checkRead(t, "@relation r\n"+text, mode-mode/3%3*3) })
}

func FuzzLibsvm(f *testing.F) {
	f.Add("0 qid:1 0:2.5 7:NA # note\n+1\n-1 3:1e3\n", uint8(0))
	f.Fuzz(func(t *testing.T, text string, mode uint8) { checkRead(t, "1 1:1 2:2 3:3\n"+text, mode-mode/3%3*3) })
}

// The sheet's XML is what varies: a changed archive would only fail its checksum.
func FuzzWorkbook(f *testing.F) {
	packed, err := os.ReadFile(sample("leaves.xlsx"))
	must(f, err)
	book, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	must(f, err)
	f.Add(`<row r="1"><c r="A1" t="inlineStr"><is><t>a</t></is></c><c r="C1" t="s"><v>0</v></c></row>`+
		`<row><c><v>1.5</v></c><c r="C2" t="b"><v>1</v></c></row><row r="4"><c s="0"><v>2</v></c><c r="C4" t="b"><v>0</v></c></row>`, uint8(0))
	f.Fuzz(func(t *testing.T, rows string, mode uint8) {
		var changed bytes.Buffer
		archive := zip.NewWriter(&changed)
		for _, part := range book.File {
			if part.Name != "xl/worksheets/sheet1.xml" && !strings.Contains(part.Name, "theme") {
				must(t, archive.Copy(part))
			}
		}
		sheet, err := archive.CreateHeader(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml"})
		must(t, err)
		_, err = io.WriteString(sheet, "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
		must(t, errors.Join(err, archive.Close()))
		checkRead(t, changed.String(), mode)
	})
}

func FuzzWeights(f *testing.F) {
	for i, seed := range []string{
		"1,2,3\n4,5,6\n", rTable,
		"step,row,w0,w1,w2,pocket.w0,pocket.w1,pocket.w2,errors,loss,gradient\n0,,0,0,0,0,0,0,4,0.5,\n1,2,1,1,1,1,1,1,2,0.1,3\n",
		"step,row,p.w0,p.w1,p.w2,q.w0,q.w1,q.w2,errors\n0,,0,0,0,0,0,0,4\n",
		`{"format":"plaanim-history","version":1,"features":["a","b"],"classes":["p","q"],"rule":"sign","zero":"mistake","loss":"none","degree":1,"history":[{"step":0,"row":1,"weights":[[1,2,3]],"pocket":[[1,2,3]]}]}`,
	} {
		f.Add(seed, uint8(0))
		f.Add(seed, uint8(7*i))
	}
	sets := []*learn.Data{mustRead(f, twoClasses, options{}).Data, mustRead(f, "a,b,k\n1,2,1\n2,1,2\n3,3,3\n", options{}).Data, mustRead(f, curve, options{Task: datafile.Regress}).Data}
	f.Fuzz(func(t *testing.T, text string, mode uint8) {
		o := datafile.WeightOptions{Degree: int(mode / 3 % 3), Combine: []string{"", "soft", "hard", "vote"}[mode/9%4]}
		h, err := readWeights(text, sets[mode%3], o)
		if err != nil {
			wantOneLineFault(t, err)
			return
		}
		for step := range h.Steps() + 1 {
			if len(h.Result(step)) != h.Model.Rows()*h.Model.Width() || h.Row(step) >= h.Data.Len() || h.Errors(h.Weights(step), h.Data) > h.Data.Len() {
				t.Fatalf("step %d is unsound", step)
			}
		}
	})
}
