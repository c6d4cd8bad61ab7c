package course

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/frames"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newManifest writes a manifest in a folder whose parent is scratch too.
func newManifest(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "course", DefaultManifest)
	must(t, os.MkdirAll(filepath.Join(filepath.Dir(path), ".git"), 0o777))
	must(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func load(path string, o Options) (Project, error) { return Open([]string{path}, o) }

func wantRefusal(t *testing.T, path string, o Options, want string) {
	t.Helper()
	if _, err := load(path, o); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

const pla = "[figures.a]\ncommand = 'pla'\n"

func TestFaultsHaveTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                           ":1: there is no figure",
		"\n[figures.a\n":                             ":2: not valid TOML",
		pla + "command = 'pocket'":                   ":3: not valid TOML",
		"\ufeff\n[figure.a]":                         ":2: figure: unknown key; did you mean figures?",
		"[[figures]]":                                ":1: figures: must be a table",
		"[figures]\ncommand = 'pla'":                 ":2: figures.command: must be a table",
		"\n[figures.a]":                              ":2: figures.a: has no command",
		"[figures.a]\ncommand = 'plaa'":              `:2: figures.a.command: "plaa" is not a command`,
		"[figures.a]\ncommand = 'data'":              ":1: figures.a: makes no file",
		"\nfigures.a = { comand = 'pla' }":           ":2: figures.a.comand: unknown key; did you mean command?",
		pla + "no_bias = true":                       ":3: figures.a.no_bias: unknown key; did you mean no-bias?",
		pla + "no-bias = 'yes'":                      ":3: figures.a.no-bias: must be true or false",
		"[figures.西瓜]":                               ":1: not valid TOML: a name with other characters",
		pla + "steps = 1.5":                          ":3: figures.a.steps: must be a whole number",
		pla + "title = 2027-01-01":                   ":3: figures.a.title: must be a string",
		pla + strings.Repeat("a.", 50_000) + "a = 1": ":3: keys and lists lie more than the limit",
		pla + "init = " + strings.Repeat("[", 99) + strings.Repeat("]", 99): ":3: keys and lists lie more than the limit",
		pla + strings.Repeat("#", maxManifest):                              ":1: the manifest is over the limit",
		pla + "output = []":                                                 ":3: figures.a.output: must be a string",
		pla + "init = [[1]]":                                                ":3: figures.a.init: must be a list",
		pla + "solver = 'sgd'":                                              ":3: figures.a.solver: has no effect on pla",
		pla + "force = true":                                                ":3: figures.a.force: a manifest cannot",
		pla + "data = '-'":                                                  ":3: figures.a.data: there is no standard input",
		pla + "[defaults]\nforce = true":                                    ":4: defaults.force: a manifest cannot",
		pla + "[defaults]\nsize = 'big'":                                    ":4: defaults.size: ",
		pla + "[defaults]\nsolver = 'sgd'":                                  ":4: defaults.solver: fits none",
		pla + "[defaults]\nruns = ['pla']":                                  ":4: defaults.runs: fits none",
		pla + "[figures.b]\ncommand = 'pla'":                                ":3: figures.b: pla.gif is also an output of the figure a",
		pla + "output = 'a/../../x.gif'":                                    ":3: figures.a.output: a/../../x.gif is not a path within",
		pla + "output = 'a/.GIT/hooks/x.csv'":                               ":3: figures.a.output: a/.GIT/hooks/x.csv is inside .git",
	} {
		_, err := load(newManifest(t, text), Options{})
		if _, usage := errors.AsType[*figure.UsageError](err); !usage || !strings.Contains(err.Error(), DefaultManifest+want) {
			t.Errorf("%.200q: got %v, want %q", text, err, want)
		}
	}
}

func TestEveryFlagIsAKey(t *testing.T) {
	for _, flag := range figure.Flags() {
		if _, known := keyTypes()[flag.Name]; !known || describeType(flag.Type) == "" {
			t.Errorf("%s is no key", flag.Name)
		}
	}
}

func TestOutputsSpareEachOtherAndAllInputs(t *testing.T) {
	for _, c := range []struct{ output, other, want string }{
		{"x.gif", "command = 'pla'\noutput = './X.gif'", "an output of the figure a"},
		{"f/%02d.png", "command = 'pla'\noutput = 'f/07.png'", "an output of the figure a"},
		{"f/07.png", "command = 'pla'\noutput = 'f/%02d.png'", "an output of the figure a"},
		{"d.csv", "command = 'pocket'\ndata = 'd.csv'", "an input of the figure b"},
		{"f/%02d.png", "command = 'gif'\nimages = 'f/*.png'\noutput = 'b.gif'", "the images of the figure b"},
		{"index.html", "command = 'pocket'", "the gallery"},
	} {
		wantRefusal(t, newManifest(t, pla+"output = '"+c.output+"'\n[figures.b]\n"+c.other), Options{Index: true}, c.want)
	}
}

