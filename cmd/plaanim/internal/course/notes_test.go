package course

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// commandsOf returns the command lines of a note's figures, or its faults.
func commandsOf(t testing.TB, note string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "n.md")
	if err := os.WriteFile(path, []byte(note), 0o666); err != nil {
		t.Fatal(err)
	}
	p, err := load(path, Options{})
	if err != nil {
		return strings.ReplaceAll(err.Error(), path, "n.md")
	}
	var lines []string
	for _, e := range p[0].entries {
		lines = append(lines, strings.TrimPrefix(e.figure.CommandLine(), "plaanim "))
	}
	return strings.Join(lines, "; ")
}

const plaNote = "<!-- plaanim pla -->\n![](a.gif)\n"

func TestNotesAsPeopleWriteThem(t *testing.T) {
	for note, want := range map[string]string{
		plaNote: "pla -o a.gif",
		"\ufeff<!--plaanim pla-->\r\n![](a.gif)\r\n":                                                                "pla -o a.gif",
		"<!--\nplaanim pla \\\r\n  --steps 3\n  --explain\n-->\n![](a.gif)":                                         "pla --steps 3 --explain -o a.gif",
		"See <!-- plaanim pla --explain --> ![x](a.gif \"title\") here.":                                            "pla --explain -o a.gif",
		"- item\n\n  <!-- plaanim pla -->\n  ![](a.gif)":                                                            "pla -o a.gif",
		"> <!-- plaanim pla\n> --steps 3 -->\n> ![](a.gif)":                                                         "pla --steps 3 -o a.gif",
		"<!-- plaanim pla -->\n![][r]\n\n[r]: img/a%20b.gif?raw=1":                                                  "pla -o 'img/a b.gif'",
		"<!-- plaanim pla -->\n![](<图 1.gif>)":                                                                      "pla -o '图 1.gif'",
		"<!-- plaanim pla -->\n![](a\\_b.gif)":                                                                      "pla -o a_b.gif",
		"<!-- plaanim pla -->\n[![](a.gif)](b.html)":                                                                "pla -o a.gif",
		"<!-- plaanim pla -->\nSee [this](b.pdf).\n\n[Slides](a.pdf)":                                               "pla -o a.pdf",
		"<p align=center>\n<!-- plaanim pla -->\n<img src=a.gif>\n</p>":                                             "pla -o a.gif",
		"<!-- plaanim pla -->\n<iframe src='a.html#step=2'></iframe>":                                               "pla -o a.html",
		"<!-- plaanim pla -o h.csv -->\n![](a.gif)":                                                                 "pla -o a.gif -o h.csv",
		"<!-- plaanim pla -o ./a.gif -->\n![](a.gif)":                                                               "pla -o ./a.gif",
		"<!-- plaanim pla -o 's/%02d.png' -->\n![](s/03.png)":                                                       "pla -o 's/%02d.png'",
		`<!-- plaanim pla --title "$(id) \a &amp; #1" -->` + "\n![](a.gif)":                                         `pla --title '$(id) \a &amp; #1' -o a.gif`,
		"<!-- plaanim -->\n```sh\n# it's run so\n$ plaanim pla \\\n --steps 3 # it's short\nWrote\n```\n![](a.gif)": "pla --steps 3 -o a.gif",
		"<!-- plaanim -->\n\n    plaanim pla\n\nIt gives:\n\n![](a.gif)":                                            "pla -o a.gif",
		"```\n<!-- plaanim x -->\n```\n`<!-- plaanim y -->` <!-- plaanimal -->\n\n" + plaNote:                       "pla -o a.gif",
		plaNote + "\n" + plaNote:                                                                                    "pla -o a.gif",
	} {
		if got := commandsOf(t, note); got != want {
			t.Errorf("%q gives %s, want %s", note, got, want)
		}
	}
}

