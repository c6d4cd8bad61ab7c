package datafile_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/learn"
	"github.com/plaanim/plaanim/learn/datafile"
)

type options = datafile.Options

func read(text string, o options) (*datafile.Table, error) {
	return datafile.Read(context.Background(), strings.NewReader(text), "f.csv", o)
}

func mustRead(t testing.TB, text string, o options) *datafile.Table {
	t.Helper()
	table, err := read(text, o)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func sample(name string) string { return filepath.Join("..", "..", "testdata", "files", name) }

func wantWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is not in: %s", word, text)
		}
	}
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one with %q", words)
	}
	wantWords(t, err.Error(), words...)
}

func sameExamples(a, b *learn.Data) bool {
	return slices.Equal(a.X, b.X) && slices.Equal(a.Y, b.Y) && slices.Equal(a.Classes, b.Classes)
}

// The same four rows, as different programs and people write them.
func spellings() []struct{ name, text, note string } {
	const rows = "1.5,-2.25,cat\n3.5,4.5,dog\n0.5,6.5,cat\n7.5,0.125,dog\n"
	with := func(old, with string) string { return strings.ReplaceAll(rows, old, with) }
	numbered := func(names ...string) string {
		var text string
		for i, line := range slices.Collect(strings.Lines(rows)) {
			text += names[i] + "," + line
		}
		return text
	}
	commas := strings.NewReplacer(",", ";", ".", ",").Replace(rows)
	return []struct{ name, text, note string }{
		{"header", "a,b,kind\n" + rows, ""},
		{"no header", rows, ""},
		{"CRLF", with("\n", "\r\n"), ""},
		{"CR", with("\n", "\r"), ""},
		{"CRCRLF", with("\n", "\r\r\n"), ""},
		{"no last line end", strings.TrimSpace(rows), ""},
		{"Ctrl-Z", rows + "\x1a", ""},
		{"byte-order mark", "\ufeff" + rows, ""},
		{"UTF-16", "\xff\xfe" + strings.Join(strings.Split(rows, ""), "\x00") + "\x00", ""},
		{"semicolons", with(",", ";"), ""},
		{"decimal commas", "a;b;kind\n" + commas, ""},
		{"decimal commas, no header", commas, ""},
		{"decimal commas and tabs", strings.ReplaceAll(commas, ";", "\t"), "decimal commas"},
		{"decimal commas and spaces", strings.ReplaceAll(commas, ";", " "), "decimal commas"},
		{"decimal commas in quotes", `"1,5","-2,25",cat` + "\n" + `"3,5","4,5",dog` + "\n" + `"0,5","6,5",cat` + "\n" + `"7,5","0,125",dog`, "decimal commas"},
		{"tabs", "sepal length\tsepal width\tkind\n" + with(",", "\t"), ""},
		{"doubled tabs", "a\tb\tkind\n" + with(",", "\t\t"), ""},
		{"uneven spaces", "  1.5   -2.25 cat\n3.5\t4.5  dog \n 0.5 6.5\tcat\n7.5 \t 0.125 dog\n", ""},
		{"spaces, then a tab", "1.5 -2.25\tcat\n3.5 4.5\tdog\n0.5 6.5\tcat\n7.5 0.125\tdog\n", ""},
		{"a tab, then spaces", "1.5\t-2.25 cat\n3.5\t4.5 dog\n0.5\t6.5 cat\n7.5\t0.125 dog\n", ""},
		{"a comma, then a tab", "1.5,-2.25\tcat\n3.5,4.5\tdog\n0.5,6.5\tcat\n7.5,0.125\tdog\n", "--delimiter"},
		{"comma and space", "a, b, kind\n" + with(",", ", "), ""},
		{"ideographic spaces", with(",", "\u3000"), ""},
		{"id last", "a,b,kind,id\n1.5,-2.25,cat,4\n3.5,4.5,dog,3\n0.5,6.5,cat,2\n7.5,0.125,dog,1\n", "id column"},
		{"one remark throughout", "a,b,kind,remark\n" + with("\n", ",checked\n"), "--label"},
		{"bars", with(",", " | "), ""},
		{"full-width commas", with(",", "，"), ""},
		{"sep line", "sep=;\n" + with(",", ";"), ""},
		{"all quoted", `"a","b","kind"` + "\n\"" + strings.TrimSuffix(strings.NewReplacer(",", `","`, "\n", "\"\n\"").Replace(rows), `"`), ""},
		{"title", "Pets of 2020\n\na,b,kind\n" + rows, "line 1"},
		{"padded title", "Pets,,\n,,\na,b,kind\n" + rows, "line 1"},
		{"title, no header", "Pets\n" + rows, "line 1"},
		{"title over spaces", "Some pets of 2020 and 2021\n" + with(",", " "), "line 1"},
		{"comments", "# \"made, in 2020\n% 1,2,3\na,b,kind\n" + with("\n3", "\n# note\n3"), ""},
		{"row commented out", "a,b,kind\n" + rows + "#9,9,cat\n", "line 6"},
		{"code fence", "```csv\n" + rows + "```\n", ""},
		{"units", "a,b,kind\ncm,kg,\n" + rows, "line 2"},
		{"ruled header", "a b kind\n--------\n" + with(",", " "), "line 2"},
		{"group names", "size,,\na,b,kind\n" + rows, "line 1"},
		{"empty rows", "\n\na,b,kind\n" + with("\n", "\n\n,,\n  \n"), ""},
		{"trailing separators", "a,b,kind,\n" + with("\n", ",\n"), ""},
		{"trailing separators below the header", "a,b,kind\n" + with("\n", ",,\n"), ""},
		{"remark beside the table", "a,b,kind,\n" + strings.Replace(with("\n", ",\n"), "dog,", "dog,check this", 1), "column 4"},
		{"R write.csv", `"","a","b","kind"` + "\n" + numbered(`"1"`, `"2"`, `"3"`, `"4"`), "id column"},
		{"R write.table", `"a" "b" "kind"` + "\n" + strings.ReplaceAll(numbered(`"3"`, `"7"`, `"8"`, `"51"`), ",", " "), "row names"},
		{"R text row names", "a,b,kind\n" + numbered("Tom", "Rex", "Kit", "Max"), "row names"},
		{"pandas index", ",a,b,kind\n" + numbered("0", "1", "2", "3"), "id column"},
		{"pandas shuffled index", ",a,b,kind\n" + numbered("17", "4", "0", "9"), "id column"},
		{"pandas index read twice", "Unnamed: 0,a,b,kind\n" + numbered("0", "1", "2", "3"), "id column"},
		{"pandas header", "0,1,2\n" + rows, "--no-header"},
		{"pandas header and index", ",0,1,2\n" + numbered("0", "1", "2", "3"), "--no-header"},
		{"pandas header and label", "0,1,target\n" + rows, ""},
		{"years for names", "2019,2020,class\n" + rows, ""},
		{"id", "PetId,a,b,kind\n" + numbered("40", "12", "7", "9"), "PetId"},
		{"Chinese id", "样本编号,a,b,kind\n" + numbered("40", "12", "7", "9"), "样本编号"},
		{"counter", "No.,a,b,kind\n" + numbered("1", "2", "3", "4"), "No."},
		{"counter under #", "#,a,b,kind\n" + numbered("1", "2", "3", "4"), `"#"`},
		{"names", "name,a,b,kind\n" + numbered("#1", `"Rex, 2nd"`, "\"two\nlines\"", `"big" Max`), "text column"},
		{"totals", "name,a,b,kind\n" + numbered("p", "q", "r", "s") + "Total,13,8.875,\n", "totals"},
		{"notations", "+15e-1,−2.25,cat\n3.50,.45E1,dog\n０．５,6.5,cat\n7.5,1.25e-01,dog\n", ""},
		{"spaces and a full stop", strings.Replace(with(",dog", ", dog "), "6.5,cat", "6.5,cat.", 1), `"cat", "cat."`},
		{"ARFF", "% pets\n@RELATION pets\n@attribute 'a a' real\n@attribute b NUMERIC\n@attribute kind {cat, 'dog'}\n@DATA\n" + with(",dog", ", 'dog' % good"), ""},
		{"libsvm", "cat 1:1.5 2:-2.25\ndog 1:3.5 2:4.5 # note\ncat qid:1 2:6.5 1:0.5\ndog 1:7.5 2:0.125\n", ""},
		{"libsvm from 0", "cat 0:1.5 1:-2.25\ndog 0:3.5 1:4.5\ncat 0:0.5 1:6.5\ndog 0:7.5 1:0.125\n", "start at 0"},
	}
}