func TestLinks(t *testing.T) {
	for _, c := range []struct {
		link, target, output string
		allowOutside         bool
		want                 string // empty if the manifest is fine
	}{
		{"img", "..", "img/new/x.gif", false, "not a path within"},
		{"img", "../absent", "img/x.gif", false, "not a path within"},
		{"x.gif", "../absent.gif", "x.gif", false, "not a path within"},
		{"x.gif", DefaultManifest, "x.gif", false, "is a symbolic link"},
		{"x.gif", DefaultManifest, "x.gif", true, "is also the manifest"},
		{"07.png", DefaultManifest, "%02d.png", false, "07.png, a frame of"},
		{"img", ".git", "img/x.gif", true, "inside .git"},
		{lockName, ".git", "x.gif", false, "inside .git"},
		{lockName, DefaultManifest, "x.gif", false, "is a symbolic link"},
		{"img", ".", "img/x.gif", false, ""},
	} {
		path := newManifest(t, pla+"output = '"+c.output+"'")
		if err := os.Symlink(c.target, filepath.Join(filepath.Dir(path), c.link)); err != nil {
			t.Skip(err)
		}
		if c.want != "" {
			wantRefusal(t, path, Options{AllowOutside: c.allowOutside}, c.want)
		} else if _, err := load(path, Options{}); err != nil {
			t.Error(err)
		}
	}
}

func TestADeviceIsNoInput(t *testing.T) {
	c, err := load(newManifest(t, pla+"data = '"+os.DevNull+"'"), Options{})
	must(t, err)
	report, err := c.Build(t.Context())
	must(t, err)
	if o := report.Outcomes[0]; o.State != Failed || !strings.Contains(o.Detail, "cannot read an input") {
		t.Errorf("got %+v", o)
	}
}

// testdata/format1 holds a lock of format 1, which later releases must still read.
func TestStoredLockChecksCleanWithEitherLineEnd(t *testing.T) {
	for _, c := range []struct {
		lineEnd, drawing string
		want             State
	}{{"\n", frames.Version, Current}, {"\r\n", frames.Version, Current}, {"\n", "older", Stale}} {
		dir := t.TempDir()
		files, err := filepath.Glob(filepath.Join("testdata", "format1", "*"))
		must(t, err)
		for _, file := range files {
			text, err := os.ReadFile(file)
			must(t, err)
			changed := strings.NewReplacer("\n", c.lineEnd, "drawing = '1'", "drawing = '"+c.drawing+"'").Replace(string(text))
			must(t, os.WriteFile(filepath.Join(dir, filepath.Base(file)), []byte(changed), 0o666))
		}
		course, err := load(filepath.Join(dir, DefaultManifest), Options{})
		must(t, err)
		report, err := course.Check(t.Context())
		must(t, err)
		if len(report.Outcomes) != 1 || report.Outcomes[0].State != c.want {
			t.Errorf("%q, drawing %s: got %+v", c.lineEnd, c.drawing, report)
		}
	}
}

func TestHashIgnoresLineEndsOnlyInText(t *testing.T) {
	hash := func(s string) string {
		sum, err := hashContent(t.Context(), iotest.HalfReader(strings.NewReader(s)))
		must(t, err)
		return sum
	}
	// One of these puts a line end across two chunks.
	for _, start := range []string{"", "x", "xx"} {
		if hash(start+strings.Repeat("a\r\n", 30_000)) != hash(start+strings.Repeat("a\n", 30_000)) {
			t.Errorf("CRLF changes the hash of text that starts with %q", start)
		}
	}
	for _, pair := range [][2]string{{"\x00\r\n", "\x00\n"}, {"%PDF\r\n", "%PDF\n"}, {"1\r2", "12"}, {"1\r", "1"}} {
		if hash(pair[0]) == hash(pair[1]) {
			t.Errorf("%q have one hash", pair)
		}
	}
}

func TestAnInterruptedBuildKeepsWhatItFinished(t *testing.T) {
	var text bytes.Buffer
	for _, name := range strings.Fields("a b c d e f g h") {
		text.WriteString("[figures." + name + "]\ncommand = 'pla'\noutput = '" + name + ".csv'\n")
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c, err := load(newManifest(t, text.String()), Options{Progress: func(done, _ int) {
		if done > 0 {
			cancel()
		}
	}})
	must(t, err)
	built, err := c.Build(ctx)
	if !errors.Is(err, context.Canceled) || built.Outcomes[7].State != Failed {
		t.Fatalf("got %+v, %v", built, err)
	}
	checked, err := c.Check(t.Context())
	must(t, err)
	current := 0
	for i, o := range checked.Outcomes {
		if o.State == Current {
			current++
		}
		if (o.State == Current) != (built.Outcomes[i].State == Made) {
			t.Errorf("%s was %s and is %s", o.Name, built.Outcomes[i].State, o.State)
		}
	}
	if current == 0 {
		t.Error("no figure was kept")
	}
}
