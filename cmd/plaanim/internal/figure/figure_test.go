package figure

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// settings reads "key=value key" as settings; a bare key is a switch.
func settings(s string) []Setting {
	var all []Setting
	for _, word := range strings.Fields(s) {
		key, value, ok := strings.Cut(word, "=")
		if !ok {
			value = "true"
		}
		all = append(all, Setting{key, value})
	}
	return all
}

func mustNew(t *testing.T, spec Spec) *Figure {
	t.Helper()
	f, err := New(spec)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestFlagsAreWellFormed(t *testing.T) {
	seen := map[string]bool{KeyCommand: true, KeyData: true, KeyRuns: true, KeyImages: true, "help": true}
	for _, f := range Flags() {
		if seen[f.Name] || f.Help == "" || len(f.Commands) == 0 || (f.Type == Switch) != (f.Value == "") {
			t.Errorf("--%s has a taken name, or lacks its help, commands or value", f.Name)
		}
		seen[f.Name] = true
		for _, choice := range f.Choices {
			// The drawing package must know every word that is offered.
			o := newOptions(Command{Name: f.Commands[0]}, "")
			err := o.parse(o.flags(), []Setting{{f.Name, choice}}, nil)
			if err == nil {
				_, err = (&Figure{options: o}).frameOptions(0)
			}
			if err == nil {
				_, err = (&Figure{options: o}).drawLosses()
			}
			if err != nil {
				t.Errorf("--%s %s: %v", f.Name, choice, err)
			}
		}
	}
}

func TestFlagsWithoutEffect(t *testing.T) {
	for _, c := range []struct{ command, data, idle, others, cure string }{
		{"linreg", "", "batch=4", "", "solver=sgd"},
		{"linreg", "", "order=cyclic", "", "solver=sgd"},
		{"logistic", "", "penalize-bias", "", "l2=1"},
		{"ova", "", "zero=negative", "", "base=pla"},
		{"ova", "", "solver=exact", "", "base=linreg"},
		{"ovo", "", "order=restart", "", "base=pocket"},
		{"pla", "x.csv", "noise=2", "", "test=demo:noisy"},
		{"pla", "", "encoding=gbk", "", "test=x.csv"},
		{"pla", "", "title=x", "output=h.csv", "output=x.png"},
		{"pla", "", "markdown", "output=h.csv", "output=x.png"},
		{"pla", "", "frames=5", "output=x.png", "side-by-side"},
		{"pla", "", "frames=5", "output=x.svg", "output=x.pdf"},
		{"pla", "", "at=1,2", "output=x.png", "output=%d.png"},
		{"pla", "", "side-by-side", "output=%d.png", "output=x.svg"},
		{"pla", "", "hold=1s", "output=x.pdf", "output=x.html"},
		{"pla", "", "max-size=1MB", "output=x.png", "output=x.gif"},
		{"pla", "", "loop=1", "output=x.mp4", "output=x.gif"},
		{"losses", "", "side-by-side", "output=x.png", "one-by-one"},
	} {
		spec := Spec{Command: c.command, Data: c.data, Settings: settings(c.idle + " " + c.others)}
		_, err := New(spec)
		if usage, ok := errors.AsType[*UsageError](err); !ok || usage.Flag != spec.Settings[0].Key {
			t.Errorf("%s %s %s: got %v, want a refusal of the first flag", c.command, c.idle, c.others, err)
		}
		spec.Settings = append(spec.Settings, settings(c.cure)...)
		if _, err := New(spec); err != nil {
			t.Errorf("%s %v: %v", c.command, spec.Settings, err)
		}
	}
}

func TestFlagsThatExcludeEachOther(t *testing.T) {
	for command, pairs := range map[string][]string{
		"pla":      {"frames=5 at=1", "interval=1s duration=1s", "json markdown", "header no-header", "json output=-"},
		"linreg":   {"solver=exact steps=5", "solver=exact init=ones", "solver=sgd order=restart"},
		"logistic": {"solver=newton rate=1", "solver=newton loss=squared"},
		"ova":      {"base=pla l2=1", "base=linreg loss=ce"},
	} {
		for _, pair := range pairs {
			both := settings(pair)
			if _, err := New(Spec{Command: command, Data: "x.csv", Settings: both, Streams: true}); err == nil {
				t.Errorf("%s takes %s", command, pair)
			}
			mustNew(t, Spec{Command: command, Data: "x.csv", Settings: both[:1]})
		}
	}
}

func TestDefaultsApplyWhereTheyFit(t *testing.T) {
	for _, c := range []struct{ command, own, defaults, want string }{
		{"pla", "", "size=800x600 l2=1", "--size 800x600"},
		{"pla", "size=300x300", "size=800x600", "--size 300x300"},
		{"pla", "output=h.csv", "theme=dark rate=2", "--rate 2 -o h.csv"},
		{"pla", "at=1", "frames=20", "--at 1"},
		{"pla", "frames=20", "at=1", "--frames 20"},
		{"pla", "no-bias=false", "no-bias", ""},
		{"linreg", "solver=exact", "rate=0.1 batch=2 l2=1", "--solver exact --l2 1"},
		{"logistic", "", "solver=exact rate=0.1", "--rate 0.1"},
		{"logistic", "batch=2", "solver=sgd", "--solver sgd --batch 2"},
	} {
		f := mustNew(t, Spec{Command: c.command, Settings: settings(c.own), Defaults: settings(c.defaults)})
		if got, want := f.CommandLine(), strings.TrimSpace("plaanim "+c.command+" "+c.want); got != want {
			t.Errorf("%q under the defaults %q is %q, want %q", c.own, c.defaults, got, want)
		}
	}
	for _, bad := range []string{"size=big", "sise=800x600"} {
		if _, err := New(Spec{Command: "pla", Defaults: settings(bad)}); err == nil {
			t.Errorf("the default %s is taken", bad)
		}
	}
}

func TestDefaultThatTheDataDoesNotFit(t *testing.T) {
	f := mustNew(t, Spec{Command: "pla", Data: "demo:blobs", Settings: settings("output=h.csv"), Defaults: settings("zero=negative"), Dir: t.TempDir()})
	r, err := f.Run(t.Context(), Env{})
	if err != nil {
		t.Fatal(err)
	}
	if r.CommandLine != "plaanim pla demo:blobs -o h.csv" || len(r.Notes) != 1 || !strings.Contains(r.Notes[0], `"zero"`) {
		t.Errorf("made by %q with the notes %q", r.CommandLine, r.Notes)
	}
}

func TestCommandLineIsQuoted(t *testing.T) {
	f := mustNew(t, Spec{
		Command: "compare", Data: "-my data.csv", Runs: []string{"pla", "logistic --rate 0.1"},
		Settings: []Setting{{"output", "a/%02d.png"}, {"title", "it's $x"}, {"classes", JoinList([]string{"a,b", "猫"})}},
	})
	const want = `plaanim compare './-my data.csv' pla 'logistic --rate 0.1' --classes '"a,b",猫' --title 'it'\''s $x' -o 'a/%02d.png'`
	if got := f.CommandLine(); got != want || !slices.Equal(f.classes, []string{"a,b", "猫"}) {
		t.Errorf("got %s with the classes %q, want %s", got, f.classes, want)
	}
}

func TestPathsAreRelativeToTheFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "week [1]")
	run := func(spec Spec) (*Figure, *Result) {
		t.Helper()
		spec.Dir = dir
		f := mustNew(t, spec)
		r, err := f.Run(t.Context(), Env{})
		if err != nil {
			t.Fatal(err)
		}
		return f, r
	}
	run(Spec{Command: "data", Data: "demo:notes", Settings: settings("output=in/points.csv")})
	f, r := run(Spec{Command: "pla", Data: "in/points.csv", Settings: settings("test=demo:notes frames=2 output=f/%d.png")})
	frames := []string{"f/1.png", "f/2.png"}
	if !slices.Equal(f.Inputs(), []string{"in/points.csv"}) || !slices.Equal(r.Files, frames) {
		t.Errorf("read %q and wrote %q", f.Inputs(), r.Files)
	}
	f, _ = run(Spec{Command: "gif", Images: []string{"f/*.png"}, Settings: settings("output=x.gif")})
	if _, err := os.Stat(filepath.Join(dir, "x.gif")); err != nil || !slices.Equal(f.Inputs(), frames) {
		t.Errorf("joined %q: %v", f.Inputs(), err)
	}
}