func TestSpellingsOfOneTable(t *testing.T) {
	want := &learn.Data{X: []float64{1.5, -2.25, 3.5, 4.5, 0.5, 6.5, 7.5, 0.125}, Y: []float64{0, 1, 0, 1}, Classes: []string{"cat", "dog"}}
	for _, c := range spellings() {
		t.Run(c.name, func(t *testing.T) {
			got := mustRead(t, c.text, options{})
			if !sameExamples(got.Data, want) || got.Rows != nil {
				t.Errorf("got %+v", got.Data)
			}
			notes := strings.Join(got.Notes, "\n")
			if wantWords(t, notes, c.note); c.note == "" && notes != "" {
				t.Errorf("needless note: %s", notes)
			}
		})
	}
}

func TestChoices(t *testing.T) {
	for _, c := range []struct {
		name, text string
		options    options
		want       learn.Data
	}{
		{"label by its name", "Class,a,b\nx,1,2\ny,3,4\n", options{},
			learn.Data{Features: names{"a", "b"}, Label: "Class", X: numbers{1, 2, 3, 4}, Y: numbers{0, 1}, Classes: names{"x", "y"}}},
		{"a first y", ",y,a\n0,1,5\n1,0,6\n", options{},
			learn.Data{Features: names{"a"}, Label: "y", X: numbers{5, 6}, Y: numbers{1, 0}, Classes: names{"0", "1"}}},
		{"a later y is a feature", "x,y,z\n1,2,0\n3,4,1\n", options{},
			learn.Data{Features: names{"x", "y"}, Label: "z", X: numbers{1, 2, 3, 4}, Y: numbers{0, 1}, Classes: names{"0", "1"}}},
		{"the only text column", "kind,a\np,1.5\nq,2.5\np,3.5\n", options{},
			learn.Data{Features: names{"a"}, Label: "kind", X: numbers{1.5, 2.5, 3.5}, Y: numbers{0, 1, 0}, Classes: names{"p", "q"}}},
		{"numbers and names", "a,b,c,d\n1,2,3,4\n5,6,7,8\n", options{Label: "1", Features: names{"D", "2"}},
			learn.Data{Features: names{"d", "b"}, Label: "a", X: numbers{4, 2, 8, 6}, Y: numbers{0, 1}, Classes: names{"1", "5"}}},
		{"no header loses no column", "1,5,-1\n2,6,+1\n3,7,1.0\n", options{},
			learn.Data{Features: names{"x1", "x2"}, Label: "y", X: numbers{1, 5, 2, 6, 3, 7}, Y: numbers{0, 1, 1}, Classes: names{"-1", "1"}}},
		{"not ids", "x,width,acid,no,k\n1,1,1,5,p\n2,2,2,9,q\n", options{},
			learn.Data{Features: names{"x", "width", "acid", "no"}, Label: "k", X: numbers{1, 1, 1, 5, 2, 2, 2, 9}, Y: numbers{0, 1}, Classes: names{"p", "q"}}},
		{"numpy header", "# a b k\n1 2 0\n3 4 1\n", options{},
			learn.Data{Features: names{"a", "b"}, Label: "k", X: numbers{1, 2, 3, 4}, Y: numbers{0, 1}, Classes: names{"0", "1"}}},
		{"missing values", "k,a,b\np,,\np,1,NA\nq,?,2\n\n,3,3\nr,NaN,4\nq,5,5\np,6,6\n", options{Label: "k"},
			learn.Data{Features: names{"a", "b"}, Label: "k", X: numbers{5, 5, 6, 6}, Y: numbers{1, 0}, Classes: names{"p", "q"}, Rows: []int32{6, 7}}},
		{"a gap in an unused column", "a\tb\tk\n1\t\tp\n2\t5\tq\n", options{Features: names{"a"}},
			learn.Data{Features: names{"a"}, Label: "k", X: numbers{1, 2}, Y: numbers{0, 1}, Classes: names{"p", "q"}}},
		{"classes with spaces", "1\tclass 1\n2\tclass 2\n", options{},
			learn.Data{Features: names{"x1"}, Label: "y", X: numbers{1, 2}, Y: numbers{0, 1}, Classes: names{"class 1", "class 2"}}},
		{"classes with fractions", "a\tk\n1\trelease 1.5\n2\trelease 2.5\n", options{},
			learn.Data{Features: names{"a"}, Label: "k", X: numbers{1, 2}, Y: numbers{0, 1}, Classes: names{"release 1.5", "release 2.5"}}},
		{"classes and positive", "1,p\n2,q\n3,r\n4,s\n", options{Classes: names{"s", "P", "r"}, Positive: "r"},
			learn.Data{Features: names{"x1"}, Label: "y", X: numbers{1, 3, 4}, Y: numbers{0, 1, 0}, Classes: names{"not r", "r"}, Rows: []int32{1, 3, 4}}},
		{"regression on few values", "1,3\n2,1\n3,2\n", options{Task: datafile.Regress},
			learn.Data{Features: names{"x1"}, Label: "y", X: numbers{1, 2, 3}, Y: numbers{3, 1, 2}}},
		{"regression on two values", "1,0.5\n2,0.25\n", options{Task: datafile.Regress},
			learn.Data{Features: names{"x1"}, Label: "y", X: numbers{1, 2}, Y: numbers{1, 0}, Classes: names{"0.25", "0.5"}}},
		{"either, continuous", "1,3\n2,1.5\n3,2\n", options{Task: datafile.Either},
			learn.Data{Features: names{"x1"}, Label: "y", X: numbers{1, 2, 3}, Y: numbers{3, 1.5, 2}}},
		{"a line from 0,1", "0,1\n1,3\n2,5\n", options{Task: datafile.Regress},
			learn.Data{Features: names{"x1"}, Label: "y", X: numbers{0, 1, 2}, Y: numbers{1, 3, 5}}},
		{"a title over a column that counts", "My data\n\n1 5 0\n2 6 1\n", options{},
			learn.Data{Features: names{"x1", "x2"}, Label: "y", X: numbers{1, 5, 2, 6}, Y: numbers{0, 1}, Classes: names{"0", "1"}}},
		{"an id that repeats", "a,b,class_id\n1,2,0\n3,4,1\n5,6,0\n", options{},
			learn.Data{Features: names{"a", "b"}, Label: "class_id", X: numbers{1, 2, 3, 4, 5, 6}, Y: numbers{0, 1, 0}, Classes: names{"0", "1"}}},
		{"mixed delimiters", "a,b k\n1,2 0\n3,4 1\n", options{Delimiter: "mixed"},
			learn.Data{Features: names{"a", "b"}, Label: "k", X: numbers{1, 2, 3, 4}, Y: numbers{0, 1}, Classes: names{"0", "1"}}},
		{"forced header", "7,8\n1,0\n2,1\n", options{Header: datafile.HeaderPresent},
			learn.Data{Features: names{"7"}, Label: "8", X: numbers{1, 2}, Y: numbers{0, 1}, Classes: names{"0", "1"}}},
		{"forced data", "0,1,2\n4,5,1\n", options{Header: datafile.HeaderAbsent},
			learn.Data{Features: names{"x1", "x2"}, Label: "y", X: numbers{0, 1, 4, 5}, Y: numbers{1, 0}, Classes: names{"1", "2"}}},
		{"forced delimiter", "1:0\n2:1\n", options{Delimiter: ":"},
			learn.Data{Features: names{"x1"}, Label: "y", X: numbers{1, 2}, Y: numbers{0, 1}, Classes: names{"0", "1"}}},
		{"thousands commas", "a,b,k\n\"1,234\",0.5,p\n\"2,000,000\",1.5,q\n", options{},
			learn.Data{Features: names{"a", "b"}, Label: "k", X: numbers{1234, 0.5, 2e6, 1.5}, Y: numbers{0, 1}, Classes: names{"p", "q"}}},
		{"thousands points", "1.234;0,5;p\n2.000,5;1,125;q\n", options{},
			learn.Data{Features: names{"x1", "x2"}, Label: "y", X: numbers{1234, 0.5, 2000.5, 1.125}, Y: numbers{0, 1}, Classes: names{"p", "q"}}},
		{"three decimals and semicolons", "1.234;p\n2.125;q\n", options{Decimal: datafile.DecimalPoint},
			learn.Data{Features: names{"x1"}, Label: "y", X: numbers{1.234, 2.125}, Y: numbers{0, 1}, Classes: names{"p", "q"}}},
		{"sparse ARFF", "@relation r\n@attribute a real\n@attribute b real\n@attribute k {p,q}\n@data\n{1 2}\n{0 3, 2 q}\n", options{},
			learn.Data{Features: names{"a", "b"}, Label: "k", X: numbers{0, 2, 3, 0}, Y: numbers{0, 1}, Classes: names{"p", "q"}}},
		{"libsvm with zeros", "-1\n+1 2:5\n", options{},
			learn.Data{Features: names{"x1", "x2"}, Label: "y", X: numbers{0, 0, 0, 5}, Y: numbers{0, 1}, Classes: names{"-1", "1"}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := mustRead(t, c.text, c.options).Data; !reflect.DeepEqual(*got, c.want) {
				t.Errorf("got  %+v\nwant %+v", *got, c.want)
			}
		})
	}
}

