package datafile_test

import (
	"slices"
	"testing"

	"github.com/plaanim/plaanim/internal/testenv"
	"github.com/plaanim/plaanim/learn/datafile"
)

func TestPublicFiles(t *testing.T) {
	iris := names{"Iris-setosa", "Iris-versicolor", "Iris-virginica"}
	for _, c := range []struct {
		file, encoding, label string
		rows, features        int
		classes               names
	}{
		{"advertising_r.csv", "", "Sales", 200, 3, nil},
		{"ex0.txt", "", "y", 200, 1, nil},
		{"ex1data1.txt", "", "y", 97, 1, nil},
		{"ex2data1.txt", "", "y", 100, 2, names{"0", "1"}},
		{"ex2data2.txt", "", "y", 118, 2, names{"0", "1"}},
		{"heart_scale", "", "y", 270, 13, names{"-1", "1"}},
		{"hw1_15_train.dat", "", "y", 400, 4, names{"-1", "1"}},
		{"hw1_18_test.dat", "", "y", 500, 4, names{"-1", "1"}},
		{"iris.arff", "", "class", 150, 4, iris},
		{"iris.data", "", "y", 150, 4, iris},
		{"lihang_2_1.csv", "", "y", 3, 2, names{"-1", "1"}},
		{"longley.csv", "", "y", 16, 6, nil},
		{"penguins.csv", "", "species", 342, 5, names{"Adelie", "Chinstrap", "Gentoo"}},
		{"testSet.txt", "", "y", 100, 2, names{"0", "1"}},
		{"watermelon3.xlsx", "", "Label", 17, 2, names{"0", "1"}},
		{"watermelon3a_gbk.csv", "gbk", "好瓜", 17, 2, names{"否", "是"}},
		{"watermelon3a_utf8.csv", "", "好瓜", 17, 2, names{"0", "1"}},
	} {
		t.Run(c.file, func(t *testing.T) {
			got, err := datafile.ReadFile(t.Context(), testenv.Shared(t, "data/"+c.file), options{Task: datafile.Either, Encoding: c.encoding})
			must(t, err)
			if got.Len() != c.rows || len(got.Features) != c.features || got.Label != c.label || !slices.Equal(got.Classes, c.classes) {
				t.Errorf("%d rows of %q; label %q with %q", got.Len(), got.Features, got.Label, got.Classes)
			}
		})
	}
}
