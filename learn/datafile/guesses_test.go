package datafile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
)

type (
	names   = []string
	numbers = []float64
)

var all = names{datafile.AllFeatures}

// A reading is a file with what must come of it: the words of a refusal, or those parts of the data that are given.
type reading struct {
	name, text        string
	options           options
	refusal           names
	features, classes names
	x, y              numbers
	note              string
}

func checkReadings(t *testing.T, readings []reading) {
	for _, c := range readings {
		t.Run(c.name, func(t *testing.T) {
			got, err := read(c.text, c.options)
			if c.refusal != nil {
				wantError(t, err, c.refusal...)
				return
			}
			must(t, err)
			if c.features != nil && !slices.Equal(got.Features, c.features) || c.classes != nil && !slices.Equal(got.Classes, c.classes) ||
				c.x != nil && !slices.Equal(got.X, c.x) || c.y != nil && !slices.Equal(got.Y, c.y) {
				t.Errorf("%+v", got.Data)
			}
			wantWords(t, strings.Join(got.Notes, "\n"), c.note)
		})
	}
}

func labelled(classes ...string) (text string) {
	for i, class := range classes {
		text += fmt.Sprintf("%d.5,%s\n", i, class)
	}
	return "a,k\n" + text
}

func TestLetterCase(t *testing.T) {
	genotypes := labelled("AA", "AA", "Aa", "Aa", "aa", "aa", "bb")
	checkReadings(t, []reading{
		{name: "real classes", text: genotypes, refusal: names{`"AA", "Aa", "aa"`, "--case keep", "--case ignore"}},
		{name: "kept", text: genotypes, options: options{Case: datafile.CaseKeep}, classes: names{"AA", "Aa", "aa", "bb"}},
		{name: "ignored", text: genotypes, options: options{Case: datafile.CaseIgnore}, classes: names{"AA", "bb"}},
		{name: "kept and chosen", text: genotypes, options: options{Case: datafile.CaseKeep, Classes: names{"aa", "Aa", "BB"}, Positive: "Aa"}, y: numbers{1, 1, 0, 0, 0}},
		{name: "a stray spelling", text: labelled("cat", "CAT", "cat", "dog"), classes: names{"cat", "dog"}, note: `"cat", "CAT"`},
		{name: "a rare class, and no other", text: labelled("A", "A", "A", "a"), refusal: names{"--case"}},
		{name: "in a feature", text: "g,k\nA,0\nA,1\na,0\na,1\nb,1\n", options: options{Features: all}, refusal: names{`"g"`, "--case"}},
	})
}

func TestSeveralPositives(t *testing.T) {
	text := labelled("p", "q", "r", `"s, t"`)
	checkReadings(t, []reading{
		{name: "two", text: text, options: options{Positive: "r,p"}, classes: names{"other", "p or r"}, y: numbers{1, 0, 1, 0}},
		{name: "a comma in the name", text: text, options: options{Positive: "s, t"}, y: numbers{0, 0, 0, 1}},
		{name: "quoted", text: text, options: options{Positive: `q,"s, t"`}, y: numbers{0, 1, 0, 1}},
		{name: "unknown", text: text, options: options{Positive: "p,z"}, refusal: names{`no class "z"`}},
		{name: "every class", text: labelled("p", "q"), options: options{Positive: "p,q"}, refusal: names{"every class"}},
	})
}

func TestDecimalMarkInDoubt(t *testing.T) {
	const areas = "area;k\n1.200;p\n950;q\n"
	asked := names{"--decimal point", "--decimal comma"}
	checkReadings(t, []reading{
		{name: "semicolons", text: areas, refusal: append(asked, "line 2, column 1", `"1.200"`)},
		{name: "tabs", text: strings.ReplaceAll(areas, ";", "\t"), refusal: asked},
		{name: "commas", text: strings.ReplaceAll(areas, ".", ","), refusal: asked},
		{name: "far down", text: strings.Repeat("950\tq\n", 150) + "1.200\tp\n", refusal: append(asked, "line 151")},
		{name: "thousands", text: areas, options: options{Decimal: datafile.DecimalComma}, x: numbers{1200, 950}},
		{name: "decimals", text: areas, options: options{Decimal: datafile.DecimalPoint}, x: numbers{1.2, 950}},
		{name: "shown by a fraction", text: areas + "0.125;p\n", x: numbers{1.2, 950, 0.125}},
		{name: "shown by a million", text: areas + "1.000.000;p\n", x: numbers{1200, 950, 1e6}, note: "thousands"},
		{name: "three decimals throughout", text: "1.200,p\n9.500,q\n", x: numbers{1.2, 9.5}},
	})
}

