package main

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"image/png"
	"reflect"

	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the test binary on the PATH as plaanim, for scripts and Go tests alike.
func TestMain(m *testing.M) {
	// Under -race, every process would otherwise wait a second before it exits.
	if err := os.Setenv("GORACE", os.Getenv("GORACE")+" atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	testscript.Main(privateCache{m}, map[string]func(){"plaanim": main})
}

// privateCache keeps the tests out of the user's cache folder.
type privateCache struct{ *testing.M }

func (m privateCache) Run() int {
	folder, err := os.MkdirTemp("", "plaanim-cache")
	if err := errors.Join(err, os.Setenv("PLAANIM_CACHE", folder)); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	return m.M.Run()
}

func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("..", "..", "testdata", "scripts"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			// As PATH, this folder holds plaanim and nothing else.
			program, err := exec.LookPath("plaanim")
			env.Setenv("PLAANIM_DIR", filepath.Dir(program))
			env.Setenv("PLAANIM_CACHE", filepath.Join(os.Getenv("PLAANIM_CACHE"), filepath.Base(env.WorkDir)))
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status":  positive(scriptStatus),
			"refused": positive(scriptRefused),
			"picture": positive(scriptPicture),
			"alike":   positive(scriptAlike),
			"delays":  positive(scriptDelays),
			"holds":   positive(scriptHolds),
			"edit":    positive(scriptEdit),
			"atmost":  positive(scriptAtMost),
		},
	})
}

func positive(command func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) == 0 {
			ts.Fatalf("this command takes arguments, and no !")
		}
		command(ts, args)
	}
}

// status N PROGRAM ARG... runs a program that must exit with exactly that status.
func scriptStatus(ts *testscript.TestScript, args []string) {
	got, err := exitStatus(ts.Exec(args[1], args[2:]...))
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// refused N TEXT ARG... runs plaanim, which must exit with status N, say TEXT
// in a line or two on standard error, print nothing else and change no names in the folder.
func scriptRefused(ts *testscript.TestScript, args []string) {
	before := listFiles(ts.MkAbs("."))
	scriptStatus(ts, slices.Concat(args[:1], []string{"plaanim"}, args[2:]))
	switch message := ts.ReadFile("stderr"); {
	case !strings.HasPrefix(message, "plaanim: ") || !strings.Contains(message, args[1]):
		ts.Fatalf("the message does not say %q", args[1])
	case strings.Count(message, "\n") > 2 || ts.ReadFile("stdout") != "":
		ts.Fatalf("more was printed than a line or two on standard error")
	}
	if after := listFiles(ts.MkAbs(".")); !slices.Equal(before, after) {
		ts.Fatalf("the folder held %q, and now %q", before, after)
	}
}

// edit FILE OLD NEW replaces the first OLD in a file, which must have one.
func scriptEdit(ts *testscript.TestScript, args []string) {
	before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !found {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+args[2]+after), 0o666))
}

// picture FILE WxH [FRAMES] checks the size of a PNG or GIF, and a GIF's number of frames.
func scriptPicture(ts *testscript.TestScript, args []string) {
	config, _, err := image.DecodeConfig(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	got := []string{strconv.Itoa(config.Width) + "x" + strconv.Itoa(config.Height)}
	if len(args) > 2 {
		got = append(got, strconv.Itoa(len(scriptGIF(ts, args[0]).Image)))
	}
	if !slices.Equal(got, args[1:]) {
		ts.Fatalf("%s is %v, want %v", args[0], got, args[1:])
	}
}

// alike PNG PNG checks that two files have the same palette and pixels.
func scriptAlike(ts *testscript.TestScript, args []string) {
	first, err := png.Decode(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	second, err := png.Decode(strings.NewReader(ts.ReadFile(args[1])))
	ts.Check(err)
	if !reflect.DeepEqual(first, second) {
		ts.Fatalf("%s and %s show different pictures", args[0], args[1])
	}
}

// delays FILE LOOPCOUNT DELAY... checks a GIF's timing, in hundredths of a second.
func scriptDelays(ts *testscript.TestScript, args []string) {
	g := scriptGIF(ts, args[0])
	got := []string{strconv.Itoa(g.LoopCount)}
	for _, delay := range g.Delay {
		got = append(got, strconv.Itoa(delay))
	}
	if !slices.Equal(got, args[1:]) {
		ts.Fatalf("%s has %v, want %v", args[0], got, args[1:])
	}
}

func scriptGIF(ts *testscript.TestScript, name string) *gif.GIF {
	g, err := gif.DecodeAll(strings.NewReader(ts.ReadFile(name)))
	ts.Check(err)
	return g
}

// holds FOLDER NAME... checks all that is in a folder, hidden files included.
func scriptHolds(ts *testscript.TestScript, args []string) {
	if got := listFiles(ts.MkAbs(args[0])); !slices.Equal(got, args[1:]) {
		ts.Fatalf("%s holds %q, want %q", args[0], got, args[1:])
	}
}

// atmost FILE BYTES checks a file's size.
func scriptAtMost(ts *testscript.TestScript, args []string) {
	most, err := strconv.Atoi(args[1])
	ts.Check(err)
	if size := len(ts.ReadFile(args[0])); size > most {
		ts.Fatalf("%s has %d bytes, want at most %d", args[0], size, most)
	}
}

// listFiles names the files and folders under dir, in order. What vanishes meanwhile is left out.
func listFiles(dir string) []string {
	var names []string
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && name != "." {
			names = append(names, name)
		}
		return nil
	})
	return names
}

// exitStatus reads the error of a finished process. It returns an error only if the process did not run.
func exitStatus(err error) (int, error) {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}

// finished is what a process printed and returned.
type finished struct {
	status         int
	stdout, stderr string
}

func command(t *testing.T, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	return cmd
}

// finish runs cmd, keeping its standard output unless that is already taken.
func finish(t *testing.T, cmd *exec.Cmd) finished {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if cmd.Stdout == nil {
		cmd.Stdout = &stdout
	}
	cmd.Stderr = &stderr
	status, err := exitStatus(cmd.Run())
	if err != nil {
		t.Fatal(err)
	}
	return finished{status, stdout.String(), stderr.String()}
}

// succeed runs cmd, which must exit 0, and returns its standard output.
func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	end := finish(t, cmd)
	if end.status != 0 {
		t.Fatalf("%s: exit status %d\n%s", strings.Join(cmd.Args, " "), end.status, end.stderr)
	}
	return end.stdout
}

func readFile(t *testing.T, path ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func writeFile(t *testing.T, content string, path ...string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(path...), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func readGIF(t *testing.T, path ...string) *gif.GIF {
	t.Helper()
	g, err := gif.DecodeAll(bytes.NewReader(readFile(t, path...)))
	if err != nil {
		t.Fatal(err)
	}
	return g
}