func TestClassOrder(t *testing.T) {
	for _, want := range [][]string{
		{"2", "10"}, {"-1", "1"}, {"10", "2", "x"}, {"B", "a"}, {"-", "+"}, {"+", "-", "0"}, {"负", "正"}, {"负类", "正类"},
		{"阴性", "阳性"}, {"否", "是"}, {"Not spam", "spam"}, {"Not Admitted", "Admitted"}, {"non-fraud", "fraud"}, {"no", "Yes"},
	} {
		var forwards, backwards string
		for _, class := range want {
			rows := "1.5," + class + "\n2.5," + class + "\n"
			forwards, backwards = forwards+rows, rows+backwards
		}
		for _, text := range []string{forwards, backwards} {
			if got := mustRead(t, text, options{}).Classes; !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestContinuous(t *testing.T) {
	for _, c := range []struct {
		values, each int
		continuous   bool
	}{{12, 1, false}, {13, 4, true}, {13, 5, false}} {
		var text string
		for v := range c.values {
			text += strings.Repeat("1.5,1"+strings.Repeat("0", v)+"\n", c.each)
		}
		if got := mustRead(t, text, options{Task: datafile.Either}); (got.Classes == nil) != c.continuous {
			t.Errorf("%d values, %d rows each: classes %q", c.values, c.each, got.Classes)
		}
	}
}

type refusal struct {
	name, text string
	options    options
	words      []string
}

func refusals() []refusal {
	type words = []string
	const good = "a,b,k\n1,2,p\n3,4,q\n"
	const arff = "@relation r\n@attribute a real\n@attribute k {p,q}\n"
	return []refusal{
		{"empty", " \n", options{}, words{"f.csv: ", "empty"}},
		{"header alone", "a,b,k\n", options{}, words{"line 1", "no rows"}},
		{"comments alone", "# a\n", options{}, words{"no rows"}},
		{"one column", "1\n2\n", options{}, words{"one column", "--delimiter"}},
		{"no numbers", "a,b\nc,d\n", options{}, words{"line 2", "number"}},
		{"short row", good + "\n5,6\n", options{}, words{"line 5, column 3", "2 fields"}},
		{"long row", good + "5,6,p,7\n", options{}, words{"line 4, column 4", "4 fields"}},
		{"short first row", "1.5,p\n1,2,p\n3,4,q\n", options{}, words{"line 1", "2 fields"}},
		{"short row under the header", "a,b,k\n1,2\n1,2,p\n3,4,q\n", options{}, words{"line 2", "2 fields"}},
		{"short header", "a,b\n1,2,0\n1,4,1\n", options{}, words{"line 1", "--no-header"}},
		{"word", good + "5,six,p\n", options{}, words{"line 4, column 2", `"six"`, `"b"`}},
		{"word after a long field", "a,k\n1,\"p\np\"\n2,q\nx,q\n", options{}, words{"line 5, column 1"}},
		{"word under the header", "a,k\nx,p\n1,p\n2,q\n", options{}, words{"line 2, column 1"}},
		{"word in the first row", "1.5,x,p\n1,2,p\n3,4,q\n", options{}, words{"line 1, column 2", "--header"}},
		{"years for names", "2019,2020,result\n3,4,b\n5,7,a\n6,1,a\n6,2,b\n", options{}, words{"line 1", "--header"}},
		{"full-width comma", good, options{Features: []string{"a，b"}}, words{"plain commas"}},
		{"word in the label", "1,0\n2,1\n3,0\n4,l\n", options{}, words{"line 4, column 2", "--classes"}},
		{"label in brackets", "1,(1)\n2,1\n3,(1)\n", options{}, words{"line 1, column 2"}},
		{"Inf", good + "-Inf,1,p\n", options{}, words{"line 4, column 1", "finite"}},
		{"overflow", good + "1e999,1,p\n", options{}, words{"line 4, column 1", "finite"}},
		{"hexadecimal", good + "0x10,1,p\n", options{}, words{"line 4, column 1"}},
		{"failed formula", good + "#DIV/0!,1,p\n", options{}, words{"line 4, column 1"}},
		{"units", "a,b,k\n1,5%,p\n2,7%,q\n", options{}, words{"line 2, column 2", "units", "--features"}},
		{"1,234", "a\tk\n1,234\tp\n2,345\tq\n", options{}, words{"line 2, column 1", "thousands"}},
		{"open quote", good + "5,6,\"p\n7,8,q\n", options{}, words{"line 4, column 3", "quote"}},
		{"0,1,2 over whole numbers", "0,1,2\n3,4,1\n5,6,2\n", options{}, words{"line 1", "--header", "--no-header"}},
		{"1,2,3 over text", "1,2,3\n1.5,2.5,p\n2.5,3.5,q\n", options{}, words{"line 1", "--header", "--no-header"}},
		{"commas of two kinds", "a,b k\n1,2 0\n3,4 1\n", options{}, words{"line 1", "--delimiter mixed"}},
		{"one class", "1,p\n2,P\n", options{Case: datafile.CaseIgnore}, words{"one class"}},
		{"one class left", "1,p\nNA,q\n2,p\n", options{}, words{"one class"}},
		{"no rows left", "a,b,k\n1,,p\n,2,q\n", options{}, words{"no rows are left"}},
		{"continuous", "1,1.5\n2,2.5\n3,3.5\n", options{}, words{"--label", "linreg"}},
		{"continuous by choice", "k,a,b\np,1,1.5\nq,2,2.5\np,3,3.5\n", options{Label: "b"}, words{"--label", "linreg"}},
		{"two text columns", "k,m,a\np,r,1.5\nq,s,2.5\np,s,3.5\n", options{}, words{`"k", "m"`, "--label"}},
		{"two label names", "class,a,label\n1,2,3\n4,5,6\n", options{}, words{`"class", "label"`, "--label"}},
		{"text for linreg", good + "5,6,r\n", options{Task: datafile.Regress}, words{"ova --base linreg"}},
		{"unknown column", good, options{Features: words{"beak"}}, words{`"beak"`, `"a", "b", "k"`}},
		{"column number too high", good, options{Label: "4"}, words{`"4"`, `"a", "b", "k"`}},
		{"two columns of one name", "a,a,k\n1,2,p\n3,4,q\n", options{Features: words{"a"}}, words{"columns 1 and 2"}},
		{"label as a feature", good, options{Features: words{"a", "k"}}, words{"is the label"}},
		{"unknown class", good, options{Positive: "z"}, words{"--positive", `"z"`, `"p", "q"`}},
		{"GBK", good + "5,6,\xca\xc7\n", options{}, words{"line 4", "--encoding gbk"}},
		{"wrong encoding", good + "5,6,\xff\n", options{Encoding: "gbk"}, words{"line 4", "--encoding"}},
		{"binary", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", options{}, words{"binary"}},
		{"xls", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", options{}, words{".xlsx"}},
		{"broken zip", "PK\x03\x04 and no more", options{}, words{"zip"}},
		{"libsvm index", "1 1:1\n-1 2000000000:1\n", options{}, words{"line 2, column 2", "1,000"}},
		{"libsvm pair", "1 1:1 2:2\n-1 1:1 2\n", options{}, words{"line 2, column 3"}},
		{"libsvm word", "1 1:1 2:2\n-1 1:1 2:x\n", options{}, words{"line 2, column 3"}},
		{"libsvm index twice", "1 1:1 1:2\n-1 1:1\n", options{}, words{"line 1, column 3", "twice"}},
		{"ARFF without data", arff, options{}, words{"@data"}},
		{"ARFF without rows", arff + "@data\n", options{}, words{"no rows"}},
		{"ARFF short row", arff + "@data\n1,p\n2\n", options{}, words{"line 6"}},
		{"ARFF index", arff + "@data\n{7 1}\n", options{}, words{"line 5", "sparse"}},
		{"too many features", strings.Repeat("1.5,", 1001) + "p\n" + strings.Repeat("2.5,", 1001) + "q\n", options{}, words{"1,000", "--features"}},
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range refusals() {
		t.Run(c.name, func(t *testing.T) {
			_, err := read(c.text, c.options)
			wantError(t, err, c.words...)
			if fault, ok := errors.AsType[*datafile.Error](err); !ok || fault.File != "f.csv" {
				t.Errorf("%#v does not name the file", err)
			}
		})
	}
}

func TestOptionsThatCannotApply(t *testing.T) {
	for _, c := range []struct {
		file, option string
		options      options
	}{
		{"leaves.csv", "sheet", options{Sheet: "1"}},
		{"leaves.csv", "encoding", options{Encoding: "klingon"}},
		{"leaves.csv", "delimiter", options{Delimiter: "::"}},
		{"leaves.csv", "features", options{Features: []string{"1", "length_cm"}}},
		{"leaves.xlsx", "delimiter", options{Delimiter: ";"}},
		{"leaves.arff", "no-header", options{Header: datafile.HeaderAbsent}},
	} {
		_, err := datafile.ReadFile(t.Context(), sample(c.file), c.options)
		if got, ok := errors.AsType[*learn.OptionError](err); !ok || got.Option != c.option {
			t.Errorf("%s with %s: %v", c.file, c.option, err)
		}
	}
}

func TestSampleFiles(t *testing.T) {
	want, err := datafile.ReadFile(t.Context(), sample("leaves.csv"), options{})
	if err != nil || want.Len() != 18 {
		t.Fatal(want, err)
	}
	for _, name := range []string{"leaves.dat", "leaves.arff", "leaves.libsvm", "leaves.xlsx", "leaves-semicolons.csv"} {
		if got, err := datafile.ReadFile(t.Context(), sample(name), options{}); err != nil || !sameExamples(got.Data, want.Data) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
	pets, err := datafile.ReadFile(t.Context(), sample("pets-gbk.csv"), options{Encoding: "GBK"})
	if err != nil || !slices.Equal(pets.Features, []string{"体重", "身高"}) || !slices.Equal(pets.Classes, []string{"狗", "猫"}) {
		t.Errorf("%+v, %v", pets, err)
	}
}

func TestPathsThatAreNotFiles(t *testing.T) {
	_, err := datafile.ReadFile(t.Context(), t.TempDir(), options{})
	wantError(t, err, "folder")
	_, err = datafile.ReadFile(t.Context(), sample("absent.csv"), options{})
	if wantError(t, err, "absent.csv"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("%v does not wrap its cause", err)
	}
}

func TestReadTest(t *testing.T) {
	const train = "id,a,b,k\n1,1,2,p\n2,3,4,q\n3,5,6,r\n"
	for _, c := range []struct {
		name, train, test string
		options           options
		x, y              []float64
		refusal           string
	}{
		{name: "by name", train: train, test: "K,b,a\nR,8,7\n", x: []float64{7, 8}, y: []float64{2}},
		{name: "by place", train: train, test: "9 7 8 q\n", x: []float64{7, 8}, y: []float64{1}},
		{name: "with an index", train: "1,2,p\n3,4,q\n", test: ",a,b,k\n0,7,8,q\n", x: []float64{7, 8}, y: []float64{1}},
		{name: "classes", train: train, test: "a,b,k\n1,1,q\n7,8,r\n", options: options{Classes: []string{"p", "r"}}, x: []float64{7, 8}, y: []float64{1}},
		{name: "positive", train: train, test: "a,b,k\n1,1,q\n7,8,r\n", options: options{Positive: "q"}, x: []float64{1, 1, 7, 8}, y: []float64{1, 0}},
		{name: "narrow libsvm", train: "1 3:1\n-1 1:1\n", test: "+1 1:7\n", x: []float64{7, 0, 0}, y: []float64{1}},
		{name: "regression", train: "1,1.5\n2,2.5\n3,3.5\n", test: "7,1\n8,0\n", options: options{Task: datafile.Regress}, x: []float64{7, 8}, y: []float64{1, 0}},
		{name: "other class", train: train, test: "a,b,k\n1,1,q\n7,8,z\n", refusal: `t.csv, line 3, column 3: the class "z"`},
		{name: "other names", train: train, test: "a,c,k\n1,1,q\n", refusal: `"b"`},
		{name: "extra column", train: train, test: "a,b,c,k\n1,1,1,q\n", refusal: `extra column "c"`},
		{name: "other width", train: "1,2,p\n3,4,q\n", test: "1,2,3,p\n", refusal: "other columns"},
		{name: "wide libsvm", train: "1 2:1\n-1 1:1\n", test: "1 2:5 3:7\n", x: []float64{0, 5}, y: []float64{1}},
		{name: "libsvm wider than a table", train: "1,2,1\n3,4,-1\n", test: "1 3:7\n", refusal: "only 2 features"},
		{name: "libsvm without its index 0", train: "1 0:1 1:2 2:3\n-1 1:1\n", test: "1 1:7 2:8\n", x: []float64{0, 7, 8}, y: []float64{1}},
		{name: "libsvm with an unseen index 0", train: "1 1:2 2:3\n-1 1:1\n", test: "1 0:6 1:7 2:8\n", x: []float64{7, 8}, y: []float64{1}},
		{name: "libsvm from another base", train: "1 1:2 2:3\n-1 1:1\n", test: "1 0:7 1:8\n", refusal: "number both files alike"},
		{name: "text", train: "c,a,k\nred,1,p\nblue,2,q\ntan,3,q\n", test: "a,c,k\n7,Tan,q\n8,blue,p\n", options: options{Features: []string{"all"}}, x: []float64{0, 1, 7, 0, 0, 8}, y: []float64{1, 0}},
		{name: "other text", train: "c,k\nred,0\nblue,1\n", test: "c,k\nred,0\n\npink,1\n", options: options{Features: []string{"c"}}, refusal: `line 4, column 1: "pink"`},
		{name: "ones", train: "1,2,p\n1,3,q\n", test: "1,7,q\n", x: []float64{7}, y: []float64{1}},
		{name: "ones in the test file alone", train: "1,2,p\n2,3,q\n", test: "1,7,q\n1,8,p\n", x: []float64{1, 7, 1, 8}, y: []float64{1, 0}},
		{name: "word", train: train, test: "a,b,k\n1,1,q\n2,2,q\n7,x,r\n", refusal: "line 4, column 2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			table := mustRead(t, c.train, c.options)
			got, err := table.ReadTest(t.Context(), strings.NewReader(c.test), "t.csv")
			if c.refusal != "" {
				wantError(t, err, c.refusal)
			} else if err != nil || !sameExamples(got.Data, &learn.Data{X: c.x, Y: c.y, Classes: table.Classes}) {
				t.Errorf("%+v, %v", got, err)
			}
		})
	}
}

func TestSelect(t *testing.T) {
	whole := func() *learn.Data {
		return &learn.Data{Features: []string{"id", "b"}, Label: "k", X: []float64{1, 2, 3, 4, 5, 6}, Y: []float64{0, 1, 2}, Classes: []string{"p", "q", "r"}, Rows: []int32{2, 4, 6}}
	}
	d := whole()
	if got, err := datafile.Select(d, options{}); err != nil || !reflect.DeepEqual(got.Data, d) {
		t.Errorf("%+v, %v", got, err)
	}
	got, err := datafile.Select(d, options{Features: []string{"2"}, Classes: []string{"q", "r"}})
	want := &learn.Data{Features: []string{"b"}, Label: "k", X: []float64{4, 6}, Y: []float64{0, 1}, Classes: []string{"q", "r"}, Rows: []int32{4, 6}}
	if err != nil || !reflect.DeepEqual(got.Data, want) {
		t.Errorf("%+v, %v", got, err)
	}
	if !reflect.DeepEqual(d, whole()) {
		t.Errorf("the input changed: %+v", d)
	}
}
