package browsertest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// binary is the command, built for these tests.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "plaanim-binary")
	if err == nil {
		defer func() { _ = os.RemoveAll(dir) }()
		binary = filepath.Join(dir, "plaanim.exe")
		build := exec.Command("go", "-C", "../..", "build", "-o", binary, "./cmd/plaanim")
		build.Stderr = os.Stderr
		err = build.Run()
	}
	if err != nil {
		panic(fmt.Sprint("cannot build plaanim: ", err))
	}
	m.Run()
}

func command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "XDG_CACHE_HOME="+filepath.Join(filepath.Dir(binary), "cache"))
	return cmd
}

func plaanim(t testing.TB, dir string, args ...string) {
	t.Helper()
	if said, err := command(dir, args...).CombinedOutput(); err != nil {
		t.Fatalf("plaanim %q: %v: %s", args, err, said)
	}
}

// made returns the file that a command writes under that name.
func made(t testing.TB, name string, args ...string) []byte {
	t.Helper()
	dir := t.TempDir()
	plaanim(t, dir, append(args, "-o", name)...)
	return readFile(t, filepath.Join(dir, name))
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return content
}

func writeFile(t testing.TB, dir, name, content string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
}
