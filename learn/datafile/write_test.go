package datafile_test

import (
	"encoding/csv"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
)

func TestWrittenDataReadsBack(t *testing.T) {
	texts := []string{"#1", "'=kept", "+", "-1x", "50% & $x_1$", "</script><b>", "=1+1", "@home", "a \"b\",\nc;=d", "a|b", "猫"}
	d := &learn.Data{Features: []string{"#a", "=cmd()"}, Label: "-k", Classes: texts}
	for i := range 2 * len(texts) {
		d.X, d.Y = append(d.X, 1e-9/float64(i+3), -1e21*float64(i+1)/7), append(d.Y, float64(i%len(texts)))
	}
	var file strings.Builder
	must(t, datafile.WriteCSV(&file, d))

	if got := mustRead(t, file.String(), options{}); !reflect.DeepEqual(got.Data, d) {
		t.Errorf("got  %+v\nwant %+v", got.Data, d)
	}
	rows, err := csv.NewReader(strings.NewReader(file.String())).ReadAll()
	must(t, err)
	cells := slices.Clone(rows[0])
	for _, row := range rows[1:] {
		cells = append(cells, row[2])
	}
	for _, cell := range cells {
		if strings.ContainsAny(cell[:1], "=+-@") {
			t.Errorf("%q would start a formula", cell)
		}
	}
}
