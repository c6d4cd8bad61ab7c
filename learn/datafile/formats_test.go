package datafile_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
)

func gzipped(t testing.TB, text string) string {
	var packed bytes.Buffer
	w, err := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	must(t, err)
	_, err = io.WriteString(w, text)
	must(t, err)
	must(t, w.Close())
	return packed.String()
}

func TestGzip(t *testing.T) {
	for _, name := range []string{"leaves.csv", "leaves.arff", "leaves.libsvm", "leaves.xlsx"} {
		plain, err := os.ReadFile(sample(name))
		must(t, err)
		want, packed := mustRead(t, string(plain), options{}), gzipped(t, string(plain))
		path := filepath.Join(t.TempDir(), "packed")
		must(t, os.WriteFile(path, []byte(packed), 0o600))
		fromFile, err := datafile.ReadFile(t.Context(), path, options{})
		must(t, err)
		if !sameExamples(fromFile.Data, want.Data) || !sameExamples(mustRead(t, packed, options{}).Data, want.Data) {
			t.Errorf("%s differs when gzipped", name)
		}
		_, err = read(packed[:len(packed)-9], options{})
		wantError(t, err, "gzip", "cut short")
	}
}

func TestGzipPastTheLimits(t *testing.T) {
	path := filepath.Join(t.TempDir(), "long.csv.gz")
	// A gzip file may be several, one after another.
	must(t, os.WriteFile(path, []byte(strings.Repeat(gzipped(t, strings.Repeat("1,0\n", 100_000)), 60)), 0o600))
	refusedCheaply(t, func() (*datafile.Table, error) { return datafile.ReadFile(t.Context(), path, options{}) }, "5,000,000 rows")
}

// array writes version 1 of the .npy format.
func array[T any](descr, fortran, shape string, values ...T) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", descr, fortran, shape)
	var order binary.ByteOrder = binary.LittleEndian
	if descr[0] == '>' {
		order = binary.BigEndian
	}
	body, _ := binary.Append(nil, order, values)
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header + string(body)
}

func TestArray(t *testing.T) {
	want := &learn.Data{X: []float64{2, 3, 4, 5}, Y: []float64{0, 1}, Classes: []string{"0", "1"}}
	for name, file := range map[string]string{
		"float64":      array[float64]("<f8", "False", "(2, 3)", 2, 3, 0, 4, 5, 1),
		"by columns":   array[float32](">f4", "True", "(2, 3)", 2, 4, 3, 5, 0, 1),
		"whole":        array[int64]("<i8", "False", "(2, 3)", 2, 3, 0, 4, 5, 1),
		"bytes":        array[uint8]("|u1", "False", "(2, 3)", 2, 3, 0, 4, 5, 1),
		"a row of NaN": array("<f8", "False", "(3, 3)", 2, 3, 0, 4, 5, 1, math.NaN(), 1, 1),
	} {
		if got := mustRead(t, file, options{}); !sameExamples(got.Data, want) {
			t.Errorf("%s: %+v", name, got.Data)
		}
	}
	for words, file := range map[string]string{
		"1 dimension":      array[float64]("<f8", "False", "(2,)", 1, 2),
		"cut short":        array[float64]("<f8", "False", "(4000000000, 4000000000)", 1, 2),
		"astype":           array[uint8]("|O", "False", "(1, 2)", 1, 2),
		"line 2, column 1": array("<f8", "False", "(2, 2)", 1, 0, math.Inf(1), 1),
		"damaged":          "\x93NUMPY\x02\x00\xff\xff\xff\xff",
	} {
		refusedCheaply(t, func() (*datafile.Table, error) { return read(file, options{}) }, words)
	}
}

func TestArrayOfWeights(t *testing.T) {
	two, three := mustRead(t, "1,p\n2,q\n", options{}), mustRead(t, "1,p\n2,q\n3,r\n", options{})
	for _, c := range []struct {
		file string
		data *learn.Data
		last []float64
	}{
		{array[float64]("<f8", "False", "(2,)", 1, 2), two.Data, []float64{1, 2}},
		{array[float64]("<f8", "False", "(2, 2)", 0, 0, 1, 2), two.Data, []float64{1, 2}},
		{array[float64]("<f8", "True", "(1, 3, 2)", 1, 3, 5, 2, 4, 6), three.Data, []float64{1, 2, 3, 4, 5, 6}},
	} {
		h, err := datafile.ReadWeights(t.Context(), strings.NewReader(c.file), "w.npy", c.data, datafile.WeightOptions{})
		if must(t, err); !slices.Equal(h.Weights(h.Steps()), c.last) {
			t.Errorf("got %v, want %v", h.Weights(h.Steps()), c.last)
		}
	}
}

func FuzzArray(f *testing.F) {
	f.Add(array[float64]("<f8", "True", "(2, 3)", 2, 4, 3, 5, 0, 1)[6:], uint8(0))
	f.Add(array("|b1", "False", "(2, 2)", true, false, false, true)[6:], uint8(0))
	f.Fuzz(func(t *testing.T, text string, mode uint8) { checkRead(t, "\x93NUMPY"+text, mode-mode/3%3*3) })
}

func TestOtherFormatsAreNamed(t *testing.T) {
	for words, file := range map[string]string{
		"MATLAB":    "MATLAB 5.0 MAT-file, Platform: posix\x00\x01IM",
		"read_json": "[\n {\"a\": 1, \"b\": 2},\n {\"a\": 3, \"b\": 4}\n]",
		"JSON":      "{\"a\": 1, \"b\": 2}\n{\"a\": 3, \"b\": 4}\n",
		"old .xls":  "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
		"HTML":      "<html><table><tr><td>1</td></tr></table></html>",
		"R data":    gzipped(t, "RDX3\nX\n\x00\x00"),
		"Parquet":   "PAR1\x15\x04\x00",
	} {
		_, err := read(file, options{})
		if wantError(t, err, words, "CSV"); strings.Contains(err.Error(), "--") {
			t.Errorf("no flag helps: %v", err)
		}
	}
}

func TestARFFTypesHold(t *testing.T) {
	const header = "@relation r\n@attribute a real % {cm}\n@attribute doors {10,2,4}\n@attribute code string\n@attribute day date yyyyMMdd\n"
	const file = header + "@attribute k {EU,NA,eu}\n@data\n1,2,7,20240101,EU\n2,10,8,20240102,NA\n3,4,7,20240103,eu\n4,4,7,20240103,?\n"
	got := mustRead(t, file, options{}).Data
	want := &learn.Data{Features: []string{"a"}, Label: "k", X: []float64{1, 2, 3}, Y: []float64{0, 1, 2}, Classes: []string{"EU", "NA", "eu"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%+v", got)
	}
	got = mustRead(t, file, options{Features: []string{"doors"}}).Data
	if !slices.Equal(got.Features, []string{"doors=4", "doors=10"}) || !slices.Equal(got.X, []float64{0, 0, 0, 1, 1, 0}) {
		t.Errorf("%+v", got)
	}
	if got = mustRead(t, file, options{Label: "doors"}).Data; !slices.Equal(got.Classes, []string{"2", "4", "10"}) {
		t.Errorf("%+v", got)
	}
	_, err := read(file, options{Label: "doors", Task: datafile.Regress})
	wantError(t, err, "3 classes", "ova")
	_, err = read(file+"5,3,7,20240103,EU\n", options{})
	wantError(t, err, "line 12, column 2", "not among the values")
	_, err = read("@relation r\n@attribute a real\n@attribute b real\n@attribute k {p,q}\n@data\n1,x,p\n2,y,q\n", options{})
	wantError(t, err, "line 6, column 2", "not a number")
}
