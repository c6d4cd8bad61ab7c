package safefile_test

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/plaanim/plaanim/internal/safefile"
)

// tree maps the names under a folder to their content; folders end in a slash.
type tree map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// plant makes a new working directory that holds the files.
func plant(t *testing.T, files tree) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(name), 0o777))
		if !strings.HasSuffix(name, "/") {
			must(t, os.WriteFile(name, []byte(content), 0o666))
		}
	}
}

func expect(t *testing.T, want tree) {
	t.Helper()
	got := tree{}
	must(t, fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir():
			got[name+"/"] = ""
		case entry.Type() == fs.ModeSymlink:
			got[name], err = os.Readlink(name)
			got[name] = "-> " + got[name]
		default:
			var content []byte
			content, err = os.ReadFile(name)
			got[name] = string(content)
		}
		return err
	}))
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds\n%q, want\n%q", got, want)
	}
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), ".plaanim-") {
		t.Errorf("got the error %v, want %q and no temporary name", err, want)
	}
}

func forced() safefile.Batch { return safefile.Batch{Overwrite: safefile.Overwrite{Force: true}} }

func commit(b *safefile.Batch) error {
	_, err := b.Commit()
	return err
}

func fill(t *testing.T, b *safefile.Batch) {
	must(t, b.WriteFile("old.gif", []byte("new")))
	w, err := b.Create("a/b/open.gif")
	must(t, err)
	_, err = io.WriteString(w, "open")
	must(t, err)
	must(t, b.WriteFile("a/c/filled.csv", []byte("filled")))
}

func TestCommitReplacesAllAtTheEnd(t *testing.T) {
	plant(t, tree{"old.gif": "old"})
	b := forced()
	fill(t, &b)
	if content, _ := os.ReadFile("old.gif"); string(content) != "old" {
		t.Errorf("before Commit the file holds %q", content)
	}
	must(t, commit(&b))
	b.Abort()
	expect(t, tree{"old.gif": "new", "a/": "", "a/b/": "", "a/c/": "", "a/b/open.gif": "open", "a/c/filled.csv": "filled"})
}

func TestAbortLeavesEverythingAsItWas(t *testing.T) {
	before := tree{"old.gif": "old", "a/": "", "a/c/": ""}
	plant(t, before)
	b := forced()
	fill(t, &b)
	must(t, b.WriteFile("x/y/z.csv", nil))
	b.Abort()
	expect(t, before)
}

func TestAFailedRenameUndoesTheOthers(t *testing.T) {
	before := tree{"old.gif": "old", "last.gif": "last"}
	plant(t, before)
	b := forced()
	fill(t, &b)
	last, err := b.Create("last.gif")
	must(t, err)
	must(t, last.Close())
	// A file that cannot be renamed, for any user on any system.
	unplaced, err := b.Create("new.gif")
	must(t, err)
	must(t, unplaced.Close())
	must(t, os.Remove(unplaced.(*safefile.File).Name()))
	expectError(t, commit(&b), "cannot write new.gif")
	expect(t, before)
}

func TestRefusals(t *testing.T) {
	before := tree{"data.csv": "1,2", "alias.csv": "1,2", "locked.gif": "x", "dir.gif/": ""}
	plant(t, before)
	must(t, os.Remove("alias.csv"))
	must(t, os.Link("data.csv", "alias.csv"))
	must(t, os.Chmod("locked.gif", 0o444))
	b := forced()
	b.Protect("data.csv", "missing.csv")
	must(t, b.WriteFile("once.gif", nil))
	for path, want := range map[string]string{
		"./once.gif":          "two outputs",
		"dir.gif/../data.csv": "also an input",
		"alias.csv":           "also an input",
		"locked.gif":          "read-only",
		"dir.gif":             "is a folder",
		"data.csv/x.gif":      "data.csv is a file",
		"dir.gif/":            "no file name",
	} {
		err := b.WriteFile(path, nil)
		expectError(t, err, want)
		expectError(t, err, "cannot write "+path)
	}
	b.Abort()
	expect(t, before)
}

func TestRunsOntoOneOutputLeaveOneWholeFile(t *testing.T) {
	plant(t, nil)
	var runs sync.WaitGroup
	for run := range 8 {
		runs.Go(func() {
			for range 40 {
				b := forced()
				if err := errors.Join(b.WriteFile("out/x.gif", bytes.Repeat([]byte{byte(run)}, 9000)), commit(&b)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	runs.Wait()
	content, err := os.ReadFile("out/x.gif")
	must(t, err)
	expect(t, tree{"out/": "", "out/x.gif": strings.Repeat(string(content[:1]), 9000)})
}
