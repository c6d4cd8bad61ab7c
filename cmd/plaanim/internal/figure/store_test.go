package figure

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestOutputsInMemoryAreTheFiles(t *testing.T) {
	spec := Spec{Command: "pla", Dir: t.TempDir(), Settings: []Setting{{"frames", "2"}, {"size", "300x300"}}}
	for _, name := range []string{"x.gif", "x.html", "x.png", "x.svg", "x.pdf", "x.csv", "x.json", "x.md", "x.tex", "f/%d.png", "f/%d.svg"} {
		spec.Settings = append(spec.Settings, Setting{"output", name})
	}
	f, err := New(spec)
	if err != nil {
		t.Fatal(err)
	}
	kept, err := f.Run(t.Context(), Env{InMemory: true})
	if files, _ := os.ReadDir(spec.Dir); err != nil || len(files) > 0 || len(kept.Contents) != 13 {
		t.Fatalf("%v, with the files %v and the result %v", err, files, kept)
	}
	if _, err := f.Run(t.Context(), Env{}); err != nil {
		t.Fatal(err)
	}
	for name, content := range kept.Contents {
		if file, err := os.ReadFile(filepath.Join(spec.Dir, name)); err != nil || !bytes.Equal(file, content) {
			t.Errorf("%s differs from its bytes in memory (%v)", name, err)
		}
	}
}