func TestHeaderThatLooksLikeAComment(t *testing.T) {
	const rows = "1,2,0\n3,4,1\n"
	x := numbers{1, 2, 3, 4}
	checkReadings(t, []reading{
		{name: "per cent", text: "% fat,b,k\n" + rows, features: names{"% fat", "b"}, x: x},
		{name: "number of", text: "# of rooms,b,k\n\n" + rows, features: names{"# of rooms", "b"}, x: x},
		{name: "declared", text: "%fat,b,k\n" + rows, options: options{Header: datafile.HeaderPresent}, features: names{"%fat", "b"}, x: x},
		{name: "MATLAB", text: "% label,a,b\n1,1,2\n0,3,4\n", features: names{"a", "b"}, x: x},
		{name: "numpy", text: "# a,b,k\n" + rows, features: names{"a", "b"}, x: x},
	})
}

func TestFailedFormulasInText(t *testing.T) {
	checkReadings(t, []reading{
		{name: "not available", text: "label,a\n#N/A,1\nno,2\nyes,3\nN/A,4\n", classes: names{"no", "yes"}, x: numbers{2, 3}, note: "lines 2, 5"},
		{name: "as a class", text: labelled("no", "yes", "#REF!", "#REF!"), refusal: names{"line 4, column 2", "#REF!"}},
		{name: "a whole column", text: "a,b,k\n1,#DIV/0!,p\n2,#DIV/0!,q\n", refusal: names{"line 2, column 2", "formula"}},
	})
}

func TestCodesAmongDigits(t *testing.T) {
	column := func(digits int, words ...string) string {
		text := "code,a,k\n"
		for i, code := range append(slices.Repeat(names{"113"}, digits), words...) {
			text += fmt.Sprintf("%s,%d.5,%d\n", code, i, i%2)
		}
		return text
	}
	checkReadings(t, []reading{
		{name: "a tenth", text: column(27, "A/5", "PC 17", "CA 21"), features: names{"a"}, note: `text column: "code"`},
		{name: "fewer", text: column(28, "A/5", "PC 17", "CA 21"), refusal: names{`"A/5"`}},
		{name: "two distinct", text: column(5, "1o", "1o", "l2"), refusal: names{`"1o"`}},
		{name: "quantities", text: column(5, "4 kg", "5 kg", "6 kg"), refusal: names{"units"}},
	})
}

func TestLabelThatCouldBeFirst(t *testing.T) {
	const admissions = "id,admit,gre,rank\n1,0,400,3\n2,1,700,1\n3,0,650,2\n4,1,500,2\n"
	checkReadings(t, []reading{
		{name: "0 and 1", text: admissions, refusal: names{`"admit"`, `"rank"`, "--label"}},
		{name: "before text", text: "lived,age,port\n0,22,S\n1,38,C\n1,26,Q\n0,35,S\n", refusal: names{`"lived"`, `"port"`}},
		{name: "words before counts", text: "kind,a,b\nB,1,1\nL,2,3\nR,1,2\nL,3,5\nR,2,2\n", refusal: names{`"kind"`, `"b"`}},
		{name: "beside one text column", text: "lived,sex,fare\n0,m,7.25\n1,f,71.3\n1,f,7.9\n0,m,8.05\n", refusal: names{`"lived", "sex"`}},
		{name: "settled by a class", text: admissions, options: options{Positive: "3"}, y: numbers{1, 0, 0, 0}},
		{name: "a regression", text: admissions, options: options{Task: datafile.Regress}, y: numbers{3, 1, 2, 2}},
		{name: "to be looked at", text: "diagnosis,a,b\nB,1,1.5\nM,2,2.5\nB,3,3.5\nM,4,4.5\n", options: options{Task: datafile.PreferClasses}, classes: names{"B", "M"}},
		{name: "two values last", text: "sex,age,bought\n0,19,0\n1,35,0\n0,46,1\n1,50,1\n", features: names{"sex", "age"}},
	})
	for text, guessed := range map[string]bool{"a,k\n1,p\n2,q\n": true, "1,p\n2,q\n": true, "a,y\n1,p\n2,q\n": false, "a,class,b\n5,0,1\n6,1,2\n": false, "1 1:2\n0 1:3\n": false} {
		if mustRead(t, text, options{}).LabelGuessed != guessed || mustRead(t, text, options{Label: "2"}).LabelGuessed {
			t.Errorf("%q: want guessed %v, and not with a Label", text, guessed)
		}
	}
}

