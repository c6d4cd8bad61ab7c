package safefile_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/plaanim/plaanim/internal/safefile"
	"github.com/plaanim/plaanim/internal/seal"
)

func replace(o safefile.Overwrite, name, content string) error {
	b := safefile.Batch{Overwrite: o}
	defer b.Abort()
	if err := b.WriteFile(name, []byte(content)); err != nil {
		return err
	}
	return commit(&b)
}

func TestOnlyWhatIsOursIsReplaced(t *testing.T) {
	ours := string(seal.Bytes([]byte("1 & 2\n"), ".tex", 0))
	files := tree{"ours.tex": ours, "empty.tex": "", "locked.tex": "old", "changed.tex": "3" + ours, "mine.tex": "made with plaanim itself"}
	plant(t, files)
	o := safefile.Overwrite{Vouch: func(name string) bool { return name == "locked.tex" }}
	for _, name := range []string{"ours.tex", "empty.tex", "locked.tex"} {
		must(t, replace(o, name, "new"))
		files[name] = "new"
	}
	for name, want := range map[string]string{"changed.tex": "has been changed", "mine.tex": "may be your own work"} {
		err := (&safefile.Batch{Overwrite: o}).Check(name)
		if expectError(t, err, want); !errors.Is(err, fs.ErrExist) {
			t.Errorf("%v is no fs.ErrExist", err)
		}
		expectError(t, replace(o, name, "new"), want)
	}
	expect(t, files)
}

func TestAFileSavedDuringTheWorkIsKept(t *testing.T) {
	plant(t, nil)
	var b safefile.Batch
	must(t, b.WriteFile("x.svg", []byte("new")))
	must(t, os.WriteFile("x.svg", []byte("mine"), 0o666))
	expectError(t, commit(&b), "may be your own work")
	expect(t, tree{"x.svg": "mine"})
}

func TestACSVIsKnownByTheRecordOrByItsContent(t *testing.T) {
	t.Setenv("PLAANIM_CACHE", filepath.Join(t.TempDir(), "new"))
	recorded, unrecorded := safefile.Overwrite{Record: safefile.UserRecord()}, safefile.Overwrite{}
	plant(t, tree{"x.csv": "a\r\n1\r\n"})
	expectError(t, replace(recorded, "x.csv", "a\n2\n"), "may be your own work")
	must(t, replace(recorded, "x.csv", "a\n1\n"))
	expectError(t, replace(unrecorded, "x.csv", "a\n2\n"), "may be your own work")
	must(t, replace(recorded, "x.csv", "a\n2\n"))
	must(t, os.WriteFile("x.csv", []byte("a\r\n2\r\n"), 0o666))
	must(t, replace(recorded, "x.csv", "a\n3\n"))
	must(t, os.WriteFile("x.csv", []byte("a\n4\n"), 0o666))
	expectError(t, replace(recorded, "x.csv", "a\n5\n"), "may be your own work")
	expect(t, tree{"x.csv": "a\n4\n"})
}

func TestTheRecordIsBoundedAndKeepsTheNewest(t *testing.T) {
	var lines []byte
	for i := range 12_000 {
		lines = fmt.Appendf(lines, "%08x 10\n", i)
	}
	plant(t, tree{"record": string(lines)})
	o := safefile.Overwrite{Record: "record"}
	must(t, replace(o, "x.csv", "1"))
	if info, err := os.Stat("record"); err != nil || info.Size() > 64<<10 {
		t.Errorf("the record is %v, %v", info, err)
	}
	must(t, replace(o, "x.csv", "2"))
}

func TestARepeatedFileIsTouched(t *testing.T) {
	plant(t, tree{"x.csv": "1"})
	old := time.Now().Add(-time.Hour)
	must(t, os.Chtimes("x.csv", old, old))
	must(t, replace(safefile.Overwrite{}, "x.csv", "1"))
	if info, err := os.Stat("x.csv"); err != nil || info.ModTime().Sub(old) < time.Minute {
		t.Errorf("make would take %v (%v) for out of date", info, err)
	}
}