func TestFaultsInNotesHaveTheirLine(t *testing.T) {
	for note, want := range map[string]string{
		"# No figure\n":                                                                    "n.md has no figure",
		"\n\n<!-- plaanim pla -->\n":                                                       "n.md:3: no image follows",
		"<!-- plaanim pocket -->\n" + plaNote:                                              "n.md:1: no image follows",
		"<!-- plaanim pla -->\n# Next\n![](a.gif)":                                         "n.md:1: no image follows",
		"<div>\n\t<br>\n<!-- plaanim pla -->\n</div>":                                      "n.md:3: no image follows",
		"<!-- plaanim -->\n![](a.gif)":                                                     "n.md:1: the comment has no command",
		"<!-- plaanim -->\n```\nls\n```\n![](a.gif)":                                       "n.md:1: the code block after this comment has 0 lines",
		"<!-- plaanim plaa -->\n![](a.gif)":                                                `n.md:1: "plaa" is not a command`,
		"<!-- plaanim pla --step 3 -->\n![](a.gif)":                                        "n.md:1: --step: no such flag",
		"<!-- plaanim pla --title 'x -->\n![](a.gif)":                                      "n.md:1: cannot split",
		"<!-- plaanim pla x.csv; ls -->\n![](a.gif)":                                       "n.md:1: pla takes one data set",
		"<!-- plaanim pla --force -->\n![](a.gif)":                                         "n.md:1: --force: notes cannot",
		"<!-- plaanim pla - -->\n![](a.gif)":                                               "n.md:1: there is no standard input",
		"<!-- plaanim pla -->\n![](https://example.org/a.gif)":                             "n.md:1: the image",
		"<!-- plaanim pla -->\n![](../a.gif)":                                              "n.md:1: ../a.gif is not a path within",
		"<!-- plaanim pla -o n.md -->\n![](a.gif)":                                         "n.md:1: n.md is also a note",
		plaNote + "\n<!-- plaanim pocket -->\n![](a.gif)":                                  "n.md:4: a.gif is also an output of the figure at n.md:1",
		"<!-- plaanim pla --title " + strings.Repeat("x", maxCommand) + " -->\n![](a.gif)": "n.md:1: the command is over the limit",
		plaNote + strings.Repeat(" ", maxNote):                                             "n.md is over the limit",
	} {
		if got := commandsOf(t, note); !strings.HasPrefix(got, want) {
			t.Errorf("%.100q gives %s, want %s", note, got, want)
		}
	}
}

func FuzzNotes(f *testing.F) {
	f.Add(plaNote)
	f.Add("> <!-- plaanim -->\n> ```\n> plaanim pla -o 'a%d.png' # x\n> ```\n<img src='a1.png'>")
	f.Fuzz(func(t *testing.T, note string) {
		var found faults
		lines := strings.Count(note, "\n") + 1
		for _, e := range parseNote("n.md", []byte(note), &found) {
			if e.figure == nil || e.line < 1 || e.line > lines {
				t.Errorf("the figure %q at line %d of %d", e.name, e.line, lines)
			}
		}
		for _, fault := range found {
			if fault.line < 1 || fault.line > lines {
				t.Errorf("a fault at line %d of %d", fault.line, lines)
			}
		}
	})
}

func TestWatchMakesWhatASaveAffects(t *testing.T) {
	dir := t.TempDir()
	// As an editor does.
	save := func(name, text string) {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path+"~", []byte(text), 0o666))
		must(t, os.Rename(path+"~", path))
	}
	const fromData = "<!-- plaanim pla data/p.csv -o h.md -->\n![](b.png)\n"
	save("n.md", "<!-- plaanim pla -->\n![](a.png)\n\n"+fromData)

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	builds, ended := make(chan string), make(chan error, 1)
	go func() {
		ended <- Watch(ctx, []string{dir}, Options{}, func(r Report, err error) {
			var states []string
			for _, o := range r.Outcomes {
				states = append(states, string(o.State))
			}
			if err != nil {
				states = append(states, "refused")
			}
			select {
			case builds <- strings.Join(states, " "):
			case <-ctx.Done():
			}
		})
	}()
	for _, step := range []struct{ file, text, want string }{
		{"", "", "made failed"},
		{"data/p.csv", "a,b,label\n3,3,yes\n4,3,yes\n1,1,no\n", "skipped made"},
		{"n.md", "<!-- plaanim pla --stpes 2 -->\n![](a.png)\n\n" + fromData, "refused"},
		{"n.md", "<!-- plaanim pla --steps 2 -->\n![](a.png)\n\n" + fromData, "made skipped"},
		{"week2/n.md", "<!-- plaanim pla -->\n![](c.png)\n", "skipped skipped made"},
	} {
		if step.file != "" {
			save(step.file, step.text)
		}
		select {
		case got := <-builds:
			if got != step.want {
				t.Fatalf("after saving %q: %s, want %s", step.file, got, step.want)
			}
		case err := <-ended:
			t.Fatalf("after saving %q the watch ended: %v", step.file, err)
		}
	}
	cancel()
	must(t, <-ended)
}
