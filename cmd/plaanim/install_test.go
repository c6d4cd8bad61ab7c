package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/internal/testenv"
)

// TestInstallFromClone installs the last commit as a user would, and runs it with nothing else at hand.
func TestInstallFromClone(t *testing.T) {
	t.Parallel()
	git, goTool, root := testenv.Program(t, "git"), testenv.Program(t, "go"), testenv.Root(t)
	if _, err := os.Stat(filepath.Join(root, ".git")); err != nil {
		t.Skip("this copy of the source is not a git checkout")
	}
	clone, bin, elsewhere := t.TempDir(), t.TempDir(), t.TempDir()
	succeed(t, command(t, clone, git, "clone", "--quiet", "--depth=1", "file://"+filepath.ToSlash(root), "."))
	// Stamping the commit is Go's default, which GOFLAGS may have turned off.
	install := command(t, clone, goTool, "install", "-buildvcs=true", "./cmd/plaanim")
	install.Env = append(os.Environ(), "GOBIN="+bin)
	succeed(t, install)
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}

	run := func(args ...string) string {
		cmd := command(t, elsewhere, filepath.Join(bin, "plaanim"), args...)
		cmd.Env = []string{"PATH="}
		return succeed(t, cmd)
	}
	writeFile(t, "x1,x2,label\n3,3,1\n4,3,1\n1,1,-1\n", elsewhere, "points.csv")
	run("pla", "points.csv")
	if frames := len(readGIF(t, elsewhere, "pla.gif").Image); frames <= 8 {
		t.Errorf("pla.gif has %d images, want 8 frames and their in-betweens", frames)
	}
	if version := run("--version"); !strings.HasPrefix(version, "plaanim v") {
		t.Errorf("--version prints %q, want the module's version", version)
	}
}

const importer = `package main

import (
	"context"

	"github.com/plaanim/plaanim/frames"
	"github.com/plaanim/plaanim/gifout"
	"github.com/plaanim/plaanim/learn"
)

func main() {
	ctx := context.Background()
	data := &learn.Data{Features: []string{"a", "b"}, X: []float64{3, 3, 4, 3, 1, 1}, Y: []float64{1, 1, 0}, Classes: []string{"no", "yes"}}
	history, err := learn.Train(ctx, data, learn.Perceptron{}, learn.Options{})
	if err != nil {
		panic(err)
	}
	scene, err := frames.Animate(ctx, history, frames.Options{})
	if err != nil {
		panic(err)
	}
	if err := gifout.Save(ctx, "mine.gif", scene, gifout.Timing{}); err != nil {
		panic(err)
	}
}
`

func TestAnotherModuleImportsTheLibrary(t *testing.T) {
	t.Parallel()
	const module = "github.com/plaanim/plaanim"
	goTool, root, dir := testenv.Program(t, "go"), testenv.Root(t), t.TempDir()
	// Starting from our own requirements keeps the test off the network.
	for _, name := range []string{"go.mod", "go.sum"} {
		writeFile(t, string(readFile(t, root, name)), dir, name)
	}
	writeFile(t, importer, dir, "main.go")
	succeed(t, command(t, dir, goTool, "mod", "edit", "-module=example.com/lecture", "-require="+module+"@v0.0.0", "-replace="+module+"="+root))
	succeed(t, command(t, dir, goTool, "run", "."))
	if frames := len(readGIF(t, dir, "mine.gif").Image); frames <= 8 {
		t.Errorf("mine.gif has %d images, want 8 frames and their in-betweens", frames)
	}
}