func TestColumnOfOnes(t *testing.T) {
	const text = "1,2,p\n1,3,q\n"
	checkReadings(t, []reading{
		{name: "left out", text: text, features: names{"x2"}, x: numbers{2, 3}, note: `column of ones, which the bias stands for: "x1"`},
		{name: "with all", text: text, options: options{Features: all}, x: numbers{2, 3}},
		{name: "no bias", text: text, options: options{KeepOnes: true}, x: numbers{1, 2, 1, 3}},
		{name: "named", text: text, options: options{Features: names{"1", "2"}}, x: numbers{1, 2, 1, 3}},
		{name: "the only feature", text: "1,p\n1,q\n", x: numbers{1, 1}},
	})
	whole := mustRead(t, text, options{}).WithOnes()
	test, err := whole.ReadTest(t.Context(), strings.NewReader("1,7,q\n"), "t.csv")
	if must(t, err); !slices.Equal(whole.X, numbers{1, 2, 1, 3}) || whole.Notes != nil || !slices.Equal(test.X, numbers{1, 7}) {
		t.Errorf("%+v\n%+v", whole, test.Data)
	}
}

func TestTextFeatures(t *testing.T) {
	const text = "id,coat,mass,tame,k\n7,tan,1,yes,p\n8,black,2,no,q\n9,red,3,no,r\n5,NA,4,no,p\n"
	varied := func(values int) (text string) {
		for i := range values {
			text += fmt.Sprintf("n%d,%d.5,%d\n", i, i, i%2)
		}
		return "name,a,k\n" + text
	}
	checkReadings(t, []reading{
		{name: "unasked", text: text, features: names{"mass"}, note: "--features all"},
		{name: "all", text: text, options: options{Features: all}, features: names{"coat=red", "coat=tan", "mass", "tame=yes"}, x: numbers{0, 1, 1, 1, 0, 0, 2, 0, 1, 0, 3, 0}},
		{name: "by name", text: text, options: options{Features: names{"tame", "mass"}}, features: names{"tame=yes", "mass"}, x: numbers{1, 1, 0, 2, 0, 3, 0, 4}},
		{name: "values of the rows used", text: text, options: options{Features: all, Classes: names{"q", "r"}}, features: names{"coat=red", "mass"}, note: `"tame", which is "no" in every row`},
		{name: "20 values", text: varied(20), options: options{Features: all, Classes: names{"0", "1"}}, y: slices.Repeat(numbers{0, 1}, 10), features: twenty()},
		{name: "21 values", text: varied(21), options: options{Features: all}, features: names{"a"}, note: "more than 20 values"},
		{name: "too many", text: varied(1002), options: options{Features: names{"name"}}, refusal: names{"1,000"}},
		{name: "no numbers", text: "色泽,好瓜\n青绿,是\n乌黑,否\n", options: options{Features: all}, features: names{"色泽=青绿"}, x: numbers{1, 0}},
		{name: "no numbers, no header", text: "x;p\ny;q\nx;q\n", options: options{Features: all}, x: numbers{0, 1, 0}},
		{name: "a column called all", text: "all,b,k\n1,2,p\n3,4,q\n", options: options{Features: all}, features: names{"all"}},
	})
}

// twenty names the features of the values n0 to n19, beside a.
func twenty() (features names) {
	for i := 1; i < 20; i++ {
		features = append(features, fmt.Sprintf("name=n%d", i))
	}
	slices.Sort(features)
	return append(features, "a")
}

func TestSelectKeepsARegression(t *testing.T) {
	d := &learn.Data{Features: names{"x"}, Label: "y", X: numbers{1, 2}, Y: numbers{3, 5}}
	got, err := datafile.Select(d, options{Task: datafile.Regress})
	if must(t, err); !sameExamples(got.Data, d) {
		t.Errorf("%+v", got.Data)
	}
}