func TestStreamsAreOffUnlessAllowed(t *testing.T) {
	for _, spec := range []Spec{{Command: "pla", Data: "-"}, {Command: "pla", Settings: settings("output=-")}} {
		if _, err := New(spec); err == nil {
			t.Errorf("%+v is taken", spec)
		}
	}
}

func TestCancelledRunWritesNothing(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	f := mustNew(t, Spec{Command: "pocket", Settings: settings("output=a/x.gif output=b/%03d.png"), Dir: dir})
	_, err := f.Run(ctx, Env{Progress: func(task string, done, _ int) {
		if task == "drawing" && done > 20 {
			cancel()
		}
	}})
	if left, _ := os.ReadDir(dir); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("got %v and left %v", err, left)
	}
}

func TestNaturalOrder(t *testing.T) {
	want := []string{"1.png", "02.png", "2.png", "10.png", "99999999999999999999999.png", "a", "a1b9", "a1b10", "a2", "b"}
	for i, a := range want {
		for _, b := range want[i+1:] {
			if naturalOrder(a, b) >= 0 || naturalOrder(b, a) <= 0 {
				t.Errorf("%s is not before %s", a, b)
			}
		}
	}
}

func TestMaxSizeUnits(t *testing.T) {
	for text, want := range map[string]int64{"2MB": 2e6, "1.5 mb": 1.5e6, "500k": 5e5, "1MiB": 1 << 20, "900": 900, "MB": 0, "-1KB": 0, "2TB": 0, "1e30": 0} {
		var o options
		if err := o.setMaxSize(text); o.maxSize != want || (err != nil) != (want == 0) {
			t.Errorf("%q is %d, %v; want %d", text, o.maxSize, err, want)
		}
	}
}
